"""Winddraughts: white regions as in Four Winds, black ones as in Checkered Fillomino."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import product

from genres.kit.checks import cells_with
from genres.kit.clues import Arrow, Clue, Mark, Number
from genres.kit.constraints.areas import group_sizes
from genres.kit.constraints.counting import exactly_one
from genres.kit.constraints.shading import Layer, new_layer, opposite, written
from genres.kit.constraints.sight import run, sees
from genres.kit.generate.pieces import crosses
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Example, Form, Genre, KeyKind, Look, Rule
from genres.kit.grid import Cell, Direction, cell_name
from genres.kit.limits import numbers_between
from genres.kit.model import FALSE, Model, Visible
from genres.kit.proof import Verdict, prove
from genres.kit.puzzle import Flaw, Puzzle, Solution

SHAPE = Rule(
    "shape",
    "Shade some cells black. Every white region has at least two cells, and a centre that reaches "
    "all the others in straight white lines, so it is an I, L, T or X. In a straight region any "
    "cell can be the centre.",
)
WHITE_NUMBER = Rule(
    "white-number",
    "A number in a white region is its centre, and counts the region's other cells. "
    "A white region needs no clue.",
)
ARROW = Rule(
    "arrow",
    "An arrow is white, is not the centre, and points along white cells at its region's centre.",
)
SHARED_CENTRE = Rule(
    "shared-centre",
    "All the arrows of a straight region point at one and the same centre: a whole region can be "
    "→ · ←, but not → ← or · ← → ·.",
)
BLACK_NUMBER = Rule(
    "black-number",
    "A number in a black region is that region's area. A black region may hold any count of "
    "numbers, or none.",
)
GIVEN_BLACK = Rule("given-black", "A cell that is given black stays black.")


def encode(model: Model, puzzle: Puzzle, *, lenient: bool = False) -> Visible:
    """`lenient` leaves out the shared centre."""
    grid = puzzle.grid
    black = new_layer(model, grid)
    white = opposite(black)

    # Shape: each white cell is a centre, or lies on an arm and leads one way to a centre
    centre = new_layer(model, grid)
    leads = {way: new_layer(model, grid) for way in Direction}
    for cell in grid.cells:
        exactly_one(model, [black[cell], centre[cell], *[layer[cell] for layer in leads.values()]])
        model.add(black[cell], *[white[near] for near in grid.neighbours[cell]])
    for way, arm in leads.items():
        _arms(model, white, centre, arm, way)

    for cell, clue in model.each(puzzle.clues):
        match clue:
            case Number(value):
                # White number
                model.add(black[cell], centre[cell])
                if value is not None:
                    sees(model, grid, white, cell, value + 1, when=white[cell])
            case Arrow(way):
                # Arrow, and shared centre
                excused = _in_plain_line(model, puzzle, white, cell, way) if lenient else FALSE
                model.add(leads[way][cell], excused)
            case _:
                # Given black
                model.add(black[cell])

    # Black number
    group_sizes(model, grid, black, puzzle.numbers)
    return written(black)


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


def _in_plain_line(model: Model, puzzle: Puzzle, white: Layer, cell: Cell, way: Direction) -> int:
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


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    for region in puzzle.grid.groups(cells_with(solution, ".")):
        if broken := _white_fault(region, puzzle.clues):
            yield broken
    for region in puzzle.grid.groups(cells_with(solution, "#")):
        for clue in map(puzzle.clues.get, region):
            if isinstance(clue, Arrow):
                yield ARROW
            elif isinstance(clue, Number) and clue.value not in (None, len(region)):
                yield BLACK_NUMBER


def _white_fault(region: list[Cell], clues: Mapping[Cell, Clue]) -> Rule | None:
    """Narrows down the cells that could be the centre, rule by rule."""
    centres = {a for a in region if all(a[0] == b[0] or a[1] == b[1] for b in region)}
    if len(region) < 2 or not centres:
        return SHAPE
    here = {cell: clues[cell] for cell in region if cell in clues}
    if Mark.SHADED in here.values():
        return GIVEN_BLACK
    for cell, clue in here.items():
        if isinstance(clue, Number):
            centres &= {cell}
            if not centres or clue.value not in (None, len(region) - 1):
                return WHITE_NUMBER
    aims = [
        {centre for centre in centres if _points_at(cell, clue.direction, centre)}
        for cell, clue in here.items()
        if isinstance(clue, Arrow)
    ]
    if not all(aims):
        return ARROW
    return None if centres.intersection(*aims) else SHARED_CENTRE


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
    lenient = replace(
        puzzle.genre,
        encode=partial(encode, lenient=True),
        check=lambda *board: (rule for rule in check(*board) if rule is not SHARED_CENTRE),
    )
    proof = prove(replace(puzzle, genre=lenient))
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
    examples=(Example("6 . . > .\n. > . . 6\n. . . . .\n. . . . .\n. 3 . . ."),),
    clue_kinds=(Number, Arrow, Mark.SHADED),
    validate=validate,
    form=Form.SHADING,
    key=KeyKind.SHADED,
    look=Look(shaded_numbers=True),
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(crosses, refinements=2, pace=1.5),
    cautions=cautions,
)
