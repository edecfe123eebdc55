"""The released ways to draw, in terms of shapes."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from genres.kit import shapes
from genres.kit.clues import Mark
from genres.kit.drawing.canvas import Colour
from genres.kit.drawing.picture import layers_of, picture, ruling
from genres.kit.drawing.plate import Plate
from genres.kit.grid import Cell, Direction
from genres.kit.puzzle import Puzzle, Solution
from genres.kit.shapes import Corner, Edge, Hue, Point
from genres.star_battle import Stars


class Board(Plate):
    def corner(self, corner: Corner) -> Point:
        return self.pixel((corner[1], corner[0]))

    def centre(self, cell: Cell, dx: float = 0, dy: float = 0) -> Point:
        return self.pixel(shapes.middle(cell, dx, dy))

    def fill(self, cells: Iterable[Cell], colour: Colour) -> None:
        for row, col in cells:
            self.canvas.box(*self.corner((row, col)), *self.corner((row + 1, col + 1)), colour)

    def trace(self, edges: Iterable[Edge], width: int, colour: Colour) -> None:
        for start, end in edges:
            self.bar(self.corner(start), self.corner(end), width, colour)

    def enclose(self, first: Cell, last: Cell, colour: Colour) -> None:
        corner, opposite, _, width = shapes.enclosure(first, last)
        self.canvas.frame(
            self.pixel(corner), self.pixel(opposite), round(width * self.cell), colour
        )

    def rule(self, *, dashed: bool) -> None:
        self.paint(ruling(self.grid, dashed=dashed))

    def shape(self, at: Point, points: Iterable[Point], facing: Direction, colour: Colour) -> None:
        turned = shapes.turned((0, 0), points, facing, Hue.INK).points
        self.canvas.polygon(
            [(at[0] + x * self.cell, at[1] + y * self.cell) for x, y in turned], colour
        )

    def star(self, at: Point, radius: float, colour: Colour) -> None:
        self.shape(at, shapes.star((0, 0), radius, Hue.INK).points, Direction.RIGHT, colour)


@dataclass(frozen=True)
class Figure:
    shaded: frozenset[Cell] = frozenset()
    tinted: frozenset[Cell] = frozenset()
    walls: frozenset[Edge] = frozenset()
    fence: frozenset[Edge] = frozenset()
    inside: frozenset[Cell] = frozenset()
    track: Mapping[Cell, frozenset[Direction]] = field(default_factory=dict)
    rays: Mapping[Cell, Direction] = field(default_factory=dict)
    numbers: Mapping[Cell, str] = field(default_factory=dict)
    stars: frozenset[Cell] = frozenset()


def figure_of(puzzle: Puzzle, solution: Solution | None) -> Figure:
    drawn, written = layers_of(puzzle, solution), (solution or {}).items()
    shaded = drawn.shaded | {cell for cell, clue in puzzle.clues.items() if clue is Mark.SHADED}
    rays = {cell: Direction(text) for cell, text in written if text in ("^", "v", "<", ">")}
    stars = frozenset(cell for cell, text in written if text == "*")
    lines = drawn.walls, drawn.fence, drawn.inside, drawn.track
    return Figure(shaded, drawn.tinted, *lines, rays, drawn.numbers, stars)


def has_frame(puzzle: Puzzle) -> bool:
    return puzzle.genre.form.framed


def stars_wanted(puzzle: Puzzle) -> int | str | None:
    return puzzle.options.get("stars") if isinstance(puzzle.genre.form, Stars) else None


def paint(
    board: Board, puzzle: Puzzle, solution: Solution | None, highlight: Collection[Cell] = ()
) -> None:
    board.paint(picture(puzzle, solution, highlight))
