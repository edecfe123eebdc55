"""A board's description, as it is stored, and what judging needs of it.

A spot is a cell, a side or a corner, numbered in reading order on a lattice of half cells.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, cached_property, lru_cache
from typing import Any

from pydantic import TypeAdapter

Marks = Mapping[int, str]
"""By spot."""
NOTE = "."
"""A player's mark that nothing is there."""
ENTRY_PREFIX = "grid "
EDITION = "2:"
"""In front of a packed description. One without it is described again when the bot starts."""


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
    name: str = ""


@dataclass(frozen=True)
class Layout:
    """`Pad` says what each field means."""

    rows: int
    cols: int
    holes: frozenset[int]
    signs: tuple[_Sign, ...]
    stand_in: _Sign | None
    upper: _Sign | None
    paints: bool
    keys: tuple[str, ...]
    most: int
    lines: LineKind
    fixed: dict[int, str]
    walls: frozenset[int]
    meets: dict[int, frozenset[int]]
    full: bool
    apart: bool
    total: int
    sizes: bool
    rooms: tuple[frozenset[int], ...]
    seeds: tuple[int, ...]
    seeds_each: int
    upper_total: int = 0

    @property
    def width(self) -> int:
        return 2 * self.cols + 1

    @property
    def steps(self) -> tuple[int, ...]:
        """From a cell to its sides."""
        return -self.width, self.width, -1, 1

    @cached_property
    def cells(self) -> frozenset[int]:
        rows, cols = range(1, 2 * self.rows, 2), range(1, self.width, 2)
        return frozenset(row * self.width + col for row in rows for col in cols) - self.holes

    @cached_property
    def free(self) -> frozenset[int]:
        return self.cells.difference(self.fixed)

    @cached_property
    def sides(self) -> frozenset[int]:
        """Those that can take a line."""
        count = Counter(cell + step for cell in self.cells for step in self.steps)
        least = {LineKind.NONE: 3, LineKind.OUTLINE: 1}.get(self.lines, 2)
        return frozenset(side for side, cells in count.items() if cells >= least)

    @cached_property
    def texts(self) -> frozenset[str]:
        """Those that a solution can have in a free cell."""
        numbers = map(str, range(1, self.most + 1))
        return frozenset(
            [*(sign.text for sign in self.signs), *(numbers if self.most else self.keys)]
        )

    def beside(self, side: int) -> tuple[int, int]:
        """The spots on either hand of a side."""
        step = 1 if side // self.width % 2 else self.width
        return side - step, side + step

    def ends(self, side: int) -> tuple[int, int]:
        """The corners or the cells that a line on this side joins."""
        if self.lines not in (LineKind.OUTLINE, LineKind.BORDERS):
            return self.beside(side)
        step = self.width if side // self.width % 2 else 1
        return side - step, side + step

    def pieces(self, cells: Iterable[int], is_open: Callable[[int], bool]) -> Iterator[list[int]]:
        """The groups that these cells fall into, when only open sides join them."""
        left = set(cells)
        while left:
            piece = [left.pop()]
            for cell in piece:
                for step in self.steps:
                    if cell + 2 * step in left and is_open(cell + step):
                        left.remove(cell + 2 * step)
                        piece.append(cell + 2 * step)
            yield piece

    def are_apart(self, cells: Iterable[int]) -> bool:
        return all(len(piece) == 1 for piece in self.pieces(cells, lambda side: True))


def pack(description: Mapping[str, object]) -> str:
    """A sheet is read at every press, and a description's JSON is twenty times as long as this."""
    text = json.dumps(description, separators=(",", ":"))
    return EDITION + b64encode(zlib.compress(text.encode())).decode()


def unpack(board: str) -> bytes:
    """The description, as JSON."""
    text = zlib.decompress(b64decode(board.removeprefix(EDITION)))
    return text if board.startswith(EDITION) else json.dumps(_migrated(json.loads(text))).encode()


@lru_cache(maxsize=64)
def layout_of(board: str) -> Layout:
    return _adapter().validate_json(unpack(board))


@cache
def _adapter() -> TypeAdapter[Layout]:
    return TypeAdapter(Layout)


def is_grid(entry: str) -> bool:
    """No typed entry is read into this form."""
    return entry.startswith(ENTRY_PREFIX)


def grids_in(entry: str) -> list[str]:
    """An entry for each solution that a drawing settles, and none for a typed key."""
    return [ENTRY_PREFIX + digest for digest in entry.split()[1:]] if is_grid(entry) else []


def _migrated(first: dict[str, Any]) -> dict[str, Any]:
    """A description of the first edition, whose walls stand only in its picture."""
    heavy = (s["points"] for s in first["shapes"] if (s.get("width"), s["hue"]) == (0.11, "ink"))
    walls = [(y + to_y) * (2 * first["cols"] + 1) + x + to_x for (x, y), (to_x, to_y) in heavy]
    return first | {
        **{name: [] for name in ("holes", "rooms", "seeds", "aids")},
        "stand_in": None,
        "upper": None,
        "meets": {},
        "seeds_each": 0,
        "walls": walls if first["sizes"] else [],
        "apart": first["lines"] == LineKind.LOOP,
        "total": 0 if first["most"] else first["least"],
    }
