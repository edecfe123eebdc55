/**
 * Keeps moves: on this device at once, and on the server within seconds.
 *
 * The board is what all moves leave in order of time, so two devices come to agree, and a move
 * that was made offline does not undo a later one.
 */

/** @import {Move, Opened, Saved} from "./types.js" */
/** @import {Marks} from "./marks.js" */
import { untilJudged } from "./marks.js";
import { call, explain, isPassing, now, withStorage } from "./page.js";

/** A move is sent once the hand has rested this long, and the last request is this old. */
const REST = 1500;
const GAP = 4000;
/** No move waits longer than this. */
const LONGEST = 10_000;
/** With nothing to send, it still asks for news this often. */
const IDLE = 30_000;
/** Characters in one request. A browser sends no more than 64 kB from a page that is closing. */
const BATCH = 50_000;

export class Saver {
  /** Every move known, by its JSON. @type {Map<string, Move>} */
  #all = new Map();
  /** @type {Move[]} */
  #unsent = [];
  #latest = 0;
  #upto = 0;
  #timer = 0;
  #asked = performance.now();
  /** When the oldest unsent move was made. */
  #waiting = 0;
  #solved = false;
  #sending = false;
  /** @type {(state: string, trouble: boolean) => void} */
  onState = () => {};
  /** @type {(stamp: string | null) => void} */
  onReply = () => {};

  /** @param {Opened} opened @param {Marks} marks */
  constructor(opened, marks) {
    this.marks = marks;
    this.grid = opened.grid;
    this.prefix = `unsent/${opened.owner}/${opened.grid}/`;
    this.key = this.prefix + Math.random(); // Each tab has its own, so none overwrites another's.
    this.merge(opened.work);
    this.#askAt(performance.now() + IDLE);
    this.#adopt();
    addEventListener("online", () => this.flush());
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => document.hidden && this.flush());
  }

  /** @param {Record<string, string>} changes */
  record(changes) {
    /** @type {Move} */
    const move = [Math.max(Math.round(now()), this.#latest + 1), changes];
    this.#learn([move]);
    if (this.#unsent.push(move) === 1) {
      this.#waiting = performance.now();
      this.onState("Saving…", false);
    }
    this.#store();
    const rested = Math.min(performance.now() + REST, this.#waiting + LONGEST);
    this.#askAt(Math.max(rested, this.#asked + GAP));
  }

  /** @param {Saved} saved */
  merge({ moves, upto }) {
    this.#upto = Math.max(this.#upto, upto);
    const sent = new Set(moves.map((move) => JSON.stringify(move)));
    if (sent.size) this.#unsent = this.#unsent.filter((move) => !sent.has(JSON.stringify(move)));
    if (this.#learn(moves).length) this.#show();
  }

  flush() {
    if (this.#unsent.length) this.#ask();
  }

  async #ask() {
    if (this.#sending) return;
    this.#asked = this.#waiting = performance.now();
    this.#sending = true;
    let size = 0;
    const moves = this.#unsent.filter((move, n) => {
      size += JSON.stringify(move).length;
      return !n || size < BATCH;
    });
    const body = { grid: this.grid, after: this.#upto, moves };
    let again = true;
    try {
      const keepalive = JSON.stringify(body).length < BATCH + 1000;
      const reply = await call("save", body, { keepalive });
      this.merge({ moves: [...moves, ...reply.work.moves], upto: reply.work.upto });
      this.#store();
      if (moves.length) this.onState(this.#unsent.length ? "Saving…" : "Saved", false);
      this.onReply(reply.stamp);
    } catch (error) {
      again = isPassing(error);
      if (moves.length) this.onState(again ? "Offline: kept on this device" : explain(error), true);
      if (!again) this.onReply(null);
    }
    this.#sending = false;
    this.#askAt(performance.now() + (again && this.#unsent.length ? GAP : IDLE));
  }

  /** @param {number} when */
  #askAt(when) {
    clearTimeout(this.#timer);
    const ask = () => {
      const wanted = this.#unsent.length || !(document.hidden || this.#solved);
      return wanted ? this.#ask() : this.#askAt(performance.now() + IDLE);
    };
    this.#timer = setTimeout(ask, when - performance.now());
  }

  /** Gives those that are new. @param {Move[]} moves */
  #learn(moves) {
    const fresh = moves.filter((move) => !this.#all.has(JSON.stringify(move)));
    for (const move of fresh) {
      this.#all.set(JSON.stringify(move), move);
      this.#latest = Math.max(this.#latest, move[0]);
    }
    return fresh;
  }

  /** A solved board shows the grid that was judged. @param {boolean} solved */
  setSolved(solved) {
    if (solved === this.#solved) return;
    this.#solved = solved;
    this.#show();
  }

  #show() {
    const moves = [...this.#all.values()].sort((one, other) => one[0] - other[0]);
    this.marks.replay(this.#solved ? untilJudged(moves) : moves);
  }

  /** Takes over what a closed or reloaded page had yet to send. */
  #adopt() {
    withStorage(() => {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      this.#unsent = keys.flatMap((key) => this.#learn(JSON.parse(localStorage[key])));
      this.#store();
      for (const key of keys) localStorage.removeItem(key);
    });
    this.#show();
    this.flush();
  }

  #store() {
    withStorage(() => {
      if (this.#unsent.length) localStorage.setItem(this.key, JSON.stringify(this.#unsent));
      else localStorage.removeItem(this.key);
    });
  }
}
