"""Thermometers that are the grid itself, and fill up. They are no clues to add or take away."""

from collections.abc import Collection
from random import Random
from typing import Any

from genres.kit.declaring.parts.cell_lists import write_cells
from genres.kit.declaring.parts.part import Field, Part
from genres.kit.declaring.parts.thermometers import Paths, Thermometers
from genres.kit.givens.given import Givens
from genres.kit.grid import MAX_SIDE, Cell, Grid, Solution
from genres.kit.shapes import Disc, Hue, Layers, Stroke

_RIM = 0.035


class Tubes(Thermometers):
    optional = False
    how = "a list of paths, bulb first, such as `[R1C1 R1C2, R2C2 R2C1]`"
    title = ""
    shortest = 1

    def joined(self, other: Part[Any]) -> Part[Any] | None:
        return self if isinstance(other, Thermometers) else None

    def size(self, written: Field) -> Grid | None:
        cells = [cell for path in self.paths(written, Grid(MAX_SIDE, MAX_SIDE)) for cell in path]
        return Grid(*(max(axis) + 1 for axis in zip(*cells, strict=True))) if cells else None

    def draw(self, value: Paths, puzzle: Givens) -> Layers:
        """With an outline, which shows on paper and on shading alike."""
        tubes = super().draw(value, puzzle).under
        rims = [
            s._replace(radius=s.radius + _RIM, hue=Hue.INK) for s in tubes if isinstance(s, Disc)
        ]
        walls = [
            s._replace(width=s.width + 2 * _RIM, hue=Hue.INK)
            for s in tubes
            if isinstance(s, Stroke)
        ]
        notes = (f"Thermometer: {write_cells(path)}" for path in value)
        return Layers(under=(*rims, *walls, *tubes), notes=tuple(notes))

    def keeping(self, value: Paths, places: Collection[Cell]) -> Paths:
        return value

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Paths:
        """Each starts where few free cells are left round it, so that few are one cell long."""
        grid, paths, free = puzzle.grid, [], set(puzzle.grid.cells)

        def ways_on(cell: Cell) -> list[Cell]:
            near = (n for n in grid.neighbours[cell] if n in free)
            return [n for n in near if solution[cell] == "#" or solution[n] != "#"]

        while free:
            path = [min(sorted(free), key=lambda c: (solution[c] != "#", len(ways_on(c)) or 9))]
            free.remove(path[0])
            while (ways := ways_on(path[-1])) and len(path) < rng.randint(3, 7):
                path.append(min(ways, key=lambda cell: len(ways_on(cell)) + 2 * rng.random()))
                free.remove(path[-1])
            paths.append(tuple(path))
        return tuple(sorted(paths))


TUBES = Tubes()
