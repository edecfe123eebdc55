/** Spots: the cells, sides and corners of a grid, numbered as `bot/core/grids.py` numbers them. */

/** @import {Drawing, Point} from "./types.js" */
import { NOTE } from "./marks.js";

export class Lattice {
  #cells;

  /** @param {Drawing} pad */
  constructor(pad) {
    this.pad = pad;
    this.width = 2 * pad.cols + 1;
    /** From a cell to its sides: up, down, left and right. */
    this.steps = [-this.width, this.width, -1, 1];
    /** Whether lines join corners, and not cells. */
    this.onCorners = pad.lines === "outline" || pad.lines === "borders";
    const spots = Array.from({ length: this.width * (2 * pad.rows + 1) }, (_, spot) => spot);
    const holes = new Set(pad.holes);
    this.cells = spots.filter((spot) => this.point(spot).every((n) => n % 1) && !holes.has(spot));
    this.#cells = new Set(this.cells);
    /** Those that can take a line. */
    this.sides = spots.filter((spot) => spot % 2 && this.takesLine(spot));
  }

  /** @param {number} spot @returns {Point} */
  point(spot) {
    return [(spot % this.width) / 2, Math.floor(spot / this.width) / 2];
  }

  /** -1 off the grid. @param {Point} point */
  spot([x, y]) {
    const inside = x >= 0 && y >= 0 && x <= this.pad.cols && y <= this.pad.rows;
    return inside ? 2 * y * this.width + 2 * x : -1;
  }

  /** -1 off the grid, and in a hole. @param {Point} point */
  cellAt([x, y]) {
    const spot = this.spot([Math.floor(x) + 0.5, Math.floor(y) + 0.5]);
    return this.isCell(spot) ? spot : -1;
  }

  /** @param {Point} point */
  cornerAt([x, y]) {
    return this.spot([Math.round(x), Math.round(y)]);
  }

  /** The nearest. @param {Point} point */
  sideAt([x, y]) {
    const upright = Math.abs(x - Math.round(x)) < Math.abs(y - Math.round(y));
    return this.spot(
      upright ? [Math.round(x), Math.floor(y) + 0.5] : [Math.floor(x) + 0.5, Math.round(y)],
    );
  }

  /** @param {number} spot */
  isCell(spot) {
    return this.#cells.has(spot);
  }

  /** @param {number} spot */
  isFixed(spot) {
    return spot in this.pad.fixed;
  }

  /** @param {number} spot */
  isFree(spot) {
    return this.isCell(spot) && !this.isFixed(spot);
  }

  /** The spots on either hand of a side. @param {number} side */
  across(side) {
    const step = this.point(side)[0] % 1 ? this.width : 1;
    return [side - step, side + step];
  }

  /** The corners at its ends. @param {number} side */
  along(side) {
    const step = this.point(side)[0] % 1 ? 1 : this.width;
    return [side - step, side + step];
  }

  /** The corners or the cells that a line on a side joins. @param {number} side */
  ends(side) {
    return this.onCorners ? this.along(side) : this.across(side);
  }

  /** The place of a free line. @param {number} one @param {number} other */
  lineBetween(one, other) {
    return `${NOTE.line}${Math.min(one, other)}-${Math.max(one, other)}`;
  }

  /** A cell's mark, as that of the first layer and that of the second. @param {string} text */
  layers(text) {
    const upper = this.pad.upper?.text;
    return upper && text.endsWith(upper) ? [text.slice(0, -upper.length), upper] : [text, ""];
  }

  /** @param {number} side */
  takesLine(side) {
    const { lines } = this.pad;
    if (side < 0 || lines === "none") return false;
    const cells = this.across(side);
    if (lines === "outline") return cells.some((cell) => this.isCell(cell));
    if (lines === "loop") return cells.every((cell) => this.isFree(cell));
    const between = cells.every((cell) => this.isCell(cell));
    return between && !(lines === "rays" && cells.every((cell) => this.isFixed(cell)));
  }

  /** @param {number} spot @param {Point} point */
  distance(spot, [x, y]) {
    const [ownX, ownY] = spot < 0 ? [Infinity, 0] : this.point(spot);
    return Math.hypot(x - ownX, y - ownY);
  }
}
