from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases
from tests.genres.cases.sudoku import latin_squares
from tests.genres.dressing import with_outside

SKYSCRAPERS = find_genre("skyscrapers")
EACH_ONCE, VIEW, GIVENS = SKYSCRAPERS.rules

CASES = Cases(
    SKYSCRAPERS,
    broken=(
        Broken(EACH_ONCE, ". ./. .", "1 2/1 2"),
        Broken(VIEW, None, "1 2/2 1", parts={"outside": {"right": "2 ."}}),
        Broken(VIEW, None, "1 2/2 1", parts={"outside": {"top": "1 ."}}),
        Broken(GIVENS, "2 ./. .", "1 2/2 1"),
    ),
    clues="0 1 2 3 ?",
    boards=lambda puzzle: latin_squares(puzzle.grid),
    sizes=((1, 1), (2, 2), (3, 3), (3, 3), (4, 4), (4, 4)),
    dress=with_outside,
    usual=(7, 7),
    start=lambda rng, grid: Puzzle(SKYSCRAPERS, grid),
)
