"""Reading a whole grid from the board. Like `answers.read_entry`, it never sees the solution.

A spot is a cell, a side or a corner, numbered in reading order on a lattice of half cells.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from hashlib import blake2b

from pydantic import TypeAdapter

from bot.core.answers import MalformedError

Marks = Mapping[int, str]
"""By spot. `.` is a player's note that nothing is there."""
_PREFIX = "grid "


class LineKind(StrEnum):
    """As a form's pad declares them."""

    NONE = auto()
    LOOP = auto()
    RAYS = auto()
    BRIDGES = auto()
    OUTLINE = auto()
    BORDERS = auto()


@dataclass(frozen=True)
class _Sign:
    text: str


@dataclass(frozen=True)
class Layout:
    """What judging needs of a board's description."""

    rows: int
    cols: int
    signs: tuple[_Sign, ...]
    keys: tuple[str, ...]
    most: int
    lines: LineKind
    fixed: dict[int, str]
    full: bool
    least: int
    sizes: bool

    @property
    def width(self) -> int:
        return 2 * self.cols + 1

    @cached_property
    def cells(self) -> frozenset[int]:
        rows, cols = range(1, 2 * self.rows, 2), range(1, self.width, 2)
        return frozenset(row * self.width + col for row in rows for col in cols)

    @cached_property
    def sides(self) -> frozenset[int]:
        """Those that can take a line."""
        count = Counter(cell + step for cell in self.cells for step in self.steps)
        least = {LineKind.NONE: 3, LineKind.OUTLINE: 1}.get(self.lines, 2)
        return frozenset(side for side, cells in count.items() if cells >= least)

    @cached_property
    def texts(self) -> frozenset[str]:
        """Those that a player can put in a cell, but for notes."""
        numbers = map(str, range(1, self.most + 1))
        return frozenset(
            [*(sign.text for sign in self.signs), *(numbers if self.most else self.keys)]
        )

    @property
    def steps(self) -> tuple[int, ...]:
        return -self.width, self.width, -1, 1

    def ends(self, side: int) -> tuple[int, int]:
        """The corners or the cells that a line on this side joins."""
        level = side // self.width % 2 == 0
        step = 1 if level == (self.lines in (LineKind.OUTLINE, LineKind.BORDERS)) else self.width
        return side - step, side + step


def pack(description: Mapping[str, object]) -> str:
    """A sheet is read at every press, and a description's JSON is twenty times as long as this."""
    return b64encode(
        zlib.compress(json.dumps(description, separators=(",", ":")).encode())
    ).decode()


def unpack(board: str) -> bytes:
    """The description, as JSON."""
    return zlib.decompress(b64decode(board))


@lru_cache(maxsize=64)
def layout_of(board: str) -> Layout:
    return TypeAdapter(Layout).validate_json(unpack(board))


def is_grid(entry: str) -> bool:
    """No typed entry is read into this form."""
    return entry.startswith(_PREFIX)


def read_grid(layout: Layout, marks: Marks) -> str:
    """An entry that is equal for equal grids, whatever their notes. Raises MalformedError."""
    strokes = ("1", "2") if layout.lines is LineKind.BRIDGES else ("1",)
    cells, lines = dict(layout.fixed), {}
    for spot, text in marks.items():
        if spot in layout.cells and spot not in layout.fixed and text in layout.texts:
            cells[spot] = text
        elif spot in layout.sides and text in strokes:
            lines[spot] = text
        elif text != ".":
            raise MalformedError("That grid has a mark that this puzzle cannot take. Clear it.")
    if not marks and len(cells) < len(layout.cells):
        raise MalformedError("The grid is empty.")
    if layout.sizes:
        cells, lines = _sized(layout, cells, lines), {}
    if problem := next(_gaps(layout, cells, lines), None):
        raise MalformedError(problem)
    written = sorted((spot, text) for spot, text in (cells | lines).items() if text != ".")
    whole = json.dumps([layout.rows, layout.cols, written]).encode()
    return _PREFIX + blake2b(whole, digest_size=8).hexdigest()


def _gaps(layout: Layout, cells: Marks, lines: Marks) -> Iterator[str]:
    """What is plainly left to do. No clue's value is looked at, so nothing is checked for free."""
    touches = Counter(end for side in lines for end in layout.ends(side))
    if layout.lines in (LineKind.LOOP, LineKind.OUTLINE):
        if not lines and not layout.full:
            yield "There is no loop yet."
        if any(count % 2 for count in touches.values()):
            yield "The line has a loose end or a fork."
    if layout.lines is LineKind.BRIDGES and len(cells) > 1 and not touches.keys() >= cells.keys():
        yield "An island has no bridge yet."
    if layout.lines is LineKind.BORDERS and lines:
        home = {cell: n for n, region in enumerate(_regions(layout, {}, lines)) for cell in region}
        for side in lines:
            if len({home.get(side + step) for step in layout.steps} - {None}) == 1:
                yield "A border does not divide two regions yet."
    if layout.full and (left := len(layout.cells - cells.keys() - touches.keys())):
        yield f"{left} cells are still empty." if left > 1 else "One cell is still empty."
    if (placed := sum(text != "." for text in cells.values())) < layout.least:
        yield f"The grid has {placed} of the {layout.least} marks that it needs."


def _sized(layout: Layout, cells: Marks, borders: Marks) -> dict[int, str]:
    """With the numbers that go without saying, in regions whose borders are drawn."""
    filled = dict(cells)
    for region in _regions(layout, cells, borders):
        size = str(len(region))
        if all(cells.get(cell, size) == size for cell in region):
            filled.update(dict.fromkeys(region, size))
    return filled


def _regions(layout: Layout, cells: Marks, borders: Marks) -> Iterator[list[int]]:
    """Two different numbers have a border between them, drawn or not."""
    left = set(layout.cells)
    while left:
        region = [left.pop()]
        for cell in region:
            for step in layout.steps:
                near = cell + 2 * step
                differ = cell in cells and cells.get(near, cells[cell]) != cells[cell]
                if near in left and cell + step not in borders and not differ:
                    left.remove(near)
                    region.append(near)
        yield region
