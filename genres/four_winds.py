"""Four Winds."""

from collections.abc import Collection, Iterator, Mapping

from genres.kit.declaring.encoder import EMPTY, Encoder
from genres.kit.declaring.forms.rays import RAYS, covered, covers, lines, lines_within
from genres.kit.declaring.genre import Example, Genre, KeyKind, Recipe, Shortcut, rule
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition, Counting
from genres.kit.generate.lines import rays
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.rules.counts import Counts, true_numbers
from genres.kit.rules.limits import numbers_between
from genres.kit.sat.constraints.counting import exactly_one, sum_among, sum_is


class CoverOnce(Condition):
    fault = "a cell would be covered twice, or not at all"

    def encode(self, encoder: Encoder) -> None:
        for ways in covers(encoder).values():
            exactly_one(encoder.model, [*ways.values()])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        reached = sum(1 + covered(puzzle.grid, solution, clue) for clue in puzzle.clues)
        return EMPTY.cells(solution) == set(puzzle.clues) and reached == len(solution)


class Length(Counting):
    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        sum_is(encoder.model, lines(encoder)[place], number)

    def equals_one_of(self, encoder: Encoder, place: Cell, meanings: Mapping[int, int]) -> None:
        sum_among(encoder.model, lines(encoder)[place], meanings)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((c, covered(puzzle.grid, solution, c)) for c in places if c in puzzle.clues)


LINES = rule(
    "lines",
    "Draw straight lines up, down, left or right from the numbers, so that every empty cell is "
    "covered by exactly one line. Lines never enter a numbered cell.",
    CoverOnce(),
)
LENGTH = rule(
    "length", "A number counts the cells that its lines cover, not counting its own.", Length()
)


def _no_longer_than_its_number(encoder: Encoder) -> None:
    encoder.made[lines] = lines_within(encoder, encoder.puzzle.numbers)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    most = puzzle.grid.rows + puzzle.grid.cols - 2
    return numbers_between(puzzle, 0, most, "counts other cells of its row and column")


FOUR_WINDS = Genre(
    name="four-winds",
    title="Four Winds",
    rules=(LINES, LENGTH),
    shortcuts=(Shortcut(_no_longer_than_its_number, LENGTH.conditions, early=True),),
    examples=(Example(". . 2 . .\n. . . 3 1\n. 3 . . .\n6 . . . .\n. 4 . . ."),),
    clue_kinds=(Number,),
    validate=validate,
    form=RAYS,
    key=KeyKind.CELLS,
    true_clues=true_numbers,
    recipe=Recipe(rays, thinned=False, depths=(0, 7, 20), pace=0.6, efforts=(8, 14)),
    vaguest_clue=Number(None),
)
