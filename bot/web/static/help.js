/** The sheet with the rules, and with words for all that is on this board. */

/** @import {Opened} from "./types.js" */
/** @import {Picture} from "./picture.js" */
import { faceOf } from "./controls.js";
import { keysFor } from "./keyboard.js";
import { byId, entitle, html, withStorage } from "./page.js";

/** @param {Opened} opened @param {Picture} picture */
export function buildHelp({ title, byline, rules, note }, picture) {
  const { editor } = picture;
  const { pad } = editor;
  entitle(title);
  byId("byline").textContent = byline;
  for (const id of ["rules", "rules-beside"]) {
    const list = html("ul", {}, ...rules.map((rule) => html("li", {}, rule)));
    byId(id).append(list, note && html("p", {}, note));
  }

  /** @type {[unknown, string, string, string][]} */
  const others = [
    [pad.keys.length, "more", "Choose more", "While it is on, each tap adds a cell."],
    [pad.most > 9, "write", "+10", "Adds ten. A 1 and then a digit make one number too."],
    [true, "trial", "Trial", "Makes the next marks a guess. You can begin one inside another."],
    [true, "keep", "Keep", "Ends the latest trial, and keeps its marks."],
    [true, "cross", "Drop", "Ends it, and brings back what was there."],
    [true, "zoom", "Zoom", "Or pinch. Two fingers move the grid, and Fit shows all of it."],
  ];
  const shown = others.filter(([is]) => is).map(([, look, name, tip]) => ({ look, name, tip }));
  for (const { look, name, tip } of [...editor.tools, ...shown]) {
    byId("how").append(html("dt", {}, faceOf(look), name), html("dd", {}, tip));
  }
  for (const [key, does] of keysFor(editor)) {
    byId("shortcuts").append(html("dt", {}, key), html("dd", {}, does));
  }
  byId("crossing").hidden = !editor.print.clues.length;

  const pieces = /** @type {HTMLInputElement} */ (byId("pieces"));
  byId("pieces-choice").hidden = !["loop", "outline"].includes(pad.lines);
  pieces.checked = picture.coloursPieces = !withStorage(() => localStorage.getItem("one-colour"));
  pieces.onchange = () => {
    withStorage(() => localStorage.setItem("one-colour", pieces.checked ? "" : "yes"));
    picture.coloursPieces = pieces.checked;
    picture.refresh();
  };

  const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
  byId("help").onclick = () => sheet.showModal();
  sheet.addEventListener("click", ({ target }) => {
    if (target === sheet || target instanceof HTMLButtonElement) sheet.close();
  });
}
