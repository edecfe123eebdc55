"""Diagonals in cells, and the grid points that they join."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from genres.kit.declaring.counted import Counts
from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.slants import RISING, SLANTS, Slants, ends_of
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.parts.points import POINTS
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.circuits import NoCircuit
from genres.kit.rules.counts import Scoped
from genres.kit.rules.places import OfPart
from genres.kit.rules.words import COLOURS, COUNTS, RULES, SOLUTIONS
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.graphs import Edges
from genres.kit.sat.constraints.shading import squares
from genres.kit.shapes import Corner

BY_SLANTS = SolvedBy("diagonals in cells", (Slants,))


def _diagonals(solution: Solution) -> Iterator[tuple[Corner, Corner]]:
    return (ends_of(cell, rising=text == "/") for cell, text in solution.items())


class DiagonalEnds(Scoped):
    uses = (BY_SLANTS,)
    meaning = "counts the diagonals that end at it"

    def most(self, puzzle: Givens) -> int:
        return 4

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(len(self.scope(puzzle, place)) + 1)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        exactly(encoder.model, self._towards(encoder, place), number)

    def _towards(self, encoder: Encoder, place: Cell) -> list[int]:
        rising, (row, col) = encoder.layer(RISING), place
        near = ((row - 1, col - 1), -1), ((row - 1, col), 1), ((row, col - 1), 1), (place, -1)
        return [sign * rising[cell] for cell, sign in near if cell in rising]

    def bounds(self, impasse: Impasse, place: Cell) -> Sequence[int]:
        towards = self._towards(impasse.encoder, place)
        return sum(n in impasse.true for n in towards), sum(-n not in impasse.true for n in towards)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        ends = Counter(end for diagonal in _diagonals(solution) for end in diagonal)
        return ((place, ends[place]) for place in places)


class OpenDiagonals(NoCircuit):
    fault = "the diagonals would close a circuit"
    uses = (BY_SLANTS,)

    def edges(self, encoder: Encoder) -> Edges:
        rising = encoder.layer(RISING).items()
        edges = {literal: ((row, col + 1), (row + 1, col)) for (row, col), literal in rising}
        return edges | {
            -literal: ((row, col), (row + 1, col + 1)) for (row, col), literal in rising
        }

    def encode(self, encoder: Encoder) -> None:
        super().encode(encoder)
        # The smallest circuit would be the commonest guess.
        blocks = squares(encoder.grid, encoder.layer(RISING))
        encoder.model.clauses += [(-a, b, c, -d) for a, b, c, d in blocks]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        trees: dict[Corner, list[Corner]] = {}
        for a, b in _diagonals(solution):
            small, large = sorted((trees.setdefault(a, [a]), trees.setdefault(b, [b])), key=len)
            if small is large:
                return False
            large += small
            trees |= dict.fromkeys(small, large)
        return True


SOLUTIONS.word("diagonals", SLANTS, "Draw one diagonal in every cell.")
COLOURS.add("rising [diagonals]", lambda s: s.state("rising"), "A / rises.", in_scene=True)
COLOURS.add("falling [diagonals]", lambda s: s.state("falling"), "A ╲ falls.", in_scene=True)
COUNTS.word("the diagonals that end (there|at it)", [DiagonalEnds(OfPart(POINTS))])
RULES.word("the diagonals close no (circuit|loop)", OpenDiagonals())
