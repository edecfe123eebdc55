"""The objects that genres place."""

from collections.abc import Sequence

from genres.kit.declaring.forms.key import CountKey, Key
from genres.kit.declaring.forms.objects import Objects
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.shapes import Disc, Hue, Layers, Polygon, Shape, Stroke, Text, middle, star

_SPIKES = (0.34, 0), (0, 0.34), (0.24, 0.24), (0.24, -0.24)


class Stars(Objects):
    noun, sign = "star", "★"
    penpa_tool = "combi", ["star", 3]

    def shapes(self, cell: Cell) -> Sequence[Shape]:
        return [star(middle(cell), 0.39, Hue.PEN)]

    def legend(self, puzzle: Givens) -> Layers:
        if not (count := puzzle.options.get("stars")):
            return Layers()
        x, y = puzzle.grid.cols - 0.28, -0.48
        shapes = star((x, y), 0.28, Hue.INK), Text((x - 0.34, y), str(count), 0.6, align=1)
        return Layers(over=shapes, margins=(0, 0.6, 0, 0), notes=(f"{count} ★",))


class Tents(Objects):
    noun, sign = "tent", "▲"
    penpa_tool = "combi", ["tents", 3]

    def shapes(self, cell: Cell) -> Sequence[Shape]:
        outline = (0, -0.33), (0.38, 0.33), (0.11, 0.33), (0, 0.04), (-0.11, 0.33), (-0.38, 0.33)
        return [Polygon(tuple(middle(cell, *point) for point in outline), Hue.PEN)]


class Lamps(Objects):
    noun, sign = "lamp", "○"
    penpa_tool = "combi", ["akari", 3]

    @property
    def keys(self) -> Sequence[Key]:
        return [CountKey.of(self.noun), *super().keys]

    def shapes(self, cell: Cell) -> Sequence[Shape]:
        return [Disc(middle(cell), 0.34, Hue.PEN), Disc(middle(cell), 0.25, Hue.PEN_TINT)]


class Mines(Objects):
    noun, sign = "mine", "●"
    penpa_tool = "combi", ["mines", 3]

    @property
    def keys(self) -> Sequence[Key]:
        return [CountKey.of(self.noun), *super().keys]

    def shapes(self, cell: Cell) -> Sequence[Shape]:
        spikes = [(middle(cell, x, y), middle(cell, -x, -y)) for x, y in _SPIKES]
        return [Disc(middle(cell), 0.25, Hue.PEN), *(Stroke(s, 0.06, Hue.PEN) for s in spikes)]
