"""What a drawing shows, cell by cell, before any genre gives it a meaning."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from itertools import compress, islice

from genres.kit.givens.coding.errors import LinkError, damaged, quoted, variant
from genres.kit.givens.coding.stamps import (
    CROSS_ARROWS,
    DOWN,
    FIREFLY_STYLES,
    LEFT,
    NUMBER_ARROWS,
    PLAIN_KINDS,
    RIGHT,
    SHIP_ENDS,
    SIDE_NUMBERS,
    SYMBOL_ARROWS,
    UP,
    Content,
    Spot,
    Stamp,
    Tone,
    cell_at,
)
from genres.kit.grid import Cell, Direction, Wall, cell_name
from genres.kit.links.penpa.document import Document, Frame

MAX_MARKS = 20_000
"""In one layer. A full 64x64 grid has 8,320 sides."""

_EDGE_ARROWS = (RIGHT, DOWN, LEFT, UP, LEFT, UP, RIGHT, DOWN)
_TYPED_ARROWS = {"↑": UP, "←": LEFT, "→": RIGHT, "↓": DOWN}
_ONE_ARROW = re.compile(r"arrow_((B|N|tri)_[BGW]|S|Short|GP|GP_C)")
_POINTING = {"battleship": SHIP_ENDS, "firefly": FIREFLY_STYLES}
"""Symbols whose styles turn with the board."""
_BLACK_LINES = (2, 4, 21)
_VARIANT_LAYERS = {
    "line": "lines through cells",
    "freeline": "lines through cells",
    "numberS": "small numbers in the corners of cells",
    "wall": "bars inside cells",
    "cage": "cages",
    "killercages": "killer cages",
    "thermo": "thermometers",
    "nobulbthermo": "thermometers",
    "arrows": "long arrows",
    "direction": "long arrows",
    "squareframe": "frames",
    "polygon": "polygons",
}


_SURFACES = {1: Tone.GREY, 3: Tone.GREY, 8: Tone.GREY, 4: Tone.BLACK}
_CIRCLES = {1: Tone.WHITE, 8: Tone.WHITE, 2: Tone.BLACK}
_NUMBER_CIRCLES = {6: Tone.WHITE, 7: Tone.BLACK}
_RED_CIRCLE, _WHITE_INK = 11, 4


class Picture:
    """Refuses, by name, every mark on the board that no clue in a cell can be."""

    def __init__(
        self, document: Document, *, small_numbers: bool = False, sides: bool = False
    ) -> None:
        """With `small_numbers`, a number in a corner of a cell is that cell's.

        With `sides`, those at its sides are kept apart, as a compass has them.
        """
        self._board: Frame = document.board
        self._ways = {quarter: way for way, quarter in SIDE_NUMBERS.items() if sides}
        self.cells: dict[Cell, Content] = defaultdict(Content)
        self.walls: dict[Wall, int] = {}
        """With their line styles."""
        self.erased: set[Wall] = set()
        self.margin_texts: dict[Spot, str] = {}
        self.margin_stars: set[Spot] = set()

        layers = document.layers
        readers = {
            "surface": self._surface,  # These two decide whether white ink shows.
            "symbol": self._symbol,
            "number": self._number,
            "lineE": self._wall,
            "freelineE": self._wall,
            "deletelineE": self._erasure,
        }
        if small_numbers or sides:
            readers["numberS"] = self._small_number
        for name in sorted(layers.keys() - readers.keys()):
            self._other_layer(name, layers[name])
        for name, read in readers.items():
            for key, value in _entries(layers.get(name, {})):
                read(key, value)

    def _other_layer(self, name: str, layer: object) -> None:
        if name not in _VARIANT_LAYERS:
            raise variant(f"marks that we do not know ({quoted(name)})")
        for points, value in _shapes(layer):
            spots = [spot for spot in map(self._board.spot, points) if spot]
            text = _text(value[0]) if name == "numberS" and isinstance(value, list) else None
            if text != "" and any(map(self._board.holds, spots)):
                raise variant(_VARIANT_LAYERS[name])
            if text and spots:
                self.margin_texts[spots[0]] = text

    def _cell(self, key: str, what: str) -> Cell | None:
        """The cell at a point, or None off the board."""
        spot = self._board.spot(key.removesuffix("E"))
        if spot is None or not self._board.holds(spot):
            return None
        if key.endswith("E") or self._board.canvas.is_inside_cell(int(key)) or not cell_at(spot):
            raise variant(f"{what} on the corners or sides of cells")
        return cell_at(spot)

    def _surface(self, key: str, value: object) -> None:
        colours = [colour for colour in (value if isinstance(value, list) else [value]) if colour]
        if colours and (cell := self._cell(key, "colours")):
            if len(colours) > 1 or _style(colours[0]) not in _SURFACES:
                raise variant(f"a coloured cell at {cell_name(cell)}")
            self.cells[cell].shade = _SURFACES[_style(colours[0])]

    def _number(self, key: str, value: object) -> None:
        written, ink, kind = _triple(value)
        text, style = _text(written), _style(ink)
        if not text and style not in (*_NUMBER_CIRCLES, _RED_CIRCLE):
            return
        if (cell := self._cell(key, "numbers")) is None:
            if text and (spot := self._board.spot(key.removesuffix("E"))):
                self.margin_texts[spot] = text
            return
        content, where = self.cells[cell], cell_name(cell)
        if style == _RED_CIRCLE:
            raise variant(f"a red circle at {where}")
        if style == _WHITE_INK and content.shade is None and content.circle is not Tone.BLACK:
            raise variant(f"text hidden in white ink at {where}")
        if kind not in (*PLAIN_KINDS, "2", "4"):
            raise variant(f"pencil marks at {where}")
        if kind == "2" and text[-2:-1] == "_":
            self._arrow(cell, NUMBER_ARROWS.get(text[-2:]))
            text = text[:-2].strip()
        elif text[-1:] in _TYPED_ARROWS:
            content.arrows.add(_TYPED_ARROWS[text[-1]])  # text is not turned with the board
            text = text[:-1].strip()
        content.text, content.clustered = text, kind == "4"
        if style in _NUMBER_CIRCLES:
            self._circle(cell, _NUMBER_CIRCLES[style])

    def _circle(self, cell: Cell, tone: Tone) -> None:
        if self.cells[cell].circle not in (None, tone):
            raise variant(f"two circles at {cell_name(cell)}")
        self.cells[cell].circle = tone

    def _small_number(self, key: str, value: object) -> None:
        written, ink, _ = _triple(value)
        if not (text := _text(written)) or not (spot := self._board.spot(key)):
            return
        if not self._board.holds(spot) or not (cell := cell_at(spot)):
            self.margin_texts[spot] = text
        elif self.cells[cell].text or _style(ink) == _WHITE_INK:
            raise variant(f"a second or hidden number at {cell_name(cell)}")
        elif way := self._ways.get(self._board.canvas.quarter(int(key))):
            self.cells[cell].sides[self._board.view.direction(way)] = text
        else:
            self.cells[cell].text = text

    def _symbol(self, key: str, value: object) -> None:
        drawn, name, _ = _triple(value)
        switches, style, shape = drawn if isinstance(drawn, list) else [], _style(drawn), str(name)
        if not (any(switches) if switches else drawn):
            return
        if (cell := self._cell(key, "symbols")) is None:
            if shape == "star" and (spot := self._board.spot(key)):
                self.margin_stars.add(spot)
        elif re.fullmatch("circle_(L|M|S|SS)", shape) and style in _CIRCLES:
            self._circle(cell, _CIRCLES[style])
        elif _ONE_ARROW.fullmatch(shape):
            self._arrow(cell, SYMBOL_ARROWS.get(style))
        elif shape.startswith("arrow_fouredge_") and len(switches) == len(_EDGE_ARROWS):
            for direction in compress(_EDGE_ARROWS, switches):
                self._arrow(cell, direction)
        elif shape == "arrow_cross" and len(switches) == len(CROSS_ARROWS):
            for direction in compress(CROSS_ARROWS, switches):
                self._arrow(cell, direction)
        elif style in (styles := _POINTING.get(shape.partition("_")[0], {})).values():
            way = next(way for way in styles if styles[way] == style)
            self.cells[cell].symbol = shape, styles[self._board.view.direction(way)]
        else:
            self.cells[cell].symbol = shape, style

    def _arrow(self, cell: Cell, stored: Direction | None) -> None:
        if stored is None:
            raise variant(f"a diagonal arrow at {cell_name(cell)}")
        self.cells[cell].arrows.add(self._board.view.direction(stored))

    def _wall(self, key: str, value: object) -> None:
        if value:
            style = _BLACK_LINES[0] if value in _BLACK_LINES else _style(value)
            self.walls.update(dict.fromkeys(self._sides(key), style))

    def _erasure(self, key: str, value: object) -> None:
        if value:
            self.erased.update(self._sides(key))

    def _sides(self, key: str) -> Iterator[Wall]:
        """The sides between two cells of the board that a line runs along."""
        ends = sorted(spot for spot in map(self._board.spot, key.split(",", 1)) if spot)
        if len(ends) < 2:
            if "," not in key and any(map(self._board.holds, ends)):
                raise variant("crosses on the sides of cells")
            return
        (top, left), (bottom, right) = ends
        rows, cols = self._board.grid.rows, self._board.grid.cols
        if (top != bottom and left != right) or any(n % 2 for end in ends for n in end):
            if (
                bottom > 0
                and top < 2 * rows
                and max(left, right) > 0
                and min(left, right) < 2 * cols
            ):
                raise variant("diagonal lines")
        elif top == bottom and 0 < (row := top // 2) < rows:
            for col in range(max(left // 2, 0), min(right // 2, cols)):
                yield (row - 1, col), (row, col)
        elif left == right and 0 < (col := left // 2) < cols:
            for row in range(max(top // 2, 0), min(bottom // 2, rows)):
                yield (row, col - 1), (row, col)


def stamps_of(document: Document) -> dict[tuple[str, object], Stamp]:
    """Every mark, by its layer and its key or index there."""
    board, found = document.board, dict[tuple[str, object], Stamp]()
    for name, layer in document.layers.items():
        listed = enumerate(layer) if isinstance(layer, list) else _entries(layer)
        for key, value in islice(listed, MAX_MARKS):
            is_path = isinstance(key, int) and isinstance(value, list)
            points = (
                value[:MAX_MARKS] if isinstance(value, list) and is_path else str(key).split(",")
            )
            if value and all(spots := [board.spot(point) for point in points]):
                small = board.canvas.is_inside_cell(first := int(points[0]))
                quarter = first % 4 if small else None
                stamp = Stamp(name, tuple(filter(None, spots)), None if is_path else value, quarter)
                found[name, key] = stamp
    return found


def without(document: Document, gone: Container[tuple[str, object]]) -> Document:
    def rest(name: str, layer: object) -> object:
        if isinstance(layer, list):
            return [path for index, path in enumerate(layer) if (name, index) not in gone]
        return {key: value for key, value in _entries(layer) if (name, key) not in gone}

    return replace(
        document, layers={name: rest(name, old) for name, old in document.layers.items()}
    )


def _check_count(marks: int) -> None:
    if marks > MAX_MARKS:
        raise LinkError(f"The drawing has more than {MAX_MARKS:,} marks of one kind. Simplify it.")


def _entries(layer: object) -> list[tuple[str, object]]:
    if not isinstance(layer, Mapping):
        raise damaged("its drawing cannot be read")
    _check_count(len(layer))
    return [(key, value) for key, value in layer.items() if value is not None]


def _shapes(layer: object) -> list[tuple[list[object], object]]:
    """Each mark's points and style. Some layers list paths; the rest have them as keys."""
    if isinstance(layer, list):
        paths = [path for path in layer if path and isinstance(path, list)]
        _check_count(sum(map(len, paths)))
        return [(path, None) for path in paths]
    return [([*key.split(",", 2)], value) for key, value in _entries(layer) if value]


def _triple(value: object) -> tuple[object, object, str]:
    """A number's text, style and kind, or a symbol's style, shape and depth."""
    match value:
        case [first, str() | int() | None as second, *rest]:
            return first, second, str(_style(rest[0])) if rest else "1"
    raise damaged("its drawing cannot be read")


def _style(value: object) -> int:
    """A style is a small number, sometimes written as a string. -1 is any other."""
    known = isinstance(value, int | str) and re.fullmatch("[0-9]{1,3}", str(value))
    return int(str(value)) if known else -1


def _text(value: object) -> str:
    if isinstance(value, list | dict):  # pencil marks: a switch for each digit
        return "+" if any(value) else ""
    return "" if value is None else unicodedata.normalize("NFKC", str(value)[:100]).strip()
