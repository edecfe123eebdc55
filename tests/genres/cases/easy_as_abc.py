from functools import cache, partial

from genres import find_genre
from genres.kit.declaring.forms.letters import Letter
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases
from tests.genres.cases.sudoku import latin_squares
from tests.genres.dressing import with_outside

EASY_AS_ABC = find_genre("easy-as-abc")
EACH_ONCE, FIRST, GIVENS = EASY_AS_ABC.rules


@cache
def boards(grid, count):
    """Every way to place the letters is part of some Latin square."""
    texts = dict(zip("1234", "ABCD"[:count].ljust(4, "."), strict=True))
    found = {tuple(texts[square[c]] for c in grid.cells) for square in latin_squares(grid)}
    return [dict(zip(grid.cells, board, strict=True)) for board in sorted(found)]


def start(rng, grid):
    return Puzzle(EASY_AS_ABC, grid, options={"letters": rng.randint(1, grid.cols)})


ONE, TWO = {"letters": 1}, {"letters": 2}

CASES = Cases(
    EASY_AS_ABC,
    broken=(
        Broken(EACH_ONCE, ". ./. .", "A ./A .", options=ONE),
        Broken(EACH_ONCE, ". ./. .", "A ./. A", options=TWO),
        Broken(
            FIRST, None, "A B ./. A B/B . A", options=TWO, parts={"outside": {"right": "A . ."}}
        ),
        Broken(GIVENS, "A ./. .", ". A/A .", options=ONE),
        Broken(GIVENS, "x ./. .", "A ./. A", options=ONE),
    ),
    clues="a b c x",
    boards=lambda puzzle: boards(puzzle.grid, puzzle.options["letters"]),
    sizes=((1, 1), (2, 2), (3, 3), (3, 3), (4, 4), (4, 4)),
    start=start,
    dress=partial(with_outside, wrong=[*map(Letter, "ABE")]),
    usual=(7, 7),
)
