"""Skyscrapers."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.digits import DIGITS, digits, one_text_each
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Shortcut, rule
from genres.kit.declaring.parts.outside import OUTSIDE_NUMBERS, OutsideCodec, line_from
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Counting
from genres.kit.generate import placings
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.coding.renamed import IfAny
from genres.kit.givens.coding.saved_cells import SavedAs, given_number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.rules.counts import Counts, true_numbers
from genres.kit.rules.limits import numbers_between
from genres.kit.rules.totals import outside_between
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, Model
from genres.sudoku import GIVENS, EachOnce


class Seen(Counting):
    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        side = encoder.grid.cols
        heights = [encoder.layer(State(str(height + 1))) for height in range(side)]
        line = [layer[cell] for cell in line_from(encoder.grid, place) for layer in heights]
        _skyline(side, number).stamp(encoder.model, line)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        for place in places:
            heights = (int(solution[cell]) for cell in line_from(puzzle.grid, place))
            yield place, len(set(accumulate(heights, max)))

    def most(self, puzzle: Givens) -> int:
        return puzzle.grid.cols


@lru_cache(maxsize=32)
def _skyline(side: int, number: int) -> Template:
    """For a literal for each height of each cell in turn: so many of the cells are seen."""

    def build(model: Model, literals: Sequence[int]) -> None:
        # Item n: some building so far is as high as the height at n.
        reached: Sequence[int] = [FALSE] * side
        seen = model.vars(side)
        for index, shows in enumerate(seen):
            heights = literals[index * side : (index + 1) * side]
            for height, hidden in zip(heights, reached, strict=True):
                model.clauses += (-height, hidden, shows), (-height, -hidden, -shows)
            if index < side - 1:
                before, reached = reached, model.vars(side)
                for n, (now, higher) in enumerate(zip(reached, [*reached[1:], FALSE], strict=True)):
                    model.clauses += (-before[n], now), (-heights[n], now), (-higher, now)
                    model.add(-now, before[n], *heights[n:])
                    # Implied: the skyline rises only at a building that is seen.
                    model.add(-now, before[n], shows)
        exactly(model, seen, number)

    return Template(side * side, build)


def _leave_room(encoder: Encoder) -> None:
    """Near a clue, only heights that leave room for enough taller ones get a variable."""
    grid, side = encoder.grid, encoder.grid.cols
    tallest = dict.fromkeys(grid.cells, side)
    for place, number in SEEN.numbers(encoder.puzzle).items():
        for index, cell in enumerate(line_from(grid, place) if number else ()):
            tallest[cell] = min(tallest[cell], side + 1 + index - (number or 0))
    heights = {cell: [str(n + 1) for n in range(tallest[cell])] for cell in grid.cells}
    encoder.made[digits] = one_text_each(encoder, heights, {})


SEEN = Seen(part=OUTSIDE_NUMBERS)
EACH_ONCE = rule(
    "each-once",
    "Fill the cells with buildings, of heights from 1 up to the width of the grid, so that every "
    "row and column holds each number once.",
    EachOnce(),
)
VIEW = rule(
    "view",
    "A number outside counts the buildings seen from there. Taller ones hide those behind them.",
    SEEN,
)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    rows, cols = puzzle.grid.rows, puzzle.grid.cols
    if rows != cols:
        yield Flaw(f"the grid has {rows} rows and {cols} columns: Skyscrapers must be square")
        return
    yield from numbers_between(puzzle, 1, cols, "goes up to the width of the grid")
    yield from outside_between(puzzle, OUTSIDE_NUMBERS, 1)


_OUTSIDE = OutsideCodec(OUTSIDE_NUMBERS)

SKYSCRAPERS = Genre(
    name="skyscrapers",
    title="Skyscrapers",
    aliases=("skyscraper",),
    credit="Invented by Masanori Natsuhara (1992).",
    form=DIGITS,
    key=KeyKind.CELLS,
    rules=(EACH_ONCE, VIEW, GIVENS),
    shortcuts=(Shortcut(_leave_room, rests_on=(SEEN,), early=True),),
    examples=(
        Example(
            ". . . .\n. . . .\n. . . .\n. . 1 .",
            parts={"outside": {"top": ". 3 . .", "left": ". . 4 .", "right": ". 2 . ."}},
        ),
    ),
    clue_kinds=(Number,),
    parts=(OUTSIDE_NUMBERS,),
    validate=validate,
    puzzlink=PuzzLink(
        ("skyscrapers", "skyscraper", "building"),
        SavedAs(_OUTSIDE + IfAny(NUMBERS), given_number, _OUTSIDE),
    ),
    true_clues=true_numbers,
    recipe=Recipe(
        placings.heights,
        refinements=8,
        depths=(4, 9, 20),
        sides=range(4, 10),
        square=True,
        usual_side=6,
        pace=3.0,
        efforts=(110, 240),
    ),
)
