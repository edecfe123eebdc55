from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.dressing import with_outside
from tests.genres.shadings import SMALL

KAKURASU = find_genre("kakurasu")
(SUMS,) = KAKURASU.rules


CASES = Cases(
    KAKURASU,
    broken=(
        Broken(SUMS, None, "# . #", parts={"outside": {"top": ". . .", "left": "2"}}),
        Broken(SUMS, None, "./#", parts={"outside": {"top": "1", "left": ". ."}}),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    dress=with_outside,
)
