"""The sizes of a layer's groups."""

from collections.abc import Container, Mapping

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.flood import Members, flood, floods
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import Model


def has_area(
    model: Model,
    grid: Grid,
    layer: Layer,
    cell: Cell,
    size: int,
    room: Container[Cell],
    worth: float = 1,
) -> Members:
    """`cell` is in the layer, in a group of `size` cells whose others all lie in `room`."""
    members = flood(model, grid, [cell], size, room, worth=worth)
    whole_groups(model, grid, layer, members)
    return members


def group_sizes(model: Model, grid: Grid, layer: Layer, numbers: Mapping[Cell, int | None]) -> None:
    """A number in the layer is the size of its group."""
    blank = {cell for cell in grid.cells if numbers.get(cell) is None}
    for size, cells in by_number(numbers).items():
        seeds = [([cell], layer[cell]) for cell in cells]
        for members in floods(model, grid, seeds, size, blank.union(cells)):
            whole_groups(model, grid, layer, members)


def whole_groups(model: Model, grid: Grid, layer: Layer, members: Members) -> None:
    """Members are in the layer, and any cell of the layer beside a member is one too."""
    clauses = model.clauses
    for cell, member in members.items():
        clauses.append((-member, layer[cell]))
        for near in grid.neighbours[cell]:
            if near in members:
                clauses.append((-member, -layer[near], members[near]))
            else:
                clauses.append((-member, -layer[near]))


def all_in_force(model: Model, clues: Mapping[Cell, object]) -> int:
    """The literal to hang a total on, so that setting one of its clues aside sets it aside too."""
    counted, total = [], model.var()
    for _ in model.each(clues):
        counted.append(model.var())
        model.add(counted[-1])
    model.add(total, *[-clue for clue in counted])
    return total


def by_number(numbers: Mapping[Cell, int | None]) -> dict[int, list[Cell]]:
    """The cells that hold each number, leaving out `?`."""
    alike: dict[int, list[Cell]] = {}
    for cell, number in numbers.items():
        if number is not None:
            alike.setdefault(number, []).append(cell)
    return alike
