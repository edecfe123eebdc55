"""Clues beside the rows and columns. Each one's place is the cell just off the grid."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from math import comb, inf
from typing import ClassVar, NoReturn

from genres.kit import layout
from genres.kit.declaring.parts.frames import Framed, framings
from genres.kit.declaring.parts.part import CluePiece, Field, Lifted, Part, check_size
from genres.kit.givens.clues import Clue, ClueKind, Number
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.coding.errors import LinkError, damaged, no_number
from genres.kit.givens.coding.saved import SavedLines, unfinished
from genres.kit.givens.coding.saved_cells import saved_number
from genres.kit.givens.coding.stamps import Content, Stamp, cell_at, centre, plain_text
from genres.kit.givens.given import Flaw, Givens, InvalidPuzzleError
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Grid, cell_name
from genres.kit.layout import plain
from genres.kit.shapes import Hue, Layers, Look

FIELD = "outside"
_BLANKS = {"", *".-_–—・·"}


class Side(StrEnum):
    TOP = auto()
    BOTTOM = auto()
    LEFT = auto()
    RIGHT = auto()

    @property
    def line(self) -> str:
        return "column" if self in (Side.TOP, Side.BOTTOM) else "row"

    def places(self, grid: Grid) -> list[Cell]:
        """From the left, or from the top."""
        if self.line == "column":
            return [(-1 if self is Side.TOP else grid.rows, col) for col in range(grid.cols)]
        return [(row, -1 if self is Side.LEFT else grid.cols) for row in range(grid.rows)]


NEAR_SIDES = Side.TOP, Side.LEFT
_SIDE_NAMES = {side.value: side for side in Side} | {"columns": Side.TOP, "rows": Side.LEFT}


def line_from(grid: Grid, place: Cell) -> list[Cell]:
    """The row or column that a place stands beside, nearest cell first."""
    row, col = place
    line = grid.row(row) if 0 <= row < grid.rows else grid.column(col)
    return line if min(place) < 0 else line[::-1]


def near_place(place: Cell, grid: Grid) -> Cell:
    """The place above or left of the same line."""
    return (place[0], -1) if 0 <= place[0] < grid.rows else (-1, place[1])


def line_piece(place: Cell, clue: object, grid: Grid) -> CluePiece:
    """A clue for a whole line might as well stand at its other end."""
    row, col = place
    far = (grid.rows, col) if row < 0 else (row, grid.cols)
    return CluePiece(place, (centre(place), centre(far)), clue)


def place_name(grid: Grid, place: Cell) -> str:
    if place in grid:
        return cell_name(place)
    side = next(side for side in Side if place in side.places(grid))
    return f"the {side} of {side.line} {side.places(grid).index(place) + 1}"


def reject(message: str) -> NoReturn:
    raise InvalidPuzzleError([Flaw(message, field=FIELD)])


@dataclass(frozen=True)
class TypedSides:
    """The field as it was typed: a word for each line of each side."""

    words: Mapping[Side, Sequence[str]]

    @staticmethod
    def named(written: Field) -> Iterator[tuple[Side, Field]]:
        if not isinstance(written, Mapping):
            reject(f"below `{FIELD}`, give each side a line of its own, as in `top: 2 . 1`")
        seen = set()
        for name, entries in written.items():
            if not (side := _SIDE_NAMES.get(name.lower())):
                reject(f"“{name[:20]}” is not a side; use top, bottom, left or right")
            if side in seen:
                reject(f"`{name}` gives the {side} side a second time; keep one")
            seen.add(side)
            if entries:
                yield side, entries

    def size(self, *, square: bool = False) -> Grid | None:
        counts = {side.line: len(words) for side, words in self.words.items() if words}
        if square and counts:
            return Grid(*[max(counts.values())] * 2)
        return Grid(counts["row"], counts["column"]) if len(counts) == 2 else None

    def placed(self, grid: Grid) -> Iterator[tuple[Cell, str]]:
        for side, words in self.words.items():
            if len(words) != len(places := side.places(grid)):
                reject(
                    f"`{side}` has {len(words)} for the {len(places)} {side.line}s; "
                    f"give each {side.line} one entry, and . where there is no clue"
                )
            for place, word in zip(places, words, strict=True):
                yield place, "" if word in _BLANKS else word


class Outside(Part[Mapping[Cell, Clue]]):
    """At most one clue at each end of each line, in a square grid."""

    kind: ClueKind = Number

    field = FIELD
    how = "`top`, `bottom`, `left` and `right`: a clue or `.` for each line, as in `top: . 2 . .`"
    sparse = True
    sides: ClassVar[tuple[Side, ...]] = tuple(Side)

    def outside_places(self, grid: Grid) -> list[Cell]:
        return [place for side in self.sides for place in side.places(grid)]

    def size(self, written: Field) -> Grid | None:
        return _sides(written).size(square=True)

    def read(self, written: Field, puzzle: Givens) -> Mapping[Cell, Clue]:
        clues = {}
        for place, word in _sides(written).placed(puzzle.grid):
            if clue := self.kind.read(word, puzzle.reading):
                clues[place] = clue
            elif word:
                where = place_name(puzzle.grid, place)
                reject(f"“{word[:20]}” at {where} is not a clue; write {self.kind.how}, or .")
        return dict(sorted(clues.items()))

    def write(self, value: Mapping[Cell, Clue], puzzle: Givens) -> Field:
        return {
            side.value: " ".join(str(value.get(place, ".")) for place in places)
            for side in self.sides
            if not value.keys().isdisjoint(places := side.places(puzzle.grid))
        }

    def from_grid(
        self, lines: list[str], is_cell: Callable[[str], bool], reading: Reading
    ) -> list[Lifted]:
        """Its clues may stand round the grid, as they are printed."""

        def is_clue(word: str) -> bool:
            return word == "." or bool(self.kind.read(word, reading))

        def split(lines: list[str]) -> layout.Rows:
            return layout.split_rows(lines, ",;", lambda word: is_clue(word) or is_cell(word))

        def fits(way: Framed) -> bool:
            blank = any(set(words) == {"."} for words in way.sides.values())
            return (
                (not blank or len(way.sides) <= len(self.sides))
                and all(is_clue(word) for words in way.sides.values() for word in words)
                and all(is_cell(word) for row in way.inner for word in row)
                and self.size(way.sides) in (None, way.grid)
            )

        def unlikeliness(way: Framed) -> tuple[int, bool, int]:
            return way.givens, way.sides.keys() != set(self.sides), len(way.sides)

        rows, size = layout.sized_rows(layout.unboxed(lines), split)
        ways = sorted(filter(fits, framings(rows)), key=unlikeliness)
        if len(set(map(len, rows))) == 1 and all(is_cell(word) for row in rows for word in row):
            # So small a puzzle is found inside almost any small grid of givens.
            ways = [way for way in ways if way.grid.rows > 2]
        if ways:
            check_size("grid", size, ways[0].inner, -len(ways[0].sides) // 2)
        return [Lifted(way.sides, [" ".join(row) for row in way.inner]) for way in ways]

    def draw(self, value: Mapping[Cell, Clue], puzzle: Givens) -> Layers:
        shapes = (s for place, clue in value.items() for s in clue.draw(place, Look(), Hue.INK))
        top, bottom, left, right = (
            0.85 * any(place in value for place in side.places(puzzle.grid)) for side in Side
        )
        signs = {place: clue.sign for place, clue in value.items()}
        return Layers(over=tuple(shapes), margins=(left, top, right, bottom), signs=signs)

    def to_penpa(self, value: Mapping[Cell, Clue], puzzle: Givens) -> Iterable[Stamp]:
        for place, clue in value.items():
            for layer, drawn in clue.to_penpa(Look()).items():
                yield Stamp(layer, (centre(place),), drawn)

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Mapping[Cell, Clue] | None:
        places = {place for side in Side for place in side.places(puzzle.grid)}
        clues = {
            place: clue
            for place, text in margin_texts(stamps).items()
            if place in places
            and (clue := self.kind.from_penpa(Content(text, reading=puzzle.reading)))
        }
        take_texts(stamps, clues)
        refuse_letters(stamps, places)
        return dict(sorted(clues.items()))

    def numbers(self, value: Mapping[Cell, Clue]) -> Mapping[Cell, int | None]:
        return {place: clue.value for place, clue in value.items() if isinstance(clue, Number)}

    def places(self, value: Mapping[Cell, Clue]) -> Collection[Cell]:
        return value.keys()

    def scope(self, place: Cell, puzzle: Givens) -> Sequence[Cell]:
        return line_from(puzzle.grid, place)

    def keeping(self, value: Mapping[Cell, Clue], places: Collection[Cell]) -> Mapping[Cell, Clue]:
        return {place: clue for place, clue in value.items() if place in places}

    def pieces(self, value: Mapping[Cell, Clue], grid: Grid) -> Iterable[CluePiece]:
        return (CluePiece(place, [centre(place)], clue) for place, clue in value.items())


class Totals(Outside):
    """A number for a whole line. It may be given at either end, and is kept above or left."""

    how = "`top` and `left`: a number or `.` for each column and row, as in `top: 2 . 1`"
    sparse = False
    sides = NEAR_SIDES

    def size(self, written: Field) -> Grid | None:
        return _sides(written).size()

    def read(self, written: Field, puzzle: Givens) -> Mapping[Cell, Clue]:
        totals: dict[Cell, Clue] = {}
        for place, clue in super().read(written, puzzle).items():
            if totals.setdefault(near_place(place, puzzle.grid), clue) != clue:
                where = place_name(puzzle.grid, place)
                reject(f"{clue} at {where} differs from the number at the other end; keep one")
        return dict(sorted(totals.items()))

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Mapping[Cell, Clue] | None:
        clues = super().from_penpa([*stamps], puzzle) or {}
        totals = {near_place(place, puzzle.grid): clue for place, clue in clues.items()}
        # A number that its line's other end contradicts is left, and so refused.
        take_texts(stamps, {p for p in clues if totals[near_place(p, puzzle.grid)] == clues[p]})
        return dict(sorted(totals.items()))

    def pieces(self, value: Mapping[Cell, Clue], grid: Grid) -> Iterable[CluePiece]:
        return (line_piece(place, clue, grid) for place, clue in value.items())

    def ways(self, value: Mapping[Cell, Clue], place: Cell, puzzle: Givens) -> float:
        if (total := self.numbers(value).get(place)) is None:
            return inf
        most_runs = len(self.scope(place, puzzle)) - total + 1
        return sum(comb(total - 1, cuts) for cuts in range(most_runs)) if total > 0 else 1


def _sides(written: Field) -> TypedSides:
    def words(entries: Field) -> list[str]:
        listed = entries if isinstance(entries, list) else [entries]
        # Nothing between two commas or tabs is a line with no clue.
        cells = (cell for entry in listed for cell in re.split(r",\t?|\t", plain(str(entry))))
        found = [word for cell in cells for word in cell.split() or ["."]]
        return list(found[0]) if len(found) == 1 and len(found[0]) > 2 else found

    return TypedSides({side: words(entries) for side, entries in TypedSides.named(written)})


def margin_texts(stamps: Sequence[Stamp]) -> dict[Cell, str]:
    """Plain text by its cell, but for the letters on arrows, which mark the lines of a key."""
    under = {stamp.spots for stamp in stamps if stamp.layer == "symbol"}
    return {
        cell: text
        for stamp in stamps
        if stamp.spots not in under and (text := plain_text(stamp))
        if (cell := cell_at(stamp.spots[0]))
    }


def take_texts(stamps: list[Stamp], cells: Collection[Cell]) -> None:
    stamps[:] = [s for s in stamps if not (plain_text(s) and cell_at(s.spots[0]) in cells)]


def refuse_letters(stamps: Sequence[Stamp], places: Collection[Cell]) -> None:
    """Elsewhere a letter is a label. Where a clue may stand, it may be one, of a cipher."""
    for cell, text in margin_texts(stamps).items():
        if cell in places and len(text) == 1 and text.isalpha():
            raise no_number("beside the grid")


def read_numbers(body: str, count: int) -> tuple[list[Clue | None], str]:
    """So many places of a puzz.link address, and the rest of it."""
    try:
        clues, rest = NUMBERS.read(body, row := Grid(1, count))
    except LinkError:
        raise damaged("a clue outside the grid cannot be read") from None
    return [clues.get(cell) for cell in row.cells], rest


def saved_numbers(words: Mapping[Cell, str]) -> dict[Cell, Number]:
    try:
        return {place: saved_number(word) for place, word in words.items()}
    except ValueError:
        raise unfinished("a clue outside the grid cannot be read") from None


def write_numbers(clues: Sequence[Clue | None]) -> str | None:
    if Number(None) in clues:  # No answer would pass the site's check.
        return None
    return NUMBERS.write({(0, n): c for n, c in enumerate(clues) if c}, Grid(1, len(clues)))


class OutsideCodec(Codec):
    part: Outside
    ours: Mapping[Clue, Clue] | None = None
    """For each of the site's numbers, where the clues are not numbers."""

    def unpack(self, body: str, found: Unpacked) -> str:
        places = self.part.outside_places(found.grid)
        numbers, rest = read_numbers(body, len(places))
        self._keep(dict(zip(places, numbers, strict=True)), found)
        return rest

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        numbers = saved_numbers(lines.frame(found.grid, far=Side.RIGHT in self.part.sides))
        self._keep({p: numbers.get(p) for p in self.part.outside_places(found.grid)}, found)

    def _keep(self, numbers: Mapping[Cell, Clue | None], found: Unpacked) -> None:
        clues = {place: clue for place, clue in numbers.items() if clue}
        if self.ours:
            if not self.ours.keys() >= set(clues.values()):
                raise damaged("a clue outside the grid cannot be read")
            clues = {place: self.ours[clue] for place, clue in clues.items()}
        found.parts[FIELD] = dict(sorted(clues.items()))

    def pack(self, puzzle: Givens) -> str | None:
        theirs = {ours: theirs for theirs, ours in (self.ours or {}).items()}
        clues = {p: theirs.get(clue, clue) for p, clue in (self.part.of(puzzle) or {}).items()}
        return write_numbers([clues.get(place) for place in self.part.outside_places(puzzle.grid)])


OUTSIDE_NUMBERS = Outside()
TOTALS = Totals()
