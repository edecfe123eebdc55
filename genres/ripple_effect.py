"""Ripple Effect: the larger a number, the further it keeps from its like."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.digits import Digits, one_text_each, stated_numbers
from genres.kit.declaring.forms.key import CellsKey, Key
from genres.kit.declaring.forms.pad import Pad, number_keys
from genres.kit.declaring.genre import (
    Example,
    Genre,
    KeyKind,
    PuzzLink,
    Recipe,
    Regions,
    Shortcut,
    rule,
)
from genres.kit.declaring.puzzle import Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate.ripples import ripples
from genres.kit.generate.rooms import Rooms
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codec import CUT_OUT, WHOLE_GRID, Borders
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.coding.errors import variant
from genres.kit.givens.coding.saved_cells import SavedAs, saved_number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.rules.counts import true_numbers
from genres.kit.rules.limits import numbers_within_regions
from genres.kit.sat.constraints.choices import Choices
from genres.kit.sat.constraints.counting import exactly_one
from genres.sudoku import GIVENS


def _up_to_size(region: Sequence[Cell]) -> list[str]:
    return [str(number + 1) for number in range(len(region))]


@shared
def numbers(encoder: Encoder) -> Choices:
    texts = {cell: _up_to_size(cells) for cells in encoder.puzzle.region_cells for cell in cells}
    return one_text_each(encoder, dict(sorted(texts.items())), {})


class RegionNumbers(Digits):
    """A number in every cell, from 1 up to the size of its region."""

    digits = False

    @property
    def keys(self) -> Sequence[Key]:
        return [CellsKey()]

    def choices(self, encoder: Encoder) -> Choices:
        return numbers(encoder)

    def pad(self, puzzle: Givens) -> Pad:
        most = max(map(len, puzzle.region_cells))
        return replace(number_keys(most), fixed=stated_numbers(puzzle))


class OnceInRegion(Condition):
    def encode(self, encoder: Encoder) -> None:
        choices = numbers(encoder)
        for _, cells in encoder.model.each(encoder.puzzle.rooms):
            own = [choices[cell] for cell in cells]
            for text in _up_to_size(cells):
                exactly_one(encoder.model, [texts[text] for texts in own if text in texts])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(
            {solution[cell] for cell in cells} == set(_up_to_size(cells))
            for cells in puzzle.region_cells
        )


class Spaced(Condition):
    def encode(self, encoder: Encoder) -> None:
        choices, clauses = numbers(encoder), encoder.model.clauses
        for line in encoder.grid.all_rows + encoder.grid.all_columns:
            own = [choices[cell] for cell in line]
            for after, texts in enumerate(own, 1):
                for text, literal in texts.items():
                    for later in own[after : after + int(text)]:
                        if text in later:
                            clauses.append((-literal, -later[text]))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        for line in puzzle.grid.all_rows + puzzle.grid.all_columns:
            last: dict[str, int] = {}
            for place, text in enumerate(map(solution.__getitem__, line)):
                if text in last and place - last[text] - 1 < int(text):
                    return False
                last[text] = place
        return True


ONCE_IN_REGION = rule(
    "once-in-region",
    "Fill each outlined region with the numbers from 1 up to its size, once each.",
    OnceInRegion(),
)
SPACED = rule(
    "spaced",
    "Equal numbers in a row or column have at least that many cells between them.",
    Spaced(),
)


def _rippled(puzzle: Givens, cell: Cell, number: int) -> Iterator[Cell]:
    row, col = cell
    yield from puzzle.grid.all_rows[row][max(0, col - number) : col + number + 1]
    yield from puzzle.grid.all_columns[col][max(0, row - number) : row + number + 1]


def _eliminate(encoder: Encoder) -> None:
    """Only a number that no given rules out gets a variable. A region of one cell is as given."""
    puzzle, regions = encoder.puzzle, encoder.puzzle.region_cells
    given = {cells[0]: "1" for cells in regions if len(cells) == 1}
    given |= {cell: str(number) for cell, number in puzzle.numbers.items() if number is not None}
    taken = {(near, text) for c, text in given.items() for near in _rippled(puzzle, c, int(text))}
    left: dict[Cell, list[str]] = {cell: [] for cell in encoder.grid.cells}
    for cells in regions:
        here = [given.get(cell) for cell in cells]
        texts = [text for text in _up_to_size(cells) if text not in here]
        for cell in cells:
            left[cell] = [text for text in texts if (cell, text) not in taken]
    encoder.made[numbers] = one_text_each(encoder, left, given)


def _saved(word: str) -> Number:
    if word == "#":
        raise variant(CUT_OUT)
    return saved_number(word)


RIPPLE_EFFECT = Genre(
    name="ripple-effect",
    title="Ripple Effect",
    aliases=("hakyuu", "ripple"),
    credit="First published by Nikoli (1998).",
    rules=(ONCE_IN_REGION, SPACED, GIVENS),
    shortcuts=(Shortcut(_eliminate, (OnceInRegion(), Spaced()), GIVENS.conditions, early=True),),
    examples=(
        Example(
            ". . . . .\n. . 4 . .\n. . . . .\n. . . 5 .\n. . . . .",
            "A B B C C\nD D E C C\nD E E F F\nG E E H H\nG H H H I",
        ),
    ),
    clue_kinds=(Number,),
    regions=Regions.REQUIRED,
    validate=numbers_within_regions,
    form=RegionNumbers(),
    key=KeyKind.CELLS,
    puzzlink=PuzzLink(("ripple",), Borders(labelled=()) + SavedAs(NUMBERS, _saved) + WHOLE_GRID),
    penpa_tags=("ripple effect",),
    true_clues=true_numbers,
    recipe=Recipe(
        Rooms(ripples, recuts=0),
        clues=17,
        refinements=0,
        depths=(0, 4, 10),
        pace=1.2,
        efforts=(23, 29),
    ),
)
