from dataclasses import replace
from itertools import product

from genres import find_genre
from genres.kit.declaring.parts.points import POINTS
from genres.kit.givens.clues import Number
from tests.genres.cases import (
    Broken,
    Cases,
)

SLANT = find_genre("slant")
COUNT, NO_CIRCUIT = SLANT.rules
ONE_ZERO = "0 . . .\n" + ". . . .\n" * 3


def boards(puzzle):
    cells = puzzle.grid.cells
    return (dict(zip(cells, texts, strict=True)) for texts in product("/\\", repeat=len(cells)))


def dress(rng, puzzle, solution):
    true, share = POINTS.true_of(puzzle, solution, rng), rng.choice((0.2, 0.5, 0.8))
    numbers = {at: number for at, number in true.items() if rng.random() < share}
    if len(solution) < 20 and rng.random() < 0.3:
        numbers[rng.choice([*true])] = Number(rng.choice((None, 0, 1, 2, 4)))
    return replace(puzzle, parts={POINTS.field: dict(sorted(numbers.items()))} if numbers else {})


class Slanted(Broken):
    """A `/` separates rows, so a rising diagonal is written `r`, and a falling one `f`."""

    def read(self, genre):
        puzzle, board = super().read(genre)
        return puzzle, {cell: {"r": "/", "f": "\\"}[text] for cell, text in board.items()}


CASES = Cases(
    SLANT,
    broken=(
        Slanted(COUNT, None, "r", parts={POINTS.field: "1 .\n. ."}),
        Slanted(NO_CIRCUIT, None, "r f/f r", parts={POINTS.field: ". . 0\n. . .\n. . ."}),
        Slanted(
            NO_CIRCUIT,
            None,
            "r f r/f f f/r f r",
            parts={POINTS.field: ONE_ZERO},
        ),
    ),
    boards=boards,
    sizes=((1, 1), (1, 3), (2, 2), (3, 2), (2, 4), (3, 3)),
    rounds=24,
    dress=dress,
    usual=(6, 6),
)
