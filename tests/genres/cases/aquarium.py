from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases, random_regions
from tests.genres.dressing import with_outside
from tests.genres.shadings import SMALL

AQUARIUM = find_genre("aquarium")
COUNT, BODIES, ONE_LEVEL = AQUARIUM.rules


def start(rng, grid):
    options = {"reading": rng.choice(AQUARIUM.options[0].choices)}
    count = rng.randint(1, 3) if len(grid.cells) < 20 else len(grid.cells) // 3
    regions = random_regions(rng, grid, min(count, len(grid.cells)))
    return Puzzle(AQUARIUM, grid, regions=regions, options=options)


CASES = Cases(
    AQUARIUM,
    broken=(
        Broken(COUNT, None, "# .", "A B", parts={"outside": {"top": "1 .", "left": "2"}}),
        Broken(BODIES, None, "#/.", "A/A"),
        Broken(BODIES, None, "# . ./# # #", "A B A/A A A"),
        Broken(ONE_LEVEL, None, "# . #/# . .", "A A A/A B A", {"reading": "whole-tanks"}),
        Broken(ONE_LEVEL, None, ". . ./# . .", "A A A/A B A", {"reading": "whole-tanks"}),
    ),
    sizes=SMALL,
    rounds=24,
    usual=(7, 7),
    start=start,
    dress=with_outside,
)
