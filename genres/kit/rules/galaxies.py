"""Regions that look the same after a half turn about their dots."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.forms.pad import Pad, Spot
from genres.kit.declaring.forms.partition import Partition, regions_in
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.parts.dots import DOTS, cells_under, opposite
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution, cell_name
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.flood import Members
from genres.kit.sat.constraints.owners import joined_to, one_owner_each, walled_in
from genres.kit.sat.model import FALSE, TRUE


def dots_of(puzzle: Givens) -> list[Spot]:
    return sorted(DOTS.of(puzzle) or ())


@shared
def galaxies(encoder: Encoder) -> dict[Spot, Members]:
    """For each dot, the region of the first cell under it."""
    found: dict[Spot, Members] = {}
    for dot in dots_of(encoder.puzzle):
        first = cells_under(dot)[0]
        found[dot] = {
            cell: TRUE if cell == first else encoder.model.var() for cell in encoder.grid.cells
        }
        walled_in(encoder.model, division(encoder), found[dot])
        joined_to(encoder.model, encoder.grid, first, found[dot])
    return found


def _each(encoder: Encoder) -> Iterator[Spot]:
    by_cell = DOTS.by_place(encoder.puzzle)
    return (dot for _, dots in encoder.model.each(by_cell) for dot in dots)


class _OfDots(Condition):
    uses = SolvedBy("a division into regions", (Partition,)), DOTS
    part: ClassVar = DOTS
    """By which a walkthrough names its clues."""


class OneDotEach(_OfDots):
    def encode(self, encoder: Encoder) -> None:
        one_owner_each(encoder.model, encoder.grid.cells, galaxies(encoder).values())
        for dot in _each(encoder):
            encoder.model.clauses += [[galaxies(encoder)[dot][cell]] for cell in cells_under(dot)]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        touched = [{solution[cell] for cell in cells_under(dot)} for dot in dots_of(puzzle)]
        held = Counter(region for regions in touched for region in regions)
        return held == Counter(set(solution.values())) and len(held) == len(touched)

    def on_board(self, puzzle: Givens, pad: Pad) -> Pad:
        return replace(pad, seeds=[cells_under(dot)[0] for dot in dots_of(puzzle)], seeds_each=1)

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if not (dots := dots_of(puzzle)):
            yield Flaw(f"there are no dots; write {DOTS.how}")
        for cell, count in Counter(cell for dot in dots for cell in cells_under(dot)).items():
            if count > 1:
                yield Flaw("two dots touch this cell, and so would share a region; move one", cell)


class Symmetric(_OfDots):
    clue_fault = "would have no symmetric region"

    def encode(self, encoder: Encoder) -> None:
        for dot in _each(encoder):
            members = galaxies(encoder)[dot]
            for cell, member in members.items():
                encoder.model.add(-member, members.get(opposite(cell, dot), FALSE))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        regions = regions_in(solution)
        return all(
            solution.get(opposite(cell, dot)) == solution[cell]
            for dot in dots_of(puzzle)
            for cell in regions[solution[cells_under(dot)[0]]]
        )

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_within_reach, replaces=(OneDotEach(), self))

    def refute(self, puzzle: Givens) -> str | None:
        if not puzzle.obeys(OneDotEach()):
            return None
        left = set(puzzle.grid.cells).difference(*within_reach(puzzle).values())
        return f"no dot's region can reach {cell_name(min(left))}" if left else None


def within_reach(puzzle: Givens) -> dict[Spot, list[Cell]]:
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


def _within_reach(encoder: Encoder) -> None:
    """A cell and its opposite share one variable."""
    model, reach, found = encoder.model, within_reach(encoder.puzzle), []
    for dot in _each(encoder):
        members = dict.fromkeys(cells_under(dot), TRUE)
        for cell in reach[dot][len(members) :]:
            members[cell] = members.get(opposite(cell, dot)) or model.var()
        walled_in(model, division(encoder), members)
        joined_to(model, encoder.grid, reach[dot][0], members)
        found.append(members)
    one_owner_each(model, encoder.grid.cells, found)


RULES.word("each region holds one dot", OneDotEach(), "No border passes through a dot.")
RULES.word("each region looks the same after a half turn about its dot", Symmetric())
