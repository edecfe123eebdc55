/** Mouse, pen and fingers. One draws; two fingers, the middle button or the wheel move the view. */

/** @import {Point} from "./types.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Stroke} from "./strokes.js" */
/** @import {Viewport} from "./viewport.js" */

/** In cells. A fast drag is followed in steps no longer than this, so that it skips nothing. */
const STEP = 0.1;

/** @param {Stroke} stroke @param {Point} from @param {Point} to */
export function drag(stroke, [x, y], [toX, toY]) {
  const steps = Math.ceil(Math.hypot(toX - x, toY - y) / STEP);
  for (let n = 1; n <= steps; n++) {
    stroke.move([x + ((toX - x) * n) / steps, y + ((toY - y) * n) / steps]);
  }
}

/** @param {Editor} editor @param {Viewport} view */
export function listenToPointers(editor, view) {
  const { stage } = view;
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  /** @type {{stroke: Stroke, at: Point} | null} */
  let drawing = null;

  const abandon = () => {
    editor.marks.rollBack();
    drawing = null;
  };

  stage.addEventListener("pointerdown", (event) => {
    stage.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    if (down.size > 1) return abandon(); // The first finger was the start of a pinch.
    if (editor.locked || event.button === 1) return;
    const mouse = event.pointerType === "mouse";
    const hand = event.button === 2 || event.ctrlKey ? "right" : mouse ? "mouse" : "touch";
    const at = view.point(event);
    if (!editor.pad.keys.length) editor.select([]);
    drawing = { stroke: editor.begin(at, hand), at };
  });

  stage.addEventListener("pointermove", (event) => {
    const last = down.get(event.pointerId);
    if (!last) return;
    down.set(event.pointerId, event);
    if (drawing) {
      for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) {
        const at = view.point(each);
        drag(drawing.stroke, drawing.at, at);
        drawing.at = at;
      }
      return;
    }
    const other = [...down.values()].find((each) => each !== event);
    // What lay midway between two fingers stays midway between them.
    if (other) {
      const clientX = (last.clientX + other.clientX) / 2;
      const clientY = (last.clientY + other.clientY) / 2;
      view.zoom(apart(event, other) / apart(last, other), view.point({ clientX, clientY }));
    }
    const [right, lower] = [event.clientX - last.clientX, event.clientY - last.clientY];
    view.pan(right / down.size, lower / down.size);
  });

  stage.addEventListener("pointerup", (event) => {
    down.delete(event.pointerId);
    drawing?.stroke.end?.();
    drawing = null;
    editor.marks.commit();
  });

  stage.addEventListener("pointercancel", (event) => {
    down.delete(event.pointerId);
    abandon();
  });

  // Or a quick stroke counts as a fling, and the browser swallows the next tap on a button.
  stage.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  stage.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pinched = event.ctrlKey || event.metaKey;
      const factor = Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100);
      if (pinched) view.zoom(factor, view.point(event));
      else view.pan(-event.deltaX, -event.deltaY);
    },
    { passive: false },
  );
}

/** @param {PointerEvent} one @param {PointerEvent} other */
const apart = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
