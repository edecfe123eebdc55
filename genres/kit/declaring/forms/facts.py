"""The marks that a solver makes on paper, and the literals that stand for them."""

from collections.abc import Collection, Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from genres.kit.declaring.encoder import Encoder
from genres.kit.grid import Cell, Solution
from genres.kit.sat.model import TRUE, Visible


class Between(StrEnum):
    """What can stand between two cells."""

    LINE = auto()
    """From centre to centre."""
    BORDER = auto()
    """Along the side that they share. On the rim, one of the two is off the grid."""
    BRIDGE = auto()
    DOUBLE = auto()
    """A second bridge."""


class Fact(NamedTuple):
    """One mark of a solver's: that a cell has a text, or what stands between two cells."""

    cell: Cell
    text: str
    """As a solution writes it, or with `other`, a `Between`."""
    holds: bool = True
    """If not, the mark rules it out, as a dot or a cross does."""
    other: Cell | None = None
    """It comes after `cell` in reading order."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell, self.other) if self.other else (self.cell,)

    @property
    def denied(self) -> "Fact":
        return self._replace(holds=not self.holds)


class Facts:
    """A puzzle's possible marks, which its form lists."""

    def __init__(self, encoder: Encoder, solution: Solution) -> None:
        self.solution, self._model = solution, encoder.model
        self.of: dict[int, Fact] = {}
        self.literal: dict[Fact, int] = {}
        self.wanted: list[int] = []
        """The true literals that a finished grid shows."""
        self.notes: dict[int, None] = {}
        """True literals that only say what a cell is not, where it has one for each text."""
        self.twins: dict[int, int] = {}
        self.unseen: set[int] = set()
        """Variables that say which side of a loop a point is on, where only lines are drawn."""
        self.spelling: dict[Cell, list[int]] = {cell: [] for cell in encoder.grid.cells}
        """The wanted literals in and round each cell."""
        self.choosing: set[Cell] = set()
        """The cells that have notes."""

    @property
    def truths(self) -> list[int]:
        return [*self.wanted, *self.notes]

    def add(self, literal: int, fact: Fact, *, true: bool) -> int:
        """Gives the literal that it goes by."""
        if literal in self.of:  # A corner's two sides are one variable, but two marks.
            twin, literal = literal, self._model.var()
            self.twins[twin] = literal
            self._model.clauses += (twin, -literal), (-twin, literal)
        self._name(literal, fact)
        self.wanted.append(literal if true else -literal)
        for cell in fact.cells if fact.text in (Between.LINE, Between.BORDER) else [fact.cell]:
            self.spelling.get(cell, []).append(self.wanted[-1])
        return literal

    def add_visible(self, visible: Visible) -> None:
        cells_of: dict[int, list[Cell]] = {}
        for cell, literals in visible.spell(self.solution).items():
            for literal in literals:
                cells_of.setdefault(literal, []).append(cell)
        texts = visible.texts()
        for literal in (literal for literal in visible.literals if literal != TRUE):
            true = literal in cells_of
            match cells_of.get(literal) or cells_of.get(-literal):
                case [first, second]:
                    self.add(literal, Fact(first, Between.BORDER, True, second), true=true)
                case [cell]:
                    text = texts[literal][1] if texts else visible.read({literal})[cell]
                    self.add(literal, Fact(cell, text), true=true)
                case _:
                    self._name(literal, fact := Fact(*texts[literal]))
                    self.notes[-literal] = None
                    self.choosing.add(fact.cell)

    def spelt(self, true: set[int]) -> set[Cell]:
        """The cells that have all their marks."""
        return {cell for cell, own in self.spelling.items() if true.issuperset(own)}

    def made(self, true: set[int]) -> list[Fact]:
        return [self.of[literal] for literal in self.wanted if literal in true]

    def _name(self, literal: int, fact: Fact) -> None:
        self.of[literal], self.of[-literal] = fact, fact.denied
        self.literal[fact], self.literal[fact.denied] = literal, -literal


def reached(start: Collection[Cell], sides: Iterable[Fact]) -> dict[Cell, Cell]:
    """Each cell across those sides, with the nearest that it is reached from."""
    across: dict[Cell, list[Cell]] = {}
    for side in sides:
        for cell in side.cells:
            across.setdefault(cell, []).extend(side.cells)
    source, todo = {cell: cell for cell in start}, list(start)
    for cell in todo:
        for near in across.get(cell, ()):
            if near not in source:
                source[near] = source[cell]
                todo.append(near)
    return source
