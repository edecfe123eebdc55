/** Hands the browser's pointer events to `Gestures`, and keeps a double tap from doing two things. */

/** @import {Point} from "./types.js" */
/** @import {Gestures, Press} from "./gestures.js" */
import { apart } from "./shapes.js";

/** A second press this soon after a button's, and this near it, is a slip. */
const SLIP = { ms: 400, pixels: 24 };
const MIDDLE_HELD = 4;

/** @param {Gestures} gestures @param {HTMLElement} stage */
export function listenToPointers(gestures, stage) {
  const { editor, view } = gestures;
  /** @param {MouseEvent} event @returns {Point} */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  /** @param {PointerEvent} event @returns {Press} */
  const pressOf = (event) => ({ id: event.pointerId, pixel: pixelOf(event), ms: event.timeStamp });
  /** @param {PointerEvent} event */
  const handOf = ({ button, ctrlKey, metaKey, shiftKey, pointerType }) => {
    if (button === 1) return "middle";
    if (button === 2) return "right";
    if (editor.pad.keys.length && (shiftKey || ctrlKey || metaKey)) return "adding";
    return ctrlKey ? "right" : pointerType === "mouse" ? "mouse" : "touch";
  };

  stage.addEventListener("pointerdown", (event) => {
    if (!editor.pad.keys.length) editor.select([]); // The keyboard's cursor.
    gestures.down(pressOf(event), handOf(event));
  });
  addEventListener("pointermove", (event) => {
    if (event.buttons & MIDDLE_HELD) gestures.grab(pressOf(event));
    // The button came up where the page could not see it.
    if (event.pointerType === "mouse" && !event.buttons) return gestures.cancel(event.pointerId);
    for (const each of [...(event.getCoalescedEvents?.() ?? []), event])
      gestures.move(pressOf(each));
  });
  addEventListener("pointerup", (event) => gestures.up(event.pointerId));
  addEventListener("pointercancel", (event) => gestures.cancel(event.pointerId));

  // Or a quick stroke counts as a fling, and the browser swallows the next tap on a button.
  stage.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  /** @param {WheelEvent} event */
  const turn = (event) => {
    event.preventDefault();
    const factor = Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100);
    if (event.ctrlKey || event.metaKey) view.zoom(factor, view.point(pixelOf(event)));
    else view.pan(-event.deltaX, -event.deltaY);
  };
  stage.addEventListener("wheel", turn, { passive: false });
}

/** The second tap reaches nothing, whatever lies there by then, unless its button `data-repeats`. */
export function ignoreDoubleTaps() {
  /** @type {{at: Point, ms: number} | null} */
  let last = null;
  let slipped = false;
  /** @param {PointerEvent} event */
  const press = (event) => {
    const near = last && apart(last.at, [event.clientX, event.clientY]) < SLIP.pixels;
    slipped = Boolean(last && near && event.timeStamp - last.ms < SLIP.ms);
    if (slipped) event.stopPropagation();
    else last = null;
  };
  /** @param {MouseEvent} event */
  const click = (event) => {
    if (!event.detail) return; // By a key.
    if (slipped) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target instanceof Element && !event.target.closest("#stage, [data-repeats]")) {
      last = { at: [event.clientX, event.clientY], ms: event.timeStamp };
    }
  };
  addEventListener("pointerdown", press, true);
  addEventListener("click", click, true);
}
