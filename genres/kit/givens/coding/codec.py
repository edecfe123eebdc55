"""The body of a puzz.link address is a row of codecs, `a + b`. Each reads and writes its piece."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from genres.kit.givens.clues import Clue
from genres.kit.givens.coding.errors import LinkError, damaged, variant
from genres.kit.givens.coding.saved import SavedLines
from genres.kit.givens.coding.walls import read_walls, walls_between, write_walls
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Wall
from genres.kit.value import Value


@dataclass
class Unpacked:
    """What has been read of an address so far."""

    grid: Grid
    flags: str
    clues: dict[Cell, Clue] = field(default_factory=dict)
    walls: set[Wall] = field(default_factory=set)
    options: dict[str, int | str] = field(default_factory=dict)
    parts: dict[str, object] = field(default_factory=dict)


class Codec(Value):
    def unpack(self, body: str, found: Unpacked) -> str:
        """Gives the rest of the body. Raises LinkError."""
        raise NotImplementedError

    def pack(self, puzzle: Givens) -> str | None:
        """None if the site has no spelling for it."""
        raise NotImplementedError

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        """Reads the same piece from a saved file."""
        raise LinkError("A saved file of this genre cannot be read. Use File, Export URL there.")

    def flags(self, puzzle: Givens) -> str:
        """Those that its address needs."""
        return ""

    def __add__(self, other: "Codec") -> "Codec":
        return _Both(self, other)


class _Both(Codec):
    first: Codec
    second: Codec

    def unpack(self, body: str, found: Unpacked) -> str:
        return self.second.unpack(self.first.unpack(body, found), found)

    def pack(self, puzzle: Givens) -> str | None:
        first, second = self.first.pack(puzzle), self.second.pack(puzzle)
        return None if first is None or second is None else first + second

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        self.first.restore(lines, found)
        self.second.restore(lines, found)

    def flags(self, puzzle: Givens) -> str:
        return self.first.flags(puzzle) + self.second.flags(puzzle)


class AllKnown(Codec):
    """For a genre in which the site's check would let a solver leave a `?` out."""

    body: Codec

    def unpack(self, body: str, found: Unpacked) -> str:
        return self.body.unpack(body, found)

    def pack(self, puzzle: Givens) -> str | None:
        return None if None in puzzle.numbers.values() else self.body.pack(puzzle)

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        self.body.restore(lines, found)


class Amount(Codec):
    """An option that is a count, and a slash."""

    option: str

    def unpack(self, body: str, found: Unpacked) -> str:
        count, _, rest = body.partition("/")
        if not re.fullmatch("[0-9]{1,3}", count):
            raise damaged(f"the count of {self.option} is missing")
        found.options[self.option] = int(count)
        return rest

    def pack(self, puzzle: Givens) -> str:
        return f"{puzzle.options[self.option]}/"

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        found.options[self.option] = lines.number()


class Borders(Codec):
    """The walls between regions."""

    labelled: tuple[str, ...] = ("pzprv3",)
    """The versions of saved files that label each cell. The others list walls."""

    def unpack(self, body: str, found: Unpacked) -> str:
        found.walls = read_walls(body, found.grid)
        return body[len(write_walls((), found.grid)) :]

    def pack(self, puzzle: Givens) -> str | None:
        grid, regions = puzzle.grid, puzzle.regions
        inner = puzzle.parts.get("walls", ())
        return write_walls(walls_between(grid, regions).union(inner), grid) if regions else ""

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        if lines.version in self.labelled:
            lines.number()  # of regions
            found.walls = walls_between(found.grid, lines.cells(found.grid))
        else:
            found.walls = lines.walls(found.grid, "1")


class _OldOrNewBorders(Borders):
    """Flag `d` marks an old address, with one character a cell, and `c` one like today's."""

    def unpack(self, body: str, found: Unpacked) -> str:
        if "d" not in found.flags:
            return super().unpack(body, found)
        labels = {cell: body[n : n + 1] for n, cell in enumerate(found.grid.cells)}
        found.walls = walls_between(found.grid, labels)
        return body[len(labels) :]


BORDERS = Borders()
OLD_OR_NEW_BORDERS = _OldOrNewBorders()


@dataclass(frozen=True)
class PuzzLink:
    names: tuple[str, ...]
    """The site's names for the genre. The first is written; all are read."""
    body: Codec
    harmless_flags: str = ""
    variant_flags: Mapping[str, str] = field(default_factory=dict)
    """Flags that change the rules, each with the rule it adds."""


CUT_OUT = "cells cut out of its grid"


class _WholeGrid(Codec):
    """Cells cut out of the grid follow the clues, one bit a cell. None may be set."""

    def unpack(self, body: str, found: Unpacked) -> str:
        if re.match("0*[1-9a-v]", body):
            raise variant(CUT_OUT)
        return ""

    def pack(self, puzzle: Givens) -> str:
        return ""

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        """A saved file has them among its clues."""


WHOLE_GRID = _WholeGrid()
