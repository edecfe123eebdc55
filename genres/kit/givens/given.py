"""What a setter gives. Rules, forms and parts see this much of a puzzle, and never its genre."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from genres.kit.givens.clues import Clue, ClueKind, Count, Number, is_of
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Grid
from genres.kit.shapes import Look

C = TypeVar("C")
Options = Mapping[str, int | str]


class Givens:
    grid: Grid
    clues: Mapping[Cell, Clue]
    regions: Mapping[Cell, int] | None
    """Each cell's region, numbered from 0 in reading order."""
    options: Options
    """A value for each of the genre's options."""
    parts: Mapping[str, Any]
    """All else, by its field in a file. `Part.of` gives one its type."""

    @property
    def reading(self) -> Reading:
        raise NotImplementedError

    @property
    def look(self) -> Look:
        raise NotImplementedError

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def form(self) -> object:
        raise NotImplementedError

    @cached_property
    def conditions(self) -> Sequence[object]:
        """Those of the rules in force."""
        raise NotImplementedError

    @cached_property
    def holes(self) -> Set[Cell]:
        """The cells that are no part of the grid."""
        raise NotImplementedError

    def with_clues(self, clues: Mapping[Cell, Clue]) -> Self:
        raise NotImplementedError

    def with_part(self, field: str, value: object) -> Self:
        raise NotImplementedError

    def obeys(self, *conditions: object) -> bool:
        return all(condition in self.conditions for condition in conditions)

    @cached_property
    def arrows(self) -> Mapping[Cell, Count]:
        """The numbers that point one way."""
        faces = ((cell, clue.face) for cell, clue in self.clues.items())
        return {cell: face for cell, face in faces if isinstance(face, Count)}

    def cells_of(self, kind: ClueKind | None) -> Collection[Cell]:
        """Those with a clue of this kind, or of any."""
        return [c for c, clue in self.clues.items() if is_of(clue, kind)] if kind else self.clues

    @property
    def numbers(self) -> dict[Cell, int | None]:
        return self._numbers.copy()

    @cached_property
    def _numbers(self) -> dict[Cell, int | None]:
        return {cell: clue.value for cell, clue in self.clues.items() if isinstance(clue, Number)}

    def clues_of(self, kind: type[C]) -> dict[Cell, C]:
        return {cell: clue for cell, clue in self.clues.items() if isinstance(clue, kind)}

    @property
    def region_cells(self) -> list[list[Cell]]:
        return [*map(list, self._region_cells)]

    @cached_property
    def _region_cells(self) -> list[list[Cell]]:
        found: dict[int, list[Cell]] = {}
        for cell, region in (self.regions or {}).items():
            found.setdefault(region, []).append(cell)
        return list(found.values())

    @property
    def rooms(self) -> dict[Cell, list[Cell]]:
        """Each region, by its first cell."""
        return {cells[0]: cells for cells in self.region_cells}

    @cached_property
    def room_of(self) -> Mapping[Cell, Sequence[Cell]]:
        return {cell: room for room in self.region_cells for cell in room}

    @property
    def houses(self) -> list[list[Cell]]:
        """Every row, column and region."""
        return self.grid.all_rows + self.grid.all_columns + self.region_cells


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


def refuse(flaws: Iterable[Flaw]) -> None:
    if found := list(flaws):
        raise InvalidPuzzleError(found)
