"""Dashed cages, each with a sum or none. A cage's place is its first cell."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from math import isqrt
from random import Random
from typing import Any, ClassVar, NamedTuple

from genres.kit.declaring.parts.cell_lists import entries, read_cells, write_cells
from genres.kit.declaring.parts.part import CluePiece, Field, Part, reject
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.stamps import Stamp, cell_at, centre
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grid import MAX_SIDE, Cell, Grid, Solution, cell_name
from genres.kit.layout import lines_of, plain, split_rows
from genres.kit.shapes import Box, Hue, Layers, Point, Shape, Stroke, Text, middle

_INSET = 0.39
"""From a cell's centre to the outline."""
_DASHED = 10
"""Penpa+'s style for the outline."""
_LABELLED_SUM = re.compile(r"(?<!\w)(\w{1,3}) ?[=:] ?([\w?]{1,7}[-+*/×÷−–]?)(?![\w?])")


class Cage(NamedTuple):
    cells: tuple[Cell, ...]
    """In reading order."""
    total: int | None
    sign: str = ""
    """Of its operation, where that need not be a sum."""

    def __str__(self) -> str:
        return f"Cage {Number(self.total)}{self.sign}: {write_cells(self.cells)}"


Caged = Mapping[Cell, Cage]
_Quarter = tuple[Cell, int]
"""A cell, and one of its corners: 0 to 3 in reading order."""


class Cages(Part[Caged]):
    field = "cages"
    optional = True
    how = "optional: a list such as `[{sum: 10, cells: R1C1 R1C2}]`; `sum` may be left out"
    title = "Killer"
    label: ClassVar[str] = "sum"
    """What a file calls a cage's clue."""
    cure: ClassVar[str] = "a number, or none"

    def joined(self, other: Part[Any]) -> Part[Any] | None:
        """Any other kind of cage does for a plain one."""
        return other if self == CAGES and isinstance(other, Cages) else super().joined(other)

    def size(self, written: Field) -> Grid | None:
        """Only of a square that they cover."""
        listed = (fields["cells"] for fields in self._listed(written))
        cells = {cell for text in listed for cell in read_cells(self.field, text)}
        grid = Grid(*[isqrt(len(cells))] * 2)
        return grid if cells and cells == set(grid.cells) else None

    def read(self, written: Field, puzzle: Givens) -> Caged:
        cages, taken = [], set[Cell]()
        for fields in self._listed(written):
            if not (cells := sorted(read_cells(self.field, fields["cells"], puzzle.grid))):
                reject(self.field, "a cage has no cells; list them, as in `cells: R1C1 R1C2`")
            name, word = f"the cage at {cell_name(cells[0])}", str(fields.get(self.label, ""))
            if not (cage := self.clued(tuple(cells), plain(word).strip(), puzzle.reading)):
                cure = f"give {name} {self.cure}"
                reject(self.field, f"“{word[:20]}” is not a {self.label}; {cure}")
            if shared := taken.intersection(cells):
                reject(self.field, f"{cell_name(min(shared))} is in two cages; keep it in one")
            if len(puzzle.grid.groups(cells)) > 1:
                reject(self.field, f"{name} is not in one piece; correct its cells")
            taken.update(cells)
            cages.append(cage)
        return placed(cages)

    def clued(self, cells: tuple[Cell, ...], word: str, reading: Reading) -> Cage | None:
        total = Number.read(word or "?", reading)
        return Cage(cells, total.value) if total else None

    def _listed(self, written: Field) -> list[Mapping[str, Field]]:
        if isinstance(written, str) and _LABELLED_SUM.search(written):
            return [{self.label: word, "cells": cells} for word, cells in _lettered(written)]
        return [self._fields(entry) for entry in entries(self.field, written)]

    def _fields(self, entry: Field) -> Mapping[str, Field]:
        if not isinstance(entry, Mapping) or not {"cells"} <= entry.keys() <= {self.label, "cells"}:
            like = f"`- {{{self.label}: 10, cells: R1C1 R1C2}}`"
            reject(self.field, f"write each cage as in {like}, with spaces between its cells")
        return entry

    def write(self, value: Caged, puzzle: Givens) -> Field:
        written: list[Field] = []
        for cells, total, sign in value.values():
            # A letter for a number is text.
            shown: Field = total if type(total) is int and not sign else f"{total}{sign}"
            written.append(
                ({} if total is None else {self.label: shown}) | {"cells": write_cells(cells)}
            )
        return written

    def draw(self, value: Caged, puzzle: Givens) -> Layers:
        shapes: list[Shape] = []
        for first, (cells, total, _) in value.items():
            pieces = (tuple(map(_point, ends)) for ends in _outline(cells))
            shapes += [Stroke(piece, 0.02, Hue.INK, dashed=True) for piece in pieces]
            if total is not None:
                left, right = -0.44, -0.41 + 0.15 * len(str(total))
                shapes.append(Box(middle(first, left, left), middle(first, right, -0.2), Hue.PAPER))
                shapes.append(Text(middle(first, -0.425, -0.32), str(total), 0.26, align=0))
        notes = map(str, value.values())
        return Layers(under=tuple(shapes), notes=tuple(notes))

    def to_penpa(self, value: Caged, puzzle: Givens) -> Iterator[Stamp]:
        for first, (cells, total, _) in value.items():
            yield Stamp("killercages", tuple(map(centre, cells)))
            for (a, start), (b, end) in _outline(cells):
                yield Stamp("cage", (centre(a), centre(b)), _DASHED, start, end)
            if total is not None:
                yield Stamp("numberS", (centre(first),), [f" {total}", 1], 0)

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Caged:
        def of(layer: str) -> list[tuple[Stamp, list[Cell]]]:
            found = ((s, [*map(cell_at, s.spots)]) for s in stamps if s.layer == layer)
            return [
                (stamp, sorted(filter(None, cells)))
                for stamp, cells in found
                if all(cell and cell in puzzle.grid for cell in cells)
            ]

        owner: dict[Cell, tuple[Cell, ...]] = {}
        used = []
        for stamp, cells in of("killercages"):
            if owner.keys().isdisjoint(cells):
                owner |= dict.fromkeys(cells, tuple(dict.fromkeys(cells)))
                used.append(stamp)
        owner |= _drawn_by_hand([e for _, e in of("cage") if owner.keys().isdisjoint(e)])
        used += [s for s, ends in of("cage") if set(ends) <= set(owner.get(ends[0], ()))]
        totals: dict[tuple[Cell, ...], int | None] = dict.fromkeys(owner.values())
        for stamp, (cell, *_) in of("numberS"):
            if cell in owner and totals[owner[cell]] is None and isinstance(stamp.value, list):
                totals[owner[cell]] = puzzle.reading.number(str(stamp.value[0]).strip())
                used += [stamp] * (totals[owner[cell]] is not None)
        gone = set(map(id, used))
        stamps[:] = [stamp for stamp in stamps if id(stamp) not in gone]
        return placed(Cage(cells, total) for cells, total in totals.items())

    def numbers(self, value: Caged) -> Mapping[Cell, int | None]:
        return {first: cage.total for first, cage in value.items()}

    def scope(self, place: Cell, puzzle: Givens) -> tuple[Cell, ...]:
        return (self.of(puzzle) or {})[place].cells

    def keeping(self, value: Caged, places: Collection[Cell]) -> Caged:
        return {first: cage for first, cage in value.items() if first in places}

    def pieces(self, value: Caged, grid: Grid) -> Iterator[CluePiece]:
        # A Killer may mean a cage to have no sum, but hardly all of them.
        wants_all = not self.optional or all(cage.total is None for cage in value.values())
        for first, cage in value.items():
            spots, is_blank = [*map(centre, cage.cells)], wants_all and cage.total is None
            yield CluePiece(first, spots, (cage.total, cage.sign), is_blank)

    def adding(self, value: Caged | None, pieces: Iterable[CluePiece]) -> Caged:
        new = (Cage(piece.cells, *piece.clue) for piece in pieces)
        return dict(sorted({**(value or {}), **placed(new)}.items()))

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Caged:
        groups = (cells for cells in patches(puzzle, solution, rng) if len(cells) > 1)
        return placed(Cage(cells, sum(int(solution[c]) for c in cells)) for cells in groups)


def patches(puzzle: Givens, solution: Solution, rng: Random) -> Iterator[tuple[Cell, ...]]:
    """The puzzle's cages, and then its other numbered cells in small groups with no repeat."""
    yield from (cages := [cage.cells for cage in (CAGES.of(puzzle) or {}).values()])
    caged = {cell for cells in cages for cell in cells}
    numbered = [c for c in puzzle.grid.cells if solution[c].isdecimal() and c not in caged]
    left = dict.fromkeys(rng.sample(numbered, len(numbered)))
    while left:
        cells = [left.popitem()[0]]
        for _ in range(rng.choice((1, 1, 2, 3))):
            held = {solution[cell] for cell in cells}
            near = (n for cell in cells for n in puzzle.grid.neighbours[cell] if n in left)
            if free := [cell for cell in near if solution[cell] not in held]:
                cells.append(rng.choice(free))
                del left[cells[-1]]
        yield tuple(sorted(cells))


def placed(cages: Iterable[Cage]) -> Caged:
    return dict(sorted((cage.cells[0], cage) for cage in cages))


def _lettered(text: str) -> list[tuple[str, str]]:
    """From rows with a label for each cell, or . for none, and then sums such as `a=8`."""
    sums = _LABELLED_SUM.findall(text := plain(text))
    lines = [line for line in lines_of(_LABELLED_SUM.sub("", text).strip()) if line.strip(" ,;")]
    rows = split_rows(lines, ",;", lambda word: len(word) == 1)
    if len(set(map(len, rows))) != 1 or len(rows) != len(rows[0]):
        reject(Cages.field, "give a label or . for every cell of the square, then sums as in a=8")
    cages: dict[str, list[Cell]] = {}
    for row, col in Grid(len(rows), len(rows)).cells:
        if rows[row][col] not in ".-":
            cages.setdefault(rows[row][col], []).append((row, col))
    for label, count in Counter(label for label, _ in sums).items():
        if count > 1 or label not in cages:
            reject(Cages.field, f"“{label}” has {'two sums' if count > 1 else 'a sum but no cell'}")
    totals = dict(sums)
    return [(totals.get(label, ""), write_cells(cages[label])) for label in cages]


def _outline(cells: Collection[Cell]) -> Iterator[tuple[_Quarter, _Quarter]]:
    """Its straight pieces: along a side of one cell, or across from one cell to the next."""
    for (row, col), far in product(cells, (0, 1)):
        cell, right, below, out = (row, col), (row, col + 1), (row + 1, col), 2 * far - 1
        if (row + out, col) not in cells:
            yield (cell, 2 * far), (cell, 2 * far + 1)
        if (row, col + out) not in cells:
            yield (cell, far), (cell, far + 2)
        if right in cells and not ((row + out, col) in cells and (row + out, col + 1) in cells):
            yield (cell, 2 * far + 1), (right, 2 * far)
        if below in cells and not ((row, col + out) in cells and (row + 1, col + out) in cells):
            yield (cell, far + 2), (below, far)


def _point(quarter: _Quarter) -> Point:
    down, right = divmod(quarter[1], 2)
    return middle(quarter[0], (2 * right - 1) * _INSET, (2 * down - 1) * _INSET)


def _drawn_by_hand(pieces: Collection[list[Cell]]) -> dict[Cell, tuple[Cell, ...]]:
    """Each cell's cage, if these pieces are whole outlines and nothing else."""
    joined: dict[Cell, set[Cell]] = {}
    for ends in pieces:
        if len(cells := set(ends).union(*(joined.get(end, ()) for end in ends))) > MAX_SIDE:
            return {}
        joined |= dict.fromkeys(cells, cells)
    cages = {tuple(sorted(cells)) for cells in joined.values()}
    wanted = Counter((a, b) for cage in cages for (a, _), (b, _) in _outline(set(cage)))
    whole = wanted == Counter(map(tuple, pieces))
    return {cell: cage for cage in cages for cell in cage} if whole else {}


CAGES = Cages()
