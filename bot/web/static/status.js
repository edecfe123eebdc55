/** All that the board's page says: the clock, notices, the last verdict and the result. */

/** @import {Status, Verdict} from "./types.js" */
import { byId, clockText, consentBox, html, linksTo, now } from "./page.js";

/** From this long before the close, the clock counts down in red. A round says when itself. */
const SHORT = 2 * 60_000;

/** @type {Record<string, string>} */
const SIGNS = { counted: "✓ ", wrong: "✕ ", repeated: "✕ " };
/** The status whose links are on the page. They stay put, or a tap on one could be lost. */
let shown = "";

/** @param {Status} status @param {string} refusal */
export function showStatus(status, refusal) {
  const notices = [refusal, ...status.notices].filter(Boolean);
  byId("notices").replaceChildren(...notices.map((text) => html("p", {}, text)));
  byId("page").classList.toggle("solved", status.solved);
  byId("controls").hidden = status.solved;
  byId("result").hidden = !status.solved;
  tick(status);
  const { links, round, consent } = status;
  if (shown === JSON.stringify([links, round, consent])) return;
  shown = JSON.stringify([links, round, consent]);

  const later = round.slice(round.findIndex((each) => each.current) + 1);
  const next = [...later, ...round].find((each) => each.link && each.open && !each.answered);
  byId("links").replaceChildren(...linksTo(links));
  const onward = () =>
    next?.link ? [html("a", { href: next.link, className: "primary" }, "Next puzzle")] : [];
  byId("onward").replaceChildren(...onward(), ...linksTo(links));
  byId("consent").replaceChildren(consent ? consentBox(consent) : "");
  byId("round").replaceChildren(
    ...round.map(({ title, link, counts, open, answered, current }, n) =>
      html(
        link ? "a" : "span",
        {
          ...(link && { href: link }),
          title: link ? title : `${title}: answer it in Discord`,
          className: counts || open ? "" : "over",
          "aria-current": current && "page",
        },
        `${n + 1}${counts ? " ✓" : answered ? " •" : ""}`,
      ),
    ),
    ...(round.some((each) => each.current && each.answered) ? onward() : []),
  );
}

/** @param {Status} status */
export function tick({ ms, since, ends, warns, closes, penalty, nextTry }) {
  const left = (ends ?? closes ?? Infinity) - now();
  const short = warns ? now() >= warns : left < SHORT;
  const elapsed = ms === null ? "" : clockText(ms + (since === null ? 0 : now() - since));
  const down = ends !== null || (short && left > 0);
  const wait = nextTry - now();
  setText("clock", down ? clockText(left + 999) : elapsed);
  setText("aside", [down && "left", penalty && `+${clockText(penalty)}`].filter(Boolean).join(" "));
  setText("submit", wait > 0 ? `Wait ${clockText(wait + 999)}` : "Submit");
  if (short && left > 0 && !byId("clock").className)
    say("Time is short.", `${clockText(left + 999)} left.`, "short");
  byId("clock").className = short && down ? "short" : "";
}

/**
 * A line above the grid, until the next move. With no heading, it goes away.
 * @param {string} heading @param {string} text
 */
export function say(heading = "", text = "", outcome = "") {
  const words = byId("said");
  words.className = outcome;
  const title = html("strong", {}, (SIGNS[outcome] ?? "") + heading);
  words.replaceChildren(...(heading ? [title, ` ${text}`] : []));
}

/** @param {Verdict} verdict @param {boolean} solved */
export function showVerdict({ outcome, heading, lines, counts }, solved) {
  say(solved ? "" : heading, lines.join(" "), outcome);
  if (!solved) return;
  byId("heading").textContent = (counts ? SIGNS.counted : "") + heading;
  byId("heading").classList.toggle("counted", counts);
  byId("score").replaceChildren(...lines.map((text) => html("p", {}, text)));
  requestAnimationFrame(() => byId("heading").focus());
}

/** @param {string} id @param {string} text */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
