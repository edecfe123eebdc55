/** The tools that belong to no form: free lines, dots that cells share, and the eraser. */

/** @import {Begin, Point} from "./types.js" */
import { throughCells } from "./cells.js";
import { along } from "./gestures.js";
import { span } from "./lines.js";
import { NOTE } from "./marks.js";
import { apart } from "./shapes.js";

/** In cells, from the eraser to a line that it takes. */
const RUB = 0.25;

/** Straight from a centre to a centre, or from a corner to a corner. @type {Begin} */
export function freeLine({ lattice, marks, colour }, start) {
  const [cell, corner] = [lattice.cellAt(start), lattice.cornerAt(start)];
  const onCorners = cell < 0 || lattice.distance(corner, start) < 0.3;
  const first = onCorners ? corner : cell;
  let last = first;
  /** @param {Point} point */
  const drag = (point) => {
    const end = onCorners ? lattice.cornerAt(point) : lattice.cellAt(point);
    if (first < 0 || end < 0 || end === last) return;
    last = end;
    marks.rollBack();
    const line = lattice.lineBetween(first, end);
    if (end !== first) marks.set(line, marks.get(line) === `${colour}` ? "" : `${colour}`);
  };
  return { drag };
}

/** @type {Begin} */
export function sharedDot({ lattice, marks }, start) {
  const corner = lattice.cornerAt(start);
  const spot = lattice.distance(corner, start) < 0.3 ? corner : lattice.sideAt(start);
  return {
    tap: () => spot < 0 || marks.set(NOTE.dot + spot, marks.get(NOTE.dot + spot) ? "" : "."),
  };
}

/** @type {Begin} */
export function eraser(editor, start) {
  const { lattice, marks, pad } = editor;
  const loose = marks.places().flatMap((place) => {
    const ends = place
      .slice(1)
      .split("-")
      .map((spot) => lattice.point(Number(spot)));
    if (place[0] === NOTE.dot) return [{ place, points: ends }];
    return place[0] === NOTE.line ? [{ place, points: along(ends[0], ends[1]) }] : [];
  });
  /** @param {number} cell */
  const wipe = (cell) => {
    if (cell < 0) return;
    for (const layer of ["", NOTE.corner, NOTE.centre, NOTE.colour]) marks.set(layer + cell, "");
  };
  /** Says whether it took a line or a dot. @param {Point} point */
  const rub = (point, reach = RUB) => {
    const near = loose.filter(({ points }) => points.some((each) => apart(each, point) < RUB));
    for (const { place } of near) marks.set(place, "");
    const side = lattice.sideAt(point);
    if (!marks.get(side) || lattice.distance(side, point) > reach) return near.length > 0;
    const [cell] = lattice.across(side);
    const whole = pad.lines === "bridges" && span(editor, cell, side - cell);
    for (const each of whole ? whole.sides : [side]) marks.set(each, "");
    return true;
  };
  const step = throughCells(editor, start, (cell, from) => [from, cell].forEach(wipe));
  /** @param {Point} point */
  const drag = (point) => {
    rub(point);
    const cell = lattice.cellAt(point);
    if (pad.lines === "none") step(point);
    else if (lattice.distance(cell, point) < 0.35) wipe(cell);
  };
  return { drag, tap: () => rub(start, 0.35) || wipe(lattice.cellAt(start)) };
}
