"""Sketchers for solutions laid piece by piece: single cells, islands and crosses.

Each lifts the pieces in a patch, then lays new ones wherever the grid is bare.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from math import cbrt
from random import Random

from genres.kit.declaring.checks import cells_with
from genres.kit.declaring.puzzle import Solution
from genres.kit.generate.recipe import patch, polished, unlikeness
from genres.kit.generate.sketch import Sketch
from genres.kit.givens.clues import Arrow, Clue, Number
from genres.kit.grid import Cell, Direction, Grid
from genres.kit.sat.constraints.bitboard import bitboard

_LARGEST_COUNTED = 12
_LARGEST_CLUMP = 4
_ISLAND_SHARES = (8, 18, 21, 20, 11, 8, 7, 7)


def scattered(sketch: Sketch, loose: Sequence[Cell], rng: Random, chance: float = 0.85) -> Sketch:
    """Shaded cells that share no edge and cut nothing off. One that may be has this chance."""
    grid = sketch.puzzle.grid
    free = patch(sketch, loose, rng, 1)
    shaded = cells_with(sketch.solution, "#").difference(free)
    for cell in rng.sample(free, len(free)):
        if (
            rng.random() < chance
            and shaded.isdisjoint(grid.neighbours[cell])
            and _leaves_one_group(grid, [*shaded, cell])
        ):
            shaded.add(cell)
    return sketch.with_true_clues(_shading(grid, set(grid.cells) - shaded), rng)


def clumps(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Shaded groups of a few cells each, over two fifths of the grid."""
    grid, free = sketch.puzzle.grid, patch(sketch, loose, rng, 1)
    shaded = cells_with(sketch.solution, "#").difference(free)
    for cell in rng.sample(free, len(free)):
        if rng.random() < 0.55 and len(_touching(grid, shaded | {cell}, [cell])) <= _LARGEST_CLUMP:
            shaded.add(cell)
    return sketch.with_true_clues(_shading(grid, set(grid.cells) - shaded), rng) if shaded else None


def wall(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """One shaded group with no 2x2 block, over about half the grid."""
    grid, free = sketch.puzzle.grid, patch(sketch, loose, rng, 1)
    shaded = cells_with(sketch.solution, "#").difference(free) or {rng.choice(free)}
    open_to_it = [cell for cell in free if rng.random() < 0.88]
    while ways := [c for c in open_to_it if not shaded.isdisjoint(grid.neighbours[c])]:
        open_to_it.remove(cell := rng.choice(ways))
        if not any(map((shaded | {cell}).issuperset, _blocks(grid)[cell])):
            shaded.add(cell)
    unshaded = set(grid.cells) - shaded
    if len(shaded) < len(unshaded) or not _leaves_one_group(grid, unshaded):
        return None
    return sketch.with_true_clues(_shading(grid, unshaded), rng)


def _dull_islands(sketch: Sketch) -> float:
    """Small islands are the easier to solve, so redrawing would leave nothing else."""
    sizes = [size or 1 for size in sketch.puzzle.numbers.values()]
    too_small_by = min(6, len(sketch.solution) // 10) - max(sizes)
    return unlikeness(sizes, _ISLAND_SHARES) + 12 * max(0, too_small_by)


def _heavy_shading(sketch: Sketch) -> float:
    """Shaded blocks, and shaded regions too large to count at a glance."""
    grid, black = sketch.puzzle.grid, cells_with(sketch.solution, "#")
    blocks = sum(map(black.issuperset, grid.squares))
    return blocks + sum(max(0, len(region) - 8) for region in grid.groups(black)) / 2


@polished(_dull_islands, most=8)
def archipelago(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Unshaded islands, each with its size in one cell, in a connected sea with no 2x2 block."""
    grid = sketch.puzzle.grid
    near = patch(sketch, loose, rng, 1)
    untouched = _kept(sketch, near)
    # Often it is enough to move a clue within its island, so most of them are not lifted.
    land = _kept(sketch, rng.sample(near, rng.choice((0, 0, 1, 2))))
    if sketch.solution and rng.random() < 0.4:
        land ^= {rng.choice([cell for cell in near if cell in loose])}
    largest = min(12, len(grid.cells) // 4)
    for _ in grid.cells:
        pools = [square for square in grid.squares if land.isdisjoint(square)]
        if not pools:
            break
        pool = rng.sample(rng.choice(pools), 4)
        if not any(_raise_island(grid, land, cell, largest, rng) for cell in pool):
            ring = [n for cell in pool for n in grid.neighbours[cell] if n in land]
            land -= _touching(grid, land, rng.sample(ring, min(len(ring), 1)))
    else:
        return None
    if not land or not _leaves_one_group(grid, land):
        return None
    clues: dict[Cell, Clue] = {}
    for island in grid.groups(sorted(land)):
        old = [cell for cell in island if cell in sketch.puzzle.clues and cell in untouched]
        # From one end, a number has less slack than from the middle.
        ends = [cell for cell in island if len(land.intersection(grid.neighbours[cell])) < 2]
        doubted = [cell for cell in ends if cell in near]
        clues[rng.choice(old or doubted or ends or island)] = Number(len(island))
    return sketch.redrawn(clues, _shading(grid, land))


@polished(_heavy_shading)
def crosses(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Unshaded I, L, T and X shapes that cut the shaded cells into small regions.

    A centre counts its arms, an arm points to its centre, and a shaded cell gives its area.
    """
    grid = sketch.puzzle.grid
    white = _kept(sketch, patch(sketch, loose, rng, 1))
    clues = {cell: clue for cell, clue in sketch.puzzle.clues.items() if cell in white}
    while room := [c for c in grid.cells if white.isdisjoint([c, *grid.neighbours[c]])]:
        inside = set(room)
        centres = [cell for cell in room if not inside.isdisjoint(grid.neighbours[cell])]
        if not centres:
            break
        offers = [_cross(grid, inside, rng.choice(centres), rng) for _ in range(4)]
        cross = min(offers, key=lambda offer: _slack(grid, white, offer))
        white.update(cross)
        clues |= cross
    blacks = grid.groups(cell for cell in grid.cells if cell not in white)
    if not white:
        return None
    for black in blacks:
        if len(black) <= _LARGEST_COUNTED:
            # The same number all over a region is tedious, so it stands in a third of the cells.
            places = [cell for cell in black if sketch.puzzle.clues.get(cell) == Number(len(black))]
            places = places or rng.sample(sorted(black), (len(black) + 2) // 3)
            clues |= dict.fromkeys(places, Number(len(black)))
    return sketch.redrawn(clues, _shading(grid, white))


def _raise_island(grid: Grid, land: set[Cell], start: Cell, largest: int, rng: Random) -> bool:
    """Add `start` to `land`, growing it into an island unless it joins one. False if it cannot."""
    joined = _touching(grid, land, grid.neighbours[start])
    if len(joined) >= largest or not _leaves_one_group(grid, [*land, start]):
        return False
    island = [start]
    for _ in range(0 if joined else int(rng.triangular(0, largest, 1))):
        shore = [
            near
            for cell in island
            for near in grid.neighbours[cell]
            if near not in island and land.isdisjoint(grid.neighbours[near])
        ]
        # A cell that breaks up no block of sea could as well be elsewhere, so none is added.
        taken = land.union(island)
        needs = {cell: sum(map(taken.isdisjoint, _blocks(grid)[cell])) for cell in shore}
        shore = sorted(filter(needs.get, needs), key=lambda cell: rng.random() - needs[cell])
        grown = next((c for c in shore if _leaves_one_group(grid, [*taken, c])), None)
        island += [grown] if grown else []
    land.update(island)
    return True


@lru_cache(maxsize=4)
def _blocks(grid: Grid) -> dict[Cell, list[Sequence[Cell]]]:
    return {cell: [square for square in grid.squares if cell in square] for cell in grid.cells}


def _cross(grid: Grid, room: set[Cell], centre: Cell, rng: Random) -> dict[Cell, Clue]:
    """A centre with random arms within `room`, and at least one arm if there is space for it."""
    spaces = [(way, list(takewhile(room.__contains__, grid.ray(centre, way)))) for way in Direction]
    spaces = [(way, cells) for way, cells in rng.sample(spaces, 4) if cells]
    cross: dict[Cell, Clue] = {}
    for way, cells in spaces[: rng.randint(1, 4)]:
        cross |= dict.fromkeys(cells[: rng.randint(1, 3)], Arrow(way.opposite))
    return cross | {centre: Number(len(cross))}


def _slack(grid: Grid, white: set[Cell], cross: Collection[Cell]) -> float:
    """Low for a cross that meets others or the edge at its corners, and so parts the shading."""
    corners = {(r + down, c + right) for r, c in cross for down in (-1, 1) for right in (-1, 1)}
    return -(len(corners & white) + any(map(grid.on_edge, cross)) / 2) / cbrt(len(cross))


def _kept(sketch: Sketch, lifted: Iterable[Cell]) -> set[Cell]:
    """The unshaded groups that keep clear of the `lifted` cells."""
    grid, unshaded = sketch.puzzle.grid, cells_with(sketch.solution, ".")
    return unshaded - _touching(grid, unshaded, lifted)


def _touching(grid: Grid, cells: set[Cell], starts: Iterable[Cell]) -> set[Cell]:
    """The groups of `cells` that hold one of `starts`."""
    board = bitboard(grid)
    return set(board.cells(board.flood(board.of(starts), board.of(cells))))


def _leaves_one_group(grid: Grid, taken: Iterable[Cell]) -> bool:
    board = bitboard(grid)
    rest = board.everything ^ board.of(taken)
    return board.flood(rest & -rest, rest) == rest


def _shading(grid: Grid, unshaded: set[Cell]) -> Solution:
    return {cell: "." if cell in unshaded else "#" for cell in grid.cells}
