"""Geometry of a rectangle of square cells."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, TypeVar

T = TypeVar("T")

Cell = tuple[int, int]
"""Row, then column, from 0."""

Wall = tuple[Cell, Cell]
"""Two neighbours, the left or upper one first."""

Solution = Mapping[Cell, str]
"""Every cell's text: `#` or `.`, a number, a loop's sides, as the genre's form says."""

MAX_SIDE = 64


class Direction(Enum):
    UP = "^"
    DOWN = "v"
    LEFT = "<"
    RIGHT = ">"

    @cached_property
    def step(self) -> tuple[int, int]:
        return _STEPS[self.value]

    @property
    def sign(self) -> str:
        return "↑↓←→"["^v<>".index(self.value)]

    @property
    def opposite(self) -> "Direction":
        return Direction("v^><"["^v<>".index(self.value)])


_STEPS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}


def _per_size(compute: Callable[["Grid"], T]) -> "cached_property[T]":
    """A property worked out once for all grids of one size. They share it, so never change it."""
    return cached_property(lru_cache(maxsize=32)(compute))


@dataclass(frozen=True)
class Grid:
    rows: int
    cols: int

    def __contains__(self, cell: Any) -> bool:
        inside: bool = 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols
        return inside

    def __reduce__(self) -> tuple[object, ...]:
        return Grid, (self.rows, self.cols)

    @_per_size
    def cells(self) -> list[Cell]:
        """In reading order."""
        return list(product(range(self.rows), range(self.cols)))

    @_per_size
    def neighbours(self) -> dict[Cell, list[Cell]]:
        """For each cell, those that share an edge with it."""
        cells, wide = self.cells, self.cols or 1
        found: dict[Cell, list[Cell]] = {cell: [] for cell in cells}
        left, right, below = cells.copy(), cells.copy(), cells[wide:]
        del left[wide - 1 :: wide], right[::wide]
        for these, those in (below, cells), (right, left), (left, right), (cells, below):
            for cell, near in zip(these, those, strict=False):
                found[cell].append(near)
        return found

    @_per_size
    def pairs(self) -> list[tuple[Cell, Cell]]:
        """Every two cells that share an edge, the upper or left one first."""
        return [(cell, n) for cell, near in self.neighbours.items() for n in near if n > cell]

    @_per_size
    def squares(self) -> list[tuple[Cell, Cell, Cell, Cell]]:
        """Every 2x2 block, its cells in reading order."""
        return [
            ((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1))
            for r in range(self.rows - 1)
            for c in range(self.cols - 1)
        ]

    @_per_size
    def all_rows(self) -> list[list[Cell]]:
        return [self.row(row) for row in range(self.rows)]

    @_per_size
    def all_columns(self) -> list[list[Cell]]:
        return [self.column(col) for col in range(self.cols)]

    def row(self, row: int) -> list[Cell]:
        return self.cells[row * self.cols : (row + 1) * self.cols]

    def column(self, col: int) -> list[Cell]:
        return self.cells[col :: self.cols]

    def on_edge(self, cell: Cell) -> bool:
        return cell[0] in (0, self.rows - 1) or cell[1] in (0, self.cols - 1)

    def ray(self, cell: Cell, direction: Direction) -> list[Cell]:
        """The cells beyond `cell` that way, nearest first."""
        row, col = cell
        down, right = direction.step
        line, place = (self.column(col), row) if down else (self.row(row), col)
        return line[place + 1 :] if down + right > 0 else line[:place][::-1]

    def groups(self, cells: Iterable[Cell]) -> list[list[Cell]]:
        """`cells` split into connected groups."""
        left, found, neighbours = dict.fromkeys(cells), [], self.neighbours
        while left:
            group = [left.popitem()[0]]
            for cell in group:
                for near in neighbours[cell]:
                    if near in left:
                        del left[near]
                        group.append(near)
            found.append(group)
        return found


def block_round(cell: Cell) -> list[Cell]:
    """The cell and the eight that touch it, on the grid or off."""
    return [(cell[0] + down, cell[1] + right) for down in (0, -1, 1) for right in (0, -1, 1)]


def cell_name(cell: Cell) -> str:
    """As solvers write it: R1C1 is the top left."""
    return f"R{cell[0] + 1}C{cell[1] + 1}"
