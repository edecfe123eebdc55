"""Loops. Each is the outline of a cave shape, so the solver can reason from inside and outside."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from genres.kit.constraints.connectivity import cave_shape
from genres.kit.constraints.counting import exactly
from genres.kit.constraints.shading import Layer, new_layer
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.model import FALSE, TRUE, Assignment, Model, Visible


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
    exits: Mapping[Cell, Exits]
    inside: Layer = field(default_factory=dict)
    """For each point where four cells meet, that the loop goes round it."""

    @property
    def links(self) -> list[int]:
        """One literal for every two cells that the loop could join."""
        return [link for _, s, e, _ in self.exits.values() for link in (s, e) if link != FALSE]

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
    exits: dict[Cell, Exits] = {}
    for row, col in grid.cells:
        below_right = inside.get((row, col), FALSE)
        n, s, e, w = exits[row, col] = Exits(
            exits.get((row - 1, col), NO_EXITS).s,
            model.differ(below_right, inside.get((row, col - 1), FALSE)),
            model.differ(below_right, inside.get((row - 1, col), FALSE)),
            exits.get((row, col - 1), NO_EXITS).e,
        )
        if skipped is None and n == s == e == w == FALSE:
            continue
        # No crossing, and no dead end.
        model.clauses += (-n, -s, -e), (-n, -s, -w), (-n, -e, -w), (-s, -e, -w)
        if skipped is None:
            model.clauses += (-n, s, e, w), (n, -s, e, w), (n, s, -e, w), (n, s, e, -w)
        else:
            off = skipped[row, col]
            model.clauses += (-off, -n), (-off, -s), (-off, -e), (-off, -w)
            model.clauses += (off, s, e, w), (n, off, e, w), (n, s, off, w), (n, s, e, off)
    return Loop(exits, inside)
