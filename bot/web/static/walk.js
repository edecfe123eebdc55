/** From a hand's unsteady path to steps between neighbouring cells, or corners. */

/** @import {Point} from "./types.js" */
import { apart } from "./shapes.js";

/** In cells. The way that a drag is heading is taken over this distance. */
const STRIDE = 0.3;
/** It steps once it is this far from where it stands, on the way that it is heading. */
const REACH = 0.6;
/** It may drift this far off its line. */
const DRIFT = 1.4;

/**
 * @param {Point} start Of the drag.
 * @param {Point} first The centre or the corner that it begins on.
 * @param {(from: Point, to: Point) => void} onStep
 * @returns {(point: Point) => void} Takes each point of the drag.
 */
export function walk(start, first, onStep) {
  let [node, anchor, last] = [first, start, start];
  let [heading, stepped] = [-1, -1];

  /** @param {Point} point @param {number} axis @param {number} reach */
  const approach = (point, axis, reach) => {
    while (Math.abs(point[axis] - node[axis]) > reach) {
      const from = node;
      node = [...from];
      node[axis] += Math.sign(point[axis] - from[axis]);
      onStep(from, node);
    }
  };

  return (point) => {
    if (apart(point, last) > 2 * STRIDE) {
      // It has been out of sight, and goes on from where it comes back.
      const [x, y] = point.map((at, axis) => node[axis] + Math.round(at - node[axis]));
      [node, anchor, heading, stepped] = [[x, y], point, -1, -1];
    }
    last = point;
    if (apart(point, anchor) >= STRIDE) {
      heading = Number(Math.abs(point[1] - anchor[1]) > Math.abs(point[0] - anchor[0]));
      anchor = point;
    }
    if (heading < 0 || Math.abs(point[heading] - node[heading]) <= REACH) return;
    // A hand cuts corners, so at a turn the last leg is finished first.
    approach(point, 1 - heading, stepped === 1 - heading ? 0.5 : DRIFT);
    approach(point, heading, REACH);
    stepped = heading;
  };
}
