"""Connected cells. These rules are lazy: a guess that breaks one is cut off when it turns up."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from genres.kit.constraints.bitboard import bitboard
from genres.kit.constraints.shading import Layer, no_checkerboard, opposite
from genres.kit.grid import Cell, Grid
from genres.kit.model import Assignment, Clause, Model


def connected(model: Model, grid: Grid, layer: Layer, anchors: Iterable[Cell] = ()) -> None:
    """The layer's cells, if there are any, form one group.

    `anchors` are cells likely to be in the layer. They strengthen the cuts and change no answer.
    """
    model.lazy.append(Connected(grid, layer, bitboard(grid).of(anchors)))


def reaches_edge(model: Model, grid: Grid, layer: Layer) -> None:
    """Each group of the layer's cells touches the edge of the grid."""
    model.clauses += [
        (-layer[cell], layer[near[0]], layer[near[1]], layer[near[2]], layer[near[3]])
        for cell, near in grid.neighbours.items()
        if len(near) == 4
    ]
    model.lazy.append(ReachesEdge(grid, layer))


def cave_shape(
    model: Model,
    grid: Grid,
    inside: Layer,
    anchors: Iterable[Cell] = (),
    *,
    may_be_empty: bool = False,
) -> None:
    """The layer is the inside of one loop: connected, and without holes."""
    if not may_be_empty:
        model.add(*inside.values())
    connected(model, grid, inside, anchors)
    reaches_edge(model, grid, opposite(inside))
    # Implied: two diagonal cells joined elsewhere would wall in one of the other two.
    no_checkerboard(model, grid, inside)


@dataclass(frozen=True)
class Connected:
    """Cuts of the form: if these two cells are in the layer, so is one of the wall between them."""

    grid: Grid
    layer: Layer
    anchored: int

    def __call__(self, holds: Assignment) -> Iterator[Clause]:
        board, layer, anchored = bitboard(self.grid), self.layer, self.anchored
        groups = list(board.groups(board.where(layer.values(), holds)))
        if len(groups) < 2:
            return
        groups.sort(key=lambda group: (group & anchored > 0, group.bit_count()), reverse=True)
        for group in groups:
            other = groups[group == groups[0]]
            border = board.around(group)
            wall = border & board.around(board.flood(other, board.everything ^ border))
            ends = [-layer[next(board.cells(end & anchored or end))] for end in (group, other)]
            yield [*ends, *map(layer.__getitem__, board.cells(wall))]


@dataclass(frozen=True)
class ReachesEdge:
    """Cuts of the form: if this cell is in the layer, so is one of the wall round it."""

    grid: Grid
    layer: Layer

    def __call__(self, holds: Assignment) -> Iterator[Clause]:
        board, layer = bitboard(self.grid), self.layer
        bits = board.where(layer.values(), holds)
        for group in board.groups(bits ^ board.flood(board.edge, bits)):
            wall = [layer[cell] for cell in board.cells(board.around(group))]
            for cell in board.cells(group):
                yield [-layer[cell], *wall]
