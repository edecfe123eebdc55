"""Puzzles that ask for more cells than they have."""

from random import Random

import pytest

from genres import find_genre
from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.givens.clues import Number
from genres.kit.grid import Grid
from genres.kit.notation import read_puzzle
from genres.kit.solving.proof import Proof, Verdict, prove, solutions

FILLOMINO = find_genre("fillomino")
NURIKABE = find_genre("nurikabe")


def test_an_overfull_nurikabe_has_no_solution_and_is_never_searched(monkeypatch):
    monkeypatch.delattr(Genre, "encode")
    puzzle = read_puzzle(NURIKABE, "5 . .\n. . .\n4 . ?")
    assert prove(puzzle) == Proof(Verdict.NONE, (), "its islands need 10 cells, and the grid has 9")


@pytest.mark.parametrize("genre", [FILLOMINO, NURIKABE], ids=lambda g: g.name)
def test_only_a_puzzle_without_a_solution_is_refuted(genre):
    rng, grid = Random(1), Grid(2, 3)
    clues = [Number(value) for value in (None, *range(1, 7))]
    puzzles = [
        Puzzle(genre, grid, {cell: rng.choice(clues) for cell in rng.sample(grid.cells, count)})
        for count in (1, 2, 3) * 40
    ]
    refuted = list(filter(genre.refute, puzzles))
    assert refuted
    assert not any(any(solutions(puzzle)) for puzzle in refuted)
