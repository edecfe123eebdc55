/** The board's page. */

/** @import {Opened, Status} from "./types.js" */
import { buildControls } from "./controls.js";
import { Editor } from "./editor.js";
import { Hints } from "./hints.js";
import { listenToKeys } from "./keyboard.js";
import { byId, call, entitle, explain, html, load, Refusal } from "./page.js";
import { listenToPointers } from "./pointers.js";
import { Saver } from "./saving.js";
import { say, showStatus, showVerdict, tick } from "./status.js";
import { Viewport } from "./viewport.js";

load("board", (/** @type {Opened} */ opened) => {
  showWords(opened);
  const editor = new Editor(JSON.parse(opened.drawing));
  byId("stage").append(editor.picture.element);
  const view = new Viewport(editor.picture, byId("stage"));
  const refreshControls = buildControls(editor, view);
  const saver = new Saver(opened, editor.marks);
  const hints = new Hints(editor, opened.grid);
  let { status } = opened;
  let submitting = false;

  /** @param {Status} latest */
  function update(latest) {
    status = latest;
    editor.locked = status.solved || hints.covers || submitting;
    if (editor.locked) editor.select([]);
    if (status.solved) saver.showSolved();
    showStatus(status);
    refreshControls();
  }

  /** With a ruling, a typed key, or work on another device. */
  async function catchUp() {
    const before = status;
    try {
      /** @type {Opened} */
      const latest = await call("board");
      if (latest.grid !== opened.grid) return location.reload();
      saver.merge(latest.work);
      hints.offer(latest.hints);
      if (status === before && !submitting) update(latest.status);
    } catch (error) {
      if (error instanceof Refusal && !error.passing) say("Sorry.", error.message);
    }
  }

  async function submit() {
    if (submitting || editor.locked) return;
    submitting = true;
    update(status);
    byId("submit").setAttribute("aria-busy", "true");
    const sent = call("submit", { grid: opened.grid, marks: editor.marks.grid() });
    saver.flush();
    try {
      const reply = await sent;
      if (reply.status.solved) hints.close();
      update(reply.status);
      showVerdict(reply.verdict, status.solved);
    } catch (error) {
      const again =
        error instanceof Refusal ? "" : " Submit again: the same grid is never charged twice.";
      say("No verdict", explain(error) + again);
      if (!again) catchUp();
    }
    submitting = false;
    update(status);
    byId("submit").setAttribute("aria-busy", "false");
  }

  editor.marks.onMove = (changes) => {
    saver.record(changes);
    hints.moved();
    say();
    refreshControls();
  };
  saver.onState = (state, trouble) => {
    byId("saved").textContent = state;
    byId("saved").classList.toggle("trouble", trouble);
  };
  saver.onReply = (stamp) => (stamp === status.stamp ? refreshControls() : catchUp());
  hints.onChange = () => update(status);
  hints.offer(opened.hints);
  byId("submit").onclick = submit;
  byId("stage").addEventListener("pointerdown", () => say());
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("online", catchUp);
  listenToPointers(editor, view);
  listenToKeys(editor, view);
  update(status);
  if (opened.verdict) showVerdict(opened.verdict, true);
  setInterval(() => tick(status), 200);
});

/** @param {Opened} opened */
function showWords({ title, byline, rules, note }) {
  entitle(title);
  byId("byline").textContent = byline;
  for (const id of ["rules", "rules-beside"]) {
    const list = html("ul", {}, ...rules.map((rule) => html("li", {}, rule)));
    byId(id).append(list, note && html("p", {}, note));
  }
  const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
  byId("help").onclick = () => sheet.showModal();
  byId("close").onclick = () => sheet.close();
  sheet.onclick = (event) => event.target === sheet && sheet.close();
}
