"""Given walls: in Fillomino, and inside regions."""

from dataclasses import replace

import pytest

from genres import find_genre
from genres.kit.declaring.puzzle import InvalidPuzzleError
from genres.kit.drawing import as_text
from genres.kit.links import write_links
from genres.kit.notation import puzzle_fields, read_puzzle
from tests.genres.kit.links.helpers import read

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


@pytest.mark.parametrize("path", ["heyawake/3/2/g01", "lits/3/2/g0", "country/3/2/g04"])
def test_a_wall_inside_a_region_is_read_and_written(path):
    puzzle = read(url := f"https://puzz.link/p?{path}")
    assert puzzle_fields(puzzle)["walls"] == "R1C1-R1C2"
    links = write_links(puzzle, None)
    assert (links["puzzlink"], read(links["penpa"])) == (url, puzzle)


def test_a_wall_that_no_rule_heeds_is_left_out():
    assert read("https://puzz.link/p?aqre/3/2/g01") == read("https://puzz.link/p?aqre/3/2/001")


def test_a_border_is_no_wall():
    with pytest.raises(InvalidPuzzleError, match="region's border"):
        read_puzzle(find_genre("heyawake"), ". .", "A B", parts={"walls": "R1C1-R1C2"})
