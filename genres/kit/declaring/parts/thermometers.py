"""Thermometers, each a path from its bulb. They may cross, and share cells or a bulb."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import ClassVar

from genres.kit.declaring.parts.cell_lists import entries, read_cells, write_cells
from genres.kit.declaring.parts.part import Field, Part, reject
from genres.kit.givens.coding.stamps import Stamp, cell_at, centre
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution, cell_name
from genres.kit.shapes import Disc, Hue, Layers, Shape, Stroke, middle

Paths = Sequence[tuple[Cell, ...]]


class Thermometers(Part[Paths]):
    field = "thermometers"
    optional = True
    how = "optional: a list of paths, bulb first, such as `[R2C1 R2C2 R3C2]`"
    title = "Thermo"
    shortest: ClassVar[int] = 2

    def paths(self, written: Field, grid: Grid) -> set[tuple[Cell, ...]]:
        typed = (one for entry in entries(self.field, written) for one in _separated(entry))
        return {tuple(read_cells(self.field, one, grid)) for one in typed}

    def read(self, written: Field, puzzle: Givens) -> Paths:
        paths = self.paths(written, puzzle.grid)
        for path in sorted(paths):
            if len(path) < self.shortest:
                cure = "put spaces between its cells, and commas only between thermometers"
                reject(self.field, f"the thermometer “{write_cells(path)}” is too short; {cure}")
            for a, b in pairwise(path):
                if max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1:
                    gap = f"a thermometer jumps from {cell_name(a)} to {cell_name(b)}"
                    reject(self.field, f"{gap}; list every cell in order, bulb first")
        return tuple(sorted(paths))

    def write(self, value: Paths, puzzle: Givens) -> Field:
        return [write_cells(path) for path in value]

    def draw(self, value: Paths, puzzle: Givens) -> Layers:
        shapes: list[Shape] = [Disc(middle(bulb), 0.37, Hue.TINT) for bulb in self.places(value)]
        for path in value:
            shapes += [Stroke((middle(a), middle(b)), 0.26, Hue.TINT) for a, b in pairwise(path)]
            shapes += [Disc(middle(cell), 0.13, Hue.TINT) for cell in path]
        notes = (f"Thermometer: {' < '.join(map(cell_name, path))}" for path in value)
        return Layers(under=tuple(shapes), notes=tuple(notes))

    def to_penpa(self, value: Paths, puzzle: Givens) -> Iterator[Stamp]:
        return (Stamp("thermo", tuple(map(centre, path))) for path in value)

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Paths:
        paths, left = set(), []
        for stamp in stamps:
            cells = [cell for cell in map(cell_at, stamp.spots) if cell and cell in puzzle.grid]
            if stamp.layer == "thermo" and len(set(cells)) == len(stamp.spots) >= self.shortest:
                paths.add(tuple(cells))
            else:
                left.append(stamp)
        stamps[:] = left
        return tuple(sorted(paths))

    def places(self, value: Paths) -> Collection[Cell]:
        return dict.fromkeys(path[0] for path in value)

    def scope(self, place: Cell, puzzle: Givens) -> Sequence[Cell]:
        return sorted({cell for path in self.of(puzzle) or () if path[0] == place for cell in path})

    def keeping(self, value: Paths, places: Collection[Cell]) -> Paths:
        return tuple(path for path in value if path[0] in places)

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Paths:
        grid, paths, taken = puzzle.grid, [], set[Cell]()
        for bulb in sorted(rng.sample(grid.cells, len(grid.cells)), key=lambda c: int(solution[c])):
            path = [bulb]
            while higher := [
                near
                for near in grid.neighbours[path[-1]]
                if near not in taken and int(solution[near]) > int(solution[path[-1]])
            ]:
                path.append(min(higher, key=lambda cell: int(solution[cell])))
            if bulb not in taken and len(path) > 2:
                taken.update(path)
                paths.append(tuple(path))
        return tuple(sorted(paths))


def _separated(entry: Field) -> Sequence[Field]:
    """Commas may part single cells. Between longer lists, they part thermometers."""
    pieces = [*filter(str.strip, re.split("[,;]", entry))] if isinstance(entry, str) else []
    return pieces if any(piece.upper().count("R") > 1 for piece in pieces) else [entry]


THERMOMETERS = Thermometers()
