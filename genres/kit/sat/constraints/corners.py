"""Cells that hang together through their corners as well as their edges."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from genres.kit.grid import Cell, Grid, block_round
from genres.kit.sat.constraints.bitboard import Bitboard
from genres.kit.sat.constraints.connectivity import ConnectedCuts
from genres.kit.sat.constraints.shading import Layer, no_2x2
from genres.kit.sat.model import Assignment, Clause, Model


class _KingBoard(Bitboard):
    """Cells that meet at a corner are neighbours too."""

    def _grown(self, bits: int) -> int:
        wide = bits | bits << 1 | bits >> 1
        return wide | wide << self.stride | wide >> self.stride

    def around(self, bits: int) -> int:
        return self._grown(bits) & self.everything & ~bits

    def flood(self, start: int, within: int) -> int:
        before, bits = 0, start & within
        while bits != before:
            before, bits = bits, self._grown(bits) & within
        return bits


_king_board = lru_cache(maxsize=32)(_KingBoard)


def connected_by_corners(model: Model, grid: Grid, layer: Layer, anchors: Iterable[Cell]) -> None:
    """As `connected`."""
    cuts = ConnectedCuts(grid, layer, anchors)
    cuts.board = _king_board(grid)
    # Not the object itself, which others would take for a rule about edges, and reason from.
    model.lazy.append(cuts.__call__)


def no_ring(model: Model, grid: Grid, layer: Layer) -> None:
    """A ring is a 2x2 block, or goes round other cells that have no way out, even by corners."""
    no_2x2(model, grid, layer)
    inner = (cell for cell in grid.cells if not grid.on_edge(cell))
    model.clauses += [[-layer[near] for near in block_round(cell)[1:]] for cell in inner]
    board = _king_board(grid)

    def cuts(holds: Assignment) -> Iterator[Clause]:
        others = board.everything ^ board.where(layer.values(), holds)
        for group in board.groups(others ^ board.flood(board.edge, others)):
            yield [-layer[cell] for cell in board.cells(board.around(group))]

    model.lazy.append(cuts)
