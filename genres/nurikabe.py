"""Nurikabe: numbered islands in one sea."""

from collections.abc import Iterator

from genres.kit.declaring.checks import cells_with
from genres.kit.declaring.encoder import SHADED, UNSHADED, Encoder, shared
from genres.kit.declaring.forms.shading import SHADING
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Shortcut, rule
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.generate.pieces import archipelago
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.grid import Cell
from genres.kit.rules.cells import CluesAre, Connected, NoBlock, OneClueEach
from genres.kit.rules.counts import GroupSize
from genres.kit.rules.limits import numbers_between
from genres.kit.sat.constraints.areas import all_in_force
from genres.kit.sat.constraints.drainage import drains_to_first
from genres.kit.sat.constraints.flood import Members
from genres.kit.sat.constraints.island_rings import no_rings
from genres.kit.sat.constraints.islands import islands
from genres.kit.sat.constraints.large_areas import LargeArea, area_is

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

_ISLAND_RULES = CLUES_UNSHADED.conditions + ONE_CLUE.conditions + ISLAND_SIZE.conditions

LARGE_ISLAND = 12
"""From this size, an island has too many shapes for the search to try each."""
THIN_SEA = 0.36
"""Up to this share of the grid, the sea has so few cells to spare that counting them pays."""
_MOST_SEA = 100


@shared
def _islands(encoder: Encoder) -> list[Members]:
    return islands(encoder.model, encoder.grid, encoder.layer(UNSHADED), encoder.puzzle.numbers)


def _size_the_islands(encoder: Encoder) -> None:
    _islands(encoder)


def _plan_the_sea(encoder: Encoder) -> None:
    model, grid, sizes = encoder.model, encoder.grid, encoder.puzzle.numbers
    known = [size for size in sizes.values() if size is not None]
    sea = len(grid.cells) - sum(known)
    if max(known, default=0) >= LARGE_ISLAND:
        no_rings(model, grid, _islands(encoder))
    # Draining makes each guess dearer, and a large area takes many.
    if not any(isinstance(cuts, LargeArea) for cuts in model.lazy):
        drains_to_first(model, grid, encoder.layer(SHADED))
    if len(known) == len(sizes) and 0 <= sea <= min(THIN_SEA * len(grid.cells), _MOST_SEA):
        area_is(model, encoder.layer(SHADED), sea, all_in_force(model, sizes))


_ISLANDS = Shortcut(_size_the_islands, replaces=_ISLAND_RULES)
_SEA = Shortcut(_plan_the_sea, rests_on=ONE_SEA.conditions + _ISLAND_RULES)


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
    shortcuts=(_ISLANDS, _SEA),
    examples=(Example(". . 1 . .\n. . . . .\n. . . . 3\n4 . . . .\n. . . 2 ."),),
    clue_kinds=(Number,),
    validate=validate,
    refute=refute,
    form=SHADING,
    key=KeyKind.SHADED,
    puzzlink=PuzzLink(("nurikabe",), NUMBERS),
    true_clues=true_clues,
    vaguest_clue=Number(None),
    recipe=Recipe(archipelago, thinned=False, depths=(4, 7, 14), pace=0.5, efforts=(120, 170)),
)
