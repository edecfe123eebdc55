/** A board that can be written on: its tools, the chosen one, and the cells that keys write in. */

/** @import {Drawing, Hand, Point, Stroke, Tool} from "./types.js" */
import { Lattice } from "./lattice.js";
import { Marks, NOTE } from "./marks.js";
import { Print } from "./print.js";
import { toolsFor } from "./tools.js";

const MOST_NOTES = 24;

/** A cell's small notes. Commas stand only where one has two digits. @param {string} text */
export const notesIn = (text) => (text.includes(",") ? text.split(",").filter(Boolean) : [...text]);

/** @param {string[]} notes */
function joined(notes) {
  const sorted = [...new Set(notes)].sort((a, b) => a.length - b.length || a.localeCompare(b));
  const comma = sorted.some((note) => note.length > 1) ? "," : "";
  return sorted.slice(0, MOST_NOTES).join(comma) + comma;
}

export class Editor {
  marks = new Marks();
  /** @type {number[]} */
  selected = [];
  /** Whether a tap adds to those. */
  adding = false;
  colour = 1;
  locked = false;
  /** Where the last stroke began. @type {Point | null} */
  touched = null;
  onChange = () => {};
  /** What was last typed in the selected cells. */
  #typed = "";

  /** @param {Drawing} pad */
  constructor(pad) {
    this.pad = pad;
    this.lattice = new Lattice(pad);
    this.print = new Print(pad);
    this.tools = toolsFor(pad);
    this.tool = this.tools[0];
  }

  /** @param {Tool} tool */
  use(tool) {
    this.tool = tool;
    this.#typed = "";
    this.onChange();
  }

  /** @param {Point} start @param {Hand} hand @returns {Stroke} */
  begin(start, hand) {
    this.touched = start;
    // Close to the rim, a press is meant for the line there.
    const reach = this.lattice.onCorners ? 0.25 : 0;
    const outside = [this.pad.cols, this.pad.rows].some((end, n) => {
      return start[n] < -reach || start[n] > end + reach;
    });
    if (outside && this.print.clueAt(start) >= 0) return { tap: () => this.crossOff(start) };
    return this.tool.begin(this, start, hand);
  }

  /** A place's mark, less any sign of the second layer. @param {number | string} place */
  get(place) {
    return this.lattice.layers(this.marks.get(place))[0];
  }

  /** @param {number | string} place @param {string} text */
  set(place, text) {
    this.marks.set(place, text + this.lattice.layers(this.marks.get(place))[1]);
  }

  /** With what is given. @param {number} cell */
  textAt(cell) {
    return this.pad.fixed[cell] ?? this.get(cell);
  }

  /** @param {number} cell */
  toggleUpper(cell) {
    const [text, upper] = this.lattice.layers(this.marks.get(cell));
    this.marks.set(cell, text + (upper ? "" : this.pad.upper?.text));
  }

  /** Marks the clue at a point as done, or as not done. @param {Point} point */
  crossOff(point) {
    const clue = this.print.clueAt(point);
    if (clue >= 0) this.marks.set(NOTE.done + clue, this.marks.get(NOTE.done + clue) ? "" : "1");
  }

  /** @param {number[]} spots */
  select(spots) {
    this.selected = spots;
    this.#typed = "";
    this.onChange();
  }

  /**
   * A digit replaces the last one, however quickly it follows, unless it is a 0 or the two make a
   * number in the teens or one that is printed. `addTen` reaches the rest.
   * @param {string} key @param {"corner" | "centre"} [pencil]
   */
  type(key, pencil = this.tool.pencil) {
    const { fixed, most } = this.pad;
    const longer = this.#typed + key;
    const likely = this.#typed === "1" || Object.values(fixed).includes(longer);
    const grows = this.#typed && Number(longer) <= most && (key === "0" || (likely && !pencil));
    if (grows) this.#write(longer, pencil, this.#typed);
    else if (key !== "0") this.#write(key, pencil);
  }

  addTen() {
    const { pencil } = this.tool;
    const was = this.#typed || (pencil ? "" : this.get(this.#writable()[0] ?? -1));
    const text = (Number(was) || 0) + 10;
    if (text <= this.pad.most) this.#write(`${text}`, pencil, was);
  }

  /** @param {string} text */
  put(text) {
    for (const cell of this.#writable()) this.set(cell, this.get(cell) === text ? "" : text);
    this.marks.commit();
  }

  /** What is written goes first, then the notes beneath it, and then the colour. */
  erase() {
    const cells = this.locked ? [] : this.selected;
    const pencils = [NOTE.centre, NOTE.corner];
    const order = this.tool.pencil === "corner" ? pencils.reverse() : pencils;
    const holds = (/** @type {string} */ layer) => cells.some((c) => this.marks.get(layer + c));
    const layer = ["", ...order, NOTE.colour].find(holds) ?? "";
    for (const cell of cells) this.marks.set(layer + cell, "");
    this.#typed = "";
    this.marks.commit();
  }

  /** @param {string} text @param {"corner" | "centre" | undefined} pencil */
  #write(text, pencil, instead = "") {
    this.#typed = text;
    if (!pencil) {
      for (const cell of this.#writable()) this.set(cell, text);
    } else {
      const unfilled = (/** @type {number} */ cell) =>
        ["", this.pad.stand_in?.text].includes(this.get(cell));
      const places = this.#writable()
        .filter(unfilled)
        .map((cell) => NOTE[pencil] + cell);
      const had = places.every((place) => notesIn(this.marks.get(place)).includes(text));
      for (const place of places) {
        const others = notesIn(this.marks.get(place)).filter((n) => n !== text && n !== instead);
        this.marks.set(place, joined(had ? others : [...others, text]));
      }
    }
    this.marks.commit();
  }

  #writable() {
    return this.locked ? [] : this.selected.filter((spot) => this.lattice.isFree(spot));
  }
}
