"""What the cases of genres with regions share."""

from dataclasses import replace

from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.walls import enclosed, walls_between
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


def walled(rng, puzzle, solution):
    """Sometimes with walls inside its regions, where the solution allows them."""
    grid, borders, walls = puzzle.grid, walls_between(puzzle.grid, puzzle.regions), set()
    inner = [pair for pair in grid.pairs if pair not in borders]
    for wall in rng.sample(inner, min(len(inner), rng.choice((0, 0, 2, 6)))):
        tried = replace(puzzle, parts={"walls": {*walls, wall}})
        loose = walls_between(grid, enclosed(grid, {*borders, *walls, wall})) == borders
        if loose and not any(puzzle.genre.check(tried, solution)):
            walls.add(wall)
    return replace(puzzle, parts={"walls": frozenset(walls)}) if walls else puzzle


def miscounted_and_walled(rng, puzzle, solution):
    return miscounted(rng, walled(rng, puzzle, solution), solution)
