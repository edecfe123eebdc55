"""Boards too big to search: a solution made without SAT must survive every clause and cut."""

from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from genres.kit.grid import Grid
from genres.kit.model import Model
from genres.kit.notation import puzzle_fields
from genres.kit.proof import solutions
from genres.kit.search import Search
from tests.genres.cases import SCALE, all_cases, shadings

FREE_SHADINGS = [c for c in all_cases() if c.boards is shadings and not c.start]


def wander(rng, puzzle):
    """Flips cells at random, keeping each change that the checker allows."""
    board = dict(next(solutions(puzzle)))
    for cell in rng.choices(puzzle.grid.cells, k=600):
        changed = board | {cell: "#" if board[cell] == "." else "."}
        if not any(puzzle.genre.check(puzzle, changed)):
            board = changed
    return board


@pytest.mark.parametrize("cases", FREE_SHADINGS, ids=lambda cases: cases.genre.name)
def test_a_planted_solution_is_still_there_after_a_search_for_others(cases):
    genre, rng = cases.genre, Random(cases.genre.name)
    for _ in range(3 * SCALE):
        blank = cases.blank(rng, Grid(rng.randint(5, 8), rng.randint(5, 8)))
        planted = wander(rng, blank)
        puzzle, fitting = blank, list(genre.true_clues(blank, planted))
        for cell, clue in rng.sample(fitting, min(len(fitting), 10)):
            clued = replace(puzzle, clues={**puzzle.clues, cell: clue})
            puzzle = puzzle if any(genre.check(clued, planted)) else clued

        model = Model()
        spelling = list(chain(*genre.encode(model, puzzle).spell(planted).values()))
        with Search(model) as search:
            for literal in spelling:
                search.find([-literal])
            assert search.find(spelling) is not None, puzzle_fields(puzzle)
