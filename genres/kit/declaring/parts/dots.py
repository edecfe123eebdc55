"""Dots on the centres, sides and corners of cells. Their colours mean nothing, and are dropped."""

import re
from collections.abc import Collection, Iterator
from itertools import product
from typing import ClassVar

from genres.kit.declaring.parts.part import Field
from genres.kit.declaring.parts.table import Table
from genres.kit.givens.coding.codec import CUT_OUT, Codec, Unpacked
from genres.kit.givens.coding.codes import DIGITS
from genres.kit.givens.coding.errors import damaged, variant
from genres.kit.givens.coding.saved import SavedLines, unfinished
from genres.kit.givens.coding.stamps import Spot, Stamp, centre
from genres.kit.givens.given import Flaw, Givens, refuse
from genres.kit.grid import Cell, Grid
from genres.kit.shapes import Disc, Hue, Layers

_OFFSETS = {"o": (0, 0), ">": (0, 1), "v": (1, 0), "+": (1, 1)}
_SIGNS = {(0, 0): "○", (0, 1): "→", (1, 0): "↓", (1, 1): "↘"}


def cells_under(dot: Spot) -> list[Cell]:
    """The one, two or four that it touches, in reading order."""
    rows, cols = (range((half - 1) // 2, half // 2 + 1) for half in dot)
    return list(product(rows, cols))


def opposite(cell: Cell, dot: Spot) -> Cell:
    return dot[0] - 1 - cell[0], dot[1] - 1 - cell[1]


def _spots(grid: Grid) -> list[Spot]:
    return list(product(range(1, 2 * grid.rows), range(1, 2 * grid.cols)))


def _offset(dot: Spot) -> tuple[int, int]:
    return 1 - dot[0] % 2, 1 - dot[1] % 2


class Dots(Table[frozenset[Spot]]):
    how = (
        "o for a dot in a cell's centre, > for one on its right side, v on its lower side, "
        "+ on its lower right corner, or . for none"
    )

    black: ClassVar[bool] = False

    @property
    def noun(self) -> str:
        return "dot"

    def is_cell(self, word: str) -> bool:
        return bool(re.fullmatch(r"\.|[wb]|[o>v+]{1,4}", word.lower()))

    def read(self, written: Field, puzzle: Givens) -> frozenset[Spot]:
        dots = frozenset(
            (centre(cell)[0] + down, centre(cell)[1] + right)
            for cell, word in self.words(written).items()
            for sign, (down, right) in _OFFSETS.items()
            if sign in re.sub("[wb]", "o", word.lower())  # as a pasted ○ or ● reads
        )
        cure = "a dot is written in the cell above it or to its left"
        refuse(
            Flaw(f"this dot lies on the edge of the grid; {cure}", cells_under(dot)[0])
            for dot in sorted(dots.difference(_spots(puzzle.grid)))
        )
        return dots

    def write(self, value: frozenset[Spot], puzzle: Givens) -> Field:
        def word(row: int, col: int) -> str:
            return "".join(s for s, (d, r) in _OFFSETS.items() if (row + d, col + r) in value)

        return self.text({cell: word(*centre(cell)) or "." for cell in puzzle.grid.cells})

    def draw(self, value: frozenset[Spot], puzzle: Givens) -> Layers:
        dots, hue = sorted(value), Hue.INK if self.black else Hue.PAPER
        return Layers(
            over=tuple(Disc((right / 2, down / 2), 0.2, hue, 0.05) for down, right in dots),
            signs={cells_under(dot)[0]: _SIGNS[_offset(dot)] for dot in dots},
            notes=("An arrow points to a dot on the side or corner of its cell.",),
        )

    def to_penpa(self, value: frozenset[Spot], puzzle: Givens) -> Iterator[Stamp]:
        style = 2 if self.black else 8
        return (Stamp("symbol", (dot,), [style, "circle_SS", 2]) for dot in sorted(value))

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> frozenset[Spot]:
        inside = set(_spots(puzzle.grid))

        def is_dot(stamp: Stamp) -> bool:
            match stamp:
                case Stamp("symbol", [spot], [1 | 2 | 8, str(shape), *_], None):
                    return spot in inside and bool(re.fullmatch("circle_(L|M|S|SS)", shape))
            return False

        dots = frozenset(stamp.spots[0] for stamp in stamps if is_dot(stamp))
        stamps[:] = [stamp for stamp in stamps if not is_dot(stamp)]
        return dots

    def by_place(self, puzzle: Givens) -> dict[Cell, list[Spot]]:
        found: dict[Cell, list[Spot]] = {}
        for dot in sorted(self.of(puzzle) or ()):
            found.setdefault(cells_under(dot)[0], []).append(dot)
        return found

    def places(self, value: frozenset[Spot]) -> Collection[Cell]:
        return [cells_under(dot)[0] for dot in sorted(value)]


class DotCodec(Codec):
    """A hex digit is a dot and half as many empty spots. `g` to `z` are 1 to 20 empty ones."""

    black: bool = False

    def unpack(self, body: str, found: Unpacked) -> str:
        spots, dots, at, read = _spots(found.grid), set(), 0, 0
        while at < len(spots) and read < len(body):
            if (value := DIGITS.find(body[read])) < 0:
                raise damaged("its dots cannot be read")
            if value < 16:
                dots.add(spots[at])
            at, read = at + (value // 2 + 1 if value < 16 else value - 15), read + 1
        found.parts[DOTS.field] = frozenset(dots)
        return body[read:]

    def pack(self, puzzle: Givens) -> str:
        dots = DOTS.of(puzzle) or frozenset()
        spots = "".join("o" if spot in dots else "." for spot in _spots(puzzle.grid))
        return "".join(
            DIGITS[2 * len(run) - 2 + self.black if run[0] == "o" else len(run) + 15]
            for run in re.findall(r"o\.{0,7}|\.{1,20}", spots)
        )

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        spots, signs = _spots(found.grid), "".join(lines.table(2 * found.grid.rows - 1, 1))
        if "X" in signs:
            raise variant(CUT_OUT)
        if len(signs) != len(spots) or signs.strip(".12"):
            raise unfinished("its dots cannot be read")
        marked = zip(spots, signs, strict=True)
        found.parts[DOTS.field] = frozenset(spot for spot, sign in marked if sign != ".")


DOTS = Dots()
DOT_CODES = DotCodec()
