"""What a cell sees along its row and column."""

from collections.abc import Iterable

from genres.kit.constraints.counting import Unary, sum_is
from genres.kit.constraints.shading import Layer
from genres.kit.grid import Cell, Direction, Grid
from genres.kit.model import TRUE, Model


def sees(model: Model, grid: Grid, layer: Layer, cell: Cell, count: int, when: int = TRUE) -> None:
    """If `when` holds, `cell` and the layer's cells in unbroken lines from it number `count`."""
    arms = [run(model, [layer[c] for c in grid.ray(cell, way)[:count]]) for way in Direction]
    sum_is(model, arms, count - 1, when)


def run(model: Model, literals: Iterable[int]) -> Unary:
    """How many of the literals hold before the first that does not."""
    length: list[int] = []
    for literal in literals:
        if length:
            shorter, longer = length[-1], model.var()
            model.clauses += (-longer, shorter), (-longer, literal), (longer, -shorter, -literal)
            length.append(longer)
        else:
            length.append(literal)
    return length
