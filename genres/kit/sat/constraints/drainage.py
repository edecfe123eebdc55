"""Connectivity that the solver can see coming: each cell drains into a neighbour.

Only a ring of cells draining into each other can cheat, so the lazy rule is still needed.
But in a thin layer most stray groups have no ring, and these clauses spare guessing them.
"""

from collections.abc import Mapping
from itertools import repeat

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.shading import Layer, corners, ends, negated
from genres.kit.sat.model import FALSE, TRUE, Model


def drains_to_first(model: Model, grid: Grid, layer: Layer) -> None:
    """Implied where the layer is connected: it all drains to its first cell in reading order."""
    first = model.vars(len(grid.cells))
    later = negated(first[1:])
    model.clauses += zip(later, first, strict=False)
    model.clauses += zip(later, negated(layer.values()), strict=False)
    drains(model, grid, layer, dict(zip(grid.cells, first, strict=True)))


def drains_to_edge(model: Model, grid: Grid, layer: Layer) -> None:
    """Implied where each group of the layer touches the edge of the grid."""
    drains(model, grid, layer, dict.fromkeys(filter(grid.on_edge, grid.cells), TRUE))


def drains(model: Model, grid: Grid, layer: Layer, outlets: Mapping[Cell, int]) -> None:
    """Implied where each group of the layer has a cell whose literal in `outlets` holds."""
    clauses, literals, wide = model.clauses, list(layer.values()), grid.cols
    first, second = ends(grid, literals)
    flows = model.vars(2 * len(first))
    there, back = list(flows[::2]), list(flows[1::2])
    not_there, not_back = negated(there), negated(back)
    clauses += zip(not_there, second, strict=True)
    clauses += zip(not_back, first, strict=True)
    clauses += zip(not_there, not_back, strict=True)

    across, edge = len(literals) - grid.rows, [FALSE] * wide
    right, left = there[:across], back[:across]
    for start in range(0, len(literals), wide):
        left.insert(start, FALSE)
        right.insert(start + wide - 1, FALSE)
    down, up = there[across:] + edge, edge + back[across:]
    out = map(outlets.get, grid.cells, repeat(FALSE))
    clauses += zip(negated(literals), out, up, left, right, down, strict=True)

    # No ring round a 2x2 block, either way.
    north, west, east, south = (corners(grid, negated(way)) for way in (up, left, right, down))
    clauses += zip(east[0], south[1], west[3], north[2], strict=True)
    clauses += zip(west[1], north[3], east[2], south[0], strict=True)
