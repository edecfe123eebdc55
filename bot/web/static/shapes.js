/** Making and measuring the five shapes of our pictures. */

/** @import {Box, Point, Shape} from "./types.js" */

const DIGIT_WIDTH = 0.57;
export const HALF_CAPITAL = 0.355;

/** @param {Point[]} points @param {number} width @returns {Shape} */
export const stroke = (points, width, hue = "pen") => ({
  shape: "stroke",
  points,
  width,
  hue,
  dashed: false,
});

/** @param {Point} at @param {number} radius @returns {Shape} */
export const disc = (at, radius, hue = "pen") => ({ shape: "disc", at, radius, hue, ring: 0 });

/** @param {Point} at @param {string} text @param {number} size @returns {Shape} */
export const written = (at, text, size, room = 0.76) => ({
  shape: "text",
  at,
  text,
  size,
  hue: "pen",
  room,
  bold: false,
  align: 0.5,
});

/** Within the first cell. @param {number} inset @param {string} hue @returns {Shape} */
export const square = (inset, hue, outline = 0) => ({
  shape: "box",
  corner: [inset, inset],
  opposite: [1 - inset, 1 - inset],
  hue,
  outline,
});

/** Wider text is set smaller. @param {Shape & {shape: "text"}} shape */
export const sizeOf = ({ size, room, text }) => Math.min(size, room / (DIGIT_WIDTH * text.length));

/** @param {Shape} shape @returns {Box} */
export function boxOf(shape) {
  if (shape.shape === "box") return [...shape.corner, ...shape.opposite];
  if ("points" in shape) return around(shape.points.map((point) => [...point, ...point]));
  const [x, y] = shape.at;
  if (shape.shape === "disc") return grown([x, y, x, y], shape.radius);
  const [width, half] = [DIGIT_WIDTH * shape.text.length, HALF_CAPITAL].map(
    (n) => n * sizeOf(shape),
  );
  return [x - width * shape.align, y - half, x + width * (1 - shape.align), y + half];
}

/** @param {Box[]} boxes @returns {Box} */
export function around(boxes) {
  const each = (/** @type {number} */ side) => boxes.map((box) => box[side]);
  return [Math.min(...each(0)), Math.min(...each(1)), Math.max(...each(2)), Math.max(...each(3))];
}

/** @param {Box} box @param {number} by @returns {Box} */
export const grown = ([left, top, right, low], by) => [left - by, top - by, right + by, low + by];

/** @param {Box} one @param {Box} other */
export const overlap = (one, other) =>
  [0, 1].every((axis) => one[axis] < other[axis + 2] && other[axis] < one[axis + 2]);

/** @param {Box} box @returns {Point} */
export const middleOf = ([left, top, right, low]) => [(left + right) / 2, (top + low) / 2];

/** @param {Point} one @param {Point} other */
export const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
