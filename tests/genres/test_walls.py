"""Fillomino with given walls."""

from dataclasses import replace

import pytest

from genres import find_genre
from genres.kit.declaring.puzzle import InvalidPuzzleError
from genres.kit.drawing import as_text
from genres.kit.notation import puzzle_fields, read_puzzle

CAVE = find_genre("cave")
FILLOMINO = find_genre("fillomino")
GIVEN_WALLS = FILLOMINO.rules[3]

WALLED = read_puzzle(FILLOMINO, ". . .\n. . .", parts={"walls": "r2c3-r1c3, R1C1-R1C2"})


def test_walls_are_written_and_explained_only_where_there_are_some():
    bare = replace(WALLED, parts={})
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
        read_puzzle(genre, ". .\n. .", parts={"walls": walls})
