"""Sketchers for solutions that are the inside of one loop: caves, and loops themselves.

The shape wanders by flipping single cells in ways that keep it in one piece and without holes.
A taste gives each 3x3 window a cost, and flips that lower the total are the likelier.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import exp, inf
from random import Random

from genres.kit.generate.recipe import patch
from genres.kit.generate.sketch import Sketch
from genres.kit.givens.clues import Count, Number
from genres.kit.grid import Cell, Direction, Grid, Solution

Window = frozenset[Cell]
"""The steps from a cell to those of its 3x3 window that are inside the shape."""
Taste = Callable[[Window], float]

_STEPS = [(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1)]
_RING = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
_CENTRE = 1 << _STEPS.index((0, 0))
_WINDOWS = [frozenset(s for n, s in enumerate(_STEPS) if code >> n & 1) for code in range(512)]
_CORNERS = _RING[1::2]
_STRAIGHT = 0.35
"""The cost of a cell in a straight passage or wall."""


@dataclass(frozen=True)
class Winding:
    """A shape of passages and small rooms, with walls that reach in from every side."""

    inside: str = "."
    """The text of a cell inside the shape."""
    rooms: float = 0.4
    """The cost of a 2x2 block inside."""
    walls: float = 0.45
    """The cost of a 2x2 block outside."""
    largest: float = inf
    """No clue is a larger number."""

    def __call__(self, sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
        grid = sketch.puzzle.grid
        before = {cell for cell, text in sketch.solution.items() if text == self.inside}
        shape = wander(grid, before, patch(sketch, loose, rng, 1), self._taste, rng)
        if not 0.4 <= len(shape) / len(grid.cells) <= 0.75:
            return None
        outside = "#" if self.inside == "." else "."
        solution = {cell: self.inside if cell in shape else outside for cell in grid.cells}
        drawn = sketch.with_true_clues(solution, rng)
        return drawn.without(c for c, n in drawn.puzzle.numbers.items() if n and n > self.largest)

    def _taste(self, window: Window) -> float:
        blocks = [len(window & _block(corner)) for corner in _CORNERS]
        rooms, walls = blocks.count(4), blocks.count(0)
        # Squared, so that blocks side by side, which make a blob, cost far more than blocks apart.
        blobs = (self.rooms * rooms**2 + self.walls * walls**2) / 4
        # Without this, the way to avoid blobs is stripes.
        across, down = len(window & {(0, -1), (0, 1)}), len(window & {(-1, 0), (1, 0)})
        return blobs + _STRAIGHT * ({across, down} == {0, 2})


@dataclass(frozen=True)
class Decoys:
    """A winding shape with a number in every cell. Those outside it are there to mislead."""

    shape: Winding = Winding(rooms=0.8, walls=0.6)

    def __call__(self, sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
        grid = sketch.puzzle.grid
        decoys = {c: n for c, n in sketch.puzzle.clues.items() if sketch.solution[c] == "#"}
        stale = [cell for cell in loose if cell in decoys]
        drawn = sketch if stale and rng.random() < 0.9 else self.shape(sketch, loose, rng)
        if drawn is None:
            return None
        # Decoys start out like the true numbers. Those that cannot be refuted are drawn again from
        # a wider range. None is 1, for that cell alone would be a second solution.
        most = (grid.rows + grid.cols) * 4 // 5
        for cell in rng.sample(stale, rng.randint(0, len(stale) // 2) + 1) if stale else ():
            decoys[cell] = Number(rng.randint(2, most))
        clues = {
            cell: decoys.get(cell) or Number(int(rng.triangular(2, most, 4)))
            if drawn.solution[cell] == "#"
            else drawn.puzzle.clues[cell]
            for cell in grid.cells
        }
        return drawn.redrawn(clues, drawn.solution)


def long_loop(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Solution | None:
    """A loop through most cells, with long straights and square corners for clues to stand on."""
    return _loop(sketch, loose, rng, _loop_taste, spare=0.3)


def centre_loop(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    solution = long_loop(sketch, loose, rng)
    return sketch.with_true_clues(solution, rng) if solution else None


def roomy_loop(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """A loop that leaves cells all over the grid for clues to stand in."""
    solution = _loop(sketch, loose, rng, _roomy_taste, spare=0.5)
    return sketch.with_true_clues(solution, rng) if solution else None


def shaded_loop(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Cells off the loop are shaded where no two meet. The rest count those along an arrow."""
    grid, old = sketch.puzzle.grid, sketch.puzzle.clues
    turning = sketch.solution and rng.random() < 0.3
    loop = sketch.solution if turning else _loop(sketch, loose, rng, _lonely_taste, spare=0.4)
    if not loop:
        return None
    off = [cell for cell in rng.sample(grid.cells, len(grid.cells)) if loop[cell] in "#."]
    shaded = set[Cell]()
    for cell in sorted(off, key=lambda cell: sketch.solution.get(cell) != "#"):
        if cell not in old and shaded.isdisjoint(grid.neighbours[cell]):
            shaded.add(cell)

    def arrow(cell: Cell) -> Count:
        clue = old.get(cell)
        if isinstance(clue, Count) and not (turning and rng.random() < 0.2):
            way = clue.direction
        else:
            [way] = rng.choices(list(Direction), [len(grid.ray(cell, way)) for way in Direction])
        return Count(len(shaded.intersection(grid.ray(cell, way))), way)

    clues = {cell: arrow(cell) for cell in off if cell not in shaded}
    return sketch.redrawn(clues, {**loop, **dict.fromkeys(shaded, "#")})


def studded_loop(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Solution | None:
    """Many cells are off the loop. No two of them meet, and all are shaded."""
    loop = _loop(sketch, loose, rng, _studded_taste, spare=0.3)
    if not loop or any(loop[a] == loop[b] == "." for a, b in sketch.puzzle.grid.pairs):
        return None
    return {cell: text.replace(".", "#") for cell, text in loop.items()}


def _loop(
    sketch: Sketch, loose: Sequence[Cell], rng: Random, taste: Taste, spare: float
) -> Solution | None:
    """`spare` is the largest share of cells that it may leave out."""
    grid = sketch.puzzle.grid
    # The loop goes round a shape on the grid of corners, where four cells meet.
    corners = Grid(grid.rows - 1, grid.cols - 1)
    before = {
        (row, col)
        for row, col in corners.cells
        if sum("s" in sketch.solution.get((row, c), "") for c in range(col + 1)) % 2
    }
    free = [cell for cell in patch(sketch, loose, rng, 2) if cell in corners]
    shape = wander(corners, before, free, taste, rng)

    def sides(row: int, col: int) -> str:
        nw, ne, sw, se = ((r, c) in shape for r in (row - 1, row) for c in (col - 1, col))
        return "n" * (nw != ne) + "s" * (sw != se) + "e" * (ne != se) + "w" * (nw != sw) or "."

    solution = {cell: sides(*cell) for cell in grid.cells}
    return solution if list(solution.values()).count(".") <= len(grid.cells) * spare else None


def wander(
    grid: Grid, start: set[Cell], free: Sequence[Cell], taste: Taste, rng: Random
) -> set[Cell]:
    """`start` after many flips among the `free` cells. An empty start grows from the middle."""
    costs, flippable = _costs(taste), _flippable()
    # A fresh shape needs time to reach the corners, and more the further off they are.
    rounds = 25 if start else 8 * max(grid.rows, grid.cols)
    start = start or {(grid.rows // 2, grid.cols // 2)}
    place = {cell: n for n, cell in enumerate(grid.cells)}
    seen_from = [
        [
            (place[near], 1 << n)
            for n, (down, right) in enumerate(_STEPS)
            if (near := (row - down, col - right)) in place
        ]
        for row, col in grid.cells
    ]
    codes = [0] * len(place)
    for cell in start:
        for near_place, bit in seen_from[place[cell]]:
            codes[near_place] |= bit

    for at in rng.choices([place[cell] for cell in free], k=rounds * len(free)):
        if flippable[codes[at]]:
            rise = sum([costs[codes[n] ^ bit] - costs[codes[n]] for n, bit in seen_from[at]])
            if rise <= 0 or rng.random() < exp(-2 * rise):
                for near_place, bit in seen_from[at]:
                    codes[near_place] ^= bit
    return {cell for cell, code in zip(grid.cells, codes, strict=True) if code & _CENTRE}


def _loop_taste(window: Window) -> float:
    cost = 0.0
    alike = window if (0, 0) in window else frozenset(_STEPS) - window
    for down, right in _CORNERS:
        count = len(alike & _block((down, right)))
        cost += {4: 0.22, 2: 0.0}.get(count, 0.08)
        arms, beyond = {(-down, 0), (0, -right)}, {(-down, right), (down, -right)}
        if count == 1 and arms <= alike and alike.isdisjoint(beyond):
            cost -= 0.55  # a corner with two straight arms
    return cost


def _roomy_taste(window: Window) -> float:
    """Cells off the loop are welcome singly, but not in crowds."""
    off = sum(len(window & _block(corner)) in (0, 4) for corner in _CORNERS)
    return (0.35, 0, 0.1, 0.4, 0.9)[off]


def _lonely_taste(window: Window) -> float:
    """Cells off the loop are welcome singly and in pairs."""
    off = sum(len(window & _block(corner)) in (0, 4) for corner in _CORNERS)
    return (0.4, 0.03, 0.14, 0.6, 1.3)[off]


def _studded_taste(window: Window) -> float:
    off = [len(window & _block(corner)) in (0, 4) for corner in _CORNERS]
    return sum(1.2 * (a and b) - 0.25 * a for a, b in pairwise(off + off[:1]))


def _block(corner: Cell) -> set[Cell]:
    """The 2x2 block of a window that holds this corner."""
    return {(0, 0), (corner[0], 0), (0, corner[1]), corner}


@cache
def _costs(taste: Taste) -> list[float]:
    return [taste(window) for window in _WINDOWS]


@cache
def _flippable() -> list[bool]:
    """The centre may change when the ring round it is one arc inside and one outside."""
    rings = [[step in window for step in _RING] for window in _WINDOWS]
    return [
        sum(a != b for a, b in pairwise(ring + ring[:1])) == 2 and len(set(ring[::2])) == 2
        for ring in rings
    ]
