"""Totals of a grid whose rows and columns are numbered, as Kakurasu's are."""

from collections.abc import Iterator, Mapping

from genres.kit.declaring.parts.outside import Side, Totals, TypedSides, margin_texts, take_texts
from genres.kit.declaring.parts.part import Field, as_text
from genres.kit.givens.clues import Clue
from genres.kit.givens.coding.stamps import Stamp, centre
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid
from genres.kit.shapes import Hue, Layers, Text, middle

_FACING = {Side.BOTTOM: Side.TOP, Side.RIGHT: Side.LEFT}


def _weights(grid: Grid) -> dict[Cell, str]:
    return {place: str(n) for side in _FACING for n, place in enumerate(side.places(grid), 1)}


class WeightedTotals(Totals):
    """The weights are printed below and right. They may be copied in, across from the totals."""

    def read(self, written: Field, puzzle: Givens) -> Mapping[Cell, Clue]:
        sides = dict(TypedSides.named(written))
        for far, near in _FACING.items():
            counting = [str(n + 1) for n in range(len(far.places(puzzle.grid)))]
            weights = [s for s in (far, near) if as_text(sides.get(s, "")).split() == counting]
            if weights and far in sides and near in sides:
                del sides[weights[0]]
        return super().read({side.value: entries for side, entries in sides.items()}, puzzle)

    def draw(self, value: Mapping[Cell, Clue], puzzle: Givens) -> Layers:
        weights = _weights(puzzle.grid).items()
        texts = (Text(middle(at), text, 0.42, Hue.MUTED, bold=False) for at, text in weights)
        return super().draw(value, puzzle) | Layers(over=(*texts,), margins=(0, 0, 0.75, 0.75))

    def to_penpa(self, value: Mapping[Cell, Clue], puzzle: Givens) -> Iterator[Stamp]:
        yield from super().to_penpa(value, puzzle)
        for place, text in _weights(puzzle.grid).items():
            yield Stamp("number", (centre(place),), [text, 3, "6"])

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Mapping[Cell, Clue] | None:
        if (weights := _weights(puzzle.grid)).items() <= margin_texts(stamps).items():
            take_texts(stamps, weights)
        return super().from_penpa(stamps, puzzle)


WEIGHTED_TOTALS = WeightedTotals()
