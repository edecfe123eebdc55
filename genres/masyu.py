"""Masyu."""

from collections.abc import Iterator, Mapping

from genres.kit.declaring.checks import beside, loop_cells
from genres.kit.declaring.encoder import EMPTY, Encoder
from genres.kit.declaring.forms.loop import CENTRE_LOOP, track
from genres.kit.declaring.genre import (
    Example,
    Genre,
    GridLines,
    KeyKind,
    Look,
    PuzzLink,
    Recipe,
    Shortcut,
    rule,
)
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate import outlines
from genres.kit.givens.clues import Clue, Mark
from genres.kit.givens.coding.codes import PEARLS
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.loops import ONE_LOOP
from genres.kit.sat.constraints.loops import NO_EXITS


class Pearls(Condition):
    """What the loop does at each pearl of one colour that it passes through."""

    colour: Mark

    def encode(self, encoder: Encoder) -> None:
        model, exits, clues = encoder.model, track(encoder).exits, encoder.puzzle.clues
        for (row, col), _ in model.each({c: p for c, p in clues.items() if p is self.colour}):
            n, s, e, w = exits[row, col]
            # The loop carries straight on through the next cell
            nn, ss = exits.get((row - 1, col), NO_EXITS).n, exits.get((row + 1, col), NO_EXITS).s
            ee, ww = exits.get((row, col + 1), NO_EXITS).e, exits.get((row, col - 1), NO_EXITS).w
            if self.colour is Mark.WHITE_PEARL:
                model.clauses += (-n, -e), (-n, s), (n, -s), (-e, w), (e, -w)
                model.clauses += (-n, -nn, -ss), (-e, -ee, -ww)
            else:
                model.clauses += (-n, -s), (-e, -w), (-n, nn), (-s, ss), (-e, ee), (-w, ww)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        loop = loop_cells(solution)
        met = (
            cell for cell, pearl in puzzle.clues.items() if pearl is self.colour and cell in loop
        )
        return all(_pearl_for(loop, cell) is self.colour for cell in met)


EVERY_PEARL = rule("every-pearl", "The loop passes through every pearl.", CluesAre(~EMPTY))
WHITE = rule(
    "white",
    "It goes straight through a white pearl, and turns in the cell before it, after it, or both.",
    Pearls(Mark.WHITE_PEARL),
)
BLACK = rule(
    "black",
    "It turns on a black pearl, and goes straight through the cells before and after it.",
    Pearls(Mark.BLACK_PEARL),
)


def _through_pearls(encoder: Encoder) -> None:
    """A white pearl is passed down or across, and a black one once each way."""
    for cell, pearl in encoder.model.each(encoder.puzzle.clues):
        n, s, e, w = track(encoder).exits[cell]
        encoder.model.clauses += [(n, e)] if pearl is Mark.WHITE_PEARL else [(n, s), (e, w)]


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
    shortcuts=(
        Shortcut(_through_pearls, WHITE.conditions + BLACK.conditions, EVERY_PEARL.conditions),
    ),
    examples=(Example("b . . . .\n. . . b .\nw . . . .\n. . w w .\n. . . . ."),),
    clue_kinds=(Mark.WHITE_PEARL, Mark.BLACK_PEARL),
    form=CENTRE_LOOP,
    key=KeyKind.LOOP,
    look=Look(GridLines.DASHED),
    puzzlink=PuzzLink(
        ("mashu", "masyu", "pearl"),
        PEARLS,
        variant_flags={"f": "the loop visits every cell"},
    ),
    true_clues=true_clues,
    recipe=Recipe(outlines.centre_loop, clues=23, pace=0.3, efforts=(30, 85)),
)
