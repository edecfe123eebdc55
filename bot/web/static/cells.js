/** What a tap or a drag does in cells. A stroke sets marks as it goes. */

/** @import {Begin, Point, Sign, Stroke} from "./types.js" */
/** @import {Editor} from "./editor.js" */
import { NOTE } from "./marks.js";
import { apart } from "./shapes.js";
import { walk } from "./walk.js";

/** The one after `text`, and after the last a blank. @param {string[]} cycle @param {string} text */
export const after = (cycle, text) => cycle[cycle.indexOf(text) + 1] ?? "";

/**
 * Gives each cell that a drag steps into, and the one that it left. Off the grid they are -1.
 * @param {Editor} editor @param {Point} start @param {(cell: number, from: number) => void} enter
 */
export function throughCells({ lattice }, start, enter) {
  const [x, y] = start.map((n) => Math.floor(n) + 0.5);
  return walk(start, [x, y], (from, to) => enter(lattice.cellAt(to), lattice.cellAt(from)));
}

/**
 * A tap changes a mark. A drag spreads it over blank cells, or changes a run of like ones.
 * @param {Editor} editor @param {Point} start @param {(was: string) => string} next
 * @param {{spreads?: (was: string) => string, layer?: string}} options
 *   What a drag spreads, if not what it began on; and a note's letter, if it is one.
 * @returns {Stroke}
 */
function paint(editor, start, next, { spreads = (was) => was || next(""), layer = "" } = {}) {
  const { lattice } = editor;
  const takes = (/** @type {number} */ cell) => (layer ? cell >= 0 : lattice.isFree(cell));
  const first = lattice.cellAt(start);
  const was = takes(first) ? editor.get(layer + first) : "";
  if (takes(first)) editor.set(layer + first, next(was));
  /** @type {{over: string, text: string} | undefined} */
  let brush;
  const drag = throughCells(editor, start, (cell) => {
    if (!takes(cell)) return;
    if (!brush) {
      const changes = was && editor.get(layer + cell) === was && spreads(was) === was;
      brush = changes ? { over: was, text: next(was) } : { over: "", text: spreads(was) };
      if (takes(first) && !changes) editor.set(layer + first, was || brush.text);
    }
    if (editor.get(layer + cell) === brush.over) editor.set(layer + cell, brush.text);
  });
  return { drag, tap: () => takes(first) || editor.crossOff(start) };
}

/** @param {Sign[]} signs Those of one tool. @returns {Begin} */
export const place = (signs) => (editor, start, hand) => {
  const { pad } = editor;
  if (hand === "right" && pad.empty) return dots(editor, start, hand);
  const within = /** @type {Point} */ (start.map((n) => n % 1));
  const off = (/** @type {Sign} */ { near }) => (near ? apart(near, within) : 0);
  const own = signs.reduce((best, sign) => (off(sign) < off(best) ? sign : best));
  const others = pad.signs.filter((sign) => sign !== own && !sign.near).map(({ text }) => text);
  const cycle = hand === "right" ? [...others, own.text] : [own.text, ...others];
  // A finger has no right button, so its taps go through the note for "empty" too.
  if (pad.empty && hand === "touch") cycle.push(".");
  const next = (/** @type {string} */ was) => after(cycle, was);
  if (pad.paints) return paint(editor, start, next);
  // Nobody wants a row of stars, so a drag notes cells as empty.
  const spreads = (/** @type {string} */ was) => (pad.empty ? "." : was || own.text);
  return tying(editor, start, paint(editor, start, next, { spreads }));
};

/**
 * A first step between a fixed cell and a sign ties the two.
 * @param {Editor} editor @param {Point} start @param {Stroke} otherwise @returns {Stroke}
 */
function tying(editor, start, otherwise) {
  const { lattice, marks, pad } = editor;
  if (!pad.aids.includes("ties")) return otherwise;
  /** @type {boolean | undefined} */
  let ties;
  const step = throughCells(editor, start, (cell, from) => {
    if (ties !== undefined) return;
    marks.rollBack();
    const [fixed, free] = lattice.isFixed(from) ? [from, cell] : [cell, from];
    ties = lattice.isFixed(fixed) && pad.signs.some(({ text }) => text === editor.get(free));
    const line = lattice.lineBetween(from, cell);
    if (ties) marks.set(line, marks.get(line) ? "" : "0");
  });
  /** @param {Point} point */
  const drag = (point) => {
    step(point);
    if (!ties) otherwise.drag?.(point);
  };
  return { ...otherwise, drag };
}

/** @type {Begin} */
export function dots(editor, start) {
  const next = (/** @type {string} */ was) => (was === "." ? "" : ".");
  return paint(editor, start, next, { spreads: () => "." });
}

/** @type {Begin} */
export function colour(editor, start) {
  const own = `${editor.colour}`;
  const next = (/** @type {string} */ was) => (was === own ? "" : own);
  return paint(editor, start, next, { spreads: () => own, layer: NOTE.colour });
}

/** The second layer's sign. @type {Begin} */
export function upper(editor, start, hand) {
  const cell = editor.lattice.cellAt(start);
  if (hand === "right") return dots(editor, start, hand);
  return { tap: () => cell < 0 || editor.toggleUpper(cell) };
}

/** @type {Begin} */
export function select(editor, start, hand) {
  const { lattice, pad } = editor;
  const first = lattice.cellAt(start);
  const kept = hand === "adding" || editor.adding ? editor.selected : [];
  const drops = kept.includes(first);
  /** @param {number} cell */
  const add = (cell, before = editor.selected) => {
    const others = before.filter((each) => each !== cell);
    editor.select(cell < 0 || drops ? others : [...others, cell]);
  };
  add(first, kept);
  const drag = throughCells(editor, start, (cell) => add(cell));
  return { drag, tap: () => pad.fixed[first] === "." && editor.crossOff(start) };
}

/** Where numbers spread, a drag from one copies it into blank cells. @type {Begin} */
export function write(editor, start, hand) {
  const { lattice, pad } = editor;
  const text = editor.textAt(lattice.cellAt(start));
  const selecting = select(editor, start, hand);
  if (!pad.paints || !text || hand === "adding" || editor.adding) return selecting;
  const drag = throughCells(editor, start, (cell) => {
    const blank = ["", pad.stand_in?.text].includes(editor.get(cell));
    if (lattice.isFree(cell) && blank) editor.set(cell, text);
  });
  return { ...selecting, drag };
}
