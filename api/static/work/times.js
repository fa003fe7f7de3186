// Adds the browser's own time to each date where it differs, and keeps a countdown true.

import { load } from "../page.js";
import { between, Clock, inWords } from "./clock.js";

const SPELLING = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };

function addOwnTime(time) {
  const spelt = (timeZone) => new Date(time.dateTime).toLocaleString("en-GB", { ...SPELLING, timeZone });
  if (spelt(time.dataset.zone) === spelt()) return;
  const own = Object.assign(document.createElement("span"), { className: "own-time" });
  own.textContent = `(${spelt()} your time)`;
  time.after(" ", own);
}

function countDown(shown) {
  let [most, nextCheck] = [Number(shown.dataset.most ?? Infinity), performance.now() + between(60, 120)];
  const clock = new Clock(Number(shown.dataset.left), tick, check);

  function tick() {
    shown.textContent = inWords(Math.min(clock.left, most));
    document.getElementById("cut-short")?.toggleAttribute("hidden", clock.left >= most);
    if (!clock.left) nextCheck = Math.min(nextCheck, performance.now() + between(1, 20));
    if (performance.now() > nextCheck) check();
  }

  async function check() {
    nextCheck = performance.now() + between(60, 120);
    const reply = await load(shown.dataset.source).catch(() => null);
    if (!reply?.response.ok) return;
    const told = reply.page.getElementById("countdown")?.dataset;
    if (told?.state !== shown.dataset.state) return location.replace(location.pathname.replace(/\/start$/, ""));
    clock.set(Number(told.left));
    most = Number(told.most ?? Infinity);
  }
}

document.querySelectorAll("#countdown").forEach(countDown);
document.querySelectorAll("time[data-zone]").forEach(addOwnTime);
