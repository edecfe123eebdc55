from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.parts.points import POINTS
from genres.kit.givens.clues import Number
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL

CREEK = find_genre("creek")
CONNECTED, COUNT = CREEK.rules


def dress(rng, puzzle, solution):
    """Some true numbers. On a tiny grid, now and then one that need not be."""
    true, share = POINTS.true_of(puzzle, solution, rng), rng.choice((0.2, 0.5, 1))
    kept = {at: number for at, number in true.items() if rng.random() < share}
    if len(true) < 30 and rng.random() < 0.3:
        kept[rng.choice(list(true))] = Number(rng.choice((None, 0, 1, 2)))
    return replace(puzzle, parts={POINTS.field: kept})


CASES = Cases(
    CREEK,
    broken=(
        Broken(CONNECTED, None, ". # .", parts={"corners": "0 . . ./. . . ."}),
        Broken(COUNT, None, "# .", parts={"corners": ". . ./. 2 ."}),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    dress=dress,
)
