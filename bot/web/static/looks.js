/** How the marks at a spot look, as shapes made for the first cell. */

/** @import {Point, Shape} from "./types.js" */
/** @import {Aids} from "./aids.js" */
/** @import {Editor} from "./editor.js" */
import { PIECE_COLOURS } from "./aids.js";
import { notesIn } from "./editor.js";
import { NOTE } from "./marks.js";
import { disc, square, stroke, written } from "./shapes.js";

/** @type {Point} */
const CENTRE = [0.5, 0.5];
/** Where corner notes go, in turn. @type {Point[]} */
const SEATS = [0, 2, 6, 8, 1, 7, 3, 5, 4].map((n) => [
  0.23 + 0.27 * (n % 3),
  0.24 + 0.265 * Math.floor(n / 3),
]);
const CROSS = [-0.1, 0.1].map((tilt) =>
  stroke(
    [
      [0.4, 0.5 - tilt],
      [0.6, 0.5 + tilt],
    ],
    0.04,
  ),
);
/** As the first release stored its two tints, in the place of corner notes. */
const FIRST_TINTS = ["", "○", "△"];

/** @param {Shape} shape */
const isFill = (shape) => shape.shape === "box" && shape.corner[0] === 0;

/**
 * What goes under the print, and what over it.
 * @param {Editor} editor @param {Aids} aids @param {number} cell @param {string} whole Its mark.
 * @returns {Shape[][]}
 */
export function cellLook(editor, aids, cell, whole) {
  const { lattice, marks, pad, print } = editor;
  const [own, upper] = lattice.layers(whole);
  const text = pad.fixed[cell] ?? own;
  const sign = [...pad.signs, pad.stand_in, pad.empty].find((each) => each?.text === text);
  const alike = lattice.steps.map((step) => editor.textAt(cell + 2 * step) === text);
  const bits = alike.reduce((sum, is, n) => sum + (Number(is) << n), 0);
  let shapes = sign?.joined[bits] ?? sign?.shapes ?? (text ? [written(CENTRE, text, 0.62)] : []);
  if (lattice.isFixed(cell)) shapes = text === "." ? [] : shapes.filter(isFill);
  else if (sign === pad.empty && print.isUnder(lattice.point(cell), 0)) {
    shapes = [square(0, "pen_tint")];
  }

  const under = [
    ...(aids.lit.has(cell) ? [square(0, "light")] : []),
    ...shapes.filter(isFill),
    ...(aids.alike.has(cell) ? [square(0, "alike")] : []),
  ];
  const tint = Math.max(0, FIRST_TINTS.indexOf(marks.get(NOTE.corner + cell)));
  const colour = marks.get(NOTE.colour + cell) || tint;
  // Set in, so that what is beneath it still shows.
  if (colour) under.push(square(shapes.some(isFill) ? 0.2 : 0, `tint_${colour}`));

  const over = shapes.filter((shape) => !isFill(shape));
  if (pad.keys.length && (!text || sign === pad.stand_in)) over.push(...pencilled(editor, cell));
  if (upper && pad.upper) (text ? under : over).push(...pad.upper.shapes);
  const step = aids.heads.get(cell);
  if (step) over.push(arrowhead(step % lattice.width, Math.trunc(step / lattice.width)));
  return [under, over];
}

/** @param {Editor} editor @param {number} cell */
function pencilled({ lattice, marks, print }, cell) {
  const [x, y] = lattice.point(cell);
  const seats = SEATS.filter(
    ([right, down]) => !print.isUnder([x + right - 0.5, y + down - 0.5], 0.08),
  );
  const corner = notesIn(marks.get(NOTE.corner + cell));
  const each = Math.ceil(corner.length / seats.length) || 1;
  const used = seats.slice(0, Math.ceil(corner.length / each));
  used.sort((one, other) => one[1] - other[1] || one[0] - other[0]);
  const shapes = used.map((seat, n) => {
    return written(seat, corner.slice(n * each, (n + 1) * each).join(" "), 0.27, 0.29);
  });
  const centre = notesIn(marks.get(NOTE.centre + cell));
  const gap = centre.some((note) => note.length > 1) ? " " : "";
  const half = Math.ceil(centre.length / 2);
  const rows = centre.length > 5 ? [centre.slice(0, half), centre.slice(half)] : [centre];
  const lines = rows.map((row, n) =>
    written([0.5, rows.length > 1 ? 0.44 + 0.24 * n : 0.52], row.join(gap), 0.3, 0.78),
  );
  return centre.length ? [...shapes, ...lines] : shapes;
}

/** @param {number} right @param {number} down @returns {Shape} */
function arrowhead(right, down) {
  const outline = [
    [-0.08, -0.2],
    [0.3, 0],
    [-0.08, 0.2],
  ];
  /** @type {Point[]} */
  const points = outline.map(([on, off]) => [
    0.5 + on * right - off * down,
    0.5 + on * down + off * right,
  ]);
  return { shape: "polygon", points, hue: "pen" };
}

/**
 * Of a side or a corner.
 * @param {Editor} editor @param {Aids} aids @param {number} spot @param {string} text Its mark.
 * @returns {Shape[]}
 */
export function sideLook(editor, aids, spot, text) {
  const { lattice, marks, pad, print } = editor;
  if (marks.get(NOTE.dot + spot)) return [disc(CENTRE, 0.15, "paper"), disc(CENTRE, 0.11, "amber")];
  const [x, y] = lattice.point(spot);
  /** @param {number[]} ends @param {number} reach @returns {Point[]} */
  const towards = (ends, reach, aside = 0) =>
    ends.map((end) => {
      const [dx, dy] = [lattice.point(end)[0] - x, lattice.point(end)[1] - y];
      const short = lattice.isFixed(end) || (text === "." && print.isUnder(lattice.point(end), 0));
      const share = short ? Math.min(reach, 0.2) : reach;
      return [0.5 + dx * share + (dx ? 0 : aside), 0.5 + dy * share + (dy ? 0 : aside)];
    });
  const [across, along] = [lattice.across(spot), lattice.along(spot)];
  const piece = marks.trialOf(spot) ? undefined : aids.pieces.get(spot);
  const hue = piece === undefined ? "pen" : `piece_${piece % PIECE_COLOURS}`;
  if (text === "2") return [-0.12, 0.12].map((aside) => stroke(towards(across, 1, aside), 0.08));
  if (text === "1") return [stroke(towards(lattice.ends(spot), 1), 0.11, hue)];
  if (text && pad.lines === "borders") return [stroke(towards(across, 1), 0.05, "soft_pen")];
  if (text) return CROSS;
  const [one, other] = across.map((cell) => editor.textAt(cell));
  const differ = pad.sizes && one && other && one !== other;
  return differ ? [stroke(towards(along, 1), 0.07, "soft_pen")] : [];
}
