// The inputs of a question's parts: sequences, "none", pasted arrays and the live reading.

import { debounced } from "./page.js";

const PAUSE_MILLISECONDS = 400;
const previews = new WeakMap();

const boxesOf = (part) => [...part.querySelectorAll("input[type=text]")];
const changed = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));
const typed = (part) => JSON.stringify(boxesOf(part).map((box) => box.value));

async function preview(part, pasted = "") {
  const body = new URLSearchParams(new FormData(part.form));
  body.set("part", part.dataset.part);
  body.set("pasted", pasted);
  const sent = typed(part);
  const reply = await fetch(part.form.dataset.preview, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ html: "" }));
  if (sent !== typed(part)) return;
  if (!part.form.dataset.save) part.querySelector(".reading").innerHTML = reply.html;
  if (reply.boxes) {
    boxesOf(part).forEach((box, place) => (box.value = reply.boxes[place]));
    changed(boxesOf(part)[0]);
  }
}

function previewSoon(part) {
  if (!previews.has(part)) {
    previews.set(part, debounced(PAUSE_MILLISECONDS, () => part.isConnected && preview(part)));
  }
  previews.get(part)();
}

/** "None" and an answer exclude each other. */
function reconcile(part, input) {
  const isNone = (each) => each.name.startsWith("none.");
  if (input.type === "checkbox" && !input.checked) return;
  for (const other of part.querySelectorAll("input")) {
    if (isNone(other) === isNone(input)) continue;
    if (other.type === "text") other.value = "";
    else other.checked = false;
  }
}

function editSequence(part, { label }) {
  const [box] = boxesOf(part);
  const text = box.value.replace(/[\s,]+$/, "");
  if (label !== undefined) {
    box.value = text ? `${text}, ${label}` : label;
  } else {
    const labels = [...part.querySelectorAll("[data-label]")].map((key) => key.dataset.label);
    const lengths = labels.filter((each) => text.endsWith(each)).map((each) => each.length);
    box.value = text.slice(0, -Math.max(1, ...lengths)).replace(/[\s,]+$/, "");
  }
  box.scrollLeft = box.scrollWidth;
  changed(box);
}

function isAnswered(part) {
  return Boolean(part.querySelector(":checked")) || boxesOf(part).some((box) => box.value.trim());
}

export function refresh(part) {
  part.classList.add("edited");
  // The reply to an exam's save brings the reading with it.
  if (part.querySelector(".reading") && !part.form.dataset.save) previewSoon(part);
}

function inPart(type, handle) {
  document.addEventListener(type, (event) => {
    const part = event.target.closest?.(".part");
    if (part) handle(part, event);
  });
}

inPart("input", (part, { target }) => {
  reconcile(part, target);
  refresh(part);
});

inPart("click", (part, { target }) => {
  const key = target.closest(".keys button");
  if (key) editSequence(part, key.dataset);
});

// A box would drop the line breaks between a matrix's rows, so the server is sent the original.
inPart("paste", (part, { target, clipboardData }) => {
  const pasted = clipboardData.getData("text");
  if (target.closest(".grid")) setTimeout(() => preview(part, pasted));
});

// Enter moves on while something later is unanswered, so a first attempt is not spent by habit.
inPart("keydown", (part, event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  const inputs = [...part.form.querySelectorAll(".part input")];
  const next = inputs.slice(inputs.indexOf(event.target) + 1).find((input) => {
    const its = input.closest(".part");
    return its === part ? input.type === "text" && !input.value : !isAnswered(its);
  });
  if (next) {
    event.preventDefault();
    next.focus();
  }
});

document.documentElement.classList.add("scripted");
