"""More rules for a square of numbers, as in Sudoku."""

from collections.abc import Iterator

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.digits import DIGITS
from genres.kit.declaring.rule import Condition, rule
from genres.kit.declaring.variant import Variant
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.rules.digits import by_digit, repeats
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.model import FALSE


def _diagonals(grid: Grid) -> list[list[Cell]]:
    falling = [(n, n) for n in range(grid.rows)]
    return [falling, [(row, grid.cols - 1 - col) for row, col in falling]]


def _knights_moves(grid: Grid) -> Iterator[tuple[Cell, Cell]]:
    for row, col in grid.cells:
        leaps = (row + 1, col - 2), (row + 1, col + 2), (row + 2, col - 1), (row + 2, col + 1)
        yield from (((row, col), other) for other in leaps if other in grid)


def _never_both(encoder: Encoder, pairs: Iterator[tuple[int, int]]) -> None:
    encoder.model.clauses += [(-a, -b) for a, b in pairs if FALSE not in (a, b)]


class DiagonalsDiffer(Condition):
    def encode(self, encoder: Encoder) -> None:
        # A diagonal has as many cells as there are numbers, so it holds them all.
        for cells in _diagonals(encoder.grid):
            for literals in by_digit(encoder, cells):
                exactly_one(encoder.model, literals)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return not any(repeats(solution, cells) for cells in _diagonals(puzzle.grid))


class KnightsDiffer(Condition):
    def encode(self, encoder: Encoder) -> None:
        for move in _knights_moves(encoder.grid):
            _never_both(encoder, ((a, b) for a, b in by_digit(encoder, move)))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return not any(repeats(solution, move) for move in _knights_moves(puzzle.grid))


class NeighboursSkip(Condition):
    def encode(self, encoder: Encoder) -> None:
        for pair in encoder.grid.pairs:
            a, b = zip(*by_digit(encoder, pair), strict=True)
            _never_both(encoder, zip(a[1:] + b[1:], b[:-1] + a[:-1], strict=True))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(abs(int(solution[a]) - int(solution[b])) != 1 for a, b in puzzle.grid.pairs)


_DIAGONAL = rule("diagonal", "No number is twice on either long diagonal.", DiagonalsDiffer())
_KNIGHT = rule("anti-knight", "Equal numbers are never a knight's move apart.", KnightsDiffer())
_SKIP = rule("non-consecutive", "Numbers that share an edge never differ by 1.", NeighboursSkip())

DIAGONAL = Variant(
    _DIAGONAL.name,
    rules=(_DIAGONAL,),
    forms=(DIGITS,),
    diagonals=True,
    words="((main|long|either|each) )?diagonals?|(?<=sudoku )x",
)
ANTI_KNIGHT = Variant(_KNIGHT.name, rules=(_KNIGHT,), forms=(DIGITS,), words="knights?")
NON_CONSECUTIVE = Variant(
    _SKIP.name, rules=(_SKIP,), forms=(DIGITS,), words="differ by|consecutive"
)
