/** What the server sends. Only the type checker reads this file. */

/**
 * Right, then down, in cells from the grid's top left corner.
 * @typedef {[number, number]} Point
 */

/**
 * @typedef {{shape: "box", corner: Point, opposite: Point, hue: string, outline: number}
 *   | {shape: "stroke", points: Point[], width: number, hue: string, dashed: boolean}
 *   | {shape: "disc", at: Point, radius: number, hue: string, ring: number}
 *   | {shape: "polygon", points: Point[], hue: string}
 *   | {shape: "text", at: Point, text: string, size: number, hue: string, room: number,
 *      bold: boolean, align: number}} Shape
 */

/**
 * @typedef {object} Sign
 * @property {string} text
 * @property {string} name
 * @property {Shape[]} shapes
 * @property {Point | null} near
 * @property {Shape[][]} joined
 */

/**
 * A puzzle's picture and its form's pad. `genres/kit/forms/pad.py` says what each field means.
 * @typedef {object} Drawing
 * @property {number} rows
 * @property {number} cols
 * @property {[number, number, number, number]} margins
 * @property {Shape[]} shapes
 * @property {boolean} pale
 * @property {Sign[]} signs
 * @property {Sign | null} empty
 * @property {boolean} paints
 * @property {string[]} keys
 * @property {number} most
 * @property {"none" | "loop" | "rays" | "bridges" | "outline" | "borders"} lines
 * @property {Record<number, string>} fixed
 * @property {boolean} sizes
 */

/**
 * When it was made, and the mark that it left in each place.
 * @typedef {[number, Record<string, string>]} Move
 * @typedef {{moves: Move[], upto: number}} Saved
 */

/**
 * @typedef {object} Status
 * @property {boolean} solved
 * @property {number | null} ms On the clock.
 * @property {number | null} since When that was, if the clock runs.
 * @property {number | null} ends Of a round.
 * @property {number} penalty
 * @property {number} nextTry
 * @property {string[]} notices
 * @property {boolean | null} consents
 * @property {string} stamp
 * @property {Record<string, string>} links
 * @property {{title: string, link: string | null, solved: boolean, current: boolean}[]} round
 */

/**
 * @typedef {object} Opened
 * @property {string} title
 * @property {string} byline
 * @property {string[]} rules
 * @property {string} note
 * @property {string} drawing
 * @property {string} grid
 * @property {string} owner
 * @property {Saved} work
 * @property {Status} status
 * @property {boolean} hints
 * @property {Verdict | null} verdict
 */

/**
 * One press of Hint, and one step of a walkthrough.
 * @typedef {{heading: string, text: string, shapes: Shape[], whole: boolean}} Prompt
 * @typedef {{index: number, count: number, text: string, shapes: Shape[]}} Leaf
 */

/** @typedef {{outcome: string, heading: string, lines: string[]}} Verdict */

export {};
