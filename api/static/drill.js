// Sends a drill's form without leaving the page, and keeps what was typed through a reload.

import { refresh } from "./inputs.js";
import { announce, keepInView, load, swap, withStorage } from "./page.js";

const TIMEOUT_MILLISECONDS = 20000;
const OFFLINE = "We could not reach the server. Your answers are still here, so try again.";

const form = () => document.getElementById("work");
const inputs = () => [...form().querySelectorAll(".part input")];
const state = (input) => (input.type === "text" ? "value" : "checked");
const draft = () => JSON.stringify(inputs().map((input) => input[state(input)]));
const draftName = () => `draft ${form().dataset.question}`;

function saveDraft() {
  withStorage("sessionStorage", (storage) => storage.setItem(draftName(), draft()));
}

function restoreDraft() {
  withStorage("sessionStorage", (storage) => {
    const saved = JSON.parse(storage.getItem(draftName()));
    if (!saved || "over" in form().dataset) return;
    inputs().forEach((input, place) => {
      if (input[state(input)] === saved[place]) return;
      input[state(input)] = saved[place];
      refresh(input.closest(".part"));
    });
  });
}

async function send(body) {
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const [address, before] = [form().action, draft()];
  const sent = await load(address, { method: "POST", body, signal }).catch(() => null);
  if (!sent?.page.getElementById("work")) {
    const trouble = form().querySelector(".trouble");
    trouble.textContent = sent?.page.getElementById("problem")?.textContent ?? OFFLINE;
    trouble.scrollIntoView({ block: "nearest" });
    return;
  }
  // Another tab has taken a fresh variant, whose text is not the one on show.
  if (sent.page.getElementById("work").dataset.question !== form().dataset.question) {
    return location.reload();
  }
  const typedMeanwhile = draft() !== before;
  const news = sent.page.querySelector("[autofocus]");
  news?.removeAttribute("autofocus");
  swap(sent.page, "work", "streak", "navigation");
  history.replaceState(null, "", address);
  if (typedMeanwhile) restoreDraft();
  else saveDraft();
  news?.focus();
  const said = body.has("hint") && sent.response.ok ? ".ladder [data-say]" : "[data-say]";
  announce([...form().querySelectorAll(said)].map((each) => each.textContent).join(" "));
}

document.addEventListener("submit", async (event) => {
  const sending = form();
  if (event.target !== sending) return;
  event.preventDefault();
  if (sending.ariaBusy) return;
  const body = new URLSearchParams(new FormData(sending, event.submitter));
  sending.ariaBusy = "true";
  sending.querySelector(".trouble").textContent = "";
  await send(body);
  sending.ariaBusy = null;
});

keepInView(document.querySelector(".question"));
document.addEventListener("input", saveDraft);
restoreDraft();
