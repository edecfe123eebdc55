from genres.norinori import DOMINOES, NORINORI, TWO_EACH
from tests.genres.cases import TINY, Broken, Cases
from tests.genres.rooms import in_rooms

CASES = Cases(
    NORINORI,
    broken=(
        Broken(TWO_EACH, None, "# # . . .", "A A B B B"),
        Broken(TWO_EACH, None, "# # . # #", "A A A A A"),
        Broken(DOMINOES, None, "# . #", "A A A"),
        Broken(DOMINOES, None, "# # # #", "A A B B"),
    ),
    sizes=(*TINY, (2, 5)),
    start=in_rooms(NORINORI, size=3),
)
