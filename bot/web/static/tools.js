/** The tools that a pad calls for, each with the words that explain it. */

/** @import {Begin, Drawing, Sign, Tool} from "./types.js" */
import { colour, dots, place, select, upper, write } from "./cells.js";
import { eraser, freeLine, sharedDot } from "./jottings.js";
import { bridge, crosses, fence, track } from "./lines.js";

/** @type {Record<string, [string, Begin, string]>} */
const LINES = {
  loop: ["Line", track, "Drag from cell to cell, and again to rub out. Tap a side to cross it."],
  rays: ["Line", track, "Drag out from a clue, and again to rub out."],
  bridges: ["Bridge", bridge, "Drag from an island, or tap between two: one bridge, two, none."],
  outline: ["Line", fence, "Drag from corner to corner, or tap an edge. Drag again to rub out."],
  borders: ["Border", fence, "Drag along grid lines for a border, or across cells to join them."],
};

/** The first is the one to begin with. @param {Drawing} pad @returns {Tool[]} */
export function toolsFor(pad) {
  const { signs, empty, keys, lines } = pad;
  /** @type {Tool[]} */
  const tools = [];
  /** @param {string} name @param {Tool["look"]} look @param {Begin} begin @param {string} tip */
  const offer = (name, look, begin, tip, more = {}) => {
    tools.push({ name, look, begin, tip, ...more });
  };
  /** @param {Begin} begin @returns {Begin} */
  const withRightButton = (begin) => (editor, start, hand) => {
    const other = empty ? dots : lines === "none" ? select : fence;
    return hand === "right" ? other(editor, start, "mouse") : begin(editor, start, hand);
  };
  /** @param {Sign} sign */
  const offerSign = (sign) => {
    const drag = pad.paints || !empty ? "Drag for many." : "Drag to note cells as empty.";
    const tie = pad.aids.includes("ties") ? " Drag from one to its clue to tie them." : "";
    offer(sign.name, sign.shapes, place([sign]), `Tap, and again to change. ${drag}${tie}`);
  };

  if (keys.length) {
    const copy = pad.paints ? " Drag from a number to copy it." : "";
    const name = pad.most ? "Number" : "Letter";
    offer(name, "write", withRightButton(write), `Choose cells, then press a key.${copy}`);
  }
  if (lines !== "none") offer(LINES[lines][0], "line", LINES[lines][1], LINES[lines][2]);
  if (signs.some(({ near }) => near)) {
    offer(
      "Mark",
      signs[0].shapes,
      place(signs),
      "Tap the part of a cell that the mark should fill.",
    );
  } else signs.forEach(offerSign);
  if (pad.stand_in) offerSign(pad.stand_in);
  if (pad.upper)
    offer(pad.upper.name, pad.upper.shapes, upper, "Tap a cell, and again to clear it.");
  if (lines === "borders") {
    if (!pad.sizes) offer("Join", "join", crosses, "Drag across cells that share a region.");
  } else if (lines !== "none") offer("Empty", "cross", crosses, "Tap or drag where no line goes.");
  else if (empty) offer(empty.name, empty.shapes, dots, "Tap or drag over cells that stay empty.");
  if (pad.aids.includes("shared_dots")) {
    offer("Dot", "dot", sharedDot, "Tap a side or a corner, to note “one of these cells”.");
  }
  for (const [name, layer] of keys.length
    ? [
        ["Corner", "corner"],
        ["Centre", "centre"],
      ]
    : []) {
    const tip = `Keys make small notes in the ${layer} of the chosen cells.`;
    offer(name, layer, withRightButton(select), tip, { pencil: layer });
  }
  offer("Colour", "colour", colour, "Tap or drag to tint cells.", { palette: true });
  offer("Draw", "pencil", freeLine, "Drag a straight line, as a note.", { palette: true });
  offer("Eraser", "eraser", eraser, "Tap or drag over any mark or note.");
  return tools;
}
