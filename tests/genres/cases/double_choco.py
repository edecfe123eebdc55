from genres import find_genre
from genres.kit.declaring.forms.partition import numbered
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases
from tests.genres.divisions import divisions

DOUBLE_CHOCO = find_genre("double-choco")
TWINS, NUMBERS = DOUBLE_CHOCO.rules


def start(rng, grid):
    grey = grid.cells[::2] if rng.random() < 0.1 else rng.sample(grid.cells, len(grid.cells) // 2)
    if rng.random() < 0.4:
        grey = grid.cells[: len(grid.cells) // 2]
    return Puzzle(DOUBLE_CHOCO, grid, parts={"grey": frozenset(grey)})


def plant(rng, grid):
    """Blocks of two rows, each cut into two halves that a half turn swaps."""
    owner, grey = {}, set()
    for top in range(0, grid.rows, 2):
        left = 0
        while left < grid.cols:
            width = rng.randint(1, grid.cols - left)
            cut, dark = rng.randint(0, width), rng.random() < 0.5
            for row, before in (top, cut), (top + 1, width - cut):
                for col in range(width):
                    owner[row, left + col] = top, left
                    grey.update([(row, left + col)] * ((col < before) == dark))
            left += width
    return Puzzle(DOUBLE_CHOCO, grid, parts={"grey": frozenset(grey)}), numbered(grid, owner)


CASES = Cases(
    DOUBLE_CHOCO,
    broken=(
        Broken(TWINS, ". .", "1 2", parts={"grey": "# ."}),
        Broken(TWINS, ". . . .", "1 1 1 1", parts={"grey": "# . . #"}),
        Broken(TWINS, ". . . ./. . . .", "1 1 1 1/1 1 2 2", parts={"grey": "..##\n.##."}),
        Broken(NUMBERS, "2 .", "1 1", parts={"grey": "# ."}),
    ),
    clues="1 2 3 4 ?",
    boards=divisions,
    sizes=((1, 2), (1, 6), (4, 1), (2, 2), (2, 3), (3, 2), (4, 2), (2, 4)),
    rounds=32,
    start=start,
    usual=(6, 6),
    plant=plant,
)
