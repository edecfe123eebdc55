/** A puzzle and the marks on it. A change draws again only the spots that it touches. */

/** @import {Drawing, Point, Shape} from "./types.js" */
/** @import {Marks} from "./marks.js" */
import { Lattice } from "./lattice.js";
import { svg } from "./page.js";
import { drawn, square, stroke, UNIT, written } from "./shapes.js";

const MARGIN = 0.3;
/** Where there are no keys, a pencil tints cells, and each tint has its own sign. */
export const TINTS = ["○", "△"];

export class Picture {
  #under = svg("g");
  #over = svg("g");
  #chosen = svg("g", { class: "chosen" });
  /** @type {Map<number, SVGElement[]>} */
  #drawn = new Map();

  /** @param {Drawing} pad @param {Marks} marks */
  constructor(pad, marks) {
    this.pad = pad;
    this.marks = marks;
    this.lattice = new Lattice(pad);
    const [left, top, right, bottom] = pad.margins.map((margin) => margin + MARGIN);
    this.bounds = { x: -left, y: -top, w: left + pad.cols + right, h: top + pad.rows + bottom };
    const [x, y, width, height] = Object.values(this.bounds).map((length) => length * UNIT);
    this.element = svg(
      "svg",
      { class: "picture", viewBox: `${x} ${y} ${width} ${height}` },
      svg("rect", { x, y, width, height, rx: 16, fill: "var(--paper)" }),
      ...[this.#under, this.#chosen, svg("g", {}, ...pad.shapes.map(drawn))],
      this.#over,
    );
    this.#under.classList.toggle("pale", pad.pale);
    for (const [spot, text] of Object.entries(pad.fixed)) {
      if (pad.sizes || text !== ".") this.update(Number(spot));
    }
    marks.onChange = (spot) => this.update(spot);
  }

  /** @param {number} spot */
  update(spot) {
    const { lattice, pad } = this;
    this.#draw(spot);
    if (!lattice.isCell(spot)) return;
    for (const step of lattice.steps.filter((step) => lattice.isCell(spot + 2 * step))) {
      if (pad.sizes) this.#draw(spot + step);
      if (pad.signs.some((sign) => sign.joined.length)) this.#draw(spot + 2 * step);
    }
  }

  /** The cursor, or the cells that a key would write in. @param {Iterable<number>} spots */
  choose(spots) {
    const shapes = [square(0, "chosen"), square(0.04, "pen", 0.06)];
    this.#chosen.replaceChildren(...[...spots].map((spot) => this.#placed(spot, shapes)));
  }

  /** With what is given. @param {number} cell */
  textAt(cell) {
    return this.pad.fixed[cell] ?? this.marks.get(cell);
  }

  /** @param {number} spot */
  #draw(spot) {
    for (const element of this.#drawn.get(spot) ?? []) element.remove();
    const isCell = this.lattice.isCell(spot);
    const [under, over] = isCell ? this.#cell(spot) : [[], this.#side(spot)];
    const tried = this.marks.isTried(spot) || this.marks.isTried(`p${spot}`);
    const made = [];
    if (under.length) made.push(this.#under.appendChild(this.#placed(spot, under)));
    if (over.length) made.push(this.#over.appendChild(this.#placed(spot, over)));
    if (tried && isCell && made.length) {
      const frame = this.#placed(spot, [square(0.09, "ink", 0.04)]);
      frame.classList.add("frame");
      made.push(this.#over.appendChild(frame));
    }
    for (const element of made) element.classList.add(tried ? "tried" : "kept");
    if (!isCell) made[0]?.classList.add("line");
    this.#drawn.set(spot, made);
  }

  /**
   * Shapes made for the first cell, moved so that its centre is on the spot.
   * @param {number} spot @param {Shape[]} shapes
   */
  #placed(spot, shapes) {
    const [x, y] = this.lattice.point(spot).map((n) => (n - 0.5) * UNIT);
    return svg("g", { transform: `translate(${x} ${y})` }, ...shapes.map(drawn));
  }

  /** What goes under the print, and what over it. @param {number} cell @returns {Shape[][]} */
  #cell(cell) {
    const { pad, lattice } = this;
    const text = this.textAt(cell);
    const sign = [...pad.signs, pad.empty].find((each) => each?.text === text);
    const alike = lattice.steps.map((step) => this.textAt(cell + 2 * step) === text);
    const bits = alike.reduce((sum, is, n) => sum + (Number(is) << n), 0);
    const shapes = sign?.joined[bits] ?? sign?.shapes ?? [];
    const shading = shapes.filter((shape) => shape.hue === "shade");
    if (lattice.isFixed(cell)) return [shading, []];
    const ink = shapes.filter((shape) => shape.hue !== "shade");
    if (text && !sign) ink.push(written([0.5, 0.5], text, 0.62));
    const pencilled = this.marks.get(`p${cell}`);
    if (!pencilled) return [shading, ink];
    if (pad.keys.length) return [[], ink.length ? ink : candidates(pencilled.split(""))];
    const tint = square(0, pencilled === TINTS[0] ? "first_tint" : "second_tint");
    return [
      [tint, ...shading],
      [written([0.8, 0.2], pencilled, 0.28), ...ink],
    ];
  }

  /** @param {number} side @returns {Shape[]} */
  #side(side) {
    const { lattice, pad } = this;
    const text = this.marks.get(side);
    const [x, y] = lattice.point(side);
    /** @param {number[]} ends @param {number} reach @returns {Point[]} */
    const towards = (ends, reach, aside = 0) =>
      ends.map((end) => {
        const [dx, dy] = [lattice.point(end)[0] - x, lattice.point(end)[1] - y];
        const share = lattice.isFixed(end) ? Math.min(reach, 0.12) : reach;
        return [0.5 + dx * share + (dx ? 0 : aside), 0.5 + dy * share + (dy ? 0 : aside)];
      });
    const [across, along] = [lattice.across(side), lattice.along(side)];
    if (text === "2") return [-0.12, 0.12].map((aside) => stroke(towards(across, 1, aside), 0.08));
    if (text === "1") return [stroke(towards(lattice.onCorners ? along : across, 1), 0.11)];
    if (text && pad.lines === "borders") return [stroke(towards(across, 0.4), 0.05)];
    if (text) return CROSS;
    const [one, other] = across.map((cell) => this.textAt(cell));
    const differ = pad.sizes && one && other && one !== other;
    return differ ? [stroke(towards(along, 1), 0.07, "soft_pen")] : [];
  }
}

const CROSS = [-0.1, 0.1].map((tilt) =>
  stroke(
    [
      [0.4, 0.5 - tilt],
      [0.6, 0.5 + tilt],
    ],
    0.04,
  ),
);

/** A digit always has the same place in its cell. @param {string[]} keys */
function candidates(keys) {
  const usual = keys.every((key) => /[1-9A-I]/.test(key));
  const across = usual || keys.length <= 9 ? 3 : 5;
  return keys.map((key, n) => {
    const seat = usual ? Math.max("123456789".indexOf(key), "ABCDEFGHI".indexOf(key)) : n;
    const along = (/** @type {number} */ index) => 0.08 + (0.84 * (index + 0.5)) / across;
    return written([along(seat % across), along(Math.floor(seat / across))], key, 0.9 / across);
  });
}
