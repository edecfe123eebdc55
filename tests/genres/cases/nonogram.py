from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.parts.line_runs import LINE_RUNS
from tests.genres.cases import Broken, Cases

NONOGRAM = find_genre("nonogram")
RUNS = NONOGRAM.rules[0]


def dress(rng, puzzle, solution):
    """Some lengths become `?`. On a tiny grid, one line may be wrong."""
    vague = rng.choice((0, 0, 0.4, 1))
    lines = {
        place: tuple(None if rng.random() < vague else length for length in lengths)
        for place, lengths in LINE_RUNS.true_of(puzzle, solution, rng).items()
    }
    if len(puzzle.grid.cells) < 30 and rng.random() < 0.2:
        lines[rng.choice(list(lines))] = rng.choice([(), (1,), (2, 1), (None,), (1, 0), (9,)])
    return replace(puzzle, parts={"outside": lines})


CASES = Cases(
    NONOGRAM,
    broken=(
        Broken(RUNS, None, "# # . #", parts={"outside": {"top": "1 1 0 1", "left": "1,2"}}),
        Broken(RUNS, None, "#", parts={"outside": {"top": "1", "left": "0"}}),
        Broken(RUNS, None, ".", parts={"outside": {"top": "0", "left": "?"}}),
    ),
    sizes=((1, 1), (1, 2), (1, 7), (4, 1), (2, 2), (2, 3), (4, 2), (3, 3), (3, 3), (2, 5)),
    dress=dress,
)
