"""Sketchers for solutions with a number in every cell."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from genres.kit.generate.recipe import patch
from genres.kit.generate.rooms import grown
from genres.kit.generate.sketch import Sketch
from genres.kit.givens.clues import Clue, Number
from genres.kit.grid import Cell
from genres.kit.sat.constraints.bitboard import Bitboard, bitboard
from genres.kit.solving.proof import solutions

_LARGEST_REGION = 9
_RECUTS = 40


def digits(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Each digit once, in cells that share no row or column, and whatever the solver adds."""
    if sketch.solution:
        return None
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
    """Regions of varied sizes, no two neighbours the same size."""
    return _recut(sketch, loose, rng) if sketch.solution else _coloured(sketch, 4, rng)


def two_colour_regions(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Such regions as two colours can tell apart."""
    return _recut(sketch, loose, rng) if sketch.solution else _coloured(sketch, 2, rng)


def _coloured(sketch: Sketch, colours: int, rng: Random) -> Sketch | None:
    """Colour the cells at random, then recolour those at fault until the groups make regions."""
    grid = sketch.puzzle.grid
    board = bitboard(grid)
    layers = [0] * colours
    for bit in board.bit.values():
        layers[rng.randrange(colours)] |= bit
    cost, faults = _faults(board, layers)
    for _ in range(30 * len(grid.cells)):
        if not faults:
            sizes = {
                cell: str(group.bit_count())
                for layer in layers
                for group in board.groups(layer)
                for cell in board.cells(group)
            }
            return sketch.with_true_clues({cell: sizes[cell] for cell in grid.cells}, rng)
        bit = board.bit[rng.choice(list(board.cells(faults | board.around(faults))))]
        colour = rng.choice([n for n, layer in enumerate(layers) if not layer & bit])
        tried = [layer | bit if n == colour else layer & ~bit for n, layer in enumerate(layers)]
        found = _faults(board, tried)
        if found[0] <= cost or rng.random() < 0.02:
            layers, (cost, faults) = tried, found
    return None


def _recut(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """With a few regions that meet shared out afresh."""
    grid, old = sketch.puzzle.grid, sketch.solution
    board = bitboard(grid)
    alike = {text: board.of(c for c in old if old[c] == text) for text in set(old.values())}
    for _ in range(_RECUTS):
        [cell] = patch(sketch, loose, rng, 0)
        lifted = [cell, *rng.sample(grid.neighbours[cell], rng.randint(1, 2))]
        regions = {board.flood(board.bit[c], alike[old[c]]) for c in lifted}
        room = list(board.cells(sum(regions)))
        count = rng.randint(max(1, len(regions) - 1), min(len(room), len(regions) + 1))
        owners = grown(grid, rng.sample(room, count), room, rng)
        sizes = Counter(owners.values())
        new = {**old, **{cell: str(sizes[owner]) for cell, owner in owners.items()}}
        broken = sketch.puzzle.genre.check(replace(sketch.puzzle, clues={}), new)
        if new != old and max(sizes.values()) <= _LARGEST_REGION and not any(broken):
            return sketch.with_true_clues(new, rng)
    return None


def _faults(board: Bitboard, layers: Sequence[int]) -> tuple[int, int]:
    """How far a colouring is from being good regions, and the cells to blame."""
    by_size: dict[int, int] = {}
    cost = faults = 0
    for group in (group for layer in layers for group in board.groups(layer)):
        size = group.bit_count()
        if size > _LARGEST_REGION:
            cost, faults = cost + size - _LARGEST_REGION, faults | group
        elif board.around(group) & by_size.get(size, 0):
            cost, faults = cost + 3, faults | group
        by_size[size] = by_size.get(size, 0) | group
    # No size may take over the grid: large ones and single cells are the ones that would.
    for size, cells in by_size.items():
        spare = cells.bit_count() - max(size, len(board.bit) // (8 if size == 1 else 6))
        if spare > 0 and not 2 <= size <= 5:
            cost, faults = cost + spare, faults | cells
    return cost, faults
