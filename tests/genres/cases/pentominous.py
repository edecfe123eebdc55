from functools import partial

from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.divisions import cut_at_random, cuttings, holed, misled

PENTOMINOUS = find_genre("pentominous")
FIVE, UNLIKE, LETTERS, GIVEN_WALLS, _ = PENTOMINOUS.rules

CASES = Cases(
    PENTOMINOUS,
    broken=(
        Broken(FIVE, ". . . . .", "1 1 1 1 2"),
        Broken(UNLIKE, ". . . . ./. . . . .", "1 1 1 2 2/1 1 2 2 2"),
        Broken(LETTERS, "L . . . .", "1 1 1 1 1"),
        Broken(GIVEN_WALLS, ". . . . .", "1 1 1 1 1", parts={"walls": "R1C1-R1C2"}),
    ),
    boards=partial(cuttings, sizes=[5]),
    sizes=((1, 5), (2, 3), (2, 5), (3, 4), (4, 3), (3, 5), (4, 4)),
    rounds=21,
    start=holed(PENTOMINOUS, 5),
    dress=misled("I L P U Y"),
    usual=(5, 6),
    plant=cut_at_random(PENTOMINOUS, [5]),
)
