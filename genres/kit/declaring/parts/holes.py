"""Cells that are no part of the grid. They are written `#` among the clues."""

from collections.abc import Collection, Iterable

from genres.kit.declaring.parts.cell_lists import read_cells, write_cells
from genres.kit.declaring.parts.part import Field, Part, reject
from genres.kit.givens.clues import Mark
from genres.kit.givens.coding.stamps import Stamp, cell_at, centre
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, cell_name
from genres.kit.shapes import Hue, Layers, Shape, Stroke, fill, middle


class Holes(Part[frozenset[Cell]]):
    field = "holes"
    how = "optional: cells that are cut out, as in `R1C1 R3C4`; or write `#` in `grid`"
    optional = True

    def read(self, written: Field, puzzle: Givens) -> frozenset[Cell]:
        cells = frozenset(read_cells(self.field, written, puzzle.grid))
        if clued := cells.intersection(puzzle.clues).difference(puzzle.cells_of(Mark.SHADED)):
            reject(self.field, f"{cell_name(min(clued))} has a clue, so it cannot be a hole")
        return cells

    def write(self, value: frozenset[Cell], puzzle: Givens) -> Field:
        return write_cells(sorted(value))

    def holes(self, value: frozenset[Cell], grid: Grid) -> Collection[Cell]:
        return value

    def draw(self, value: frozenset[Cell], puzzle: Givens) -> Layers:
        """Crossed, so that none is taken for shading."""
        bare, crossed = sorted(value.difference(puzzle.clues)), not puzzle.look.plain_holes
        shapes = [s for cell in bare for s in (fill(cell, Hue.INK), *_cross(cell) * crossed)]
        return Layers(over=tuple(shapes), signs=dict.fromkeys(bare, "╳" if crossed else "█"))

    def to_penpa(self, value: frozenset[Cell], puzzle: Givens) -> Iterable[Stamp]:
        return (Stamp("surface", (centre(cell),), 4) for cell in sorted(value))

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> frozenset[Cell]:
        black = [s for s in stamps if (s.layer, s.value) == ("surface", 4)]
        # Under a number, it is part of that clue too.
        written = {stamp.spots for stamp in stamps if stamp.layer == "number"}
        stamps[:] = [stamp for stamp in stamps if stamp not in black or stamp.spots in written]
        return frozenset(c for s in black if (c := cell_at(s.spots[0])) and c in puzzle.grid)


def _cross(cell: Cell) -> list[Shape]:
    ends = [(middle(cell, -0.2, -y), middle(cell, 0.2, y)) for y in (-0.2, 0.2)]
    return [Stroke(line, 0.05, Hue.MUTED) for line in ends]


HOLES = Holes()
