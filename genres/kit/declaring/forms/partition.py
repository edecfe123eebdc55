"""A division into regions, written as each cell's region, counted from 1 in reading order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.areas import Divided, division, enclosed
from genres.kit.declaring.forms.facts import Facts, reached
from genres.kit.declaring.forms.key import Entry, Key, Style, longest, tally
from genres.kit.declaring.forms.pad import LineKind, Pad
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.sat.model import Assignment, Visible
from genres.kit.shapes import Layers, borders, rim


def numbered(grid: Grid, labels: Mapping[Cell, object]) -> Solution:
    """The solution in which cells of one label make a region. A cell with none is a hole."""
    names: dict[object, str] = {}
    return {
        cell: names.setdefault(labels[cell], str(len(names) + 1)) if cell in labels else "."
        for cell in grid.cells
    }


def regions_in(solution: Solution) -> dict[str, list[Cell]]:
    """Each region's cells, by its text."""
    regions: dict[str, list[Cell]] = {}
    for cell, text in solution.items():
        regions.setdefault(text, []).append(cell)
    return regions


class WidthsKey(Key):
    kind: str = "widths"
    gives: str = "the number of cells from each border to the next"

    style = Style.WIDTHS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return tuple(len(list(run)) for _, run in groupby(cells, solution.__getitem__))


class Partition(Divided):
    penpa_tool = "combi", ["edgesub", 3]

    @property
    def keys(self) -> Sequence[Key]:
        widths, part = WidthsKey(), "run of cells with no border"
        if self.holes:
            widths = WidthsKey(gives=f"{widths.gives}, with any run of black cells as one part")
        return [widths, longest(widths, part), tally(widths, "parts that borders cut it into", len)]

    def visible(self, encoder: Encoder) -> Visible:
        walls = division(encoder)

        def read(holds: Assignment) -> Solution:
            return numbered(
                encoder.grid, {c: cells[0] for c, cells in walls.regions(holds).items()}
            )

        return replace(walls.written(), read=read)

    def pad(self, puzzle: Givens) -> Pad:
        return Pad(lines=LineKind.BORDERS, empty=None)

    def differences(self, first: Solution, second: Solution) -> list[Cell]:
        """One change renumbers every later region, so it is the cells' borders that count."""
        return [
            (row, col)
            for row, col in first
            if any(
                (first.get(near) == first[row, col]) != (second.get(near) == second[row, col])
                for near in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
            )
        ]

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        grid = puzzle.grid
        printed = rim(grid) | borders(grid, dict.fromkeys(puzzle.holes, True))
        return Layers(fence=borders(grid, solution) - printed)

    def decided(self, puzzle: Givens, facts: Facts, true: set[int]) -> Mapping[Cell, Cell | None]:
        """Regions are numbered in reading order, which is known only as far as they are whole."""
        whole = list(takewhile(set(enclosed(facts, true)).__contains__, puzzle.grid.cells))
        return dict.fromkeys(reached(whole, (mark for mark in facts.made(true) if not mark.holds)))


PARTITION = Partition()
