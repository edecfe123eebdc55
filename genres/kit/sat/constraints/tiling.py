"""A division whose regions are picked from a list of shapes in their places."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from genres.kit.grid import Cell, Grid
from genres.kit.polyominoes import Polyomino, canonical
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.division import Division, Sides, sides_in
from genres.kit.sat.model import FALSE, TRUE, Model

T = TypeVar("T")

Laid = tuple[Polyomino, Sequence[int]]
"""A shape one way up, and the bits where its first cell may be."""


def laid_within(grid: Grid, pose: Polyomino, room: Sequence[int]) -> Laid:
    """For each `Sides`, `room` has the cells whose region may go on by just those."""
    board = bitboard(grid)
    starts = board.everything
    for step, sides in _steps(pose, board.stride):
        starts &= room[sides] >> step if step >= 0 else 0
    return pose, [n for n, bit in enumerate(f"{starts:b}"[::-1]) if bit == "1"]


class Tiling:
    """A pick makes its place a region. It says how each cell is joined, which says the walls."""

    def __init__(self, model: Model, division: Division, laid: Iterable[Laid]) -> None:
        self.model, self.division, self.board = model, division, bitboard(division.grid)
        self.picks = [(pose, firsts, model.vars(len(firsts))) for pose, firsts in laid if firsts]
        self.joined = self._by_cell(lambda pose, sides: sides)
        for cell, own in self.joined.items():
            for bit, wall in enumerate(division.round(cell)):
                if wall != TRUE:
                    model.clauses += [(-n, -wall if s >> bit & 1 else wall) for s, n in own.items()]

    def cover(self) -> None:
        """Every region is one of the picks."""
        clauses = self.model.clauses
        for cell, own in self.joined.items():
            clauses.append([FALSE, *own.values()])
            for bit, wall in enumerate(self.division.round(cell)):
                if wall != TRUE:  # Implied.
                    clauses.append([wall, *[n for sides, n in own.items() if sides >> bit & 1]])
                    clauses.append([-wall, *[n for sides, n in own.items() if ~sides >> bit & 1]])

    def shapes(self) -> Mapping[Cell, Mapping[Polyomino, int]]:
        """For each cell and shape, that a pick of that shape covers it."""
        names = {pose: canonical(pose) for pose, _, _ in self.picks}
        return self._by_cell(lambda pose, sides: names[pose])

    def _by_cell(self, name: Callable[[Polyomino, Sides], T]) -> dict[Cell, dict[T, int]]:
        covers: dict[T, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for pose, firsts, picks in self.picks:
            for step, sides in _steps(pose, self.board.stride):
                own = covers[name(pose, sides)]
                for first, pick in zip(firsts, picks, strict=True):
                    own[first + step].append(pick)
        found: dict[Cell, dict[T, int]] = {cell: {} for cell in self.division.cells}
        for called, own in covers.items():
            for at, some in own.items():
                found[self.board.cell_at[at + 1]][called] = self.model.any_of(*some)
        return found


@lru_cache(maxsize=1024)
def _steps(pose: Polyomino, stride: int) -> list[tuple[int, Sides]]:
    """To each of its cells from the first, in bits."""
    own = set(pose)
    return [(row * stride + col - pose[0][1], sides_in(own, (row, col))) for row, col in pose]
