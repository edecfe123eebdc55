/** What the server sends, and what the modules share. Only the type checker reads this file. */

/**
 * Right, then down, in cells from the grid's top left corner.
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Box Left, top, right and bottom.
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
 * A puzzle's picture and its form's pad. `Pad`, in Python, says what each field means.
 * @typedef {object} Drawing
 * @property {number} rows
 * @property {number} cols
 * @property {[number, number, number, number]} margins
 * @property {Shape[]} shapes
 * @property {boolean} pale
 * @property {Sign[]} signs
 * @property {Sign | null} empty
 * @property {Sign | null} stand_in
 * @property {Sign | null} upper
 * @property {("light" | "ties" | "shared_dots")[]} aids
 * @property {number[]} holes
 * @property {boolean} paints
 * @property {string[]} keys
 * @property {number} most
 * @property {"none" | "loop" | "rays" | "bridges" | "outline" | "borders"} lines
 * @property {Record<number, string>} fixed
 * @property {boolean} sizes
 */

/**
 * When it was made, and the mark that it left in each place.
 * @typedef {[number, Changes]} Move
 * @typedef {Record<string, string>} Changes
 * @typedef {{moves: Move[], upto: number}} Saved
 */

/** @typedef {{words: string, given: boolean}} Consent Whether others may watch a solve. */

/**
 * @typedef {object} Status
 * @property {boolean} solved
 * @property {number | null} ms On the clock.
 * @property {number | null} since When that was, if the clock runs.
 * @property {number | null} ends Of a round.
 * @property {number | null} warns From when its time is short.
 * @property {number | null} closes Of ranked play, until it has.
 * @property {number | null} changes When to ask again, since time alone will have changed this.
 * @property {number} penalty
 * @property {number} nextTry
 * @property {string[]} notices
 * @property {Consent | null} consent
 * @property {string} stamp
 * @property {Record<string, string>} links
 * @property {{title: string, link: string | null, counts: boolean, open: boolean,
 *   answered: boolean, current: boolean}[]} round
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

/** @typedef {{outcome: string, heading: string, lines: string[], counts: boolean, spots: number[]}} Verdict */

/**
 * @typedef {"mouse" | "right" | "touch" | "adding"} Hand The last is a mouse with Shift or Ctrl.
 * @typedef {{drag?: (point: Point) => void, tap?: () => unknown}} Stroke
 *   It is given each point of a drag, or is told in the end that it was a tap.
 * @typedef {(editor: import("./editor.js").Editor, start: Point, hand: Hand) => Stroke} Begin
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string | Shape[]} look A symbol's name, or its mark.
 * @property {string} tip
 * @property {Begin} begin
 * @property {"corner" | "centre"} [pencil] Where keys write, if they make notes.
 * @property {boolean} [palette]
 */

export {};
