/** Which part of a puzzle is in sight. The clues of rows and columns stay at the view's edges. */

/** @import {Box, Drawing, Point} from "./types.js" */

/** In cells, round all that is printed. */
const MARGIN = 0.3;
/** In pixels to a cell. */
const LARGEST_FIT = 96;
const LARGEST = 110;
/** Of the view. A deep band of clues grows no further than this. */
const BAND_SHARE = 0.26;

/**
 * @typedef {object} Band The clues on one side: 0 for left, then top, right and bottom.
 * @property {number} side
 * @property {number} home Where the grid ends on that side.
 * @property {number} edge Where the band begins, which is over the grid once its home is out of sight.
 * @property {number} share Of its printed size.
 */

/** All that is printed. @param {Drawing} pad @returns {Box} */
export function boundsOf({ margins, cols, rows }) {
  const [left, top, right, bottom] = margins.map((margin) => margin + MARGIN);
  return [-left, -top, cols + right, rows + bottom];
}

export class View {
  #zoom = 1;
  /** In pixels. @type {Point} */
  #size = [1, 1];
  /** What is in sight, in cells. @type {Box} */
  box = [0, 0, 1, 1];
  onChange = () => {};

  /** @param {Drawing} pad @param {boolean[]} banded Which sides have such clues. */
  constructor(pad, banded) {
    this.bounds = boundsOf(pad);
    this.homes = [0, 0, pad.cols, pad.rows];
    this.banded = banded;
  }

  /** In pixels to a cell. */
  get scale() {
    const fits = this.#size.map((size, n) => size / (this.bounds[n + 2] - this.bounds[n]));
    return this.#zoom * Math.min(...fits, LARGEST_FIT);
  }

  get isZoomed() {
    return this.#zoom > 1;
  }

  /** @returns {Point} */
  get centre() {
    return this.point([this.#size[0] / 2, this.#size[1] / 2]);
  }

  /** @returns {Band[]} */
  get bands() {
    return this.homes.map((home, side) => {
      const inner = this.box[side] - this.#depth(side);
      const edge = this.banded[side] ? (side < 2 ? Math.max : Math.min)(home, inner) : home;
      return { side, home, edge, share: this.#share(side) };
    });
  }

  /** @param {Point} pixel From the view's top left corner. @returns {Point} */
  point([x, y]) {
    return [this.box[0] + x / this.scale, this.box[1] + y / this.scale];
  }

  /** Where the thing that shows at a point is printed. @param {Point} point @returns {Point} */
  printed(point) {
    const found = /** @type {Point} */ ([...point]);
    for (const { side, home, edge, share } of this.bands) {
      const beyond = point[side % 2] - edge;
      if (beyond * (side < 2 ? -1 : 1) > 0) found[side % 2] = home + beyond / share;
    }
    return found;
  }

  /** Whether a point is in sight, and under no band. @param {Point} point */
  shows(point) {
    return this.bands.every(({ side, home, edge }) => {
      const limit = Math.abs(edge - home) > 0.01 ? edge : this.box[side];
      return side < 2 ? point[side] >= limit : point[side - 2] <= limit;
    });
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    const { centre } = this;
    if (width && height) this.#size = [width, height];
    this.#show(centre);
  }

  /** @param {number} factor @param {Point} about Stays where it is. */
  zoom(factor, about = this.centre) {
    const [before, [x, y]] = [this.scale, this.centre];
    this.#zoom = Math.max(1, this.#zoom * Math.min(factor, LARGEST / before));
    const share = before / this.scale;
    this.#show([about[0] + (x - about[0]) * share, about[1] + (y - about[1]) * share]);
  }

  fit() {
    this.zoom(0);
  }

  /** In pixels. @param {number} right @param {number} down */
  pan(right, down) {
    const [x, y] = this.centre;
    this.#show([x - right / this.scale, y - down / this.scale]);
  }

  /** Moves no further than it must. @param {Point} point */
  reveal(point) {
    const inner = this.box.map((end, side) => end - (this.banded[side] ? this.#depth(side) : 0));
    const [right, down] = point.map((at, n) => between(inner[n] + 1, at, inner[n + 2] - 1) - at);
    this.pan(right * this.scale, down * this.scale);
  }

  /** @param {number} side */
  #share(side) {
    const depth = Math.abs(this.bounds[side] - this.homes[side]);
    const room = (BAND_SHARE * this.#size[side % 2]) / this.scale;
    return this.banded[side] && depth > 2 ? between(1 / this.#zoom, room / depth, 1) : 1;
  }

  /** How far out the print reaches, with a minus on the left and the top. @param {number} side */
  #depth(side) {
    return (this.bounds[side] - this.homes[side]) * this.#share(side);
  }

  /** @param {Point} centre */
  #show(centre) {
    const ends = this.homes.map((home, side) => home + this.#depth(side));
    const [width, height] = this.#size.map((size) => size / this.scale);
    const [left, top] = [width, height].map((length, n) =>
      between(ends[n], centre[n] - length / 2, ends[n + 2] - length),
    );
    this.box = [left, top, left + width, top + height];
    this.onChange();
  }
}

/** The middle, if there is no room. @param {number} low @param {number} n @param {number} high */
const between = (low, n, high) =>
  low > high ? (low + high) / 2 : Math.min(high, Math.max(low, n));
