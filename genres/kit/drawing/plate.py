"""Paints shapes in pixels, round a grid on a canvas."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from genres.kit.drawing import canvas
from genres.kit.drawing.canvas import INK, Canvas, Colour
from genres.kit.drawing.typeface import Weight
from genres.kit.grid import Grid
from genres.kit.shapes import Box, Disc, Hue, Point, Polygon, Shape, Stroke, Text

COLOURS: dict[Hue, Colour] = {hue: getattr(canvas, hue.name) for hue in Hue}
_LARGEST = 96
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
    return min(_LARGEST, max(48 if side <= 40 else 36, 800 // side // 8 * 8))


class Plate:
    def __init__(self, grid: Grid, margins: Margins, largest: int = _LARGEST) -> None:
        self.grid = grid
        self.cell = min(largest, cell_size(grid))
        self._left, self._top = round(margins.left * self.cell), round(margins.top * self.cell)
        right, bottom = self.pixel((grid.cols, grid.rows))
        self.canvas = Canvas(right + margins.right * self.cell, bottom + margins.bottom * self.cell)

    def pixel(self, point: Point) -> Point:
        return self._left + point[0] * self.cell, self._top + point[1] * self.cell

    def stroke(self, share: float) -> int:
        """A line's width. A thick one is even, so that it is centred on a grid line and sharp."""
        pixels = self.cell * share
        return max(2, round(pixels) if share < 0.05 else 2 * round(pixels / 2))

    def paint(self, shapes: Iterable[Shape]) -> None:
        pixel, cell = self.pixel, self.cell
        for shape in shapes:
            colour = COLOURS[shape.hue]
            match shape:
                case Box(corner, opposite, _, 0):
                    self.canvas.box(*pixel(corner), *pixel(opposite), colour)
                case Box(corner, opposite, _, outline):
                    self.canvas.frame(pixel(corner), pixel(opposite), round(outline * cell), colour)
                case Stroke():
                    self._line(shape, colour)
                case Disc(at, radius, _, ring):
                    if ring:
                        self.canvas.disc(pixel(at), radius * cell, INK)
                    inner = round(radius * cell) - (self.stroke(ring) if ring else 0)
                    self.canvas.disc(pixel(at), inner, colour)
                case Polygon(points):
                    self.canvas.polygon([*map(pixel, points)], colour)
                case Text(at, text, size, _, room, bold, align):
                    size, room = size * cell, room * cell
                    weight = Weight.BOLD if bold else Weight.REGULAR
                    self.canvas.text(
                        pixel(at), text, size, colour, weight=weight, align=align, room=room
                    )

    def bar(self, start: Point, end: Point, width: int, colour: Colour) -> None:
        """An upright or level line with square ends, in pixels."""
        self.canvas.box(*canvas.bar_between(start, end, width), colour)

    def _line(self, line: Stroke, colour: Colour) -> None:
        width, points = self.stroke(line.width), [*map(self.pixel, line.points)]
        pieces = list(pairwise(points))
        if not all(a[0] == b[0] or a[1] == b[1] for a, b in pieces):
            self.canvas.path(points, width, colour)
            return
        for a, b in pieces:
            if line.dashed and a != b:
                self.canvas.dashes(a, b, width, self.cell // _DASHES, colour)
            else:
                self.bar(a, b, width, colour)
