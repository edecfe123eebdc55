/** A whole leaderboard. */

import { byId, call, entitle, explain, html, load, offerTheWayBack } from "./page.js";

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {number | null} hiddenUntil
 * @property {number} players
 * @property {string} who What a row is of.
 * @property {number} group
 * @property {[number, string][]} groups
 * @property {number} page
 * @property {number} pages
 * @property {Record<string, string>} links
 * @property {string[]} columns
 * @property {{rank: number, position: number, name: string, own: boolean, cells: string[]}[]} rows
 */

load("standings", (/** @type {Table} */ table) => {
  offerTheWayBack(table.links);
  show(table);
  findOwnRow();
});
byId("me").onclick = findOwnRow;
byId("top").onclick = () => byId("table").scrollTo(0, 0);

function findOwnRow() {
  document.querySelector("tr.own")?.scrollIntoView({ block: "center" });
}

/** @param {Table} table */
function show({ title, hiddenUntil, players, who, group, groups, page, pages, columns, rows }) {
  entitle(title);
  const until = new Date(hiddenUntil ?? 0).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const count = `${players} ${who.toLowerCase()}${players === 1 ? "" : "s"}`;
  const summary = players ? count : "No ranked solves yet.";
  byId("byline").textContent = hiddenUntil ? `Hidden until the close, ${until}.` : summary;
  const menu = /** @type {HTMLSelectElement} */ (byId("group"));
  menu.replaceChildren(...groups.map(([value, name]) => new Option(name, `${value}`)));
  menu.value = `${group}`;
  menu.hidden = !groups.length;
  menu.onchange = () => turnTo(Number(menu.value), 0);
  byId("table").hidden = !rows.length;
  const headings = ["#", who, ...columns].map((text) => html("th", { scope: "col" }, text));
  byId("head").replaceChildren(...headings);
  byId("rows").replaceChildren(
    ...rows.flatMap(({ rank, position, name, own, cells }, n) => [
      ...(n && position > rows[n - 1].position + 1
        ? [html("tr", { className: "gap" }, html("td", { colSpan: headings.length }, "⋮"))]
        : []),
      html(
        "tr",
        { className: own ? "own" : "" },
        html("td", {}, `${rank}`),
        html(
          "th",
          { scope: "row" },
          html("div", {}, html("bdi", {}, name), own ? html("span", {}, " (you)") : ""),
        ),
        ...cells.map((text) => html("td", {}, text || "–")),
      ),
    ]),
  );
  byId("me").hidden = !rows.some((row) => row.own);
  byId("pager").hidden = pages < 2;
  byId("place").textContent = `Page ${page + 1} of ${pages}`;
  for (const [id, to] of Object.entries({ previous: page - 1, next: page + 1 })) {
    byId(id).toggleAttribute("disabled", to < 0 || to >= pages);
    byId(id).onclick = () => turnTo(group, to);
  }
}

/** @param {number} group @param {number} page */
async function turnTo(group, page) {
  try {
    show(await call("standings", { group, page }));
    byId("table").scrollTo(0, 0);
  } catch (error) {
    byId("byline").textContent = explain(error);
  }
}
