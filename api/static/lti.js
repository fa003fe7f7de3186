// Handing back to the LMS, and finding content to link to.

document.getElementById("return-to-lms")?.submit();

document.getElementById("close-registration")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});

const finder = document.getElementById("field-find");
if (finder) {
  finder.closest("[hidden]").hidden = false;
  finder.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  finder.addEventListener("input", () => {
    const words = finder.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const row of document.querySelectorAll(".offer")) {
      const text = `${row.textContent} ${row.querySelector("input").value}`.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    for (const group of document.querySelectorAll(".topic")) group.open = words.length > 0;
  });
}

const zone = document.getElementById("field-timezone");
if (zone && !zone.value) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
