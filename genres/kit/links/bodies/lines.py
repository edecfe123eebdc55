"""Bodies of loop and line genres."""

from dataclasses import replace
from functools import partial

from genres.kit.declaring.parts.dots import DotCodec
from genres.kit.declaring.parts.holes import HOLES
from genres.kit.givens.clues import Clue, Count, Mark
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.codes import ARROWS, PEARLS, RUNS, CellCodec, Code, Stretch, run_codes
from genres.kit.givens.coding.errors import variant
from genres.kit.givens.coding.renamed import IfAny, recast
from genres.kit.givens.coding.saved import SavedLines
from genres.kit.givens.coding.saved_cells import SavedAs, saved_number
from genres.kit.givens.given import Givens
from genres.kit.givens.lights import Firefly, Sky
from genres.kit.grid import Direction


def _five_cells(bits: int) -> Stretch:
    return tuple(Mark.SHADED if bits & 16 >> n else None for n in range(5))


_BLACK_CELLS = CellCodec([Code(range(32), _five_cells, base=32)])


class _BlackCells(Codec):
    """One bit a cell, and nothing at all if there are none."""

    as_holes: bool = False

    def unpack(self, body: str, found: Unpacked) -> str:
        rest = IfAny(_BLACK_CELLS).unpack(body, found)
        self._cut_out(found)
        return rest

    def pack(self, puzzle: Givens) -> str | None:
        black = dict.fromkeys([*puzzle.clues, *puzzle.holes], Mark.SHADED)
        return _BLACK_CELLS.write(black, puzzle.grid) if black else ""

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        SavedAs(self, {"*": Mark.SHADED}.__getitem__).restore(lines, found)
        self._cut_out(found)

    def _cut_out(self, found: Unpacked) -> None:
        if self.as_holes:
            found.parts[HOLES.field], found.clues = frozenset(found.clues), {}


_SKY: dict[Clue, Clue] = {Mark.WHITE_PEARL: Sky.SUN, Mark.BLACK_PEARL: Sky.MOON}
_WAYS = dict(zip("1234", Direction, strict=True))
_DOTLESS = "a firefly with no dot"


def _firefly(count: Clue) -> Clue:
    assert isinstance(count, Count)
    return Firefly(count.value, count.direction)


def _dotless(_: int) -> Stretch:
    raise variant(_DOTLESS)


def _saved_firefly(word: str) -> Clue:
    way, number = word.split(",")
    if way == "0":
        raise variant(_DOTLESS)
    return Firefly(saved_number(number).value, _WAYS[way])


def _bare(way: Direction, _: int) -> Stretch:
    return (Firefly(None, way),)


_FIREFLIES = CellCodec(
    [
        *(Code(range(1), partial(_bare, way), f"{n}.", width=0) for n, way in _WAYS.items()),
        *(Code(range(1), _dotless, start, width=0, written=False) for start in ("0", "5", "-0")),
        *recast((code for code in ARROWS.codes if code.width), _firefly),
    ]
)
_STRETCHES = [
    *(code for code in RUNS.codes if code.width < 2 and code.prefix != "9"),
    run_codes(360, 8, 2),
    replace(run_codes(36, 7, 3), prefix="+"),
    replace(run_codes(36, 6, 4), prefix="-", values=range(36, 36**2)),
]

BODIES: dict[str, Codec] = {
    "black cells": _BlackCells(),
    "black holes": _BlackCells(as_holes=True),
    "black dots": DotCodec(black=True),
    "suns and moons": SavedAs(
        CellCodec(recast(PEARLS.codes, _SKY.__getitem__)), {"1": Sky.SUN, "2": Sky.MOON}.__getitem__
    ),
    "fireflies": SavedAs(_FIREFLIES, _saved_firefly),
    "stretches": replace(RUNS, codes=_STRETCHES),
}
