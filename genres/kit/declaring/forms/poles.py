"""A plus (`+`) or a minus (`-`) in some cells, as in Magnets. The others are `.`."""

from collections.abc import Mapping, Sequence

from genres.kit.declaring.encoder import EMPTY, Encoder, State, shared
from genres.kit.declaring.forms.digits import one_text_each
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.key import Entry, Key, Style
from genres.kit.declaring.forms.pad import CROSS, FIRST, Pad, Sign
from genres.kit.givens.clues import Symbol
from genres.kit.givens.coding.stamps import Content
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.constraints.choices import Choices, chosen
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import FALSE, Visible
from genres.kit.shapes import Hue, Layers, Shape, Stroke, middle

PLUS, MINUS = State("+"), State("-")
_NAMES = {".": "empty", "+": "plus", "-": "minus"}


def pole(cell: Cell, text: str, hue: Hue, reach: float = 0.22) -> list[Shape]:
    arms = [(reach, 0), (0, reach)][: 1 + (text == "+")]
    return [Stroke((middle(cell, -x, -y), middle(cell, x, y)), 0.08, hue) for x, y in arms]


class GivenPole(Symbol):
    """They are letters, as a typed - is an empty cell."""

    POSITIVE = (
        *("p", "p for a plus", "+"),
        lambda cell, ink: pole(cell, "+", ink),
        {"number": ["+", 1, "1"]},
        Content("+").__eq__,
    )
    NEGATIVE = (
        *("n", "n for a minus", "−"),
        lambda cell, ink: pole(cell, "-", ink),
        {"number": ["-", 1, "1"]},
        lambda content: content in map(Content, "-−–"),
    )


class PolesKey(Key):
    kind: str = "letters"
    gives: str = "a letter for every cell: P for a plus, N for a minus and X for neither"

    style = Style.LETTERS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return tuple([*_NAMES].index(solution[cell]) for cell in cells)

    def write(self, number: int) -> str:
        return "XPN"[number]


@shared
def _poles(encoder: Encoder) -> Choices:
    texts = dict.fromkeys(encoder.grid.cells, _NAMES)
    return one_text_each(encoder, texts, dict.fromkeys(encoder.puzzle.holes, "."))


class Poles(Form):
    penpa_tool = "combi", ["magnets", 3]
    takes_holes = True

    @property
    def states(self) -> Mapping[str, State]:
        return {"plus": PLUS, "minus": MINUS, "empty": EMPTY}

    @property
    def keys(self) -> Sequence[Key]:
        return [PolesKey()]

    def visible(self, encoder: Encoder) -> Visible:
        return chosen(_poles(encoder))

    def layer(self, encoder: Encoder, text: str) -> Layer:
        return {cell: texts.get(text, FALSE) for cell, texts in _poles(encoder).items()}

    def pad(self, puzzle: Givens) -> Pad:
        signs = [Sign(text, _NAMES[text].title(), pole(FIRST, text, Hue.PEN)) for text in "+-"]
        return Pad(signs=signs, empty=CROSS)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        given = {cell for cell, clue in puzzle.clues.items() if isinstance(clue, GivenPole)}
        placed = {
            cell: text for cell, text in solution.items() if text != "." and cell not in given
        }
        shapes = (shape for cell, text in placed.items() for shape in pole(cell, text, Hue.PEN))
        return Layers(over=tuple(shapes), signs=placed)

    def legend(self, puzzle: Givens) -> Layers:
        """Two corners say which pole the numbers beside them count."""
        if not puzzle.parts.get("outside"):
            return Layers()
        corners = {(-1, -1): "+", (puzzle.grid.rows, puzzle.grid.cols): "-"}
        shapes = (s for cell, text in corners.items() for s in pole(cell, text, Hue.MUTED, 0.18))
        return Layers(over=tuple(shapes), margins=(0.85,) * 4, signs=corners)

    def colour(self, state: State) -> str:
        name = _NAMES.get(state.text, state.text)
        return name if state.wanted else f"not {name}"

    def called(self, text: str) -> str:
        return _NAMES[text] if text == "." else f"a {_NAMES[text]}"
