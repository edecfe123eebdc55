/** The buttons under the grid, and the words that say how to use its form. */

/** @import {Drawing, Shape} from "./types.js" */
/** @import {Editor, ToolName} from "./editor.js" */
/** @import {Viewport} from "./viewport.js" */
import { byId, html, svg } from "./page.js";
import { drawn } from "./shapes.js";

/** With more cells across than this, a finger needs to zoom. */
const ROOMY = 13;
const LINE_NAMES = { bridges: "Bridge", borders: "Border" };
const LINE_HELP = {
  none: "",
  loop: "Drag from cell to cell to draw, and along a line to rub it out. Tap a side to cross it.",
  rays: "Drag from a clue to draw its line, and along a line to rub it out.",
  bridges: "Drag from an island, or tap between two, for one bridge, two, and none.",
  outline: "Drag from corner to corner, or tap an edge. Drag along a line to rub it out.",
  borders: "Drag from corner to corner, or tap an edge, to draw a border.",
};

/**
 * @param {Editor} editor @param {Viewport} view
 * @returns {() => void} What brings them up to date.
 */
export function buildControls(editor, view) {
  const { marks, pad } = editor;
  const tools = editor.tools.map((tool) => {
    const [name, picture] = look(pad, tool);
    return html("button", { onclick: () => editor.use(tool) }, picture, name);
  });
  byId("tools").append(...tools);

  const keys = pad.keys.map((key) => html("button", { onclick: () => editor.type(key) }, key));
  const erase = html(
    "button",
    { onclick: () => editor.erase(), "aria-label": "Erase" },
    icon("erase"),
  );
  if (keys.length) byId("keys").append(...keys, erase);
  const rows = Math.ceil((keys.length + 1) / 7);
  byId("keys").style.setProperty("--across", `${Math.ceil((keys.length + 1) / rows)}`);

  const actions = {
    undo: () => marks.undo(),
    redo: () => marks.redo(),
    clear: () => marks.clear(),
    keep: () => marks.endTrial(true),
    drop: () => marks.endTrial(false),
    trial() {
      marks.trying = true;
    },
  };
  for (const [id, act] of Object.entries(actions)) {
    byId(id).addEventListener("click", () => {
      if (!editor.locked) act();
      refresh();
    });
  }
  byId("zoom-in").onclick = () => view.zoom(1.5);
  byId("zoom-out").onclick = () => view.zoom(1 / 1.5);
  const { w, h } = editor.picture.bounds;
  byId("zoom-in").hidden = byId("zoom-out").hidden = Math.max(w, h) <= ROOMY;
  byId("how").append(...help(pad).map((text) => html("li", {}, text)));

  function refresh() {
    for (const [n, button] of tools.entries()) {
      button.setAttribute("aria-pressed", `${editor.tools[n] === editor.tool}`);
    }
    byId("keys").classList.toggle("pencil", editor.tool === "pencil");
    byId("undo").toggleAttribute("disabled", !marks.past.length);
    byId("redo").toggleAttribute("disabled", !marks.future.length);
    byId("trial").hidden = byId("clear").hidden = marks.trying;
    byId("keep").hidden = byId("drop").hidden = !marks.trying;
  }
  editor.onChange = refresh;
  return refresh;
}

/** @param {Drawing} pad @param {ToolName} tool @returns {[string, Node]} */
function look(pad, tool) {
  const names = /** @type {Record<string, string>} */ (LINE_NAMES);
  switch (tool) {
    case "write":
      return [pad.most ? "Number" : "Letter", icon("write")];
    case "line":
      return [names[pad.lines] ?? "Line", icon("line")];
    case "sign":
      return [
        pad.signs.length > 2 ? "Mark" : pad.signs.map(({ name }) => name).join(", "),
        tile(pad.signs[0].shapes),
      ];
    case "empty":
      if (pad.lines === "borders") return ["Join", icon("join")];
      if (pad.lines !== "none" || !pad.empty) return ["Empty", icon("cross")];
      return [pad.empty.name, tile(pad.empty.shapes)];
    case "pencil":
      return ["Pencil", icon("pencil")];
  }
}

/** @param {Drawing} pad */
function help(pad) {
  const near = pad.signs.some((sign) => sign.near);
  return [
    pad.keys.length && "Choose cells by tapping or dragging, then type.",
    pad.sizes && "Drag from a number to copy it. A region with all its borders needs no numbers.",
    LINE_HELP[pad.lines],
    near && "Tap the part of a cell that the mark should fill.",
    pad.signs.length && "Tap a cell to mark it, and again to change or clear it.",
    pad.signs.length && (pad.paints ? "Drag to mark many." : "Drag to note cells as empty."),
    "Notes and pencil marks are not judged. Marks on trial are.",
    "Two fingers zoom and move the grid.",
  ]
    .filter((text) => typeof text === "string" && text !== "")
    .map(String);
}

/** One of the page's own symbols. @param {string} name */
const icon = (name) => svg("svg", { class: "icon" }, svg("use", { href: `#i-${name}` }));

/** @param {Shape[]} shapes */
const tile = (shapes) =>
  svg("svg", { class: "tile picture", viewBox: "-14 -14 128 128" }, ...shapes.map(drawn));
