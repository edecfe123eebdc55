"""Shading: `#` for a shaded cell, else `.`."""

from collections.abc import Mapping, Sequence

from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder, State, shared
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.key import Key, KeyKind, RunsKey, longest, tally
from genres.kit.declaring.forms.pad import FIRST, WASH, Pad, Sign
from genres.kit.declaring.rule import Shortcut
from genres.kit.givens.given import Givens
from genres.kit.grid import Solution
from genres.kit.sat.constraints.shading import Layer, new_layer, opposite, written
from genres.kit.sat.model import Visible
from genres.kit.shapes import Hue, Layers, fill


@shared
def marked(encoder: Encoder) -> Layer:
    return new_layer(encoder.model, encoder.grid)


def _by_unshaded(encoder: Encoder) -> None:
    unshaded = encoder.made[UNSHADED] = new_layer(encoder.model, encoder.grid)
    encoder.made[marked] = opposite(unshaded)


SHADE = Sign(SHADED.text, "Shade", [fill(FIRST, Hue.SHADE)])


class Shading(Form):
    penpa_tool = "surface", ["", 1]
    two_way = takes_holes = True

    @property
    def states(self) -> Mapping[str, State]:
        named = dict(zip(self.colours, (UNSHADED, SHADED), strict=True))
        return {"shaded": SHADED, "unshaded": UNSHADED, "black": SHADED, "white": UNSHADED} | named

    @property
    def keys(self) -> Sequence[Key]:
        shaded, unshaded = COLOUR_KEYS
        strings = longest(unshaded, "run of unshaded cells"), tally(shaded, "shaded cells in it")
        # A hole would pass for an unshaded cell.
        return [shaded, strings[1]] if self.holes else [*COLOUR_KEYS, *strings]

    def visible(self, encoder: Encoder) -> Visible:
        return written(marked(encoder))

    def layer(self, encoder: Encoder, text: str) -> Layer:
        return opposite(marked(encoder)) if text == "." else marked(encoder)

    def pad(self, puzzle: Givens) -> Pad:
        return Pad(signs=[SHADE], paints=True, empty=WASH)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        return Layers(shaded=frozenset(SHADED.cells(solution)))


class BlackAndWhite(Shading):
    colours = "white", "black"


class Painting(Shading):
    takes_holes = False

    @property
    def keys(self) -> Sequence[Key]:
        """Not the shaded runs, for they are the clues."""
        return COLOUR_KEYS[1:]


COLOUR_KEYS = (
    RunsKey(KeyKind.SHADED, "the length of each run of shaded cells", SHADED),
    RunsKey(KeyKind.UNSHADED, "the length of each run of unshaded cells", UNSHADED),
)
SHADING = Shading()

BY_UNSHADED = Shortcut(_by_unshaded, makes=Shading)
"""Each variable says "unshaded", which turns the solver's first guesses round."""
