"""Puzzles of a contest's size, by touch on a phone."""

import random
from itertools import groupby

import pytest

from genres import every_genre
from genres.kit.grid import cell_name
from genres.kit.notation import read_fields
from tests.browser.solver import ClumsySolver
from tests.web.venue import solved

pytestmark = pytest.mark.asyncio(loop_scope="session")

IN_SIGHT = """$$(".band text").filter((text) => {
    const [own, stage] = [text, $("#stage")].map((each) => each.getBoundingClientRect());
    return own.left >= stage.left && own.right <= stage.right && own.top < %f && own.bottom > %f;
}).sort((one, other) => one.getBBox().x - other.getBBox().x).map((text) => text.textContent)"""


def runs(line):
    return [
        [n for n, _ in run] for text, run in groupby(enumerate(line), lambda p: p[1]) if text == "#"
    ]


def nonogram(rows):
    def clues(lines):
        return " ".join(",".join(str(len(run)) for run in runs(line)) for line in lines)

    fields = {"outside": {"left": clues(rows), "top": clues(zip(*rows, strict=True))}}
    solution = {(r, c): text for r, row in enumerate(rows) for c, text in enumerate(row)}
    return solved(read_fields(every_genre()["nonogram"], fields), solution)


def killer():
    digits = {(r, c): (r * 3 + r // 3 + c * 4) % 9 + 1 for r in range(9) for c in range(9)}
    groups = [[(r, c), (r, c + 1)] for r in range(9) for c in range(0, 8, 2)]
    groups += [[(r + n, 8) for n in range(3)] for r in range(0, 9, 3)]
    cages = [{"sum": sum(map(digits.get, g)), "cells": " ".join(map(cell_name, g))} for g in groups]
    rows = [[str(digits[r, c]) if (r + c) % 3 else "." for c in range(9)] for r in range(9)]
    rows[0][:4] = "...."
    fields = {"grid": "\n".join(map(" ".join, rows)), "cages": cages}
    solution = {cell: str(digit) for cell, digit in digits.items()}
    return solved(read_fields(every_genre()["sudoku"], fields), solution)


async def test_a_nonogram_keeps_its_clues_in_sight_when_zoomed(play, album):
    dice = random.Random(1)
    rows = [
        "".join(dice.choice(["#", "####", "..", "."]) for _ in range(15))[:15] for _ in range(15)
    ]
    proved, marks = nonogram(rows)
    ann = ClumsySolver(await play(proved, touch=True), 1)
    for y, row in enumerate(rows):
        for run in runs(row):
            await ann.drag(*((x + 0.5, y + 0.5) for x in sorted({run[0], run[-1]})))
    assert await ann.saved() == marks
    await ann.drag((-0.45, 0.5))
    await ann.device.until('$$(".done").length === 1')
    await ann.device.photograph(album / "nonogram.png")
    await ann.press("Colour")
    await ann.drag((9.5, 9.5), (11.5, 9.5))
    await ann.type("=", "=")
    [(_, y)] = await ann.on_screen([(9.5, 9.5)])
    clues = await ann.device.read(IN_SIGHT % (y, y))
    assert clues == [str(len(run)) for run in runs(rows[9])]
    await ann.device.photograph(album / "nonogram-zoomed.png")
    await ann.press("Submit")
    await ann.device.sees("#heading", "✓ Correct")


async def test_a_killer_sudoku_is_noted_and_solved(play, album):
    proved, marks = killer()
    ann = await play(proved, touch=True)
    for tool, x, keys in ("Corner", 0.5, "1259"), ("Centre", 1.5, "347"), ("Centre", 2.5, "1245"):
        await ann.take(tool)
        await ann.drag((x, 0.5), (x + 1, 0.5))
        await ann.type(*keys)
    await ann.take("Number")
    await ann.drag((4.5, 0.5))
    await ann.device.photograph(album / "killer.png")
    await ann.press("Rules")
    await ann.device.until("!document.getAnimations().length")
    await ann.device.photograph(album / "help.png")
    await ann.press("Close")
    await ClumsySolver(ann, 1).enter(proved.sheet.board, marks)
    await ann.press("Submit")
    await ann.device.sees("#heading", "✓ Correct")
