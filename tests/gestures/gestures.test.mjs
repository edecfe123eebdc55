import assert from "node:assert/strict";
import { test } from "node:test";
import { aidsOf } from "../../bot/web/static/aids.js";
import { Cursor } from "../../bot/web/static/cursor.js";
import { cell, dice, SHADING, STARS, sign, spot, Table, text } from "./table.mjs";

/** Pairs of numbers, as points. */
const path = (...all) => all.flatMap((n, i) => (i % 2 ? [] : [[n, all[i + 1]]]));
const ISLANDS = { [cell(0, 0)]: ".", [cell(1, 0)]: ".", [cell(4, 0)]: ".", [cell(7, 0)]: "." };
const HASHI = { lines: "bridges", empty: null, fixed: ISLANDS };

test("a tap that slides over an edge marks one cell", () => {
  for (const [hand, pixels] of Object.entries({ touch: 8, mouse: 3 })) {
    const table = new Table(SHADING);
    table.drag(path(0.98, 0.5, 0.98 + pixels / table.view.scale, 0.5), hand);
    assert.deepEqual(table.marks.grid(), { [cell(0, 0)]: "#" });
  }
});

test("a fast drag skips nothing, keeps to its row as it drifts, and is one move", () => {
  const table = new Table(SHADING);
  table.drag(path(0.5, 0.8, 7.5, 1.6));
  assert.deepEqual([table.row(0), table.count, table.moves.length], ["########", 8, 1]);
});

test("an unsteady hand that cuts corners draws just the line that it means", () => {
  for (let seed = 0; seed < 300; seed++) {
    const [table, roll] = [new Table({ lines: "loop" }), dice(seed)];
    const [meant, sides] = [[[3.5, 3.5]], {}];
    for (let n = 0; n < 20; n++) {
      const [[x, y], axis, way] = [meant.at(-1), roll() > 0, Math.sign(roll())];
      const to = axis ? [x + way, y] : [x, y + way];
      if (to.some((at) => at < 0 || at > 8) || meant.some((at) => `${at}` === `${to}`)) continue;
      meant.push(to);
      sides[spot((x + to[0]) / 2, (y + to[1]) / 2)] = "1";
    }
    table.drag(meant.map((point) => point.map((at) => at + 0.28 * roll())));
    assert.deepEqual(table.marks.grid(), sides, `seed ${seed}`);
  }
});

test("a line is taken back by retracing, and rubbed out by going over it", () => {
  const table = new Table({ lines: "loop" });
  table.drag(path(0.5, 0.5, 3.5, 0.5, 2.5, 0.5));
  table.drag(path(0.5, 0.5, 1.5, 0.5));
  table.tap(0.5, 1);
  assert.deepEqual(table.marks.grid(), { [spot(2, 0.5)]: "1", [spot(0.5, 1)]: "." });
});

test("a drag spreads a mark over blank cells, or changes a run of like ones", () => {
  const table = new Table(SHADING);
  table.tap(0.5, 0.5);
  table.tap(3.5, 0.5, "right");
  table.drag(path(0.5, 0.5, 5.5, 0.5));
  assert.equal(table.row(0), "###.##");
  table.drag(path(1.5, 0.5, 7.5, 0.5), "mouse");
  assert.equal(table.row(0), "#  .");
});

test("a drag over a star or from one leaves stars and dots alone", () => {
  const table = new Table(STARS);
  table.tap(2.5, 0.5);
  table.drag(path(0.5, 0.5, 4.5, 0.5));
  table.drag(path(2.5, 0.5, 6.5, 0.5));
  assert.equal(table.row(0), "..*....");
  table.use("Empty");
  table.drag(path(0.5, 0.5, 3.5, 0.5));
  assert.equal(table.row(0), "  * ...");
});

test("a palm that lands late spoils nothing, and an early second finger pinches", () => {
  const table = new Table(SHADING);
  table.begin(path(0.5, 0.5, 1.5, 0.5, 2.5, 0.5, 3.5, 0.5));
  table.gestures.down(table.press([7, 7], 2), "touch");
  table.gestures.move(table.press([6, 6], 2));
  table.gestures.up(2);
  table.goOn(path(5.5, 0.5));
  table.gestures.cancel(1);
  assert.deepEqual([table.row(0), table.view.isZoomed], ["######", false]);

  table.begin(path(3.5, 3.5));
  table.gestures.down(table.press([4.5, 3.5], 2), "touch");
  table.gestures.move(table.press([6.5, 3.5], 2));
  table.gestures.up(2);
  table.goOn(path(3.5, 4.5));
  table.gestures.up(1);
  assert.deepEqual([table.count, table.view.isZoomed], [6, true]);
});

test("moving the view never draws, and nor does a drag past its edge", () => {
  const moves = [
    (table) => table.view.pan(-90, 0),
    (table) => table.gestures.grab(table.press([1.5, 0.5])),
    (table) => table.goOn(path(7.5, 0.5, 7.5, 7.5)),
  ];
  const rows = moves.map((move) => {
    const table = new Table(SHADING);
    table.view.zoom(2, [0, 0]);
    table.begin(path(0.5, 0.5, 1.5, 0.5), "mouse");
    move(table);
    table.goOn(path(6.5, 1.5));
    table.gestures.up(1);
    return table.count;
  });
  assert.deepEqual(rows, [2, 2, 4]);
});

test("between regions, a drag near the centres joins cells, and one near the lines divides them", () => {
  const table = new Table({ lines: "borders", empty: null });
  table.drag(path(0.7, 0.75, 1.7, 0.8));
  table.drag(path(3.15, 3.2, 4.1, 3.25));
  assert.deepEqual(table.marks.grid(), { [spot(1, 0.5)]: ".", [spot(3.5, 3)]: "1" });
});

test("a tap between adjacent islands builds, and an overshoot builds no more", () => {
  const table = new Table(HASHI);
  table.tap(0.95, 0.5);
  table.tap(1.05, 0.5);
  table.drag(path(1.5, 0.5, 5.4, 0.6));
  const built = [1, 2, 3, 4, 5].map((x) => table.marks.get(spot(x, 0.5)));
  assert.deepEqual(built, ["2", "1", "1", "1", ""]);
});

test("Shift and an arrow go from island to island", () => {
  const table = new Table(HASHI);
  const cursor = new Cursor(table.editor, table.view);
  table.editor.select([cell(1, 0)]);
  for (let n = 0; n < 3; n++) cursor.step([1, 0], true);
  assert.deepEqual(Object.values(table.marks.grid()), [..."111111"]);
});

test("with no cursor in sight, a key only shows one, and leaves the view where it is", () => {
  for (const key of [(cursor) => cursor.press(), (cursor) => cursor.step([1, 0], false)]) {
    const table = new Table(SHADING);
    table.view.zoom(2, [8, 8]);
    const before = table.view.box;
    key(new Cursor(table.editor, table.view));
    assert.deepEqual([table.count, table.view.box], [0, before]);
    assert.ok(table.view.shows(table.editor.lattice.point(table.editor.selected[0])));
  }
});

test("a zoomed view keeps a row's clues in sight, and a tap there crosses one off", () => {
  const shapes = [text([-3.5, 6.5], "4"), text([-0.5, 6.5], "2")];
  const table = new Table({ ...SHADING, shapes, margins: [4, 0, 0, 0] });
  table.view.zoom(3, [8, 8]);
  const [{ edge, share }] = table.view.bands;
  assert.ok(edge > 0 && edge - 4 * share > table.view.box[0]);
  table.tap(edge - 3.5 * share, 6.5);
  assert.deepEqual(table.marks.places(), ["k0"]);
});

test("a ship of the fleet is crossed off whole", () => {
  const piece = (x) => ({ shape: "disc", at: [x, 8.65], radius: 0.22, hue: "ink" });
  const { editor } = new Table({ ...SHADING, shapes: [0.25, 0.75, 1.75].map(piece) });
  const lengths = editor.print.clues.map(({ shapes }) => shapes.length);
  assert.deepEqual(lengths, [2, 1]);
});

test("each colour of stone takes one tap", () => {
  const table = new Table({ signs: [sign("#"), sign(".", "White")], paints: true, empty: null });
  table.tap(0.5, 0.5);
  table.use("White");
  table.tap(1.5, 0.5);
  assert.equal(table.row(0), "#.");
});

test("colours, free lines, ties and shared dots are not judged, and the eraser takes them", () => {
  const fixed = { [cell(0, 0)]: "." };
  const table = new Table({ ...STARS, fixed, aids: ["ties", "shared_dots"] });
  table.tap(1.5, 0.5);
  table.drag(path(1.5, 0.5, 0.5, 0.5));
  for (const [tool, points] of Object.entries({
    Colour: path(0.5, 0.5, 2.5, 0.5),
    Draw: path(3.5, 0.5, 5.5, 2.5),
    Dot: path(6, 0.5),
  })) {
    table.use(tool);
    table.drag(points);
  }
  assert.deepEqual([table.marks.grid(), table.count], [{ [cell(1, 0)]: "*" }, 7]);
  table.use("Eraser");
  table.drag(path(0.5, 0.5, 7.5, 0.5));
  assert.equal(table.count, 0);
});

test("a second layer's sign shares a cell with the first's, and a hole takes neither", () => {
  const table = new Table({ ...SHADING, upper: sign("*"), holes: [cell(2, 0)] });
  table.use("*");
  for (const x of [0.5, 2.5]) table.tap(x, 0.5);
  table.use("#");
  table.drag(path(0.5, 0.5, 3.5, 0.5));
  assert.equal(table.row(0), "#*# #");
});

test("light stops at a fixed cell, and a ray ends in an arrowhead", () => {
  const fixed = { [cell(2, 0)]: ".", [cell(0, 1)]: "." };
  const lamps = new Table({ ...STARS, fixed, aids: ["light"] });
  lamps.tap(0.5, 0.5);
  assert.deepEqual([...aidsOf(lamps.editor, null).lit], [cell(0, 0), cell(1, 0)]);
  const rays = new Table({ lines: "rays", fixed, empty: null });
  rays.drag(path(2.5, 0.5, 4.5, 0.5));
  assert.deepEqual([...aidsOf(rays.editor, null).heads], [[cell(4, 0), 1]]);
});

test("each piece of line has a colour, and the longer keeps its own when two join", () => {
  const table = new Table({ lines: "loop" });
  let pieces = new Map();
  const colours = [path(0.5, 0.5, 1.5, 0.5), path(2.5, 0.5, 5.5, 0.5), path(1.5, 0.5, 2.5, 0.5)];
  const seen = colours.map((points) => {
    table.drag(points);
    ({ pieces } = aidsOf(table.editor, pieces));
    return [...new Set(pieces.values())].sort();
  });
  assert.deepEqual(seen, [[0], [0, 1], [1]]);
});
