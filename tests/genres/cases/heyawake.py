from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.rooms import in_rooms, miscounted

HEYAWAKE = find_genre("heyawake")
APART, CONNECTED, COUNT, TWO_WALLS = HEYAWAKE.rules

CASES = Cases(
    HEYAWAKE,
    broken=(
        Broken(APART, ". . .", "# # .", "A A A"),
        Broken(APART, ". .", ". .", "A A"),
        Broken(CONNECTED, ". . .", ". # .", "A A A"),
        Broken(COUNT, ". 0 .", "# . .", "A A B"),
        Broken(TWO_WALLS, ". . . .", ". . . #", "A B C C"),
        Broken(TWO_WALLS, ". . ./. . .", ". . ./# . .", "A B A/A A A"),
    ),
    start=in_rooms(HEYAWAKE, size=1),
    dress=miscounted,
)
