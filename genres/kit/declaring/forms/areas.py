"""A division into regions, written as the size of each cell's region."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.digits import (
    ANY_NUMBERS,
    FilledCells,
    WhiteNumbersKey,
    stated_numbers,
    written_numbers,
)
from genres.kit.declaring.forms.facts import Between, Fact, Facts, reached
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.impasse import Impasse, broken_border
from genres.kit.declaring.forms.key import CellsKey, Key
from genres.kit.declaring.forms.pad import LineKind, Pad, number_keys
from genres.kit.declaring.rule import conditions_of
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.constraints.choices import Choices
from genres.kit.sat.constraints.division import Division
from genres.kit.sat.constraints.size_numbers import size_numbers
from genres.kit.sat.model import FALSE, TRUE, Visible
from genres.kit.shapes import Layers, borders

_MOST_CHOICES = 144 * 144
"""Where rules read the numbers, each cell has a variable for each size."""


@shared
def division(encoder: Encoder) -> Division:
    return Division(encoder.model, encoder.grid, encoder.puzzle.holes)


class Divided(Form):
    by_borders = takes_holes = True

    def leave_blank(self, encoder: Encoder, holes: Sequence[Cell]) -> None:
        """A division has walls round them from the start."""

    def explain(self, impasse: Impasse) -> str:
        return broken_border(impasse)


class Areas(Divided, FilledCells):
    penpa_tool = "number", ["1", 2]
    numbers_follow = sized = True

    @property
    def keys(self) -> Sequence[Key]:
        return [WhiteNumbersKey(plain=CellsKey()) if self.holes else CellsKey()]

    def top(self, puzzle: Givens) -> int:
        limits = (each.largest_region(puzzle) for each in conditions_of(puzzle))
        return min([len(puzzle.grid.cells), *filter(None, limits)])

    def choices(self, encoder: Encoder) -> Choices:
        puzzle, model, walls = encoder.puzzle, encoder.model, division(encoder)
        stated = stated_numbers(puzzle) if model.whole else {}
        top = self.top(puzzle)
        if stated:  # A region has a given, or lies among the blank cells.
            blank = puzzle.grid.groups(cell for cell in walls.cells if cell not in stated)
            top = min(top, max(1, *map(int, stated.values()), *map(len, blank)))
        sizes = size_numbers(model, walls, top)
        if encoder.certain:  # Implied by the rules that this form is founded on.
            model.clauses += [(sizes[c].get(int(n), FALSE),) for c, n in stated.items()]
            for (a, b), wall in walls.between.items():
                model.clauses += [(-wall, -sizes[a][n], -sizes[b][n]) for n in sizes[a]]
        written = {cell: {str(n): own[n] for n in own} for cell, own in sizes.items()}
        return {cell: written.get(cell, {".": TRUE}) for cell in puzzle.grid.cells}

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        most = _MOST_CHOICES // len(puzzle.grid.cells)
        if self.top(puzzle) > most and any(ANY_NUMBERS in c.needs for c in conditions_of(puzzle)):
            cure = f"add the rule “each region has at most {most} cells”, or use a smaller grid"
            yield Flaw(f"a grid this large needs a limit on numbers that rules compare; {cure}")

    def visible(self, encoder: Encoder) -> Visible:
        return division(encoder).written()

    def pad(self, puzzle: Givens) -> Pad:
        keys, fixed = number_keys(len(puzzle.grid.cells)), stated_numbers(puzzle)
        return replace(keys, fixed=fixed, paints=True, lines=LineKind.BORDERS, sizes=True)

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        return Layers(
            numbers=written_numbers(puzzle, solution),
            walls=borders(puzzle.grid, solution),
            tinted=_checkering(puzzle.grid, solution) if puzzle.look.checkered else frozenset(),
        )

    def decided(self, puzzle: Givens, facts: Facts, true: set[int]) -> Mapping[Cell, Cell | None]:
        joined = [mark for mark in facts.made(true) if not mark.holds]
        return {**reached(stated_numbers(puzzle), joined), **dict.fromkeys(enclosed(facts, true))}

    def implied(self, puzzle: Givens, marks: Sequence[Fact]) -> Iterator[Fact]:
        """A region's cells share a number, so two numbers say what lies between them."""
        if texts := {mark.cell: mark.text for mark in marks if mark.holds and not mark.other}:
            texts |= stated_numbers(puzzle)
            for a, b in puzzle.grid.pairs:
                if a in texts and b in texts:
                    yield Fact(a, Between.BORDER, texts[a] != texts[b], b)


def enclosed(facts: Facts, true: set[int]) -> list[Cell]:
    """The cells of the regions that are whole."""
    joined = [mark for mark in facts.made(true) if not mark.holds]
    unfinished = reached(facts.spelling.keys() - facts.spelt(true), joined)
    return [cell for cell in facts.spelling if cell not in unfinished]


def _checkering(grid: Grid, solution: Solution) -> frozenset[Cell]:
    """The rarer colour. It flips at every border, so each cell follows from one before it."""
    dark = {(0, 0): False}
    for row, col in grid.cells[1:]:
        before = (row, col - 1) if col else (row - 1, col)
        dark[row, col] = dark[before] != (solution[before] != solution[row, col])
    rarer = 2 * sum(dark.values()) <= len(dark)
    return frozenset(cell for cell in grid.cells if dark[cell] == rarer)


AREAS = Areas()
