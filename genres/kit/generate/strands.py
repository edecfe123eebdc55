"""Sketchers for lines that run from clue to clue."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random

from genres.kit.declaring.checks import beside
from genres.kit.declaring.puzzle import Solution
from genres.kit.declaring.tracks import SIDES
from genres.kit.generate.recipe import patch
from genres.kit.generate.sketch import Sketch
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.lights import Firefly
from genres.kit.grid import Cell, Grid
from genres.kit.rules.networks import lines_in

Line = list[Cell]
_SHORTEST = 3


def pairs(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Lines that fill the grid and never run beside themselves, so none has a short cut."""
    grid, near = sketch.puzzle.grid, patch(sketch, loose, rng, 2)
    lines = [line for line in _lines(sketch) if line[0] < line[-1]] or [[c] for c in grid.cells]
    owner = {cell: line for line in lines for cell in line}
    line = owner[cut := rng.choice(loose)]
    if (at := line.index(cut)) and rng.random() < 0.5:
        lines.append(line[at:])
        owner.update(dict.fromkeys(line[at:], lines[-1]))
        del line[at:]
    # An end passes to the line that ends beside it, and short lines are eaten away.
    for start in rng.choices(near, k=(2 if sketch.solution else 100) * len(near)):
        if rng.random() < 0.5:
            owner[start].reverse()
        own = owner[start]
        other = owner[cell := rng.choice(grid.neighbours[own[-1]])]
        touches = sum(owner[near] is own for near in grid.neighbours[cell])
        if other is not own and cell in (other[0], other[-1]) and touches == 1:
            other.remove(cell)
            own.append(cell)
            owner[cell] = own
    lines = sorted(filter(None, lines), key=lambda line: min(line[0], line[-1]))
    if not 2 <= len(lines) <= 2 + len(grid.cells) // 9 or min(map(len, lines)) < _SHORTEST:
        return None
    ends = {line[end]: Number(n) for n, line in enumerate(lines, 1) for end in (0, -1)}
    return sketch.redrawn(ends, _drawn(grid, lines))


def beams(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """A ring of beams, and trees of others that run into it."""
    grid, near = sketch.puzzle.grid, set(patch(sketch, loose, rng, 1))
    flies = sketch.puzzle.clues_of(Firefly)
    lines = [line for line in _lines(sketch) if line[1] in _lit(grid, line[0], flies[line[0]])]
    lines = lines or [_ring(grid, rng)]
    if rng.random() < 0.1 and (
        cuts := sorted(near.intersection(c for b in lines for c in b[1:-1]))
    ):
        cut = rng.choice(cuts)
        lines.remove(line := next(line for line in lines if cut in line))
        lines += line[: line.index(cut) + 1], line[line.index(cut) :]
    else:
        met = {line[-1] for line in lines}
        lines = [line for line in lines if line[0] in met or near.isdisjoint(line[:-1])]
    free = set(grid.cells).difference(*lines)
    for _ in grid.cells:
        line = _walk(grid, rng.choice(lines)[0], free, rng)
        if len(line) >= rng.randint(_SHORTEST, 7):
            lines.append(line[::-1])
            free.difference_update(line)
    clues: dict[Cell, Clue] = {
        line[0]: Firefly(sum(a != b for a, b in pairwise(sides)), SIDES[sides[0]])
        for line in lines
        for sides in [[_side(*step) for step in pairwise(line)]]
    }
    return sketch.redrawn(clues, _drawn(grid, lines))


def _lit(grid: Grid, cell: Cell, fly: Firefly) -> list[Cell]:
    return grid.ray(cell, fly.direction)[:1]


def _ring(grid: Grid, rng: Random) -> Line:
    a, b, c, d = rng.choice(grid.squares)
    return [a, b, d, c, a]


def _walk(grid: Grid, start: Cell, free: set[Cell], rng: Random) -> Line:
    """It goes straight on more often than not."""
    line = [start]
    for _ in range(rng.randint(4, 10)):
        if not (ways := [n for n in grid.neighbours[line[-1]] if n in free and n not in line]):
            break
        ahead = [beside(line[-1], _side(*line[-2:]))] if line[1:] else []
        line += rng.choices(ways, [1 + 2 * (way in ahead) for way in ways])
    return line


def _lines(sketch: Sketch) -> list[Line]:
    """Each once from either end."""
    found = lines_in(sketch.puzzle, sketch.solution)
    return [[steps[0].cell, *(step.target for step in steps)] for steps in found]


def _side(cell: Cell, near: Cell) -> str:
    return next(side for side in SIDES if beside(cell, side) == near)


def _drawn(grid: Grid, lines: Iterable[Line]) -> Solution:
    steps = {step for line in lines for way in (line, line[::-1]) for step in pairwise(way)}
    return {
        cell: "".join(side for side in "nsew" if (cell, beside(cell, side)) in steps) or "."
        for cell in grid.cells
    }
