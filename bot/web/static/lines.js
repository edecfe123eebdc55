/** What a tap or a drag does between cells: lines, crosses and bridges. */

/** @import {Begin, Point} from "./types.js" */
/** @import {Editor} from "./editor.js" */
import { after, dots, place, throughCells } from "./cells.js";
import { walk } from "./walk.js";

/** A press within this of a cell's centre, both across and down, is in the cell. */
const MIDDLE = 0.3;

/** @param {Point} point */
const inCell = (point) => point.every((n) => Math.abs(n - Math.floor(n) - 0.5) < MIDDLE);

/**
 * The first step decides whether it draws or rubs out, and a step back takes one back.
 * @param {Editor} editor @param {Point} start @param {boolean} onCorners @param {string} text
 */
function trace({ lattice, marks }, start, onCorners, text) {
  const [x, y] = start.map((n) => (onCorners ? Math.round(n) : Math.floor(n) + 0.5));
  /** @type {boolean | undefined} */
  let draws;
  /** @type {[number, string][]} */
  const trail = [];
  return walk(start, [x, y], (from, to) => {
    const side = lattice.spot([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    if (!lattice.takesLine(side)) return;
    const last = trail.at(-1);
    if (last?.[0] === side) {
      marks.set(...last);
      trail.pop();
      return;
    }
    const was = marks.get(side);
    draws ??= was !== text;
    trail.push([side, was]);
    // A line goes over a note, but a note never over a line.
    if (draws ? was !== "1" : was === text) marks.set(side, draws ? text : "");
  });
}

/** From centre to centre. @type {Begin} */
export function track(editor, start, hand) {
  const { lattice, marks, pad } = editor;
  if (hand === "right") return crosses(editor, start, hand);
  const tap = () => {
    const side = lattice.sideAt(start);
    if (!inCell(start)) {
      if (lattice.takesLine(side)) marks.set(side, marks.get(side) ? "" : ".");
    } else if (pad.signs.length) place(pad.signs)(editor, start, "touch").tap?.();
    else if (pad.empty) dots(editor, start, hand).tap?.();
    else editor.crossOff(start);
  };
  return { drag: trace(editor, start, false, "1"), tap };
}

/** From corner to corner. What begins in the middle of a cell is meant for cells. @type {Begin} */
export function fence(editor, start, hand) {
  const { lattice, marks, pad } = editor;
  if (hand === "right") return crosses(editor, start, hand);
  if (inCell(start) && lattice.cellAt(start) >= 0) {
    if (pad.stand_in) return place([pad.stand_in])(editor, start, hand);
    const drag = pad.lines === "borders" ? trace(editor, start, false, ".") : undefined;
    return { drag, tap: () => editor.crossOff(start) };
  }
  const tap = () => {
    const side = lattice.sideAt(start);
    const cycle = hand === "touch" ? ["1", "."] : ["1"];
    if (!lattice.takesLine(side) || lattice.distance(side, start) > 0.42) return;
    marks.set(side, after(cycle, marks.get(side)));
  };
  return { drag: trace(editor, start, true, "1"), tap };
}

/** Notes that a side has no line. Between regions, that is a line that joins. @type {Begin} */
export function crosses(editor, start, hand) {
  const { lattice, marks, pad } = editor;
  if (pad.empty && inCell(start)) return dots(editor, start, hand);
  /** @type {string | undefined} */
  let text;
  /** @param {Point} point */
  const mark = (point, reach = 0.25) => {
    const side = lattice.sideAt(point);
    if (!lattice.takesLine(side) || lattice.distance(side, point) > reach) return;
    if (Number(marks.get(side))) return;
    text ??= marks.get(side) ? "" : ".";
    marks.set(side, text);
  };
  if (!inCell(start)) mark(start, 0.5);
  return { drag: pad.lines === "borders" && !text ? trace(editor, start, false, ".") : mark };
}

/**
 * The sides from island to island through a cell, and the far island. Null if there is no way.
 * @param {Editor} editor @param {number} from @param {number} step To one of its sides.
 */
export function span({ lattice, marks }, from, step) {
  let cell = from;
  while (lattice.isFree(cell)) cell -= 2 * step;
  const sides = [];
  while (lattice.isCell(cell) && !(sides.length && lattice.isFixed(cell))) {
    const other = Math.abs(step) === 1 ? lattice.width : 1;
    if (sides.length && Number(marks.get(cell + other))) return null; // It would cross a bridge.
    sides.push(cell + step);
    cell += 2 * step;
  }
  return lattice.isCell(cell) ? { sides, end: cell } : null;
}

/**
 * A drag from an island, or a tap between two, goes from no bridge to one, two and none.
 * @type {Begin}
 */
export function bridge(editor, start, hand) {
  const { lattice, marks } = editor;
  if (hand === "right") return crosses(editor, start, hand);
  const first = lattice.cellAt(start);
  /** @type {Set<number>} */
  const built = new Set();
  /** @param {ReturnType<typeof span>} found */
  const build = (found) => {
    if (!found || built.has(found.sides[0])) return;
    const text = after(["1", "2"], marks.get(found.sides[0]));
    for (const side of found.sides) {
      marks.set(side, text);
      built.add(side);
    }
  };
  // A later bridge waits for the drag to reach its far end, so that an overshoot builds nothing.
  const drag = throughCells(editor, start, (cell, from) => {
    const leaves = from === first && !built.size;
    if (from >= 0 && cell >= 0 && (leaves || lattice.isFixed(cell))) {
      build(span(editor, from, (cell - from) / 2));
    }
  });
  const tap = () => {
    if (first < 0) return;
    const [dx, dy] = [0, 1].map((n) => start[n] - lattice.point(first)[n]);
    const steps = [Math.sign(dx) || 1, (Math.sign(dy) || 1) * lattice.width];
    const [nearer, other] = Math.abs(dx) >= Math.abs(dy) ? steps : steps.reverse();
    if (lattice.isFree(first)) build(span(editor, first, nearer) ?? span(editor, first, other));
    else if (inCell(start)) editor.crossOff(start);
    else build(span(editor, first, nearer));
  };
  return { drag, tap };
}
