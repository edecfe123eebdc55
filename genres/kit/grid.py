"""Geometry of a rectangle of square cells."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

Cell = tuple[int, int]
"""Row, then column, from 0."""

MAX_SIDE = 64


class Direction(Enum):
    UP = "^"
    DOWN = "v"
    LEFT = "<"
    RIGHT = ">"

    @property
    def step(self) -> tuple[int, int]:
        return _STEPS[self.value]

    @property
    def opposite(self) -> "Direction":
        return Direction("v^><"["^v<>".index(self.value)])


_STEPS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}


@dataclass(frozen=True)
class Grid:
    rows: int
    cols: int

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    @cached_property
    def cells(self) -> list[Cell]:
        """In reading order."""
        return [(row, col) for row in range(self.rows) for col in range(self.cols)]

    @cached_property
    def neighbours(self) -> dict[Cell, list[Cell]]:
        """For each cell, those that share an edge with it."""
        return {
            (r, c): [n for n in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)) if n in self]
            for r, c in self.cells
        }

    def row(self, row: int) -> list[Cell]:
        return [(row, col) for col in range(self.cols)]

    def column(self, col: int) -> list[Cell]:
        return [(row, col) for row in range(self.rows)]

    def on_edge(self, cell: Cell) -> bool:
        return cell[0] in (0, self.rows - 1) or cell[1] in (0, self.cols - 1)

    def ray(self, cell: Cell, direction: Direction) -> list[Cell]:
        """The cells beyond `cell` that way, nearest first."""
        row, col = cell
        match direction:
            case Direction.UP:
                return [(r, col) for r in range(row - 1, -1, -1)]
            case Direction.DOWN:
                return [(r, col) for r in range(row + 1, self.rows)]
            case Direction.LEFT:
                return [(row, c) for c in range(col - 1, -1, -1)]
            case Direction.RIGHT:
                return [(row, c) for c in range(col + 1, self.cols)]

    def groups(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        """`cells` split into connected groups."""
        left, found = dict.fromkeys(cells, True), []
        while left:
            group = [left.popitem()[0]]
            for cell in group:
                group += [near for near in self.neighbours[cell] if left.pop(near, False)]
            found.append(group)
        return found


def cell_name(cell: Cell) -> str:
    """As solvers write it: R1C1 is the top left."""
    return f"R{cell[0] + 1}C{cell[1] + 1}"
