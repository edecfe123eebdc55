"""Sketchers for puzzles whose clues stand outside the grid."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from genres.kit.declaring.checks import cells_with
from genres.kit.declaring.encoder import SHADED, State
from genres.kit.declaring.forms.letters import letters_of
from genres.kit.declaring.forms.objects import PLACED
from genres.kit.declaring.parts.fleet import FLEET, usual_fleet
from genres.kit.declaring.parts.line_runs import LINE_RUNS
from genres.kit.declaring.parts.outside import FIELD
from genres.kit.generate.recipe import patch
from genres.kit.generate.sketch import Sketch, Sketcher
from genres.kit.givens.clues import Clue, Mark
from genres.kit.grid import Cell, Grid, Solution, block_round
from genres.kit.solving.outside_clues import true_outside


def snake(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """A path over about half the grid, with both ends given. It is cut back and grown again."""
    grid, path = sketch.puzzle.grid, list[Cell]()
    if sketch.solution:
        body, path = SHADED.cells(sketch.solution), [rng.choice([*sketch.puzzle.clues])]
        while len(path) < len(body):
            path += [n for n in grid.neighbours[path[-1]] if n in body and n not in path[-2:]]
    wanted = round(len(grid.cells) * rng.uniform(0.4, 0.48))
    path = path[: -rng.randint(1, len(path) // 2)] if path else [rng.choice(grid.cells)]
    for _ in range(40 * wanted):
        body = set(path[:-2])
        steps = [n for n in grid.neighbours[path[-1]] if n not in path[-2:] and _clear(n, body)]
        if not steps:
            path = path[: max(1, len(path) - rng.randint(1, 8))][::-1]
        elif len(path := [*path, rng.choice(steps)]) >= wanted:
            solution = _written(grid, path, SHADED)
            clues: dict[Cell, Clue] = dict.fromkeys((path[0], path[-1]), Mark.BLACK_PEARL)
            return _surrounded(sketch.redrawn(clues, solution))
    return None


def camp(tree: Clue) -> Sketcher:
    """Tents in about a fifth of the cells, each with a tree of its own."""

    def sketcher(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
        grid, free = sketch.puzzle.grid, patch(sketch, loose, rng, 2)
        tents, trees = PLACED.cells(sketch.solution), set(sketch.puzzle.clues)
        for tent in sorted(tents.intersection(free)):
            own = trees.intersection(grid.neighbours[tent])
            # Where a tent has one tree beside it, lifting both leaves the others paired.
            if len(own) == 1:
                tents, trees = tents - {tent}, trees - own
        for cell in rng.sample(free, len(free)):
            spare = [near for near in grid.neighbours[cell] if near not in trees]
            if spare and cell not in trees and _clear(cell, tents):
                tents.add(cell)
                trees.add(rng.choice(spare))
        solution = _written(grid, tents, PLACED)
        return _surrounded(sketch.redrawn(dict.fromkeys(trees, tree), solution))

    return sketcher


def fleet(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """The usual fleet for the size, with every total."""
    if sketch.solution:
        return None
    grid, ships = sketch.puzzle.grid, set[Cell]()
    lengths = usual_fleet(2 + sum(len(grid.cells) >= area for area in (36, 64, 121, 225)))
    for length in lengths:
        berths = [
            line[start : start + length]
            for line in grid.all_rows + grid.all_columns
            for start in range(len(line) - length + 1)
        ]
        rng.shuffle(berths)
        if not (berth := next((b for b in berths if all(_clear(c, ships) for c in b)), None)):
            return None
        ships.update(berth)
    solution = _written(grid, ships, SHADED)
    return _with(_surrounded(sketch.with_true_clues(solution, rng)), FLEET.field, lengths)


def blots(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch:
    """A pattern, not a picture, with over half its cells shaded. Cells lean to their neighbours."""
    grid, shaded = sketch.puzzle.grid, cells_with(sketch.solution, SHADED.text)
    free = patch(sketch, loose, rng, 1)
    shaded = shaded.difference(free) | {cell for cell in free if rng.random() < 0.55}
    for cell in rng.choices(free, k=len(free)):
        copied = rng.choice(grid.neighbours[cell]) in shaded
        (shaded.add if copied else shaded.discard)(cell)
    drawn = sketch.redrawn({}, _written(grid, shaded, SHADED))
    return _with(drawn, FIELD, LINE_RUNS.true_of(drawn.puzzle, drawn.solution, rng))


def latin_square(side: int, rng: Random) -> dict[Cell, int]:
    """Of the numbers from 0. Each row is a random matching of columns to the numbers they lack."""
    lacking, square = [set(range(side)) for _ in range(side)], dict[Cell, int]()

    def seat(col: int, seats: dict[int, int], tried: set[int]) -> bool:
        for number in rng.sample(sorted(lacking[col]), len(lacking[col])):
            if number not in tried:
                tried.add(number)
                if number not in seats or seat(seats[number], seats, tried):
                    seats[number] = col
                    return True
        return False

    for row in range(side):
        seats: dict[int, int] = {}
        for col in rng.sample(range(side), side):
            seat(col, seats, set())
        for number, col in seats.items():
            lacking[col].remove(number)
            square[row, col] = number
    return dict(sorted(square.items()))


def heights(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    return _latin(sketch, [str(n + 1) for n in range(sketch.puzzle.grid.cols)], loose, rng)


def letters(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    side = sketch.puzzle.grid.cols
    if "letters" not in sketch.puzzle.options:
        usual = {"letters": side - 1 - (side > 5)}
        sketch = replace(sketch, puzzle=replace(sketch.puzzle, options=usual))
    own = letters_of(sketch.puzzle)
    return _latin(sketch, own.ljust(side, "."), loose, rng) if 0 < len(own) <= side else None


def _latin(sketch: Sketch, texts: Sequence[str], loose: Sequence[Cell], rng: Random) -> Sketch:
    grid = sketch.puzzle.grid
    if not sketch.solution:
        solution = {cell: texts[n] for cell, n in latin_square(grid.cols, rng).items()}
    else:
        row, col = rng.choice(loose)
        own, start, lines = rng.choice([(row, col, grid.all_rows), (col, row, grid.all_columns)])
        other = rng.choice(lines[:own] + lines[own + 1 :])
        solution = _traded(sketch.solution, lines[own], other, start)
    return _surrounded(sketch.with_true_clues(solution, rng))


def _traded(solution: Solution, one: list[Cell], other: list[Cell], start: int) -> dict[Cell, str]:
    """Two lines swap their cells at `start`, and then wherever they must to stay whole."""
    swapped = [start]
    while (gained := solution[other[swapped[-1]]]) != solution[one[start]]:
        swapped.append(
            next(n for n, c in enumerate(one) if solution[c] == gained and n not in swapped)
        )
    pairs = [(one[n], other[n]) for n in swapped]
    return {**solution, **{a: solution[b] for pair in pairs for a, b in (pair, pair[::-1])}}


def _clear(cell: Cell, others: set[Cell]) -> bool:
    """It touches none of them, even at a corner."""
    return others.isdisjoint(block_round(cell))


def _written(grid: Grid, cells: Collection[Cell], state: State) -> Solution:
    return dict.fromkeys(grid.cells, ".") | dict.fromkeys(cells, state.text)


def _surrounded(sketch: Sketch) -> Sketch:
    return _with(sketch, FIELD, true_outside(sketch.puzzle, sketch.solution))


def _with(sketch: Sketch, field: str, value: object) -> Sketch:
    parts = {**sketch.puzzle.parts, field: value}
    return replace(sketch, puzzle=replace(sketch.puzzle, parts=parts))
