"""A grid on a canvas: where its cells lie, and the strokes that follow its lines."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import cos, pi, sin

from genres.kit.drawing.canvas import RULE, Canvas, Colour, Point
from genres.kit.drawing.figure import Corner, Edge
from genres.kit.grid import Cell, Direction, Grid

_DASHES = 4
"""To a cell's side."""


@dataclass(frozen=True)
class Margins:
    """In cells."""

    left: float
    top: float
    right: float
    bottom: float


def cell_size(grid: Grid) -> int:
    """In pixels: a phone's width for usual grids, and enough to zoom into for the largest."""
    side = max(grid.rows, grid.cols)
    return min(96, max(48 if side <= 40 else 36, 800 // side // 8 * 8))


class Board:
    def __init__(self, grid: Grid, margins: Margins) -> None:
        self.grid = grid
        self.cell = cell_size(grid)
        self._left, self._top = round(margins.left * self.cell), round(margins.top * self.cell)
        right, bottom = self.corner((grid.rows, grid.cols))
        self.canvas = Canvas(right + margins.right * self.cell, bottom + margins.bottom * self.cell)

    def corner(self, corner: Corner) -> Point:
        return self._left + corner[1] * self.cell, self._top + corner[0] * self.cell

    def centre(self, cell: Cell, dx: float = 0, dy: float = 0) -> Point:
        """A cell's centre, moved right and down by a share of its side."""
        x, y = self.corner(cell)
        return x + (0.5 + dx) * self.cell, y + (0.5 + dy) * self.cell

    def stroke(self, share: float) -> int:
        """A line's width: even, so that it is centred on a grid line and stays sharp."""
        return 2 * max(1, round(self.cell * share / 2))

    def fill(self, cells: Iterable[Cell], colour: Colour) -> None:
        for cell in cells:
            x, y = self.corner(cell)
            self.canvas.box(x, y, x + self.cell, y + self.cell, colour)

    def bar(self, start: Point, end: Point, width: int, colour: Colour) -> None:
        """An upright or level line with square ends."""
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        half = width / 2
        self.canvas.box(left - half, top - half, right + half, bottom + half, colour)

    def trace(self, edges: Iterable[Edge], width: int, colour: Colour) -> None:
        for start, end in edges:
            self.bar(self.corner(start), self.corner(end), width, colour)

    def enclose(self, first: Cell, last: Cell, colour: Colour) -> None:
        """A box round a block of cells, set in so that it hides no border or loop."""
        corners = self.centre(first, -0.45, -0.45), self.centre(last, 0.45, 0.45)
        self.canvas.frame(*corners, round(self.cell * 0.075), colour)

    def rule(self, *, dashed: bool) -> None:
        rows, cols, width = self.grid.rows, self.grid.cols, max(2, round(self.cell / 28))
        for row in range(rows + 1):
            for start, end in self._pieces(cols, dashed):
                x, y = self.corner((row, 0))
                self.bar((x + start, y), (x + end, y), width, RULE)
        for col in range(cols + 1):
            for start, end in self._pieces(rows, dashed):
                x, y = self.corner((0, col))
                self.bar((x, y + start), (x, y + end), width, RULE)

    def shape(self, at: Point, points: Iterable[Point], facing: Direction, colour: Colour) -> None:
        """A polygon given in cells, as it looks facing right, and turned about `at`."""
        down, right = facing.step
        turned = [(x * right - y * down, x * down + y * right) for x, y in points]
        self.canvas.polygon(
            [(at[0] + x * self.cell, at[1] + y * self.cell) for x, y in turned], colour
        )

    def star(self, at: Point, radius: float, colour: Colour) -> None:
        reaches = [radius, radius * 0.42] * 5
        # A star's points reach further up than down, so it is set a little low.
        points = [
            (reach * cos(n * pi / 5) - radius * 0.09, reach * sin(n * pi / 5))
            for n, reach in enumerate(reaches)
        ]
        self.shape(at, points, Direction.UP, colour)

    def _pieces(self, cells: int, dashed: bool) -> list[tuple[int, int]]:
        """The inked stretches of a grid line. Dashes meet in a cross at every corner."""
        length, pitch = cells * self.cell, self.cell // _DASHES
        if not dashed:
            return [(0, length)]
        reach = pitch // 4
        return [(max(0, at - reach), min(length, at + reach)) for at in range(0, length + 1, pitch)]


def arrow(length: float, shaft: float, head_length: float, head_width: float) -> list[Point]:
    """The outline of an arrow that faces right, centred on the origin."""
    tip = length / 2
    neck = tip - head_length
    side = [(-tip, shaft / 2), (neck, shaft / 2), (neck, head_width / 2)]
    return [*side, (tip, 0), *((x, -y) for x, y in reversed(side))]
