"""What pictures are made of: five shapes, measured in cells from the grid's top left corner."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, StrEnum, auto
from math import cos, pi, sin
from typing import NamedTuple

from genres.kit.grid import Cell, Direction, Grid, Wall

Point = tuple[float, float]
"""Right, then down."""
Corner = tuple[int, int]
"""A crossing of grid lines, named after the cell whose top left corner it is."""
Edge = tuple[Corner, Corner]
"""One side of a cell, from its upper or left end."""


class Hue(StrEnum):
    """Each medium has its own colour for each. Clues are in ink, and a solver writes in pen."""

    PAPER = auto()
    INK = auto()
    SHADE = auto()
    LIGHT_SHADE = auto()
    MUTED = auto()
    RULE = auto()
    TINT = auto()
    PEN = auto()
    PEN_TINT = auto()
    ALARM = auto()
    ALARM_SHADE = auto()
    ALARM_TINT = auto()
    AMBER = auto()
    GREY_WASH = auto()
    GREEN_TINT = auto()
    BLUE_TINT = auto()
    PURPLE_TINT = auto()
    ORANGE_TINT = auto()


class Box(NamedTuple):
    corner: Point
    opposite: Point
    hue: Hue
    outline: float = 0
    """If it has a width, only the outline is drawn, inwards."""


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    width: float
    hue: Hue
    dashed: bool = False


class Disc(NamedTuple):
    at: Point
    radius: float
    hue: Hue
    ring: float = 0
    """The width of a rim of ink, within the radius."""


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    hue: Hue


class Text(NamedTuple):
    at: Point
    text: str
    size: float = 0.66
    hue: Hue = Hue.INK
    room: float = 0.74
    """Wider text is set smaller."""
    bold: bool = True
    align: float = 0.5
    """From 0, for text that starts at the point, to 1, for text that ends there."""


Shape = Box | Stroke | Disc | Polygon | Text


class GridLines(Enum):
    """How the lines between cells are printed."""

    SOLID = auto()
    DASHED = auto()
    DOTS = auto()
    NONE = auto()


@dataclass(frozen=True)
class Look:
    ruling: GridLines = GridLines.SOLID
    circled: bool = False
    """Numbers stand in circles, and `?` is an empty one."""
    boxed: bool = False
    """Numbers stand in squares, and `?` is an empty one."""
    checkered: bool = False
    """The solution's regions are printed in two colours."""
    shaded_numbers: bool = False
    """A number may end up on a shaded cell."""
    cornered: bool = False
    """Numbers stand small in the top left of their cells, clear of a loop."""
    plain_holes: bool = False
    """Holes are just black, where nothing is shaded that they could be taken for."""
    diagonals: bool = False
    """A line runs along each long diagonal."""


@dataclass(frozen=True)
class Layers:
    """What a form or a part adds to a picture, bottom first. `a | b` has what both add."""

    inside: frozenset[Cell] = frozenset()
    tinted: frozenset[Cell] = frozenset()
    shaded: frozenset[Cell] = frozenset()
    grey: frozenset[Cell] = frozenset()
    """Printed so by the setter."""
    under: tuple[Shape, ...] = ()
    """Beneath the ruling and the clues."""
    walls: frozenset[Edge] = frozenset()
    fence: frozenset[Edge] = frozenset()
    """A solver's line along the grid lines."""
    numbers: Mapping[Cell, str] = field(default_factory=dict)
    """What the solver wrote, which takes the place of any clue there."""
    track: Mapping[Cell, frozenset[Direction]] = field(default_factory=dict)
    """The sides by which a line through cell centres leaves each cell."""
    over: tuple[Shape, ...] = ()

    margins: tuple[float, float, float, float] = (0, 0, 0, 0)
    """How far the shapes reach beyond the grid: left, top, right and bottom."""
    signs: Mapping[Cell, str] = field(default_factory=dict)
    """Stand for the shapes in a terminal. They may lie off the grid."""
    notes: tuple[str, ...] = ()
    """Lines above the grid in a terminal, for shapes that no sign can stand for."""

    def __or__(self, other: "Layers") -> "Layers":
        pairs = {f.name: (getattr(self, f.name), getattr(other, f.name)) for f in fields(self)}
        both = {name: a + b if isinstance(a, tuple) else a | b for name, (a, b) in pairs.items()}
        both["margins"] = tuple(map(max, self.margins, other.margins))
        return Layers(**both)


def middle(cell: Cell, right: float = 0, down: float = 0) -> Point:
    return cell[1] + 0.5 + right, cell[0] + 0.5 + down


def towards(cell: Cell, way: Direction, distance: float) -> Point:
    return middle(cell, way.step[1] * distance, way.step[0] * distance)


def fill(cell: Cell, hue: Hue) -> Box:
    return Box(middle(cell, -0.5, -0.5), middle(cell, 0.5, 0.5), hue)


def enclosure(first: Cell, last: Cell) -> Box:
    """An alarm round a block of cells, set in so that it hides no border or loop."""
    return Box(middle(first, -0.45, -0.45), middle(last, 0.45, 0.45), Hue.ALARM, outline=0.075)


def turned(at: Point, outline: Iterable[Point], facing: Direction, hue: Hue) -> Polygon:
    """An outline round the origin, given as it looks facing right."""
    down, right = facing.step
    points = ((at[0] + x * right - y * down, at[1] + x * down + y * right) for x, y in outline)
    return Polygon(tuple(points), hue)


def arrow(length: float, shaft: float, head_length: float, head_width: float) -> list[Point]:
    """The outline of an arrow that faces right, centred on the origin."""
    tip = length / 2
    neck = tip - head_length
    side = [(-tip, shaft / 2), (neck, shaft / 2), (neck, head_width / 2)]
    return [*side, (tip, 0), *((x, -y) for x, y in reversed(side))]


def star(at: Point, radius: float, hue: Hue) -> Polygon:
    # A star's points reach further up than down, so it is set a little low.
    reaches = enumerate([radius, radius * 0.42] * 5)
    outline = [(r * cos(n * pi / 5) - radius * 0.09, r * sin(n * pi / 5)) for n, r in reaches]
    return turned(at, outline, Direction.UP, hue)


def edge_of(wall: Wall) -> Edge:
    (row, col), second = wall
    return second, (row + 1, col + 1)


def borders(grid: Grid, labels: Mapping[Cell, object]) -> frozenset[Edge]:
    """The edges between cells of different labels. All cells without one count as alike."""
    return frozenset(
        edge_of((other, (row, col)))
        for row in range(grid.rows + 1)
        for col in range(grid.cols + 1)
        for other in ((row - 1, col), (row, col - 1))
        if labels.get(other) != labels.get((row, col))
    )


def rim(grid: Grid) -> frozenset[Edge]:
    return borders(grid, dict.fromkeys(grid.cells, True))
