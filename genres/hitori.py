"""Hitori."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from random import Random

from genres.kit.board import SHADED, Board
from genres.kit.clues import Clue, Number
from genres.kit.coding.codes import BASE_36
from genres.kit.forms.shading import BY_UNSHADED, SHADING
from genres.kit.generate.pieces import scattered
from genres.kit.genre import Example, Genre, KeyKind, Look, PuzzLink, Recipe, rule
from genres.kit.givens import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.model import Clause
from genres.kit.puzzle import Puzzle, Sketch
from genres.kit.rule import Condition
from genres.kit.rules.scattered import NO_LONE_CELL
from genres.kuromasu import APART, CONNECTED


class NoRepeats(Condition):
    """The numbers are only labels, so no variant reads them differently."""

    def encode(self, board: Board) -> None:
        model, shaded = board.model, board.layer(SHADED)
        labels, repeats = _labels(board.puzzle), dict[Cell, list[Clause]]()
        for line in board.grid.all_rows + board.grid.all_columns:
            numbers = list(map(labels.get, line))
            last = {number: at for at, number in enumerate(numbers)}
            for at, number in enumerate(numbers):
                later = at
                while later < last[number] and number is not None:
                    later = numbers.index(number, later + 1)
                    clause = shaded[line[at]], shaded[line[later]]
                    repeats.setdefault(line[at], []).append(clause)
        for _, clauses in model.each(repeats):
            model.clauses += clauses

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        left = [(*cell, n) for cell, n in _labels(puzzle).items() if solution[cell] == "."]
        return all(len({*map(itemgetter(axis, 2), left)}) == len(left) for axis in (0, 1))


NO_REPEATS = rule("no-repeats", "No number is unshaded twice in a row or column.", NoRepeats())


def _labels(puzzle: Givens) -> dict[Cell, int]:
    return {cell: number for cell, number in puzzle.numbers.items() if number is not None}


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
    recipe=Recipe(_repeats, thinned=False, depths=(5, 8, 14), pace=0.5),
)
