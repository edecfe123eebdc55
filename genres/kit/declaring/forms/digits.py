"""A number in every cell, from 1 up to the width of the grid."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.key import CellsKey, Key
from genres.kit.declaring.forms.pad import Pad, number_keys
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.constraints.choices import Choices, chosen
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import FALSE, TRUE, Visible
from genres.kit.shapes import Layers


def one_text_each(
    encoder: Encoder, texts: Mapping[Cell, Collection[str]], given: Mapping[Cell, str]
) -> Choices:
    """Each cell has its given text, or else just one of its own `texts`."""
    model = encoder.model
    choices = {
        cell: {given[cell]: TRUE} if cell in given else {text: model.var() for text in own}
        for cell, own in texts.items()
    }
    for cell in choices:
        if cell not in given:
            exactly_one(model, [*choices[cell].values()])
    return choices


@shared
def digits(encoder: Encoder) -> Choices:
    every = [str(number + 1) for number in range(encoder.grid.cols)]
    return one_text_each(encoder, dict.fromkeys(encoder.grid.cells, every), {})


def stated_numbers(puzzle: Givens) -> dict[Cell, str]:
    stated = puzzle.numbers if puzzle.reading is LITERALLY else {}
    return {cell: str(number) for cell, number in stated.items() if number is not None}


def written_numbers(puzzle: Givens, solution: Solution) -> dict[Cell, str]:
    """Those that the solver wrote: all that no clue states."""
    stated = stated_numbers(puzzle)
    return {cell: text for cell, text in solution.items() if cell not in stated}


class DigitsKey(CellsKey):
    def largest(self, grid: Grid) -> int:
        return max(grid.rows, grid.cols)


class Digits(Form):
    penpa_tool = "number", ["1", 2]
    digits = in_houses = True

    @property
    def keys(self) -> Sequence[Key]:
        return [DigitsKey()]

    def choices(self, encoder: Encoder) -> Choices:
        return digits(encoder)

    def visible(self, encoder: Encoder) -> Visible:
        return chosen(self.choices(encoder))

    def layer(self, encoder: Encoder, text: str) -> Layer:
        return {cell: own.get(text, FALSE) for cell, own in self.choices(encoder).items()}

    def pad(self, puzzle: Givens) -> Pad:
        return replace(number_keys(puzzle.grid.cols), fixed=stated_numbers(puzzle))

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        return Layers(numbers=written_numbers(puzzle, solution))


DIGITS = Digits()
