"""How puzz.link spells cells. Each table is declared once, to read and to write."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from genres.kit.givens.clues import Clue, Count, Mark, Number, Runs
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.errors import LinkError, damaged
from genres.kit.givens.coding.saved import Saved, SavedLines, numbers_in, unfinished
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Direction, Grid, cell_name

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

Stretch = tuple[Clue | None, ...]
"""Cells in reading order; None is an empty one."""


@dataclass(frozen=True)
class Code:
    """A prefix, then a number of fixed width that stands for a stretch of cells."""

    values: range
    meaning: Callable[[int], Stretch]
    prefix: str = ""
    width: int = 1
    base: int = 36
    written: bool = True

    def spell(self, value: int) -> str:
        return self.prefix + "".join(DIGITS[d] for d in _digits(value, self.base, self.width))

    def leading_value(self, body: str) -> int | None:
        digits = body[len(self.prefix) : len(self.prefix) + self.width]
        if not body.startswith(self.prefix) or len(digits) < self.width:
            return None
        if digits.strip(DIGITS[: self.base]):
            return None
        value = int(digits or "0", self.base)
        return value if value in self.values else None


class CellCodec(Codec):
    codes: Sequence[Code]
    """Where two spell the same cells, the first is written."""
    saved: Callable[[Saved], Clue | None] | None = None
    """The clue for a cell's numbers in a saved file."""
    solvers_marks: tuple[str, ...] = ()
    """What a saved file may have among the clues."""

    def unpack(self, body: str, found: Unpacked) -> str:
        found.clues, rest = self.read(body, found.grid)
        return rest

    def pack(self, puzzle: Givens) -> str | None:
        return self.write(puzzle.clues, puzzle.grid)

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        if not self.saved:
            super().restore(lines, found)
            return
        for cell, word in lines.cells(found.grid).items():
            if word != "." and word not in self.solvers_marks:
                if not (clue := self.saved(numbers_in(word))):
                    raise unfinished(f"the clue at {cell_name(cell)} cannot be read")
                found.clues[cell] = clue

    def read(self, body: str, grid: Grid) -> tuple[dict[Cell, Clue], str]:
        """The clues, and what follows the last cell. A body may stop early."""
        cells: list[Clue | None] = []
        at = 0
        while at < len(body) and len(cells) < len(grid.cells):
            for code in self.codes:
                end = at + len(code.prefix) + code.width
                if (value := code.leading_value(body[at:end])) is not None:
                    cells += code.meaning(value)
                    at = end
                    break
            else:
                raise damaged(f"the clue at {cell_name(grid.cells[len(cells)])} cannot be read")
        clues = {cell: clue for cell, clue in zip(grid.cells, cells, strict=False) if clue}
        return clues, body[at:]

    def write(self, clues: Mapping[Cell, Clue], grid: Grid) -> str | None:
        """As the site writes it, or None if it has no spelling for some clue."""
        lengths = sorted({len(stretch) for stretch in self._spellings}, reverse=True)
        cells = tuple(clues.get(cell) for cell in grid.cells) + (None,) * lengths[0]
        body, done = "", 0
        while (left := len(grid.cells) - done) > 0:
            for length in lengths:
                stretch = cells[done : done + length]
                # A clue swallows empties past the end, but a run of empties stops there.
                if stretch in self._spellings and (
                    any(stretch) or length <= max(left, lengths[-1])
                ):
                    body, done = body + self._spellings[stretch], done + length
                    break
            else:
                return None
        return body

    @cached_property
    def _spellings(self) -> dict[Stretch, str]:
        written = [code for code in reversed(self.codes) if code.written]
        return {code.meaning(value): code.spell(value) for code in written for value in code.values}


def _digits(value: int, base: int, width: int) -> list[int]:
    return [value // base**place % base for place in reversed(range(width))]


def _literal(text: str, clue: Clue, *, written: bool = True) -> Code:
    return Code(range(1), lambda _: (clue,), text, width=0, written=written)


def _empties(first: str) -> Code:
    start = DIGITS.index(first)
    return Code(range(start, 36), lambda value: (None,) * (value - start + 1))


def _number(prefix: str, width: int, offset: int = 0) -> Code:
    # No grid has room for the numbers that need an offset, so there is no table of them.
    return Code(range(16**width), lambda n: (Number(n + offset),), prefix, width, 16, not offset)


def _counts(direction: Direction, digit: int) -> list[Code]:
    def count(value: int) -> Stretch:
        return (Count(value, direction),)

    return [
        Code(range(16), count, str(digit), 1, 16),
        Code(range(256), count, str(digit + 5), 2, 16),
        Code(range(4096), count, f"-{digit}", 3, 16, written=False),
        _literal(f"{digit}.", Mark.UNKNOWN, written=False),
    ]


def _unfinished(_: int) -> Stretch:
    raise LinkError("The puzzle has a count with no arrow. Give it one, and copy the link again.")


def run_codes(start: int, base: int, width: int) -> Code:
    def runs(value: int) -> Stretch:
        return (Runs(tuple(digit or None for digit in _digits(value - start, base, width))),)

    return Code(range(start, start + base**width), runs, width=2)


def _saved_number(saved: Saved) -> Clue | None:
    return Number(*saved) if len(saved) == 1 else None


def _saved_count(saved: Saved) -> Clue | None:
    match saved:
        case _, None:
            return Mark.UNKNOWN
        case int(way), int(count) if 1 <= way <= len(_ARROWS):
            return Count(count, _ARROWS[way - 1])
    return None


_PEARLS = (None, Mark.WHITE_PEARL, Mark.BLACK_PEARL)
_ARROWS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)

NUMBERS = CellCodec(
    [
        _number("", 1),
        _empties("g"),
        _literal(".", Number(None)),
        _number("-", 2),
        _number("+", 3),
        _number("=", 3, 4096),
        _number("@", 3, 8192),
        _number("%", 3, 8192),
        _number("*", 4, 12240),
        _number("$", 5, 77776),
    ],
    _saved_number,
    ("#", "+"),
)
BASE_36 = CellCodec(
    [
        Code(range(36), lambda value: (Number(value),)),
        Code(range(1), lambda _: (None,), ".", width=0),
        Code(range(36**2), lambda value: (Number(value),), "-", 2),
        _literal("@", Number(None)),
        _literal("%", Number(None), written=False),
    ],
    _saved_number,
)
SLITHER = CellCodec(
    [
        Code(range(15), lambda value: (Number(value % 5), *[None] * (value // 5))),
        _empties("g"),
        _literal(".", Number(None)),
    ],
    _saved_number,
)
PEARLS = CellCodec(
    [Code(range(27), lambda n: tuple(_PEARLS[d] for d in _digits(n, 3, 3)))],
    lambda saved: _PEARLS[saved[0] or 0] if saved in [(1,), (2,)] else None,
)
ARROWS = CellCodec(
    [
        _empties("a"),
        *(code for digit, way in enumerate(_ARROWS, 1) for code in _counts(way, digit)),
        _literal("0.", Mark.UNKNOWN),
        *(Code(range(1), _unfinished, start, width=0, written=False) for start in ("0", "5", "-0")),
    ],
    _saved_count,
)
RUNS = CellCodec(
    [
        Code(range(9), lambda value: (Runs((value,)),)),
        _empties("g"),
        _literal("9", Runs((1, 1, 1, 1))),
        _literal(".", Runs((None,))),
        run_codes(360, 6, 2),
        run_codes(396, 4, 3),
        run_codes(460, 2, 4),
    ],
    lambda saved: Runs(saved) if saved else None,
    ("#", "+"),
)
