from genres.heyawake import APART, CONNECTED, COUNT, HEYAWAKE, TWO_WALLS
from tests.genres.cases import Broken, Cases
from tests.genres.rooms import in_rooms, miscounted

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
