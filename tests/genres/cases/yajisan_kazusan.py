from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.shadings import SMALL

YAJISAN_KAZUSAN = find_genre("yajisan-kazusan")
APART, CONNECTED, COUNT = YAJISAN_KAZUSAN.rules


CASES = Cases(
    YAJISAN_KAZUSAN,
    broken=(
        Broken(APART, ". . .", "# # ."),
        Broken(CONNECTED, ". . .", ". # ."),
        Broken(COUNT, "0> . .", ". . #"),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    clues="? 0> 1> 1v 2< 1^ 9v",
)
