"""The sizes of groups of shaded cells."""

from collections.abc import Container, Mapping

from genres.kit.constraints.flood import Members, flood
from genres.kit.constraints.shading import Layer
from genres.kit.grid import Cell, Grid
from genres.kit.model import TRUE, Model


def has_area(
    model: Model,
    grid: Grid,
    layer: Layer,
    cell: Cell,
    size: int,
    room: Container[Cell],
    when: int = TRUE,
) -> Members:
    """If `when` holds, `cell` and the layer's groups beside it make `size` cells, all in `room`."""
    members = flood(model, grid, [cell], size, room, when)
    whole_groups(model, grid, layer, cell, members)
    return members


def group_size(
    model: Model, grid: Grid, layer: Layer, cell: Cell, numbers: Mapping[Cell, int | None]
) -> None:
    """If the cell is in the layer, its number is the size of its group. All `numbers` must obey."""
    if (size := numbers[cell]) is not None:
        room = {other for other in grid.cells if numbers.get(other) in (None, size)}
        has_area(model, grid, layer, cell, size, room, when=layer[cell])


def whole_groups(model: Model, grid: Grid, layer: Layer, start: Cell, members: Members) -> None:
    """Members other than `start` are in the layer, and any cell of the layer beside one is one."""
    clauses = model.clauses
    for cell, member in members.items():
        if cell != start:
            clauses.append((-member, layer[cell]))
        for near in grid.neighbours[cell]:
            if near not in members:
                clauses.append((-member, -layer[near]))
            elif near != start:
                clauses.append((-member, -layer[near], members[near]))
