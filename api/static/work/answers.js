// One exam question's answers, on their way from this browser to the server.
//
// An entry is what a part's inputs hold: {values, none}. What is not yet acknowledged is kept in
// localStorage. A save is sent again, unchanged, until it gets a reply, so the reply can always
// tell our own earlier save from one made elsewhere.

import { withStorage } from "../page.js";
import { between } from "./clock.js";

const TIMEOUT_MILLISECONDS = 10000;

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A save over REST need not raise the revision. */
export const isNewer = (told, held) => !held || told.revision > held.revision || told.savedAt > held.savedAt;

export function inWords({ values, none }) {
  const words = values.some(Boolean) ? values.map((value) => value || "_") : [];
  return [...words, ...(none ? ["none"] : [])].join(", ");
}

export class Answers {
  /** What the server holds: its revision, its state, and each part's text, entry and reading. */
  held = null;
  /** By part, the entries that it does not hold yet. */
  mine = {};
  /** The save that has had no reply. */
  sent = null;
  /** The parts that were changed both here and elsewhere. They wait for the student's choice. */
  clashes = [];
  /** Why the last try failed: "offline", "signed-out", "refused" or "over". */
  trouble = null;
  refusal = "";
  #failures = 0;
  #timer;
  #unsavedSince;
  #saving;
  #stored;

  /** `paper` has `home`, `csrf`, `secondsLeft()` and `changed(answers)`. */
  constructor(paper, variant) {
    Object.assign(this, { paper, variant });
    this.#stored = withStorage("localStorage", (storage) => storage.getItem(this.#name));
    Object.assign(this, JSON.parse(this.#stored ?? "{}"));
  }

  get #name() {
    return `exam ${this.variant}`;
  }

  get isSaved() {
    return !this.sent && !Object.keys(this.mine).length;
  }

  type(part, entry) {
    this.mine[part] = entry;
    this.#changed();
    // A pause saves, and so does typing on for long without one.
    this.#unsavedSince ??= performance.now();
    const longest = this.#unsavedSince + 3000 - performance.now();
    if (!this.#failures) this.#saveIn(this.paper.secondsLeft() < 10 ? 0 : Math.min(600, longest));
  }

  choose(part, isMine) {
    this.clashes = this.clashes.filter((each) => each !== part);
    if (!isMine) delete this.mine[part];
    this.#changed();
    this.save();
  }

  /** Take in what the server holds, as learnt other than by saving. */
  learn(held) {
    if (!this.sent && isNewer(held, this.held)) this.#merge(held, {});
    this.#changed();
  }

  /** Resolves once all is saved, or a try has failed. */
  save() {
    this.#saveIn(null);
    this.#unsavedSince = null;
    this.#saving ??= this.#drain().finally(() => (this.#saving = null));
    return this.#saving;
  }

  async #drain() {
    while ((this.sent ??= this.#next())) {
      this.#changed();
      this.trouble = await this.#send();
      this.#changed();
      if (this.trouble === "offline" || this.trouble === "signed-out") {
        const longest = Math.min(2 ** ++this.#failures, 15, Math.max(1, (this.paper.secondsLeft() || 60) / 4));
        return this.#saveIn(between(longest / 2, longest));
      }
      this.#failures = 0;
      // Typing that went on meanwhile has a timer of its own.
      if (this.trouble || this.#timer) return;
    }
  }

  #next() {
    const entries = Object.entries(this.mine).filter(([part]) => !this.clashes.includes(part));
    return entries.length ? { revision: this.held.revision + 1, entries: Object.fromEntries(entries) } : null;
  }

  /** Gives the trouble, if there is any. */
  async #send() {
    const { revision, entries } = this.sent;
    const body = new URLSearchParams({ csrf: this.paper.csrf, revision });
    for (const [part, { values, none }] of Object.entries(entries)) {
      body.append("part", part);
      for (const value of values) body.append(`answer.${part}`, value);
      if (none) body.append(`none.${part}`, "on");
    }
    // Small requests may outlive the page.
    const options = { method: "POST", body, keepalive: `${body}`.length < 8000, signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS) };
    const response = await fetch(`${this.paper.home}/answers/${this.variant}`, options).catch(() => null);
    if (response?.status === 403) return "signed-out";
    if ([413, 422].includes(response?.status)) {
      const page = new DOMParser().parseFromString(await response.text().catch(() => ""), "text/html");
      this.refusal = page.getElementById("problem")?.textContent ?? "An answer is too long.";
      this.sent = null;
      return "refused";
    }
    const reply = response?.ok && (await response.json().catch(() => null));
    if (!reply) return "offline";
    this.#merge(reply.held, reply.yours);
    this.sent = null;
    return reply.isOver ? "over" : null;
  }

  /** `yours` is the text that the server made of each entry that was sent. */
  #merge(held, yours) {
    for (const [part, entry] of Object.entries(this.mine)) {
      const { text } = held.parts[part];
      if (text === yours[part]) {
        if (same(entry, this.sent.entries[part])) delete this.mine[part];
      } else if (text !== this.held.parts[part].text && !this.clashes.includes(part)) {
        this.clashes.push(part);
      }
    }
    this.held = held;
  }

  #saveIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = milliseconds === null ? null : setTimeout(() => this.save(), milliseconds);
  }

  #changed() {
    const { held, mine, sent, clashes } = this;
    withStorage("localStorage", (storage) => {
      if (!this.isSaved) storage.setItem(this.#name, (this.#stored = JSON.stringify({ held, mine, sent, clashes })));
      // Another tab may have left a draft there since.
      else if (storage.getItem(this.#name) === this.#stored) storage.removeItem(this.#name);
    });
    this.paper.changed(this);
  }
}
