/** Which key does what, and the list of those that work on this board. */

/** @import {Point} from "./types.js" */
/** @import {Editor} from "./editor.js" */
/** @import {View} from "./view.js" */
import { Cursor } from "./cursor.js";
import { byId } from "./page.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** Keys that press a button, by its id. */
const PLAIN = { T: "trial", "+": "zoom", "=": "zoom", HOME: "fit", "?": "help" };
const WITH_CONTROL = { Z: "undo", Y: "redo", ENTER: "submit" };

/** @param {Editor} editor */
export function keysFor({ pad }) {
  const typed = pad.keys.length > 0;
  const lined = pad.lines !== "none";
  /** @type {[unknown, string, string][]} */
  const all = [
    [pad.empty || lined || pad.signs.length > 1, "Right button", "The other mark"],
    [true, "Arrows", typed ? "Move; with Shift, choose more" : "Move; with Shift, draw"],
    [pad.signs.length || pad.empty, "Space", "Tap the cell"],
    [typed, "Shift or Ctrl + click", "Choose more"],
    [typed, "Shift or Ctrl + key", "Corner or centre note"],
    [pad.most > 9, ">", "Add ten"],
    [pad.empty, "X", "Empty"],
    [typed || pad.signs.length || pad.empty, "Delete", "Erase"],
    [true, typed ? "M, P, T" : "M, T", typed ? "Next tool, notes, trial" : "Next tool, trial"],
    [true, "Ctrl+Z, Ctrl+Y", "Undo, redo"],
    [true, "Wheel, middle button", "Move the grid"],
    [true, "Ctrl+wheel, +, −, Home", "Zoom, and fit"],
    [true, "Ctrl+Enter", "Submit"],
  ];
  return all.filter(([works]) => works).map(([, key, does]) => [key, does]);
}

/** @param {Editor} editor @param {View} view */
export function listenToKeys(editor, view) {
  const { pad, tools } = editor;
  const cursor = new Cursor(editor, view);

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  const typing = ({ key, code, shiftKey, ctrlKey, metaKey }) => {
    const digit = /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1];
    const text = digit ?? key.toUpperCase();
    if (!pad.keys.includes(text)) return;
    // On some keyboards a digit needs Shift, so there it is the plain key that makes a note.
    const shifted = digit ? digit !== key : shiftKey;
    return () => editor.type(text, ctrlKey || metaKey ? "centre" : shifted ? "corner" : undefined);
  };

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  const action = (event) => {
    const key = event.key.toUpperCase();
    /** @param {Record<string, string>} buttons */
    const press = (buttons) => (key in buttons ? () => byId(buttons[key]).click() : undefined);
    const typed = editor.selected.length && !editor.locked ? typing(event) : undefined;
    if (event.ctrlKey || event.metaKey) {
      return press(event.shiftKey ? { Z: "redo" } : WITH_CONTROL) ?? typed;
    }
    if (typed) return typed;
    if (key === "-") return () => view.zoom(1 / 1.6);
    if (editor.locked) return press(PLAIN);
    if (event.key in ARROWS) return () => cursor.step(ARROWS[event.key], event.shiftKey);
    if (key === ">") return () => editor.addTen();
    const sign = pad.signs[Number(key) - 1];
    if (sign) return () => editor.put(sign.text);
    if (pad.empty && ["X", "."].includes(key)) return () => editor.put(".");
    if (["BACKSPACE", "DELETE"].includes(key)) return () => editor.erase();
    if (key === "ESCAPE") return () => editor.select([]);
    const cycle = key === "P" ? tools.filter((tool, n) => !n || tool.pencil) : tools;
    const next = cycle[(cycle.indexOf(editor.tool) + 1) % cycle.length];
    if (["M", "P"].includes(key)) return () => editor.use(next);
    const onButton = event.target instanceof Element && event.target.matches("button, a, input");
    if (key === " " && !onButton) return () => cursor.press();
    return press(PLAIN);
  };

  addEventListener("keydown", (event) => {
    const act = event.altKey || document.querySelector("dialog[open]") ? null : action(event);
    if (!act) return;
    event.preventDefault();
    act();
    if (!(event.key in ARROWS)) return;
    byId("stage").focus();
    byId("spoken").textContent = cursor.describe();
  });
}
