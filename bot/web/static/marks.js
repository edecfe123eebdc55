/**
 * What stands on the board, with undo, redo and trials. All of it follows from the list of moves.
 *
 * A place is a spot's number, for the mark that is judged, or a note's letter and a number. Each
 * trial is a layer whose places have one more `t` in front, so dropping it uncovers what was there.
 */

/** @import {Changes, Move} from "./types.js" */

/** The letters of notes. A free line's is followed by both its ends, as in `f12-34`. */
export const NOTE = { corner: "p", centre: "m", colour: "c", dot: "d", line: "f", done: "k" };
export const DEEPEST = 6;
const RUBBED_OUT = "_";
/** The place that holds how many trials are under way. */
const DEPTH = "#";
/** In a move, it says that this is an undo or a redo. */
const TRAVEL = "^";
/** In front of each place of the move in which the server keeps a grid that was sent. */
const JUDGED = "=";

/** @param {string} key */
const bare = (key) => key.replace(/^t+/, "");

export class Marks {
  /** @type {Map<string, string>} */
  #marks = new Map();
  /** What the stroke in hand has replaced. @type {Changes} */
  #before = {};
  /** For each move that can be undone, what it replaced. @type {Changes[]} */
  past = [];
  /** @type {Changes[]} */
  future = [];
  /** @type {(place: string) => void} */
  onChange = () => {};
  /** @type {(changes: Changes) => void} */
  onMove = () => {};

  /** How many trials are under way. */
  get depth() {
    return Number(this.#raw(DEPTH));
  }

  /** @param {number | string} place @param {number} depth Deeper trials are left out. */
  get(place, depth = DEEPEST) {
    const text = this.#raw("t".repeat(this.trialOf(place, depth)) + place);
    return text === RUBBED_OUT ? "" : text;
  }

  /** The deepest trial that has changed a place, or 0. @param {number | string} place */
  trialOf(place, depth = DEEPEST) {
    let trial = Math.min(depth, this.depth);
    while (trial > 0 && !this.#marks.has("t".repeat(trial) + place)) trial -= 1;
    return trial;
  }

  /** Those that show a mark. */
  places() {
    const all = new Set([...this.#marks.keys()].map(bare));
    return [...all].filter((place) => place !== DEPTH && this.get(place));
  }

  /** The grid as it looks, trials and all, without notes. */
  grid() {
    const spots = this.places().filter((place) => /^\d/.test(place));
    return Object.fromEntries(spots.map((spot) => [spot, this.get(spot)]));
  }

  /**
   * Shows at once, and is a move after `commit`.
   * @param {number | string} place @param {string} text
   */
  set(place, text, depth = this.depth) {
    const beneath = depth ? this.get(place, depth - 1) : "";
    this.#change("t".repeat(depth) + place, text === beneath ? "" : text || RUBBED_OUT);
  }

  commit() {
    const changed = Object.entries(this.#before).filter(([key, was]) => was !== this.#raw(key));
    this.#before = {};
    if (!changed.length) return;
    this.#remember(Object.fromEntries(changed));
    this.onMove(Object.fromEntries(changed.map(([key]) => [key, this.#raw(key)])));
  }

  rollBack() {
    this.apply(this.#before);
    this.#before = {};
  }

  undo() {
    this.#travel("undo");
  }

  redo() {
    this.#travel("redo");
  }

  clear() {
    for (const key of [...this.#marks.keys()]) this.#change(key, "");
    this.commit();
  }

  beginTrial() {
    if (this.depth < DEEPEST) this.#change(DEPTH, `${this.depth + 1}`);
    this.commit();
  }

  /** Ends the innermost. @param {boolean} keep */
  endTrial(keep) {
    const { depth } = this;
    if (!depth) return;
    for (const key of [...this.#marks.keys()]) {
      if (key.length - bare(key).length < depth) continue;
      if (keep) this.set(bare(key), this.get(bare(key)), depth - 1);
      this.#change(key, "");
    }
    this.#change(DEPTH, depth > 1 ? `${depth - 1}` : "");
    this.commit();
  }

  /** Becomes what these moves leave, but for the stroke in hand. @param {Move[]} moves */
  replay(moves) {
    const fresh = new Marks();
    for (const [, changes] of moves) if (!(JUDGED in changes)) fresh.#play(changes);
    const keys = [...this.#marks.keys(), ...fresh.#marks.keys()];
    const settled = keys.filter((key) => !(key in this.#before));
    this.apply(Object.fromEntries(settled.map((key) => [key, fresh.#raw(key)])));
    this.past = fresh.past;
    this.future = fresh.future;
    // Two devices can leave marks in a trial that one of them has ended. They stay in sight.
    const deepest = [...this.#marks.keys()].map((key) => key.length - bare(key).length);
    const depth = deepest.reduce((most, each) => Math.max(most, each), this.depth);
    this.apply({ [DEPTH]: depth ? `${depth}` : "" });
  }

  /** @param {Changes} changes */
  apply(changes) {
    for (const [key, text] of Object.entries(changes)) {
      if (text === this.#raw(key) || key === TRAVEL) continue;
      if (text) this.#marks.set(key, text);
      else this.#marks.delete(key);
      const moved = key === DEPTH ? [...this.#marks.keys()].filter((k) => k !== bare(k)) : [key];
      for (const each of moved) this.onChange(bare(each));
    }
  }

  /** @param {string} key */
  #raw(key) {
    return this.#marks.get(key) ?? "";
  }

  /** @param {string} key @param {string} text */
  #change(key, text) {
    this.#before[key] ??= this.#raw(key);
    this.apply({ [key]: text });
  }

  /** @param {Changes} replaced @param {string} [way] */
  #remember(replaced, way) {
    if (!way) this.future = [];
    else (way === "undo" ? this.past : this.future).pop();
    (way === "undo" ? this.future : this.past).push(replaced);
  }

  /** @param {Changes} changes */
  #play({ [TRAVEL]: way, ...changes }) {
    const keys = Object.keys(changes);
    this.#remember(Object.fromEntries(keys.map((key) => [key, this.#raw(key)])), way);
    this.apply(changes);
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    this.commit();
    const changes = (way === "undo" ? this.past : this.future).at(-1);
    if (!changes) return;
    const move = { ...changes, [TRAVEL]: way };
    this.#play(move);
    this.onMove(move);
  }
}

/** As the server keeps it. @param {number} at @param {Changes} grid @returns {Move} */
export function judged(at, grid) {
  const marks = Object.entries({ "": "1", ...grid }).map(([spot, text]) => [JUDGED + spot, text]);
  return [at, Object.fromEntries(marks)];
}

/**
 * A solve that ends in just the grid that was judged, whatever was drawn elsewhere or afterwards.
 * @param {Move[]} moves In order of time.
 * @returns {Move[]}
 */
export function untilJudged(moves) {
  const last = moves.filter(([, changes]) => JUDGED in changes).at(-1);
  if (!last) return moves;
  const before = moves.slice(0, moves.indexOf(last)).filter(([, changes]) => !(JUDGED in changes));
  const wiped = before.flatMap(([, changes]) => Object.keys(changes).map((key) => [key, ""]));
  const right = Object.entries(last[1]).map(([key, text]) => [key.slice(1), text]);
  return [...before, [last[0], Object.fromEntries([...wiped, ...right.filter(([key]) => key)])]];
}
