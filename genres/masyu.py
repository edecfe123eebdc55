"""Masyu."""

from collections.abc import Iterator, Mapping

from genres.kit.checks import beside, is_one_loop, loop_cells
from genres.kit.clues import Clue, Mark
from genres.kit.constraints.loops import NO_EXITS, centre_loop
from genres.kit.generate import outlines
from genres.kit.generate.recipe import Recipe
from genres.kit.genre import Body, Example, Form, Genre, KeyKind, Look, PuzzLink, Rule, Ruling
from genres.kit.grid import Cell
from genres.kit.model import FALSE, Model, Visible
from genres.kit.puzzle import Puzzle, Solution

ONE_LOOP = Rule(
    "one-loop",
    "Draw one closed loop through the centres of cells, moving up, down, left and right. "
    "It enters no cell twice.",
)
EVERY_PEARL = Rule("every-pearl", "The loop passes through every pearl.")
WHITE = Rule(
    "white",
    "It goes straight through a white pearl, and turns in the cell before it, after it, or both.",
)
BLACK = Rule(
    "black", "It turns on a black pearl, and goes straight through the cells before and after it."
)


def encode(model: Model, puzzle: Puzzle) -> Visible:
    # One loop
    loop = centre_loop(model, puzzle.grid)
    model.add(FALSE, *loop.links)

    for (row, col), pearl in model.each(puzzle.clues):
        n, s, e, w = loop.exits[row, col]
        # The loop carries straight on through the next cell
        nn = loop.exits.get((row - 1, col), NO_EXITS).n
        ss = loop.exits.get((row + 1, col), NO_EXITS).s
        ee = loop.exits.get((row, col + 1), NO_EXITS).e
        ww = loop.exits.get((row, col - 1), NO_EXITS).w

        if pearl is Mark.WHITE_PEARL:
            # White: down or across, with a turn at one end
            model.clauses += (n, e), (-n, -e), (-n, s), (n, -s), (-e, w), (e, -w)
            model.clauses += (-n, -nn, -ss), (-e, -ee, -ww)
        else:
            # Black: one way down and one across, each two cells long
            model.clauses += (n, s), (-n, -s), (e, w), (-e, -w)
            model.clauses += (-n, nn), (-s, ss), (-e, ee), (-w, ww)

    return loop.written()


def check(puzzle: Puzzle, solution: Solution) -> Iterator[Rule]:
    loop = loop_cells(solution)
    if not is_one_loop(loop):
        yield ONE_LOOP
    for cell, pearl in puzzle.clues.items():
        if cell not in loop:
            yield EVERY_PEARL
        elif _pearl_for(loop, cell) is not pearl:
            yield WHITE if pearl is Mark.WHITE_PEARL else BLACK


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    loop = loop_cells(solution)
    return ((cell, pearl) for cell in loop if (pearl := _pearl_for(loop, cell)))


def _pearl_for(loop: Mapping[Cell, str], cell: Cell) -> Mark | None:
    straight = ("ns", "ew")
    carries_on = all(loop.get(beside(cell, side)) in straight for side in loop[cell])
    if loop[cell] in straight:
        return None if carries_on else Mark.WHITE_PEARL
    return Mark.BLACK_PEARL if carries_on else None


MASYU = Genre(
    name="masyu",
    title="Masyu",
    credit="First published by Nikoli.",
    rules=(ONE_LOOP, EVERY_PEARL, WHITE, BLACK),
    examples=(Example("b . . . .\n. . . b .\nw . . . .\n. . w w .\n. . . . ."),),
    clue_kinds=(Mark.WHITE_PEARL, Mark.BLACK_PEARL),
    form=Form.CENTRE_LOOP,
    key=KeyKind.LOOP,
    look=Look(Ruling.DASHED),
    puzzlink=PuzzLink(
        ("mashu", "masyu", "pearl"),
        Body.PEARLS,
        variant_flags={"f": "the loop visits every cell"},
    ),
    encode=encode,
    check=check,
    true_clues=true_clues,
    recipe=Recipe(outlines.centre_loop, pace=0.3),
)
