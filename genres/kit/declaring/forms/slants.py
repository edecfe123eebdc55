"""One diagonal in every cell: `/` or `\\`."""

from collections.abc import Mapping, Sequence

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.facts import Fact, Facts
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.key import Key, RunsKey, longest, tally
from genres.kit.declaring.forms.pad import FIRST, Pad, Sign
from genres.kit.declaring.forms.shading import marked
from genres.kit.declaring.forms.wording import HAS, Verb
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.sat.constraints.shading import Layer, opposite
from genres.kit.sat.model import Assignment, Visible
from genres.kit.shapes import Corner, Hue, Layers, Shape, Stroke

RISING = State("/")
FALLING = ~RISING
_OTHER = {"/": "\\", "\\": "/"}
_SIGNS = {"/": "╱", "\\": "╲"}
"""Chat programs take a backslash for an escape."""


def ends_of(cell: Cell, *, rising: bool) -> tuple[Corner, Corner]:
    row, col = cell
    return (row, col + rising), (row + 1, col + 1 - rising)


def _diagonal(cell: Cell, text: str) -> Stroke:
    return Stroke(tuple(end[::-1] for end in ends_of(cell, rising=text == "/")), 0.09, Hue.PEN)


class Slants(Form):
    penpa_tool = "lineE", ["2", 3]

    @property
    def states(self) -> Mapping[str, State]:
        return {"rising": RISING, "falling": FALLING}

    @property
    def keys(self) -> Sequence[Key]:
        run = "run of / diagonals"
        runs = RunsKey("slants", f"the length of each {run}", RISING, "kind of diagonal")
        return [runs, longest(runs, run), tally(runs, "/ diagonals in it")]

    def visible(self, encoder: Encoder) -> Visible:
        rising = marked(encoder)

        def read(holds: Assignment) -> Solution:
            return {cell: "\\/"[literal in holds] for cell, literal in rising.items()}

        def spell(solution: Solution) -> dict[Cell, list[int]]:
            return {cell: [n if solution[cell] == "/" else -n] for cell, n in rising.items()}

        return Visible(list(rising.values()), read, spell)

    def layer(self, encoder: Encoder, text: str) -> Layer:
        return marked(encoder) if text == "/" else opposite(marked(encoder))

    def pad(self, puzzle: Givens) -> Pad:
        names = {"\\": "Falling", "/": "Rising"}
        signs = [Sign(text, name, [_diagonal(FIRST, text)]) for text, name in names.items()]
        return Pad(signs=signs, empty=None, full=True)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        shapes = tuple(_diagonal(cell, text) for cell, text in solution.items())
        return Layers(under=shapes, signs={cell: _SIGNS[text] for cell, text in solution.items()})

    def list_marks(self, facts: Facts, encoder: Encoder, visible: Visible) -> None:
        for cell, (literal,) in visible.spell(facts.solution).items():
            facts.add(literal, Fact(cell, facts.solution[cell]), true=True)

    def colour(self, state: State) -> str:
        return {RISING: "rising", FALLING: "falling"}.get(state) or super().colour(state)

    def say_cell(self, puzzle: Givens, texts: Sequence[str], *, holds: bool) -> tuple[Verb, str]:
        return HAS, _SIGNS[texts[0] if holds else _OTHER[texts[0]]]

    def draw_mark(self, puzzle: Givens, fact: Fact) -> Sequence[Shape]:
        return [_diagonal(fact.cell, fact.text if fact.holds else _OTHER[fact.text])]


SLANTS = Slants()
