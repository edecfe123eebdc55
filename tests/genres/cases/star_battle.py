from itertools import combinations, pairwise, product

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import Broken, Cases, grown_regions, random_regions

STAR_BATTLE = find_genre("star-battle")
STARS, APART = STAR_BATTLE.rules


def boards(puzzle):
    """Row by row, with the right count in each and none beside or below another."""
    grid, found = puzzle.grid, [()]
    rows = [
        cols
        for cols in combinations(range(grid.cols), puzzle.options["stars"])
        if all(b - a > 1 for a, b in combinations(cols, 2))
    ]
    for _ in range(grid.rows):
        found = [
            (*above, row)
            for above, row in product(found, rows)
            if not above or all(abs(a - b) > 1 for a, b in product(above[-1], row))
            if all(sum(col in cols for cols in above) < len(row) for col in row)
        ]
    for board in found:
        yield {(row, col): "*" if col in board[row] else "." for row, col in grid.cells}


def start(rng, grid):
    regions = random_regions(rng, grid, grid.rows)
    if rng.random() < 0.3:
        regions = {cell: cell[0] for cell in grid.cells}
    stars = 2 if grid.rows >= 8 else 1
    return Puzzle(STAR_BATTLE, grid, regions=regions, options={"stars": stars})


def plant(rng, grid):
    """Two stars a line. A region need not be in one piece here."""
    pairs = [(a, b) for a, b in combinations(range(grid.cols), 2) if b - a > 1]

    def placings(above):
        if len(above) == grid.rows:
            yield above
        left = 2 * (grid.rows - len(above))
        lacking = [2 - sum(col in row for row in above) for col in range(grid.cols)]
        if all(4 * (a + b) <= left + 2 for a, b in pairwise(lacking)):
            for row in rng.sample(pairs, len(pairs)):
                clear = not above or all(abs(a - b) > 1 for a, b in product(above[-1], row))
                if clear and all(lacking[col] for col in row):
                    yield from placings([*above, row])

    stars = [(row, col) for row, cols in enumerate(next(placings([]))) for col in cols]
    stars.sort(key=lambda cell: (cell[0] // 3, cell[1]))
    regions = grown_regions(rng, grid, zip(stars[::2], stars[1::2], strict=True))
    puzzle = Puzzle(STAR_BATTLE, grid, regions=regions, options={"stars": 2})
    return puzzle, {cell: "*" if cell in stars else "." for cell in grid.cells}


CASES = Cases(
    STAR_BATTLE,
    broken=(
        Broken(STARS, None, "* ./. .", regions="A A/B B", options={"stars": 1}),
        Broken(
            STARS,
            None,
            ". * . ./. . . */* . . ./. . * .",
            regions="A A A A/B B A A/C C C C/D D D D",
            options={"stars": 1},
        ),
        Broken(APART, None, "* ./. *", regions="A A/B B", options={"stars": 1}),
    ),
    boards=boards,
    sizes=((1, 1), (1, 3), (2, 2), (4, 4), (4, 4), (5, 5), (5, 5), (6, 6), (8, 8)),
    start=start,
    plant=plant,
)
