"""Penpa+'s marks, in the terms in which clues and parts read and write them."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from genres.kit.givens.reading import LITERALLY, Reading
from genres.kit.grid import Cell, Direction, Wall
from genres.kit.layout import plain

Spot = tuple[int, int]
"""Down, then across, in half cells: a corner has two even numbers, and a centre two odd ones."""
Drawn = dict[str, object]
"""What one cell adds to each layer. For `numberS`, that is a dict by quarter."""

UP, DOWN, LEFT, RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
NUMBER_ARROWS = {"_0": UP, "_1": LEFT, "_2": RIGHT, "_3": DOWN}
SYMBOL_ARROWS = {1: LEFT, 3: UP, 5: RIGHT, 7: DOWN}
CROSS_ARROWS = LEFT, UP, RIGHT, DOWN
"""What the switches of a cross of arrows stand for."""
ARROW_SUFFIXES = {way: suffix for suffix, way in NUMBER_ARROWS.items()}
ARROW_STYLES = {way: style for style, way in SYMBOL_ARROWS.items()}
SHIP_ENDS = {LEFT: 3, UP: 4, RIGHT: 5, DOWN: 6}
"""The style of a ship's end, by the way that it points."""
FIREFLY_STYLES = {RIGHT: 1, DOWN: 2, LEFT: 3, UP: 4}
"""By the side of its dot."""
SIDE_NUMBERS = {UP: 4, RIGHT: 5, LEFT: 6, DOWN: 7}
"""The quarter of a small number at a side of its cell."""
PLAIN_KINDS = ("1", "5", "6", "8", "10")
"""The sizes of ordinary text."""
_PLAIN_INKS = (1, 2, 3, 5, 8, 9, 10)
"""Neither white, nor outlined, nor in a circle."""


class Stamp(NamedTuple):
    """One entry of a layer. Spots count from the grid's corner, and may lie off the grid."""

    layer: str
    spots: tuple[Spot, ...]
    value: object = None
    """None in a layer that lists paths, such as `thermo`."""
    quarter: int | None = None
    """For a small number, its corner of the cell: 0 to 3 in reading order. Or else its side."""
    last_quarter: int | None = None
    """For writing a line between two such corners, the other."""


class Tone(Enum):
    WHITE = auto()
    GREY = auto()
    BLACK = auto()


@dataclass
class Content:
    """What is drawn in one cell."""

    text: str = ""
    clustered: bool = False
    """Each character is a number of its own."""
    arrows: set[Direction] = field(default_factory=set)
    circle: Tone | None = None
    shade: Tone | None = None
    symbol: tuple[str, int] | None = None
    """Any other symbol's name and style."""
    sides: dict[Direction, str] = field(default_factory=dict)
    """The small numbers of a compass."""
    reading: Reading = field(default=LITERALLY, compare=False)
    """How the puzzle writes its numbers."""


def centre(cell: Cell) -> Spot:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def cell_at(spot: Spot) -> Cell | None:
    """The cell whose centre this is."""
    return (spot[0] // 2, spot[1] // 2) if spot[0] % 2 and spot[1] % 2 else None


def plain_text(stamp: Stamp) -> str:
    """What a stamp says, if it is ordinary text in the middle of a cell."""
    match stamp:
        case Stamp("number", [_], [str() | int() as text, ink, kind], None) if ink in _PLAIN_INKS:
            return plain(str(text)[:100]).strip() if str(kind) in PLAIN_KINDS else ""
    return ""


def wall_stamp(wall: Wall) -> Stamp:
    first, (row, col) = wall
    return Stamp("lineE", ((2 * row, 2 * col), (2 * first[0] + 2, 2 * first[1] + 2)), 2)
