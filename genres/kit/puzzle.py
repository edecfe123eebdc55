"""A puzzle, and what a solution to one looks like."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from genres.kit.clues import Clue, Number
from genres.kit.grid import Cell, Grid, Wall

if TYPE_CHECKING:
    from genres.kit.genre import Genre

Solution = Mapping[Cell, str]
"""Every cell's text: `#` or `.`, a number, a loop's sides, as the genre's `Form` says."""

Options = Mapping[str, int | str]


@dataclass(frozen=True)
class Puzzle:
    genre: Genre
    grid: Grid
    clues: Mapping[Cell, Clue] = field(default_factory=dict)
    regions: Mapping[Cell, int] | None = None
    """Each cell's region, numbered from 0 in reading order."""
    options: Options = field(default_factory=dict)
    """A value for each of the genre's options."""
    walls: frozenset[Wall] = frozenset()
    """Given borders, which need not enclose anything."""

    @property
    def numbers(self) -> dict[Cell, int | None]:
        return {cell: clue.value for cell, clue in self.clues.items() if isinstance(clue, Number)}

    @property
    def region_cells(self) -> list[list[Cell]]:
        found: dict[int, list[Cell]] = {}
        for cell, region in (self.regions or {}).items():
            found.setdefault(region, []).append(cell)
        return list(found.values())

    @property
    def houses(self) -> list[list[Cell]]:
        """Every row, column and region."""
        return self.grid.all_rows + self.grid.all_columns + self.region_cells

    @property
    def rules(self) -> list[str]:
        about_walls = [rule.text] if self.walls and (rule := self.genre.wall_rule) else []
        return self.genre.rule_sentences(self.options) + about_walls


@dataclass(frozen=True)
class Flaw:
    """Something in a puzzle's text that its genre cannot have, and the cure."""

    message: str
    cell: Cell | None = None
    field: str = "grid"


class InvalidPuzzleError(ValueError):
    def __init__(self, flaws: list[Flaw]) -> None:
        super().__init__(flaws)
        self.flaws = flaws
