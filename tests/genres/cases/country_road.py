from genres import find_genre
from tests.genres.cases import LOOP_SIZES, Broken, Cases, loops
from tests.genres.rooms import in_rooms, miscounted_and_walled

COUNTRY_ROAD = find_genre("country-road")
ONE_LOOP, ONCE, COUNT, BORDERS, UNCROSSED, BESIDE = COUNTRY_ROAD.rules

BLANK = ". . ./. . ."

CASES = Cases(
    COUNTRY_ROAD,
    broken=(
        Broken(ONE_LOOP, BLANK, BLANK, "A A A/A A A"),
        Broken(ONCE, BLANK, "se sw ./ne nw .", "A A B/A A B"),
        Broken(ONCE, BLANK, "se ew sw/ne ew nw", "A B C/A B C"),
        Broken(COUNT, "1 . ./. . .", "se sw ./ne nw .", "A B B/A B B"),
        Broken(BORDERS, BLANK, "se sw ./ne nw .", "A A A/B B B"),
        Broken(UNCROSSED, BLANK, "se sw ./ne nw .", "A A A/A A A", parts={"walls": "R1C1-R1C2"}),
        Broken(BESIDE, BLANK, "se sw ./ne nw .", "A A A/A A A", parts={"walls": "R1C3-R2C3"}),
    ),
    boards=loops,
    sizes=LOOP_SIZES,
    start=in_rooms(COUNTRY_ROAD, size=3),
    dress=miscounted_and_walled,
)
