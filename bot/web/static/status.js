/** All that the board's page says: the clock, notices, the last verdict and the result. */

/** @import {Status, Verdict} from "./types.js" */
import { byId, clockText, consentBox, html, now } from "./page.js";

/** @type {Record<string, string>} */
const SIGNS = { correct: "✓", already_solved: "✓", wrong: "✕" };

/** @param {Status} status */
export function showStatus(status) {
  byId("notices").replaceChildren(...status.notices.map((text) => html("p", {}, text)));
  byId("controls").hidden = status.solved;
  byId("result").hidden = !status.solved;
  const links = () => Object.entries(status.links).map(([name, href]) => html("a", { href }, name));
  byId("links").replaceChildren(...links());
  const later = status.round.slice(status.round.findIndex((each) => each.current) + 1);
  const next = [...later, ...status.round].find((each) => each.link && !each.solved);
  byId("onward").replaceChildren(
    ...(next?.link ? [html("a", { href: next.link, className: "primary" }, "Next puzzle")] : []),
    ...links(),
  );
  byId("consent").replaceChildren(status.consents === null ? "" : consentBox(status.consents));
  byId("round").replaceChildren(
    ...status.round.map(({ title, link, solved, current }, n) =>
      html(
        link ? "a" : "span",
        {
          ...(link && { href: link }),
          title: link ? title : `${title}: answer it in Discord`,
          "aria-current": current && "page",
        },
        `${n + 1}${solved ? " ✓" : ""}`,
      ),
    ),
  );
  tick(status);
}

/** @param {Status} status */
export function tick({ ms, since, ends, penalty, nextTry, solved }) {
  const elapsed = ms === null ? "" : clockText(ms + (since === null ? 0 : now() - since));
  const added = penalty ? `+${clockText(penalty)}` : "";
  const wait = nextTry - now();
  setText("clock", ends ? clockText(ends - now()) : elapsed);
  setText("aside", [ends && "left", added, solved && "solved"].filter(Boolean).join(" "));
  setText("submit", wait > 0 ? `Wait ${clockText(wait + 999)}` : "Submit");
}

/**
 * A line under the grid, until the next move. With no heading, it goes away.
 * @param {string} heading @param {string} text
 */
export function say(heading = "", text = "", outcome = "") {
  const words = byId("said");
  words.className = outcome;
  const title = html("strong", {}, `${SIGNS[outcome] ?? ""} ${heading}`.trim());
  words.replaceChildren(...(heading ? [title, ` ${text}`] : []));
}

/** @param {Verdict} verdict @param {boolean} solved */
export function showVerdict({ outcome, heading, lines }, solved) {
  say(solved ? "" : heading, lines.join(" "), outcome);
  if (!solved) return;
  byId("heading").textContent = `✓ ${heading}`;
  byId("score").replaceChildren(...lines.map((text) => html("p", {}, text)));
  byId("heading").focus();
}

/** @param {string} id @param {string} text */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
