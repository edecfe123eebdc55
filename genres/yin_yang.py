"""Yin-Yang."""

from collections.abc import Iterator
from itertools import pairwise

from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder
from genres.kit.declaring.forms.stones import STONES
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Shortcut, rule
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.generate.refills import any_filling
from genres.kit.givens.clues import Clue, Mark
from genres.kit.givens.coding.codes import PEARLS
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import CluesAre, Connected, NoBlock
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.constraints.shading import no_checkerboard

BLACK, WHITE = SHADED, UNSHADED

GIVENS = rule(
    "givens",
    "Put a black or a white circle in every empty cell. Black ones count as shaded.",
    CluesAre(BLACK, Mark.BLACK_PEARL),
    CluesAre(WHITE, Mark.WHITE_PEARL),
)
CONNECTED = rule(
    "connected",
    "The cells of each colour form one connected area.",
    Connected(BLACK),
    Connected(WHITE),
)
NO_2X2 = rule("no-2x2", "No 2x2 block is all one colour.", NoBlock(BLACK), NoBlock(WHITE))


def _never_crossing(encoder: Encoder) -> None:
    """The colours would have to cross if they alternated round a 2x2 block, or round the edge."""
    model, grid, black = encoder.model, encoder.grid, encoder.layer(BLACK)
    no_checkerboard(model, grid, black)
    if min(grid.rows, grid.cols) > 1:
        rows, columns = grid.all_rows, grid.all_columns
        ring = rows[0] + columns[-1][1:] + rows[-1][-2::-1] + columns[0][-2::-1]
        starts = model.vars(len(ring) - 1)
        steps = zip(pairwise(ring), starts, strict=True)
        model.clauses += [(black[a], -black[b], start) for (a, b), start in steps]
        at_most_one(model, starts)


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    for cell, text in solution.items():
        yield cell, Mark.BLACK_PEARL if text == "#" else Mark.WHITE_PEARL


YIN_YANG = Genre(
    name="yin-yang",
    title="Yin-Yang",
    aliases=("yinyang", "shiromaru-kuromaru"),
    rules=(GIVENS, CONNECTED, NO_2X2),
    shortcuts=(Shortcut(_never_crossing, CONNECTED.conditions),),
    examples=(Example(". w . b .\nw . . . .\n. . b b .\n. . . . b\n. w . . ."),),
    clue_kinds=(Mark.WHITE_PEARL, Mark.BLACK_PEARL),
    form=STONES,
    key=KeyKind.SHADED,
    puzzlink=PuzzLink(("yinyang",), PEARLS),
    true_clues=true_clues,
    recipe=Recipe(any_filling, clues=30, pace=0.5, efforts=(24, 32)),
)
