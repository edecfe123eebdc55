"""What sketchers have in common."""

from collections.abc import Callable, Sequence
from functools import wraps
from random import Random

from genres.kit.grid import Cell
from genres.kit.puzzle import Sketch, Sketcher


def patch(sketch: Sketch, loose: Sequence[Cell], rng: Random, reach: int) -> list[Cell]:
    """Where to redraw: the square round a loose cell, at the solve's front if it has one."""
    grid = sketch.puzzle.grid
    if not sketch.solution:
        return grid.cells
    inside = set(loose)
    front = [cell for cell in loose if not inside.issuperset(grid.neighbours[cell])]
    row, col = rng.choice(front or loose)
    return [(r, c) for r, c in grid.cells if abs(r - row) <= reach and abs(c - col) <= reach]


def polished(blemish: Callable[[Sketch], float]) -> Callable[[Sketcher], Sketcher]:
    """Makes a sketcher choosy: it keeps the least blemished of several tries."""

    def decorate(sketcher: Sketcher) -> Sketcher:
        @wraps(sketcher)
        def choosy(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
            tries = [sketcher(sketch, loose, rng) for _ in range(3)]
            best = min((t for t in tries if t and t != sketch), key=blemish, default=None)
            if best is None or sketch.solution:
                return best
            # A new sketch is gone over patch by patch.
            for cell in rng.choices(loose, k=len(loose)):
                best = min(sketcher(best, [cell], rng) or best, best, key=blemish)
            return best

        return choosy

    return decorate
