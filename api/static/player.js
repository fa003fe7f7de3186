// Plays any lesson's runs. Loading one never starts it.

import { announce } from "./page.js";
import { Plot } from "./plot.js";
import { parse, refusal, whenReady } from "./waiting.js";

const RUN_MILLISECONDS = 6000;
const CHECKPOINT_MILLISECONDS = 1000;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  #box;
  #onWatched;
  #loaded = new Map();
  #wanted;
  #run;
  #plots = [];
  #frame = 0;
  #timer;
  #isCounted = false;

  /** `onWatched` is given a run's address when that run has been followed to its end. */
  constructor(box, onWatched) {
    this.#box = box;
    this.#onWatched = onWatched;
    const on = (selector, type, action) => this.#find(selector).addEventListener(type, action);
    on(".selects", "change", () => this.select());
    on(".visiting button", "click", () => {
      this.select();
      this.#find("select").focus();
    });
    on(".curtain button", "click", () => this.#load(this.#wanted.query));
    on("#play", "click", () => (this.#timer ? this.#pause() : this.#play()));
    on("#scrubber", "input", ({ target }) => this.#seek(target.valueAsNumber));
    on("#checkpoints", "change", ({ target }) => this.#seek(Number(target.value)));
  }

  unlock() {
    this.#find("fieldset").disabled = false;
    this.select();
  }

  /** Load what the selects say, after setting any that the query names. */
  select(query = "") {
    const selects = [...this.#box.querySelectorAll(".selects select")];
    const named = new URLSearchParams(query);
    for (const select of selects) select.value = named.get(select.name) ?? select.value;
    this.#showSelects(true);
    this.#load(new URLSearchParams(selects.map(({ name, value }) => [name, value])));
  }

  /** Load a run that the selects cannot reach, under a copy of this description. */
  visit(query, description) {
    this.#find(".visiting span").replaceChildren(...description.cloneNode(true).childNodes);
    this.#showSelects(false);
    this.#load(query);
  }

  #find(selector) {
    return this.#box.querySelector(selector);
  }

  #showSelects(isShown) {
    this.#find(".selects").hidden = !isShown;
    this.#find(".visiting").hidden = isShown;
  }

  async #load(query) {
    this.#pause();
    const address = `${this.#box.dataset.runs}?${query}`;
    const wanted = (this.#wanted = { query, address });
    const isWanted = () => wanted === this.#wanted;
    try {
      if (!this.#loaded.has(address)) {
        this.#curtain("Loading…");
        const response = await whenReady(address, {}, (words) => this.#curtain(words), isWanted);
        if (!response) return;
        if (!response.ok) throw refusal(await parse(response));
        this.#loaded.set(address, await response.json());
      }
      if (isWanted()) this.#open(this.#loaded.get(address));
    } catch (error) {
      if (isWanted()) this.#curtain(error.message, true);
    }
  }

  #curtain(words, hasFailed = false) {
    this.#find(".curtain").hidden = !words;
    const status = this.#find(".curtain p");
    if (status.textContent !== words) status.textContent = words;
    this.#find(".curtain progress").hidden = hasFailed;
    this.#find(".curtain button").hidden = !hasFailed;
    this.#find(".transport").disabled = Boolean(words);
  }

  #open(run) {
    this.#run = run;
    this.#plots = run.plots.map((plot) => new Plot(plot));
    this.#find(".plots").replaceChildren(...this.#plots.map((plot) => plot.figure));
    this.#find("#scrubber").max = run.times.length - 1;
    const between = Object.assign(new Option("", ""), { hidden: true, disabled: true });
    const checkpoints = this.#checkpoints().map((frame) => new Option(this.#timeOf(frame), frame));
    this.#find("#checkpoints").replaceChildren(between, ...checkpoints);
    this.#curtain("");
    this.#show(0);
  }

  #checkpoints() {
    return this.#run.checkpoints.map((time) => this.#run.times.indexOf(time));
  }

  #timeOf(frame) {
    return `${this.#run.clock} ${this.#run.times[frame]}`;
  }

  get #last() {
    return this.#run.times.length - 1;
  }

  #show(frame) {
    this.#frame = frame;
    for (const plot of this.#plots) plot.show(frame);
    const [scrubber, checkpoints] = [this.#find("#scrubber"), this.#find("#checkpoints")];
    scrubber.value = frame;
    scrubber.ariaValueText = `${this.#timeOf(frame)}. ${this.#run.plots[0].captions[frame]}`;
    checkpoints.options[0].text = this.#timeOf(frame);
    checkpoints.value = this.#checkpoints().includes(frame) ? frame : "";
    if (frame === 0) this.#isCounted = false;
    if (frame < this.#last) return;
    this.#pause();
    if (this.#isCounted) return;
    this.#isCounted = true;
    announce(`${this.#timeOf(frame)}. ${this.#run.plots.map((plot) => plot.captions[frame]).join(" ")}`);
    this.#onWatched(this.#wanted.address);
  }

  #seek(frame) {
    this.#pause();
    this.#show(frame);
  }

  /** With reduced motion, a slide show of the checkpoints takes the place of the animation. */
  #play() {
    if (this.#frame === this.#last) this.#show(0);
    const nextCheckpoint = () => this.#checkpoints().find((frame) => frame > this.#frame) ?? this.#last;
    this.#timer = stillness.matches
      ? setInterval(() => this.#show(nextCheckpoint()), CHECKPOINT_MILLISECONDS)
      : setInterval(() => this.#show(this.#frame + 1), RUN_MILLISECONDS / this.#last);
    this.#find("#play").textContent = "Pause";
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#find("#play").textContent = "Play";
  }
}
