// Time left, as the server last told it. The device's own clock is never believed.

const TICK_MILLISECONDS = 250;
const JUMP_MILLISECONDS = 2000;

export class Clock {
  /** Sleep can stop even the steady clock, so `doubt(hasJumped)` is called at any sign of it. */
  constructor(seconds, tick, doubt) {
    this.set(seconds, performance.getEntriesByType("navigation")[0]?.responseStart);
    let [wall, steady] = [Date.now(), performance.now()];
    setInterval(() => {
      const drift = Date.now() - wall - (performance.now() - steady);
      [wall, steady] = [Date.now(), performance.now()];
      if (Math.abs(drift) > JUMP_MILLISECONDS) doubt(true);
      tick();
    }, TICK_MILLISECONDS);
    document.addEventListener("visibilitychange", () => document.hidden || doubt(false));
    addEventListener("online", () => doubt(false));
  }

  set(seconds, toldAt = performance.now()) {
    this.end = toldAt + 1000 * seconds;
  }

  get left() {
    return Math.max(0, (this.end - performance.now()) / 1000);
  }
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Rounded down, so that it never promises more time than there is. */
export function inWords(seconds) {
  const all = Math.floor(seconds / 60);
  const [hours, minutes] = [Math.floor(all / 60), all % 60];
  if (all < 1) return "less than a minute";
  if (hours >= 48) return count(Math.floor(hours / 24), "day");
  return [hours && count(hours, "hour"), minutes && count(minutes, "minute")].filter(Boolean).join(" ");
}

export function inDigits(seconds) {
  const whole = Math.ceil(seconds);
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** Milliseconds, spread out so that a class's browsers do not all ask at once. */
export const between = (least, most) => 1000 * (least + Math.random() * (most - least));
