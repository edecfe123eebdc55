"""Sketchers for solutions with a number in every cell."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from genres.kit.clues import Clue, Number
from genres.kit.constraints.bitboard import bitboard
from genres.kit.generate.recipe import Sketch
from genres.kit.grid import Cell, Grid
from genres.kit.proof import solutions

_LARGEST_REGION = 9


def digits(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Each digit once, in cells that share no row or column, and whatever the solver adds."""
    side = sketch.puzzle.grid.rows
    cells = zip(range(side), rng.sample(range(side), side), strict=True)
    seeds: dict[Cell, Clue] = {cell: Number(digit) for digit, cell in enumerate(cells, 1)}
    solution = next(solutions(replace(sketch.puzzle, clues=seeds)), None)
    if solution is None:
        return None
    # The solver favours some digits, so they are renamed.
    names = rng.sample(range(1, side + 1), side)
    renamed = {cell: str(names[int(text) - 1]) for cell, text in solution.items()}
    return sketch.with_true_clues(renamed, rng)


def regions(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Regions in two colours, of varied sizes, no two neighbours the same size."""
    grid = sketch.puzzle.grid
    board = bitboard(grid)
    dark = board.of(cell for cell in grid.cells if rng.random() < 0.5)
    cost, faults = _faults(grid, dark)
    for _ in range(30 * len(grid.cells)):
        if not faults:
            break
        flipped = dark ^ board.bit[rng.choice(list(board.cells(faults | board.around(faults))))]
        tried = _faults(grid, flipped)
        if tried[0] <= cost or rng.random() < 0.02:
            dark, (cost, faults) = flipped, tried
    else:
        return None
    sizes = {c: str(group.bit_count()) for group in _groups(grid, dark) for c in board.cells(group)}
    return sketch.with_true_clues({cell: sizes[cell] for cell in grid.cells}, rng)


def _faults(grid: Grid, dark: int) -> tuple[int, int]:
    """How far a colouring is from being good regions, and the cells to blame."""
    board = bitboard(grid)
    by_size: dict[int, int] = {}
    cost = faults = 0
    for group in _groups(grid, dark):
        size = group.bit_count()
        if size > _LARGEST_REGION:
            cost, faults = cost + size - _LARGEST_REGION, faults | group
        elif board.around(group) & by_size.get(size, 0):
            cost, faults = cost + 3, faults | group
        by_size[size] = by_size.get(size, 0) | group
    if (spare := by_size.get(1, 0).bit_count() - len(grid.cells) // 9 - 1) > 0:
        cost, faults = cost + spare, faults | by_size[1]
    return cost, faults


def _groups(grid: Grid, dark: int) -> list[int]:
    board = bitboard(grid)
    return [*board.groups(dark), *board.groups(board.everything ^ dark)]
