"""What setters may add to the genres that divide the grid, and how their clues are typed."""

from dataclasses import replace
from random import Random

import pytest

from genres import find_genre
from genres.kit.declaring.puzzle import InvalidPuzzleError
from genres.kit.grid import Grid
from genres.kit.language.fields import read_definition
from genres.kit.notation import puzzle_fields, read_puzzle, text_rows
from genres.kit.solving.proof import prove, solutions
from genres.kit.solving.typed import read_typed
from tests.genres.cases import SCALE, Cases
from tests.genres.mixtures import bare_puzzle, fillings
from tests.genres.test_exhaustive import listed, switched_solutions
from tests.genres.test_mixtures import searched, with_true_clues

HOLES = "black cells are holes"
ODD = "white circles are odd"


def varied(base, *rules):
    fields = {"base": base, "rules": [*rules]}
    return read_definition("own", fields, lambda name: find_genre(name).origin, own=True).genre()


@pytest.mark.parametrize(
    "rules",
    [
        [HOLES],
        [HOLES, ODD],
        ["a sign between two cells points at the smaller number"],
        ["a cage's number is the sum in its cage"],
        ["an outside number counts the buildings seen from its side"],
        ["no number repeats in any cage", "each region has at most 4 cells"],
        ["odd cells are connected"],
    ],
)
def test_variants_have_just_the_solutions_that_search_finds(rules, monkeypatch):
    monkeypatch.setattr("genres.kit.sat.constraints.size_numbers._MOST_LISTED", 2)
    genre, rng, solvable = varied("fillomino", *rules), Random(str(rules)), 0
    for _ in range(6 * SCALE):
        grid = Grid(*rng.choice([(2, 3), (3, 2), (1, 6)]))
        blank = Cases(find_genre("fillomino"), (), boards=lambda puzzle: [])
        puzzle = bare_puzzle(rng, blank, genre, grid)
        puzzle = replace(puzzle, clues={})
        every = fillings(puzzle)
        if found := searched(puzzle, every):
            puzzle = with_true_clues(rng, puzzle, found)
        expected = listed(puzzle, searched(puzzle, every))
        assert listed(puzzle, solutions(puzzle)) == expected, puzzle_fields(puzzle)
        assert listed(puzzle, switched_solutions(puzzle)) == expected, puzzle_fields(puzzle)
        solvable += bool(expected)
    assert solvable


def test_a_rectangle_never_covers_a_hole():
    puzzle = read_puzzle(varied("shikaku", HOLES), "2 # .\n. 1 2\n? . .")
    (solution,) = prove(puzzle).solutions
    assert text_rows(puzzle.grid, solution) == ["1 . 2", "1 3 2", "4 4 4"]


def test_numbers_that_rules_read_need_a_limit_on_a_large_grid():
    blank = "\n".join([". " * 16] * 16)
    with pytest.raises(InvalidPuzzleError, match="each region has at most 81 cells"):
        read_puzzle(varied("fillomino", ODD), blank)
    assert read_puzzle(varied("fillomino", ODD, "each region has at most 9 cells"), blank)


@pytest.mark.parametrize(
    ("genre", "typed", "fields"),
    [
        ("tatamibari", "— . ｜\n_ I +", {"grid": "- . |\n. | +"}),
        ("sashigane", "○ ← 4\n? . O", {"grid": "o < 4\no . o"}),
        ("compass", "2↑0→ X\nn1,w12 3D", {"grid": "2^0> x\n1^12< 3v"}),
        ("double-choco", "G2 .\n# 2", {"grid": "2 .\n. 2", "grey": "# .\n# ."}),
        ("pentominous", "v # .\n. . P", {"grid": "V . .\n. . P", "holes": "R1C2"}),
    ],
)
def test_clues_are_read_as_people_type_them(genre, typed, fields):
    puzzle = read_typed(find_genre(genre), typed, None, {}, {})
    assert puzzle_fields(puzzle) == {"genre": genre, **fields}


@pytest.mark.parametrize(
    ("genre", "typed"), [("compass", "1^2^ ."), ("compass", "12 ."), ("pentominous", "O . . . .")]
)
def test_a_clue_that_means_nothing_is_refused(genre, typed):
    with pytest.raises(InvalidPuzzleError):
        read_typed(find_genre(genre), typed, None, {}, {})
