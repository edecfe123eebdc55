"""A black or a white stone in every cell. It is a shading, with `#` for black."""

from collections.abc import Sequence

from genres.kit.declaring.encoder import SHADED
from genres.kit.declaring.forms.facts import Fact
from genres.kit.declaring.forms.pad import FIRST, Pad, Sign, blackened
from genres.kit.declaring.forms.shading import Shading
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.shapes import Disc, Hue, Layers, Shape, middle


class Stones(Shading):
    penpa_tool = "combi", ["blwh", 3]
    colours = "white", "black"
    takes_holes = False

    def pad(self, puzzle: Givens) -> Pad:
        black, white = (
            Sign("#", "Black", blackened(_stone(FIRST, True))),
            Sign(".", "White", blackened(_stone(FIRST, False))),
        )
        return Pad(signs=[black, white], paints=True, empty=None, full=True)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        black, shapes, signs = SHADED.cells(solution), list[Shape](), {}
        for cell in solution:
            if cell not in puzzle.clues:
                signs[cell] = "●" if cell in black else "○"
                shapes += _stone(cell, cell in black)
        return Layers(over=tuple(shapes), signs=signs)

    def draw_mark(self, puzzle: Givens, fact: Fact) -> Sequence[Shape]:
        return _stone(fact.cell, fact.holds)


def _stone(cell: Cell, black: bool) -> list[Shape]:
    return [Disc(middle(cell), 0.36, Hue.PEN), *[Disc(middle(cell), 0.32, Hue.PAPER)] * (not black)]


STONES = Stones()
