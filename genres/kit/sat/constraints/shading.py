"""Cells that are shaded or not, and the local patterns that genres forbid."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, compress, cycle
from operator import neg

from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.model import FALSE, Assignment, Model, Visible

Layer = Mapping[Cell, int]
"""A literal for every cell, in reading order. The cells where it holds are "in" the layer."""


def new_layer(model: Model, grid: Grid) -> Layer:
    return dict(zip(grid.cells, model.vars(len(grid.cells)), strict=True))


def opposite(layer: Layer) -> Layer:
    return dict(zip(layer, map(neg, layer.values()), strict=True))


def written(layer: Layer, mark: str = "#") -> Visible:
    """The solution that has `mark` in the layer's cells and `.` elsewhere."""

    def read(holds: Assignment) -> Solution:
        return {cell: mark if literal in holds else "." for cell, literal in layer.items()}

    def spell(solution: Solution) -> dict[Cell, list[int]]:
        return {cell: [lit if solution[cell] == mark else -lit] for cell, lit in layer.items()}

    def texts() -> dict[int, tuple[Cell, str]]:
        return {literal: (cell, mark) for cell, literal in layer.items()}

    return Visible(list(layer.values()), read, spell, texts)


def no_2x2(model: Model, grid: Grid, layer: Layer) -> None:
    model.clauses += zip(*corners(grid, negated(layer.values())), strict=True)


def no_checkerboard(model: Model, grid: Grid, layer: Layer) -> None:
    a, b, c, d = corners(grid, list(layer.values()))
    model.clauses += zip(a, negated(b), negated(c), d, strict=True)
    model.clauses += zip(negated(a), b, c, negated(d), strict=True)


def no_neighbours(model: Model, grid: Grid, layer: Layer) -> None:
    """No two of the layer's cells share an edge."""
    model.clauses += zip(*ends(grid, negated(layer.values())), strict=True)


def negated(literals: Iterable[int]) -> list[int]:
    return list(map(neg, literals))


def ends(grid: Grid, literals: list[int]) -> tuple[list[int], list[int]]:
    """Given one for each cell: the first and second of all neighbours across, then of those down.

    Zipping such lists makes clauses several times faster than a loop over cells.
    """
    wide = grid.cols
    left, right = literals.copy(), literals.copy()
    del left[wide - 1 :: wide], right[::wide]
    return left + literals[:-wide], right + literals[wide:]


def corners(grid: Grid, literals: list[int]) -> tuple[list[int], list[int], list[int], list[int]]:
    """Given one for each cell: the top left of each 2x2 block, the top right, and so on."""
    wide = grid.cols or 1  # Between the cells of a single column lie no points.
    a, b, c, d = literals[:-wide], literals[:-wide], literals[wide:], literals[wide:]
    del a[wide - 1 :: wide], b[::wide], c[wide - 1 :: wide], d[::wide]
    return a, b, c, d


def in_lines(grid: Grid, layer: Layer, length: int) -> Iterator[tuple[int, ...]]:
    """The literals of every `length` cells that follow each other in a row or column."""
    literals, wide = list(layer.values()), grid.cols
    fits = cycle([col + length <= wide for col in range(wide)])
    across = zip(*[literals[n:] for n in range(length)], strict=False)
    down = zip(*[literals[n * wide :] for n in range(length)], strict=False)
    return chain(compress(across, fits), down)


def around(grid: Grid, layer: Layer) -> Iterator[tuple[int, int, int, int]]:
    """For each cell in reading order, its four neighbours' literals, with FALSE off the grid."""
    return zip(*beside(grid, layer), strict=True)


def beside(grid: Grid, layer: Layer) -> tuple[list[int], list[int], list[int], list[int]]:
    """As `around`, in four lists: above, left, right and below."""
    own, wide = list(layer.values()), grid.cols
    left, right = [FALSE, *own[:-1]], [*own[1:], FALSE]
    left[::wide] = right[wide - 1 :: wide] = [FALSE] * grid.rows
    above, below = [FALSE] * wide + own[:-wide], own[wide:] + [FALSE] * wide
    return above, left, right, below


def none_alone(model: Model, grid: Grid, layer: Layer) -> None:
    """Each of the layer's cells shares an edge with another."""
    model.clauses += zip(map(neg, layer.values()), *beside(grid, layer), strict=True)


def squares(grid: Grid, layer: Layer) -> list[tuple[int, int, int, int]]:
    """The literals of each 2x2 block, in reading order."""
    return list(zip(*corners(grid, list(layer.values())), strict=True))
