/** Two solves side by side, on one clock that skips their pauses. */

/** @import {Consent, Drawing, Move} from "./types.js" */
/** @import {Step} from "./timeline.js" */
import { Editor } from "./editor.js";
import { untilJudged } from "./marks.js";
import { byId, clockText, consentBox, entitle, html, load, offerTheWayBack } from "./page.js";
import { Picture } from "./picture.js";
import { timeline } from "./timeline.js";

/** @typedef {{name: string, moves: Move[], ms: number | null}} Recording */
/**
 * @typedef {{title: string, drawing: string, recordings: Recording[], notices: string[],
 *   consent: Consent | null, links: Record<string, string>}} Replays
 */

const SPEEDS = [1, 4, 16, 64];

load("replay", (/** @type {Replays} */ { title, drawing, recordings, notices, consent, links }) => {
  offerTheWayBack(links);
  entitle(`Replay: ${title}`);
  const steps = timeline(recordings.map(({ moves }) => untilJudged(moves)));
  const shows = recordings.map((recording, n) =>
    screen(
      JSON.parse(drawing),
      recording,
      steps.filter((step) => step.screen === n),
    ),
  );
  byId("notices").append(
    ...notices.map((text) => html("p", {}, text)),
    consent ? consentBox(consent) : "",
  );
  byId("transport").hidden = !shows.length;
  const length = steps.at(-1)?.at ?? 0;
  const slider = Object.assign(/** @type {HTMLInputElement} */ (byId("slider")), { max: length });
  let speed = SPEEDS.find((each) => length / each < 45_000) ?? 64;
  let at = 0;
  /** When the last frame was, while it plays. @type {number | null} */
  let last = null;

  /** @param {number} ms */
  function seek(ms) {
    at = Math.min(ms, length);
    slider.value = `${at}`;
    if (at === length) last = null;
    byId("clock").textContent = clockText(
      (steps.find((step) => step.at >= at)?.ms ?? 0) * Math.sign(at),
    );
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

/**
 * @param {Drawing} pad @param {Recording} recording @param {Step[]} steps Its own.
 * @returns {(at: number) => void}
 */
function screen(pad, { name, ms }, steps) {
  const editor = new Editor(pad);
  const caption = html("figcaption", {}, html("bdi", {}, name), ms ? ` · ${clockText(ms)}` : "");
  byId("screens").append(html("figure", {}, caption, new Picture(editor).element));
  let shown = 0;
  return (at) => {
    if (shown && steps[shown - 1].at > at) {
      editor.marks.replay([]);
      shown = 0;
    }
    while (steps[shown]?.at <= at) editor.marks.apply(steps[shown++].changes);
  };
}
