"""Given walls, which need not enclose anything."""

import re
from collections.abc import Iterable

from genres.kit.declaring.parts.part import Field, Part, as_text, reject
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.errors import damaged
from genres.kit.givens.coding.saved import SavedLines
from genres.kit.givens.coding.stamps import Stamp, wall_stamp
from genres.kit.givens.coding.walls import enclosed, read_walls, walls_between, write_walls
from genres.kit.givens.given import Flaw, Givens, refuse
from genres.kit.grid import Wall, cell_name
from genres.kit.layout import plain
from genres.kit.shapes import Layers, edge_of


class Walls(Part[frozenset[Wall]]):
    field = "walls"
    optional = True
    how = "optional: borders that are given, as in `R1C1-R1C2 R2C2-R3C2`"
    is_walls = True

    def read(self, written: Field, puzzle: Givens) -> frozenset[Wall]:
        words = re.findall(r"[^\s,;]+", plain(as_text(written)).upper())
        named = {_name(way): (a, b) for a, b in puzzle.grid.pairs for way in ((a, b), (b, a))}
        cure = "name the two cells of the grid that it lies between, as in R1C1-R1C2"
        unknown = (word[:20] for word in words if word not in named)
        refuse(Flaw(f"“{word}” is not a {self.noun}; {cure}", field=self.field) for word in unknown)
        walls = frozenset(named[word] for word in words)
        if puzzle.regions and self.is_walls:
            grid, borders = puzzle.grid, walls_between(puzzle.grid, puzzle.regions)
            if walls & walls_between(grid, enclosed(grid, walls | borders)):
                reject(self.field, "some `walls` make a region's border; leave that to `regions`")
        return walls

    def write(self, value: frozenset[Wall], puzzle: Givens) -> Field:
        return " ".join(map(_name, sorted(value)))

    def draw(self, value: frozenset[Wall], puzzle: Givens) -> Layers:
        return Layers(walls=frozenset(map(edge_of, value)))

    def to_penpa(self, value: frozenset[Wall], puzzle: Givens) -> Iterable[Stamp]:
        return map(wall_stamp, sorted(value))


class _OptionalWalls(Codec):
    """They follow the last cell, if there are any. So may the rest of a sentence."""

    def unpack(self, body: str, found: Unpacked) -> str:
        digits, after = re.split("(?![0-9a-z])", body, maxsplit=1)
        wanted = len(write_walls((), found.grid))
        if len(digits) < wanted and (word := re.search(r"\w+", after)):
            like_walls = re.search("[0-9]", word[0]) or re.fullmatch(f"[a-v]{{{wanted}}}", word[0])
            if digits or like_walls or word.start() == 0:
                raise damaged("there is a gap in its walls")
        found.walls = read_walls(digits, found.grid)
        return ""

    def pack(self, puzzle: Givens) -> str:
        return write_walls(walls, puzzle.grid) if (walls := WALLS.of(puzzle)) else ""

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        lines.cells(found.grid)  # the solver's numbers
        found.walls = lines.walls(found.grid, "X")


def _name(wall: Wall) -> str:
    return "-".join(map(cell_name, wall))


WALLS = Walls()
OPTIONAL_WALLS = _OptionalWalls()
