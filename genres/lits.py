"""LITS."""

from collections.abc import Iterator
from itertools import combinations

from genres.kit.checks import cells_with, has_2x2, is_connected
from genres.kit.constraints.connectivity import connected
from genres.kit.constraints.pieces import one_piece, placements
from genres.kit.constraints.shading import new_layer, no_2x2, written
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, PuzzLink, Regions, Rule
from genres.kit.grid import Cell
from genres.kit.model import Model, Visible
from genres.kit.puzzle import Flaw, Puzzle, Solution

TETROMINO = Rule("tetromino", "Shade four connected cells, a tetromino, in each outlined region.")
CONNECTED = Rule("connected", "All the shaded cells form one connected area.")
NO_2X2 = Rule("no-2x2", "No 2x2 block is all shaded.")
DIFFERENT = Rule(
    "different", "Tetrominoes of the same shape, even turned or mirrored, never share an edge."
)

_SHAPES = {
    "L": ((0, 0), (1, 0), (2, 0), (2, 1)),
    "I": ((0, 0), (1, 0), (2, 0), (3, 0)),
    "T": ((0, 0), (0, 1), (0, 2), (1, 1)),
    "S": ((0, 1), (0, 2), (1, 0), (1, 1)),
}


def encode(model: Model, puzzle: Puzzle) -> Visible:
    grid = puzzle.grid
    shaded = new_layer(model, grid)

    # Tetromino
    shapes_at: dict[Cell, range] = {}
    for _, region in model.each({cells[0]: cells for cells in puzzle.region_cells}):
        shapes = model.vars(len(_SHAPES))
        shapes_at.update(dict.fromkeys(region, shapes))
        pieces = [
            (is_shape, cells)
            for is_shape, shape in zip(shapes, _SHAPES.values(), strict=True)
            for cells in placements(grid, shape, region)
        ]
        picks = one_piece(model, shaded, region, [cells for _, cells in pieces])
        model.clauses += [(-pick, shape) for pick, (shape, _) in zip(picks, pieces, strict=True)]

    # Different
    for a, b in grid.pairs:
        if shapes_at[a] != shapes_at[b]:
            alike = zip(shapes_at[a], shapes_at[b], strict=True)
            model.clauses += [(-shaded[a], -shaded[b], -one, -other) for one, other in alike]

    # Connected
    connected(model, grid, shaded)

    # No 2x2
    no_2x2(model, grid, shaded)
    return written(shaded)


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    grid, shaded = puzzle.grid, cells_with(solution, "#")
    by_shape: dict[object, list[Cell]] = {}
    for region in puzzle.region_cells:
        piece = shaded.intersection(region)
        if len(piece) == 4 and is_connected(grid, piece):
            by_shape.setdefault(_shape(piece), []).extend(piece)
        else:
            yield TETROMINO
    if not is_connected(grid, shaded):
        yield CONNECTED
    if has_2x2(grid, shaded):
        yield NO_2X2
    if any(len(group) > 4 for cells in by_shape.values() for group in grid.groups(cells)):
        yield DIFFERENT


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    for region in puzzle.region_cells:
        if len(region) < 4:
            message = "this region is too small for a tetromino: give it at least 4 cells"
            yield Flaw(message, region[0], field="regions")


def _shape(piece: set[Cell]) -> tuple[int, ...]:
    """The distances between a tetromino's cells tell it from the others, however it lies."""
    return tuple(sorted((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in combinations(piece, 2)))


LITS = Genre(
    name="lits",
    title="LITS",
    credit="First published by Nikoli.",
    rules=(TETROMINO, CONNECTED, NO_2X2, DIFFERENT),
    examples=(Example(regions="A B C C C\nA B B C C\nA B B D D\nA B A D D\nA A A D D"),),
    clue_kinds=(),
    regions=Regions.REQUIRED,
    validate=validate,
    form=Form.SHADING,
    key=KeyKind.SHADED,
    puzzlink=PuzzLink(("lits",), Body.BORDERS),
    encode=encode,
    check=check,
)
