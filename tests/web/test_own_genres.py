"""A setter's own genre gets a board, with its holes, its second layer and its rules' aids."""

import json

import pytest

from bot.authoring.proving.freezing import board_of
from bot.core import drawings, grids
from genres.kit.drawing.playable import entered, pad_of
from genres.kit.explaining.prompts import wrong_marks
from genres.kit.language.catalogue import own_genres
from genres.kit.notation import read_fields
from genres.kit.solving.proof import prove
from tests.web.venue import example

HOLES = "black cells are holes"
STARS = {"also": "stars", "rules": ["each row has 1 star"]}
CASES = {
    "shading with holes": ({"base": "nurikabe", "rules": [HOLES]}, "2 . .\n. . .\n# . 2"),
    "a loop with holes": (
        {"base": "masyu", "rules": [HOLES]},
        "# . . .\n. . . .\n. . . .\n. . . .",
    ),
    "a loop and stars": ({"base": "masyu", **STARS}, ". . .\n. . .\n. . ."),
    "numbers and stars": ({"base": "sudoku", **STARS}, "1 2 3 4\n. . . .\n. . . .\n. . . ."),
    "shading and stars": ({"base": "nurikabe", **STARS}, "2 . .\n. . .\n. . 2"),
}


@pytest.mark.parametrize("name", CASES)
def test_each_solution_is_entered_as_itself(name):
    definition, grid = CASES[name]
    puzzle = read_fields(own_genres({"own": definition})["own"], {"grid": grid})
    solutions, entries = prove(puzzle).solutions, set()
    for solution in solutions:
        board, right = board_of(puzzle, solution)
        layout, marks = grids.layout_of(board), entered(puzzle, solution)
        assert (len(layout.holes), bool(layout.upper)) == (grid.count("#"), "also" in definition)
        assert drawings.read_grid(layout, marks) == right
        assert not wrong_marks(puzzle, solution, {divmod(s, layout.width): marks[s] for s in marks})
        entries.add(right)
    assert len(entries) == len(solutions) > 0


@pytest.mark.parametrize(
    ("name", "aids"),
    [("akari", ["light"]), ("tents", ["shared_dots", "ties"]), ("minesweeper", [])],
)
def test_an_aid_comes_with_its_rule(name, aids):
    assert json.loads(grids.unpack(example(name)[0].sheet.board))["aids"] == aids
    renamed = own_genres({"own": {"base": name}})["own"]
    assert sorted(pad_of(read_fields(renamed, {"grid": ". .\n. ."})).aids) == aids
