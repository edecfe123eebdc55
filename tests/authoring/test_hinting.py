"""Hints from a player's marks on the board, for every kind of mark."""

import json

import pytest

from bot.authoring.proving import freezing, hinting
from bot.core import drawings, grids
from genres import every_genre
from genres.kit.drawing.playable import entered
from genres.kit.explaining import prompts
from genres.kit.explaining.entering import RightMarks
from genres.kit.explaining.walk import explain

GENRES = ("cave", "masyu", "yajilin", "bag", "slitherlink", "four-winds", "hashi", "sudoku")
GENRES += ("fillomino", "shikaku", "nanro", "shakashaka", "yin-yang", "easy-as-abc", "akari")
"""One for each way of marking a board."""


@pytest.fixture(scope="module", params=GENRES)
def sheet(request):
    return freezing.freeze_example(every_genre()[request.param]).sheet


def test_copying_each_hint_solves_it(sheet):
    solved, layout = freezing.thawed(sheet.source), grids.layout_of(sheet.board)
    puzzle, solution, marks = solved.puzzle, solved.solution, {}
    right = RightMarks(puzzle, solution)
    while (found := prompts.onward(puzzle, solution, marks)).steps:
        marks |= right.after(found, len(found.steps))
        assert not prompts.wrong_marks(puzzle, solution, marks)
    numbered = {row * layout.width + col: text for (row, col), text in marks.items()}
    assert drawings.read_grid(layout, numbered) == sheet.key.grid


def test_a_wrong_mark_is_pointed_out_first(sheet):
    solved = freezing.thawed(sheet.source)
    marks = entered(solved.puzzle, solved.solution)
    assert hinting.from_marks(sheet.source, [*marks.items()])[0].heading != "A slip"
    spot = min(marks)
    marks[spot] = "#" if marks[spot] == "." else "."
    [slip] = hinting.from_marks(sheet.source, [*marks.items()])
    (left, top), (right, bottom) = slip.shapes[0]["corner"], slip.shapes[0]["opposite"]
    assert round(top + bottom) * grids.layout_of(sheet.board).width + round(left + right) == spot


@pytest.mark.parametrize("sheet", ["cave", "hashi"], indirect=True)
def test_a_walkthrough_is_stored_whole_and_tells_no_mark_early(sheet):
    solved = freezing.thawed(sheet.source)
    packed, _ = hinting.work_out(sheet.source)
    assert hinting.unpack(packed) == explain(solved.puzzle, solved.solution)
    where, why, cells = (hinting.leaf(sheet.source, packed, 0, n, png=False) for n in range(3))
    assert where.shapes == why.shapes != cells.shapes
    assert json.dumps(where.shapes).count('"pen"') < json.dumps(cells.shapes).count('"pen"')
