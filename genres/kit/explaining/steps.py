"""What a walkthrough is made of. These are plain values, which need no solver to read or draw."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from genres.kit.declaring.forms.facts import Between, Fact
from genres.kit.grid import Cell

__all__ = ["Between", "Fact", "Method", "Step", "Walkthrough"]


class Method(StrEnum):
    """How a step is seen, from the easiest."""

    DIRECT = auto()
    LOOK_AHEAD = auto()
    """The opposite breaks a rule within a few marks."""
    TRIAL = auto()
    """The opposite breaks a rule in the end."""
    CASES = auto()
    """The opposite leads to several cases, and each breaks a rule."""


@dataclass(frozen=True, kw_only=True)
class Step:
    facts: tuple[Fact, ...]
    """The marks that it adds."""
    cells: Mapping[Cell, str]
    """The cells that those decide, as the solution writes them. It may only rule things out."""
    clues: tuple[Cell, ...]
    """The places of the clues that it reads, some perhaps off the grid. The rest could be `?`."""
    rules: tuple[str, ...]
    """The names of the rules that it needs."""
    premises: tuple[Fact, ...]
    """The earlier marks that it needs."""
    area: tuple[Cell, ...] = ()
    """The rows, regions or cages that it is about."""
    method: Method = Method.DIRECT
    trial: tuple[Fact, ...] = ()
    """What is supposed, and then each mark that follows from it."""
    breaks: tuple[Cell, ...] = ()
    """Where the trial fails."""
    where: str
    """A first hint: where to look."""
    why: str
    """A second hint: the rules to use there. Neither gives away a mark."""
    text: str
    """The whole argument."""

    @property
    def depth(self) -> int:
        """How many marks a solver must hold in mind."""
        return len(self.trial)


@dataclass(frozen=True)
class Walkthrough:
    start: tuple[Fact, ...]
    """The marks that the clues state outright, and any that a player had made."""
    steps: tuple[Step, ...]

    def before(self, index: int) -> list[Fact]:
        """Every mark on the board as that step begins."""
        return [*self.start, *(fact for step in self.steps[:index] for fact in step.facts)]
