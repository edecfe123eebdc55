"""Sketchers for divisions. They cut regions out one by one, and redraw by cutting a patch again."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from random import Random

from genres.kit.declaring.forms.partition import numbered, regions_in
from genres.kit.declaring.parts.dots import DOTS, cells_under, opposite
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.generate.recipe import patch, unlikeness
from genres.kit.generate.sketch import Sketch
from genres.kit.givens.clues import Clue, Number
from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.rectangles import rectangles_round

Region = list[Cell]
_TRIES = 8
_MOST_UNLIKE = 10


@dataclass(frozen=True)
class Carving:
    cut: Callable[[Grid, Cell, Set[Cell], Random], Region]
    """A region of free cells that holds this one."""
    clue: Callable[[Puzzle, Sequence[Region], Sequence[Region], Random], Puzzle | None]
    """The puzzle with the old clues of the regions that are kept, and some for the new ones."""
    shares: Sequence[float]
    """Of the regions of one cell, two and so on, as setters have them."""

    def __call__(self, sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
        grid, near = sketch.puzzle.grid, set(patch(sketch, loose, rng, rng.choice((0, 1, 1))))
        old = list(regions_in(sketch.solution).values())
        regions = [cells for cells in old if near.isdisjoint(cells)]
        new = self._carved(grid, regions, rng)
        if not sketch.solution:
            # The last regions to be cut are scraps, so each is cut again with its neighbours.
            for cell in (cell for cells in list(new) if len(cells) < 3 for cell in cells):
                near = {cell, *grid.neighbours[cell]}
                others = [cells for cells in new if near.isdisjoint(cells)]
                new = min(new, others + self._carved(grid, others, rng), key=self._unlikeness)
        elif self._unlikeness(regions + new) > max(_MOST_UNLIKE, self._unlikeness(old)):
            return None  # or every redrawing would leave them a little smaller
        if (puzzle := self.clue(sketch.puzzle, regions, new, rng)) is None:
            return None
        labels = {cell: cells[0] for cells in regions + new for cell in cells}
        return Sketch(puzzle, {}).redrawn(puzzle.clues, numbered(grid, labels))

    def _carved(self, grid: Grid, kept: Sequence[Region], rng: Random) -> list[Region]:
        def carve() -> list[Region]:
            free, regions = set(grid.cells).difference(*kept), []
            for cell in grid.cells:
                if cell in free:
                    regions.append(self.cut(grid, cell, free, rng))
                    free.difference_update(regions[-1])
            return regions

        tries = (carve() for _ in range(_TRIES))
        return min(tries, key=lambda new: self._unlikeness([*kept, *new]))

    def _unlikeness(self, regions: Sequence[Region]) -> float:
        return unlikeness(map(len, regions), self.shares)


def _kept_clues(puzzle: Puzzle, kept: Sequence[Region]) -> dict[Cell, Clue]:
    return {cell: puzzle.clues[cell] for cells in kept for cell in cells if cell in puzzle.clues}


def _rectangle(grid: Grid, cell: Cell, free: Set[Cell], rng: Random) -> Region:
    most = min(16, max(4, len(grid.cells) // 6))
    shapes = list(rectangles_round(grid, cell, set(grid.cells) - free, range(most + 1), most))
    plumpness = [min(len(shape.rows), len(shape.cols), 2) ** 2 for shape in shapes]
    return list(rng.choices(shapes, plumpness)[0].cells)


def _areas(puzzle: Puzzle, kept: Sequence[Region], new: Sequence[Region], rng: Random) -> Puzzle:
    clues = {rng.choice(cells): Number(len(cells)) for cells in new}
    return replace(puzzle, clues={**_kept_clues(puzzle, kept), **clues})


def blob(grid: Grid, cell: Cell, free: Set[Cell], size: int, rng: Random) -> Region:
    """Connected free cells, up to so many."""
    cells = [cell]
    while len(cells) < size:
        ways = [n for c in cells for n in grid.neighbours[c] if n in free and n not in cells]
        if not ways:
            break
        # Cells nearer the top come first, or they would be left as scraps.
        cells.append(min(rng.choices(ways, k=2)))
    return cells


def _any_shape(grid: Grid, cell: Cell, free: Set[Cell], rng: Random) -> Region:
    return blob(grid, cell, free, rng.randint(3, 9), rng)


def _bounds(
    puzzle: Puzzle, kept: Sequence[Region], new: Sequence[Region], rng: Random
) -> Puzzle | None:
    clues = _kept_clues(puzzle, kept)
    for cells in new:
        if len(cells) < 2:
            return None
        under, over = rng.choices((1, 2, 3), (12, 3, 1), k=2)
        smaller, larger = rng.sample(cells, 2)
        clues[smaller], clues[larger] = (
            Number(max(1, len(cells) - under)),
            Number(len(cells) + over),
        )
    return replace(puzzle, clues=clues)


def _galaxy(grid: Grid, cell: Cell, free: Set[Cell], rng: Random) -> Region:
    """Grown round a dot near the cell, on the chance that it takes the cell in."""
    for _ in range(4 * _TRIES):
        dot = 2 * cell[0] + rng.randint(1, 4), 2 * cell[1] + rng.randint(-1, 4)
        cells = cells_under(dot)
        if not free >= set(cells):
            continue
        for _ in range(rng.choice((1, 2, 3, 5, 8, 12))):
            beside = (near for own in cells for near in grid.neighbours[own] if near not in cells)
            if ways := [near for near in beside if near in free and opposite(near, dot) in free]:
                near = min(rng.choices(ways, k=2))
                cells += near, opposite(near, dot)
        if cell in cells and len(cells) > 1:
            return cells
    return [cell]


def _dots(puzzle: Puzzle, kept: Sequence[Region], new: Sequence[Region], rng: Random) -> Puzzle:
    ends = ((min(cells), max(cells)) for cells in (*kept, *new))
    dots = frozenset((a[0] + b[0] + 1, a[1] + b[1] + 1) for a, b in ends)
    return replace(puzzle, parts={DOTS.field: dots})


NUMBERED_RECTANGLES = Carving(_rectangle, _areas, (1, 16, 13, 20, 6, 15, 2, 9, 5, 14))
BOUNDED_AREAS = Carving(_any_shape, _bounds, (0.01, 10, 25, 25, 20, 10, 5, 5))
GALAXIES = Carving(_galaxy, _dots, (10, 15, 14, 14, 9, 9, 6, 6, 4, 14))
