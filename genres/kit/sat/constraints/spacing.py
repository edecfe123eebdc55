"""Cells that may not touch, even at a corner, and how to count them."""

from collections.abc import Sequence

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.shading import Layer, no_neighbours, squares
from genres.kit.sat.model import Model


def no_touching(model: Model, grid: Grid, layer: Layer) -> None:
    no_neighbours(model, grid, layer)
    for a, b, c, d in squares(grid, layer):
        model.clauses += (-a, -d), (-b, -c)


def spaced_count(model: Model, layer: Layer, cells: Sequence[Cell], count: int) -> None:
    """Just `count` of the cells are in the layer, which must obey `no_touching`.

    A 2x2 block holds at most one, so it counts blocks: there are fewer, and they run out sooner.
    """
    rows, cols = zip(*cells, strict=True)
    # Blocks lie on one lattice, so that counts share them, except to fit a band two cells wide.
    top, left = (min(span) if max(span) - min(span) == 1 else 0 for span in (rows, cols))
    blocks: dict[Cell, list[int]] = {}
    for row, col in sorted(cells):
        blocks.setdefault(((row - top) // 2, (col - left) // 2), []).append(layer[row, col])
    exactly(model, [model.any_of(*block) for block in blocks.values()], count)
