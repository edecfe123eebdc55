"""What sketchers have in common."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import wraps
from math import inf
from random import Random

from genres.kit.declaring.puzzle import Genre, Options, Puzzle
from genres.kit.generate.sketch import Sketch, Sketcher
from genres.kit.grid import Cell, Grid


def blank_of(genre: Genre, grid: Grid, options: Options | None = None) -> Puzzle:
    defaults = {option.name: option.default for option in genre.options if option.default}
    blank = Puzzle(genre, grid, options={**defaults, **(options or {})})
    return replace(blank, regions=genre.default_regions(blank)) if genre.default_regions else blank


def suits(genre: Genre, grid: Grid) -> bool:
    """Its rules can hold on a grid of this shape."""
    blank = blank_of(genre, grid)
    return all(condition.suits(blank) for condition in blank.conditions)


def patch(sketch: Sketch, loose: Sequence[Cell], rng: Random, reach: int) -> list[Cell]:
    """Where to redraw: the square round a loose cell, at the solve's front if it has one."""
    grid = sketch.puzzle.grid
    if not sketch.solution:
        return grid.cells
    inside = set(loose)
    front = [cell for cell in loose if not inside.issuperset(grid.neighbours[cell])]
    row, col = rng.choice(front or loose)
    return [(r, c) for r, c in grid.cells if abs(r - row) <= reach and abs(c - col) <= reach]


def amid_equals(sketch: Sketch, cell: Cell) -> float:
    """A dullness. The numbers at the tips of a region imply those in its middle."""
    solution = sketch.solution
    return sum(solution[near] == solution[cell] for near in sketch.puzzle.grid.neighbours[cell])


def largeness(sketch: Sketch, cell: Cell) -> float:
    """A dullness, where a large number gives its whole neighbourhood away."""
    return (sketch.puzzle.numbers.get(cell) or 0) / 2


def unlikeness(sizes: Iterable[int], shares: Sequence[float]) -> float:
    """How far the sizes are from being spread by these shares of 1, 2 and so on: a chi-square.

    The last share is for all the larger sizes too.
    """
    counts = Counter(min(size, len(shares)) for size in sizes)
    usual = (share * counts.total() / sum(shares) for share in shares)
    return sum((counts[size] - mean) ** 2 / mean for size, mean in enumerate(usual, 1))


def polished(
    blemish: Callable[[Sketch], float], most: float = inf
) -> Callable[[Sketcher], Sketcher]:
    """Makes a sketcher choosy: it keeps the least blemished of several tries.

    Past `most`, a redrawing may raise the blemish only a little.
    """

    def decorate(sketcher: Sketcher) -> Sketcher:
        @wraps(sketcher)
        def choosy(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
            tries = [sketcher(sketch, loose, rng) for _ in range(3)]
            best = min((t for t in tries if t and t != sketch), key=blemish, default=None)
            if best is None:
                return None
            if sketch.solution:
                allowed = max(most, blemish(sketch)) + (rng.expovariate(1 / 3) if most < inf else 0)
                return best if blemish(best) <= allowed else None
            # A new sketch is gone over patch by patch.
            for cell in rng.choices(loose, k=len(loose)):
                best = min(sketcher(best, [cell], rng) or best, best, key=blemish)
            return best

        return choosy

    return decorate
