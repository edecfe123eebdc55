"""f-puzzles' data, as a Sudoku to prove."""

import json

import pytest

from genres import all_genres
from genres.kit.links import LinkError, WordingError, link_text, read_link
from genres.kit.links.sudokupad.lzstring import compress
from genres.kit.notation import puzzle_fields

PATH = ["R1C1", "R2C2", "R2C3"]
LINES, PAIR = [{"lines": [PATH]}], ["R1C2", "R1C1"]


def link(cells=(), prefix="fpuzzles", **data):
    grid = [[dict(cells).get((row, col), {}) for col in range(4)] for row in range(4)]
    return f"https://sudokupad.app/{prefix}{compress(json.dumps({'size': 4, 'grid': grid} | data))}"


def fields(cells=(), **data):
    return puzzle_fields(read_link(link(cells, **data), all_genres()))


def test_only_givens_are_clues():
    cells = {(0, 0): {"value": 1, "given": True}, (0, 1): {"value": 2, "centerPencilMarks": [3]}}
    assert fields(cells, solution=[1] * 16, odd=[], antiking=False) == {
        "genre": "sudoku",
        "grid": "1 . . .\n. . . .\n. . . .\n. . . .",
    }


@pytest.mark.parametrize(
    ("data", "ours"),
    [
        (
            {"killercage": [{"cells": PAIR, "value": "3"}]},
            {"cages": [{"sum": 3, "cells": "R1C1 R1C2"}]},
        ),
        ({"thermometer": LINES}, {"thermometers": ["R1C1 R2C2 R2C3"]}),
        (
            {"arrow": [{"cells": PAIR, "lines": [PATH]}]},
            {"arrows": [{"R1C1 R1C2": "R1C1 R2C2 R2C3"}]},
        ),
        ({"ratio": [{"cells": PAIR, "value": "3"}]}, {"black_dots": [{"3": "R1C1-R1C2"}]}),
        ({"whispers": [{"lines": [PAIR], "value": "3"}]}, {"whispers": [{"3": "R1C1 R1C2"}]}),
        ({"whispers": [{"lines": [PAIR], "value": "2"}]}, {"whispers": ["R1C1 R1C2"]}),
        (
            {"renban": LINES, "line": [{"lines": [PATH], "isNewConstraint": True}]},
            {"renbans": ["R1C1 R2C2 R2C3"]},
        ),
        (
            {"littlekillersum": [{"cell": "R3C0", "direction": "UR", "value": "5"}]},
            {"little_killers": [{"5": "R2C1 R1C2"}]},
        ),
        ({"sandwichsum": [{"cell": "R2C5", "value": "0"}]}, {"sandwiches": {"left": ". 0 . ."}}),
        ({"diagonal+": True}, {"diagonal": "rising"}),
        ({"diagonal+": True, "diagonal-": True}, {"variants": ["diagonal"]}),
        ({"nonconsecutive": True}, {"variants": ["non-consecutive"]}),
        (
            {"nonconsecutive": True, "ratio": [{"cells": PAIR}]},
            {"variants": ["all-white-dots"], "black_dots": ["R1C1-R1C2"]},
        ),
        ({"negative": ["xv", "ratio"]}, {"variants": ["all-black-dots", "all-xv"]}),
    ],
)
def test_constraints_are_read(data, ours):
    assert fields(**data) == fields() | ours


def test_regions_in_pieces_become_extra_regions():
    found = fields({(0, 0): {"region": 3}, (3, 3): {"region": 0}})
    assert found["regions"] == "0 0 0 0\n1 1 1 1\n2 2 2 2\n3 3 3 3"
    assert found["extra_regions"][:2] == ["R1C1 R3C3 R3C4 R4C3", "R1C2 R2C1 R2C2 R4C4"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"text": [{"cells": PAIR, "value": ">"}]}, "only drawn"),
        ({"line": [{"lines": [PATH], "fromConstraint": "Renban"}]}, "only drawn"),
        ({"cage": [{"cells": PAIR, "value": "7"}]}, "only drawn"),
        ({"cells": {(0, 1): {"c": "#A8A8A8"}}}, "a colour at R1C2"),
        ({"cells": {(0, 1): {"givenPencilMarks": [1]}}}, "givenPencilMarks"),
        ({"cells": {(0, 1): {"region": 1}}}, "a region of 3 cells"),
        ({"cage": [{"value": "FOW"}]}, "fog"),
        ({"killercage": [{"cells": PAIR, "unique": False}]}, "unique"),
        ({"clone": [{"cells": PAIR}]}, "clone"),
        ({"killercage": [{"cells": PAIR, "value": "<5"}]}, "not a number"),
        ({"sandwichsum": [{"cell": "R0C1"}]}, "not a number"),
        ({"xv": [{"cells": PAIR}]}, "neither X nor V"),
        ({"renban": [{"lines": [["R1C1", "R9C9"]]}]}, "off the grid"),
        ({"renban": [3]}, "damaged"),
        ({"size": 5}, "damaged"),
        ({"prefix": "scl"}, "only a drawing"),
    ],
)
def test_what_cannot_be_proved_is_refused_by_name(data, words):
    with pytest.raises(LinkError, match=words):
        read_link(link(**data), all_genres(), plain=True)


MIXED = {"thermometer": LINES, "antiknight": True, "killercage": [{"cells": PAIR, "value": "5"}]}


@pytest.mark.parametrize(
    "text",
    [
        "Normal sudoku rules apply. Put 1-4 once in every row, column and 2x2 box.",
        "Thermo: numbers increase from the bulb.",
        "Equal digits can't be a knight's move apart, and cages show their totals.",
        "Made for my sister. Have fun!",
    ],
)
def test_a_retelling_raises_no_doubt(text):
    assert fields(ruleset=text, **MIXED) == fields(**MIXED)


@pytest.mark.parametrize(
    "text",
    [
        "Cells a knight's move apart cannot sum to 5.",
        "Digits may repeat in cages.",
        "Digits decrease along thermometers.",
        "Digits on thermometers may stay the same.",
        "Digits in cages are consecutive.",
        "Antiking.",
        "Ziffern dürfen sich nicht berühren.",
        "One clue in the grid is wrong.",
    ],
)
def test_any_other_rule_is_put_to_the_setter(text):
    url = link(ruleset=f"Normal rules apply.\n{text}", title="Mine", **MIXED)
    with pytest.raises(WordingError, match=text[:20]):
        read_link(url, all_genres())
    assert puzzle_fields(read_link(url, all_genres(), plain=True)) == fields(**MIXED)
    assert link_text(url) == f"Mine\nNormal rules apply.\n{text}"
