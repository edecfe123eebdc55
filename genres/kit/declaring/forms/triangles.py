"""Half-cell triangles: the corner that the right angle fills (`nw ne se sw`), else `.`."""

from collections.abc import Mapping, Sequence

from genres.kit.declaring.encoder import EMPTY, Encoder, State, shared
from genres.kit.declaring.forms.digits import one_text_each
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.key import CountKey, Key, keys_by_gaps
from genres.kit.declaring.forms.pad import FIRST, Pad, Sign, blackened
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.sat.constraints.choices import Choices, chosen
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import FALSE, Visible
from genres.kit.shapes import Hue, Layers, Polygon, middle

CORNERS = ("nw", "ne", "se", "sw")
"""Clockwise."""
_POINTS = dict(zip(CORNERS, ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)), strict=True))
_NAMES = "Top left", "Top right", "Bottom right", "Bottom left"
_SIGNS = dict(zip(CORNERS, "◤◥◢◣", strict=True))


@shared
def halves(encoder: Encoder) -> Choices:
    """For a white cell, its four triangles and then none. A clue's cell has no choice."""
    texts = dict.fromkeys(encoder.grid.cells, (*CORNERS, "."))
    return one_text_each(encoder, texts, dict.fromkeys(encoder.puzzle.clues, "."))


def triangle(cell: Cell, corner: str) -> Polygon:
    opposite = CORNERS[CORNERS.index(corner) - 2]
    return Polygon(tuple(middle(cell, *_POINTS[c]) for c in CORNERS if c != opposite), Hue.PEN)


class Triangles(Form):
    penpa_tool = "combi", ["shaka", 3]

    @property
    def states(self) -> Mapping[str, State]:
        return {"triangle": ~EMPTY, "empty": EMPTY}

    @property
    def keys(self) -> Sequence[Key]:
        return [CountKey.of("triangle"), *keys_by_gaps("triangle")]

    def visible(self, encoder: Encoder) -> Visible:
        return chosen(halves(encoder))

    def called(self, text: str) -> str:
        if text == ".":
            return super().called(text)
        level, side = "top" if "n" in text else "bottom", "left" if "w" in text else "right"
        return f"a triangle at the {level} {side}"

    def layer(self, encoder: Encoder, text: str) -> Layer:
        return {cell: texts.get(text, FALSE) for cell, texts in halves(encoder).items()}

    def pad(self, puzzle: Givens) -> Pad:
        signs = [
            Sign(
                corner,
                name,
                blackened([triangle(FIRST, corner)]),
                near=middle(FIRST, *_POINTS[corner]),
            )
            for corner, name in zip(CORNERS, _NAMES, strict=True)
        ]
        return Pad(signs=signs)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        placed = {cell: text for cell, text in solution.items() if text != "."}
        shapes = tuple(triangle(cell, text) for cell, text in placed.items())
        return Layers(under=shapes, signs={cell: _SIGNS[text] for cell, text in placed.items()})


TRIANGLES = Triangles()
