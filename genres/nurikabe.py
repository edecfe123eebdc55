"""Nurikabe: numbered islands in one sea."""

from collections.abc import Iterator

from genres.kit.board import SHADED, UNSHADED
from genres.kit.checks import cells_with
from genres.kit.clues import Clue, Number
from genres.kit.coding.codes import NUMBERS
from genres.kit.constraints.islands import islands
from genres.kit.forms.shading import SHADING
from genres.kit.generate.pieces import archipelago
from genres.kit.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Shortcut, rule
from genres.kit.grid import Cell
from genres.kit.limits import numbers_between
from genres.kit.puzzle import Flaw, Puzzle, Solution
from genres.kit.rules.cells import CluesAre, Connected, NoBlock, OneClueEach, draining
from genres.kit.rules.counts import GroupSize

ONE_SEA = rule(
    "one-sea", "Shade some cells so that all shaded cells are connected.", Connected(SHADED)
)
NO_POOLS = rule("no-pools", "No 2x2 block is entirely shaded.", NoBlock(SHADED))
CLUES_UNSHADED = rule("clues-unshaded", "Clues are never shaded.", CluesAre(UNSHADED))
ONE_CLUE = rule(
    "one-clue",
    "Each group of unshaded cells, an island, holds exactly one clue.",
    OneClueEach(UNSHADED),
)
ISLAND_SIZE = rule("island-size", "A number counts the cells of its island.", GroupSize(UNSHADED))

_ISLANDS = Shortcut(
    lambda board: islands(board.model, board.grid, board.layer(UNSHADED), board.puzzle.numbers),
    replaces=CLUES_UNSHADED.conditions + ONE_CLUE.conditions + ISLAND_SIZE.conditions,
)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    return numbers_between(puzzle, 1, len(puzzle.grid.cells), "is the size of an island")


def refute(puzzle: Puzzle) -> str | None:
    land, cells = sum(size or 1 for size in puzzle.numbers.values()), len(puzzle.grid.cells)
    if land > cells:
        return f"its islands need {land} cells, and the grid has {cells}"
    if land == cells and len(puzzle.clues) > 1:
        return f"its islands need all {cells} cells, which leaves no sea between them"
    return None


def true_clues(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    """An island has room for one clue only, so where it has one, only that cell can change."""
    for island in puzzle.grid.groups(sorted(cells_with(solution, "."))):
        for cell in [cell for cell in island if cell in puzzle.clues] or island:
            yield cell, Number(len(island))


NURIKABE = Genre(
    name="nurikabe",
    title="Nurikabe",
    credit="First published by Nikoli.",
    rules=(ONE_SEA, NO_POOLS, CLUES_UNSHADED, ONE_CLUE, ISLAND_SIZE),
    shortcuts=(_ISLANDS, draining(Connected(SHADED))),
    examples=(Example(". . 1 . .\n. . . . .\n. . . . 3\n4 . . . .\n. . . 2 ."),),
    clue_kinds=(Number,),
    validate=validate,
    refute=refute,
    form=SHADING,
    key=KeyKind.SHADED,
    puzzlink=PuzzLink(("nurikabe",), NUMBERS),
    true_clues=true_clues,
    vaguest_clue=Number(None),
    recipe=Recipe(archipelago, thinned=False, pace=0.5),
)
