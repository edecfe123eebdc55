/** What a tap or a drag does with each tool. A stroke sets marks as it goes. */

/** @import {Point} from "./types.js" */
/** @import {Editor} from "./editor.js" */
import { TINTS } from "./picture.js";

/**
 * @typedef {{move: (point: Point) => void, end?: () => void}} Stroke
 * @typedef {"mouse" | "right" | "touch"} Hand A finger has no right button, so its taps go
 *   through the note for "empty" too.
 * @typedef {(editor: Editor, start: Point, hand: Hand) => Stroke} Tool
 */

/** A press that goes no further than this many cells is a tap. */
const TAP = 0.35;

/** @param {string[]} cycle @param {string} text */
const after = (cycle, text) => cycle[cycle.indexOf(text) + 1] ?? "";

/**
 * The first place takes `text`, and so do later ones that are blank or were as it was.
 * @param {Editor} editor @param {(point: Point) => number | string | null} placeAt
 * @param {Point} start @param {(was: string) => string} choose @returns {Stroke}
 */
function paint({ marks }, placeAt, start, choose) {
  /** @type {{was: string, text: string} | undefined} */
  let brush;
  /** @param {Point} point */
  const move = (point) => {
    const place = placeAt(point);
    if (place === null) return;
    const was = marks.get(place);
    brush ??= { was, text: choose(was) };
    if (!was || was === brush.was) marks.set(place, brush.text);
  };
  move(start);
  return { move };
}

/**
 * Corners are left out, so that a diagonal drag stays diagonal.
 * @param {Editor} editor @param {Point} start
 */
function freeCells({ lattice }, start) {
  const first = lattice.cellAt(start);
  return (/** @type {Point} */ point) => {
    const cell = lattice.cellAt(point);
    const within = cell === first || lattice.distance(cell, point) < 0.6;
    return lattice.isFree(cell) && within ? cell : null;
  };
}

/** @type {Tool} */
export function sign(editor, start, hand) {
  const { pad, lattice, marks } = editor;
  if (hand === "right" && pad.empty) return emptyCells(editor, start, hand);
  const off = (/** @type {Point | null} */ near) =>
    near ? Math.hypot((start[0] % 1) - near[0], (start[1] % 1) - near[1]) : 0;
  const least = Math.min(...pad.signs.map(({ near }) => off(near)));
  const cycle = pad.signs.filter(({ near }) => off(near) === least).map(({ text }) => text);
  if (hand === "right") cycle.reverse();
  if (pad.empty && (hand === "touch" || !cycle.length)) cycle.push(".");
  const first = lattice.cellAt(start);
  const was = marks.get(first);
  const placeAt = freeCells(editor, start);
  if (pad.paints) return paint(editor, placeAt, start, (text) => after(cycle, text));
  // Nobody wants a row of stars, so a drag notes cells as empty.
  if (lattice.isFree(first)) marks.set(first, after(cycle, was));
  /** @type {Stroke | undefined} */
  let dots;
  return {
    move(point) {
      if (!dots && pad.empty && (placeAt(point) ?? first) !== first) {
        marks.rollBack();
        dots = emptyCells(editor, was && was !== "." ? point : start, hand);
      }
      dots?.move(point);
    },
  };
}

/** @type {Tool} */
const emptyCells = (editor, start) =>
  paint(editor, freeCells(editor, start), start, (was) => (was === "." ? "" : "."));

/** @type {Tool} */
export function empty(editor, start, hand) {
  const { lattice, marks, pad } = editor;
  const inCell = lattice.distance(lattice.cellAt(start), start) < 0.3;
  if (pad.empty && (pad.lines === "none" || inCell)) return emptyCells(editor, start, hand);
  /** @param {Point} point */
  const sideAt = (point) => {
    const side = lattice.sideAt(point);
    const near = lattice.distance(side, point) < (point === start && !inCell ? 0.5 : 0.25);
    return lattice.takesLine(side) && near && ["", "."].includes(marks.get(side)) ? side : null;
  };
  return paint(editor, sideAt, start, (was) => (was ? "" : "."));
}

/** @type {Tool} */
export function pencil(editor, start, hand) {
  if (editor.pad.keys.length) return select(editor, start, hand);
  /** @param {Point} point */
  const placeAt = (point) => {
    const cell = editor.lattice.cellAt(point);
    return editor.lattice.isFree(cell) ? `p${cell}` : null;
  };
  return paint(editor, placeAt, start, (was) => after(TINTS, was));
}

/** @type {Tool} */
function select(editor, start) {
  const first = editor.lattice.cellAt(start);
  editor.select(first < 0 ? [] : [first]);
  const placeAt = freeCells(editor, start);
  return {
    move(point) {
      const cell = placeAt(point);
      if (cell !== null && !editor.selected.includes(cell)) {
        editor.select([...editor.selected, cell]);
      }
    },
  };
}

/** @type {Tool} */
export function write(editor, start, hand) {
  const { pad, lattice, marks } = editor;
  if (hand === "right") return (pad.empty ? empty : line)(editor, start, "mouse");
  const selecting = select(editor, start, hand);
  const text = editor.picture.textAt(lattice.cellAt(start));
  if (!pad.paints || !text) return selecting;
  const placeAt = freeCells(editor, start);
  return {
    move(point) {
      const cell = placeAt(point);
      if (cell !== null) marks.set(cell, text);
    },
  };
}

/**
 * The first step decides whether it draws or rubs out, and a step back takes one back.
 * @type {Tool}
 */
export function line(editor, start, hand) {
  const { lattice, marks, pad } = editor;
  if (hand === "right") return empty(editor, start, hand);
  if (pad.lines === "bridges") return bridge(editor, start, hand);
  const nodeAt = (/** @type {Point} */ point) =>
    lattice.onCorners ? lattice.cornerAt(point) : lattice.cellAt(point);
  let node = nodeAt(start);
  let dragged = false;
  /** @type {boolean | undefined} */
  let draws;
  /** @type {[number, string][]} */
  const trail = [];
  return {
    move(point) {
      dragged ||= Math.hypot(point[0] - start[0], point[1] - start[1]) > TAP;
      const next = nodeAt(point);
      if (!dragged || next < 0 || next === node || lattice.distance(next, point) > 0.48) return;
      const side = (node + next) / 2;
      const adjacent = node >= 0 && lattice.distance(node, lattice.point(next)) === 1;
      node = next;
      if (!adjacent || !lattice.takesLine(side)) return;
      const last = trail.at(-1);
      if (last?.[0] === side) {
        marks.set(...last);
        trail.pop();
        return;
      }
      const was = marks.get(side);
      draws ??= was !== "1";
      trail.push([side, was]);
      if (draws || was === "1") marks.set(side, draws ? "1" : "");
    },
    end() {
      if (draws === undefined && (lattice.onCorners || !dragged)) tapLine(editor, start, hand);
    },
  };
}

/** @param {Editor} editor @param {Point} at @param {Hand} hand */
function tapLine(editor, at, hand) {
  const { lattice, marks, pad } = editor;
  const side = lattice.sideAt(at);
  if (!lattice.onCorners && lattice.distance(lattice.cellAt(at), at) < 0.33) {
    if (pad.signs.length || pad.empty) sign(editor, at, "touch");
  } else if (!lattice.takesLine(side)) {
    return;
  } else if (!lattice.onCorners) {
    marks.set(side, marks.get(side) ? "" : ".");
  } else if (lattice.distance(side, at) < 0.42) {
    marks.set(side, after(hand === "touch" ? ["1", "."] : ["1"], marks.get(side)));
  }
}

/**
 * A drag towards an island, or a tap between two, goes from no bridge to one, two and none.
 * @type {Tool}
 */
function bridge({ lattice, marks }, start) {
  /**
   * The sides from island to island, through a cell, or null.
   * @param {number} from @param {number} step
   */
  const span = (from, step) => {
    let cell = from;
    while (lattice.isFree(cell)) cell -= 2 * step;
    const sides = [];
    while (lattice.isCell(cell) && !(sides.length && lattice.isFixed(cell))) {
      const other = Math.abs(step) === 1 ? lattice.width : 1;
      if (sides.length && Number(marks.get(cell + other))) return null; // It would cross one.
      sides.push(cell + step);
      cell += 2 * step;
    }
    return lattice.isCell(cell) ? { sides, end: cell } : null;
  };
  /** @param {number[]} sides */
  const build = (sides) => {
    const text = after(["1", "2"], marks.get(sides[0]));
    for (const side of sides) marks.set(side, text);
  };
  let from = lattice.cellAt(start);
  let onward = -1;
  let dragged = false;
  return {
    move(point) {
      if (onward >= 0 && lattice.distance(onward, point) < 0.45) [from, onward] = [onward, -1];
      if (from < 0 || onward >= 0 || lattice.distance(from, point) < 0.75) return;
      const [dx, dy] = [0, 1].map((n) => point[n] - lattice.point(from)[n]);
      const step = Math.abs(dx) > Math.abs(dy) ? Math.sign(dx) : Math.sign(dy) * lattice.width;
      const found = span(from, step);
      dragged = true;
      if (!found) return;
      build(found.sides);
      onward = found.end;
    },
    end() {
      if (dragged || !lattice.isFree(from)) return;
      const [dx, dy] = [0, 1].map((n) => Math.abs(start[n] - lattice.point(from)[n]));
      const [level, upright] = [span(from, 1), span(from, lattice.width)];
      const found = dx >= dy ? (level ?? upright) : (upright ?? level);
      if (found) build(found.sides);
    },
  };
}
