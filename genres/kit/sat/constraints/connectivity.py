"""Connected cells. These rules are lazy: a guess that breaks one is cut off when it turns up."""

from collections.abc import Iterable, Iterator
from itertools import compress, cycle

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.shading import Layer, negated, no_checkerboard, opposite
from genres.kit.sat.model import Assignment, Clause, Model

_ENCLOSING = 8
"""From this size, a group is worth searching for parts of its wall that lead nowhere."""
STALLED = 16
"""After so many guesses with the same main group, every cell beyond its wall is cut off at once."""


def connected(model: Model, grid: Grid, layer: Layer, anchors: Iterable[Cell] = ()) -> None:
    """The layer's cells, if there are any, form one group.

    `anchors` are cells likely to be in the layer. They strengthen the cuts and change no answer.
    """
    model.lazy.append(ConnectedCuts(grid, layer, anchors))


def reaches_edge(model: Model, grid: Grid, layer: Layer) -> None:
    """Each group of the layer's cells touches the edge of the grid."""
    literals, wide = list(layer.values()), grid.cols
    near = literals, literals[wide - 1 :], literals[wide + 1 :], literals[2 * wide :]
    inner = cycle([0 < col < wide - 1 for col in range(wide)])
    model.clauses += compress(zip(negated(literals[wide:]), *near, strict=False), inner)
    model.lazy.append(EdgeCuts(grid, layer))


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


class _Walls:
    """Turns groups of a layer's cells into literals."""

    def __init__(self, grid: Grid, layer: Layer) -> None:
        self.grid, self.layer, self.board = grid, layer, bitboard(grid)
        self._literal_at = self.board.spread(layer.values())

    def _literals(self, bits: int) -> list[int]:
        found = []
        while bits:
            top = bits.bit_length()
            found.append(self._literal_at[-top])
            bits ^= 1 << top - 1
        return found


class ConnectedCuts(_Walls):
    """Cuts of the form: if these two cells are in the layer, so is one of the wall between them.

    A cut does most when its two cells cannot leave the layer, so it picks the likeliest:
    an anchor, or else a cell that has been in every guess so far.
    """

    def __init__(self, grid: Grid, layer: Layer, anchors: Iterable[Cell]) -> None:
        super().__init__(grid, layer)
        self._anchors = self.board.of(anchors) if anchors else 0
        self._steady = self.board.everything
        self._main = self._repeats = 0

    def __call__(self, holds: Assignment) -> Iterator[Clause]:
        board = self.board
        bits = board.holding(self._literal_at, holds)
        self._steady &= bits
        likely = self._anchors or self._steady
        groups = list(board.groups(bits))
        if len(groups) < 2:
            return
        groups.sort(key=lambda group: (group & likely > 0, group.bit_count()), reverse=True)
        cells = [self._literal_at[-(group & likely or group).bit_length()] for group in groups]
        for index, group in enumerate(groups):
            other = 1 if index == 0 else 0
            wall = board.around(group)
            if group.bit_count() >= _ENCLOSING:
                wall &= board.around(board.flood(groups[other], board.everything ^ wall))
            yield [-cells[index], -cells[other], *self._literals(wall)]
        self._repeats = self._repeats + 1 if groups[0] == self._main else 0
        self._main = groups[0]
        if self._repeats == STALLED:
            wall = board.around(self._main)
            ways_out = self._literals(wall)
            for beyond in self._literals(board.everything ^ self._main ^ wall):
                yield [-beyond, -cells[0], *ways_out]


class EdgeCuts(_Walls):
    """Cuts of the form: if this cell is in the layer, so is one of the wall round it."""

    def __call__(self, holds: Assignment) -> Iterator[Clause]:
        board = self.board
        bits = board.holding(self._literal_at, holds)
        for group in board.groups(bits ^ board.flood(board.edge, bits)):
            wall = self._literals(board.around(group))
            for literal in self._literals(group):
                yield [-literal, *wall]
