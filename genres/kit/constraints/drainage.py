"""Connectivity that the solver can see coming: each cell drains into a neighbour.

Only a ring of cells draining into each other can cheat, so the lazy rule is still needed.
But in a thin layer most stray groups have no ring, and these clauses spare guessing them.
"""

from collections.abc import Mapping

from genres.kit.constraints.shading import Layer
from genres.kit.grid import Cell, Grid
from genres.kit.model import FALSE, TRUE, Model


def drains_to_first(model: Model, grid: Grid, layer: Layer) -> None:
    """Implied where the layer is connected: it all drains to its first cell in reading order."""
    first = dict(zip(grid.cells, model.vars(len(grid.cells)), strict=True))
    for cell, following in zip(grid.cells, grid.cells[1:], strict=False):
        model.clauses += (-first[following], first[cell]), (-first[following], -layer[cell])
    drains(model, grid, layer, first)


def drains_to_edge(model: Model, grid: Grid, layer: Layer) -> None:
    """Implied where each group of the layer touches the edge of the grid."""
    drains(model, grid, layer, dict.fromkeys(filter(grid.on_edge, grid.cells), TRUE))


def drains(model: Model, grid: Grid, layer: Layer, outlets: Mapping[Cell, int]) -> None:
    """Implied where each group of the layer has a cell whose literal in `outlets` holds."""
    clauses = model.clauses
    flow: dict[Cell, dict[Cell, int]] = {cell: {} for cell in grid.cells}
    for a, b in grid.pairs:
        there, back = flow[a][b], flow[b][a] = model.vars(2)
        clauses += (-there, layer[b]), (-back, layer[a]), (-there, -back)
    for cell, ways in flow.items():
        clauses.append((-layer[cell], outlets.get(cell, FALSE), *ways.values()))
    for a, b, c, d in grid.squares:
        clauses.append((-flow[a][b], -flow[b][d], -flow[d][c], -flow[c][a]))
        clauses.append((-flow[b][a], -flow[d][b], -flow[c][d], -flow[a][c]))
