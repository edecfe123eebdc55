/** What is printed, sorted out: clues that can be crossed off, and where a note would cover one. */

/** @import {Box, Drawing, Point, Shape} from "./types.js" */
import { apart, around, boxOf, grown, middleOf, overlap } from "./shapes.js";

/** Shapes under the grid that lie closer than this make one piece of a bank, such as a ship. */
const TOUCHING = 0.12;

export class Print {
  /** Texts, and the pieces of a bank. @type {{shapes: Shape[], box: Box}[]} */
  clues = [];
  /** The clues of rows and columns: left, top, right and bottom. @type {Shape[][]} */
  bands = [[], [], [], []];
  /** By the cell that they stand in. @type {Map<string, Box[]>} */
  #boxes = new Map();

  /** @param {Drawing} pad */
  constructor(pad) {
    for (const shape of pad.shapes) {
      const box = boxOf(shape);
      const side = [-box[2], -box[3], box[0] - pad.cols, box[1] - pad.rows].findIndex(
        (n) => n >= 0,
      );
      const isRuling = box[2] - box[0] > 2 || box[3] - box[1] > 2;
      const inBank = side === 3 && !["text", "stroke"].includes(shape.shape);
      const last = this.clues.at(-1);
      if (inBank && last && overlap(grown(last.box, TOUCHING), box)) {
        last.shapes.push(shape);
        last.box = around([last.box, box]);
      } else if (inBank || shape.shape === "text") this.clues.push({ shapes: [shape], box });
      if (side >= 0 && !inBank && !isRuling && !isFrame(shape)) this.bands[side].push(shape);
      if (["text", "disc", "polygon"].includes(shape.shape) && shape.hue !== "tint") {
        const cell = `${middleOf(box).map(Math.floor)}`;
        this.#boxes.set(cell, [...(this.#boxes.get(cell) ?? []), box]);
      }
    }
    // A lone text is a legend, and a clue in a box is a cell's: neither speaks of a whole line.
    this.bands = this.bands.map((band) => {
      const count = (/** @type {string} */ kind) =>
        band.filter(({ shape }) => shape === kind).length;
      return count("text") > 1 && !count("box") ? band : [];
    });
  }

  /** The number of the clue that a tap is on, or -1. @param {Point} point */
  clueAt(point) {
    const spot = /** @type {Box} */ ([...point, ...point]);
    const near = this.clues.filter(({ box }) => overlap(grown(box, 0.28), spot));
    near.sort((one, other) => apart(middleOf(one.box), point) - apart(middleOf(other.box), point));
    return this.clues.indexOf(near[0]);
  }

  /** Whether a note of this reach would cover a clue. @param {Point} point @param {number} reach */
  isUnder(point, reach) {
    const boxes = this.#boxes.get(`${point.map(Math.floor)}`) ?? [];
    const small = boxes.filter((box) => box[2] - box[0] < 0.7 || reach === 0);
    return small.some((box) => overlap(grown(box, reach), [...point, ...point]));
  }
}

/** A stroke along a grid line. @param {Shape} shape */
const isFrame = (shape) =>
  shape.shape === "stroke" && [0, 1].some((n) => shape.points[0][n] === shape.points[1][n]);
