// An exam's page: moving between questions, keeping in touch with the server, and the end.

import "../inputs.js";
import { announce } from "../page.js";
import { isNewer } from "./answers.js";
import { between, Clock, inWords } from "./clock.js";
import { finish, listGaps, named, offerToFinish } from "./finishing.js";
import { Sheet } from "./sheet.js";
import { notify, say, showSaving, showTime } from "./status.js";

const TIMEOUT_MILLISECONDS = 10000;
const LAST_SECONDS = 10;

const byId = (id) => document.getElementById(id);
const told = byId("paper").dataset;
const clock = new Clock(Number(byId("clock")?.dataset.left ?? Infinity), tick, doubt);
const paper = { home: told.home, csrf: byId("finish").elements.csrf.value, secondsLeft: () => clock.left, changed };
const sheets = [...document.querySelectorAll("[data-variant]")].map((button) => new Sheet(paper, button));
const sheetOf = (element) => sheets.find((sheet) => sheet.element?.contains(element));
const unsaved = () => sheets.filter((sheet) => !sheet.answers.isSaved);
const saveAll = () => Promise.all(unsaved().map((sheet) => sheet.answers.save().then(() => sheet.isStuck || sheet.answers.save())));
let current = sheets[told.number - 1];
let [isEnding, isLeaving, pulseTimer] = [false, false, null];

function changed(answers) {
  const sheet = sheets.find((each) => each.answers === answers);
  if (answers.held?.revision >= (sheet.toldRevision ?? 0)) sheet.savedState = answers.held.state;
  sheet.paint();
  showSaving(sheets);
  listGaps(sheets);
  const lost = unsaved();
  byId("left-unsaved").textContent = lost.length ? `Your last changes to ${named(lost)} are not saved.` : "Everything that you typed is saved.";
  if (answers.trouble === "over") pulse();
}

async function go(sheet) {
  current.answers.save();
  current = sheet;
  history.replaceState(null, "", `${told.home}?question=${sheet.number}`);
  for (const each of sheets) {
    each.button.ariaCurrent = each === sheet ? "step" : null;
    if (each.element) each.element.hidden = each !== sheet;
  }
  const note = byId("fetching");
  note.textContent = `Fetching question ${sheet.number}…`;
  note.hidden = Boolean(sheet.element);
  while (!sheet.element && !(await sheet.fetch()) && current === sheet) {
    note.textContent = `We cannot fetch question ${sheet.number} yet, and keep trying. Meanwhile, you can work on another.`;
    await new Promise((resume) => setTimeout(resume, between(1, 3)));
  }
  if (current !== sheet) return;
  [note.hidden, sheet.element.hidden] = [true, false];
  say("news", "");
  scrollTo(0, 0);
  sheet.element.querySelector("h2").focus({ preventScroll: true });
}

/** So that they are here if the connection fails. Slowly, since the whole class is doing it. */
async function fetchAhead() {
  const next = [...sheets.slice(current.number), ...sheets].find((sheet) => !sheet.element);
  if (!next) return;
  await next.fetch();
  setTimeout(fetchAhead, between(3, 9));
}

/** Resolves to whether the server was reached. */
async function pulse() {
  clearTimeout(pulseTimer);
  const reply = await fetch(`${told.home}/pulse`, { signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS) })
    .then((response) => response.json())
    .catch(() => null);
  // A sitting that has been set aside or replaced is over too.
  if (reply && reply.sitting !== told.sitting) {
    isLeaving = true;
    location.replace(told.home);
    return false;
  }
  if (reply) hear(reply);
  clearTimeout(pulseTimer);
  pulseTimer = setTimeout(pulse, clock.left ? between(15, 25) : between(2, 6));
  return Boolean(reply);
}

async function doubt(hasJumped) {
  if ((await pulse()) || !hasJumped || !told.deadline) return;
  say("clock", "This device may have slept, so you may have less time than is shown. We will correct it once we reconnect.");
}

function hear({ csrf, deadline, left, news, sheets: states }) {
  say("clock", "");
  paper.csrf = csrf;
  for (const field of document.getElementsByName("csrf")) field.value = csrf;
  if (!deadline !== !told.deadline) location.reload();
  if (deadline) clock.set(left);
  if (deadline && deadline !== told.deadline) notify("time", `Your end time has changed: you now have ${inWords(left)} left.`);
  told.deadline = deadline ?? "";
  showNews(news);
  sheets.forEach((sheet, place) => {
    const { revision, state } = states[place];
    if (!isNewer(states[place], sheet.answers.held)) return;
    Object.assign(sheet, { toldRevision: revision, savedState: state }).paint();
    if (sheet.element && !sheet.answers.sent) sheet.fetch();
  });
  listGaps(sheets);
  for (const { answers } of unsaved()) if (answers.trouble && answers.trouble !== "refused") answers.save();
}

function showNews(html) {
  const all = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const ids = (list) => [...list.children].map((each) => each.dataset.id);
  const [before, now] = [ids(byId("news")), ids(all)];
  if (before.join() === now.join()) return;
  byId("news").replaceChildren(all);
  if (now.every((id) => before.includes(id))) return say("news", "An announcement has been withdrawn.");
  say("news", "There is a new announcement at the top of the page.");
  announce(byId("news").firstElementChild.textContent);
}

function tick() {
  showTime(clock.left);
  if (clock.left < LAST_SECONDS !== isEnding) {
    isEnding = !isEnding;
    saveAll();
  }
  const isUp = !clock.left;
  if (isUp === byId("paper").hidden) return;
  // Only the server ends an exam: if it says that there is more time, the paper comes back.
  [byId("paper").hidden, byId("ended").hidden] = [isUp, !isUp];
  if (!isUp) return;
  document.querySelector("dialog").close();
  byId("ended").querySelector("h2").focus();
  saveAll().then(() => setTimeout(pulse, between(0.3, 3)));
}

const settle = () => saveAll().then(pulse);

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.method === "dialog") return;
  event.preventDefault();
  if (form === byId("finish")) finish(form, sheets, settle);
  else if (button?.name === "clear") sheetOf(form).clear(button.value);
  else if (button?.name === "keep") sheetOf(form).choose(button.closest(".part"), button.value === "mine");
  else if (button?.name !== "go") saveAll();
  else if (button.value !== "finish") go(sheets[button.value - 1]);
  else {
    offerToFinish(sheets);
    settle();
  }
});

document.addEventListener("input", ({ target }) => sheetOf(target)?.typed(target.closest(".part")));
document.addEventListener("focusout", ({ target, relatedTarget }) => {
  const part = target.closest(".part");
  if (!part || part.contains(relatedTarget)) return;
  const save = () => sheetOf(part).answers.save();
  // The reply could move a button from under a click that has begun.
  if (document.querySelector(":active")) addEventListener("pointerup", save, { once: true });
  else save();
});
document.addEventListener("visibilitychange", saveAll);
addEventListener("online", saveAll);
addEventListener("beforeunload", (event) => {
  if (isLeaving || !unsaved().length) return;
  saveAll();
  event.preventDefault();
});

current.attach(document.querySelector(".sheet"));
for (const { answers } of unsaved()) changed(answers);
saveAll();
tick();
pulseTimer = setTimeout(pulse, between(15, 25));
setTimeout(fetchAhead, between(2, 12));
