// What the pages' scripts share. Every page also works without them.

/** The page that a request gives, and where it was found. Rejects if the connection fails. */
export async function load(address, options) {
  const response = await fetch(address, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { page, response };
}

/** Take the elements with these ids from another page. */
export function swap(page, ...ids) {
  for (const id of ids) document.getElementById(id).replaceWith(page.getElementById(id));
}

/** For screen readers. Each message is a new node, so one that repeats is read again. */
export function announce(text) {
  const message = document.createElement("p");
  message.textContent = text;
  document.getElementById("announcer").replaceChildren(message);
}

/** A question stays beside its answers as they scroll. The style sheet needs its height for that. */
export function keepInView(question) {
  new ResizeObserver(() => question.style.setProperty("--height", `${question.offsetHeight}px`)).observe(question);
}

export function debounced(milliseconds, action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/** Storage may be full or forbidden, and a page must go on without it. */
export function withStorage(name, action) {
  try {
    return action(window[name]);
  } catch {}
}
