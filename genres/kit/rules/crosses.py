"""White regions that each have a centre, as in Winddraughts."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import ClassVar

from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder, shared
from genres.kit.declaring.needs import Need
from genres.kit.declaring.rule import Condition, Offer, Shortcut, Snag
from genres.kit.givens.clues import Arrow, Clue, Number
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Direction, Solution, cell_name
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.counts import Sight
from genres.kit.rules.sizes import GroupSize
from genres.kit.rules.solutions import BY_SHADING
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.constraints.shading import Layer, new_layer
from genres.kit.sat.constraints.sight import run
from genres.kit.sat.model import FALSE, Model

_LONGEST_LINE = 12
"""In a walkthrough's snags, whose count grows with it."""


@shared
def _centres(encoder: Encoder) -> Layer:
    return new_layer(encoder.model, encoder.grid)


@shared
def _leads(encoder: Encoder) -> dict[Direction, Layer]:
    """That a cell lies on an arm, and leads this way to its centre."""
    return {way: new_layer(encoder.model, encoder.grid) for way in Direction}


class _OfWhiteRegions(Condition):
    uses: ClassVar[tuple[Need, ...]] = (BY_SHADING,)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        regions = puzzle.grid.groups(UNSHADED.cells(solution))
        return all(_white_fault(region, puzzle.clues) is not type(self) for region in regions)

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        regions = puzzle.grid.groups(UNSHADED.cells(solution))
        own = {cell: region for region in regions for cell in region}
        return [
            (cell, clue)
            for cell, clue in offers
            if cell not in own
            or _white_fault(own[cell], {**puzzle.clues, cell: clue}) is not type(self)
        ]


class Crosses(_OfWhiteRegions):
    def encode(self, encoder: Encoder) -> None:
        model, white, centre = encoder.model, encoder.layer(UNSHADED), _centres(encoder)
        arms = _leads(encoder)
        for cell, near in encoder.grid.neighbours.items():
            exactly_one(model, [-white[cell], centre[cell], *[arm[cell] for arm in arms.values()]])
            model.add(-white[cell], *[white[other] for other in near])
        for way, arm in arms.items():
            _arms(model, white, centre, arm, way)

    def snags(self, encoder: Encoder) -> Iterator[Snag]:
        white, grid = encoder.layer(UNSHADED), encoder.grid
        for cell, near in grid.neighbours.items():
            alone = [white[cell], *[-white[other] for other in near]]
            yield Snag(self, alone, f"{cell_name(cell)} would be a white region of one cell")
        for block in grid.squares:
            words = f"the 2x2 block at {cell_name(block[0])} would be all white"
            yield Snag(self, [white[cell] for cell in block], words)
        for cell, way in product(grid.cells, (Direction.RIGHT, Direction.DOWN)):
            for end, line in _lines(encoder, cell, way):
                turns = f"{cell_name(cell)} and {cell_name(end)}"
                words = f"a white region would turn at both {turns}, and have no one centre"
                for sides in product(_sides(white, cell, way), _sides(white, end, way)):
                    yield Snag(self, [*line, *sides], words)


class NumberIsCentre(_OfWhiteRegions):
    uses = BY_SHADING, Number

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        counted = puzzle.obeys(Sight(UNSHADED, itself=False), GroupSize(SHADED))
        for cell, number in puzzle.numbers.items() if counted else ():
            if number == 0 and not puzzle.reading.may_mean(0, 1, len(puzzle.grid.cells)):
                yield Flaw("0 cannot be a clue here: every group has a cell to count", cell)

    @property
    def presumes(self) -> list[Condition]:
        return [Crosses()]

    def encode(self, encoder: Encoder) -> None:
        for cell, _ in encoder.model.each(encoder.puzzle.numbers):
            encoder.model.add(encoder.layer(SHADED)[cell], _centres(encoder)[cell])

    def snags(self, encoder: Encoder) -> Iterator[Snag]:
        white, numbers = encoder.layer(UNSHADED), encoder.puzzle.numbers
        for cell, way in product(numbers, Direction):
            for end, line in _lines(encoder, cell, way):
                if end in numbers:
                    words = "{0} and {1} would be two centres of one white region"
                    yield Snag(self, line, words, sorted([cell, end]))
                    break
                words = (
                    f"{{0}} would not be the centre, as its region would turn at {cell_name(end)}"
                )
                yield from (Snag(self, [*line, s], words, [cell]) for s in _sides(white, end, way))


class ArrowAims(_OfWhiteRegions):
    """Each by itself, so in a straight region with no number each may have its own centre."""

    @property
    def presumes(self) -> list[Condition]:
        return [Crosses(), NumberIsCentre()]

    def encode(self, encoder: Encoder) -> None:
        for cell, way in encoder.model.each(_arrows(encoder.puzzle)):
            excused = _in_plain_line(
                encoder.model, encoder.puzzle, encoder.layer(UNSHADED), cell, way
            )
            encoder.model.add(_leads(encoder)[way][cell], excused)

    def snags(self, encoder: Encoder) -> Iterator[Snag]:
        white, numbers = encoder.layer(UNSHADED), encoder.puzzle.numbers
        for cell, way in _arrows(encoder.puzzle).items():
            ahead = white[encoder.grid.ray(cell, way)[0]]
            yield Snag(self, [-ahead], "{0} would point at a black cell", [cell])
            for side in _sides(white, cell, way):
                words = "{0} would have a white cell at its side, making it a centre"
                yield Snag(self, [side], words, [cell])
            for end, line in _lines(encoder, cell, way.opposite):
                if end in numbers:
                    words = (
                        f"{{0}} would point away from its centre, the number at {cell_name(end)}"
                    )
                    yield Snag(self, line, words, [cell])
                    break
                words = f"{{0}} would point away from its centre, the turn at {cell_name(end)}"
                yield from (Snag(self, [*line, s], words, [cell]) for s in _sides(white, end, way))

    def offers(self, puzzle: Givens, solution: Solution) -> list[Offer]:
        arrows = product(sorted(UNSHADED.cells(solution)), map(Arrow, Direction))
        return self.sift(puzzle, solution, [*arrows])

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for cell, way in _arrows(puzzle).items():
            if not puzzle.grid.ray(cell, way):
                yield Flaw(f"the arrow {way.value} points off the grid: turn it or move it", cell)


class ArrowsAgree(_OfWhiteRegions):
    @property
    def presumes(self) -> list[Condition]:
        return [ArrowAims()]

    def encode(self, encoder: Encoder) -> None:
        for cell, way in encoder.model.each(_arrows(encoder.puzzle)):
            encoder.model.add(encoder.layer(SHADED)[cell], _leads(encoder)[way][cell])

    def snags(self, encoder: Encoder) -> Iterator[Snag]:
        arrows = _arrows(encoder.puzzle)
        for cell, way in arrows.items():
            for end, line in _lines(encoder, cell, way.opposite):
                if arrows.get(end) is way.opposite:
                    words = "{0} and {1} would point away from each other in one region"
                    yield Snag(self, line, words, sorted([cell, end]))

    def shortcuts(self) -> Iterator[Shortcut]:
        """White arrows that agree each aim at the centre."""
        yield Shortcut(lambda _: None, (CluesAre(UNSHADED, Arrow), self), (ArrowAims(),))

    @property
    def doubt(self) -> str:
        return (
            "the arrows of a straight region must share a centre. The rules shown to players say "
            "so, but the inventor's leave it open"
        )


def _arms(model: Model, white: Layer, centre: Layer, arm: Layer, way: Direction) -> None:
    down, right = way.step
    for (row, col), here in arm.items():
        ahead, behind = (row + down, col + right), (row - down, col - right)
        # An arm goes on until it meets a centre, and has nothing white at its sides
        model.add(-here, arm.get(ahead, FALSE), centre.get(ahead, FALSE))
        model.add(-here, -white.get((row + right, col + down), FALSE))
        model.add(-here, -white.get((row - right, col - down), FALSE))
        # A white cell behind an arm or a centre leads the same way
        if behind in arm:
            model.add(-here, -white[behind], arm[behind])
            model.add(-centre[row, col], -white[behind], arm[behind])


def _lines(encoder: Encoder, cell: Cell, way: Direction) -> Iterator[tuple[Cell, list[int]]]:
    """Each cell that way, with the literals that make the line to it white."""
    white, ray = encoder.layer(UNSHADED), [cell, *encoder.grid.ray(cell, way)[:_LONGEST_LINE]]
    return ((end, [white[c] for c in ray[: n + 1]]) for n, end in enumerate(ray) if n)


def _sides(white: Layer, cell: Cell, way: Direction) -> list[int]:
    (row, col), (down, right) = cell, way.step
    return [white[c] for c in ((row + right, col + down), (row - right, col - down)) if c in white]


def _in_plain_line(model: Model, puzzle: Givens, white: Layer, cell: Cell, way: Direction) -> int:
    """A literal that puts the cell, and the next that way, in a straight region with no number."""
    plain, (down, right) = model.var(), way.step
    model.add(-plain, white[cell])
    model.add(-plain, white.get((cell[0] + down, cell[1] + right), FALSE))
    for side in way, way.opposite:
        line = [cell, *puzzle.grid.ray(cell, side)]
        for (row, col), reached in zip(line, run(model, [white[c] for c in line]), strict=True):
            model.add(-plain, -reached, -white.get((row + right, col + down), FALSE))
            model.add(-plain, -reached, -white.get((row - right, col - down), FALSE))
            if isinstance(puzzle.clues.get((row, col)), Number):
                model.add(-plain, -reached)
    return plain


def _arrows(puzzle: Givens) -> dict[Cell, Direction]:
    return {cell: clue.direction for cell, clue in puzzle.clues.items() if isinstance(clue, Arrow)}


def _white_fault(region: list[Cell], clues: Mapping[Cell, Clue]) -> type[Condition] | None:
    """Narrows down the cells that could be the centre, condition by condition."""
    centres = {a for a in region if all(a[0] == b[0] or a[1] == b[1] for b in region)}
    if len(region) < 2 or not centres:
        return Crosses
    here = {cell: clues[cell] for cell in region if cell in clues}
    if not (centres := centres.intersection(*({c} for c in here if isinstance(here[c], Number)))):
        return NumberIsCentre
    aims = [
        {centre for centre in centres if _points_at(cell, clue.direction, centre)}
        for cell, clue in here.items()
        if isinstance(clue, Arrow)
    ]
    if not all(aims):
        return ArrowAims
    return None if centres.intersection(*aims) else ArrowsAgree


def _points_at(cell: Cell, way: Direction, target: Cell) -> bool:
    down, right = target[0] - cell[0], target[1] - cell[1]
    return ((down > 0) - (down < 0), (right > 0) - (right < 0)) == way.step


RULES.word(
    "each white group has a centre",
    Crosses(),
    "It has at least two cells, and its centre reaches all the others in straight white lines, "
    "so it is an I, L, T or X. In a straight group any cell can be the centre.",
)
RULES.word("a white number is its group's centre", NumberIsCentre())
RULES.word(
    "an arrow points at its group's centre",
    [CluesAre(UNSHADED, Arrow), ArrowAims()],
    "It is white, is not the centre, and points along white cells.",
)
RULES.word(
    "all the arrows of a straight group point at the same centre",
    ArrowsAgree(),
    "A whole group can be → · ←, but not → ← or · ← → ·.",
)
