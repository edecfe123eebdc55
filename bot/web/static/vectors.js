/** The five shapes of our pictures, in SVG. The style sheet has a colour for each hue. */

/** @import {Point, Shape} from "./types.js" */
import { svg } from "./page.js";
import { HALF_CAPITAL, sizeOf } from "./shapes.js";

/** SVG's units to a cell. Browsers set text badly at sizes below 1. */
export const UNIT = 100;

/** @param {string} hue */
const paint = (hue) => `var(--${hue})`;

/** @param {Point[]} points */
const listed = (points) => points.map(([x, y]) => `${x * UNIT},${y * UNIT}`).join(" ");

/** @param {Shape} shape @returns {SVGElement} */
export function drawn(shape) {
  const colour = paint(shape.hue);
  switch (shape.shape) {
    case "box": {
      const inset = shape.outline / 2;
      const [left, top] = [shape.corner[0] + inset, shape.corner[1] + inset];
      const [right, bottom] = [shape.opposite[0] - inset, shape.opposite[1] - inset];
      const style = inset
        ? { fill: "none", stroke: colour, "stroke-width": shape.outline * UNIT }
        : { fill: colour, stroke: "none", "stroke-width": 0 };
      const size = { width: (right - left) * UNIT, height: (bottom - top) * UNIT };
      return svg("rect", { x: left * UNIT, y: top * UNIT, ...size, ...style });
    }
    case "stroke": {
      const [first, last] = [shape.points[0], shape.points[shape.points.length - 1]];
      const upright = shape.points.length === 2 && (first[0] === last[0] || first[1] === last[1]);
      return svg("polyline", {
        points: listed(shape.points),
        stroke: colour,
        "stroke-width": shape.width * UNIT,
        class: shape.dashed ? "dashed" : upright ? "upright" : "",
      });
    }
    case "disc":
      return svg("circle", {
        cx: shape.at[0] * UNIT,
        cy: shape.at[1] * UNIT,
        r: (shape.radius - shape.ring / 2) * UNIT,
        fill: colour,
        stroke: paint("ink"),
        "stroke-width": shape.ring * UNIT,
      });
    case "polygon":
      return svg("polygon", { points: listed(shape.points), fill: colour });
    case "text": {
      const size = sizeOf(shape);
      const attributes = {
        x: shape.at[0] * UNIT,
        y: (shape.at[1] + size * HALF_CAPITAL) * UNIT,
        fill: colour,
        "font-size": size * UNIT,
        "font-weight": shape.bold ? 600 : 400,
        "text-anchor": ["start", "middle", "end"][Math.round(shape.align * 2)],
      };
      return svg("text", attributes, shape.text);
    }
  }
}
