/** Spots: the cells, sides and corners of a grid, numbered as `bot/core/grids.py` numbers them. */

/** @import {Drawing, Point} from "./types.js" */

export class Lattice {
  /** @param {Drawing} pad */
  constructor(pad) {
    this.pad = pad;
    this.width = 2 * pad.cols + 1;
    /** From a cell to its sides: up, down, left and right. */
    this.steps = [-this.width, this.width, -1, 1];
    /** Whether lines join corners, and not cells. */
    this.onCorners = pad.lines === "outline" || pad.lines === "borders";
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

  /** @param {Point} point */
  cellAt([x, y]) {
    return this.spot([Math.floor(x) + 0.5, Math.floor(y) + 0.5]);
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
    return spot >= 0 && this.spot(this.point(spot)) >= 0 && this.point(spot).every((n) => n % 1);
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

  /** @param {number} side */
  takesLine(side) {
    const { lines } = this.pad;
    if (side < 0 || lines === "none") return false;
    if (lines === "outline") return true;
    const cells = this.across(side);
    if (lines === "loop") return cells.every((cell) => this.isFree(cell));
    const between = cells.every((cell) => this.isCell(cell));
    return between && !(lines === "rays" && cells.every((cell) => this.isFixed(cell)));
  }

  /** @param {number} spot @param {Point} point */
  distance(spot, [x, y]) {
    const [ownX, ownY] = this.point(spot);
    return Math.hypot(x - ownX, y - ownY);
  }
}
