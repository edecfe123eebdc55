/**
 * What stands on the board, with undo and redo.
 *
 * A place is a spot's number, after `p` for its pencil marks. A trial is a second layer, whose
 * places have `t` in front, so that dropping it uncovers what was there.
 */

/** @import {Move} from "./types.js" */

const RUBBED_OUT = "_";

/** @typedef {Record<string, string>} Changes */

export class Marks {
  /** @type {Map<string, string>} */
  #marks = new Map();
  /** What the stroke in hand has replaced. @type {Changes} */
  #before = {};
  /** @type {Changes[]} */
  past = [];
  /** @type {Changes[]} */
  future = [];
  /** Whether new marks are on trial. */
  trying = false;
  /** @type {(spot: number) => void} */
  onChange = () => {};
  /** @type {(changes: Changes) => void} */
  onMove = () => {};

  /** @param {number | string} place */
  get(place) {
    const text = this.#marks.get(`t${place}`) ?? this.#marks.get(`${place}`) ?? "";
    return text === RUBBED_OUT ? "" : text;
  }

  /** @param {number | string} place */
  isTried(place) {
    return this.#marks.has(`t${place}`);
  }

  /**
   * Shows at once, and is a move after `commit`.
   * @param {number | string} place @param {string} text
   */
  set(place, text) {
    if (text === this.get(place)) return;
    if (!this.trying) {
      this.#change(`t${place}`, "");
      this.#change(`${place}`, text);
    } else {
      const kept = this.#marks.get(`${place}`) ?? "";
      this.#change(`t${place}`, text === kept ? "" : text || RUBBED_OUT);
    }
  }

  commit() {
    const changed = Object.entries(this.#before).filter(([key, was]) => was !== this.#raw(key));
    this.#before = {};
    if (!changed.length) return;
    this.past.push(Object.fromEntries(changed));
    this.future = [];
    this.onMove(Object.fromEntries(changed.map(([key]) => [key, this.#raw(key)])));
  }

  rollBack() {
    this.apply(this.#before);
    this.#before = {};
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  clear() {
    for (const key of [...this.#marks.keys()]) this.#change(key, "");
    this.trying = false;
    this.commit();
  }

  /** @param {boolean} keep */
  endTrial(keep) {
    this.trying = false;
    for (const key of this.#tried()) {
      if (keep) this.#change(key.slice(1), this.get(key.slice(1)));
      this.#change(key, "");
    }
    this.commit();
  }

  /** Becomes what these moves leave, but for the stroke in hand. @param {Move[]} moves */
  replay(moves) {
    /** @type {Changes} */
    const result = Object.fromEntries([...this.#marks.keys()].map((key) => [key, ""]));
    for (const [, changes] of moves) Object.assign(result, changes);
    for (const key of Object.keys(this.#before)) delete result[key];
    this.apply(result);
    this.trying = this.#tried().length > 0;
  }

  /** @param {Changes} changes */
  apply(changes) {
    for (const [key, text] of Object.entries(changes)) {
      if (text === this.#raw(key) || key.startsWith("=")) continue;
      if (text) this.#marks.set(key, text);
      else this.#marks.delete(key);
      this.onChange(Number(key.replace(/^t?p?/, "")));
    }
  }

  /** The grid as it looks, trial and all, without pencil marks. */
  grid() {
    const places = [...this.#marks.keys()].map((key) => key.replace(/^t/, ""));
    const spots = places.filter((place) => !place.startsWith("p") && this.get(place));
    return Object.fromEntries(spots.map((spot) => [spot, this.get(spot)]));
  }

  #tried() {
    return [...this.#marks.keys()].filter((key) => key.startsWith("t"));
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

  /** @param {Changes[]} from @param {Changes[]} to */
  #travel(from, to) {
    this.commit();
    const changes = from.pop();
    if (!changes) return;
    to.push(Object.fromEntries(Object.keys(changes).map((key) => [key, this.#raw(key)])));
    this.apply(changes);
    this.trying = this.#tried().length > 0;
    this.onMove(changes);
  }
}
