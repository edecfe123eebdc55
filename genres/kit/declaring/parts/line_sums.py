"""A list of sums beside some rows and columns, as in Japanese Sums."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby
from math import inf
from random import Random

from genres.kit.declaring.parts.line_runs import LineRuns, Lines, typed_sides
from genres.kit.declaring.parts.outside import NEAR_SIDES, line_from, margin_texts
from genres.kit.declaring.parts.part import Field, Lifted
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.stamps import Stamp
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Solution
from genres.kit.shapes import Hue, Layers, Stroke


def run_sums(solution: Solution, line: Iterable[Cell]) -> tuple[int, ...]:
    runs = groupby(map(solution.__getitem__, line), str.isdecimal)
    return tuple(sum(map(int, run)) for numbered, run in runs if numbered)


class LineSums(LineRuns):
    """A line that it leaves out is free. One that has no number at all shows 0."""

    how = "`top` and `left`: the sums of each column and row, as in `left: 3,12 . ?,4`"

    def read(self, written: Field, puzzle: Givens) -> Lines:
        clued = {place for place, text in typed_sides(written).placed(puzzle.grid) if text}
        return self.keeping(super().read(written, puzzle), clued)

    def write(self, value: Lines, puzzle: Givens) -> Field:
        def shown(place: Cell) -> str:
            return ",".join(str(Number(n)) for n in value[place]) or "0" if place in value else "."

        return {side.value: " ".join(map(shown, side.places(puzzle.grid))) for side in NEAR_SIDES}

    def from_grid(
        self, lines: list[str], is_cell: Callable[[str], bool], reading: Reading
    ) -> list[Lifted]:
        return []

    def draw(self, value: Lines, puzzle: Givens) -> Layers:
        """Without the bolder lines to count by."""
        drawn = super().draw(value, puzzle)
        guides = (
            s._replace(width=0.02, hue=Hue.RULE) for s in drawn.under if isinstance(s, Stroke)
        )
        return replace(drawn, under=tuple(guides))

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Lines | None:
        clued = margin_texts(stamps)
        return self.keeping(super().from_penpa(stamps, puzzle) or {}, clued)

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Lines:
        places = sorted(place for side in NEAR_SIDES for place in side.places(puzzle.grid))
        sums = {place: run_sums(solution, line_from(puzzle.grid, place)) for place in places}
        return {place: own for place, own in sums.items() if own}

    def ways(self, value: Lines, place: Cell, puzzle: Givens) -> float:
        return inf


LINE_SUMS = LineSums()
