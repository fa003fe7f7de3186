// Sends a lesson's forms without leaving the page, and joins them to the player.

import { announce } from "./page.js";
import { Player } from "./player.js";
import { parse, refusal, whenReady } from "./waiting.js";

const liveIn = (root) => [...root.querySelectorAll("[data-live]")];

/** A part with live parts inside it gives its own version, so that theirs may change alone. */
const versionOf = (part) => part.dataset.live || part.outerHTML;
const versionsIn = (page) => new Map(liveIn(page).map((part) => [part.id, versionOf(part)]));

let versions = versionsIn(document);
let sending = Promise.resolve();

/** Only what the server has changed is replaced, so that what is typed elsewhere stays. */
function update(page, sender) {
  const before = versions;
  const focused = document.activeElement.closest("[data-live]");
  versions = versionsIn(page);
  for (const part of liveIn(page)) {
    // A question changes only by its own form.
    const hasChanged = before.get(part.id) !== versions.get(part.id) && !part.matches(".exercise");
    // A part that is no longer in the page has come over with the one round it.
    if ((hasChanged || part.id === sender) && page.contains(part)) {
      document.getElementById(part.id).replaceWith(part);
    }
  }
  if (focused && !focused.isConnected) focus(document.getElementById(focused.id));
}

function focus(part) {
  part.tabIndex = -1;
  part.focus({ preventScroll: true });
}

/** One at a time, so that an older page never replaces a newer. */
function post(address, body, box, sender) {
  const [waiting, trouble] = [".waiting", ".trouble"].map((name) => box.querySelector(name));
  trouble.textContent = "";
  sending = sending.then(async () => {
    try {
      const options = { method: "POST", body };
      const response = await whenReady(address, options, (words) => (waiting.textContent = words));
      const page = await parse(response);
      if (!page.getElementById("player")) throw refusal(page);
      update(page, sender);
    } catch (error) {
      trouble.textContent = error.message;
    }
    waiting?.replaceChildren();
  });
  return sending;
}

const box = document.getElementById("player");
const player = new Player(box, (address) => {
  post(address, new URLSearchParams({ csrf: document.querySelector("[name=csrf]").value }), box);
});

function unlockIfPredicted() {
  if ("made" in document.getElementById("prediction").dataset) player.unlock();
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.ariaBusy) return;
  const { id } = form.closest("[data-live]");
  form.ariaBusy = "true";
  await post(form.action, new URLSearchParams(new FormData(form, event.submitter)), form, id);
  form.ariaBusy = null;
  if (form.isConnected) return;
  const part = document.getElementById(id);
  announce([...part.querySelectorAll("[data-say]")].map((each) => each.textContent).join(" "));
  if (id === "prediction") {
    unlockIfPredicted();
    document.getElementById("try").scrollIntoView();
  } else if (id === "gate-state") {
    focus(document.querySelector(".variant"));
    document.getElementById("gate").scrollIntoView();
  }
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-run]");
  if (!button) return;
  const variant = button.closest(".variant");
  if (variant) player.visit(button.dataset.run, variant.querySelector(".setting-out"));
  else player.select(button.dataset.run);
  focus(box);
  box.scrollIntoView({ block: "nearest" });
});

document.addEventListener("input", ({ target }) => target.closest(".part")?.classList.add("edited"));

unlockIfPredicted();
