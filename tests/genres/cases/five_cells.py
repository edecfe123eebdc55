from functools import partial

from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.divisions import cut_at_random, cuttings, holed, misled

FIVE_CELLS = find_genre("five-cells")
FIVE, NUMBERS, _ = FIVE_CELLS.rules

CASES = Cases(
    FIVE_CELLS,
    broken=(
        Broken(FIVE, ". . . . .", "1 1 1 1 2"),
        Broken(NUMBERS, "2 . . . .", "1 1 1 1 1"),
        Broken(NUMBERS, "# 2 . . . .", ". 1 1 1 1 1"),
    ),
    boards=partial(cuttings, sizes=[5]),
    sizes=((1, 5), (2, 3), (2, 5), (3, 4), (4, 3), (3, 5), (4, 4)),
    rounds=21,
    start=holed(FIVE_CELLS, 5),
    dress=misled("0 1 2 3 4 ?"),
    usual=(5, 6),
    plant=cut_at_random(FIVE_CELLS, [5]),
)
