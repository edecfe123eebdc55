"""Sketchers for divisions. They cut regions out one by one, and redraw by cutting a patch again."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations_with_replacement
from math import isqrt
from random import Random

from genres.kit.declaring.forms.partition import numbered
from genres.kit.declaring.parts.dots import DOTS, cells_under, opposite
from genres.kit.declaring.parts.grey import GREY
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.generate.recipe import patch, unlikeness
from genres.kit.generate.sketch import Sketch
from genres.kit.givens.clues import Clue, Number
from genres.kit.grid import Cell, Grid, block_round
from genres.kit.polyominoes import poses, pushed
from genres.kit.rules.areas import areas_of
from genres.kit.sat.constraints.rectangles import rectangles_round

Region = list[Cell]
_TRIES = 8
_LIKE, _MOST_UNLIKE = 3, 10


@dataclass(frozen=True)
class Carving:
    cut: Callable[[Grid, Cell, Set[Cell], Random], Region]
    """A region of free cells that holds this one."""
    clue: Callable[[Puzzle, Sequence[Region], Sequence[Region], Random], Puzzle]
    """The puzzle with the old clues of the regions that are kept, and some for the new ones."""
    shares: Sequence[float]
    """Of the regions of one cell, two and so on, as setters have them."""
    faults: Callable[[Grid, Sequence[Region]], list[Cell]] = lambda grid, regions: []
    """Where these regions break a rule."""

    def __call__(self, sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
        grid, near = sketch.puzzle.grid, set(patch(sketch, loose, rng, rng.choice((0, 1, 1))))
        old = areas_of(sketch.puzzle, sketch.solution) if sketch.solution else []
        regions = [cells for cells in old if near.isdisjoint(cells)]
        new, cost = self._carved(grid, regions, rng), partial(self._cost, grid)
        if not sketch.solution:
            # The last regions to be cut are scraps, so each is cut again with its neighbours.
            scraps = [cells[0] for cells in new if len(cells) < 3]
            for _ in grid.cells:
                if cost(new) < _LIKE or not (doubted := self.faults(grid, new) or scraps):
                    break
                near = set(block_round(doubted.pop(rng.randrange(len(doubted)))))
                others = [cells for cells in new if near.isdisjoint(cells)]
                new = min(others + self._carved(grid, others, rng), new, key=cost)
        elif cost(regions + new) > max(_MOST_UNLIKE, cost(old)):
            return None  # or every redrawing would leave them a little smaller
        if self.faults(grid, regions + new):
            return None
        puzzle = self.clue(sketch.puzzle, regions, new, rng)
        return Sketch(puzzle, {}).redrawn(puzzle.clues, _divided(puzzle, regions + new))

    def _carved(self, grid: Grid, kept: Sequence[Region], rng: Random) -> list[Region]:
        def carve() -> list[Region]:
            free, regions = set(grid.cells).difference(*kept), []
            for cell in grid.cells:
                if cell in free:
                    regions.append(self.cut(grid, cell, free, rng))
                    free.difference_update(regions[-1])
            return regions

        tries: list[tuple[float, list[Region]]] = []
        while len(tries) < _TRIES and not (tries and tries[-1][0] < _LIKE):
            new = carve()
            tries.append((self._cost(grid, [*kept, *new]), new))
        return min(tries)[1]

    def _cost(self, grid: Grid, regions: Sequence[Region]) -> float:
        faults = len(self.faults(grid, regions))
        return unlikeness(map(len, regions), self.shares) + _MOST_UNLIKE * faults


def _owners(regions: Sequence[Region]) -> dict[Cell, int]:
    return {cell: number for number, cells in enumerate(regions) for cell in cells}


def _divided(puzzle: Puzzle, regions: Sequence[Region]) -> Solution:
    owner = _owners(regions)
    if puzzle.form.sized:
        return {cell: str(len(regions[owner[cell]])) for cell in puzzle.grid.cells}
    return numbered(puzzle.grid, owner)


def _like_neighbours(grid: Grid, regions: Sequence[Region]) -> list[Cell]:
    own = {cell: cells for cells in regions for cell in cells}
    return [a for a, b in grid.pairs if own[a] is not own[b] and len(own[a]) == len(own[b])]


def _single_cells(grid: Grid, regions: Sequence[Region]) -> list[Cell]:
    return [cells[0] for cells in regions if len(cells) == 1]


def _crossroads(grid: Grid, regions: Sequence[Region]) -> list[Cell]:
    owner = _owners(regions)
    return [a for a, b, c, d in grid.squares if len({owner[a], owner[b], owner[c], owner[d]}) == 4]


def _kept_clues(puzzle: Puzzle, kept: Sequence[Region]) -> dict[Cell, Clue]:
    return {cell: puzzle.clues[cell] for cells in kept for cell in cells if cell in puzzle.clues}


def _rectangle(grid: Grid, cell: Cell, free: Set[Cell], rng: Random) -> Region:
    most = min(16, max(4, len(grid.cells) // 6))
    shapes = list(rectangles_round(grid, cell, set(grid.cells) - free, range(most + 1), most))
    plumpness = [min(len(shape.rows), len(shape.cols), 2) ** 2 for shape in shapes]
    return list(rng.choices(shapes, plumpness)[0].cells)


def _sizes(puzzle: Puzzle, kept: Sequence[Region], new: Sequence[Region], rng: Random) -> Puzzle:
    clues = {cell: Number(len(cells)) for cells in new for cell in cells}
    return puzzle.with_clues(_kept_clues(puzzle, kept) | clues)


def _one_each(puzzle: Puzzle, kept: Sequence[Region], new: Sequence[Region], rng: Random) -> Puzzle:
    """The rules say what the clue is, once it has a place."""
    genre, places = puzzle.genre, [rng.choice(cells) for cells in new]
    [stand_in, *_] = filter(None, [genre.vaguest_clue, *genre.clue_kinds[0].simplest()])
    frame = puzzle.with_clues(_kept_clues(puzzle, kept) | dict.fromkeys(places, stand_in))
    return frame.with_clues(dict(genre.true_clues(frame, _divided(puzzle, [*kept, *new]))))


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


def _bounds(puzzle: Puzzle, kept: Sequence[Region], new: Sequence[Region], rng: Random) -> Puzzle:
    clues = _kept_clues(puzzle, kept)
    for cells in new:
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


def _twins(sizes: Sequence[int], grid: Grid, cell: Cell, free: Set[Cell], rng: Random) -> Region:
    """A part of one of these sizes, and then the cells of its like beside it."""
    for size in *rng.choices(sizes, k=3), 1:
        part = blob(grid, cell, free, size, rng)
        room = {*free} - {*part}
        beside = sorted(room.intersection(near for own in part for near in grid.neighbours[own]))
        places = [(pose, a, b) for pose in poses(pushed(part)) for a in pose for b in beside]
        for pose, (top, left), (row, col) in rng.sample(places, len(places)):
            twin = [(r - top + row, c - left + col) for r, c in pose]
            if room >= {*twin} and not any(len(g) % 2 for g in grid.groups(sorted(room - {*twin}))):
                return part + twin
    return [cell]


def _halves(puzzle: Puzzle, kept: Sequence[Region], new: Sequence[Region], rng: Random) -> Puzzle:
    """One of each pair of twins is grey, and every cell has its size."""
    grey, clues = set(GREY.of(puzzle) or ()).difference(*new), _kept_clues(puzzle, kept)
    for cells in new:
        half = len(cells) // 2
        grey.update(rng.choice((cells[:half], cells[half:])))
        clues |= dict.fromkeys(cells, Number(half))
    return puzzle.with_clues(clues).with_part(GREY.field, frozenset(grey))


def _pips(puzzle: Puzzle, kept: Sequence[Region], new: Sequence[Region], rng: Random) -> Puzzle:
    """The rest of a set of dominoes."""
    clues, numbers = _kept_clues(puzzle, kept), range(isqrt(len(puzzle.grid.cells)))
    used = {tuple(sorted(puzzle.numbers[cell] or 0 for cell in cells)) for cells in kept}
    left = [pair for pair in combinations_with_replacement(numbers, 2) if pair not in used]
    for cells, pair in zip(new, rng.sample(left, len(left)), strict=True):
        clues.update(zip(rng.sample(cells, 2), map(Number, pair), strict=True))
    return puzzle.with_clues(clues)


NUMBERED_RECTANGLES = Carving(_rectangle, _one_each, (1, 16, 13, 20, 6, 15, 2, 9, 5, 14))
BOUNDED_AREAS = Carving(_any_shape, _bounds, (0.01, 10, 25, 25, 20, 10, 5, 5), _single_cells)
MATS = Carving(_rectangle, _one_each, (18, 26, 18, 16, 4, 10, 1, 7), _crossroads)
CLUED_AREAS = Carving(_any_shape, _one_each, (0.1, 2, 8, 16, 20, 20, 16, 18), _single_cells)
DOMINOES = Carving(partial(_twins, (1,)), _pips, (0.01, 1), _single_cells)
TWINS = Carving(
    partial(_twins, (2, 2, 3, 3, 4, 5)), _halves, (1, 25, 1, 28, 1, 22, 1, 20), _single_cells
)
GALAXIES = Carving(_galaxy, _dots, (10, 15, 14, 14, 9, 9, 6, 6, 4, 14))

SYMMETRIC_AREAS = Carving(_galaxy, _sizes, (22, 18, 16, 14, 9, 9, 4, 8), _like_neighbours)
