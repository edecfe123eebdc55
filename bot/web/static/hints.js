/** Hints from the player's own marks, and the walkthrough. Both are drawn over the grid. */

/** @import {Leaf, Prompt, Shape} from "./types.js" */
/** @import {Picture} from "./picture.js" */
import { byId, call, explain } from "./page.js";
import { paper } from "./picture.js";
import { written } from "./shapes.js";
import { drawn } from "./vectors.js";

/** @type {Record<string, string>} */
const ONWARD = { Why: "Why?", So: "Show me" };

export class Hints {
  /** Whether what is on show is only a ring round a wrong mark. */
  #blames = false;
  /** Those still to come. @type {Prompt[]} */
  #prompts = [];
  /** The walkthrough's step on show. @type {Leaf | null} */
  #leaf = null;
  /** Differs once a reply that is on its way would be out of date. */
  #turn = 0;
  #busy = false;
  /** Whether the player's own grid is hidden, and so must not be written on. */
  covers = false;
  onChange = () => {};

  /** @param {Picture} picture @param {string} grid */
  constructor(picture, grid) {
    this.picture = picture;
    this.grid = grid;
    byId("hint").onclick = () => this.#hint();
    byId("tip-next").onclick = () => (this.#leaf ? this.#walk(this.#leaf.index + 1) : this.#hint());
    byId("tip-back").onclick = () => this.#walk((this.#leaf?.index ?? 1) - 1);
    byId("walk").onclick = () => this.#walk(0);
    byId("tip-close").onclick = () => this.close();
    const slider = /** @type {HTMLInputElement} */ (byId("tip-step"));
    slider.onchange = () => this.#walk(slider.valueAsNumber);
  }

  /** @param {boolean} offered */
  offer(offered) {
    byId("tutor").hidden = !offered;
  }

  /** What is on show stays, to be copied. The next hint starts from the new marks. */
  moved() {
    this.#prompts = [];
    this.#turn += 1;
    if (this.#blames) this.#draw([], false);
    if (!this.#leaf) byId("tip-next").textContent = "Next hint";
  }

  close() {
    this.#leaf = null;
    this.moved();
    this.#draw([], false);
    byId("page").classList.remove("tipped");
  }

  async #hint() {
    if (!this.#prompts.length) {
      const reply = await this.#ask("hint", { grid: this.grid, marks: this.#marks() });
      if (!reply) return;
      this.#prompts = reply.prompts;
    }
    const { heading, text, shapes, whole } = /** @type {Prompt} */ (this.#prompts.shift());
    const next = this.#prompts[0];
    this.#leaf = null;
    this.#draw(shapes, whole);
    this.#say(heading, text);
    byId("tip-next").textContent = next ? (ONWARD[next.heading] ?? "Go on") : "Next hint";
  }

  /** @param {number} index */
  async #walk(index) {
    /** @type {Leaf | null} */
    const leaf = await this.#ask("step", { index });
    if (!leaf) return;
    this.#leaf = leaf;
    this.#draw(leaf.shapes, true);
    this.#say(`Step ${leaf.index + 1} of ${leaf.count}`, leaf.text);
    Object.assign(byId("tip-step"), { max: leaf.count - 1, value: leaf.index });
    byId("tip-next").textContent = "Next";
  }

  /** Null if it failed or came too late. @param {string} name @param {object} body */
  async #ask(name, body) {
    if (this.#busy) return null;
    const turn = this.#turn;
    this.#busy = true;
    byId("page").classList.add("thinking");
    try {
      const reply = await call(name, body);
      return turn === this.#turn ? reply : null;
    } catch (error) {
      this.#say("Sorry", explain(error));
      return null;
    } finally {
      this.#busy = false;
      byId("page").classList.remove("thinking");
    }
  }

  /** The latest move comes last, since a hint stays near it. */
  #marks() {
    const { marks } = this.picture.editor;
    const latest = marks.past.at(-1) ?? {};
    const recency = (/** @type {string} */ spot) => Number(spot in latest);
    return Object.entries(marks.grid())
      .sort(([one], [other]) => recency(one) - recency(other))
      .map(([spot, text]) => [Number(spot), text]);
  }

  /** @param {string} heading @param {string} text */
  #say(heading, text) {
    const leaf = this.#leaf;
    byId("tip-heading").textContent = heading;
    byId("tip-text").textContent = text;
    byId("tip-words").scrollTop = 0;
    byId("page").classList.add("tipped");
    byId("tip-step").hidden = !leaf;
    byId("tip-back").toggleAttribute("disabled", !leaf?.index);
    byId("tip-next").toggleAttribute("disabled", leaf !== null && leaf.index + 1 === leaf.count);
  }

  /** @param {Shape[]} shapes @param {boolean} whole */
  #draw(shapes, whole) {
    const { bounds, overlay } = this.picture;
    this.#blames = shapes.length > 0 && shapes.every(({ hue }) => hue === "alarm");
    const all = shapes.length ? [...shapes, ...this.#numbers()] : [];
    overlay.replaceChildren(...(whole ? [paper(bounds)] : []), ...all.map(drawn));
    this.covers = whole;
    byId("page").classList.toggle("covered", whole);
    this.onChange();
  }

  /** Of the rows and columns, as the words name them. @returns {Shape[]} */
  #numbers() {
    const { bounds, editor } = this.picture;
    const { pad } = editor;
    const [left, top] = [bounds[0] + 0.14, bounds[1] + 0.15];
    /** @param {number} length @param {(along: number) => [number, number]} place */
    const line = (length, place) =>
      Array.from({ length }, (_, n) => written(place(n + 0.5), `${n + 1}`, 0.26, 0.26));
    return [...line(pad.rows, (y) => [left, y]), ...line(pad.cols, (x) => [x, top])];
  }
}
