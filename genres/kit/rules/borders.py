"""The borders at a cell or a point of a division, and how far a cell sees between them."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import product, takewhile

from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import HOLE, Encoder, State
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.rule import Condition, Offer
from genres.kit.givens.clues import Arrow
from genres.kit.givens.given import Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Direction, Solution
from genres.kit.rules.solutions import BY_REGIONS
from genres.kit.rules.words import COLOURS, COUNTS, RULES, Scene
from genres.kit.sat.constraints.counting import exactly, sum_is
from genres.kit.sat.constraints.division import Sides
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import TRUE


def ways_on(solution: Solution, cell: Cell) -> list[Direction]:
    """Those in which the cell's region goes on."""
    row, col = cell
    beside = ((way, (row + way.step[0], col + way.step[1])) for way in Direction)
    return [way for way, near in beside if solution.get(near) == solution[cell]]


class Joined(State):
    """The cells whose region goes on by one of these sets of sides."""

    sides: tuple[Sides, ...] = ()

    def define(self, encoder: Encoder) -> Layer:
        model, cells = encoder.model, encoder.grid.cells
        layer = dict(zip(cells, model.vars(len(cells)), strict=True))
        for cell in division(encoder).cells:
            up, down, left, right = ((-wall, wall) for wall in division(encoder).round(cell))
            own = [layer[cell] if sides in self.sides else -layer[cell] for sides in range(16)]
            ways = product(right, left, down, up)
            model.clauses += [(n, *walls) for n, walls in zip(own, ways, strict=True)]
        return layer

    def members(self, solution: Solution) -> set[Cell]:
        bits = {way: 1 << n for n, way in enumerate(Direction)}
        cells = (cell for cell, text in solution.items() if text != HOLE)
        return {c for c in cells if sum(map(bits.__getitem__, ways_on(solution, c))) in self.sides}


BEND, END = Joined("a bend", sides=(5, 6, 9, 10)), Joined("an end", sides=(1, 2, 4, 8))


class BorderCount(Counting):
    uses = (BY_REGIONS,)
    takes_holes = True
    meaning = "counts sides of its cell"
    clue_fault = "would have the wrong count of borders"

    def most(self, puzzle: Givens) -> int:
        return 4

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        exactly(encoder.model, division(encoder).round(place), number)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((cell, 4 - len(ways_on(solution, cell))) for cell in places)


class SightToBorders(Counting):
    """The cells up, down, left and right as far as a border, and its own."""

    uses = (BY_REGIONS,)
    takes_holes = True
    meaning = "counts cells of its row and column"
    clue_fault = "would see too many cells, or too few"

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(1, puzzle.grid.rows + puzzle.grid.cols)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        runs = [division(encoder).run(place, way, number) for way in Direction]
        sum_is(encoder.model, runs, number - 1)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        for cell in places:
            rays = (map(solution.__getitem__, puzzle.grid.ray(cell, way)) for way in Direction)
            yield cell, 1 + sum(len([*takewhile(solution[cell].__eq__, ray)]) for ray in rays)


class ArrowsAtEnds(Condition):
    """An arrow's region goes on where it points, and by no other side."""

    uses = BY_REGIONS, Arrow
    takes_holes = True
    clue_fault = "would not point in from an end of its region"

    def encode(self, encoder: Encoder) -> None:
        for cell, arrow in encoder.model.each(encoder.puzzle.clues_of(Arrow)):
            for way, wall in zip(Direction, division(encoder).round(cell), strict=True):
                encoder.model.add(-wall if way is arrow.direction else wall)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        arrows = puzzle.clues_of(Arrow).items()
        return all(ways_on(solution, cell) == [arrow.direction] for cell, arrow in arrows)

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        return ((cell, Arrow(*ways_on(solution, cell))) for cell in sorted(END.cells(solution)))


class NoCrossroads(Condition):
    """A hole's sides are the grid's edge, so its corners are free."""

    uses = (BY_REGIONS,)
    takes_holes = True
    fault = "four borders would meet at a point"

    def encode(self, encoder: Encoder) -> None:
        crossings = (walls for walls in division(encoder).crossings() if TRUE not in walls)
        encoder.model.clauses += [[-wall for wall in walls] for walls in crossings]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        blocks = (map(solution.__getitem__, square) for square in puzzle.grid.squares)
        return not any(a != b != d != c != a and HOLE not in (a, b, c, d) for a, b, c, d in blocks)


def _of_a_region(state: State, scene: Scene) -> State:
    if not scene.solved_by(*BY_REGIONS.forms):
        raise MisfitError("the solver draws no regions here")
    return state


COLOURS.add(
    "bends [of a region]",
    partial(_of_a_region, BEND),
    "A bend is joined to two cells of its region, at a right angle.",
    in_scene=True,
)
COLOURS.add(
    "ends [of a region]",
    partial(_of_a_region, END),
    "An end is joined to just one cell of its region.",
    in_scene=True,
)
COUNTS.word(
    "the borders (round|of) its cell", [BorderCount()], "The edge of the grid is a border too."
)
COUNTS.word(
    "the cells that it sees as far as a border",
    [SightToBorders()],
    "It looks up, down, left and right, and counts its own cell.",
)
RULES.word("an arrow points in from an end of its region", ArrowsAtEnds())
RULES.word("four borders never meet at a point", NoCrossroads())
