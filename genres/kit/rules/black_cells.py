"""Black cells among numbers: those that the solver finds, and given ones that bear a number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.digits import CellNumbers, ChosenNumbers, digits
from genres.kit.declaring.rule import Condition, Numeric, Offer
from genres.kit.givens.clues import Clue, Mark, Written
from genres.kit.givens.coding.stamps import Content, Drawn
from genres.kit.givens.figures import Block
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CutOut
from genres.kit.rules.digits import JUST_NUMBERS, Bars, top_of
from genres.kit.rules.places import AlongArrow, OfPart
from genres.kit.rules.solutions import NUMBERING
from genres.kit.rules.words import RULES, SOLUTIONS, Scene, Scope
from genres.kit.sat.model import FALSE
from genres.kit.shapes import Hue, Look, Shape


class NumberedHole(Written):
    value: int

    how = "# and a number for a black cell that bears one (#7)"

    def __str__(self) -> str:
        return f"#{self.value}"

    @property
    def face(self) -> Clue:
        return Mark.SHADED

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        value = reading.number(word.strip("#")) if word.count("#") == 1 else None
        return None if value is None else cls(value)

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        return Block(self.value).draw(cell, look, ink)

    def to_penpa(self, look: Look) -> Drawn:
        return Block(self.value).to_penpa(look)

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        block = Block.from_penpa(content)
        return cls(block.value) if block and block.value is not None else None


class Absent(Numeric):
    """The number on a black cell is in none of these cells, black or white."""

    scope: Scope
    uses = JUST_NUMBERS, NumberedHole
    takes_holes = True
    clue_fault = "would be repeated"

    @property
    def presumes(self) -> list[Condition]:
        return [CutOut()]

    def takes(self, reading: Reading) -> bool:
        return False

    def _barred(self, puzzle: Givens) -> dict[Cell, tuple[Sequence[Cell], str]]:
        return {
            cell: (
                [c for c in self.scope.cells(puzzle, cell) if c != cell],
                str(clue.value),
            )
            for cell, clue in puzzle.clues_of(NumberedHole).items()
        }

    def encode(self, encoder: Encoder) -> None:
        model, clues, choices = encoder.model, encoder.puzzle.clues, digits(encoder)
        for place, (cells, text) in model.each(self._barred(encoder.puzzle)):
            model.clauses += [(-choices[cell][text],) for cell in cells if text in choices[cell]]
            if clues[place] in map(clues.get, cells):
                model.add(FALSE)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        barred = self._barred(puzzle)
        shown = {**solution, **{cell: text for cell, (_, text) in barred.items()}}
        return all(shown[cell] != text for cells, text in barred.values() for cell in cells)

    def bars(self, puzzle: Givens, given: Mapping[Cell, str]) -> Bars:
        return ((cells, [text]) for cells, text in self._barred(puzzle).values())

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        for cell in sorted(puzzle.holes):
            for clue in map(NumberedHole, range(1, top_of(puzzle) + 1)):
                if self.holds(puzzle.with_clues({**puzzle.clues, cell: clue}), solution):
                    yield cell, clue


@RULES.phrase("a number on a black cell is not (repeated|found) {near}")
def _absent(scene: Scene, scope: Scope) -> Condition:
    if isinstance(scope, OfPart | AlongArrow):
        raise MisfitError("such a number has no line, cage or arrow of its own")
    return Absent(scope)


SOLUTIONS.add(
    "{numbers} and black cells",
    partial(replace, gaps=True, black=True),
    "Blacken some cells instead.",
)
SOLUTIONS.add("{numbers} in the white cells", partial(replace, skips=True))
NUMBERING.word(
    "numbers from 1 to the given number",
    ChosenNumbers(),
    "Fill the cells with numbers from 1 to {numbers}.",
)
NUMBERING.word(
    "numbers up to the count of cells",
    CellNumbers(),
    "Fill the white cells with numbers from 1 up to their count.",
)
