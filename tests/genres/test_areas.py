"""What tiny boards do not reach by themselves: the encodings of large areas."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from genres.kit.grid import Grid
from genres.kit.notation import puzzle_fields, read_puzzle, text_rows
from genres.kit.sat.model import Model
from genres.kit.sat.search import Search
from genres.kit.solving.proof import Verdict, prove, solutions
from tests.genres.cases import SCALE, cave, fillomino, kurotto, nurikabe, twilight_cave

FILLOMINO = find_genre("fillomino")
NURIKABE = find_genre("nurikabe")

AS_IF_LARGE = {
    "shared": {"kit.sat.constraints.flood.SHARED_SIZE": 0},
    "patched": {"kit.sat.constraints.flood.PATCHED_SIZE": 0, "kit.rules.sizes.THIN_SEA": 1},
    "lazy": {
        "kit.sat.constraints.flood.MOST_STEPS": 0,
        "kit.sat.constraints.large_areas._GUESS": 0.01,
    },
    "counted late": {
        "kit.sat.constraints.flood.MOST_STEPS": 0,
        "kit.sat.constraints.large_areas.PATIENCE": 1,
        "kit.sat.constraints.large_areas._GUESS": 10,
    },
}


@pytest.fixture(params=AS_IF_LARGE)
def rng(request, monkeypatch):
    """With it, the smallest areas are encoded in one of the ways meant for large ones."""
    for name, value in {"kit.rules.sizes.LARGE_ISLAND": 0, **AS_IF_LARGE[request.param]}.items():
        monkeypatch.setattr(f"genres.{name}", value)
    return Random(request.param)


@pytest.mark.parametrize(
    "module", [fillomino, kurotto, nurikabe, twilight_cave], ids=lambda m: m.__name__
)
def test_encodings_for_large_areas_agree_with_search(module, rng):
    cases = module.CASES
    for _ in range(15 * SCALE):
        grid = Grid(*rng.choice([(3, 3), (2, 5), (1, 7)]))
        puzzle = cases.random_puzzle(rng, grid)
        expected = sorted(text_rows(grid, board) for board in cases.search(puzzle))
        found = sorted(text_rows(grid, board) for board in solutions(puzzle))
        assert found == expected, puzzle_fields(puzzle)


def test_sight_lines_of_a_large_grid_agree_with_search(monkeypatch):
    monkeypatch.setattr("genres.kit.rules.counts.MOST_PLAIN_CELLS", 0)
    rng, grid = Random(0), Grid(3, 3)
    for _ in range(30 * SCALE):
        puzzle = cave.CASES.random_puzzle(rng, grid)
        expected = sorted(text_rows(grid, board) for board in cave.CASES.search(puzzle))
        assert sorted(text_rows(grid, board) for board in solutions(puzzle)) == expected


def test_no_sea_is_lost_among_islands_that_meet(rng):
    """Rings need more room than exhaustive search has, so the plain rules are the judge."""
    plain = replace(NURIKABE)
    vars(plain)["shortcuts"] = ()
    for _ in range(6 * SCALE):
        grid = Grid(5, rng.choice([5, 6]))
        dark = [(row, col) for row, col in grid.cells if (row + col) % 2]
        vague = Puzzle(plain, grid, dict.fromkeys(rng.sample(dark, 4), Number(None)))
        for planted in islice(solutions(vague), 1):
            sizes = dict(NURIKABE.true_clues(vague, planted))
            expected, found = (
                sorted(text_rows(grid, board) for board in solutions(Puzzle(genre, grid, sizes)))
                for genre in (plain, NURIKABE)
            )
            assert text_rows(grid, planted) in found
            assert found == expected, sizes


def test_a_fillomino_region_without_a_clue_has_no_cap():
    puzzle = read_puzzle(FILLOMINO, "1" + " ." * 39 + " 1")
    whole = dict.fromkeys(puzzle.grid.cells, "39") | dict.fromkeys(puzzle.clues, "1")
    assert allows(puzzle, whole)


def test_many_equal_numbers_share_one_large_region():
    grid = Grid(16, 16)
    clues = {(row, col): Number(255) for row, col in grid.cells if row % 2 and col % 2}
    proof = prove(Puzzle(FILLOMINO, grid, {**clues, (0, 0): Number(1)}))
    assert proof.verdict is Verdict.UNIQUE
    assert set(proof.solutions[0].values()) == {"1", "255"}


def test_an_island_may_fill_a_large_grid():
    proof = prove(Puzzle(NURIKABE, Grid(40, 40), {(20, 20): Number(1600)}))
    assert proof.verdict is Verdict.UNIQUE
    assert set(proof.solutions[0].values()) == {"."}


def allows(puzzle, solution):
    model = Model()
    spelling = puzzle.genre.encode(model, puzzle).spell(solution)
    with Search(model) as found:
        return found.find([literal for cell in spelling.values() for literal in cell]) is not None
