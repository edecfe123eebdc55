"""A grid, or the part that matters of one too large to read on a phone or in a column of print."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from genres.kit.declaring.puzzle import Puzzle
from genres.kit.drawing.figure import layers_of
from genres.kit.drawing.plate import Margins, Plate
from genres.kit.grid import Cell, Grid
from genres.kit.shapes import Box, Disc, Hue, Shape, Text

_READ_WHOLE = 20
_LEAST = 11
_GLIMPSE, _RULER = 0.25, 0.85
"""In cells: how much shows of those beyond, and the room for their numbers."""


class Window(NamedTuple):
    rows: range
    cols: range

    @classmethod
    def round(cls, grid: Grid, cells: Iterable[Cell]) -> Self:
        """All of a usual grid. On a large one, these cells and those beside them."""
        if max(grid.rows, grid.cols) <= _READ_WHOLE:
            return cls(range(grid.rows), range(grid.cols))
        rows, cols = zip(*cells, strict=True)
        return cls(_span(rows, grid.rows), _span(cols, grid.cols))

    def shows(self, cell: Cell) -> bool:
        """At least in part."""
        (row, col), rows, cols = cell, self.rows, self.cols
        return rows.start - 1 <= row <= rows.stop and cols.start - 1 <= col <= cols.stop


def draw_close_up(puzzle: Puzzle, shapes: Sequence[Shape], window: Window, cell: int) -> bytes:
    """A PNG of at most so many pixels to a cell, which is numbered as the whole grid is."""
    grid, (rows, cols) = puzzle.grid, window
    before, above, after, below = layers_of(puzzle, None).margins
    left, top = (cols.start or -before) - _GLIMPSE, (rows.start or -above) - _GLIMPSE
    right = cols.stop + after * (cols.stop == grid.cols) + _GLIMPSE
    bottom = rows.stop + below * (rows.stop == grid.rows) + _GLIMPSE

    def is_seen(shape: Shape) -> bool:
        if isinstance(shape, Text | Disc):
            return left - 1 < shape.at[0] < right + 1 and top - 1 < shape.at[1] < bottom + 1
        xs, ys = zip(*(shape[:2] if isinstance(shape, Box) else shape.points), strict=True)
        return all((left < max(xs), min(xs) < right, top < max(ys), min(ys) < bottom))

    corner = left - _RULER, top - _RULER
    rulers: list[Shape] = [Box(corner, end, Hue.PAPER) for end in ((left, bottom), (right, top))]
    places = [((left - _RULER / 2, row + 0.5), row) for row in rows]
    places += [((col + 0.5, top - _RULER / 2), col) for col in cols]
    rulers += [Text(at, str(index + 1), 0.38, Hue.MUTED, bold=False) for at, index in places]
    plate = Plate(
        grid, Margins(-corner[0], -corner[1], right - grid.cols, bottom - grid.rows), cell
    )
    plate.paint([*filter(is_seen, shapes), *rulers])
    return plate.canvas.png()


def _span(indexes: Sequence[int], side: int) -> range:
    length = min(side, max(_LEAST, max(indexes) - min(indexes) + 3))
    first = max(0, min(side - length, (min(indexes) + max(indexes) + 1 - length) // 2))
    return range(first, first + length)
