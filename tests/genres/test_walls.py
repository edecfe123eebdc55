"""Fillomino with given walls."""

from dataclasses import replace
from random import Random

import pytest

from genres.cave import CAVE
from genres.checkered_fillomino import CHECKERED_FILLOMINO
from genres.fillomino import FILLOMINO, GIVEN_WALLS
from genres.kit.clues import Number
from genres.kit.drawing import as_text
from genres.kit.grid import Grid
from genres.kit.notation import puzzle_fields, read_puzzle, read_solution
from genres.kit.proof import solutions
from genres.kit.puzzle import InvalidPuzzleError, Puzzle
from tests.genres.cases.fillomino import numberings

WALLED = read_puzzle(FILLOMINO, ". . .\n. . .", walls="r2c3-r1c3, R1C1-R1C2")


@pytest.mark.parametrize("genre", [FILLOMINO, CHECKERED_FILLOMINO], ids=lambda genre: genre.name)
def test_the_solver_finds_what_exhaustive_search_does(genre):
    rng, grid = Random(1), Grid(2, 4)
    for _ in range(25):
        clues = {cell: Number(rng.randint(1, 4)) for cell in rng.sample(grid.cells, 1)}
        puzzle = Puzzle(genre, grid, clues, walls=frozenset(rng.sample(grid.pairs, 3)))
        wanted = [board for board in numberings(puzzle) if not any(genre.check(puzzle, board))]
        found = list(solutions(puzzle))
        assert len(found) == len(wanted)
        assert all(board in wanted for board in found)


def test_the_checker_refuses_a_wall_inside_a_region():
    assert list(FILLOMINO.check(WALLED, read_solution("6 6 6\n6 6 6"))) == [GIVEN_WALLS]


def test_walls_are_written_and_explained_only_where_there_are_some():
    bare = replace(WALLED, walls=frozenset())
    assert puzzle_fields(WALLED) == puzzle_fields(bare) | {"walls": "R1C1-R1C2 R1C3-R2C3"}
    assert set(puzzle_fields(bare)) == {"genre", "grid"}
    assert WALLED.rules == [*bare.rules, GIVEN_WALLS.text]


def test_walls_are_drawn():
    assert as_text(WALLED).splitlines()[1:3] == ["│ · │ ·   · │", "│   ╵   ╶───┤"]


@pytest.mark.parametrize(
    ("genre", "walls", "why"),
    [
        (FILLOMINO, "R1C1-R2C2", "is not a wall"),
        (FILLOMINO, "R1C2-R1C3", "is not a wall"),
        (CAVE, "R1C1-R1C2", "has no given walls"),
    ],
)
def test_walls_that_cannot_be(genre, walls, why):
    with pytest.raises(InvalidPuzzleError, match=why):
        read_puzzle(genre, ". .\n. .", walls=walls)
