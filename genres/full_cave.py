"""Full Cave: a Cave whose numbers may be shaded."""

from collections.abc import Iterator

from genres.cave import ONE_CAVE, WALLS
from genres.kit.declaring.encoder import SHADED, UNSHADED
from genres.kit.declaring.forms.shading import BY_UNSHADED, SHADING
from genres.kit.declaring.genre import Example, Genre, GridLines, KeyKind, Look, Recipe, rule
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.generate.outlines import Decoys
from genres.kit.givens.clues import Clue, Number
from genres.kit.grid import Cell
from genres.kit.rules.cells import Some
from genres.kit.rules.counts import Sight, true_numbers

SOME_SHADED = rule("some-shaded", "At least one cell is shaded.", Some(SHADED))
SIGHT = rule(
    "sight",
    "Numbers may be shaded, and then mean nothing. An unshaded number counts the unshaded cells "
    "it sees in unbroken lines up, down, left and right, itself included.",
    Sight(UNSHADED),
)


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    grid, seen = puzzle.grid, dict(true_numbers(puzzle, solution))
    decoys: list[Clue] = [*map(Number, range(1, grid.rows + grid.cols))]
    for cell in grid.cells:
        yield from ((cell, clue) for clue in ([seen[cell]] if cell in seen else decoys))


FULL_CAVE = Genre(
    name="full-cave",
    title="Full Cave",
    credit="Invented by Matej Uher.",
    rules=(ONE_CAVE, WALLS, SOME_SHADED, SIGHT),
    shortcuts=(BY_UNSHADED,),
    examples=(Example("9 5 5 3 4\n5 8 4 6 5\n3 6 6 4 4\n9 5 2 6 3\n3 5 7 2 3"),),
    clue_kinds=(Number,),
    form=SHADING,
    key=KeyKind.UNSHADED,
    look=Look(GridLines.DASHED, shaded_numbers=True),
    true_clues=true_clues,
    recipe=Recipe(
        Decoys(),
        thinned=False,
        depths=(5, 8, 14),
        by_elimination=True,
        pace=1.5,
        efforts=(150, 210),
    ),
)
