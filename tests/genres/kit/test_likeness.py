"""A puzzle is known however it is turned, and by its clues in any genre."""

import json
import random
import re

import pytest

from bot.core.record.likenesses import resemblance
from bot.core.record.overlaps import overlapping
from genres import all_genres, find_genre
from genres.kit.drawing.likeness import likeness, views
from genres.kit.notation import puzzle_fields, read_example, read_fields

BLANK = ". . . ./. . . ./. . . ./. . . ."
SUDOKU = "1 . . 4 . ./. 5 . . 2 3/2 . 4 . . 1/. 6 . 2 3 ./3 . 5 . . 2/. 1 . 3 4 ."


def read(genre, grid=None, **fields):
    return read_fields(find_genre(genre), fields | ({"grid": grid} if grid else {}))


def turned(text, quarter):
    """A quarter turn clockwise, or else left for right."""
    rows = [line.split() for line in text.splitlines()]
    rows = zip(*rows[::-1], strict=True) if quarter else (row[::-1] for row in rows)
    arrows = str.maketrans("^>v<", ">v<^" if quarter else "^<v>")
    return "\n".join(map(" ".join, rows)).translate(arrows)


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_clues_and_regions_turn_in_every_genre(genre):
    puzzle = read_example(genre, genre.examples[0])
    fields = puzzle_fields(puzzle)
    assert len(views(puzzle)[0]) > 1  # More than its size.
    for quarter in (True, True, True, False, True, True, True) * (not puzzle.parts):
        fields |= {n: turned(fields[n], quarter) for n in ("grid", "regions") if n in fields}
        assert likeness(read_fields(genre, fields)) == likeness(puzzle)


def cages(*written):
    return {"grid": BLANK, "cages": [{"sum": total, "cells": cells} for total, cells in written]}


def outside(grid=None, fleet=None, **sides):
    return {"grid": grid, "outside": sides} | ({"fleet": fleet} if fleet else {})


@pytest.mark.parametrize(
    ("genre", "one", "copy", "other"),
    [
        (
            "sudoku",
            cages((6, "R1C1 R1C2 R2C2"), (7, "R3C1 R4C1")),
            cages((6, "R4C4 R4C3 R3C3"), (7, "R2C4 R1C4")),
            cages((6, "R1C1 R1C2 R2C1"), (7, "R3C1 R4C1")),
        ),
        (
            "sudoku",
            {"grid": BLANK, "thermometers": ["R1C1 R1C2 R2C3"]},
            {"grid": BLANK, "thermometers": ["R1C4 R2C4 R3C3"]},
            {"grid": BLANK, "thermometers": ["R2C3 R1C2 R1C1"]},
        ),
        (
            "nonogram",
            outside(top="1 2,1 4 1,1 2,1 1", left="1,1 2,1 3 3 1,2"),
            outside(top="1 1,2 1,1 4 1,2 1", left="2,1 3 3 1,2 1,1"),
            outside(top="1 2,1 4 1,1 1 2,1", left="1,1 2,1 3 3 1,2"),
        ),
        (
            "skyscrapers",
            outside(BLANK, top=". 3 . .", left=". . 4 .", right=". 2 . ."),
            outside(BLANK, right=". 3 . .", top=". 4 . .", bottom=". . 2 ."),
            outside(BLANK, top=". 3 . .", left=". . 4 .", right="2 . . ."),
        ),
        (
            "battleships",
            outside("< . . ./. . . ./. . . ./. . . .", "2 1", top="1 1 0 1", left="2 0 1 0"),
            outside(". . . ^/. . . ./. . . ./. . . .", "2 1", top="0 1 0 2", left="1 1 0 1"),
            outside("^ . . ./. . . ./. . . ./. . . .", "2 1", top="1 1 0 1", left="2 0 1 0"),
        ),
        (
            "kakuro",
            {"grid": r"# 4\ 9\ #/\3 . . 4\/\9 . . ./# \5 . ."},
            {"grid": r"# # 9\ 4\/# 4\3 . ./\9 . . ./\5 . . #"},
            {"grid": r"# 4\ 8\ #/\3 . . 4\/\8 . . ./# \5 . ."},
        ),
        (
            "spiral-galaxies",
            {"grid": "o v ./. . o/. . ."},
            {"grid": ". . ./o v ./. . o"},
            {"grid": "o . ./. v o/. . ."},
        ),
        (
            "yajilin",
            {"grid": "1> . . ./. . . ./. . 0^ ./. . . ."},
            {"grid": ". . . ./. 0v . ./. . . ./. . . 1<"},
            {"grid": "1> . . ./. . . ./. . 0< ./. . . ."},
        ),
    ],
)
def test_parts_and_arrows_turn_too(genre, one, copy, other):
    one, copy, other = (likeness(read(genre, **fields)) for fields in (one, copy, other))
    assert one == copy != other


def test_the_same_clues_under_other_rules_are_another_puzzle_that_resembles_it():
    cave, kuromasu = (
        read(name, "2 . . 3/. . 4 ./. 5 . ./. . . 2") for name in ("cave", "kuromasu")
    )
    assert likeness(cave) != likeness(kuromasu)
    assert resemblance(views(cave), views(kuromasu)[3]) == 1


@pytest.mark.parametrize(
    "disguised",
    [
        SUDOKU.replace("1", ".", 1),
        SUDOKU.replace("6", "4"),
        SUDOKU.replace("1 . . 4 . .", "1 2 3 4 5 6"),
        SUDOKU.translate(str.maketrans("123456", "234561")),
    ],
)
def test_a_grid_that_is_touched_up_still_resembles_itself(disguised):
    assert resemblance(views(read("sudoku", disguised)), views(read("sudoku", SUDOKU))[5])


@pytest.mark.parametrize(("genre", "clues"), [("slitherlink", "0123.."), ("masyu", "wb....")])
def test_grids_made_at_random_do_not_resemble_each_other(genre, clues):
    rng = random.Random(1)
    grids = ("/".join(" ".join(rng.choices(clues, k=6)) for _ in range(6)) for _ in range(25))
    seen = [views(read(genre, grid)) for grid in grids]
    assert not any(resemblance(one, other[0]) for one in seen for other in seen if one != other)
    known = [(number, json.dumps(each[0])) for number, each in enumerate(seen)]
    assert [overlapping(each, known) for each in seen[:8]] == [{number} for number in range(8)]


def overlaps(one, other):
    return overlapping(views(one), [(1, json.dumps(views(other)[0]))]) == {1}


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: [*rows, "." * 6],
        lambda rows: ["." * 8, *(f".{row}." for row in rows)],
        lambda rows: [row[1:] for row in rows[:-1]],
        lambda rows: [row[::-1] for row in rows[:4]],
        lambda rows: [row.translate(str.maketrans("23", "..")) for row in rows],
        lambda rows: [row.translate(str.maketrans("234", "???")) for row in rows],
        lambda rows: [f"{row}.2.3.." for row in rows],
    ],
)
def test_a_grid_is_known_padded_cropped_or_with_fewer_clues(change):
    rows = SUDOKU.replace("1", "7").replace(" ", "").split("/")
    live, copy = (read("cave", "/".join(map(" ".join, each))) for each in (rows, change(rows)))
    assert overlaps(copy, live)


def test_clues_beside_the_grid_are_known_with_a_line_added():
    sides = {"top": "1,2 3 4 1,1 5 2,2", "left": "3,1 4 2,2 5 1,2 1"}
    padded = {"top": f"0 {sides['top']}", "left": f"{sides['left']} 0"}
    assert overlaps(read("nonogram", outside=padded), read("nonogram", outside=sides))


def test_a_pattern_of_places_is_no_copy():
    live = read("sudoku", SUDOKU)
    assert not overlaps(read("sudoku", re.sub("[2-6]", "?", SUDOKU).replace("1", "?", 2)), live)
