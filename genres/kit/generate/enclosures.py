"""Layouts where regions are the only clues: the solution first, then regions round it."""

from collections.abc import Iterable, Sequence
from random import Random

from genres.kit.generate.rooms import Labels
from genres.kit.grid import Cell, Grid, Solution

_GREED = (1, 4, 6)
"""How fast regions grow. The slow ones stay small, and give the solve its start."""


def dominoes(grid: Grid, rng: Random) -> tuple[Labels, Solution]:
    """Shaded dominoes that share no edge, one to a region."""
    pieces: list[Sequence[Cell]] = []
    barred = set[Cell]()
    while free := [pair for pair in grid.pairs if barred.isdisjoint(pair)]:
        # The one that bars the fewest cells packs them closely.
        offers = [(pair, _with_neighbours(grid, pair)) for pair in rng.choices(free, k=12)]
        pair, near = min(offers, key=lambda offer: len(offer[1] - barred))
        pieces.append(pair)
        barred |= near
    return _enclosed(grid, pieces, rng)


def _enclosed(grid: Grid, pieces: Sequence[Sequence[Cell]], rng: Random) -> tuple[Labels, Solution]:
    owner = {cell: number for number, piece in enumerate(pieces) for cell in piece}
    solution = {cell: "#" if cell in owner else "." for cell in grid.cells}
    greed = rng.choices(_GREED, k=len(pieces))
    while ways := [(n, owner[c]) for c in owner for n in grid.neighbours[c] if n not in owner]:
        [(cell, number)] = rng.choices(ways, [greed[number] ** 2 for _, number in ways])
        owner[cell] = number
    return owner, solution


def _with_neighbours(grid: Grid, cells: Iterable[Cell]) -> set[Cell]:
    return {near for cell in cells for near in (cell, *grid.neighbours[cell])}
