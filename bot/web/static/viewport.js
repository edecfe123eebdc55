/** Which part of a picture is in sight. */

/** @import {Point} from "./types.js" */
/** @import {Picture} from "./picture.js" */
import { UNIT } from "./shapes.js";

/** In pixels to a cell. */
const LARGEST_FIT = 76;
const LARGEST = 110;

export class Viewport {
  #zoom = 1;
  /** @type {Point} */
  #centre = [0, 0];
  #box = new DOMRect(0, 0, 1, 1);

  /** @param {Picture} picture @param {HTMLElement} stage */
  constructor(picture, stage) {
    this.picture = picture;
    this.stage = stage;
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(stage);
  }

  get scale() {
    const { w, h } = this.picture.bounds;
    return this.#zoom * Math.min(this.#box.width / w, this.#box.height / h, LARGEST_FIT);
  }

  /** @param {{clientX: number, clientY: number}} on The screen. @returns {Point} */
  point({ clientX, clientY }) {
    const { left, top, width, height } = this.stage.getBoundingClientRect();
    const [x, y] = this.#centre;
    return [
      x + (clientX - left - width / 2) / this.scale,
      y + (clientY - top - height / 2) / this.scale,
    ];
  }

  /** @param {number} factor @param {Point} about Stays where it is. */
  zoom(factor, about = this.#centre) {
    const before = this.scale;
    this.#zoom = Math.max(1, this.#zoom * Math.min(factor, LARGEST / before));
    const share = before / this.scale;
    const [x, y] = this.#centre;
    this.#show([about[0] + (x - about[0]) * share, about[1] + (y - about[1]) * share]);
  }

  /** In pixels. @param {number} right @param {number} down */
  pan(right, down) {
    const [x, y] = this.#centre;
    this.#show([x - right / this.scale, y - down / this.scale]);
  }

  /** @param {Point} point */
  reveal([x, y]) {
    const [across, down] = [this.#box.width, this.#box.height].map((n) => n / this.scale / 2 - 1);
    const [ownX, ownY] = this.#centre;
    this.#show([between(x - across, ownX, x + across), between(y - down, ownY, y + down)]);
  }

  #measure() {
    const box = this.stage.getBoundingClientRect();
    if (box.width && box.height) this.#box = box;
    this.#show(this.#centre);
  }

  /** @param {Point} centre */
  #show([wantedX, wantedY]) {
    const { x, y, w, h } = this.picture.bounds;
    const [width, height] = [this.#box.width / this.scale, this.#box.height / this.scale];
    const left = between(x, wantedX - width / 2, x + w - width);
    const top = between(y, wantedY - height / 2, y + h - height);
    this.#centre = [left + width / 2, top + height / 2];
    const box = [left, top, width, height].map((length) => length * UNIT);
    this.picture.element.setAttribute("viewBox", box.join(" "));
  }
}

/** The middle, if there is no room. @param {number} low @param {number} n @param {number} high */
const between = (low, n, high) =>
  low > high ? (low + high) / 2 : Math.min(high, Math.max(low, n));
