"""Signs on the side that two cells share: dots, X and V, and `less` for an inequality."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import product
from random import Random
from typing import Any, cast

from genres.kit.declaring.parts.cell_lists import read_cells
from genres.kit.declaring.parts.part import CluePiece, Field, Lifted, Part, as_text, reject
from genres.kit.givens.coding.stamps import ARROW_STYLES, Stamp, centre
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Direction, Grid, Solution, Wall, cell_name
from genres.kit.layout import plain
from genres.kit.shapes import Disc, Hue, Layers, Shape, Stroke, Text, towards, turned

Signs = Mapping[Wall, str]
"""For `less`, the smaller cell comes first. Otherwise the upper or left one does."""

_PRINTED = {
    **dict.fromkeys("<^", ("less", 1)),
    **dict.fromkeys(">v", ("less", -1)),
    "w": ("white", 1),
    "b": ("black", 1),
}
"""Each sign's name, and -1 if its cells are named against reading order."""


class SignsBetween(Part[Signs]):
    names: tuple[str, ...]
    """The signs that the genre's rules speak of."""

    field = "between"
    sparse = True
    how = "optional: each sign with its pairs of cells, as in `{white: R1C1-R1C2 R2C2-R3C2}`"

    @property
    def noun(self) -> str:
        return "dot" if {*self.names} <= {"white", "black"} else "sign"

    def joined(self, other: Part[Any]) -> Part[Any] | None:
        if not isinstance(other, SignsBetween):
            return None
        return SignsBetween(tuple(sorted({*self.names, *other.names})))

    def read(self, written: Field, puzzle: Givens) -> Signs:
        if not isinstance(written, Mapping):
            reject(self.field, f"below `between`, write `{self.names[0]}: R1C1-R1C2`")
        signs: dict[Wall, str] = {}
        for name, pairs in written.items():
            if name not in self.names:
                cure = f"use {' or '.join(self.names)}"
                reject(self.field, f"no rule here is about “{name[:20]}” between cells; {cure}")
            for word in plain(as_text(pairs)).replace(",", " ").split():
                first, second = self._pair(word, puzzle.grid)
                if (first, second) in signs or (second, first) in signs:
                    reject(self.field, f"{word} has two signs; keep one")
                in_order = name == "less" or first < second
                signs[(first, second) if in_order else (second, first)] = name
        return dict(sorted(signs.items()))

    def _pair(self, word: str, grid: Grid) -> Wall:
        cells = read_cells(self.field, word, grid)
        if len(cells) != 2 or cells[1] not in grid.neighbours[cells[0]]:
            reject(self.field, f"“{word[:20]}” is not two neighbours; write them as in R1C1-R1C2")
        return cells[0], cells[1]

    def from_grid(
        self, lines: list[str], is_cell: Callable[[str], bool], reading: Reading
    ) -> list[Lifted]:
        """As it is printed: a sign stands between its cells, or on a line of its own below one."""
        signs = "".join(sign for sign, (name, _) in _PRINTED.items() if name in self.names)
        if any(map(is_cell, signs)) or set(signs).isdisjoint("".join(lines)):
            return []
        rows, found = list[list[re.Match[str]]](), dict[str, list[str]]()
        for line in lines:
            words = [*re.finditer(r"[0-9]{1,2}|\S", line)]
            if cells := [word for word in words if word[0] not in signs]:
                rows.append(cells)
            for word in (word for word in words if word[0] in signs):
                name, step = _PRINTED[word[0]]
                pair = _printed_pair(word, rows, across=bool(cells))[::step]
                found.setdefault(name, []).append("-".join(map(cell_name, pair)))
        return [Lifted(found, [" ".join(word[0] for word in row) for row in rows])]

    def write(self, value: Signs, puzzle: Givens) -> Field:
        return {
            name: " ".join("-".join(map(cell_name, p)) for p in sorted(value) if value[p] == name)
            for name in sorted(set(value.values()))
        }

    def draw(self, value: Signs, puzzle: Givens) -> Layers:
        shapes = (shape for pair, name in value.items() for shape in _shapes(pair, name))
        written = cast("Mapping[str, str]", self.write(value, puzzle))
        return Layers(over=tuple(shapes), notes=tuple(map(": ".join, written.items())))

    def to_penpa(self, value: Signs, puzzle: Givens) -> Iterable[Stamp]:
        return (_stamp(pair, name) for pair, name in value.items())

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Signs:
        found = {}
        for (a, b), name in product(puzzle.grid.pairs, self.names):
            for pair in [(a, b), (b, a)] if name == "less" else [(a, b)]:
                if (stamp := _stamp(pair, name)) in stamps:
                    stamps.remove(stamp)
                    found[pair] = name
        return dict(sorted(found.items()))

    def places(self, value: Signs) -> Collection[Cell]:
        return {first for first, _ in value}

    def keeping(self, value: Signs, places: Collection[Cell]) -> Signs:
        """Dots and letters stay, as a rule may speak of the sides that have none."""
        return {pair: name for pair, name in value.items() if name != "less" or pair[0] in places}

    def pieces(self, value: Signs, grid: Grid) -> Iterable[CluePiece]:
        return (CluePiece(pair[0], [*map(centre, pair)], name) for pair, name in value.items())

    def adding(self, value: Signs | None, pieces: Iterable[CluePiece]) -> Signs:
        new = {(piece.cells[0], piece.cells[1]): piece.clue for piece in pieces}
        return dict(sorted({**(value or {}), **new}.items()))

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Signs:
        """Every sign that has its usual meaning."""
        signs: dict[Wall, str] = {}
        for a, b in puzzle.grid.pairs:
            if solution[a].isdecimal() and solution[b].isdecimal():
                (low, first), (high, _) = sorted((int(solution[c]), c) for c in (a, b))
                true = {"less": low < high, "white": high == low + 1, "black": high == 2 * low}
                true |= {"x": low + high == 10, "v": low + high == 5}
                if names := [name for name in self.names if true.get(name)]:
                    name = rng.choice(names)
                    signs[(b, a) if name == "less" and first == b else (a, b)] = name
        return dict(sorted(signs.items()))

    def scope(self, place: Cell, puzzle: Givens) -> Sequence[Cell]:
        return [place, *(second for first, second in self.of(puzzle) or () if first == place)]


def _printed_pair(sign: re.Match[str], rows: list[list[re.Match[str]]], *, across: bool) -> Wall:
    """It is in the last of the rows so far, or else just below it."""
    row, cells = len(rows) - 1, rows[-1] if rows else []
    before = [cell for cell in cells if cell.start() <= sign.start()]
    if before and across and sign[0] not in "^v":
        return (row, len(before) - 1), (row, len(before))
    if across or not before or sign[0] in "<>" or sign.start() >= before[-1].end():
        cure = "put < and > between two cells, and ^ and v straight below a cell"
        reject("grid", f"the {sign[0]} near row {max(row, 0) + 1} is not between cells; {cure}")
    return (row, len(before) - 1), (row + 1, len(before) - 1)


def _facing(pair: Wall) -> Direction:
    """From the second cell to the first."""
    (row, col), (other_row, other_col) = pair
    return next(way for way in Direction if way.step == (row - other_row, col - other_col))


def _shapes(pair: Wall, name: str) -> list[Shape]:
    at = towards(pair[1], _facing(pair), 0.5)
    if name in ("white", "black"):
        return [Disc(at, 0.13, Hue.PAPER if name == "white" else Hue.INK, ring=0.03)]
    if name == "less":
        tip = turned(at, [(-0.09, -0.17), (0.09, 0), (-0.09, 0.17)], _facing(pair), Hue.INK)
        return [Disc(at, 0.22, Hue.PAPER), Stroke(tip.points, 0.05, Hue.INK)]
    return [Disc(at, 0.17, Hue.PAPER), Text(at, name.upper(), 0.36)]


def _stamp(pair: Wall, name: str) -> Stamp:
    (row, col), (other_row, other_col) = pair
    spots = ((row + other_row + 1, col + other_col + 1),)
    if name in ("white", "black"):
        return Stamp("symbol", spots, [1 if name == "white" else 2, "circle_SS", 2])
    if name == "less":
        return Stamp("symbol", spots, [(ARROW_STYLES[_facing(pair)] + 9) // 2, "inequality", 2])
    return Stamp("number", spots, [name.upper(), 5, "6"])
