"""Sketchers for objects in cells: mines, and the lamps or triangles among black cells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile
from random import Random

from genres.kit.generate.recipe import patch, polished
from genres.kit.generate.sketch import Sketch
from genres.kit.givens.figures import Block
from genres.kit.grid import Cell, Direction, Solution

_MINED = 0.3
_BLACK = 0.2


def mines(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch:
    """A redrawing only moves them, for an emptier grid would always be the easier."""
    free = patch(sketch, loose, rng, 1)
    usual = {cell: "*" if n < _MINED * len(free) else "." for n, cell in enumerate(free)}
    texts = [(sketch.solution or usual)[cell] for cell in free]
    moved = dict(zip(free, rng.sample(texts, len(texts)), strict=True))
    return sketch.with_true_clues({**sketch.solution, **moved}, rng)


def lamps(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch:
    """Black cells that look the same after a half turn, then lamps until all is lit."""
    grid, black = sketch.puzzle.grid, set(sketch.puzzle.clues)
    free = patch(sketch, loose, rng, 1)
    if not sketch.solution or rng.random() < 0.4:
        for row, col in free:
            pair = {(row, col), (grid.rows - 1 - row, grid.cols - 1 - col)}
            black = black | pair if rng.random() < _BLACK else black - pair
    white = [cell for cell in rng.sample(grid.cells, len(grid.cells)) if cell not in black]
    kept = {cell for cell, text in sketch.solution.items() if text == "*"}.difference(free)
    # A lamp that no number counts is hard to pin down, so those beside black cells go first.
    white.sort(key=lambda cell: (cell not in kept, black.isdisjoint(grid.neighbours[cell])))
    solution, clear, lit = dict.fromkeys(grid.cells, "."), set(white), set[Cell]()
    for cell in white:
        if cell not in lit:
            solution[cell] = "*"
            lit.update(*(takewhile(clear.__contains__, grid.ray(cell, way)) for way in Direction))
    return _numbered(sketch, black, solution)


@polished(lambda sketch: len(sketch.puzzle.clues))
def diamonds(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Slanted rectangles, then white strips between them. What is left is black."""
    grid, free = sketch.puzzle.grid, set(patch(sketch, loose, rng, 1))
    slanted: dict[Cell, str] = {}
    for diamond in _diamonds_of(sketch.solution):
        if free.isdisjoint(diamond):
            slanted |= diamond
        else:
            free.update(diamond)
    sizes = (1, 2, 3, 4), (8, 6, 2, 1)
    for top in rng.choices(sorted(free), k=2 * len(free)):
        diamond = _diamond(top, *rng.choices(*sizes, k=2))
        if all(cell in grid and cell not in slanted for cell in diamond):
            slanted |= diamond
    rest = [cell for cell in rng.sample(grid.cells, len(grid.cells)) if cell not in slanted]
    rest.sort(key=lambda cell: cell not in free and cell in sketch.puzzle.clues)
    white = set[Cell]()
    for row, col in rest:
        corners = [(r, c) for r in (row - 1, row + 1) for c in (col - 1, col + 1)]
        bends = any(len(white & {(r, c), (r, col), (row, c)}) == 2 for r, c in corners)
        wanted = rng.random() < 0.8 if (row, col) in free else (row, col) not in sketch.puzzle.clues
        if wanted and not bends:
            white.add((row, col))
    solution = dict.fromkeys(grid.cells, ".") | slanted
    return _numbered(sketch, set(rest) - white, solution) if slanted else None


def _diamond(top: Cell, left: int, right: int) -> dict[Cell, str]:
    """The rectangle whose top is the first of two cells, with sides this long down from there."""
    found: dict[Cell, str] = {}
    for down in range(left + right):
        row = top[0] + down
        first = top[1] - min(down, 2 * left - 1 - down)
        last = top[1] + 1 + min(down, 2 * right - 1 - down)
        found |= {(row, col): "." for col in range(first, last)}
        found[row, first] = "nw" if down < left else "sw"
        found[row, last] = "ne" if down < right else "se"
    return found


def _diamonds_of(solution: Solution) -> Iterator[dict[Cell, str]]:
    for (row, col), text in solution.items():
        if text == "nw" and solution[row, col + 1] == "ne":
            left = next(n for n in count() if solution.get((row + n, col - n)) != "nw")
            right = next(n for n in count() if solution.get((row + n, col + 1 + n)) != "ne")
            yield _diamond((row, col), left, right)


def _numbered(sketch: Sketch, black: set[Cell], solution: Solution) -> Sketch:
    plain = replace(sketch.puzzle, clues=dict.fromkeys(black, Block(None)))
    return sketch.redrawn(dict(plain.genre.true_clues(plain, solution)), solution)
