// Draws one frame of one of a run's plots, at the size that it has on the page.

const SVG = "http://www.w3.org/2000/svg";
const MARGINS = { left: 44, right: 14, top: 8, bottom: 38 };
const NO_MARGINS = { left: 0, right: 0, top: 0, bottom: 0 };
const PIXELS_PER_TICK = 44;
const ARROWHEAD = 11;
const NAME_RADIUS = 13;

function shape(name, attributes, ...children) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

const through = (points) => `M${points.join("L")}`;
const path = (pieces) => shape("path", { d: pieces.join("") });
const circle = ([cx, cy], r) => shape("circle", { cx, cy, r });
const text = (words, x, y, more) => shape("text", { x, y, ...more }, String(words).replace("-", "−"));
const length = (units, at) => at([units, 0])[0] - at([0, 0])[0];
const classesOf = (mark) => `${mark.kind} ${mark.colour ?? "ink"} ${mark.style ?? ""}`;

function arrow([x0, y0], [x, y]) {
  const heading = Math.atan2(y - y0, x - x0);
  const size = Math.min(ARROWHEAD, Math.hypot(x - x0, y - y0) / 2);
  const barb = (turn) => [x - size * Math.cos(heading + turn), y - size * Math.sin(heading + turn)];
  return through([[x0, y0], [x, y]]) + through([barb(0.5), [x, y], barb(-0.5)]);
}

/** Each takes a frame's data, and a function from data to pixels. */
const KINDS = {
  points: (places, at) => places.map((place) => circle(at(place), 2.4)),
  lines: (lines, at) => [path(lines.map((line) => through(line.map(at))))],
  trail: (places, at) => [path([through(places.map(at))]), circle(at(places.at(-1)), 3.5)],
  arrows: (ends, at) => [path(ends.map((each) => arrow(...each.map(at))))],
  region: (loops, at) => [path(loops.map((loop) => `${through(loop.map(at))}Z`))],
  discs: (discs, at) => discs.map(([x, y, r]) => circle(at([x, y]), Math.hypot(NAME_RADIUS, length(r, at)))),
  names: (names, at) => names.flatMap((each) => [circle(at(each), NAME_RADIUS), text(each[2], ...at(each))]),
  bars: (bars, at) => [
    path(bars.map(([a, b, top]) => `${through([[a, 0], [a, top], [b, top], [b, 0]].map(at))}Z`)),
  ],
};

function ticks({ low, high }, pixels) {
  const least = (high - low) / Math.max(3, pixels / PIXELS_PER_TICK);
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * [1, 2, 5, 10].find((times) => times * unit >= least);
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, n) => Number(((first + n) * step).toPrecision(6)));
}

export class Plot {
  #plot;
  #frame = 0;
  #picture = shape("svg", { role: "img" });
  #caption = element("p", "caption");
  #layers = [];
  #at;

  constructor(plot) {
    this.#plot = plot;
    const keys = plot.marks.filter((mark) => mark.label);
    const legend = keys.map((mark) => element("span", classesOf(mark), mark.label));
    const holder = element("div", "canvas", this.#picture);
    const title = element("figcaption", "", plot.title);
    this.figure = element("figure", "plot", title, element("p", "key", ...legend), holder, this.#caption);
    this.figure.classList.toggle("to-scale", plot.to_scale);
    // The picture's own label says the same.
    this.#caption.ariaHidden = "true";
    new ResizeObserver(([{ contentRect }]) => contentRect.width && this.#lay(contentRect)).observe(holder);
  }

  show(frame) {
    const { title, captions, marks } = this.#plot;
    this.#frame = frame;
    this.#caption.textContent = captions[frame];
    this.#picture.setAttribute("aria-label", `${title}. ${captions[frame]}`);
    this.#layers.forEach((layer, n) => {
      const { kind, frames } = marks[n];
      if (frames.length === 1 && layer.firstChild) return;
      const data = kind === "trail" ? frames.slice(0, frame + 1) : (frames[frame] ?? frames[0]);
      layer.replaceChildren(...KINDS[kind](data, this.#at));
    });
  }

  #lay(room) {
    const { x, y, marks, to_scale: isToScale } = this.#plot;
    const margins = x.label ? MARGINS : NO_MARGINS;
    const [across, up] = [x.high - x.low, y.high - y.low];
    const widest = room.width - margins.left - margins.right;
    const tallest = room.height - margins.top - margins.bottom;
    const width = isToScale ? Math.min(widest, (tallest * across) / up) : widest;
    const height = isToScale ? (width * up) / across : tallest;
    const [left, top] = [margins.left + (widest - width) / 2, margins.top + (tallest - height) / 2];
    this.#at = ([a, b]) => [((a - x.low) / across) * width, ((y.high - b) / up) * height];
    this.#layers = marks.map((mark) => shape("g", { class: classesOf(mark) }));
    // An inner picture clips its marks. A little slack keeps a curve along the edge whole.
    const slack = isToScale ? 0 : 5;
    const [w, h] = [width + 2 * slack, height + 2 * slack];
    const view = { x: -slack, y: -slack, width: w, height: h, viewBox: `${-slack} ${-slack} ${w} ${h}` };
    const axes = x.label ? [this.#axes(width, height)] : [];
    const drawing = shape("svg", view, ...this.#layers);
    const placed = { transform: `translate(${left} ${top})`, "aria-hidden": true };
    this.#picture.replaceChildren(shape("g", placed, ...axes, drawing));
    this.show(this.#frame);
  }

  #axes(width, height) {
    const { x, y } = this.#plot;
    const columns = ticks(x, width).map((value) => [value, this.#at([value, 0])[0]]);
    const rows = ticks(y, height * 1.5).map((value) => [value, this.#at([0, value])[1]]);
    return shape(
      "g",
      { class: "axes" },
      path([...columns.map(([, at]) => `M${at},0v${height}`), ...rows.map(([, at]) => `M0,${at}h${width}`)]),
      shape("rect", { width, height }),
      ...columns.map(([value, at]) => text(value, at, height + 12)),
      ...rows.map(([value, at]) => text(value, -6, at, { class: "beside" })),
      text(x.label, width / 2, height + 28),
      text(y.label, -height / 2, -36, { transform: "rotate(-90)" }),
    );
  }
}
