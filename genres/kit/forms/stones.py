"""A black or a white stone in every cell. It is a shading, with `#` for black."""

from genres.kit.board import SHADED
from genres.kit.forms.shading import Shading
from genres.kit.givens import Givens
from genres.kit.grid import Solution
from genres.kit.shapes import Disc, Hue, Layers, Shape, middle


class Stones(Shading):
    penpa_tool = "combi", ["blwh", 3]

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        black, shapes, signs = SHADED.cells(solution), list[Shape](), {}
        for cell in solution:
            if cell not in puzzle.clues:
                signs[cell] = "●" if cell in black else "○"
                shapes.append(Disc(middle(cell), 0.36, Hue.PEN))
                shapes += [Disc(middle(cell), 0.32, Hue.PAPER)] * (cell not in black)
        return Layers(over=tuple(shapes), signs=signs)


STONES = Stones()
