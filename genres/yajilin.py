"""Yajilin."""

from collections.abc import Iterator
from itertools import product

from genres.kit.declaring.encoder import EMPTY, SHADED, Encoder
from genres.kit.declaring.forms.loop import SHADED_LOOP, beside_track, track
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Shortcut, rule
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate.outlines import shaded_loop
from genres.kit.givens.clues import Clue, Count, Mark
from genres.kit.givens.coding.codes import ARROWS
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Direction
from genres.kit.rules.cells import Apart, CluesAre
from genres.kit.rules.counts import Tally
from genres.kit.rules.limits import may_mean
from genres.kit.rules.loops import OneLoop
from genres.kit.sat.constraints.loops import centre_loops
from genres.kit.sat.model import FALSE, TRUE


class FillsTheRest(Condition):
    """Every cell is a clue, shaded, or on the loop."""

    def encode(self, encoder: Encoder) -> None:
        shaded, clues = encoder.layer(SHADED), encoder.puzzle.clues
        exits = track(encoder).exits
        encoder.model.clauses += [(shaded[c], *exits[c]) for c in exits if c not in clues]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return EMPTY.cells(solution) <= puzzle.clues.keys()


class AlongArrow(Tally):
    def numbers(self, puzzle: Givens) -> dict[Cell, int]:
        return {cell: clue.value for cell, clue in puzzle.clues.items() if isinstance(clue, Count)}

    def scope(self, puzzle: Givens, place: Cell) -> list[Cell]:
        clue = puzzle.clues[place]
        assert isinstance(clue, Count)
        return puzzle.grid.ray(place, clue.direction)


APART = rule("apart", "Shade some cells. No two shaded cells share an edge.", Apart(SHADED))
# As on puzz.link, a board that leaves no cell for the loop needs none.
ONE_LOOP = rule(
    "one-loop",
    "Draw one closed loop through the centres of all the cells that are neither shaded nor clues, "
    "moving up, down, left and right. It enters no cell twice.",
    OneLoop(or_none=True),
    FillsTheRest(),
)
CLUES_CLEAR = rule(
    "clues-clear", "Clue cells are not shaded, and the loop does not enter them.", CluesAre(EMPTY)
)
COUNT = rule(
    "count",
    "A number counts the shaded cells along its arrow, all the way to the edge of the grid.",
    AlongArrow(SHADED),
)


def _skip_shaded_and_clues(encoder: Encoder) -> None:
    model, clues = encoder.model, encoder.puzzle.clues
    shaded = {cell: FALSE if cell in clues else model.var() for cell in encoder.grid.cells}
    encoder.made[beside_track] = shaded
    encoder.made[track] = centre_loops(model, encoder.grid, shaded | dict.fromkeys(clues, TRUE))


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    shaded = SHADED.cells(solution)
    for cell, way in product(puzzle.clues, Direction):
        yield cell, Count(len(shaded.intersection(puzzle.grid.ray(cell, way))), way)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    for cell, clue in puzzle.clues.items():
        if isinstance(clue, Count):
            most = (len(puzzle.grid.ray(cell, clue.direction)) + 1) // 2
            if not may_mean(puzzle, clue.value, 0, most):
                cure = "lower the number or turn the arrow"
                yield Flaw(f"{clue} points where at most {most} shaded cells fit: {cure}", cell)


YAJILIN = Genre(
    name="yajilin",
    title="Yajilin",
    aliases=("yajirin",),
    credit="First published by Nikoli.",
    rules=(APART, ONE_LOOP, CLUES_CLEAR, COUNT),
    shortcuts=(
        Shortcut(_skip_shaded_and_clues, replaces=(FillsTheRest(), CluesAre(EMPTY)), early=True),
    ),
    examples=(Example(". . . . .\n. 1> . . .\n. . . . .\n. . 1^ . .\n. . . . ."),),
    clue_kinds=(Count, Mark.UNKNOWN),
    validate=validate,
    form=SHADED_LOOP,
    key=KeyKind.LOOP,
    puzzlink=PuzzLink(
        ("yajilin", "yajirin"),
        ARROWS,
        harmless_flags="b",
        variant_flags={"o": "shaded cells lie outside the loop"},
    ),
    true_clues=true_clues,
    vaguest_clue=Mark.UNKNOWN,
    recipe=Recipe(shaded_loop, thinned=False, depths=(5, 9, 18), pace=0.5, efforts=(130, 170)),
)
