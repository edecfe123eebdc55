"""What a rule asks of its genre. A genre has the clues, parts and options that its rules need."""

from dataclasses import fields
from enum import Enum, auto
from typing import Any, ClassVar, TypeGuard

from genres.kit.declaring.parts.part import Part
from genres.kit.givens.clues import ClueKind, Symbol
from genres.kit.value import Value


class Option(Value):
    """A field of the puzzle besides its clues: one of `choices`, or else a count."""

    name: str
    default: int | str | None = None
    choices: tuple[str, ...] = ()


class Feature(Enum):
    REGIONS = auto()
    BOXES = auto()
    """Regions that may be left out where a Sudoku has usual ones."""
    DIAGONALS = auto()
    """A line along each long diagonal."""
    HOLES = auto()


class SolvedBy(Value):
    """Any one of these forms of solution."""

    what: str
    """Finishes "this rule is about ..."."""
    forms: tuple[type, ...]
    but: tuple[type, ...] = ()

    def suits(self, form: object) -> bool:
        return isinstance(form, self.forms) and not isinstance(form, self.but)


Need = ClueKind | Part[Any] | Option | Feature | SolvedBy


class Term(Value):
    """What a phrase means. It needs what its class `uses`, and all that its fields need."""

    uses: ClassVar[tuple[Need, ...]] = ()

    @property
    def needs(self) -> list[Need]:
        own = (getattr(self, each.name) for each in fields(self))
        inner = (t for value in own for t in (value if isinstance(value, tuple) else [value]))
        return [*self.uses, *(n for term in inner if isinstance(term, Term) for n in term.needs)]


def is_kind(need: object) -> TypeGuard[ClueKind]:
    return isinstance(need, Symbol | type)
