"""A bank of shapes, shown beside the grid."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from genres.kit.declaring.parts.part import Field, Part, as_text, reject
from genres.kit.givens.coding.bits import read_bits, write_bits
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.codes import DIGITS
from genres.kit.givens.coding.errors import LinkError, damaged, variant
from genres.kit.givens.coding.saved import SavedLines
from genres.kit.givens.coding.stamps import Stamp, cell_at, centre
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid
from genres.kit.layout import plain
from genres.kit.polyominoes import (
    LETTERED,
    Polyomino,
    as_drawn,
    canonical,
    drawn_cells,
    is_one_piece,
    pieces_of,
    polyominoes,
)
from genres.kit.shapes import Box, Hue, Layers

Stock = tuple[Polyomino, ...]
"""In order, each as often as it may be used."""

_MOST_SHAPES, _MOST_CELLS = 40, 25
_SCALE = 0.36
_SETS = {"dominoes": 2, "trominoes": 3, "tetrominoes": 4, "pentominoes": 5}


class Bank(Part[Stock]):
    field = "shapes"
    how = (
        "`tetrominoes`, `pentominoes`, their letters with their size (`L4 T5`), or shapes drawn "
        'with / between rows, in quotes (`"##/#. ###"`); list one twice to have two'
    )

    def read(self, written: Field, puzzle: Givens) -> Stock:
        words = plain(as_text(written)).lower().replace(",", " ").split()
        shapes = [shape for word in words[: _MOST_SHAPES + 1] for shape in self._named(word)]
        if len(shapes) > _MOST_SHAPES:
            reject(self.field, f"`shapes` may list at most {_MOST_SHAPES}")
        return _stocked(shapes)

    def _named(self, word: str) -> Sequence[Polyomino]:
        if word in _SETS:
            return polyominoes(_SETS[word])
        drawn = LETTERED.get(word.upper(), word)
        cells = drawn_cells(drawn) if set(drawn) <= set("#./") and len(drawn) < 200 else []
        if not 0 < len(cells) <= _MOST_CELLS or not is_one_piece(cells):
            why = f"one piece of up to {_MOST_CELLS} cells"
            reject(self.field, f"“{word[:20]}” is not a shape, {why}; write {self.how}")
        return [canonical(cells)]

    def write(self, value: Stock, puzzle: Givens) -> Field:
        return " ".join(map(as_drawn, value))

    def draw(self, value: Stock, puzzle: Givens) -> Layers:
        cells, top = _shelved(value, int(puzzle.grid.cols / _SCALE)), puzzle.grid.rows + 0.4
        corners = [(col * _SCALE, top + row * _SCALE) for row, col in cells]
        side = 0.92 * _SCALE
        shapes = tuple(Box((x, y), (x + side, y + side), Hue.SHADE) for x, y in corners)
        right = max(x for x, _ in corners) + _SCALE - puzzle.grid.cols
        bottom = max(y for _, y in corners) + _SCALE - puzzle.grid.rows
        note = str(self.write(value, puzzle))
        return Layers(over=shapes, margins=(0, 0, max(0, right), bottom), notes=(note,))

    def to_penpa(self, value: Stock, puzzle: Givens) -> Iterable[Stamp]:
        top = puzzle.grid.rows + 1
        cells = _shelved(value, puzzle.grid.cols)
        return (Stamp("surface", (centre((top + row, col)),), 1) for row, col in cells)

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Stock:
        shaded = {cell_at(s.spots[0]): s for s in stamps if s.layer == "surface"}
        below = {c: s for c, s in shaded.items() if c and c[0] > puzzle.grid.rows}
        stamps[:] = [stamp for stamp in stamps if stamp not in below.values()]
        return self.read([as_drawn(canonical(piece)) for piece in pieces_of(below)], puzzle)


def _stocked(shapes: Iterable[Polyomino]) -> Stock:
    return tuple(sorted(shapes, key=lambda shape: (len(shape), shape)))


def _shelved(shapes: Stock, width: int) -> list[Cell]:
    """Side by side, in rows of about this width."""
    cells, top, left = list[Cell](), 0, 0
    for shape in shapes:
        wide = max(col for _, col in shape) + 1
        if left and left + wide > width:
            top, left = max(cells)[0] + 2, 0
        cells += [(top + row, left + col) for row, col in shape]
        left += wide + 1
    return cells


BANK = Bank()
_COVERING = "shapes that may cover clues (flag 't')"
_USUAL = {"p": "pentominoes", "t": "tetrominoes", "d": "tetrominoes tetrominoes", "z": ""}


class WithBank(Codec):
    """A body, then `//` and a usual bank's letter, or a count of shapes and each shape."""

    before: Codec

    def unpack(self, body: str, found: Unpacked) -> str:
        if found.flags:
            raise variant(_COVERING if "t" in found.flags else "a flag that we do not know")
        clues, _, bank = body.partition("/")
        self.before.unpack(clues, found)
        if bank[:1] == "/":
            _keep(_usual(bank[1:2]), found)
            return bank[2:]
        number, *shapes = bank.split("/")
        if number != str(len(shapes)):
            raise damaged("its shapes are missing or cut short")
        _keep(map(_unpacked, shapes), found)
        return ""

    def pack(self, puzzle: Givens) -> str | None:
        clues, bank = self.before.pack(puzzle), BANK.of(puzzle) or ()
        usual = [f"/{letter}" for letter in _USUAL if _stocked(_usual(letter)) == bank]
        words = usual or [str(len(bank)), *map(_packed, bank)]
        return clues and "/".join([clues, *words])

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        """A usual bank's letter stands where other genres have a flag, and a flag follows it."""
        listed = () if found.flags else map(_unpacked, lines.table(lines.number(), 1))
        _keep(_usual(found.flags) if found.flags else listed, found)
        if lines.flags():
            raise variant(_COVERING)
        self.before.restore(lines, found)


def _usual(letter: str) -> list[Polyomino]:
    if letter not in _USUAL:
        raise damaged("its shapes cannot be read")
    return [shape for name in _USUAL[letter].split() for shape in polyominoes(_SETS[name])]


def _keep(shapes: Iterable[Polyomino], found: Unpacked) -> None:
    found.parts[BANK.field] = bank = _stocked(islice(shapes, _MOST_SHAPES + 1))
    if len(bank) > _MOST_SHAPES:
        raise LinkError(f"The puzzle has more than {_MOST_SHAPES} shapes. List fewer.")


def _unpacked(word: str) -> Polyomino:
    """Its width and height, then its bits."""
    if not re.match("[1-9a-z]{2}[0-9a-v]", word):
        raise damaged("one of its shapes cannot be read")
    cells, _ = read_bits(word[2:], Grid(int(word[1], 36), int(word[0], 36)))
    if len(cells) > _MOST_CELLS or not is_one_piece(cells):
        raise variant(f"a shape that is not one piece of up to {_MOST_CELLS} cells")
    return canonical(cells)


def _packed(shape: Polyomino) -> str:
    box = Grid(*(max(axis) + 1 for axis in zip(*shape, strict=True)))
    return DIGITS[box.cols] + DIGITS[box.rows] + write_bits(shape, box).rstrip("0")
