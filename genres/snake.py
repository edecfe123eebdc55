"""Snake."""

from itertools import combinations

from genres.kit.board import SHADED, Board, shared
from genres.kit.clues import Mark
from genres.kit.coding.codes import PEARLS
from genres.kit.coding.saved_cells import SavedAs
from genres.kit.constraints.counting import exactly
from genres.kit.constraints.shading import Layer, new_layer, no_checkerboard
from genres.kit.forms.shading import SHADING
from genres.kit.generate import placings
from genres.kit.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Shortcut, rule
from genres.kit.givens import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.model import FALSE, TRUE
from genres.kit.parts.outside import TOTALS, OutsideCodec
from genres.kit.puzzle import Puzzle
from genres.kit.rule import Condition
from genres.kit.rules.cells import CluesAre, Connected, NoBlock
from genres.kit.rules.counts import Tally
from genres.kit.rules.totals import possible_totals, unequal_totals

END, BODY = Mark.BLACK_PEARL, Mark.WHITE_PEARL


@shared
def ends(board: Board) -> Layer:
    """The shaded cells that have fewer than two shaded neighbours."""
    return _ends(board, new_layer(board.model, board.grid))


def _ends(board: Board, end: Layer) -> Layer:
    shaded, clauses = board.layer(SHADED), board.model.clauses
    for cell, neighbours in board.grid.neighbours.items():
        near, here, tip = [shaded[n] for n in neighbours], shaded[cell], end[cell]
        clauses += [(-here, tip, *rest) for rest in combinations(near, max(0, len(near) - 1))]
        if tip != FALSE:
            clauses += [(-tip, here), *((-tip, -a, -b) for a, b in combinations(near, 2))]
    return end


def _given_ends(board: Board) -> None:
    """With both ends given, no other cell is one."""
    given = [cell for cell, clue in board.puzzle.clues.items() if clue is END]
    if len(given) == 2:
        known = dict.fromkeys(board.grid.cells, FALSE) | dict.fromkeys(given, TRUE)
        board.made[ends] = _ends(board, known)


def shaded_neighbours(puzzle: Givens, solution: Solution) -> dict[Cell, int]:
    """Of each shaded cell."""
    cells = SHADED.cells(solution)
    return {cell: len(cells.intersection(puzzle.grid.neighbours[cell])) for cell in sorted(cells)}


class TwoEnds(Condition):
    """Two shaded cells have one shaded neighbour, and the rest have two."""

    def encode(self, board: Board) -> None:
        model, shaded, end = board.model, board.layer(SHADED), ends(board)
        for cell, neighbours in board.grid.neighbours.items():
            near, off = [shaded[n] for n in neighbours], -shaded[cell]
            model.clauses += [(off, -a, -b, -c) for a, b, c in combinations(near, 3)]
            if end[cell] != FALSE:
                model.add(off, *near)
        exactly(model, [literal for literal in end.values() if literal != FALSE], 2)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return [n for n in shaded_neighbours(puzzle, solution).values() if n != 2] == [1, 1]


class CornersOnlyAtBends(Condition):
    fault = "the snake would touch itself at a corner"

    def encode(self, board: Board) -> None:
        no_checkerboard(board.model, board.grid, board.layer(SHADED))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        blocks = ("".join(solution[cell] for cell in square) for square in puzzle.grid.squares)
        return {"#..#", ".##."}.isdisjoint(blocks)


class Circles(Condition):
    def encode(self, board: Board) -> None:
        end = ends(board)
        for cell, clue in board.model.each(board.puzzle.clues):
            board.model.add(end[cell] if clue is END else -end[cell])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        tips = {cell for cell, n in shaded_neighbours(puzzle, solution).items() if n < 2}
        return all((cell in tips) == (clue is END) for cell, clue in puzzle.clues.items())


PATH = rule(
    "path",
    "Shade one snake: a path one cell wide, with two ends.",
    TwoEnds(),
    NoBlock(SHADED),
    Connected(SHADED),
)
APART = rule(
    "apart",
    "The snake does not touch itself, even at a corner, except round a bend.",
    CornersOnlyAtBends(),
)
CIRCLES = rule(
    "circles",
    "A black circle is an end. A white circle is on the snake, and is not an end.",
    CluesAre(SHADED),
    Circles(),
)
COUNTS = rule(
    "counts",
    "A number outside counts the shaded cells in its row or column.",
    Tally(SHADED, part=TOTALS),
)


def true_circles(puzzle: Puzzle, solution: Solution) -> list[tuple[Cell, Mark]]:
    return [(c, END if n < 2 else BODY) for c, n in shaded_neighbours(puzzle, solution).items()]


def _saved_circle(word: str) -> Mark | None:
    """The higher bits are a solver's."""
    return (None, BODY, END)[int(word) % 4]


_OUTSIDE = OutsideCodec(TOTALS)

SNAKE = Genre(
    name="snake",
    title="Snake",
    form=SHADING,
    key=KeyKind.SHADED,
    rules=(PATH, APART, CIRCLES, COUNTS),
    shortcuts=(Shortcut(_given_ends, rests_on=(TwoEnds(), Circles()), early=True),),
    examples=(
        Example(
            "b . . . .\n. . . . .\n. . . . w\n. . . . .\n. b . . .",
            parts={"outside": {"top": "3 . 3 . .", "left": ". 4 . 1 ."}},
        ),
    ),
    clue_kinds=(END, BODY),
    parts=(TOTALS,),
    validate=possible_totals,
    refute=unequal_totals,
    puzzlink=PuzzLink(("snake",), SavedAs(PEARLS + _OUTSIDE, _saved_circle, _OUTSIDE)),
    true_clues=true_circles,
    recipe=Recipe(
        placings.snake, thinned=False, depths=(5, 10, 20), sides=range(4, 13), efforts=(65, 220)
    ),
)
