/** What follows from the player's own marks. Nothing here knows a clue's value or the solution. */

/** @import {Editor} from "./editor.js" */

export const PIECE_COLOURS = 6;

/**
 * @typedef {object} Aids
 * @property {Set<number>} lit Cells that a sign shines on.
 * @property {Set<number>} alike Cells with the same text as the selected ones.
 * @property {Map<number, number>} heads For the last cell of each ray, the step that led to it.
 * @property {Map<number, number>} pieces For each side with a line, the colour of its piece.
 */

/** @param {Editor} editor @param {Map<number, number> | null} pieces As they were. @returns {Aids} */
export function aidsOf(editor, pieces) {
  const { pad } = editor;
  const looped = pieces && ["loop", "outline"].includes(pad.lines);
  return {
    lit: new Set(pad.aids.includes("light") ? lit(editor) : []),
    alike: new Set(pad.keys.length ? alike(editor) : []),
    heads: new Map(pad.lines === "rays" ? heads(editor) : []),
    pieces: looped ? coloured(piecesOf(editor), pieces) : new Map(),
  };
}

/** @param {Editor} editor */
function* lit(editor) {
  const { lattice, pad } = editor;
  const texts = pad.signs.map(({ text }) => text);
  const lamps = new Set(lattice.cells.filter((cell) => texts.includes(editor.get(cell))));
  for (const lamp of lamps) {
    yield lamp;
    for (const step of lattice.steps) {
      const goesOn = (/** @type {number} */ cell) => lattice.isFree(cell) && !lamps.has(cell);
      for (let next = lamp + 2 * step; goesOn(next); next += 2 * step) yield next;
    }
  }
}

/** @param {Editor} editor */
function alike(editor) {
  const [text, other] = new Set(editor.selected.map((cell) => editor.textAt(cell)));
  if (!text || text === "." || other !== undefined) return [];
  return editor.lattice.cells.filter((cell) => editor.textAt(cell) === text);
}

/** @param {Editor} editor @returns {Generator<[number, number]>} */
function* heads({ lattice, marks }) {
  for (const clue of lattice.cells.filter((cell) => lattice.isFixed(cell))) {
    for (const step of lattice.steps) {
      let cell = clue;
      while (marks.get(cell + step) === "1" && lattice.isFree(cell + 2 * step)) cell += 2 * step;
      if (cell !== clue && marks.get(cell + step) !== "1") yield [cell, step];
    }
  }
}

/** The sides of each connected piece of line, longest first. @param {Editor} editor */
function piecesOf({ lattice, marks }) {
  const left = new Set(lattice.sides.filter((side) => marks.get(side) === "1"));
  const pieces = [];
  for (const first of left) {
    const piece = [first];
    left.delete(first);
    for (const side of piece) {
      for (const end of lattice.ends(side)) {
        piece.push(...lattice.steps.map((step) => end + step).filter((near) => left.delete(near)));
      }
    }
    pieces.push(piece);
  }
  return pieces.sort((one, other) => other.length - one.length);
}

/**
 * Each piece has a number of its own, and keeps it as it grows. Colours go round by these.
 * @param {number[][]} pieces @param {Map<number, number>} before
 */
function coloured(pieces, before) {
  /** @type {Set<number | undefined>} */
  const taken = new Set([undefined]);
  const kept = pieces.map((piece) => {
    const had = piece.map((side) => before.get(side)).filter((each) => !taken.has(each));
    const usual = had.sort()[had.length >> 1];
    taken.add(usual);
    return usual;
  });
  let unused = 0;
  return new Map(
    pieces.flatMap((piece, n) => {
      while (taken.has(unused)) unused += 1;
      const number = kept[n] ?? unused++;
      return piece.map((side) => [side, number]);
    }),
  );
}
