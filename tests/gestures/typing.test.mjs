import assert from "node:assert/strict";
import { test } from "node:test";
import { aidsOf } from "../../bot/web/static/aids.js";
import { cellLook } from "../../bot/web/static/looks.js";
import { boxOf, overlap } from "../../bot/web/static/shapes.js";
import { cell, NUMBERS, SHADING, sign, Table, text } from "./table.mjs";

/** Into the first cell, with `+` for the key that adds ten. */
function typed(keys, tool = "Number", pad = {}) {
  const table = new Table({ ...NUMBERS, ...pad });
  table.use(tool);
  table.tap(0.5, 0.5);
  for (const key of keys) key === "+" ? table.editor.addTen() : table.editor.type(key);
  return table;
}

const look = ({ editor, marks }) =>
  cellLook(editor, aidsOf(editor, null), cell(0, 0), marks.get(cell(0, 0)));

test("whether digits make one number never depends on time", () => {
  const made = ["34", "12", "122", "20", "3++", "33"].map((keys) => typed(keys).row(0));
  assert.deepEqual(made, ["4", "12", "2", "20", "23", "3"]);
  assert.equal(typed("12", "Number", { most: 9 }).row(0), "2");
  assert.equal(typed("34", "Number", { fixed: { [cell(5, 5)]: "34" } }).row(0), "34");
});

test("a note can hold ten or more, and is taken out by typing it again", () => {
  const notes = ["2132", "102+3"].map((keys) => typed(keys, "Centre").marks.get(`m${cell(0, 0)}`));
  assert.deepEqual(notes, ["13", "3,10,12,"]);
});

test("a filled cell takes no note", () => {
  const table = typed("5");
  table.editor.type("6", "corner");
  assert.equal(table.count, 1);
});

test("cells are added to a selection, and taken out of it", () => {
  const table = typed("");
  for (const x of [2.5, 4.5, 0.5]) table.tap(x, 0.5, "adding");
  table.editor.type("7");
  assert.equal(table.row(0), "  7 7");
  table.tap(2.5, 0.5);
  assert.deepEqual([...aidsOf(table.editor, null).alike], [cell(2, 0), cell(4, 0)]);
});

test("no note covers a cage's sum, and no dot a number", () => {
  const sum = text([0.2, 0.18], "12", 0.26);
  const [, notes] = look(typed("123456789", "Corner", { shapes: [sum], most: 9 }));
  assert.equal(notes.map((note) => note.text.replace(" ", "")).join(""), "123456789");
  assert.ok(!notes.some((note) => overlap(boxOf(note), boxOf(sum))));

  const empty = { ...sign("."), shapes: [{ shape: "disc", at: [0.5, 0.5], radius: 0.1 }] };
  const hitori = new Table({ ...SHADING, empty, shapes: [text([0.5, 0.5], "3")] });
  hitori.tap(0.5, 0.5, "right");
  assert.deepEqual(
    look(hitori).map((shapes) => shapes.length),
    [1, 0],
  );
});
