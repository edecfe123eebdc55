"""The solution in a Penpa+ link: its answer check, or else the answer layer of an edit link."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from genres.kit.givens.coding.errors import LinkError
from genres.kit.givens.coding.stamps import Spot, cell_at
from genres.kit.grid import Cell
from genres.kit.links.penpa.document import (
    ANSWER,
    ANY_CHECK,
    ANY_TICKS,
    HEADER,
    Document,
    read_document,
)
from genres.kit.links.penpa.packing import inflate, unpack
from genres.kit.links.solutions import (
    Carried,
    Drawn,
    Segment,
    divided,
    filled,
    looped,
    numbered,
    outlined,
)

Listed = dict[str, list[Any]]
"""The entries of a check, such as `"14,15,1"`, by what they are."""

_ALL_OF = ("surface", "loopline", "loopedge", "wall", "number", "symbol")
_ANY_OF = (
    "surface_exact surface number loopline_exact loopline loopedge_exact loopedge wall square "
    "circle tri arrow math battleship tent star akari mine"
)
_DARK = (1, 3, 4, 8)
_PENS = {3: 1, 30: 2}
"""The styles of line that count, each with how many lines it draws."""
_GIVEN_LINES, _GIVEN_EDGES = (2, 5, 12, 13, 80), (2, 21)
_SYMBOLS = re.compile(r"circle_M|tri|arrow_S|battleship_B\+?|star|tents|math(_G)?|sun_moon")
_NO_FORM = "it is not shading, numbers, stars, one loop or a division, or it is unfinished"


def solution_of(fields: Mapping[str, str]) -> Carried | None:
    """From the fields of an address. Raises LinkError if there is one that gives no key."""
    lines = dict(enumerate(unpack(fields["p"])))
    try:
        checks = _checks(fields["a"], lines) if "a" in fields else [_answer_layer(fields, lines)]
        if not (checks := [check for check in checks if any(check.values())]):
            return None
        try:
            document = read_document(fields["p"])
        except LinkError:
            raise LinkError("its grid is not a full rectangle of squares") from None
        for check in checks[:-1]:
            with suppress(LinkError):
                return _Marks(document).read(check)
        return _Marks(document).read(checks[-1])
    except LinkError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise LinkError("it is damaged") from None


def _checks(packed: str, lines: Mapping[int, str]) -> list[Listed]:
    """Any one of them is enough."""
    lists = json.loads(inflate(packed) or "")
    if lines[HEADER].split(",")[ANY_CHECK : ANY_CHECK + 1] != ["true"]:
        return [dict(zip(_ALL_OF, lists, strict=True))]
    ticks = json.loads(lines[ANY_TICKS])
    names = [name.removesuffix("_exact") for name in _ANY_OF.split() if ticks.get(f"sol_or_{name}")]
    return [
        {"surface" if name == "square" else name: listed}
        for name, listed in zip(names, lists, strict=True)
    ]


def _answer_layer(fields: Mapping[str, str], lines: Mapping[int, str]) -> Listed:
    """The check that Penpa+ would make of it. Marks in other styles are working."""
    layers = json.loads(lines.get(ANSWER) or "{}") if fields.get("m") != "solve" else {}

    def of(layer: str) -> Iterator[tuple[str, Any]]:
        return ((key, value) for key, value in (layers.get(layer) or {}).items() if value)

    def drawn(layer: str) -> list[str]:
        return [f"{key},{_PENS[style]}" for key, style in of(layer) if style in _PENS]

    symbols = [(key, value[1]) for key, value in of("symbol") if _counts(*value[:2])]
    squares = [key for key, value in of("symbol") if value[:2] == [2, "square_LL"]]
    return {
        "surface": [key for key, colour in of("surface") if colour in _DARK] + squares,
        "loopline": drawn("line"),
        "loopedge": drawn("lineE"),
        "wall": drawn("wall"),
        "number": [
            f"{key},{text}" for key, value in of("number") if (text := _entered(*value[:3]))
        ],
        "star": [key for key, shape in symbols if shape == "star"],
        "symbol": [key for key, shape in symbols if shape != "star"],
    }


def _counts(style: object, shape: str) -> bool:
    return bool(_SYMBOLS.fullmatch(shape)) and style in range(1, 4 if shape == "star" else 9)


def _entered(text: Any, style: object, kind: object) -> str:
    if isinstance(text, list):  # A switch for each pencil mark.
        return str(text.index(1) + 1) if text.count(1) == 1 else ""
    counts = style in (2, 8, 9, 10) and str(kind) in ("1", "5", "6", "10")
    return str(text) if counts and str(text).isalnum() else ""


@dataclass
class _Marks:
    document: Document

    def read(self, check: Listed) -> Carried:
        grid, kinds = self.document.board.grid, {name for name in check if check[name]}
        shaded = {self._shaded(entry) for entry in check.get("surface", ())}
        found = None
        if kinds == {"surface"}:
            dark = {
                cell_at(spot) for (spot, *_), colour in self._layer("surface") if colour in _DARK
            }
            own = shaded - dark
            found = filled(Drawn.SHADING, grid, dict.fromkeys(own, "#"), {*filter(None, dark)})
        elif kinds == {"number"}:
            typed = dict(str(entry).split(",", 1) for entry in check["number"])
            given = self._given_numbers()
            found = numbered(grid, {self._cell(k): typed[k] for k in typed} | given, given.keys())
        elif kinds == {"star"} or (kinds == {"symbol"} and _are_stars(check["symbol"])):
            stars = (self._cell(str(entry).split(",")[0]) for entry in check[kinds.pop()])
            found = filled(Drawn.STARS, grid, dict.fromkeys(stars, "*"))
        elif kinds - {"surface"} == {"loopline"}:
            lines = self._segments(check["loopline"])
            whole = lines | self._given("line", _GIVEN_LINES)
            found = looped(grid, lines, shaded) or looped(grid, whole, shaded)
        elif kinds == {"loopedge"}:
            edges = self._segments(check["loopedge"])
            whole = edges | self._given("lineE", _GIVEN_EDGES)
            found = outlined(grid, edges) or divided(grid, whole)
        if not found:
            raise LinkError(_NO_FORM)
        return found

    def _spot(self, point: object) -> Spot:
        board = self.document.board
        if not (spot := board.spot(point)) or not board.holds(spot):
            raise LinkError("it has marks outside the grid")
        return spot

    def _cell(self, point: object) -> Cell:
        if not (cell := cell_at(self._spot(point))):
            raise LinkError(_NO_FORM)
        return cell

    def _shaded(self, entry: object) -> Cell:
        """An exact check lists the cell's colours too."""
        point, *colours = map(int, re.findall("[0-9]{1,9}", str(entry)))
        if not set(colours) <= set(_DARK):
            raise LinkError("it has colours")
        return self._cell(point)

    def _segments(self, entries: Sequence[str]) -> set[Segment]:
        listed = [entry.split(",") for entry in entries]
        if {style for _, _, style in listed} not in ({"1"}, {"3"}):
            raise LinkError("it has double or coloured lines")
        ends = ((self._spot(one), self._spot(other)) for one, other, _ in listed)
        return {(min(both), max(both)) for both in ends}

    def _layer(self, name: str) -> Iterator[tuple[list[Spot], Any]]:
        """The puzzle's own marks that lie on the board."""
        board, layer = self.document.board, self.document.layers.get(name)
        for key, value in layer.items() if isinstance(layer, dict) else ():
            spots = [board.spot(point) for point in key.split(",")]
            if all(spot and board.holds(spot) for spot in spots):
                yield sorted(filter(None, spots)), value

    def _given(self, layer: str, styles: Sequence[int]) -> set[Segment]:
        drawn = self._layer(layer)
        return {(ends[0], ends[1]) for ends, style in drawn if len(ends) == 2 and style in styles}

    def _given_numbers(self) -> dict[Cell, str]:
        return {
            cell: str(text).strip()
            for (spot, *_), (text, style, kind, *_) in self._layer("number")
            if style == 1 and str(kind) in ("1", "10") and str(text).strip()
            if (cell := cell_at(spot))
        }


def _are_stars(entries: Sequence[object]) -> bool:
    return all(str(entry).endswith("E") for entry in entries)
