"""What the shared tests need to know of each genre: a module here with a `CASES`."""

import pkgutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from importlib import import_module
from itertools import product
from random import Random

from genres.kit.genre import Genre, Rule
from genres.kit.grid import Grid
from genres.kit.notation import read_puzzle, read_solution
from genres.kit.puzzle import Options, Puzzle, Solution

TINY = ((1, 1), (1, 2), (1, 5), (4, 1), (2, 2), (2, 3), (4, 2), (3, 3), (3, 3), (3, 3), (3, 4))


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


def all_cases() -> list[Cases]:
    modules = pkgutil.iter_modules(__path__)
    return [import_module(f"{__name__}.{module.name}").CASES for module in modules]
