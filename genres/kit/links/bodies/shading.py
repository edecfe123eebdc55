"""Bodies of the shading genres that have a spelling of their own."""

import re

from genres.kit.declaring.parts.bank import WithBank
from genres.kit.declaring.parts.line_runs import SOME_LINE_RUNS, WILD_LINE_RUNS, RunsCodec
from genres.kit.declaring.parts.outside import FIELD, TOTALS, OutsideCodec, saved_numbers
from genres.kit.givens.clues import Clue, Mark, Number
from genres.kit.givens.coding.codec import Borders, Codec, Unpacked
from genres.kit.givens.coding.codes import DIGITS, NUMBERS, PEARLS, CellCodec, Code
from genres.kit.givens.coding.errors import damaged, variant
from genres.kit.givens.coding.renamed import Renamed
from genres.kit.givens.coding.saved import SavedLines
from genres.kit.givens.coding.saved_cells import SavedAs, saved_number
from genres.kit.givens.given import Givens
from genres.kit.givens.signposts import Pointers, Signpost
from genres.kit.grid import Cell, Direction, Grid


class _Tanks(Codec):
    """Borders, a slash and totals. Flag `r` gives each tank one level."""

    def unpack(self, body: str, found: Unpacked) -> str:
        walls, _, totals = body.partition("/")
        _WALLS.unpack(walls, found)
        self._note_reading(found)
        return _TOTALS.unpack(totals, found)

    def pack(self, puzzle: Givens) -> str | None:
        totals = _TOTALS.pack(puzzle)
        return totals and f"{_WALLS.pack(puzzle)}/{totals}"

    def flags(self, puzzle: Givens) -> str:
        return "r" * (puzzle.options["reading"] == "whole-tanks")

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        (_WALLS + _TOTALS).restore(lines, found)
        self._note_reading(found)

    def _note_reading(self, found: Unpacked) -> None:
        found.options["reading"] = "whole-tanks" if "r" in found.flags else "bodies"


class _Sums(Codec):
    """One for every column, then every row: a digit, or `-` and two, or `.` for none."""

    base: int

    def unpack(self, body: str, found: Unpacked) -> str:
        sums, digit = {}, f"[{DIGITS[: self.base]}]"
        for place in TOTALS.outside_places(found.grid):
            if not (word := re.match(rf"\.|{digit}|-{digit}{digit}", body)):
                raise damaged("its sums are cut short, or cannot be read")
            if word[0] != ".":
                sums[place] = Number(int(word[0].lstrip("-"), self.base))
            body = body[word.end() :]
        found.parts[FIELD] = dict(sorted(sums.items()))
        return body

    def pack(self, puzzle: Givens) -> str | None:
        sums, words = TOTALS.numbers(TOTALS.of(puzzle) or {}), []
        for place in TOTALS.outside_places(puzzle.grid):
            if not self._can_say(place, number := sums.get(place)):
                return None
            high, low = divmod(number or 0, self.base)
            words.append("." if number is None else f"-{DIGITS[high]}" * bool(high) + DIGITS[low])
        return None if None in sums.values() else "".join(words)

    def _can_say(self, place: Cell, number: int | None) -> bool:
        return number is not None and number < self.base**2

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        _TOTALS.restore(lines, found)


class _TileSums(_Sums):
    """First come the cells, of which none may hold a clue."""

    def unpack(self, body: str, found: Unpacked) -> str:
        if not body.startswith(plain := self._plain(found.grid)):
            raise variant(_INNER) if body.strip(plain) else damaged("its sums are missing")
        return super().unpack(body[len(plain) :], found)

    def pack(self, puzzle: Givens) -> str | None:
        sums = super().pack(puzzle)
        return sums and self._plain(puzzle.grid) + sums

    def _plain(self, grid: Grid) -> str:
        return NUMBERS.write({}, grid) or ""

    def _can_say(self, place: Cell, number: int | None) -> bool:
        """The site misreads a column's sum of two digits."""
        return (number or 0) < (self.base if place[0] < 0 else self.base**2)

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        words, places = lines.frame(found.grid), TOTALS.outside_places(found.grid)
        given = {p: words[p] for p in sorted(places) if words.get(p, "-1") != "-1"}
        found.parts[FIELD] = saved_numbers(given)
        if set(lines.cells(found.grid).values()) != {"."}:
            raise variant(_INNER)


_INNER = "clues inside its grid"
_WALLS, _TOTALS = Borders(labelled=()), OutsideCodec(TOTALS)

_POSTS = {"s": Signpost.START, "g": Signpost.GOAL, "o": Mark.WHITE_PEARL, "t": Signpost.TRIANGLE}
_MAZE = CellCodec(
    [
        Code(range(1, 5), lambda n: (_POSTS["sgot"[n - 1]],)),
        Code(range(5, 36), lambda n: (None,) * (n - 4)),
    ]
)
_POINTERS: dict[Clue, Clue] = {
    Number(n): Pointers(frozenset(way for bit, way in enumerate(Direction) if n >> bit & 1))
    for n in range(1, 16)
} | {Number(None): Mark.UNKNOWN}
_NEAREST = Renamed(NUMBERS, _POINTERS, "a clue without arrows")

BODIES: dict[str, Codec] = {
    "tanks and totals": _Tanks(),
    "weighted sums": _Sums(32),
    "tile sums": _TileSums(16),
    "maze marks": SavedAs(_MAZE, _POSTS.__getitem__),
    "runs or none": RunsCodec(SOME_LINE_RUNS),
    "runs with wildcards": RunsCodec(WILD_LINE_RUNS),
    "pearls and bank": WithBank(PEARLS),
    "pointers and bank": WithBank(SavedAs(_NEAREST, lambda word: _POINTERS[saved_number(word)])),
}
