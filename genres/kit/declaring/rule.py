"""A rule is one value: a sentence, and conditions that each bring all that follows from them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, ClassVar, NamedTuple, cast

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.facts import Facts
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.pad import Pad
from genres.kit.declaring.needs import Term, is_kind
from genres.kit.declaring.parts.part import Part
from genres.kit.givens.clues import Clue, ClueKind
from genres.kit.givens.given import Flaw, Givens, Options
from genres.kit.givens.reading import Claim, Reading
from genres.kit.grid import Cell, Solution
from genres.kit.sat.model import Assignment

Offer = tuple[Cell, Clue]


class Snag(NamedTuple):
    """Marks that break a condition together, in a way that a solver sees at a glance."""

    condition: "Condition"
    literals: Sequence[int]
    words: str
    """As in "{0} would point at a black cell", where `{0}` names the first of its clues."""
    clues: Sequence[Cell] = ()
    leans_on: Sequence["Condition"] = ()


Watch = Callable[[int, Assignment], Snag | None]
"""Looks for a snag among the true literals, round the newest."""


class Condition(Term):
    """`encode` and `holds` share nothing but geometry, so that each can catch the other out.

    The rest is optional. What it says must be true whatever other rules there are: ask
    `puzzle.obeys` or `encoder.certain` before leaning on one.
    """

    fault: ClassVar[str] = ""
    """How a walkthrough says that it breaks, in words that are true however it does."""
    clue_fault: ClassVar[str] = ""
    """The same where one clue is to blame, to follow that clue's name."""
    is_vague: ClassVar[bool] = False
    """Those words do not say how. A step first tells the marks that have a plainer reason."""
    on_sight: ClassVar[bool] = False
    """What it says is on the board from the start, so it is never at fault."""
    takes_holes: ClassVar[bool] = False
    """It means what one would expect in a grid with holes, which are in no state."""
    counts_clues: ClassVar[bool] = False
    """It minds which cells have a clue, so that adding or removing one makes another puzzle."""

    @property
    def presumes(self) -> Collection["Condition"]:
        """Those of other rules that its clauses take for granted. A genre must have them too."""
        return ()

    def encode(self, encoder: Encoder) -> None:
        """Go through clues with `encoder.model.each`, which gives each its own switch."""
        raise NotImplementedError

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        raise NotImplementedError

    def shortcuts(self) -> Iterable["Shortcut"]:
        """Those that pay where it is in force. Each is used only where all it rests on is too."""
        return ()

    def explain(self, impasse: Impasse) -> str:
        """How the marks break it, to follow "or". Empty unless that is sure.

        This gives its `fault`. A subclass may look at the marks, and say more.
        """
        words = {(c.fault, c.clue_fault) for c in cast("Iterable[Condition]", impasse.suspects)}
        if self not in impasse.suspects or len(words) > 1 or len(impasse.clues) > 1:
            return ""
        named = (f"{name} {self.clue_fault}" for name in impasse.clues if self.clue_fault)
        return next(named, self.fault)

    def watches(self, encoder: Encoder, facts: Facts) -> Iterable[Watch]:
        """What a solver sees on a half-filled board, and its clauses only later."""
        return ()

    def snags(self, encoder: Encoder) -> Iterable[Snag | Watch] | None:
        """What a walkthrough argues from in place of its clauses, if no person would follow those.

        They need not be complete: what they miss takes a trial of several cases.
        """
        return None

    # What it tells of a puzzle without solving it.

    def flaws(self, puzzle: Givens) -> Iterable[Flaw]:
        """Clues that it could never keep."""
        return ()

    def refute(self, puzzle: Givens) -> str | None:
        """Why there is no solution, where counting shows what a search would take ages to."""
        return None

    def suits(self, blank: Givens) -> bool:
        """Whether any clues could let it hold on a grid of this shape, with no holes."""
        return True

    def tidy(self, puzzle: Givens) -> Mapping[Cell, Clue]:
        """The clues in their one spelling, where setters have several."""
        return puzzle.clues

    def fixes(self, puzzle: Givens) -> Mapping[Cell, str]:
        """Cells whose text it states outright, so that on the board they take no mark."""
        return {}

    def on_board(self, puzzle: Givens, pad: Pad) -> Pad:
        """With any aid that it brings, and what it tells of a finished drawing."""
        return pad

    def pins(self, kind: ClueKind) -> State | None:
        """The state that it puts every clue of this kind in."""
        return None

    def total(self, puzzle: Givens, state: State) -> int | None:
        """How many cells are in the state, if it says so outright."""
        return None

    def largest_region(self, puzzle: Givens) -> int | None:
        """The most cells that it allows any region that the solver draws."""
        return None

    @property
    def reads_cells(self) -> bool:
        """It matters in which cell of its region a clue stands."""
        return self.counts_clues or any(map(is_kind, self.needs))

    # What it tells of a solution.

    def offers(self, puzzle: Givens, solution: Solution) -> Iterable[Offer]:
        """Each clue of its own that it would allow in a cell, new or in place of another."""
        return ()

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        """Those that it would allow, of another condition's."""
        return [o for o in offers if o[0] in puzzle.clues] if self.counts_clues else offers

    def true_outside(self, puzzle: Givens, solution: Solution) -> Mapping[Cell, Clue]:
        """Each clue of its own that could stand beside the grid and keep the solution."""
        return {}

    def new_clues(
        self, puzzle: Givens, solutions: Sequence[Solution], cell: Cell
    ) -> Iterable[Mapping[Cell, Clue]] | None:
        """Ways to put a clue in an empty cell, where that changes other clues too."""
        return None

    @property
    def doubt(self) -> str:
        """If not everybody takes it for a rule: what to tell a setter who relies on it."""
        return ""


def conditions_of(puzzle: Givens) -> Sequence[Condition]:
    return cast("Sequence[Condition]", puzzle.conditions)


def known_total(puzzle: Givens, state: State) -> int | None:
    totals = (condition.total(puzzle, state) for condition in conditions_of(puzzle))
    return next((total for total in totals if total is not None), None)


class Numeric(Condition):
    """What numbers say. It is checked by its claims, which the puzzle's reading judges."""

    def takes(self, reading: Reading) -> bool:
        """Whether its numbers can be read that way."""
        return True

    def claims(self, puzzle: Givens, solution: Solution) -> Iterable[Claim]:
        raise NotImplementedError

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return puzzle.reading.fits(self.claims(puzzle, solution))


@dataclass(frozen=True)
class Rule:
    name: str
    """As its definition has it."""
    text: str
    """What players read. It may hold an option in braces, such as `{stars}`."""
    when: Options = field(default_factory=dict, hash=False)
    """Applies only under these options."""
    conditions: tuple[Condition, ...] = ()
    about: Part[Any] | None = None
    """Applies only to a puzzle that has this part."""

    def worded(self, options: Options) -> str:
        return with_options(self.text, options)

    def applies(self, options: Options, parts: Collection[str] = ()) -> bool:
        shown = self.about is None or self.about.field in parts
        return shown and self.when.items() <= options.items()


def with_options(text: str, options: Options) -> str:
    return reduce(lambda said, name: said.replace(f"{{{name}}}", str(options[name])), options, text)


def with_presumed(used: Iterable[Rule], in_force: Sequence[Rule]) -> list[Rule]:
    """These rules and all that they take for granted, in their genre's order."""
    found = list(used)
    for each in found:
        presumed = {other for condition in each.conditions for other in condition.presumes}
        found += [r for r in in_force if r not in found and presumed.intersection(r.conditions)]
    return [each for each in in_force if each in found]


@dataclass(frozen=True)
class Shortcut:
    """Clauses that only make the search faster, and may be false under other rules.

    They are used while every condition that they rest on or replace is in `Encoder.certain`.
    """

    encode: Callable[[Encoder], None]
    rests_on: tuple[Condition, ...] = ()
    replaces: tuple[Condition, ...] = ()
    """It says all that these do, so their own clauses are left out."""
    makes: type | None = None
    """It makes leaner variables for this form, before the form does. Only one such is used."""
    clues: tuple[ClueKind, ...] | None = None
    """It takes every clue to be of these kinds."""
    takes_holes: bool = False
