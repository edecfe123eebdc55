/** A board that can be written on: its tools, the chosen one, and the cells that keys write in. */

/** @import {Drawing, Point} from "./types.js" */
/** @import {Hand} from "./strokes.js" */
import { Marks } from "./marks.js";
import { Picture } from "./picture.js";
import { empty, line, pencil, sign, write } from "./strokes.js";

/** Digits typed within this many milliseconds make one number. */
const ONE_NUMBER = 1200;

/** @typedef {"write" | "line" | "sign" | "empty" | "pencil"} ToolName */

export class Editor {
  marks = new Marks();
  /** @type {number[]} */
  selected = [];
  locked = false;
  onChange = () => {};
  #typed = { text: "", at: 0 };

  /** @param {Drawing} pad */
  constructor(pad) {
    this.pad = pad;
    this.picture = new Picture(pad, this.marks);
    this.lattice = this.picture.lattice;
    const offered = {
      write: pad.keys.length,
      line: pad.lines !== "none",
      sign: pad.signs.length,
      empty: pad.empty || (pad.lines !== "none" && !pad.sizes),
      pencil: true,
    };
    const names = /** @type {ToolName[]} */ (Object.keys(offered));
    this.tools = names.filter((name) => offered[name]);
    this.tool = this.tools[0];
  }

  /** @param {ToolName} tool */
  use(tool) {
    this.tool = tool;
    this.onChange();
  }

  /** @param {Point} start @param {Hand} hand */
  begin(start, hand) {
    return { write, line, sign, empty, pencil }[this.tool](this, start, hand);
  }

  /** @param {number[]} spots */
  select(spots) {
    this.selected = spots;
    this.#typed.text = "";
    this.picture.choose(spots);
  }

  /**
   * Writes a key in the selected cells, or takes it out if they all have it.
   * @param {string} key
   */
  type(key) {
    const { marks, pad } = this;
    const cells = this.#writable();
    if (this.tool === "pencil") {
      const had = cells.every((cell) => marks.get(`p${cell}`).includes(key));
      for (const cell of cells) {
        const others = [...marks.get(`p${cell}`).replace(key, "")];
        marks.set(`p${cell}`, (had ? others : [...others, key]).sort().join(""));
      }
    } else {
      const longer = performance.now() - this.#typed.at < ONE_NUMBER ? this.#typed.text + key : key;
      const text = Number(longer) <= pad.most ? longer : key;
      if (text === "0") return;
      const had = cells.every((cell) => marks.get(cell) === text);
      for (const cell of cells) marks.set(cell, had ? "" : text);
      this.#typed = { text, at: performance.now() };
    }
    marks.commit();
  }

  /** @param {string} text */
  put(text) {
    for (const cell of this.#writable()) {
      this.marks.set(cell, this.marks.get(cell) === text ? "" : text);
    }
    this.marks.commit();
  }

  /** What is written goes first, and then the pencil marks beneath it. */
  erase() {
    const cells = this.#writable();
    const layer = cells.some((cell) => this.marks.get(cell)) ? "" : "p";
    for (const cell of cells) this.marks.set(layer + cell, "");
    this.#typed.text = "";
    this.marks.commit();
  }

  #writable() {
    return this.locked ? [] : this.selected.filter((spot) => this.lattice.isFree(spot));
  }
}
