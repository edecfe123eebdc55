/** One time line for several recordings, on which pauses are short and long strokes take time. */

/** @import {Changes, Move} from "./types.js" */

const LONGEST_PAUSE = 2000;
/** For each mark of a stroke, and at most for a whole one. */
const A_MARK = 60;
const A_STROKE = 3000;

/**
 * @typedef {object} Step
 * @property {number} at On the time line.
 * @property {number} ms On the solver's clock.
 * @property {number} screen Which recording it is of.
 * @property {Changes} changes
 */

/** @param {Move[][]} recordings @returns {Step[]} */
export function timeline(recordings) {
  const moves = recordings
    .flatMap((each, screen) => each.map(([ms, changes]) => ({ ms, screen, changes })))
    .sort((one, other) => one.ms - other.ms);
  let [at, last] = [0, 0];
  return moves.flatMap(({ ms, screen, changes }) => {
    at += Math.min(ms - last, LONGEST_PAUSE);
    last = ms;
    const marks = Object.entries(changes);
    // What rubs out or ends a trial happens at once.
    const parts = marks.every(([, text]) => text) ? marks.map((mark) => [mark]) : [marks];
    return parts.map((part) => {
      at += Math.ceil(Math.min(A_MARK, A_STROKE / parts.length));
      return { at, ms, screen, changes: Object.fromEntries(part) };
    });
  });
}
