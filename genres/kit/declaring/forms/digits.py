"""A number in every cell, from 1 up to the width of the grid."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import field, replace
from functools import cache
from typing import cast

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.encoder import EMPTY, Encoder, State, shared
from genres.kit.declaring.forms.facts import Fact
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.key import CellsKey, Entry, Key, Style
from genres.kit.declaring.forms.pad import CROSS, FIRST, Pad, Sign, number_keys
from genres.kit.declaring.needs import Feature, Option, SolvedBy
from genres.kit.declaring.rule import known_total
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell, Grid, Solution, cell_name
from genres.kit.sat.constraints.choices import Choices, chosen
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import FALSE, TRUE, Visible
from genres.kit.shapes import Hue, Layers, Shape, Text, fill

MOST_NUMBERS = 400
"""Each cell may have a variable for each."""


class FilledCells(Form):
    """Its cells hold numbers or letters, which rules may compare and add up."""

    gaps: bool = field(default=False, kw_only=True)
    """A cell may stay empty."""

    def top(self, puzzle: Givens) -> int:
        raise NotImplementedError

    def texts(self, puzzle: Givens) -> Mapping[Cell, Sequence[str]]:
        return dict.fromkeys(puzzle.grid.cells, up_to(self.top(puzzle)))

    def choices(self, encoder: Encoder) -> Choices:
        """Rules share these through `digits`."""
        holes = dict.fromkeys(encoder.puzzle.holes, ".")
        return one_text_each(encoder, texts_of(encoder.puzzle), holes)


ANY_NUMBERS = SolvedBy("numbers or letters in cells", (FilledCells,))


def one_text_each(
    encoder: Encoder, texts: Mapping[Cell, Collection[str]], given: Mapping[Cell, str]
) -> Choices:
    """Each cell has its given text, or else just one of its own `texts`."""
    model, choices = encoder.model, {}
    for cell, own in texts.items():
        if cell in given:
            choices[cell] = {given[cell]: TRUE}
        else:
            exactly_one(model, literals := [*model.vars(len(own))])
            choices[cell] = dict(zip(own, literals, strict=True))
    return choices


@shared
def digits(encoder: Encoder) -> Choices:
    return numbering_of(encoder.puzzle).choices(encoder)


def numbering_of(puzzle: Givens) -> FilledCells:
    form = cast("Form", puzzle.form).first
    assert isinstance(form, FilledCells)
    return form


def texts_of(puzzle: Givens) -> Mapping[Cell, Sequence[str]]:
    """What each cell could hold, before any rule."""
    form = numbering_of(puzzle)
    texts = form.texts(puzzle)
    if form.gaps:
        texts = {cell: (".", *own) for cell, own in texts.items()}
    return {**texts, **dict.fromkeys(puzzle.holes, ".")} if puzzle.holes else texts


@cache
def up_to(top: int) -> tuple[str, ...]:
    return tuple(str(number + 1) for number in range(top))


def stated_numbers(puzzle: Givens) -> dict[Cell, str]:
    counting = (each for each in puzzle.conditions if isinstance(each, Counting))
    states = puzzle.reading is LITERALLY and any(each.states_cell for each in counting)
    stated = puzzle.numbers if states else {}
    return {cell: str(number) for cell, number in stated.items() if number is not None}


def written_numbers(puzzle: Givens, solution: Solution) -> dict[Cell, str]:
    """Those that the solver wrote: all that no clue states."""
    stated = stated_numbers(puzzle)
    return {cell: text for cell, text in solution.items() if cell not in stated and text != "."}


class NumbersKey(CellsKey):
    most: int = 9

    def largest(self, grid: Grid) -> int:
        return self.most


class DigitsKey(CellsKey):
    def largest(self, grid: Grid) -> int:
        return max(grid.rows, grid.cols)


class SparseKey(CellsKey):
    gives: str = "the number in every cell, givens included, with X for an empty one"
    plain: Key = field(default_factory=CellsKey)
    """The key of the same numbers in every cell."""

    style = Style.SPARSE

    def largest(self, grid: Grid) -> int:
        return self.plain.largest(grid)

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return tuple(0 if solution[cell] == "." else int(solution[cell]) for cell in cells)

    def write(self, number: int) -> str:
        return str(number or "X")


class WhiteCellsKey(CellsKey):
    gives: str = "the digit in every white cell"
    plain: Key = field(default_factory=NumbersKey)

    style = Style.DIGITS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return tuple(int(solution[cell]) for cell in cells if solution[cell] != ".") or (0,)

    def largest(self, grid: Grid) -> int:
        return self.plain.largest(grid)


class WhiteNumbersKey(WhiteCellsKey):
    gives: str = "the number in every white cell, givens included"

    style = Style.CELLS


class _ChosenKey(CellsKey):
    def largest(self, grid: Grid) -> int:
        return max(9, grid.rows, grid.cols)


_BLACK = Sign(".", "Black", [fill(FIRST, Hue.SHADE)])


class Digits(FilledCells):
    black: bool = field(default=False, kw_only=True)
    """The solver blackens those that do."""
    skips: bool = field(default=False, kw_only=True)
    """Its key passes over holes."""

    penpa_tool = "number", ["1", 2]
    digits = in_houses = takes_holes = True

    @property
    def states(self) -> Mapping[str, State]:
        colours = {"white": ~EMPTY, "black": EMPTY} if self.black else {}
        return {"numbered": ~EMPTY, "empty": EMPTY, **colours}

    @property
    def keys(self) -> Sequence[Key]:
        plain = self.cells_key
        if self.black:
            return [SparseKey(gives=f"{plain.gives}, with X for a black one", plain=plain)]
        if self.skips and not self.gaps:
            return [WhiteNumbersKey(plain=plain)]
        return [SparseKey(plain=plain) if self.gaps or self.holes else plain]

    @property
    def cells_key(self) -> Key:
        return DigitsKey()

    def top(self, puzzle: Givens) -> int:
        return puzzle.grid.cols

    def explain(self, impasse: Impasse) -> str:
        cells = {mark.cell for mark in impasse.clash}
        if len(impasse.clash) > len(cells) == 1 and not any(m.holds for m in impasse.clash):
            return f"nothing would fit {cell_name(cells.pop())}"
        return ""

    def visible(self, encoder: Encoder) -> Visible:
        return chosen(digits(encoder))

    def layer(self, encoder: Encoder, text: str) -> Layer:
        return {cell: own.get(text, FALSE) for cell, own in digits(encoder).items()}

    def pad(self, puzzle: Givens) -> Pad:
        fixed = dict.fromkeys(puzzle.holes, ".") | stated_numbers(puzzle)
        pad = replace(number_keys(self.top(puzzle)), fixed=fixed)
        if not self.gaps:
            return pad
        total = known_total(puzzle, ~EMPTY) or 0
        return replace(pad, empty=_BLACK if self.black else CROSS, full=False, total=total)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        black = frozenset(EMPTY.cells(solution) - puzzle.holes if self.black else ())
        return Layers(numbers=written_numbers(puzzle, solution), shaded=black)

    def called(self, text: str) -> str:
        return "black" if self.black and text == "." else super().called(text)

    def draw_mark(self, puzzle: Givens, fact: Fact) -> Sequence[Shape]:
        black = self.black and fact.holds and fact.text == "."
        return [fill(fact.cell, Hue.LIGHT_SHADE)] if black else super().draw_mark(puzzle, fact)


class NumbersUpTo(Digits):
    most: int
    """0 or less counts back from the width of the grid."""

    digits = False

    @property
    def cells_key(self) -> Key:
        return NumbersKey(most=self.most) if self.most > 0 else DigitsKey()

    def top(self, puzzle: Givens) -> int:
        return self.most if self.most > 0 else max(1, puzzle.grid.cols + self.most)


class ChosenNumbers(Digits):
    """From 1 up to the puzzle's option `numbers`."""

    digits = False
    uses = (Option("numbers"),)

    @property
    def cells_key(self) -> Key:
        return _ChosenKey()

    def top(self, puzzle: Givens) -> int:
        return int(puzzle.options["numbers"])

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if not 1 <= self.top(puzzle) <= (most := self.cells_key.largest(puzzle.grid)):
            yield Flaw(f"this grid holds 1 to {most} numbers: change `numbers`", field="numbers")

    def legend(self, puzzle: Givens) -> Layers:
        label, grid = f"1–{self.top(puzzle)}", puzzle.grid
        text = Text((grid.cols / 2, grid.rows + 0.55), f"({label})", 0.5, room=3, bold=False)
        return Layers(over=(text,), margins=(0, 0, 0, 0.7), notes=(label,))


class CellNumbers(Digits):
    """From 1 up to the count of cells."""

    digits = in_houses = False

    @property
    def cells_key(self) -> Key:
        return CellsKey()

    def top(self, puzzle: Givens) -> int:
        return max(1, len(puzzle.grid.cells) - len(puzzle.holes))

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if (top := self.top(puzzle)) > MOST_NUMBERS:
            yield Flaw(f"the grid has {top} white cells: use at most {MOST_NUMBERS}")


class RegionNumbers(Digits):
    """From 1 up to the size of the cell's region."""

    digits = False
    uses = (Feature.REGIONS,)

    @property
    def cells_key(self) -> Key:
        return CellsKey()

    def top(self, puzzle: Givens) -> int:
        return max(map(len, puzzle.region_cells))

    def texts(self, puzzle: Givens) -> Mapping[Cell, Sequence[str]]:
        rooms = [[c for c in room if c not in puzzle.holes] for room in puzzle.region_cells]
        own = {cell: texts for room in rooms for texts in [up_to(len(room))] for cell in room}
        return {cell: own.get(cell, ()) for cell in puzzle.grid.cells}


class WhiteDigits(Digits):
    """As in Kakuro, between black cells, which are all the holes that it can have."""

    digits = takes_holes = False

    @property
    def keys(self) -> Sequence[Key]:
        return [WhiteCellsKey(gives="every digit in it") if self.gaps else WhiteCellsKey()]

    def top(self, puzzle: Givens) -> int:
        return 9


DIGITS = Digits()
