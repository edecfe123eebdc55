from genres import find_genre
from tests.genres.cases import LOOP_SIZES, Broken, Cases, loops

MASYU = find_genre("masyu")
ONE_LOOP, EVERY_PEARL, WHITE, BLACK = MASYU.rules

CASES = Cases(
    MASYU,
    broken=(
        Broken(ONE_LOOP, ". ./. .", ". ./. ."),
        Broken(ONE_LOOP, ". . . ./. . . .", "se sw se sw/ne nw ne nw"),
        Broken(ONE_LOOP, ". ./. .", "se sw/ne ew"),
        Broken(EVERY_PEARL, ". . w/. . .", "se sw ./ne nw ."),
        Broken(WHITE, "w ./. .", "se sw/ne nw"),
        Broken(WHITE, ". . w . ./. . . . .", "se ew ew ew sw/ne ew ew ew nw"),
        Broken(BLACK, ". b ./. . .", "se ew sw/ne ew nw"),
        Broken(BLACK, "b . ./. . .", "se ew sw/ne ew nw"),
    ),
    clues="w b",
    boards=loops,
    sizes=LOOP_SIZES,
)
