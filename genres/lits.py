"""LITS."""

from collections.abc import Iterator
from itertools import combinations

from genres.kit.declaring.checks import is_connected
from genres.kit.declaring.encoder import SHADED, Encoder, shared
from genres.kit.declaring.forms.shading import SHADING
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Regions, rule
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.givens.coding.codec import OLD_OR_NEW_BORDERS
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.rules.cells import Connected, NoBlock
from genres.kit.sat.constraints.pieces import one_piece, placements

_SHAPES = {
    "L": ((0, 0), (1, 0), (2, 0), (2, 1)),
    "I": ((0, 0), (1, 0), (2, 0), (3, 0)),
    "T": ((0, 0), (0, 1), (0, 2), (1, 1)),
    "S": ((0, 1), (0, 2), (1, 0), (1, 1)),
}


@shared
def _shapes_at(encoder: Encoder) -> dict[Cell, range]:
    """For each cell and each shape, that its region holds that shape."""
    own = [(region, encoder.model.vars(len(_SHAPES))) for region in encoder.puzzle.region_cells]
    return {cell: shapes for region, shapes in own for cell in region}


class OneTetromino(Condition):
    clue_fault = "could not hold just one tetromino"

    @property
    def presumes(self) -> list[Condition]:
        return [NoBlock(SHADED)]

    def encode(self, encoder: Encoder) -> None:
        model = encoder.model
        for first, region in model.each(encoder.puzzle.rooms):
            pieces = [
                (is_shape, cells)
                for is_shape, shape in zip(
                    _shapes_at(encoder)[first], _SHAPES.values(), strict=True
                )
                for cells in placements(encoder.grid, shape, region)
            ]
            picks = one_piece(model, encoder.layer(SHADED), region, [cells for _, cells in pieces])
            model.clauses += [(-p, shape) for p, (shape, _) in zip(picks, pieces, strict=True)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return len(_tetrominoes(puzzle, solution)) == len(puzzle.region_cells)


class UnlikeNeighbours(Condition):
    def encode(self, encoder: Encoder) -> None:
        shaded, shapes = encoder.layer(SHADED), _shapes_at(encoder)
        for a, b in encoder.grid.pairs:
            if shapes[a] != shapes[b]:
                alike = zip(shapes[a], shapes[b], strict=True)
                encoder.model.clauses += [(-shaded[a], -shaded[b], -x, -y) for x, y in alike]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        alike: dict[object, list[Cell]] = {}
        for piece in _tetrominoes(puzzle, solution):
            alike.setdefault(_shape(piece), []).extend(piece)
        return all(len(g) == 4 for cells in alike.values() for g in puzzle.grid.groups(cells))


TETROMINO = rule(
    "tetromino", "Shade four connected cells, a tetromino, in each outlined region.", OneTetromino()
)
CONNECTED = rule("connected", "All the shaded cells form one connected area.", Connected(SHADED))
NO_2X2 = rule("no-2x2", "No 2x2 block is all shaded.", NoBlock(SHADED))
DIFFERENT = rule(
    "different",
    "Tetrominoes of the same shape, even turned or mirrored, never share an edge.",
    UnlikeNeighbours(),
)


def _tetrominoes(puzzle: Givens, solution: Solution) -> list[set[Cell]]:
    pieces = map(SHADED.cells(solution).intersection, puzzle.region_cells)
    return [piece for piece in pieces if len(piece) == 4 and is_connected(puzzle.grid, piece)]


def _shape(piece: set[Cell]) -> tuple[int, ...]:
    """The distances between a tetromino's cells tell it from the others, however it lies."""
    return tuple(sorted((a - c) ** 2 + (b - d) ** 2 for (a, b), (c, d) in combinations(piece, 2)))


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    for region in puzzle.region_cells:
        if len(region) < 4:
            message = "this region is too small for a tetromino: give it at least 4 cells"
            yield Flaw(message, region[0], field="regions")


LITS = Genre(
    name="lits",
    title="LITS",
    credit="First published by Nikoli.",
    rules=(TETROMINO, CONNECTED, NO_2X2, DIFFERENT),
    examples=(Example(regions="A B C C C\nA B B C C\nA B B D D\nA B A D D\nA A A D D"),),
    clue_kinds=(),
    regions=Regions.REQUIRED,
    validate=validate,
    form=SHADING,
    key=KeyKind.SHADED,
    puzzlink=PuzzLink(("lits",), OLD_OR_NEW_BORDERS, harmless_flags="cd"),
)
