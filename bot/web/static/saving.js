/**
 * Keeps moves: on this device at once, and on the server every few seconds.
 *
 * The board is what all moves leave in order of time, so two devices come to agree, and a move
 * that was made offline does not undo a later one.
 */

/** @import {Move, Opened, Saved} from "./types.js" */
/** @import {Marks} from "./marks.js" */
import { call, now, Refusal } from "./page.js";

const EVERY = 10_000;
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
    this.#unsent.push(move);
    this.#store();
    if (!this.#timer) this.onState("Saving…", false);
    this.#later();
  }

  /** @param {Saved} saved */
  merge({ moves, upto }) {
    this.#upto = Math.max(this.#upto, upto);
    const sent = new Set(moves.map((move) => JSON.stringify(move)));
    if (sent.size) this.#unsent = this.#unsent.filter((move) => !sent.has(JSON.stringify(move)));
    if (this.#learn(moves).length) this.#show();
  }

  async flush() {
    if (this.#sending || !this.#unsent.length) return;
    clearTimeout(this.#timer);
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
      this.onState(this.#unsent.length ? "Saving…" : "Saved", false);
      this.onReply(reply.stamp);
    } catch (error) {
      again = !(error instanceof Refusal) || error.passing;
      this.onState(again ? "Offline: kept on this device" : `${Object(error).message}`, true);
      if (!again) this.onReply(null);
    }
    this.#sending = false;
    this.#timer = 0;
    if (again && this.#unsent.length) this.#later();
  }

  #later() {
    this.#timer ||= setTimeout(() => this.flush(), EVERY);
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

  /** The grid that was judged, whatever was drawn elsewhere or afterwards. */
  showSolved() {
    const solved = [...this.#all.values()].find(([, changes]) => "=" in changes);
    const marks = Object.entries(solved?.[1] ?? {}).filter(([place]) => place !== "=");
    const whole = Object.fromEntries(marks.map(([place, text]) => [place.slice(1), text]));
    if (solved) this.marks.replay([[solved[0], whole]]);
  }

  #show() {
    this.marks.replay([...this.#all.values()].sort((one, other) => one[0] - other[0]));
  }

  /** Takes over what a closed or reloaded page had yet to send. */
  #adopt() {
    withStorage((storage) => {
      const keys = Object.keys(storage).filter((key) => key.startsWith(this.prefix));
      this.#unsent = keys.flatMap((key) => this.#learn(JSON.parse(storage[key])));
      this.#store();
      for (const key of keys) storage.removeItem(key);
    });
    this.#show();
    this.flush();
  }

  #store() {
    withStorage((storage) => {
      if (this.#unsent.length) storage.setItem(this.key, JSON.stringify(this.#unsent));
      else storage.removeItem(this.key);
    });
  }
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // It is full or forbidden, as in some private windows. The server still has the work.
  }
}
