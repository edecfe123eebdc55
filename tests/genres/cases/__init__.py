"""What the shared tests need to know of each genre and variant.

A module here has `CASES`: one `Cases`, or a tuple of them.
"""

import os
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import product
from random import Random

import pytest

from genres.kit.declaring.checks import is_one_loop, loop_cells
from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.encoding import switch_rules
from genres.kit.declaring.puzzle import Genre, Options, Puzzle, Solution
from genres.kit.declaring.rule import Rule
from genres.kit.grid import Cell, Grid
from genres.kit.notation import read_clue, read_puzzle, read_solution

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
    parts: Mapping[str, object] = field(default_factory=dict)

    def read(self, genre: Genre) -> tuple[Puzzle, Solution]:
        grid, regions = (text and text.replace("/", "\n") for text in (self.grid, self.regions))
        puzzle = read_puzzle(genre, grid, regions, self.options, self.parts)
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


def random_loop(rng: Random, grid: Grid) -> dict[Cell, str]:
    """One winding loop through cell centres, made by turning 2x2 blocks inside out."""
    board = dict.fromkeys(grid.cells, ".")
    corners = {(0, 0): "se", (0, 1): "sw", (1, 0): "ne", (1, 1): "nw"}
    for _ in range(12 * len(grid.cells)):
        top, left, changed = rng.randrange(grid.rows - 1), rng.randrange(grid.cols - 1), dict(board)
        for (down, right), flipped in corners.items():
            sides = set(board[top + down, left + right]) ^ set(flipped)
            changed[top + down, left + right] = "".join(s for s in "nsew" if s in sides) or "."
        loop, before = loop_cells(changed), len(loop_cells(board))
        fits = before <= len(loop) <= 0.65 * len(grid.cells)
        if fits and max(map(len, changed.values())) < 3 and is_one_loop(loop):
            board = changed
    return board


def random_regions(rng: Random, grid: Grid, count: int) -> dict[Cell, int]:
    return grown_regions(rng, grid, [[cell] for cell in rng.sample(grid.cells, count)])


def grown_regions(rng: Random, grid: Grid, seeds: Iterable[Iterable[Cell]]) -> dict[Cell, int]:
    """A region round each group of cells."""
    owner = {cell: region for region, cells in enumerate(seeds) for cell in cells}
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
    dress: Callable[[Random, Puzzle, Solution], Puzzle] | None = None
    """Gives the puzzle parts, such as outside numbers, that are true of the solution."""
    usual: tuple[int, int] = (10, 10)
    """The size of a contest's puzzle."""
    plant: Callable[[Random, Grid], tuple[Puzzle, Solution]] | None = None
    """A puzzle of that size and one solution, made without SAT.

    Needed where there is no recipe, and small changes to a solution of `blank` give no other.
    """

    @property
    def name(self) -> str:
        return "+".join([self.genre.name, *(variant.name for variant in self.genre.variants)])

    def search(self, puzzle: Puzzle) -> list[Solution]:
        return [board for board in self.boards(puzzle) if not any(self.genre.check(puzzle, board))]

    def random_puzzle(self, rng: Random, grid: Grid) -> Puzzle:
        """Some clues that fit one solution, and now and then one that need not."""
        genre, puzzle = self.genre, self.blank(rng, grid)
        clues = dict(puzzle.clues)
        if (genre.clue_kinds or self.dress) and (found := self.search(puzzle)):
            share, solution = rng.choice((0, 0.15, 0.3, 0.6, 1)), rng.choice(found)
            fitting = genre.true_clues(puzzle, solution)
            rng.shuffle(fitting)
            clues.update(fitting[: round(share * len(fitting))])
            if self.dress:
                solution = solution if rng.random() < 0.8 else rng.choice(found)
                puzzle = self.dress(rng, replace(puzzle, clues=clues), solution)
                clues = dict(puzzle.clues)
        if self.clues:
            pool = [read_clue(genre, word) for word in self.clues.split()]
            for _ in range(rng.choice((0, 0, 1, 1, 2))):
                clues[rng.choice(grid.cells)] = rng.choice(pool)
        return replace(puzzle, clues=clues)

    def random_puzzles(self, rounds: int) -> Iterator[Puzzle]:
        rng = Random(self.name)
        for turn in range(rounds):
            yield self.random_puzzle(rng, Grid(*self.sizes[turn % len(self.sizes)]))

    def blank(self, rng: Random, grid: Grid) -> Puzzle:
        if self.start:
            return replace(self.start(rng, grid), genre=self.genre)
        options = {o.name: rng.choice(o.choices or [o.default]) for o in self.genre.options}
        return Puzzle(self.genre, grid, options=options)


def all_cases() -> list[Cases]:
    modules = pkgutil.iter_modules(__path__)
    found = [import_module(f"{__name__}.{module.name}").CASES for module in modules]
    return [cases for each in found for cases in (each if isinstance(each, tuple) else [each])]


def switched(model, puzzle):
    """Each rule and each clue behind its own literal, as a walkthrough has them."""
    form = puzzle.genre.form
    return switch_rules(Encoder(model, puzzle, form.layer, ()), form, puzzle.in_force)


def each_case(test):
    return pytest.mark.parametrize("cases", all_cases(), ids=lambda cases: cases.name)(test)
