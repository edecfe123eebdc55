/** A puzzle and the marks on it, in SVG. A change draws again only the spots that it touches. */

/** @import {Box, Shape} from "./types.js" */
/** @import {Aids} from "./aids.js" */
/** @import {Editor} from "./editor.js" */
import { aidsOf } from "./aids.js";
import { cellLook, sideLook } from "./looks.js";
import { NOTE } from "./marks.js";
import { svg } from "./page.js";
import { square, stroke } from "./shapes.js";
import { drawn, UNIT } from "./vectors.js";
import { boundsOf } from "./view.js";

const MOST_FLAGS = 12;

/** @param {Box} box */
export const paper = ([left, top, right, bottom]) =>
  drawn({ shape: "box", corner: [left, top], opposite: [right, bottom], hue: "paper", outline: 0 });

/** Texts in discs, with their discs: a line would strike them out. @param {Shape[]} shapes */
const circledTexts = (shapes) =>
  shapes.flatMap((disc, first) => {
    const next = shapes.slice(first, first + 3);
    const inside = (/** @type {Shape} */ text) =>
      disc.shape === "disc" && text.shape === "text" && `${text.at}` === `${disc.at}`;
    return next.slice(0, next.findIndex(inside) + 1);
  });

export class Picture {
  #under = svg("g", { class: "under" });
  #free = svg("g");
  #over = svg("g");
  #chosen = svg("g", { class: "chosen" });
  #flags = svg("g", { class: "flags" });
  /** For hints. */
  overlay = svg("g", { class: "hinting" });
  /** By spot, or by the place of a free line. @type {Map<number | string, SVGElement[]>} */
  #drawn = new Map();
  /** Places that have changed since it was last drawn. @type {Set<string>} */
  #stale = new Set();
  #due = false;
  /** @type {Aids} */
  #aids;
  coloursPieces = true;

  /** @param {Editor} editor */
  constructor(editor) {
    const { pad } = editor;
    this.editor = editor;
    this.bounds = boundsOf(pad);
    this.printed = new Map(pad.shapes.map((shape) => [shape, drawn(shape)]));
    const raised = circledTexts(pad.shapes).flatMap((shape) => this.printed.get(shape) ?? []);
    const sheet = paper(this.bounds);
    sheet.setAttribute("rx", "16");
    this.element = svg(
      "svg",
      { class: "picture" },
      ...[sheet, this.#under, this.#chosen, this.#free, svg("g", {}, ...this.printed.values())],
      ...[this.#over, svg("g", {}, ...raised), this.overlay, this.#flags],
    );
    this.frame(this.bounds);
    this.#under.classList.toggle("pale", pad.pale);
    this.#aids = aidsOf(editor, null);
    for (const cell of Object.keys(pad.fixed)) this.refresh(cell);
    editor.marks.onChange = (place) => this.refresh(place);
  }

  /** @param {Box} box What is in sight. */
  frame([left, top, right, bottom]) {
    const box = [left, top, right - left, bottom - top];
    this.element.setAttribute("viewBox", box.map((length) => length * UNIT).join(" "));
  }

  /** Draws once the event in hand is over, however much it changes. @param {string} [place] */
  refresh(place) {
    if (place) this.#stale.add(place);
    if (!this.#due) queueMicrotask(() => this.#catchUp());
    this.#due = true;
  }

  /** Rings the places where a grid is unfinished, if they are few. @param {number[]} spots */
  flag(spots) {
    const ring = [square(0.12, "amber", 0.09)];
    const few = spots.length <= MOST_FLAGS ? spots : [];
    this.#flags.replaceChildren(...few.map((spot) => this.#placed(spot, ring)));
  }

  #catchUp() {
    const { lattice, marks, pad, print, selected } = this.editor;
    const before = this.#aids;
    this.#aids = aidsOf(this.editor, this.coloursPieces ? before.pieces : null);
    const spots = new Set(changed(before, this.#aids));
    const reaches = pad.sizes || pad.signs.some((sign) => sign.joined.length);
    for (const place of this.#stale) {
      const spot = Number(place.replace(/^\D/, ""));
      if (place[0] === NOTE.line) this.#drawFreeLine(place);
      else if (place[0] === NOTE.done) {
        for (const shape of print.clues[spot]?.shapes ?? []) {
          this.printed.get(shape)?.classList.toggle("done", Boolean(marks.get(place)));
        }
      } else if (spot >= 0) {
        spots.add(spot);
        for (const step of reaches && lattice.isCell(spot) ? lattice.steps : []) {
          if (lattice.isCell(spot + 2 * step)) spots.add(spot + (pad.sizes ? step : 2 * step));
        }
      }
    }
    for (const spot of spots) this.#drawSpot(spot);
    const cursor = [square(0, "chosen"), square(0.03, "pen", 0.06)];
    this.#chosen.replaceChildren(...selected.map((spot) => this.#placed(spot, cursor)));
    this.#stale.clear();
    this.#due = false;
  }

  /** @param {number} spot */
  #drawSpot(spot) {
    const { editor } = this;
    const { lattice, marks } = editor;
    const isCell = lattice.isCell(spot);
    const trial = marks.trialOf(spot);
    // What a trial has rubbed out stays as a ghost.
    const ghost = trial && !marks.get(spot) ? marks.get(spot, trial - 1) : "";
    const text = marks.get(spot) || ghost;
    const [under, over] = isCell
      ? cellLook(editor, this.#aids, spot, text)
      : [[], sideLook(editor, this.#aids, spot, text)];
    const notes = [NOTE.corner, NOTE.centre, NOTE.colour, NOTE.dot];
    const deepest = Math.max(trial, ...notes.map((layer) => marks.trialOf(layer + spot)));
    const made = [];
    if (under.length) made.push(this.#under.appendChild(this.#placed(spot, under)));
    if (over.length) made.push(this.#over.appendChild(this.#placed(spot, over)));
    for (const element of made) element.classList.add(ghost ? "ghost" : isCell ? "cell" : "line");
    if (deepest && isCell) {
      made.push(this.#over.appendChild(this.#placed(spot, [square(0.09, "ink", 0.04)])));
      made.at(-1)?.classList.add("frame");
    }
    this.#swap(spot, made, deepest);
  }

  /** @param {string} place */
  #drawFreeLine(place) {
    const { lattice, marks } = this.editor;
    const colour = marks.get(place);
    const ends = place
      .slice(1)
      .split("-")
      .map((spot) => lattice.point(Number(spot)));
    const line = svg("g", { class: "line free" }, drawn(stroke(ends, 0.08, `ink_${colour}`)));
    this.#swap(place, colour ? [this.#free.appendChild(line)] : [], marks.trialOf(place));
  }

  /** @param {number | string} key @param {SVGElement[]} made @param {number} trial */
  #swap(key, made, trial) {
    for (const element of this.#drawn.get(key) ?? []) element.remove();
    for (const element of made) {
      element.classList.add(...(trial ? ["tried", `trial-${trial % 3}`] : ["kept"]));
    }
    this.#drawn.set(key, made);
  }

  /**
   * Shapes made for the first cell, moved so that its centre is on the spot.
   * @param {number} spot @param {Shape[]} shapes
   */
  #placed(spot, shapes) {
    const [x, y] = this.editor.lattice.point(spot).map((n) => (n - 0.5) * UNIT);
    return svg("g", { transform: `translate(${x} ${y})` }, ...shapes.map(drawn));
  }
}

/** The spots whose aids differ. @param {Aids} one @param {Aids} other */
function* changed(one, other) {
  for (const [a, b] of [
    [one, other],
    [other, one],
  ]) {
    for (const name of /** @type {const} */ (["lit", "alike"])) {
      for (const spot of a[name]) if (!b[name].has(spot)) yield spot;
    }
    for (const name of /** @type {const} */ (["heads", "pieces"])) {
      for (const [spot, value] of a[name]) if (b[name].get(spot) !== value) yield spot;
    }
  }
}
