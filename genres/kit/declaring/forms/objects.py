"""Objects placed in cells: `*` for one, else `.`."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from genres.kit.declaring.encoder import EMPTY, Encoder, State
from genres.kit.declaring.forms.facts import Fact
from genres.kit.declaring.forms.key import FirstKey, Key, KeyKind, keys_by_gaps
from genres.kit.declaring.forms.pad import FIRST, Pad, Sign
from genres.kit.declaring.forms.shading import Shading, marked
from genres.kit.declaring.forms.wording import HAS, Verb
from genres.kit.declaring.rule import known_total
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.sat.constraints.shading import written
from genres.kit.sat.model import Visible
from genres.kit.shapes import Layers, Shape

PLACED = State("*")


class Objects(Shading):
    noun: ClassVar[str]
    sign: ClassVar[str]

    joins_cells = False

    @property
    def states(self) -> Mapping[str, State]:
        return {self.noun: PLACED, "empty": EMPTY}

    @property
    def keys(self) -> Sequence[Key]:
        gives = f"the position of its first {self.noun}, counting from 1"
        return [FirstKey(KeyKind.FIRST, gives, PLACED.text), *keys_by_gaps(self.noun)]

    def shapes(self, cell: Cell) -> Sequence[Shape]:
        raise NotImplementedError

    def visible(self, encoder: Encoder) -> Visible:
        return written(marked(encoder), PLACED.text)

    def pad(self, puzzle: Givens) -> Pad:
        sign = Sign(PLACED.text, self.noun.title(), self.shapes(FIRST))
        return Pad(signs=[sign], total=known_total(puzzle, PLACED) or 0)

    def colour(self, state: State) -> str:
        return self.noun if state.wanted is (state.text != ".") else "empty"

    def cells_called(self, state: State) -> str:
        return f"{self.noun}s" if self.colour(state) == self.noun else "empty cells"

    def say_cell(self, puzzle: Givens, texts: Sequence[str], *, holds: bool) -> tuple[Verb, str]:
        return HAS, f"{'a' if holds is (texts[0] == PLACED.text) else 'no'} {self.noun}"

    def draw_mark(self, puzzle: Givens, fact: Fact) -> Sequence[Shape]:
        placed = fact.holds and fact.text == PLACED.text
        return self.shapes(fact.cell) if placed else super().draw_mark(puzzle, fact)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        cells = sorted(PLACED.cells(solution))
        shapes = tuple(shape for cell in cells for shape in self.shapes(cell))
        return Layers(over=shapes, signs=dict.fromkeys(cells, self.sign))
