"""A sketcher for straight lines that run out from numbers."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from operator import itemgetter
from random import Random

from genres.kit.declaring.forms.rays import owner
from genres.kit.generate.recipe import patch, polished
from genres.kit.generate.sketch import Sketch
from genres.kit.givens.clues import Clue, Number
from genres.kit.grid import Cell, Direction, Grid


def _plainness(sketch: Sketch) -> float:
    """Stripes, numbers side by side, and cells that only one number can reach."""
    grid, numbers = sketch.puzzle.grid, sketch.puzzle.numbers
    axes = ("".join(sketch.solution[cell] for cell in square) for square in grid.squares)
    stripes = sum(not texts.strip("<>") or not texts.strip("^v") for texts in axes)
    reached = Counter(
        near
        for cell, number in numbers.items()
        for way in Direction
        for near in takewhile(lambda step: step not in numbers, grid.ray(cell, way)[:number])
    )
    crowded = sum(near in numbers for cell in numbers for near in grid.neighbours[cell])
    return 2 * stripes + crowded + list(reached.values()).count(1) + 2 * len(numbers)


@polished(_plainness)
def rays(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Numbers, well spread, whose straight lines cover the grid between them."""
    grid, solution = sketch.puzzle.grid, dict(sketch.solution)
    if solution:
        moved = owner(grid, solution, rng.choice(patch(sketch, loose, rng, 0)))
        _erase(grid, solution, moved)
        _place_number(grid, solution, rng.choice([moved, *grid.neighbours[moved]]))
    for cell in () if sketch.solution else rng.sample(grid.cells, len(grid.cells)):
        if len(solution) * 5.5 < len(grid.cells) and solution.keys().isdisjoint(
            grid.neighbours[cell]
        ):
            solution[cell] = "."
    for _ in range(5 * len(grid.cells)):
        if not (bare := [cell for cell in grid.cells if cell not in solution]):
            sizes = Counter(owner(grid, solution, cell) for cell in grid.cells)
            clues: dict[Cell, Clue] = {cell: Number(size - 1) for cell, size in sizes.items()}
            return None if 1 in sizes.values() else sketch.redrawn(clues, solution)
        _cover(grid, solution, rng.choice(bare), rng)
    return None


def _cover(grid: Grid, solution: dict[Cell, str], cell: Cell, rng: Random) -> None:
    """Run a line to `cell` from a number that sees it, cutting short any lines in the way."""
    routes = []
    for way in Direction:
        behind = [cell, *grid.ray(cell, way.opposite)]
        route = list(takewhile(lambda step: solution.get(step) != ".", behind))
        if len(route) < len(behind):
            crossed = [step for step in route if solution.get(step, way.value) != way.value]
            routes.append((len(crossed) + len(route) / 4 + 2 * rng.random(), way, route, crossed))
    if not routes:
        _place_number(grid, solution, cell)
        return
    _, way, route, crossed = min(routes, key=itemgetter(0))
    for step in crossed:
        _erase(grid, solution, step)
    solution |= dict.fromkeys(route, way.value)


def _place_number(grid: Grid, solution: dict[Cell, str], cell: Cell) -> None:
    _erase(grid, solution, cell)
    solution[cell] = "."


def _erase(grid: Grid, solution: dict[Cell, str], cell: Cell) -> None:
    """Rub out a cell, and the lines that run on from it."""
    text = solution.pop(cell, None)
    for way in Direction:
        for near in grid.ray(cell, way)[:1]:
            if text in (".", way.value) and solution.get(near) == way.value:
                _erase(grid, solution, near)
