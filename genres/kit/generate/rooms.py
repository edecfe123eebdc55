"""Sketchers for puzzles with regions, which they lay out as well as fill."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import dist
from random import Random

from genres.kit.declaring.puzzle import Solution
from genres.kit.generate.recipe import patch
from genres.kit.generate.refills import refilled
from genres.kit.generate.sketch import Filler, Sketch
from genres.kit.grid import Cell, Grid

_GREED = (1, 16, 36)

Labels = Mapping[Cell, object]
Layout = Callable[[Grid, Random], tuple[Labels, Solution]]


@dataclass(frozen=True)
class Rooms:
    """Lays out regions and fills them. To redraw, it changes the filling or moves a border."""

    layout: Layout
    """Regions, and a solution, or an empty one for the solver to find."""
    recuts: float = 0.5
    """The share of redrawings that change the regions."""
    fill: Filler = refilled

    def __call__(self, sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
        if not sketch.solution:
            labels, solution = self.layout(sketch.puzzle.grid, rng)
            sketch = walled(sketch, labels)
            found = solution or self.fill(sketch, loose, rng)
        elif rng.random() < self.recuts:
            found, sketch = sketch.solution, reshaped(sketch, loose, rng)
        else:
            found = self.fill(sketch, loose, rng)
        return sketch.with_true_clues(found, rng) if found else None


def reshaped(sketch: Sketch, loose: Sequence[Cell], rng: Random, splits: float = 0) -> Sketch:
    """With a border moved and no clues, if the solution can keep the rules so."""
    changes = rng.choices((_nudged, _recut, _split), (3, 1, splits), k=30)
    tries = (change(sketch, loose, rng) for change in changes)
    return next((tried for tried in tries if tried and tried.is_true), sketch)


def rectangles(grid: Grid, rng: Random) -> tuple[Labels, Solution]:
    labels: dict[Cell, Cell] = {}
    for top, left in (cell for cell in grid.cells if cell not in labels):
        high, wide = rng.choices((1, 2, 3, 4), (2, 5, 6, 3), k=2)
        for col in range(left, min(left + wide, grid.cols)):
            if (top, col) in labels:
                break
            labels |= {(row, col): (top, left) for row in range(top, min(top + high, grid.rows))}
    return labels, {}


def patches(grid: Grid, rng: Random) -> tuple[Labels, Solution]:
    """Regions of about five cells."""
    return grown(grid, _spread(grid, len(grid.cells) * 2 // 9, rng), grid.cells, rng), {}


def _spread(grid: Grid, count: int, rng: Random) -> list[Cell]:
    """Seeds that keep apart, so that no region is huge."""
    seeds: list[Cell] = []
    for _ in range(count):
        offers = rng.choices([cell for cell in grid.cells if cell not in seeds], k=4)
        seeds.append(max(offers, key=lambda c: min((dist(c, s) for s in seeds), default=0)))
    return seeds


def uneven(size: float) -> Layout:
    """Regions of this mean size. The small ones give the solve its start."""

    def layout(grid: Grid, rng: Random) -> tuple[Labels, Solution]:
        seeds = _spread(grid, max(2, round(len(grid.cells) / size)), rng)
        return enclosed(grid, [[seed] for seed in seeds], rng, least=size * 0.6)[0], {}

    return layout


def one_to_a_row(grid: Grid, rng: Random) -> tuple[Labels, Solution]:
    return uneven(grid.cols)(grid, rng)


def in_pairs(grid: Grid, rng: Random) -> tuple[Labels, Solution]:
    """Bricks along a path to and fro, shuffled by turning two that make a square."""
    path = [cell for row in range(grid.rows) for cell in grid.row(row)[:: (-1) ** row]]
    labels = {cell: n // 2 for n, cell in enumerate(path)}
    for a, b, c, d in rng.choices(grid.squares, k=8 * len(path)):
        if len({labels[a], labels[b], labels[c], labels[d]}) == 2:
            labels[b], labels[c] = labels[c], labels[b]
    return labels, {}


def enclosed(
    grid: Grid, pieces: Sequence[Sequence[Cell]], rng: Random, least: float = 0
) -> tuple[Labels, Solution]:
    """A region round each shaded piece. All grow to the `least` size, and then some faster."""
    owner = {cell: number for number, piece in enumerate(pieces) for cell in piece}
    solution = {cell: "#" if cell in owner else "." for cell in grid.cells}
    greed, sizes = rng.choices(_GREED, k=len(pieces)), [*map(len, pieces)]
    while ways := [(n, owner[c]) for c in owner for n in grid.neighbours[c] if n not in owner]:
        weights = [greed[number] if sizes[number] >= least else 1000 for _, number in ways]
        [(cell, number)] = rng.choices(ways, weights)
        owner[cell] = number
        sizes[number] += 1
    return owner, solution


def _nudged(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """With a loose cell handed to a region beside it: a solved one, which settles it, if any."""
    grid, regions = sketch.puzzle.grid, sketch.puzzle.regions or {}
    [cell] = patch(sketch, loose, rng, 0) if rng.random() < 0.7 else [rng.choice(loose)]
    beside = [regions[n] for n in grid.neighbours[cell] if regions[n] != regions[cell]]
    unsolved = {regions[cell] for cell in loose}
    beside = [region for region in beside if region not in unsolved] or beside
    rest = [c for c in grid.cells if regions[c] == regions[cell] and c != cell]
    if not beside or len(grid.groups(rest)) != 1:
        return None
    return walled(sketch, {**regions, cell: rng.choice(beside)})


def _recut(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """A loose cell's region and one beside it, shared out between them at random."""
    grid, regions = sketch.puzzle.grid, sketch.puzzle.regions or {}
    [cell] = patch(sketch, loose, rng, 0)
    own = [c for c in grid.cells if regions[c] == regions[cell]]
    beside = [regions[n] for c in own for n in grid.neighbours[c] if regions[n] != regions[cell]]
    if not beside:
        return None
    other = rng.choice(beside)
    both = own + [c for c in grid.cells if regions[c] == other]
    halves = grown(grid, rng.sample(both, 2), both, rng)
    return walled(sketch, {**regions, **{c: (regions[cell], other)[n] for c, n in halves.items()}})


def _split(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    own = sketch.puzzle.room_of[rng.choice(loose)]
    if len(own) < 4:
        return None
    halves = grown(sketch.puzzle.grid, rng.sample(own, 2), own, rng)
    return walled(
        sketch, {**(sketch.puzzle.regions or {}), **{c: -1 - n for c, n in halves.items()}}
    )


def grown(grid: Grid, seeds: Iterable[Cell], room: Iterable[Cell], rng: Random) -> dict[Cell, int]:
    """For each cell of the room, the seed that spread to it first."""
    owner = {seed: number for number, seed in enumerate(seeds)}
    free, front = set(room) - owner.keys(), list(owner)
    while front:
        cell = front.pop(rng.randrange(len(front)))
        if ways := [near for near in grid.neighbours[cell] if near in free]:
            free.remove(near := rng.choice(ways))
            owner[near] = owner[cell]
            front += cell, near
    return owner


def walled(sketch: Sketch, labels: Labels) -> Sketch:
    """With these regions, numbered in reading order, and no clues."""
    numbers: dict[object, int] = {}
    regions = {c: numbers.setdefault(labels[c], len(numbers)) for c in sketch.puzzle.grid.cells}
    return replace(sketch, puzzle=replace(sketch.puzzle, regions=regions, clues={}))
