"""Numbers that are only labels, as in Hitori. No variant reads them differently."""

from itertools import product
from typing import cast

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.rule import Condition, Offer
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.rules.words import RULES


class LabelsDiffer(Condition):
    """Of the cells in the state, no two in a row or column have the same number."""

    state: State
    clue_fault = "would repeat in its row or column"
    uses = (Number,)
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        model, layer, grid = encoder.model, encoder.layer(~self.state), encoder.grid
        rows: list[dict[int, tuple[int, ...]]] = [{} for _ in range(grid.rows)]
        columns: list[dict[int, tuple[int, ...]]] = [{} for _ in range(grid.cols)]
        twins = {}
        for cell, number in labels(encoder.puzzle).items():
            row, column, own = rows[cell[0]], columns[cell[1]], (layer[cell],)
            across, down = row.get(number, ()), column.get(number, ())
            row[number], column[number] = across + own, down + own
            if across or down:
                twins[cell] = product(own, across + down)
        for _, clauses in model.each(twins):
            model.clauses += clauses

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own = self.state.cells(solution)
        left = [clue for clue in labels(puzzle).items() if clue[0] in own]
        across, down = {(c[0], n) for c, n in left}, {(c[1], n) for c, n in left}
        return len(across) == len(down) == len(left)

    def offers(self, puzzle: Givens, solution: Solution) -> list[Offer]:
        cells = (cell for cell in puzzle.grid.cells if cell not in puzzle.holes)
        usual = range(1, max(puzzle.grid.rows, puzzle.grid.cols) + 1)
        every = product(cells, map(Number, sorted({*labels(puzzle).values(), *usual})))
        return self.sift(puzzle, solution, [*every])

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        own, given = self.state.cells(solution), labels(puzzle)
        taken = {
            cell: {Number(given[c]) for c in own & in_line(puzzle.grid, cell) if c in given}
            for cell in own
        }
        return [(cell, clue) for cell, clue in offers if clue not in taken.get(cell, ())]


def labels(puzzle: Givens) -> dict[Cell, int]:
    numbers = puzzle.numbers
    if None not in numbers.values():
        return cast("dict[Cell, int]", numbers)
    return {cell: number for cell, number in numbers.items() if number is not None}


def in_line(grid: Grid, cell: Cell) -> set[Cell]:
    return {*grid.row(cell[0]), *grid.column(cell[1])} - {cell}


RULES.add("no number is {cells} twice in a row or column", LabelsDiffer)
