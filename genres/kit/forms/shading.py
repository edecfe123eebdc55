"""Shading: `#` for a shaded cell, else `.`."""

from collections.abc import Sequence

from genres.kit.board import SHADED, UNSHADED, Board, shared
from genres.kit.constraints.shading import Layer, new_layer, opposite, written
from genres.kit.forms.form import Form
from genres.kit.forms.key import Key, KeyKind, RunsKey
from genres.kit.forms.pad import FIRST, Pad, Sign
from genres.kit.givens import Givens
from genres.kit.grid import Solution
from genres.kit.model import Visible
from genres.kit.rule import Shortcut
from genres.kit.shapes import Hue, Layers, fill


@shared
def marked(board: Board) -> Layer:
    return new_layer(board.model, board.grid)


def _by_unshaded(board: Board) -> None:
    unshaded = board.made[UNSHADED] = new_layer(board.model, board.grid)
    board.made[marked] = opposite(unshaded)


BY_UNSHADED = Shortcut(_by_unshaded, early=True)
"""Each variable says "unshaded", which turns the solver's first guesses round."""


SHADE = Sign(SHADED.text, "Shade", [fill(FIRST, Hue.SHADE)])


class Shading(Form):
    penpa_tool = "surface", ["", 1]
    two_way = True

    @property
    def keys(self) -> Sequence[Key]:
        return _KEYS

    def visible(self, board: Board) -> Visible:
        return written(marked(board))

    def layer(self, board: Board, text: str) -> Layer:
        return opposite(marked(board)) if text == "." else marked(board)

    def pad(self, puzzle: Givens) -> Pad:
        return Pad(signs=[SHADE], paints=True)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        return Layers(shaded=frozenset(SHADED.cells(solution)))


_KEYS = (
    RunsKey(KeyKind.SHADED, "the length of each run of shaded cells", SHADED),
    RunsKey(KeyKind.UNSHADED, "the length of each run of unshaded cells", UNSHADED),
)
SHADING = Shading()
