"""Regions of a division that are rectangles."""

from collections.abc import Container, Iterator
from itertools import product
from typing import NamedTuple

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.division import Division
from genres.kit.sat.model import Model


class Rectangle(NamedTuple):
    rows: range
    cols: range

    @property
    def area(self) -> int:
        return len(self.rows) * len(self.cols)

    @property
    def cells(self) -> Iterator[Cell]:
        return product(self.rows, self.cols)


def rectangles_round(
    grid: Grid, cell: Cell, taken: Container[Cell], areas: Container[int], most: int
) -> Iterator[Rectangle]:
    """Those that hold the cell and no other that is taken. `most` is the largest of the areas."""
    row, col = cell

    def clear(at: int, within: range) -> range:
        """The unbroken stretch of a row that passes through the cell's column."""
        if (at, col) in taken and at != row:
            return range(0)
        left, right = col, col + 1
        while left > within.start and (at, left - 1) not in taken:
            left -= 1
        while right < within.stop and (at, right) not in taken:
            right += 1
        return range(left, right)

    above = range(grid.cols)
    for top in range(row, max(-1, row - most), -1):
        if not (room := (above := clear(top, above))):
            break
        for bottom in range(row, min(grid.rows, top + most)):
            if not (room := clear(bottom, room)):
                break
            rows = range(top, bottom + 1)
            for width in range(1, min(len(room), most // len(rows)) + 1):
                if width * len(rows) in areas:
                    lefts = range(max(room.start, col - width + 1), min(col, room.stop - width) + 1)
                    yield from (Rectangle(rows, range(left, left + width)) for left in lefts)


def is_region(model: Model, division: Division, rectangle: Rectangle) -> int:
    """A literal that makes the rectangle a region."""
    chosen = model.var()
    model.clauses += [(-chosen, -wall) for wall in division.is_not_region([*rectangle.cells])]
    return chosen


def all_rectangles(model: Model, division: Division) -> None:
    """Where two walls meet at a right angle, one of them goes on."""
    for up, left, right, down in division.crossings():
        model.clauses += (
            (-up, -left, right, down),
            (-up, -right, left, down),
            (-down, -left, right, up),
            (-down, -right, left, up),
        )
