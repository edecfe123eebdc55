"""Hitori."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import cast

from genres.kit.declaring.encoder import SHADED, Encoder
from genres.kit.declaring.forms.shading import BY_UNSHADED, SHADING
from genres.kit.declaring.genre import Example, Genre, KeyKind, Look, PuzzLink, Recipe, rule
from genres.kit.declaring.puzzle import Puzzle, Sketch
from genres.kit.declaring.rule import Condition
from genres.kit.generate.pieces import scattered
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.coding.codes import BASE_36
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.rules.cells import NO_LONE_CELL
from genres.kuromasu import APART, CONNECTED


class NoRepeats(Condition):
    """The numbers are only labels, so no variant reads them differently."""

    clue_fault = "would repeat in its row or column"

    def encode(self, encoder: Encoder) -> None:
        model, shaded, grid = encoder.model, encoder.layer(SHADED), encoder.grid
        rows: list[dict[int, tuple[int, ...]]] = [{} for _ in range(grid.rows)]
        columns: list[dict[int, tuple[int, ...]]] = [{} for _ in range(grid.cols)]
        twins = {}
        for cell, number in _labels(encoder.puzzle).items():
            row, column, own = rows[cell[0]], columns[cell[1]], (shaded[cell],)
            across, down = row.get(number, ()), column.get(number, ())
            row[number], column[number] = across + own, down + own
            if across or down:
                twins[cell] = product(own, across + down)
        for _, clauses in model.each(twins):
            model.clauses += clauses

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        left = [clue for clue in _labels(puzzle).items() if solution[clue[0]] == "."]
        across, down = {(c[0], n) for c, n in left}, {(c[1], n) for c, n in left}
        return len(across) == len(down) == len(left)


NO_REPEATS = rule("no-repeats", "No number is unshaded twice in a row or column.", NoRepeats())


def _labels(puzzle: Givens) -> dict[Cell, int]:
    labels = puzzle.numbers
    if None not in labels.values():
        return cast("dict[Cell, int]", labels)
    return {cell: number for cell, number in labels.items() if number is not None}


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    grid, labels = puzzle.grid, _labels(puzzle)
    every = sorted({*labels.values()})
    for cell in grid.cells:
        seen = _in_line(grid, cell)
        taken = {labels.get(other) for other in seen if solution[other] == solution[cell] == "."}
        yield from ((cell, Number(number)) for number in every if number not in taken)


def _repeats(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Numbers that never repeat, but for those on shaded cells, which copy one in their lines."""
    grid, solution = sketch.puzzle.grid, scattered(sketch, loose, rng).solution
    side, numbers = max(grid.rows, grid.cols), _labels(sketch.puzzle)
    if numbers:
        stale = {rng.choice(loose), *(c for c in solution if solution[c] != sketch.solution[c])}
    else:
        down, across, names = (rng.sample(range(side), side) for _ in range(3))
        numbers = {(r, c): names[(down[r] + across[c]) % side] + 1 for r, c in grid.cells}
        stale = SHADED.cells(solution)
    for cell in sorted(stale):
        seen = {numbers[other] for other in _in_line(grid, cell) if solution[other] == "."}
        if not (choices := seen if solution[cell] == "#" else {*range(1, side + 1)} - seen):
            return None
        numbers[cell] = rng.choice(sorted(choices))
    return sketch.redrawn({cell: Number(n) for cell, n in numbers.items()}, solution)


def _in_line(grid: Grid, cell: Cell) -> set[Cell]:
    return {*grid.row(cell[0]), *grid.column(cell[1])} - {cell}


HITORI = Genre(
    name="hitori",
    title="Hitori",
    credit="First published by Nikoli.",
    rules=(APART, CONNECTED, NO_REPEATS),
    shortcuts=(BY_UNSHADED, NO_LONE_CELL),
    examples=(Example("2 5 2 1 3\n5 5 1 3 1\n3 4 2 2 1\n5 3 4 5 4\n2 1 1 4 5"),),
    clue_kinds=(Number,),
    form=SHADING,
    key=KeyKind.SHADED,
    look=Look(shaded_numbers=True),
    puzzlink=PuzzLink(("hitori",), BASE_36),
    true_clues=true_clues,
    recipe=Recipe(_repeats, thinned=False, depths=(5, 8, 14), pace=0.5, efforts=(23, 55)),
)
