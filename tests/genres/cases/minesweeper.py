from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.forms.objects import PLACED
from tests.genres.cases import Broken, Cases
from tests.genres.cases.akari import placings

MINESWEEPER = find_genre("minesweeper")
CLEAR, COUNT, IN_ALL = MINESWEEPER.rules


def with_total(rng, puzzle, solution):
    total = (len(PLACED.cells(solution)),)
    return replace(puzzle, parts={"total": total}) if rng.random() < 0.6 else puzzle


CASES = Cases(
    MINESWEEPER,
    broken=(
        Broken(CLEAR, "? .", "* ."),
        Broken(COUNT, "0 ./. .", ". ./. *"),
        Broken(IN_ALL, "1 . .", ". * *", parts={"total": 1}),
        Broken(IN_ALL, "0 . .", ". . *", parts={"total": 0}),
    ),
    clues="? 0 1 2 3 5 8",
    boards=placings,
    dress=with_total,
)
