from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.rooms import in_rooms, miscounted_and_walled

HEYAWAKE = find_genre("heyawake")
APART, CONNECTED, COUNT, TWO_WALLS, INNER_WALLS = HEYAWAKE.rules

CASES = Cases(
    HEYAWAKE,
    broken=(
        Broken(APART, ". . .", "# # .", "A A A"),
        Broken(APART, ". .", ". .", "A A"),
        Broken(CONNECTED, ". . .", ". # .", "A A A"),
        Broken(COUNT, ". 0 .", "# . .", "A A B"),
        Broken(TWO_WALLS, ". . . .", ". . . #", "A B C C"),
        Broken(TWO_WALLS, ". . ./. . .", ". . ./# . .", "A B A/A A A"),
        Broken(
            INNER_WALLS, ". . ./. . .", ". . ./# . .", "A A B/A A A", parts={"walls": "R1C1-R1C2"}
        ),
    ),
    start=in_rooms(HEYAWAKE, size=1),
    dress=miscounted_and_walled,
)
