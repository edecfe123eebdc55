"""Snake."""

from itertools import combinations

from genres.kit.declaring.encoder import SHADED, Encoder, shared
from genres.kit.declaring.forms.shading import SHADING
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Shortcut, rule
from genres.kit.declaring.parts.outside import TOTALS, OutsideCodec
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.rule import Condition
from genres.kit.generate import placings
from genres.kit.givens.clues import Mark
from genres.kit.givens.coding.codes import PEARLS
from genres.kit.givens.coding.saved_cells import SavedAs
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CluesAre, Connected, NoBlock
from genres.kit.rules.counts import Tally
from genres.kit.rules.totals import possible_totals, unequal_totals
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.shading import Layer, new_layer, no_checkerboard
from genres.kit.sat.model import FALSE, TRUE

END, BODY = Mark.BLACK_PEARL, Mark.WHITE_PEARL


@shared
def ends(encoder: Encoder) -> Layer:
    """The shaded cells that have fewer than two shaded neighbours."""
    return _ends(encoder, new_layer(encoder.model, encoder.grid))


def _ends(encoder: Encoder, end: Layer) -> Layer:
    shaded, clauses = encoder.layer(SHADED), encoder.model.clauses
    for cell, neighbours in encoder.grid.neighbours.items():
        near, here, tip = [shaded[n] for n in neighbours], shaded[cell], end[cell]
        clauses += [(-here, tip, *rest) for rest in combinations(near, max(0, len(near) - 1))]
        if tip != FALSE:
            clauses += [(-tip, here), *((-tip, -a, -b) for a, b in combinations(near, 2))]
    return end


def _given_ends(encoder: Encoder) -> None:
    """With both ends given, no other cell is one."""
    given = [cell for cell, clue in encoder.puzzle.clues.items() if clue is END]
    if len(given) == 2:
        known = dict.fromkeys(encoder.grid.cells, FALSE) | dict.fromkeys(given, TRUE)
        encoder.made[ends] = _ends(encoder, known)


def shaded_neighbours(puzzle: Givens, solution: Solution) -> dict[Cell, int]:
    """Of each shaded cell."""
    cells = SHADED.cells(solution)
    return {cell: len(cells.intersection(puzzle.grid.neighbours[cell])) for cell in sorted(cells)}


class TwoEnds(Condition):
    """Two shaded cells have one shaded neighbour, and the rest have two."""

    def encode(self, encoder: Encoder) -> None:
        model, shaded, end = encoder.model, encoder.layer(SHADED), ends(encoder)
        for cell, neighbours in encoder.grid.neighbours.items():
            near, off = [shaded[n] for n in neighbours], -shaded[cell]
            model.clauses += [(off, -a, -b, -c) for a, b, c in combinations(near, 3)]
            if end[cell] != FALSE:
                model.add(off, *near)
        exactly(model, [literal for literal in end.values() if literal != FALSE], 2)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return [n for n in shaded_neighbours(puzzle, solution).values() if n != 2] == [1, 1]


class CornersOnlyAtBends(Condition):
    fault = "the snake would touch itself at a corner"

    def encode(self, encoder: Encoder) -> None:
        no_checkerboard(encoder.model, encoder.grid, encoder.layer(SHADED))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        blocks = ("".join(solution[cell] for cell in square) for square in puzzle.grid.squares)
        return {"#..#", ".##."}.isdisjoint(blocks)


class Circles(Condition):
    def encode(self, encoder: Encoder) -> None:
        end = ends(encoder)
        for cell, clue in encoder.model.each(encoder.puzzle.clues):
            encoder.model.add(end[cell] if clue is END else -end[cell])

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
