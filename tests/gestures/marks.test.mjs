import assert from "node:assert/strict";
import { test } from "node:test";
import { Marks, untilJudged } from "../../bot/web/static/marks.js";
import { timeline } from "../../bot/web/static/timeline.js";
import { dice, SHADING, Table } from "./table.mjs";

const state = (marks) => [marks.grid(), marks.depth, marks.past, marks.future];

function replayed(moves) {
  const marks = new Marks();
  marks.replay(JSON.parse(JSON.stringify(moves)));
  return marks;
}

test("trials nest, and each is dropped or kept alone", () => {
  const table = new Table(SHADING);
  for (const x of [0.5, 1.5, 2.5]) {
    table.tap(x, 0.5, "mouse");
    table.marks.beginTrial();
  }
  table.tap(0.5, 0.5, "mouse");
  const rows = [true, false, true].map((keep) => {
    table.marks.endTrial(keep);
    return table.row(0);
  });
  assert.deepEqual([...rows, table.marks.depth], [" ##", "##", "##", 0]);
});

test("a trial outlasts the undoing of its first mark, and a reload", () => {
  const table = new Table(SHADING);
  table.marks.beginTrial();
  table.tap(0.5, 0.5);
  table.marks.undo();
  assert.deepEqual([table.count, table.marks.depth, replayed(table.moves).depth], [0, 1, 1]);
});

test("after any moves, another device has the same grid, trials, undo and redo", () => {
  for (let seed = 0; seed < 100; seed++) {
    const [table, roll] = [new Table(SHADING), dice(seed)];
    const { marks } = table;
    const tap = () => table.tap(2 + 2 * roll(), 0.5);
    const end = () => marks.endTrial(roll() > 0);
    const own = ["undo", "undo", "redo", "beginTrial", "clear"].map((name) => () => marks[name]());
    const acts = [tap, tap, tap, tap, end, ...own];
    for (let n = 0; n < 40; n++) acts[Math.floor(Math.abs(roll()) * acts.length)]();
    const other = replayed(table.moves);
    assert.deepEqual(state(other), state(marks), `seed ${seed}`);
    while (other.past.length) other.undo();
    assert.deepEqual([other.places(), other.depth], [[], 0]);
  }
});

test("a trial that the first release saved is still a trial", () => {
  const marks = replayed([
    [1, { 18: "#" }],
    [2, { t18: "_", t20: "#" }],
  ]);
  assert.deepEqual([marks.grid(), marks.depth], [{ 20: "#" }, 1]);
  marks.endTrial(false);
  assert.deepEqual(marks.grid(), { 18: "#" });
});

test("a solved board shows the grid that was judged, and a reopened one the work", () => {
  const moves = [
    [1, { t18: "#", 22: "#" }],
    [2, { "=": "1", "=18": "#" }],
    [3, { 20: "#" }],
  ];
  const solved = replayed(untilJudged(moves));
  assert.deepEqual([solved.grid(), solved.depth], [{ 18: "#" }, 0]);
  assert.deepEqual(replayed(moves).grid(), { 18: "#", 20: "#", 22: "#" });
});

test("a replay skips three days, and takes its time over one stroke", () => {
  const steps = timeline([
    [
      [0, { 1: "1", 3: "1" }],
      [3 * 86_400_000, { 5: "1" }],
    ],
  ]);
  assert.deepEqual(
    steps.map(({ at }) => at),
    [60, 120, 2180],
  );
});
