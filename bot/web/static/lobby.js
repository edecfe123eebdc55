/** A contest's puzzles with their Start buttons, for `gridmaster play --web`. */

import {
  byId,
  call,
  clockText,
  entitle,
  explain,
  html,
  load,
  now,
  rememberTheWayBack,
} from "./page.js";

/**
 * @typedef {{id: number, title: string, byline: string, rules: string[], playable: boolean,
 *   started: boolean, solved: string}} Listed
 * @typedef {{title: string, terms: string, ends: number | null, standings: string, puzzles: Listed[]}} Lobby
 */

load("lobby", (/** @type {Lobby} */ { title, terms, ends, standings, puzzles }) => {
  rememberTheWayBack();
  const tick = () => {
    const left = (ends ?? 0) - now();
    byId("clock").textContent = left > 0 ? `${clockText(left + 999)} left` : "Your time is up.";
    setTimeout(tick, 200);
  };
  if (ends) tick();
  entitle(title);
  byId("byline").textContent = terms;
  byId("standings").setAttribute("href", standings);
  byId("cards").append(...puzzles.map(card));
});

// The Back button would otherwise show the list as it was before a solve.
addEventListener("pageshow", (event) => event.persisted && location.reload());

/** @param {Listed} puzzle */
function card({ id, title, byline, rules, playable, started, solved }) {
  const about = html("p", { className: "quiet" }, byline);
  const start = () =>
    call("start", { puzzle: id }).then(
      ({ link }) => location.assign(link),
      (error) => about.replaceChildren(explain(error)),
    );
  const label = solved ? `✓ ${solved}` : started ? "Resume" : "Start";
  return html(
    "article",
    {},
    html("h2", {}, title),
    about,
    html("ul", {}, ...rules.map((rule) => html("li", {}, rule))),
    playable
      ? html("button", { className: solved ? "" : "primary", onclick: start }, label)
      : html("p", { className: "quiet" }, "This one takes a typed key: play it without --web."),
  );
}
