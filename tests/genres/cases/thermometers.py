from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.parts.tubes import TUBES
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases
from tests.genres.dressing import with_outside
from tests.genres.shadings import SMALL

THERMOMETERS = find_genre("thermometers")
COUNT, FILLED = THERMOMETERS.rules


def start(rng, grid):
    blank = Puzzle(THERMOMETERS, grid)
    tubes = TUBES.true_of(blank, {cell: rng.choice(".#") for cell in grid.cells}, rng)
    return replace(blank, parts={TUBES.field: tubes})


CASES = Cases(
    THERMOMETERS,
    broken=(
        Broken(COUNT, None, "# .", parts={"outside": {"left": "2"}, "thermometers": ["R1C1 R1C2"]}),
        Broken(FILLED, None, "# . #", parts={"thermometers": ["R1C1 R1C2 R1C3"]}),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    start=start,
    dress=with_outside,
)
