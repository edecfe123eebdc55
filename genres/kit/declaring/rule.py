"""A rule is one value: a sentence, and conditions that each have an encoding and a plain check."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.parts.part import Part
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.given import Givens, Options
from genres.kit.givens.reading import LITERALLY, Claim
from genres.kit.grid import Cell, Solution
from genres.kit.sat.model import Assignment
from genres.kit.value import Value


class Snag(NamedTuple):
    """Marks that break a condition together, in a way that a solver sees at a glance."""

    condition: "Condition"
    literals: Sequence[int]
    words: str
    """As in "{0} would point at a black cell", where `{0}` names the first of its clues."""
    clues: Sequence[Cell] = ()


Watch = Callable[[int, Assignment], Snag | None]
"""Looks for a snag among the true literals, round the newest."""


class Condition(Value):
    """`encode` and the check share nothing but geometry, so that each can catch the other out."""

    fault: ClassVar[str] = ""
    """How a walkthrough says that it breaks, in words that are true however it does."""
    clue_fault: ClassVar[str] = ""
    """The same where one clue is to blame, to follow that clue's name."""

    @property
    def presumes(self) -> Collection["Condition"]:
        """Those of other rules that its clauses take for granted. A step names their rules too."""
        return ()

    def encode(self, encoder: Encoder) -> None:
        """Go through clues with `encoder.model.each`, which gives each its own switch."""
        raise NotImplementedError

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        raise NotImplementedError

    def snags(self, encoder: Encoder) -> Iterable[Snag | Watch] | None:
        """What a walkthrough argues from in place of its clauses, if no person would follow those.

        They need not be complete: what they miss takes a trial of several cases.
        """
        return None

    def fixes(self, puzzle: Givens) -> Mapping[Cell, str]:
        """Cells whose text it states outright, so that on the board they take no mark."""
        return {}

    def true_outside(self, puzzle: Givens, solution: Solution) -> Mapping[Cell, Clue]:
        """Each clue of its own that could stand beside the grid and keep the solution."""
        return {}


class Numeric(Condition):
    """What numbers say. It is checked by its claims, which the puzzle's reading judges."""

    only_bounds: ClassVar[bool] = False
    """A number is not a count but a limit to one, so a letter for it could not be deciphered."""

    def claims(self, puzzle: Givens, solution: Solution) -> Iterable[Claim]:
        raise NotImplementedError

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return puzzle.reading.fits(self.claims(puzzle, solution))


class Counting(Numeric):
    """Each number counts something. A subclass never sees how the number was written."""

    part: Part[Any] | None = field(default=None, kw_only=True)
    """Where the numbers stand, if not in the cells."""

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        """Clauses for the count being this number, which may be far out of range."""
        raise NotImplementedError

    def counts(
        self, puzzle: Givens, solution: Solution, places: Collection[Cell]
    ) -> Iterable[tuple[Cell, int]]:
        """Each place's count. A number with none is free, and with several may be any of them."""
        raise NotImplementedError

    def most(self, puzzle: Givens) -> int:
        """No count is larger."""
        return max(4, len(puzzle.grid.cells))

    def numbers(self, puzzle: Givens) -> Mapping[Cell, int | None]:
        if not self.part:
            return puzzle.numbers
        return self.part.numbers(value) if (value := self.part.of(puzzle)) else {}

    def encode(self, encoder: Encoder) -> None:
        model, most = encoder.model, self.most(encoder.puzzle)
        literal = encoder.puzzle.reading is LITERALLY
        for place, written in model.each(self._given(encoder.puzzle)):
            if literal:
                self.equals(encoder, place, written)
            else:
                self.equals_one_of(encoder, place, encoder.meanings((self, place), written, most))

    def equals_one_of(self, encoder: Encoder, place: Cell, meanings: Mapping[int, int]) -> None:
        """The count is the number whose literal holds. A subclass may share work between them."""
        for number, meant in meanings.items():
            with encoder.model.only_if(meant):
                self.equals(encoder, place, number)

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        given, truths = self._given(puzzle), dict[Cell, list[tuple[int]]]()
        for place, count in self.counts(puzzle, solution, given):
            truths.setdefault(place, []).append((count,))
        return (((given[place],), counts) for place, counts in truths.items())

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        if puzzle.reading is LITERALLY:  # For speed: most counts need no closer look.
            given = self._given(puzzle)
            if all(map(given.items().__contains__, self.counts(puzzle, solution, given))):
                return True
        return super().holds(puzzle, solution)

    def true_outside(self, puzzle: Givens, solution: Solution) -> Mapping[Cell, Clue]:
        places = self.part.outside_places(puzzle.grid) if self.part else ()
        counts = self.counts(puzzle, solution, places) if places else ()
        return {place: Number(count) for place, count in counts}

    def _given(self, puzzle: Givens) -> dict[Cell, int]:
        return {place: n for place, n in self.numbers(puzzle).items() if n is not None}


@dataclass(frozen=True)
class Rule:
    name: str
    text: str
    """What players read. It may hold an option in braces, such as `{stars}`."""
    when: Options = field(default_factory=dict, hash=False)
    """Applies only under these options."""
    conditions: tuple[Condition, ...] = ()
    about: Part[Any] | None = None
    """Applies only to a puzzle that has this part."""

    def applies(self, options: Options, parts: Collection[str] = ()) -> bool:
        return self.when.items() <= options.items() and (
            not self.about or self.about.field in parts
        )


def with_presumed(used: Iterable[Rule], in_force: Sequence[Rule]) -> list[Rule]:
    """These rules and all that they take for granted, in their genre's order."""
    found = list(used)
    for each in found:
        presumed = {other for condition in each.conditions for other in condition.presumes}
        found += [r for r in in_force if r not in found and presumed.intersection(r.conditions)]
    return [each for each in in_force if each in found]


def rule(
    name: str,
    text: str,
    *conditions: Condition,
    when: Options | None = None,
    about: Part[Any] | None = None,
) -> Rule:
    return Rule(name, text, when or {}, conditions, about)


@dataclass(frozen=True)
class Shortcut:
    """Clauses that only make the search faster, and may be false under other rules.

    They are used while every condition that they rest on or replace is in `Encoder.certain`.
    """

    encode: Callable[[Encoder], None]
    rests_on: tuple[Condition, ...] = ()
    replaces: tuple[Condition, ...] = ()
    """It says all that these do, so their own clauses are left out."""
    early: bool = False
    """It runs before the form's variables are made, to make leaner ones."""
