"""What the cases of genres with regions share."""

from dataclasses import replace

from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from tests.genres.cases import random_regions


def in_rooms(genre, *, size=2):
    """A `start`, whose regions have at least `size` cells on average."""

    def start(rng, grid):
        count = rng.randint(1, max(1, len(grid.cells) // size))
        return Puzzle(genre, grid, regions=random_regions(rng, grid, count))

    return start


def miscounted(rng, puzzle, solution):
    """A `dress` for tiny boards: now and then one region has `?`, or a number that need not fit."""
    if len(puzzle.grid.cells) > 20 or rng.random() < 0.6:
        return puzzle
    number = Number(rng.choice((None, 0, 1, 2, 3, 5)))
    return replace(puzzle, clues={**puzzle.clues, rng.choice(list(puzzle.rooms)): number})
