"""Paints shapes in pixels, round a grid on a canvas."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import dist

from genres.kit.drawing import canvas
from genres.kit.drawing.canvas import INK, Canvas, Colour
from genres.kit.drawing.typeface import Weight
from genres.kit.grid import Grid
from genres.kit.shapes import Box, Disc, Hue, Point, Polygon, Shape, Stroke, Text

COLOURS: dict[Hue, Colour] = {hue: getattr(canvas, hue.name) for hue in Hue}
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


class Plate:
    def __init__(self, grid: Grid, margins: Margins) -> None:
        self.grid = grid
        self.cell = cell_size(grid)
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
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        half = width / 2
        self.canvas.box(left - half, top - half, right + half, bottom + half, colour)

    def _line(self, line: Stroke, colour: Colour) -> None:
        width, points = self.stroke(line.width), [*map(self.pixel, line.points)]
        pieces = list(pairwise(points))
        if not all(a[0] == b[0] or a[1] == b[1] for a, b in pieces):
            self.canvas.path(points, width, colour)
            return
        for a, b in pieces:
            for start, end in self._dashes(a, b) if line.dashed and a != b else [(a, b)]:
                self.bar(start, end, width, colour)

    def _dashes(self, a: Point, b: Point) -> list[tuple[Point, Point]]:
        """On a grid line, they meet in a cross at every corner."""
        length, pitch = round(dist(a, b)), self.cell // _DASHES

        def along(pixels: int) -> Point:
            gone = min(max(pixels, 0), length)
            return a[0] + (b[0] - a[0]) * gone / length, a[1] + (b[1] - a[1]) * gone / length

        return [(along(n - pitch // 4), along(n + pitch // 4)) for n in range(0, length + 1, pitch)]
