"""Ships: a shading whose cells are drawn as the pieces of a ship."""

from collections.abc import Collection, Sequence
from math import cos, pi, sin
from typing import Any

from genres.kit.declaring.encoder import SHADED
from genres.kit.declaring.forms.key import FirstKey, Key, KeyKind
from genres.kit.declaring.forms.pad import FIRST, Pad, Sign
from genres.kit.declaring.forms.shading import Shading
from genres.kit.declaring.rule import known_total
from genres.kit.givens.clues import Symbol
from genres.kit.givens.coding.stamps import SHIP_ENDS, Content
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Direction, Solution
from genres.kit.shapes import Box, Disc, Hue, Layers, Point, Shape, Stroke, Text, middle, turned

_BEAM = 0.38
"""Half a ship's width."""


def hull(at: Point, piece: "Piece", hue: Hue, scale: float = 1) -> Shape:
    half, (x, y) = _BEAM * scale, at
    if piece is Piece.SINGLE:
        return Disc(at, half, hue)
    if piece is Piece.MIDDLE:
        return Box((x - half, y - half), (x + half, y + half), hue)
    bow = [(half * sin(n * pi / 16), half * cos(n * pi / 16)) for n in range(17)]
    return turned(at, [(-half, half), *bow, (-half, -half)], Direction(piece.value), hue)


def _waves(cell: Cell, ink: Hue) -> Sequence[Shape]:
    wave = [(n / 20 - 0.3, 0.05 * sin(n * pi / 4)) for n in range(13)]
    lines = (tuple(middle(cell, x, y + down) for x, y in wave) for down in (-0.12, 0.12))
    return [Stroke(points, 0.045, ink) for points in lines]


def _unknown(cell: Cell, ink: Hue) -> Sequence[Shape]:
    return [hull(middle(cell), Piece.MIDDLE, Hue.MUTED), Text(middle(cell), "?", 0.5, Hue.PAPER)]


def _drawn(*styles: int) -> tuple[Any, ...]:
    """Penpa+ has each piece in three colours."""
    every = [Content(symbol=(f"battleship_{c}", style)) for c in "BGW" for style in styles]
    return {"symbol": [styles[0], "battleship_B", 2]}, every.__contains__


def _piece(word: str, how: str, sign: str, style: int) -> tuple[Any, ...]:
    return word, how, sign, lambda c, ink: [hull(middle(c), _BY_WORD[word], ink)], *_drawn(style)


class Piece(Symbol):
    """In the order of puzz.link's numbers. An end is written as it points."""

    WATER = ("~", "~ for water", "≈", _waves, *_drawn(7, 8))
    TOP = _piece("^", "^ for a ship's top end", "▲", SHIP_ENDS[Direction.UP])
    BOTTOM = _piece("v", "v for its bottom end", "▼", SHIP_ENDS[Direction.DOWN])
    LEFT = _piece("<", "< for its left end", "◀", SHIP_ENDS[Direction.LEFT])
    RIGHT = _piece(">", "> for its right end", "▶", SHIP_ENDS[Direction.RIGHT])
    MIDDLE = _piece("#", "# for a middle", "■", 2)
    SINGLE = _piece("o", "o for a ship of one cell", "●", 1)
    UNKNOWN = (
        *("?", "? for any piece", "?"),
        _unknown,
        {"number": ["?", 1, "1"]},
        Content("?").__eq__,
    )


_BY_WORD = {str(piece): piece for piece in Piece}


def piece_at(ships: Collection[Cell], cell: Cell) -> Piece:
    """What a cell of a ship looks like. At a bend, which no ship may have, it is unknown."""
    row, col = cell
    joined = [way for way in Direction if (row + way.step[0], col + way.step[1]) in ships]
    match joined:
        case []:
            return Piece.SINGLE
        case [way]:
            return _BY_WORD[way.opposite.value]
        case [one, other] if one is other.opposite:
            return Piece.MIDDLE
    return Piece.UNKNOWN


def _drawn_hull(cell: Cell, piece: Piece) -> Shape:
    return hull(middle(cell), Piece.MIDDLE if piece is Piece.UNKNOWN else piece, Hue.PEN)


class Ships(Shading):
    penpa_tool = "combi", ["battleship", 3]
    colours = "water", "ship"
    takes_holes = False

    @property
    def keys(self) -> Sequence[Key]:
        gives = "the position of its first ship cell, counting from 1"
        return [FirstKey(KeyKind.FIRST, gives, SHADED.text)]

    def pad(self, puzzle: Givens) -> Pad:
        around = [
            [way.step for n, way in enumerate(Direction) if bits >> n & 1] for bits in range(16)
        ]
        joined = [[_drawn_hull(FIRST, piece_at(ships, FIRST))] for ships in around]
        ship, water = Sign("#", "Ship", joined[0], joined=joined), _waves(FIRST, Hue.PEN)
        cells = known_total(puzzle, SHADED) or 0
        return Pad(signs=[ship], paints=True, empty=Sign(".", "Water", water), total=cells)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        ships = SHADED.cells(solution)
        pieces = {cell: piece_at(ships, cell) for cell in sorted(ships) if cell not in puzzle.clues}
        shapes = (_drawn_hull(cell, piece) for cell, piece in pieces.items())
        return Layers(over=tuple(shapes), signs={cell: p.sign for cell, p in pieces.items()})


SHIPS = Ships()
