"""What is given along a line through cell centres: dots on it, and pieces of it."""

from collections.abc import Collection, Iterable
from random import Random

from genres.kit.declaring.parts.dots import Dots, cells_under
from genres.kit.declaring.parts.part import CluePiece
from genres.kit.declaring.parts.walls import Walls
from genres.kit.declaring.tracks import middles, tracks_in
from genres.kit.givens.coding.stamps import Spot, Stamp, centre
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution, Wall
from genres.kit.shapes import Hue, Layers, Stroke, middle


class Midpoints(Dots):
    how = "o for a dot in a cell's centre, > for one on its right side, v on its lower side, or ."
    black = True

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> frozenset[Spot]:
        return frozenset(middles(tracks_in(solution)))

    def keeping(self, value: frozenset[Spot], places: Collection[Cell]) -> frozenset[Spot]:
        return frozenset(dot for dot in value if cells_under(dot)[0] in places)

    def pieces(self, value: frozenset[Spot], grid: Grid) -> Iterable[CluePiece]:
        return (CluePiece(cells_under(dot)[0], [dot], self.noun) for dot in sorted(value))

    def adding(self, value: frozenset[Spot] | None, pieces: Iterable[CluePiece]) -> frozenset[Spot]:
        return frozenset([*(value or ()), *(piece.spots[0] for piece in pieces)])


class GivenLines(Walls):
    field = "lines"
    how = "optional: steps of the line that are given, as in `R1C1-R1C2 R1C2-R2C2`"
    is_walls = False

    def draw(self, value: frozenset[Wall], puzzle: Givens) -> Layers:
        shapes = (Stroke((middle(a), middle(b)), 0.16, Hue.INK) for a, b in sorted(value))
        return Layers(under=tuple(shapes), notes=(f"Given lines: {self.write(value, puzzle)}",))

    def to_penpa(self, value: frozenset[Wall], puzzle: Givens) -> Iterable[Stamp]:
        return map(_stamp, sorted(value))

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> frozenset[Wall]:
        pairs = {_stamp(pair).spots: pair for pair in puzzle.grid.pairs}
        own = [s for s in stamps if s.spots in pairs and s == _stamp(pairs[s.spots])]
        stamps[:] = [stamp for stamp in stamps if stamp not in own]
        return frozenset(pairs[stamp.spots] for stamp in own)


def _stamp(pair: Wall) -> Stamp:
    return Stamp("line", tuple(map(centre, pair)), 2)


MIDPOINTS, GIVEN_LINES = Midpoints(), GivenLines()
