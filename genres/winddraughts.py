"""Winddraughts: white regions as in Four Winds, black ones as in Checkered Fillomino."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from genres.kit.declaring.checks import cells_with
from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder, shared
from genres.kit.declaring.forms.shading import Shading
from genres.kit.declaring.genre import Example, Genre, KeyKind, Look, Recipe, Shortcut, rule
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition, Snag
from genres.kit.generate.pieces import crosses
from genres.kit.givens.clues import Arrow, Clue, Mark, Number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Direction, cell_name
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.counts import GroupSize, Sight
from genres.kit.rules.limits import numbers_between
from genres.kit.sat.constraints.counting import exactly_one
from genres.kit.sat.constraints.shading import Layer, new_layer
from genres.kit.sat.constraints.sight import run
from genres.kit.sat.model import FALSE, Model
from genres.kit.solving.proof import Verdict, prove

_LONGEST_LINE = 12
"""In a walkthrough's snags, whose count grows with it."""


class BlackAndWhite(Shading):
    colours = "white", "black"


@shared
def _centres(encoder: Encoder) -> Layer:
    return new_layer(encoder.model, encoder.grid)


@shared
def _leads(encoder: Encoder) -> dict[Direction, Layer]:
    """That a cell lies on an arm, and leads this way to its centre."""
    return {way: new_layer(encoder.model, encoder.grid) for way in Direction}


class _OfWhiteRegions(Condition):
    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        regions = puzzle.grid.groups(UNSHADED.cells(solution))
        return all(_white_fault(region, puzzle.clues) is not type(self) for region in regions)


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


SHAPE = rule(
    "shape",
    "Shade some cells black. Every white region has at least two cells, and a centre that reaches "
    "all the others in straight white lines, so it is an I, L, T or X. In a straight region any "
    "cell can be the centre.",
    Crosses(),
)
WHITE_NUMBER = rule(
    "white-number",
    "A number in a white region is its centre, and counts the region's other cells. "
    "A white region needs no clue.",
    NumberIsCentre(),
    Sight(UNSHADED, itself=False),
)
ARROW = rule(
    "arrow",
    "An arrow is white, is not the centre, and points along white cells at its region's centre.",
    CluesAre(UNSHADED, Arrow),
    ArrowAims(),
)
SHARED_CENTRE = rule(
    "shared-centre",
    "All the arrows of a straight region point at one and the same centre: a whole region can be "
    "→ · ←, but not → ← or · ← → ·.",
    ArrowsAgree(),
)
BLACK_NUMBER = rule(
    "black-number",
    "A number in a black region is that region's area. A black region may hold any count of "
    "numbers, or none.",
    GroupSize(SHADED),
)
GIVEN_BLACK = rule(
    "given-black", "A cell that is given black stays black.", CluesAre(SHADED, Mark.SHADED)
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


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    for region in puzzle.grid.groups(sorted(cells_with(solution, "#"))):
        yield from product(region, (Number(len(region)), Mark.SHADED))
    for region in puzzle.grid.groups(sorted(cells_with(solution, "."))):
        here = {cell: puzzle.clues[cell] for cell in region if cell in puzzle.clues}
        offers: list[Clue] = [Number(len(region) - 1), *map(Arrow, Direction)]
        for cell, clue in product(region, offers):
            if not _white_fault(region, {**here, cell: clue}):
                yield cell, clue


def cautions(puzzle: Puzzle) -> Iterator[str]:
    lenient = tuple(each for each in puzzle.genre.rules if each != SHARED_CENTRE)
    proof = prove(replace(puzzle, genre=replace(puzzle.genre, rules=lenient)))
    if proof.verdict is Verdict.MULTIPLE:
        first, second = proof.solutions
        differs = next(cell for cell in puzzle.grid.cells if first[cell] != second[cell])
        yield (
            "This puzzle is unique only because the arrows of a straight region must share a "
            "centre. The rules shown to players say so, but the inventor's leave it open, and "
            f"without it {cell_name(differs)} could be either colour. One more clue would be safer."
        )


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    yield from numbers_between(puzzle, 1, len(puzzle.grid.cells), "counts cells of one region")
    for cell, clue in puzzle.clues.items():
        if isinstance(clue, Arrow) and not puzzle.grid.ray(cell, clue.direction):
            yield Flaw(f"the arrow {clue} points off the grid: turn it or move it", cell)


WINDDRAUGHTS = Genre(
    name="winddraughts",
    title="Winddraughts",
    credit="Invented by John Bulten.",
    rules=(SHAPE, WHITE_NUMBER, ARROW, SHARED_CENTRE, BLACK_NUMBER, GIVEN_BLACK),
    shortcuts=(
        GroupSize(SHADED).together,
        # White arrows that agree each aim at the centre.
        Shortcut(lambda _: None, (CluesAre(UNSHADED, Arrow), ArrowsAgree()), (ArrowAims(),)),
    ),
    examples=(Example("6 . . > .\n. > . . 6\n. . . . .\n. . . . .\n. 3 . . ."),),
    clue_kinds=(Number, Arrow, Mark.SHADED),
    validate=validate,
    form=BlackAndWhite(),
    key=KeyKind.SHADED,
    look=Look(shaded_numbers=True),
    true_clues=true_clues,
    recipe=Recipe(crosses, refinements=2, pace=1.5, efforts=(30, 70)),
    cautions=cautions,
)
