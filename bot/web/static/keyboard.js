/** Playing by keys alone. A cursor taps and drags just as a pointer would. */

/** @import {Point} from "./types.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Viewport} from "./viewport.js" */
import { byId } from "./page.js";
import { drag } from "./pointers.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** Keys that press a button, by its id. */
const PLAIN = { T: "trial", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", "?": "help" };
const WITH_CONTROL = { Z: "undo", Y: "redo", ENTER: "submit" };

/** @param {Editor} editor @param {Viewport} view */
export function listenToKeys(editor, view) {
  const { lattice, marks, pad } = editor;

  /** It stands on a corner while the tool draws from corners. */
  const cursor = () => {
    const [x, y] = lattice.point(editor.selected.at(-1) ?? 0);
    if (editor.tool === "line" && lattice.onCorners) return lattice.spot([x | 0, y | 0]);
    return lattice.cellAt([Math.min(x, pad.cols - 1), Math.min(y, pad.rows - 1)]);
  };

  /** @param {Point} from @param {Point} to */
  const stroke = (from, to = from) => {
    const made = editor.begin(from, "touch");
    drag(made, from, to);
    made.end?.();
    marks.commit();
  };

  /** @param {Point} way @param {boolean} drawing */
  const step = ([right, down], drawing) => {
    const from = lattice.point(cursor());
    /** @type {Point} */
    const to = editor.selected.length ? [from[0] + right, from[1] + down] : from;
    const spot = lattice.spot(to);
    if (spot < 0) return;
    const selecting = drawing && pad.keys.length && editor.tool !== "line";
    if (drawing && !selecting && to !== from) {
      if (editor.tool === "line") stroke(from, to);
      else if (editor.tool !== "empty" || pad.lines === "none") stroke(to);
      else stroke([from[0] + right / 2, from[1] + down / 2]);
    }
    editor.select(selecting ? [...editor.selected.filter((s) => s !== spot), spot] : [spot]);
    view.reveal(to);
    const text = editor.picture.textAt(spot);
    const name = [...pad.signs, pad.empty].find((sign) => sign?.text === text)?.name ?? text;
    byId("spoken").textContent = `Row ${(to[1] | 0) + 1}, column ${(to[0] | 0) + 1}. ${name}`;
  };

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  const action = (event) => {
    const key = event.key.toUpperCase();
    /** @param {Record<string, string>} buttons */
    const press = (buttons) => (key in buttons ? () => byId(buttons[key]).click() : undefined);
    if (event.ctrlKey || event.metaKey) return press(event.shiftKey ? { Z: "redo" } : WITH_CONTROL);
    if (editor.locked) return press(PLAIN);
    if (event.key in ARROWS) return () => step(ARROWS[event.key], event.shiftKey);
    if (pad.keys.includes(key)) return () => editor.type(key);
    const sign = pad.signs[Number(key) - 1];
    if (sign) return () => editor.put(sign.text);
    if (pad.empty && ["X", "."].includes(key)) return () => editor.put(".");
    if (["BACKSPACE", "DELETE"].includes(key)) return () => editor.erase();
    if (key === "ESCAPE") return () => editor.select([]);
    const { tools, tool } = editor;
    if (key === "P") return () => editor.use(tool === "pencil" ? tools[0] : "pencil");
    if (key === "M") return () => editor.use(tools[(tools.indexOf(tool) + 1) % tools.length]);
    const onButton = event.target instanceof Element && event.target.matches("button, a, input");
    if (key === " " && !onButton) return () => stroke(lattice.point(cursor()));
    return press(PLAIN);
  };

  addEventListener("keydown", (event) => {
    const act = event.altKey || document.querySelector("dialog[open]") ? null : action(event);
    if (!act) return;
    event.preventDefault();
    if (event.key in ARROWS) view.stage.focus();
    act();
  });
}
