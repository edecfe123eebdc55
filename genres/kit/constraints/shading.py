"""Cells that are shaded or not, and the local patterns that genres forbid."""

from collections.abc import Iterator, Mapping

from genres.kit.grid import Cell, Grid, Solution
from genres.kit.model import FALSE, Assignment, Model, Visible

Layer = Mapping[Cell, int]
"""A literal for every cell, in reading order. The cells where it holds are "in" the layer."""


def new_layer(model: Model, grid: Grid) -> Layer:
    return dict(zip(grid.cells, model.vars(len(grid.cells)), strict=True))


def opposite(layer: Layer) -> Layer:
    return {cell: -literal for cell, literal in layer.items()}


def written(layer: Layer, mark: str = "#") -> Visible:
    """The solution that has `mark` in the layer's cells and `.` elsewhere."""

    def read(holds: Assignment) -> Solution:
        return {cell: mark if literal in holds else "." for cell, literal in layer.items()}

    def spell(solution: Solution) -> dict[Cell, list[int]]:
        return {cell: [lit if solution[cell] == mark else -lit] for cell, lit in layer.items()}

    return Visible(list(layer.values()), read, spell)


def no_2x2(model: Model, grid: Grid, layer: Layer) -> None:
    model.clauses += [(-a, -b, -c, -d) for a, b, c, d in squares(grid, layer)]


def no_checkerboard(model: Model, grid: Grid, layer: Layer) -> None:
    for a, b, c, d in squares(grid, layer):
        model.clauses += (a, -b, -c, d), (-a, b, c, -d)


def no_neighbours(model: Model, grid: Grid, layer: Layer) -> None:
    """No two of the layer's cells share an edge."""
    model.clauses += [(-layer[first], -layer[second]) for first, second in grid.pairs]


def around(grid: Grid, layer: Layer) -> Iterator[tuple[int, int, int, int]]:
    """For each cell in reading order, its four neighbours' literals, with FALSE off the grid."""
    own, wide = list(layer.values()), grid.cols
    left, right = [FALSE, *own[:-1]], [*own[1:], FALSE]
    left[::wide] = right[wide - 1 :: wide] = [FALSE] * grid.rows
    above, below = [FALSE] * wide + own[:-wide], own[wide:] + [FALSE] * wide
    return zip(above, left, right, below, strict=True)


def none_alone(model: Model, grid: Grid, layer: Layer) -> None:
    """Each of the layer's cells shares an edge with another."""
    pairs = zip(layer.values(), around(grid, layer), strict=True)
    model.clauses += [(-own, *near) for own, near in pairs]


def squares(grid: Grid, layer: Layer) -> list[tuple[int, int, int, int]]:
    """The literals of each 2x2 block, in reading order."""
    return [(layer[a], layer[b], layer[c], layer[d]) for a, b, c, d in grid.squares]
