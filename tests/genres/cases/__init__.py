"""What the shared tests need to know of each genre: a module here with a `CASES`."""

import os
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from itertools import product
from random import Random

from genres.kit.genre import Genre, Rule
from genres.kit.grid import Cell, Grid
from genres.kit.notation import read_puzzle, read_solution
from genres.kit.puzzle import Options, Puzzle, Solution

SCALE = int(os.environ.get("GRIDMASTER_EXHAUSTIVE", "1"))
"""How many times more random boards to try than usual."""

TINY = ((1, 1), (1, 2), (1, 5), (4, 1), (2, 2), (2, 3), (4, 2), (3, 3), (3, 3), (3, 3), (3, 4))
LOOP_SIZES = ((1, 1), (1, 3), (2, 1), (2, 2), (2, 5), (3, 3), (4, 3), (4, 4), (4, 4), (3, 6))


@dataclass(frozen=True)
class Broken:
    """A filled board that breaks this rule and no other. A `/` separates rows."""

    rule: Rule
    grid: str | None
    board: str
    regions: str | None = None
    options: Options = field(default_factory=dict)

    def read(self, genre: Genre) -> tuple[Puzzle, Solution]:
        grid, regions = (text and text.replace("/", "\n") for text in (self.grid, self.regions))
        puzzle = read_puzzle(genre, grid, regions, self.options)
        return puzzle, read_solution(self.board.replace("/", "\n"))


def shadings(puzzle: Puzzle) -> Iterator[Solution]:
    cells = puzzle.grid.cells
    return (dict(zip(cells, texts, strict=True)) for texts in product(".#", repeat=len(cells)))


def loops(puzzle: Puzzle) -> list[Solution]:
    """Every way to draw lines without a loose end: no loop, one, or several."""
    boards: list[dict[Cell, str]] = [{}]
    for row, col in puzzle.grid.cells:
        boards = [
            {**board, (row, col): text}
            for board, text in product(boards, (".", "ns", "ew", "ne", "nw", "se", "sw"))
            if ("n" in text) == ("s" in board.get((row - 1, col), ""))
            and ("w" in text) == ("e" in board.get((row, col - 1), ""))
            and (row + ("s" in text), col + ("e" in text)) in puzzle.grid
        ]
    return boards


def random_regions(rng: Random, grid: Grid, count: int) -> dict[Cell, int]:
    owner = {cell: region for region, cell in enumerate(rng.sample(grid.cells, count))}
    while len(owner) < len(grid.cells):
        cell = rng.choice(list(owner))
        owner.setdefault(rng.choice(grid.neighbours[cell]), owner[cell])
    return {cell: owner[cell] for cell in grid.cells}


@dataclass(frozen=True)
class Cases:
    genre: Genre
    broken: tuple[Broken, ...]
    clues: str = ""
    """Clues to scatter at random, separated by spaces."""
    boards: Callable[[Puzzle], Iterable[Solution]] = shadings
    """Every solution exactly once, among any other filled boards. The checker sifts them."""
    sizes: tuple[tuple[int, int], ...] = TINY
    start: Callable[[Random, Grid], Puzzle] | None = None
    """A puzzle to add clues to, where a blank one will not do: it needs regions, say."""
    rounds: int = 60

    def blank(self, rng: Random, grid: Grid) -> Puzzle:
        if self.start:
            return self.start(rng, grid)
        options = {o.name: rng.choice(o.choices or [o.default]) for o in self.genre.options}
        return Puzzle(self.genre, grid, options=options)


def all_cases() -> list[Cases]:
    modules = pkgutil.iter_modules(__path__)
    return [import_module(f"{__name__}.{module.name}").CASES for module in modules]
