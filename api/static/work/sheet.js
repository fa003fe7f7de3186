// One exam question on the page: fetching it, and keeping its inputs and its answers in step.

import { keepInView, load } from "../page.js";
import { Answers, inWords } from "./answers.js";

const TIMEOUT_MILLISECONDS = 15000;
const STATES = Object.fromEntries(
  [...document.querySelectorAll(".legend li")].map((each) => [each.dataset.state, each.textContent]),
);
STATES.unsaved = "Not saved";

const inputsOf = (part) => [...part.querySelectorAll("[name^='answer.']")];
const noneOf = (part) => part.querySelector("[name^='none.']");
const isTouched = (part) =>
  [...part.querySelectorAll("input")].some((input) => input.value !== input.defaultValue && input.type === "text" || input.checked !== input.defaultChecked);

function read(part) {
  const given = inputsOf(part).filter((input) => input.type === "text" || input.checked);
  return { values: given.map((input) => input.value), none: Boolean(noneOf(part)?.checked) };
}

function write(part, { values, none }) {
  inputsOf(part).forEach((input, place) => {
    if (input.type !== "text") input.checked = values.includes(input.value);
    else if (input.value !== (values[place] ?? "")) input.value = values[place] ?? "";
  });
  if (noneOf(part)) noneOf(part).checked = none;
}

export class Sheet {
  element = null;
  #fetching;
  /** By part, the saved text whose entry its inputs hold, or null if they hold what was typed. */
  #shown = new Map();

  constructor(paper, button) {
    Object.assign(this, { paper, button, number: Number(button.value), savedState: button.dataset.state });
    this.answers = new Answers(paper, button.dataset.variant);
  }

  get isStuck() {
    return !this.answers.isSaved && Boolean(this.answers.trouble || this.answers.clashes.length);
  }

  get state() {
    return this.isStuck ? "unsaved" : this.savedState;
  }

  get words() {
    return STATES[this.state];
  }

  /** Resolves to whether the question is on the page. */
  fetch() {
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
    this.#fetching ??= load(`${this.paper.home}/sheets/${this.answers.variant}`, { signal })
      .then(({ page }) => page.querySelector(".sheet"), () => null)
      .then((element) => {
        this.#fetching = null;
        if (element) this.attach(element);
        return Boolean(this.element);
      });
    return this.#fetching;
  }

  attach(element) {
    const { answers } = this;
    const held = JSON.parse(element.querySelector("form").dataset.held);
    if (!this.element) {
      this.element = element;
      if (!document.contains(element)) document.getElementById("sheets").append(Object.assign(element, { hidden: true }));
      keepInView(element.querySelector(".question"));
      answers.held ??= held;
      for (const part of element.querySelectorAll(".part")) {
        // The student may have typed, or even pressed a button, before this script arrived.
        const [name, refused] = [part.dataset.part, part.querySelector(".refused")];
        if (refused || isTouched(part)) answers.mine[name] = read(part);
        else if (name in answers.mine) write(part, answers.mine[name]);
        if (refused) answers.clashes.push(name);
        refused?.remove();
      }
    }
    answers.learn(held);
  }

  typed(part) {
    this.answers.type(part.dataset.part, read(part));
  }

  clear(name) {
    write(this.#part(name), { values: [], none: false });
    this.typed(this.#part(name));
  }

  choose(part, isMine) {
    if (!isMine) this.#shown.delete(part.dataset.part);
    inputsOf(part)[0].focus();
    this.answers.choose(part.dataset.part, isMine);
  }

  paint() {
    const { held } = this.answers;
    if (this.element) for (const name of Object.keys(held?.parts ?? {})) this.#paintPart(name);
    this.button.dataset.state = this.state;
    this.button.ariaLabel = `Question ${this.number}: ${this.words}`;
  }

  #part(name) {
    return [...this.element.querySelectorAll(".part")].find((part) => part.dataset.part === name);
  }

  #paintPart(name) {
    const { held, mine, clashes } = this.answers;
    const [part, saved] = [this.#part(name), held.parts[name]];
    part.classList.toggle("edited", name in mine);
    if (!clashes.includes(name)) part.querySelector(".clash")?.remove();
    else {
      if (!part.querySelector(".clash")) part.append(document.getElementById("clash").content.cloneNode(true));
      part.querySelector(".clash q").textContent = inWords(saved.entry) || saved.text || "blank";
    }
    if (name in mine) return this.#shown.set(name, null);
    if (this.#shown.get(name) === saved.text) return;
    // Our own typing stays as it is, with its spaces and its caret.
    if (this.#shown.get(name) !== null) write(part, saved.entry);
    this.#shown.set(name, saved.text);
    part.querySelector(".reading").innerHTML = saved.reading;
    part.classList.toggle("unreadable", saved.isUnreadable);
    for (const input of inputsOf(part)) if (input.type === "text") input.ariaInvalid = saved.isUnreadable || null;
  }
}
