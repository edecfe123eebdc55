/** Draws the clues of rows and columns where the view keeps them: in sight, on a strip of paper. */

/** @import {Box, Point} from "./types.js" */
/** @import {Picture} from "./picture.js" */
/** @import {Band, View} from "./view.js" */
import { svg } from "./page.js";
import { paper } from "./picture.js";
import { boxOf, middleOf, stroke } from "./shapes.js";
import { drawn, UNIT } from "./vectors.js";

/** In cells: further than any view reaches. */
const FAR = 200;

/** @param {Picture} picture @param {View} view @returns {() => void} What brings them up to date. */
export function drawBands(picture, view) {
  const { pad, print } = picture.editor;
  const corners = svg("g");
  const strips = print.bands.map((shapes, side) => {
    const clues = shapes.map((shape) => ({
      at: middleOf(boxOf(shape)),
      element: svg("g", {}, picture.printed.get(shape) ?? ""),
    }));
    const backing = backingOf(side, view.homes[side], side % 2 ? pad.cols : pad.rows);
    const element = svg("g", { class: "band" }, backing, ...clues.map((clue) => clue.element));
    if (clues.length) picture.element.append(element);
    return { clues, backing, element, drawnAt: 1 };
  });
  picture.element.append(corners);

  return () => {
    const { bands } = view;
    const moved = (/** @type {Band} */ { home, edge, share }) =>
      Math.abs(edge - home) > 0.01 || share < 1;
    for (const band of bands) {
      const { side, home, edge, share } = band;
      const strip = strips[side];
      strip.element.setAttribute("transform", `translate(${along(side, (edge - home) * UNIT, 0)})`);
      strip.backing.setAttribute("display", moved(band) ? "inline" : "none");
      if (share === strip.drawnAt) continue;
      strip.drawnAt = share;
      for (const { at, element } of strip.clues) {
        // It shrinks towards the grid, and stays level with its own line.
        const still = along(side, home, at[1 - (side % 2)]).map((n) => n * UNIT * (1 - share));
        element.setAttribute("transform", `translate(${still}) scale(${share})`);
      }
    }
    const pairs = [0, 2].flatMap((level) =>
      [1, 3].map((upright) => [bands[level], bands[upright]]),
    );
    const covered = pairs.filter(
      (pair) => pair.every(({ side }) => view.banded[side]) && pair.some(moved),
    );
    corners.replaceChildren(
      ...covered.map((pair) => {
        const [[left, right], [top, bottom]] = pair.map(({ side, edge }) => outward(side, edge));
        return paper([left, top, right, bottom]);
      }),
    );
  };
}

/** A point, by how far out it is on a side and how far along. @returns {Point} */
const along = (/** @type {number} */ side, out = 0, on = 0) => (side % 2 ? [on, out] : [out, on]);

/** @param {number} side @param {number} edge */
const outward = (side, edge) => (side < 2 ? [edge - FAR, edge] : [edge, edge + FAR]);

/** Ruled like the grid. @param {number} side @param {number} home @param {number} lines */
function backingOf(side, home, lines) {
  const [from, to] = outward(side, home);
  const rules = Array.from({ length: lines + 1 }, (_, n) =>
    stroke([along(side, from, n), along(side, to, n)], 0.02, "rule"),
  );
  const rim = stroke([along(side, home, 0), along(side, home, lines)], 0.06, "ink");
  const sheet = /** @type {Box} */ ([...along(side, from, -1), ...along(side, to, lines + 1)]);
  return svg("g", {}, paper(sheet), ...[...rules, rim].map(drawn));
}
