"""Sketchers for puzzles with regions, which they lay out as well as fill."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import dist
from random import Random

from genres.kit.declaring.puzzle import Sketch, Solution
from genres.kit.generate.recipe import patch
from genres.kit.generate.refills import refilled
from genres.kit.grid import Cell, Grid

Labels = Mapping[Cell, object]


@dataclass(frozen=True)
class Rooms:
    """Lays out regions and fills them. To redraw, it changes the filling or moves a border."""

    layout: Callable[[Grid, Random], tuple[Labels, Solution]]
    """Regions, and a solution, or an empty one for the solver to find."""
    recuts: float = 0.5
    """The share of redrawings that change the regions."""

    def __call__(self, sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
        if not sketch.solution:
            labels, solution = self.layout(sketch.puzzle.grid, rng)
            sketch = _walled(sketch, labels)
            found = solution or refilled(sketch, loose, rng)
        elif rng.random() < self.recuts:
            changes = rng.choices((_nudged, _recut), (3, 1), k=30)
            tries = (change(sketch, loose, rng) for change in changes)
            found, check = sketch.solution, sketch.puzzle.genre.check
            sketch = next((t for t in tries if t and not any(check(t.puzzle, t.solution))), sketch)
        else:
            found = refilled(sketch, loose, rng)
        if found and sketch.puzzle.genre.clue_kinds:
            return sketch.with_true_clues(found, rng)
        return sketch.redrawn({}, found) if found else None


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
    """Regions of about five cells, grown from seeds that keep apart so that none is huge."""
    seeds: list[Cell] = []
    for _ in range(len(grid.cells) * 2 // 9):
        offers = rng.sample([cell for cell in grid.cells if cell not in seeds], 4)
        seeds.append(max(offers, key=lambda c: min((dist(c, s) for s in seeds), default=0)))
    return grown(grid, seeds, grid.cells, rng), {}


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
    return _walled(sketch, {**regions, cell: rng.choice(beside)})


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
    return _walled(sketch, {**regions, **{c: (regions[cell], other)[n] for c, n in halves.items()}})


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


def _walled(sketch: Sketch, labels: Labels) -> Sketch:
    """With these regions, numbered in reading order, and no clues."""
    numbers: dict[object, int] = {}
    regions = {c: numbers.setdefault(labels[c], len(numbers)) for c in sketch.puzzle.grid.cells}
    return replace(sketch, puzzle=replace(sketch.puzzle, regions=regions, clues={}))
