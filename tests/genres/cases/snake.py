from genres import find_genre
from tests.genres.cases import Broken, Cases
from tests.genres.dressing import with_outside

SNAKE = find_genre("snake")
PATH, APART, CIRCLES, COUNTS = SNAKE.rules

BLANK = ". . ./. . ./. . ."

CASES = Cases(
    SNAKE,
    broken=(
        Broken(PATH, ". .", ". ."),
        Broken(PATH, ". .", "# ."),
        Broken(PATH, BLANK, "# # #/# . #/# # #"),
        Broken(PATH, BLANK, "# # #/. # ./. . ."),
        Broken(PATH, "/".join([". . . . ."] * 3), "# # # . #/# . # . #/# # # . ."),
        Broken(APART, BLANK, ". # #/# . #/# # #"),
        Broken(CIRCLES, ". b .", "# # #"),
        Broken(CIRCLES, "w . .", "# # #"),
        Broken(CIRCLES, "w . .", ". # #"),
        Broken(COUNTS, ". . .", "# # #", parts={"outside": {"left": "2"}}),
    ),
    clues="w b b",
    sizes=((1, 1), (1, 2), (1, 5), (4, 1), (2, 2), (2, 3), (4, 2), (3, 3), (3, 3), (3, 3)),
    dress=with_outside,
)
