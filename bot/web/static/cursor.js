/** Playing by keys alone. A cursor taps and drags just as a pointer would. */

/** @import {Point} from "./types.js" */
/** @import {Editor} from "./editor.js" */
/** @import {View} from "./view.js" */
import { along } from "./gestures.js";
import { bridge, crosses, fence, span } from "./lines.js";

export class Cursor {
  /** @param {Editor} editor @param {View} view */
  constructor(editor, view) {
    this.editor = editor;
    this.view = view;
  }

  /** A cursor that is not in sight is only shown. */
  press() {
    const from = this.#point();
    if (from && this.view.shows(from)) this.#stroke(from, from);
    else this.step([0, 0], false);
  }

  /** @param {Point} way @param {boolean} drawing */
  step([right, down], drawing) {
    const { editor, view } = this;
    const { lattice, tool } = editor;
    const from = this.#point();
    if (!from || !view.shows(from)) {
      const { touched } = editor;
      editor.select([this.#nearest(touched && view.shows(touched) ? touched : view.centre)]);
      return;
    }
    /** @type {Point} */
    let to = [from[0] + right, from[1] + down];
    if (lattice.spot(to) < 0) return;
    const selecting = drawing && (tool.pencil || tool.look === "write");
    if (drawing && tool.begin === bridge) {
      const found = span(editor, lattice.spot(from), right + down * lattice.width);
      if (!found) return;
      this.#stroke(from, to);
      to = lattice.point(found.end);
    } else if (drawing && tool.begin === crosses) {
      const side = /** @type {Point} */ ([from[0] + right / 2, from[1] + down / 2]);
      this.#stroke(side, side);
    } else if (drawing && !selecting) this.#stroke(from, to);
    const spot = lattice.spot(to);
    editor.select([...(selecting ? editor.selected.filter((each) => each !== spot) : []), spot]);
    view.reveal(to);
  }

  /** For a screen reader. */
  describe() {
    const { editor } = this;
    const [x, y] = this.#point() ?? [0, 0];
    const text = editor.textAt(editor.lattice.spot([x, y]));
    const sign = [...editor.pad.signs, editor.pad.empty].find((each) => each?.text === text);
    return `Row ${Math.floor(y) + 1}, column ${Math.floor(x) + 1}. ${sign?.name ?? text}`;
  }

  #point() {
    const { lattice, selected } = this.editor;
    const last = selected.at(-1);
    return last === undefined ? null : lattice.point(this.#nearest(lattice.point(last)));
  }

  /** It stands on a corner while the tool draws from corners. @param {Point} point */
  #nearest(point) {
    const { lattice, pad, tool } = this.editor;
    const corner = tool.begin === fence;
    const [x, y] = [pad.cols, pad.rows].map((count, n) =>
      Math.max(0, Math.min(Math.floor(point[n]), corner ? count : count - 1)),
    );
    return lattice.spot(corner ? [x, y] : [x + 0.5, y + 0.5]);
  }

  /** @param {Point} from @param {Point} to */
  #stroke(from, to) {
    const made = this.editor.begin(from, "touch");
    for (const point of along(from, to)) made.drag?.(point);
    if (from === to) made.tap?.();
    this.editor.marks.commit();
  }
}
