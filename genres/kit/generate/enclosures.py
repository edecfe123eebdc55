"""Layouts where regions are the only clues: the solution first, then regions round it."""

from collections.abc import Iterable, Sequence
from random import Random

from genres.kit.generate.rooms import Labels, enclosed
from genres.kit.grid import Cell, Grid, Solution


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
    return enclosed(grid, pieces, rng)


def _with_neighbours(grid: Grid, cells: Iterable[Cell]) -> set[Cell]:
    return {near for cell in cells for near in (cell, *grid.neighbours[cell])}
