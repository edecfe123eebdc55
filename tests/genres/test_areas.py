"""What tiny boards do not reach by themselves: the encodings of large areas."""

from random import Random

import pytest

from genres.fillomino import FILLOMINO
from genres.kit.clues import Number
from genres.kit.constraints import flood
from genres.kit.grid import Grid
from genres.kit.model import Model
from genres.kit.notation import puzzle_fields, read_puzzle, text_rows
from genres.kit.proof import Verdict, prove, solutions
from genres.kit.puzzle import Puzzle
from genres.kit.search import Search
from genres.nurikabe import NURIKABE
from tests.genres.cases import SCALE, fillomino, kurotto, twilight_cave


@pytest.mark.parametrize("threshold", ["SHARED_SIZE", "MOST_STEPS"])
@pytest.mark.parametrize("module", [fillomino, kurotto, twilight_cave], ids=lambda m: m.__name__)
def test_encodings_for_large_areas_agree_with_search(module, threshold, monkeypatch):
    monkeypatch.setattr(flood, threshold, 0)
    cases, rng = module.CASES, Random(threshold)
    for _ in range(30 * SCALE):
        grid = Grid(*rng.choice([(3, 3), (2, 5), (1, 7)]))
        puzzle = cases.random_puzzle(rng, grid)
        expected = sorted(text_rows(grid, board) for board in cases.search(puzzle))
        found = sorted(text_rows(grid, board) for board in solutions(puzzle))
        assert found == expected, puzzle_fields(puzzle)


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
