/** A board and a hand, with no browser. Places are in cells: right, then down. */

import { Editor } from "../../bot/web/static/editor.js";
import { Gestures } from "../../bot/web/static/gestures.js";
import { View } from "../../bot/web/static/view.js";

const SIDE = 8;
export const spot = (x, y) => 2 * y * (2 * SIDE + 1) + 2 * x;
export const cell = (col, row) => spot(col + 0.5, row + 0.5);
export const sign = (text, name = text) => ({ text, name, shapes: [], near: null, joined: [] });
export const text = (at, words, size = 0.66) => {
  return { shape: "text", at, text: words, size, room: 0.74, align: 0.5, hue: "ink" };
};

const BARE = { rows: SIDE, cols: SIDE, margins: [0, 0, 0, 0], lines: "none", most: 0, fixed: {} };
const NONE = { shapes: [], signs: [], keys: [], aids: [], holes: [], empty: sign(".", "Empty") };
export const SHADING = { signs: [sign("#")], paints: true };
export const STARS = { signs: [sign("*")] };
export const NUMBERS = { keys: [..."1234567890"], most: 64, empty: null };

export class Table {
  moves = [];
  ms = 0;

  constructor(pad) {
    this.editor = new Editor({ ...BARE, ...NONE, ...pad });
    this.marks = this.editor.marks;
    this.marks.onMove = (changes) => this.moves.push([this.moves.length, changes]);
    const banded = this.editor.print.bands.map((band) => band.length > 0);
    this.view = new View(this.editor.pad, banded);
    this.view.resize(360, 360);
    this.gestures = new Gestures(this.editor, this.view);
  }

  press(point, id = 1) {
    this.ms += 50;
    const pixel = point.map((at, axis) => (at - this.view.box[axis]) * this.view.scale);
    return { id, pixel, ms: this.ms };
  }

  /** Without letting go. */
  begin([first, ...rest], hand = "touch") {
    this.gestures.down(this.press(first), hand);
    this.goOn(rest);
  }

  goOn(points) {
    for (const point of points) this.gestures.move(this.press(point));
  }

  drag(points, hand = "touch") {
    this.begin(points, hand);
    this.gestures.up(1);
  }

  tap(x, y, hand = "touch") {
    this.drag([[x, y]], hand);
  }

  use(name) {
    this.editor.use(this.editor.tools.find((tool) => tool.name === name));
  }

  /** With a space for a blank cell, and none at the end. */
  row(row) {
    const texts = Array.from({ length: SIDE }, (_, col) => this.marks.get(cell(col, row)) || " ");
    return texts.join("").trimEnd();
  }

  get count() {
    return this.marks.places().length;
  }
}

/** Seeded numbers from -1 to 1. */
export function dice(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return (2 * state) / 2147483647 - 1;
  };
}
