/** Two solves side by side, on one clock. */

/** @import {Drawing, Move} from "./types.js" */
import { Marks } from "./marks.js";
import { byId, clockText, consentBox, entitle, html, load } from "./page.js";
import { Picture } from "./picture.js";

/** @typedef {{name: string, moves: Move[], ms: number | null}} Recording */
/**
 * @typedef {{title: string, drawing: string, own: Recording, winner: Recording | null,
 *   won: boolean, consents: boolean}} Replays
 */

const SPEEDS = [1, 4, 16, 64, 256];

load("replay", (/** @type {Replays} */ { title, drawing, own, winner, won, consents }) => {
  entitle(`Replay: ${title}`);
  const recordings = [own, winner].filter((each) => each !== null).filter((r) => r.moves.length);
  const shows = recordings.map((recording) => screen(JSON.parse(drawing), recording));
  byId("notices").append(
    own.moves.length ? "" : html("p", {}, "You made no moves on the board."),
    winner || won ? "" : html("p", {}, "The winner has not shared a replay."),
    won && own.moves.length ? consentBox(consents) : "",
  );
  byId("transport").hidden = !shows.length;
  const length = Math.max(0, ...recordings.map(({ moves }) => moves[moves.length - 1][0]));
  const slider = Object.assign(/** @type {HTMLInputElement} */ (byId("slider")), { max: length });
  let speed = SPEEDS.find((each) => length / each < 45_000) ?? 256;
  let at = 0;
  /** When the last frame was, while it plays. @type {number | null} */
  let last = null;

  /** @param {number} ms */
  function seek(ms) {
    at = Math.min(ms, length);
    slider.value = `${at}`;
    if (at === length) last = null;
    byId("clock").textContent = clockText(at);
    byId("play").textContent = last === null ? "Play" : "Pause";
    byId("speed").textContent = `${speed}×`;
    for (const show of shows) show(at);
  }

  function frame() {
    if (last === null) return;
    const passed = performance.now() - last;
    last += passed;
    seek(at + passed * speed);
    requestAnimationFrame(frame);
  }

  byId("play").onclick = () => {
    last = last === null ? performance.now() : null;
    seek(at === length ? 0 : at);
    frame();
  };
  byId("speed").onclick = () => {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    seek(at);
  };
  slider.oninput = () => seek(Number(slider.value));
  seek(0);
});

/** @param {Drawing} pad @param {Recording} recording @returns {(ms: number) => void} */
function screen(pad, { name, moves, ms }) {
  const marks = new Marks();
  const caption = html("figcaption", {}, html("bdi", {}, name), ms ? ` · ${clockText(ms)}` : "");
  byId("screens").append(html("figure", {}, caption, new Picture(pad, marks).element));
  let shown = 0;
  return (at) => {
    if (shown && moves[shown - 1][0] > at) {
      const earlier = moves.filter(([when]) => when <= at);
      marks.replay(earlier);
      shown = earlier.length;
    }
    while (shown < moves.length && moves[shown][0] <= at) marks.apply(moves[shown++][1]);
  };
}
