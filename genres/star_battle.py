"""Star Battle."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.objects import PLACED, Objects
from genres.kit.declaring.genre import Example, Genre, KeyKind, Option, PuzzLink, Regions, rule
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.givens.coding.codec import BORDERS, Amount
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.rules.cells import NoTouching
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.spacing import spaced_count
from genres.kit.shapes import Hue, Layers, Shape, Text, middle, star


class Stars(Objects):
    noun, sign = "star", "★"
    penpa_tool = "combi", ["star", 3]

    def shapes(self, cell: Cell) -> Sequence[Shape]:
        return [star(middle(cell), 0.39, Hue.PEN)]

    def total(self, puzzle: Givens) -> int:
        return puzzle.grid.rows * int(puzzle.options.get("stars", 0))

    def legend(self, puzzle: Givens) -> Layers:
        if not (count := puzzle.options.get("stars")):
            return Layers()
        x, y = puzzle.grid.cols - 0.28, -0.48
        shapes = star((x, y), 0.28, Hue.INK), Text((x - 0.34, y), str(count), 0.6, align=1)
        return Layers(over=shapes, margins=(0, 0.6, 0, 0), notes=(f"{count} ★",))


class StarsInEach(Condition):
    def encode(self, encoder: Encoder) -> None:
        model, grid, star = encoder.model, encoder.grid, encoder.layer(PLACED)
        stars, spaced = int(encoder.puzzle.options["stars"]), NoTouching(PLACED) in encoder.certain

        def count(cells: list[Cell], wanted: int) -> None:
            if spaced:
                spaced_count(model, star, cells, wanted)
            else:
                exactly(model, [star[cell] for cell in cells], wanted)

        for lines in grid.all_rows, grid.all_columns:
            for line in lines:
                count(line, stars)
            # Implied: twice as many in each two side by side
            for first, second in pairwise(lines if spaced and stars > 1 else ()):
                count(first + second, 2 * stars)
        for _, region in model.each(encoder.puzzle.rooms):
            count(region, stars)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        stars, wanted = PLACED.cells(solution), puzzle.options["stars"]
        return all(len(stars.intersection(house)) == wanted for house in puzzle.houses)


STARS = rule(
    "stars",
    "Place stars in cells: exactly {stars} in each row, column and outlined region.",
    StarsInEach(),
)
APART = rule("apart", "No two stars touch, not even at a corner.", NoTouching(PLACED))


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
    form=Stars(),
    key=KeyKind.FIRST,
    puzzlink=PuzzLink(("starbattle",), Amount("stars") + BORDERS),
    penpa_tags=("starbattle",),
)
