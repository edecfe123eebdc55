"""Star Battle."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from genres.kit.checks import cells_with
from genres.kit.constraints.shading import new_layer, written
from genres.kit.constraints.spacing import no_touching, spaced_count
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, Option, PuzzLink, Regions, Rule
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

STARS = Rule(
    "stars", "Place stars in cells: exactly {stars} in each row, column and outlined region."
)
APART = Rule("apart", "No two stars touch, not even at a corner.")


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid, stars = puzzle.grid, int(puzzle.options["stars"])
    star = new_layer(model, grid)

    # Apart
    no_touching(model, grid, star)

    # Stars, in each row and column, and so twice as many in each two side by side
    for lines in grid.all_rows, grid.all_columns:
        for line in lines:
            spaced_count(model, star, line, stars)
        for first, second in pairwise(lines if stars > 1 else ()):
            spaced_count(model, star, first + second, 2 * stars)

    # Stars, in each region
    for _, region in model.each({cells[0]: cells for cells in puzzle.region_cells}):
        spaced_count(model, star, region, stars)

    return written(star, "*")


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    stars = cells_with(solution, "*")
    if any(len(stars.intersection(house)) != puzzle.options["stars"] for house in puzzle.houses):
        yield STARS
    if any(abs(a - c) <= 1 and abs(b - d) <= 1 for (a, b), (c, d) in combinations(stars, 2)):
        yield APART


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    rows, cols, regions = puzzle.grid.rows, puzzle.grid.cols, len(puzzle.region_cells)
    most = (cols + 1) // 2
    if not rows == cols == regions:
        found = f"there are {rows} rows, {cols} columns and {regions} regions"
        yield Flaw(f"{found}: Star Battle needs as many of each", field="regions")
    elif not 1 <= int(puzzle.options["stars"]) <= most:
        yield Flaw(f"a row of {cols} cells holds 1 to {most} stars: change `stars`", field="stars")


STAR_BATTLE = Genre(
    name="star-battle",
    title="Star Battle",
    credit="Invented by Hans Eendebak.",
    rules=(STARS, APART),
    examples=(
        Example(
            regions="A A B B B\nA A A B B\nC D A A E\nC D E E E\nC D E E E", options={"stars": 1}
        ),
    ),
    clue_kinds=(),
    regions=Regions.REQUIRED,
    options=(Option("stars", default=None),),
    validate=validate,
    form=Form.STARS,
    key=KeyKind.FIRST,
    puzzlink=PuzzLink(("starbattle",), Body.STARS_THEN_BORDERS),
    penpa_tags=("starbattle",),
    encode=encode,
    check=check,
)
