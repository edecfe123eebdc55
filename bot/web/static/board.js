/** The board's page. */

/** @import {Opened, Status} from "./types.js" */
import { drawBands } from "./bands.js";
import { buildControls } from "./controls.js";
import { Editor } from "./editor.js";
import { Gestures } from "./gestures.js";
import { buildHelp } from "./help.js";
import { Hints } from "./hints.js";
import { listenToKeys } from "./keyboard.js";
import { judged } from "./marks.js";
import { byId, call, explain, isPassing, load, now, rememberTheWayBack } from "./page.js";
import { Picture } from "./picture.js";
import { ignoreDoubleTaps, listenToPointers } from "./pointers.js";
import { Saver } from "./saving.js";
import { say, showStatus, showVerdict, tick } from "./status.js";
import { View } from "./view.js";

const RETRY = 3000;

load("board", (/** @type {Opened} */ opened) => {
  const editor = new Editor(JSON.parse(opened.drawing));
  const { marks } = editor;
  const picture = new Picture(editor);
  const view = stagedView(picture);
  const refreshControls = buildControls(editor, view);
  const saver = new Saver(opened, marks);
  const hints = new Hints(picture, opened.grid);
  let { status } = opened;
  let submitting = false;
  /** Why the server will have no more of this page. */
  let refusal = "";
  let retry = 0;
  let asking = false;
  let { depth } = marks;

  /** @param {Status} latest */
  function update(latest) {
    status = latest;
    editor.locked = status.solved || hints.covers;
    if (editor.locked) editor.select([]);
    saver.setSolved(status.solved);
    showStatus(status, refusal);
    byId("submit").setAttribute("aria-busy", `${submitting}`);
    refreshControls();
  }

  /** With a ruling, a deadline, a typed key, or work on another device. */
  async function catchUp() {
    if (asking) return;
    const before = status;
    asking = true;
    try {
      /** @type {Opened} */
      const latest = await call("board");
      if (latest.grid !== opened.grid) return location.reload();
      refusal = "";
      saver.merge(latest.work);
      hints.offer(latest.hints);
      if (status !== before || submitting) return;
      update(latest.status);
      if (latest.verdict && !before.solved) showVerdict(latest.verdict, true);
    } catch (error) {
      if (isPassing(error)) return;
      refusal = explain(error);
      update(status);
    } finally {
      asking = false;
    }
  }

  /** The player may draw on meanwhile. A solved board goes back to the grid that was sent. */
  async function submit() {
    if (editor.locked || submitting) return;
    clearTimeout(retry);
    const grid = marks.grid();
    const isOnShow = () => JSON.stringify(marks.grid()) === JSON.stringify(grid);
    submitting = true;
    update(status);
    const sent = call("submit", { grid: opened.grid, marks: grid });
    saver.flush();
    let latest = status;
    try {
      const { verdict, status: after } = await sent;
      latest = after;
      if (after.solved) hints.close();
      else if (!isOnShow()) verdict.lines.push("You have drawn since you sent it.");
      if (verdict.outcome === "correct") saver.merge({ moves: [judged(now(), grid)], upto: 0 });
      showVerdict(verdict, after.solved);
      picture.flag(isOnShow() ? verdict.spots : []);
      if (isOnShow() && verdict.spots.length) view.reveal(editor.lattice.point(verdict.spots[0]));
    } catch (error) {
      const again = isPassing(error) && isOnShow();
      const next = again ? "Trying again: no grid is charged twice." : "";
      say("No verdict", `${explain(error)} ${next}`);
      if (again) retry = setTimeout(() => isOnShow() && submit(), RETRY);
      if (!isPassing(error)) catchUp();
    }
    submitting = false;
    update(latest);
  }

  marks.onMove = (changes) => {
    saver.record(changes);
    hints.moved();
    picture.flag([]);
    say(marks.depth < depth && !marks.depth ? "The trial is over." : "");
    depth = marks.depth;
    refreshControls();
  };
  editor.onChange = () => {
    picture.refresh();
    refreshControls();
  };
  byId("stage").addEventListener("viewed", refreshControls);
  saver.onState = (state, trouble) => {
    byId("saved").textContent = state;
    byId("saved").classList.toggle("trouble", trouble);
  };
  saver.onReply = (stamp) => {
    const outdated = stamp !== status.stamp || refusal || isOverdue();
    return outdated ? catchUp() : refreshControls();
  };
  const isOverdue = () => status.changes !== null && now() > status.changes;
  hints.onChange = () => update(status);
  hints.offer(opened.hints);
  byId("submit").onclick = submit;
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("online", catchUp);
  buildHelp(opened, picture);
  ignoreDoubleTaps();
  listenToPointers(new Gestures(editor, view), byId("stage"));
  listenToKeys(editor, view);
  rememberTheWayBack();
  update(status);
  if (opened.verdict) showVerdict(opened.verdict, true);

  let wasOverdue = false;
  setInterval(() => {
    tick(status);
    if (isOverdue() && !wasOverdue) catchUp();
    wasOverdue = isOverdue();
  }, 200);
});

/** Puts the picture on the stage, and keeps it to the view. @param {Picture} picture */
function stagedView(picture) {
  const { pad, print } = picture.editor;
  const stage = byId("stage");
  const view = new View(
    pad,
    print.bands.map((band) => band.length > 0),
  );
  const placeBands = drawBands(picture, view);
  view.onChange = () => {
    picture.frame(view.box);
    placeBands();
    stage.dispatchEvent(new Event("viewed"));
  };
  const measure = () => {
    const { width, height } = stage.getBoundingClientRect();
    view.resize(width, height);
  };
  stage.append(picture.element);
  measure();
  new ResizeObserver(measure).observe(stage);
  return view;
}
