// The bar over an exam: whether everything is saved, the time left, and anything urgent.

import { count, inDigits } from "./clock.js";
import { named } from "./finishing.js";

const WARNINGS = [60, 300, 900];
const NOTICE_MILLISECONDS = 20000;
const alerts = document.getElementById("alerts");
const timers = {};
let lastLeft;

const setText = (element, text) => element.textContent === text || (element.textContent = text);

/** One line for each topic. Empty text takes it away. */
export function say(topic, text) {
  const line = alerts.querySelector(`.${topic}`);
  if (!text) line?.remove();
  else setText(line ?? alerts.appendChild(Object.assign(document.createElement("p"), { className: topic })), text);
}

export function notify(topic, text) {
  say(topic, text);
  clearTimeout(timers[topic]);
  timers[topic] = setTimeout(() => say(topic, ""), NOTICE_MILLISECONDS);
}

function explain(stuck) {
  const clashing = stuck.filter((sheet) => sheet.answers.clashes.length);
  const because = (trouble) => stuck.find((sheet) => sheet.answers.trouble === trouble);
  const refused = because("refused");
  if (because("signed-out")) return "You are signed out. Keep this page open, and open your personal link in another tab.";
  if (because("offline")) return `No connection, so ${named(stuck)} cannot be saved yet. Keep this page open and carry on: we keep trying.`;
  if (refused) return `Question ${refused.number} is not saved. ${refused.answers.refusal}`;
  return clashing.length ? `Choose which answer to keep in ${named(clashing)}.` : "";
}

export function showSaving(sheets) {
  const saving = document.getElementById("saving");
  const stuck = sheets.filter((sheet) => sheet.isStuck);
  const state = stuck.length ? "failed" : sheets.every((sheet) => sheet.answers.isSaved) ? "saved" : "saving";
  say("unsaved", explain(stuck));
  if (state === saving.dataset.state) return;
  saving.dataset.state = state;
  saving.textContent = { failed: "Not saved", saving: "Saving…", saved: "Saved" }[state];
}

export function showTime(left) {
  const clock = document.getElementById("clock");
  if (!clock) return;
  setText(clock, `${inDigits(left)} left`);
  clock.classList.toggle("short", left <= 300);
  if (left && WARNINGS.some((seconds) => left <= seconds && seconds < lastLeft)) {
    notify("time", `${count(Math.ceil(left / 60), "minute")} left. Whatever is saved at the end is marked.`);
  }
  lastLeft = left;
}
