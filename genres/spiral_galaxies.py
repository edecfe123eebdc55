"""Spiral Galaxies: regions that look the same after a half turn about their dots."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from genres.kit.board import Board, shared
from genres.kit.coding.codec import WHOLE_GRID
from genres.kit.coding.stamps import Spot
from genres.kit.constraints.flood import Members
from genres.kit.constraints.owners import joined_to, one_owner_each, walled_in
from genres.kit.forms.areas import division
from genres.kit.forms.partition import PARTITION, regions_in
from genres.kit.generate.carving import GALAXIES
from genres.kit.genre import Example, Genre, GridLines, Look, PuzzLink, Recipe, Shortcut, rule
from genres.kit.givens import Givens
from genres.kit.grid import Cell, cell_name
from genres.kit.model import FALSE, TRUE
from genres.kit.parts.dots import DOT_CODES, DOTS, cells_under, opposite
from genres.kit.puzzle import Flaw, Puzzle, Solution
from genres.kit.rule import Condition


def dots_of(puzzle: Givens) -> list[Spot]:
    return sorted(DOTS.of(puzzle) or ())


@shared
def galaxies(board: Board) -> dict[Spot, Members]:
    """For each dot, the region of the first cell under it."""
    found: dict[Spot, Members] = {}
    for dot in dots_of(board.puzzle):
        first = cells_under(dot)[0]
        found[dot] = {
            cell: TRUE if cell == first else board.model.var() for cell in board.grid.cells
        }
        walled_in(board.model, division(board), found[dot])
        joined_to(board.model, board.grid, first, found[dot])
    return found


def _each(board: Board) -> Iterator[Spot]:
    by_cell: dict[Cell, list[Spot]] = {}
    for dot in dots_of(board.puzzle):
        by_cell.setdefault(cells_under(dot)[0], []).append(dot)
    return (dot for _, dots in board.model.each(by_cell) for dot in dots)


class _OfDots(Condition):
    part: ClassVar = DOTS
    """By which a walkthrough names its clues."""


class OneDotEach(_OfDots):
    def encode(self, board: Board) -> None:
        one_owner_each(board.model, board.grid, galaxies(board).values())
        for dot in _each(board):
            board.model.clauses += [[galaxies(board)[dot][cell]] for cell in cells_under(dot)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        touched = [{solution[cell] for cell in cells_under(dot)} for dot in dots_of(puzzle)]
        held = Counter(region for regions in touched for region in regions)
        return held == Counter(set(solution.values())) and len(held) == len(touched)


class Symmetric(_OfDots):
    clue_fault = "would have no symmetric region"

    def encode(self, board: Board) -> None:
        for dot in _each(board):
            members = galaxies(board)[dot]
            for cell, member in members.items():
                board.model.add(-member, members.get(opposite(cell, dot), FALSE))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        regions = regions_in(solution)
        return all(
            solution.get(opposite(cell, dot)) == solution[cell]
            for dot in dots_of(puzzle)
            for cell in regions[solution[cells_under(dot)[0]]]
        )


ONE_DOT = rule(
    "one-dot",
    "Divide the grid into regions that hold one dot each. No border passes through a dot.",
    OneDotEach(),
)
SYMMETRIC = rule(
    "symmetric",
    "Each region is symmetric: it looks the same after a half turn about its dot.",
    Symmetric(),
)


def reaches(puzzle: Givens) -> dict[Spot, list[Cell]]:
    """The cells that each dot could have, those under it first."""
    grid, found = puzzle.grid, {dot: cells_under(dot) for dot in dots_of(puzzle)}
    free = set(grid.cells).difference(*found.values())
    for dot, cells in found.items():
        seen = set(cells)
        for cell in cells:
            for near in grid.neighbours[cell]:
                if near in free and near not in seen and opposite(near, dot) in free:
                    seen.add(near)
                    cells.append(near)
    return found


def _within_reach(board: Board) -> None:
    """A cell and its opposite share one variable."""
    model, reach, found = board.model, reaches(board.puzzle), []
    for dot in _each(board):
        members = dict.fromkeys(cells_under(dot), TRUE)
        for cell in reach[dot][len(members) :]:
            members[cell] = members.get(opposite(cell, dot)) or model.var()
        walled_in(model, division(board), members)
        joined_to(model, board.grid, reach[dot][0], members)
        found.append(members)
    one_owner_each(model, board.grid, found)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    if not (dots := dots_of(puzzle)):
        yield Flaw(f"there are no dots; write {DOTS.how}")
    for cell, count in Counter(cell for dot in dots for cell in cells_under(dot)).items():
        if count > 1:
            yield Flaw("two dots touch this cell, and so would share a region; move one", cell)


def refute(puzzle: Puzzle) -> str | None:
    left = set(puzzle.grid.cells).difference(*reaches(puzzle).values())
    return f"no dot's region can reach {cell_name(min(left))}" if left else None


SPIRAL_GALAXIES = Genre(
    name="spiral-galaxies",
    title="Spiral Galaxies",
    aliases=("tentai-show", "tentaisho", "galaxies"),
    credit="First published by Nikoli (2001).",
    rules=(ONE_DOT, SYMMETRIC),
    shortcuts=(Shortcut(_within_reach, replaces=(OneDotEach(), Symmetric())),),
    examples=(Example(". . . o .\n. o . . .\n. . . o v\no v . . .\n. . . o ."),),
    clue_kinds=(),
    parts=(DOTS,),
    validate=validate,
    refute=refute,
    form=PARTITION,
    key="widths",
    look=Look(GridLines.DASHED),
    puzzlink=PuzzLink(("tentaisho",), DOT_CODES + WHOLE_GRID),
    penpa_tags=("spiralgalaxies",),
    recipe=Recipe(GALAXIES, thinned=False, depths=(0, 5, 12), pace=0.6, efforts=(1, 2)),
)
