"""Loops. Each is the outline of a cave shape, so the solver can reason from inside and outside."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations, compress, islice
from operator import neg
from typing import NamedTuple

from genres.kit.grid import Cell, Grid, Solution, Wall
from genres.kit.sat.constraints.connectivity import cave_shape
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.shading import Layer, ends, negated, new_layer
from genres.kit.sat.model import FALSE, TRUE, Assignment, Model, Visible


def edges_round(model: Model, inside: Layer, cell: Cell, count: int, when: int = TRUE) -> None:
    """If `when` holds, the outline of `inside` runs along `count` of the cell's four sides."""
    exactly(model, outline(model, inside, cell), count, when)


def outline(model: Model, inside: Layer, cell: Cell) -> list[int]:
    row, col = cell
    near = (row - 1, col), (row + 1, col), (row, col + 1), (row, col - 1)
    return [model.differ(inside[cell], inside.get(other, FALSE)) for other in near]


class Exits(NamedTuple):
    """For each side of a cell, the literal that says the loop leaves by it."""

    n: int
    s: int
    e: int
    w: int


NO_EXITS = Exits(FALSE, FALSE, FALSE, FALSE)


@dataclass(frozen=True)
class Loop:
    grid: Grid
    exits: Mapping[Cell, Exits]
    inside: Layer = field(default_factory=dict)
    """For each point where four cells meet, that the loop goes round it."""

    @property
    def links(self) -> list[int]:
        """One literal for every two cells that the loop could join."""
        return [link for _, s, e, _ in self.exits.values() for link in (s, e) if link != FALSE]

    @property
    def edges(self) -> dict[int, Wall]:
        """The cells that each step joins, for lines whose steps each have their own literal."""
        return {link: pair for pair in self.grid.pairs if (link := self.between(*pair)) != FALSE}

    def between(self, first: Cell, second: Cell) -> int:
        """The step between two neighbours, the left or upper one first."""
        return self.exits[first].e if first[0] == second[0] else self.exits[first].s

    def lanes(self, cell: Cell) -> tuple[tuple[list[int], int], tuple[list[int], int]]:
        """The steps down its column, then along its row, each with how many come before it."""
        (row, col), exits = cell, self.exits
        down = [exits[n, col].s for n in range(self.grid.rows - 1)]
        return (down, row), ([exits[row, n].e for n in range(self.grid.cols - 1)], col)

    def written(self, shaded: Layer | None = None) -> Visible:
        """The solution, with `#` in the shaded cells."""
        black = shaded or dict.fromkeys(self.exits, FALSE)

        def read(holds: Assignment) -> Solution:
            return {
                cell: "n" * (n in holds)
                + "s" * (s in holds)
                + "e" * (e in holds)
                + "w" * (w in holds)
                or ("#" if black[cell] in holds else ".")
                for cell, (n, s, e, w) in self.exits.items()
            }

        def spell(solution: Solution) -> dict[Cell, list[int]]:
            return {
                cell: [
                    literal if mark in solution[cell] else -literal
                    for mark, literal in zip("nsew#", (*exits, black[cell]), strict=True)
                    if literal != FALSE
                ]
                for cell, exits in self.exits.items()
            }

        return Visible(self.links + [b for b in black.values() if b != FALSE], read, spell)


def centre_loop(model: Model, grid: Grid, skipped: Layer | None = None) -> Loop:
    """One loop through the centres of cells, or none at all.

    Given `skipped`, the loop visits every cell but those.
    """
    loop = centre_loops(model, grid, skipped)
    at_most_one_loop(model, grid, loop)
    return loop


def at_most_one_loop(model: Model, grid: Grid, loop: Loop) -> None:
    cave_shape(model, Grid(grid.rows - 1, grid.cols - 1), loop.inside, may_be_empty=True)


def centre_loops(
    model: Model, grid: Grid, skipped: Layer | None = None, inside: Layer | None = None
) -> Loop:
    """Any number of such loops, which never meet."""
    # The points where four cells meet form a smaller grid, and each is inside a loop or not.
    inside = inside or new_layer(model, Grid(grid.rows - 1, grid.cols - 1))
    clauses, sides = model.clauses, _exits(model, grid, list(inside.values()))
    n, s, e, w = sides
    no_n, no_s, no_e, no_w = closed = [negated(side) for side in sides]
    # No crossing, and no dead end.
    for three in combinations(closed, 3):
        clauses += zip(*three, strict=True)
    if skipped is not None:
        no_n = no_s = no_e = no_w = [skipped[cell] for cell in grid.cells]
        may_skip = [literal != FALSE for literal in no_n]
        for side in closed:
            clauses += compress(zip(map(neg, no_n), side, strict=True), may_skip)
    for four in (no_n, s, e, w), (n, no_s, e, w), (n, s, no_e, w), (n, s, e, no_w):
        clauses += zip(*four, strict=True)
    return Loop(grid, dict(zip(grid.cells, map(Exits, n, s, e, w), strict=True)), inside)


def _exits(model: Model, grid: Grid, inside: list[int]) -> tuple[list[int], ...]:
    """Each cell's `n`, `s`, `e` and `w`. A loop runs between two points if just one is inside."""
    if not inside:
        return ([FALSE] * len(grid.cells),) * 4
    wide = grid.cols - 1
    links = iter(_differences(model, *ends(Grid(grid.rows - 1, wide), inside)))
    # Beyond the grid all is outside, so there a point is its own link.
    south: list[int] = []
    for start in range(0, len(inside), wide):
        south += inside[start], *islice(links, wide - 1), inside[start + wide - 1]
    east = [*inside[:wide], *links, *inside[-wide:]]
    for end in range(wide, len(grid.cells), grid.cols):
        east.insert(end, FALSE)
    edge = [FALSE] * grid.cols
    return edge + south, south + edge, east, [FALSE, *east[:-1]]


def _differences(model: Model, first: list[int], second: list[int]) -> Iterable[int]:
    """`Model.differ` of each pair. Where it has nothing to simplify, all are made at once."""
    if FALSE in first or FALSE in second:
        return list(map(model.differ, first, second))
    differs = list(model.vars(len(first)))
    not_first, not_second, alike = negated(first), negated(second), negated(differs)
    model.clauses += zip(alike, first, second, strict=True)
    model.clauses += zip(alike, not_first, not_second, strict=True)
    model.clauses += zip(differs, not_first, second, strict=True)
    model.clauses += zip(differs, first, not_second, strict=True)
    return differs
