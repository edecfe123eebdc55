/**
 * What presses and moves mean. One finger or button draws; two fingers or the middle button move
 * the view. Nothing here touches the page, so it is tested without a browser.
 */

/** @import {Hand, Point, Stroke} from "./types.js" */
/** @import {Editor} from "./editor.js" */
/** @import {View} from "./view.js" */
import { apart } from "./shapes.js";

/** In pixels. A tap may wobble this far. */
const WOBBLE = { touch: 9, mouse: 4 };
/** A second finger begins a pinch until the first has been down this long and gone this far. */
const PINCH = { ms: 150, pixels: 24 };
/** In cells. A fast drag is followed in steps no longer than this, so that it skips nothing. */
const STEP = 0.1;

/** @typedef {{id: number, pixel: Point, ms: number}} Press */

/** @param {Point} from @param {Point} to @returns {Point[]} */
export function along([x, y], [toX, toY]) {
  const steps = Math.ceil(Math.hypot(toX - x, toY - y) / STEP);
  const shares = Array.from({ length: steps }, (_, n) => (n + 1) / steps);
  return shares.map((share) => [x + (toX - x) * share, y + (toY - y) * share]);
}

export class Gestures {
  /** Those that move the view. @type {Map<number, Point>} */
  #holding = new Map();
  /**
   * @type {{first: Press, pixel: Point, at: Point, wobble: number, furthest: number, view: string,
   *   stroke: Stroke} | null}
   */
  #drawing = null;

  /** @param {Editor} editor @param {View} view */
  constructor(editor, view) {
    this.editor = editor;
    this.view = view;
  }

  /** @param {Press} press @param {Hand | "middle"} hand */
  down(press, hand) {
    const { editor, view } = this;
    const drawing = this.#drawing;
    if (drawing) {
      const young = press.ms - drawing.first.ms < PINCH.ms || drawing.furthest < PINCH.pixels;
      if (!young || hand !== "touch") return; // A palm.
      this.#holding.set(drawing.first.id, drawing.pixel);
      this.#stop(false);
    }
    if (this.#holding.size || hand === "middle" || editor.locked) {
      this.#holding.set(press.id, press.pixel);
      return;
    }
    const at = view.point(press.pixel);
    this.#drawing = {
      ...{ first: press, pixel: press.pixel, at, furthest: 0, view: `${view.box}` },
      wobble: Math.min(hand === "touch" ? WOBBLE.touch : WOBBLE.mouse, 0.7 * view.scale),
      stroke: editor.begin(view.printed(at), hand),
    };
  }

  /** @param {Press} press */
  move({ id, pixel }) {
    const drawing = this.#drawing;
    if (drawing?.first.id !== id) return this.#moveView(id, pixel);
    if (drawing.view !== `${this.view.box}` || this.editor.locked) return this.#stop(true);
    drawing.pixel = pixel;
    drawing.furthest = Math.max(drawing.furthest, apart(pixel, drawing.first.pixel));
    if (drawing.furthest <= drawing.wobble) return;
    const at = this.view.point(pixel);
    for (const point of along(drawing.at, at)) {
      if (this.view.shows(point)) drawing.stroke.drag?.(point);
    }
    drawing.at = at;
  }

  /** The middle button has joined the one that draws. @param {Press} press */
  grab(press) {
    if (!this.#drawing) return;
    this.#stop(this.#drawing.furthest >= PINCH.pixels);
    this.#holding.set(press.id, press.pixel);
  }

  /** @param {number} id */
  up(id) {
    this.#holding.delete(id);
    const drawing = this.#drawing;
    if (drawing?.first.id !== id) return;
    const still = drawing.furthest <= Math.max(drawing.wobble, 0.4 * this.view.scale);
    if (still && drawing.view === `${this.view.box}`) drawing.stroke.tap?.();
    this.#stop(true);
  }

  /** The system has taken the pointer away. @param {number} id */
  cancel(id) {
    this.#holding.delete(id);
    if (this.#drawing?.first.id === id) this.#stop(this.#drawing.furthest >= PINCH.pixels);
  }

  /** @param {boolean} keep */
  #stop(keep) {
    this.#drawing = null;
    if (keep && !this.editor.locked) this.editor.marks.commit();
    else this.editor.marks.rollBack();
  }

  /** What lay midway between two fingers stays there. @param {number} id @param {Point} pixel */
  #moveView(id, pixel) {
    const last = this.#holding.get(id);
    if (!last) return;
    this.#holding.set(id, pixel);
    const other = [...this.#holding.values()].find((each) => each !== pixel);
    if (other) {
      const midway = this.view.point([(last[0] + other[0]) / 2, (last[1] + other[1]) / 2]);
      this.view.zoom((apart(pixel, other) || 1) / (apart(last, other) || 1), midway);
    }
    const { size } = this.#holding;
    this.view.pan((pixel[0] - last[0]) / size, (pixel[1] - last[1]) / size);
  }
}
