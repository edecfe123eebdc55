"""How a player fills in a form on the board. All of it is public: nothing comes from a solution."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from genres.kit.grid import Cell, Direction
from genres.kit.shapes import Disc, Edge, Hue, Point, Shape, Stroke, fill, middle

Spot = tuple[int, int]
"""A row and a column of half cells, so that cells, sides and corners each have their own."""
FIRST: Cell = (0, 0)
"""Marks are drawn for this cell, and moved to where they stand."""


class LineKind(StrEnum):
    """What is drawn on the sides of cells."""

    NONE = auto()
    LOOP = auto()
    """From centre to centre, and never into a fixed cell. It is a path where `meets` says so."""
    RAYS = auto()
    """From centre to centre, fixed cells included."""
    BRIDGES = auto()
    """One or two, all the way from a fixed cell to the next."""
    OUTLINE = auto()
    """From corner to corner, along the rim too."""
    BORDERS = auto()
    """From corner to corner, between regions."""


@dataclass(frozen=True)
class Sign:
    """Something that a tap puts in a cell."""

    text: str
    """As a solution writes it."""
    name: str
    shapes: Sequence[Shape]
    near: Point | None = None
    """Where in the cell a tap chooses it. Without this, it has a tool of its own."""
    joined: Sequence[Sequence[Shape]] = ()
    """Its shapes for each set of like neighbours: add 1 for up, 2 down, 4 left and 8 right."""


DOT = Sign(".", "Empty", [Disc(middle(FIRST), 0.09, Hue.PEN)])
WASH = Sign(".", "Empty", [fill(FIRST, Hue.PEN_TINT), *DOT.shapes])
_ARMS = [(middle(FIRST, -0.16, -y), middle(FIRST, 0.16, y)) for y in (-0.16, 0.16)]
CROSS = Sign(".", "Empty", [Stroke(ends, 0.045, Hue.PEN) for ends in _ARMS])


class Aid(StrEnum):
    """Help on the board, which follows from the player's own marks and is never judged."""

    LIGHT = auto()
    """A sign lights its row and its column, as far as a fixed cell."""
    TIES = auto()
    """A drag between a sign and a fixed cell beside it draws a line between the two."""
    SHARED_DOTS = auto()
    """A dot can stand on a side or a corner, for "one of these cells"."""


@dataclass(frozen=True, kw_only=True)
class Pad:
    """A form makes it, and each `Condition` in force may add to it."""

    signs: Sequence[Sign] = ()
    paints: bool = False
    """A drag repeats the sign or the number that it began with."""
    keys: Sequence[str] = ()
    """What is typed into cells."""
    most: int = 0
    """If it is not 0, the keys are digits, which make numbers up to this."""
    lines: LineKind = LineKind.NONE
    empty: Sign | None = DOT
    """A player's note that a cell stays empty."""
    stand_in: Sign | None = None
    """No solution has it. It marks a cell as outside an outline, or as numbered in its room."""
    upper: Sign | None = None
    """A second layer, for any cell. A solution writes it after the cell's other text."""
    fixed: Mapping[Cell, str] = field(default_factory=dict)
    """Cells that take no mark of the first layer, each with its text."""
    aids: frozenset[Aid] = frozenset()

    # The rest tells a drawing that is finished, and fills in what it leaves unsaid.

    full: bool = False
    """Every cell has a sign, a key or a line."""
    apart: bool = False
    """No two signs share a side."""
    total: int = 0
    """If it is not 0, just so many cells have a sign or a key, fixed cells included."""
    upper_total: int = 0
    """The same, for the second layer."""
    meets: Mapping[Spot, Sequence[int]] = field(default_factory=dict)
    """How many lines may meet at a cell or a corner, where that is not 0 or 2."""
    sizes: bool = False
    """A number is its region's size, so borders round a region stand for its numbers."""
    walls: Sequence[Spot] = ()
    """Borders that are given."""
    rooms: Sequence[Sequence[Cell]] = ()
    """Each has a number, and a number is the count of its room's numbered cells."""
    seeds: Sequence[Cell] = ()
    seeds_each: int = 0
    """Each region between borders holds just so many of the seeds."""

    def aided(self, aid: Aid) -> "Pad":
        return replace(self, aids=self.aids | {aid})

    def layers_of(self, whole: str) -> tuple[str, str]:
        """A cell's text in a solution, as that of the first layer and that of the second."""
        first = whole.removesuffix(self.upper.text) if self.upper else whole
        return first or ".", whole[len(first) :]


def blackened(shapes: Sequence[Shape]) -> list[Shape]:
    """For a sign that the rules call black, which a picture of a solution has in pen."""
    return [shape._replace(hue=Hue.SHADE) if shape.hue is Hue.PEN else shape for shape in shapes]


def number_keys(most: int) -> Pad:
    """A key for each number if they are few, and else the ten digits."""
    keys = [str(n + 1) for n in range(most)] if most <= 9 else list("1234567890")
    return Pad(keys=keys, most=most, empty=None, full=True)


def cell_spot(cell: Cell) -> Spot:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def side_spot(cell: Cell, way: Direction) -> Spot:
    row, col = cell_spot(cell)
    return row + way.step[0], col + way.step[1]


def edge_spot(edge: Edge) -> Spot:
    (row, col), (other_row, other_col) = edge
    return row + other_row, col + other_col
