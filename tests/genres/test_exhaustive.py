"""SAT against exhaustive search. Only this can catch a clause too many: a false "unique".

For a longer run, set GRIDMASTER_EXHAUSTIVE to how many times more boards to try.
"""

from dataclasses import replace
from random import Random

import pytest

from genres.kit.grid import Grid
from genres.kit.notation import puzzle_fields, read_puzzle, text_rows
from genres.kit.proof import solutions
from tests.genres.cases import SCALE, all_cases


def search(cases, puzzle):
    return [board for board in cases.boards(puzzle) if not any(cases.genre.check(puzzle, board))]


def random_puzzle(cases, rng, grid):
    """Some clues that fit one solution, and now and then one that need not."""
    genre = cases.genre
    puzzle = cases.blank(rng, grid)
    clues = dict(puzzle.clues)
    if genre.true_clues and (found := search(cases, puzzle)):
        share = rng.choice((0, 0.15, 0.3, 0.6, 1))
        fitting = list(genre.true_clues(puzzle, rng.choice(found)))
        rng.shuffle(fitting)
        clues.update(fitting[: round(share * len(fitting))])
    if cases.clues:
        unchecked = replace(genre, validate=None, default_regions=None)
        pool = list(read_puzzle(unchecked, cases.clues).clues.values())
        for _ in range(rng.choice((0, 0, 1, 1, 2))):
            clues[rng.choice(grid.cells)] = rng.choice(pool)
    return replace(puzzle, clues=clues)


@pytest.mark.parametrize("cases", all_cases(), ids=lambda cases: cases.genre.name)
def test_sat_finds_just_the_solutions_that_search_does(cases):
    genre, counts = cases.genre, set()
    rng = Random(genre.name)
    for turn in range(cases.rounds * SCALE):
        grid = Grid(*cases.sizes[turn % len(cases.sizes)])
        puzzle = random_puzzle(cases, rng, grid)
        expected = sorted(text_rows(grid, board) for board in search(cases, puzzle))
        found = sorted(text_rows(grid, board) for board in solutions(puzzle))
        assert found == expected, puzzle_fields(puzzle)
        if expected and genre.validate:
            assert not list(genre.validate(puzzle)), puzzle_fields(puzzle)
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}, "the boards must include impossible, unique and ambiguous ones"
