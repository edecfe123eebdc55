"""What can be written in a cell. `str(clue)` is its notation in a contest file."""

from dataclasses import dataclass
from enum import Enum

from genres.kit.grid import Direction


@dataclass(frozen=True)
class Number:
    value: int | None
    """None is `?`: a clue whose number is not given."""

    def __str__(self) -> str:
        return "?" if self.value is None else str(self.value)


@dataclass(frozen=True)
class Arrow:
    direction: Direction

    def __str__(self) -> str:
        return self.direction.value


@dataclass(frozen=True)
class Count:
    """A number with an arrow, such as `2>`."""

    value: int
    direction: Direction

    def __str__(self) -> str:
        return f"{self.value}{self.direction.value}"


@dataclass(frozen=True)
class Runs:
    """One to four lengths in a cell, such as `1,3`; None is `?`."""

    lengths: tuple[int | None, ...]

    def __str__(self) -> str:
        return ",".join(str(Number(length)) for length in self.lengths)


class Mark(Enum):
    SHADED = "#"
    WHITE_PEARL = "w"
    BLACK_PEARL = "b"
    UNKNOWN = "?"
    """A clue cell that says nothing, in a genre whose clues are not plain numbers."""

    def __str__(self) -> str:
        return self.value


Clue = Number | Arrow | Count | Runs | Mark
ClueKind = type[Number] | type[Arrow] | type[Count] | type[Runs] | Mark
