/** The buttons under the grid. None comes, goes or moves, so none can be hit in another's place. */

/** @import {Tool} from "./types.js" */
/** @import {Editor} from "./editor.js" */
/** @import {View} from "./view.js" */
import { DEEPEST } from "./marks.js";
import { byId, html, svg } from "./page.js";
import { square } from "./shapes.js";
import { drawn } from "./vectors.js";

const COLOURS = ["Yellow", "Green", "Pink", "Violet"];
const KEYS_ACROSS = 7;

/**
 * @param {Editor} editor @param {View} view
 * @returns {() => void} What brings them up to date.
 */
export function buildControls(editor, view) {
  const { marks, pad } = editor;
  /** @type {Map<HTMLElement, () => boolean>} */
  const toggles = new Map();
  /** @param {() => void} act @param {(Node | string)[]} face */
  const button = (act, face, label = "") => {
    const onclick = () => {
      act();
      refresh();
    };
    return html(
      "button",
      { onclick, ...(label && { title: label, "aria-label": label }) },
      ...face,
    );
  };

  for (const tool of editor.tools) {
    const made = button(() => editor.use(tool), [faceOf(tool.look), tool.name]);
    toggles.set(byId("tools").appendChild(made), () => editor.tool === tool);
  }
  for (const [n, name] of COLOURS.entries()) {
    const swatch = faceOf([square(-0.2, `tint_${n + 1}`)]);
    const made = button(() => Object.assign(editor, { colour: n + 1 }), [swatch], name);
    toggles.set(byId("palette").appendChild(made), () => editor.colour === n + 1);
  }
  if (pad.keys.length) {
    const keys = pad.keys.map((key) => button(() => editor.type(key), [key]));
    if (pad.most > 9) keys.push(button(() => editor.addTen(), [html("small", {}, "+10")]));
    const more = () => Object.assign(editor, { adding: !editor.adding });
    const adding = button(more, [faceOf("more")], "Choose more");
    toggles.set(adding, () => editor.adding);
    keys.push(
      adding,
      button(() => editor.erase(), [faceOf("erase")], "Delete"),
    );
    byId("keys").append(...keys);
    const across = Math.ceil(keys.length / Math.ceil(keys.length / KEYS_ACROSS));
    byId("keys").style.setProperty("--across", `${across}`);
    byId("keys").style.setProperty("--count", `${Math.min(keys.length, 11)}`);
  }

  /** By id: what each does, and when it can. @type {Record<string, [() => void, () => unknown]>} */
  const actions = {
    undo: [() => marks.undo(), () => marks.past.length && !editor.locked],
    redo: [() => marks.redo(), () => marks.future.length && !editor.locked],
    trial: [() => marks.beginTrial(), () => marks.depth < DEEPEST && !editor.locked],
    keep: [() => marks.endTrial(true), () => marks.depth && !editor.locked],
    drop: [() => marks.endTrial(false), () => marks.depth && !editor.locked],
    clear: [() => marks.clear(), () => !editor.locked],
    zoom: [() => view.zoom(1.6, zoomPoint()), () => true],
    fit: [() => view.fit(), () => view.isZoomed],
  };
  for (const [id, [act]] of Object.entries(actions)) byId(id).addEventListener("click", act);
  const zoomPoint = () =>
    editor.touched && view.shows(editor.touched) ? editor.touched : undefined;

  function refresh() {
    for (const [each, isOn] of toggles) each.setAttribute("aria-pressed", `${isOn()}`);
    for (const [id, [, can]] of Object.entries(actions))
      byId(id).toggleAttribute("disabled", !can());
    byId("keys").className = editor.tool.pencil ?? "";
    byId("tray").classList.toggle("colours", Boolean(editor.tool.palette));
    byId("depth").textContent = marks.depth ? ` ${marks.depth}` : "";
    byId("stage").className = marks.depth ? `trying trial-${marks.depth % 3}` : "";
    byId("advice").textContent = editor.tool.tip;
  }
  return refresh;
}

/** One of the page's own symbols, or a mark as it looks in a cell. @param {Tool["look"]} look */
export const faceOf = (look) =>
  typeof look === "string"
    ? svg("svg", { class: "icon" }, svg("use", { href: `#i-${look}` }))
    : svg("svg", { class: "tile picture", viewBox: "-14 -14 128 128" }, ...look.map(drawn));
