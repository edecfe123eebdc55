"""A rule is one value: a sentence, and conditions that each bring all that follows from them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, ClassVar, NamedTuple, cast

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.facts import Facts
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.pad import Pad
from genres.kit.declaring.needs import Need, Term, is_kind
from genres.kit.declaring.parts.outside import place_name
from genres.kit.declaring.parts.part import Part
from genres.kit.givens.clues import Clue, ClueKind, Count, Number
from genres.kit.givens.given import Flaw, Givens, Options
from genres.kit.givens.reading import LITERALLY, Claim, Reading
from genres.kit.grid import Cell, Direction, Solution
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


Counts = Iterator[tuple[Cell, int]]


class Counting(Numeric):
    """Each number counts something. A subclass never sees how the number was written."""

    part: Part[Any] | None = field(default=None, kw_only=True)
    """Where the numbers stand, if not in the cells."""
    meaning: ClassVar[str] = ""
    """Finishes "a number here ...", to say where its limits come from."""
    states_cell: ClassVar[bool] = False
    """The number is what the solution has in its cell."""

    @property
    def kind(self) -> ClueKind:
        """`Number`, or `Count` if it looks along an arrow."""
        return Number

    @property
    def guard(self) -> State | None:
        """A number on a cell in any other state counts nothing."""
        return None

    @property
    def in_rooms(self) -> bool:
        """A number belongs to its region, in whichever cell it stands."""
        return False

    @property
    def is_plain(self) -> bool:
        """A number has one true value, and those that it could have are few enough to list."""
        return True

    @property
    def needs(self) -> list[Need]:
        return [self.part or self.kind, *super().needs]

    @property
    def reads_cells(self) -> bool:
        return not (self.part or self.in_rooms)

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

    def values(self, puzzle: Givens) -> Sequence[int]:
        """All that `counts` could give."""
        return range(self.most(puzzle) + 1)

    def span(self, puzzle: Givens, place: Cell) -> range:
        """What could be counted there."""
        return range(self.most(puzzle) + 1)

    def numbers(self, puzzle: Givens) -> Mapping[Cell, int | None]:
        if self.part:
            return self.part.numbers(value) if (value := self.part.of(puzzle)) else {}
        if self.kind is Count:
            return {cell: count.value for cell, count in puzzle.arrows.items()}
        return puzzle.numbers

    def given(self, puzzle: Givens) -> dict[Cell, int]:
        return {place: n for place, n in self.numbers(puzzle).items() if n is not None}

    def encode(self, encoder: Encoder) -> None:
        model, most = encoder.model, self.most(encoder.puzzle)
        literal = encoder.puzzle.reading is LITERALLY
        for place, written in model.each(self.given(encoder.puzzle)):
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
        given, truths = self.given(puzzle), dict[Cell, list[tuple[int]]]()
        for place, count in self.counts(puzzle, solution, given):
            truths.setdefault(place, []).append((count,))
        return (((given[place],), counts) for place, counts in truths.items())

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        if puzzle.reading is LITERALLY:  # For speed: most counts need no closer look.
            given = self.given(puzzle)
            if all(map(given.items().__contains__, self.counts(puzzle, solution, given))):
                return True
        return super().holds(puzzle, solution)

    def bounds(self, impasse: Impasse, place: Cell) -> Sequence[int]:
        """The least and the most that the marks let it come to, if it can tell."""
        return ()

    def explain(self, impasse: Impasse) -> str:
        """A number that counts in either colour fails in each that its cell may have."""
        puzzle, ways = impasse.puzzle, dict[State | None, str]()
        if len(impasse.clues) == 1 and self in impasse.suspects and puzzle.reading is LITERALLY:
            ((name, place),) = impasse.clues.items()
            for count in (c for c in impasse.suspects if isinstance(c, Counting)):
                number, guard = count.given(puzzle).get(place), count.guard
                if number is not None and (not guard or place in impasse.perhaps(guard)):
                    least, most = count.bounds(impasse, place) or (number, number)
                    way = "many" if least > number else "few" if most < number else ""
                    ways[guard] = ways.get(guard) or way
            if sure := ways.get(None) or (len({*ways.values()}) == 1 and ways.popitem()[1]):
                return f"{name} would count too {sure}"
            if len(ways) > 1 and all(ways.values()):
                each = (f"too {way} among {impasse.called(s)}" for s, way in ways.items() if s)
                return f"{name} would count {', and '.join(each)}"
        return super().explain(impasse)

    def _between(self, impasse: Impasse, place: Cell, state: State) -> list[int]:
        """Bounds for a count that only grows with the cells of a state."""
        boards = impasse.extremes(state, [place] * (self.guard == state))
        found = [n for board in boards for _, n in self.counts(impasse.puzzle, board, [place])]
        return found if len(found) == 2 else []

    def covering(self, conditions: Sequence[Condition]) -> list["Counting"]:
        """Itself and any that takes over where it counts nothing. Empty if a number may idle."""
        if not self.guard or any(c.pins(self.kind) == self.guard for c in conditions):
            return [self]
        rivals = (c for c in conditions if isinstance(c, Counting) and c.kind is self.kind)
        other = next((c for c in rivals if c.guard == ~self.guard), None)
        return [c for c in conditions if isinstance(c, Counting) and other and c in (self, other)]

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        covering = self.covering(conditions_of(puzzle))
        for place, number in self.given(puzzle).items() if covering else ():
            spans = [each.span(puzzle, place) for each in covering]
            least, most = min(s.start for s in spans), max(s.stop for s in spans) - 1
            if not puzzle.reading.may_mean(number, least, most):
                meant = " or ".join(dict.fromkeys(c.meaning for c in covering if c.meaning))
                cure = f"a number here {meant}, so " * bool(meant) + f"use {least} to {most}"
                if self.part:
                    name = self.part.where(place, puzzle.grid) or place_name(puzzle.grid, place)
                    where = f"at {name}"
                    yield Flaw(f"{number} cannot be a clue {where}; {cure}", field=self.part.field)
                else:
                    clue = puzzle.clues[place]
                    yield Flaw(f"{clue} cannot be a clue in this {puzzle.title}: {cure}", place)

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        if self.part:
            return
        cells = [cell for cell in puzzle.grid.cells if cell not in puzzle.holes]
        if self.kind is Count:
            for way in Direction:
                pointing = puzzle.with_clues(dict.fromkeys(cells, Count(0, way)))
                counts = self._or_decoys(pointing, self.counts(pointing, solution, cells), cells)
                yield from ((cell, Count(count, way)) for cell, count in counts)
            return
        true = self.counts(puzzle, solution, puzzle.rooms if self.in_rooms else cells)
        yield from ((cell, Number(count)) for cell, count in self._or_decoys(puzzle, true, cells))

    def _or_decoys(
        self, puzzle: Givens, counts: Iterable[tuple[Cell, int]], cells: Iterable[Cell]
    ) -> Counts:
        """Where a number counts nothing, any will do."""
        yield from (counted := list(counts))
        if not self.covering(conditions_of(puzzle)):
            for cell in sorted(set(cells).difference(dict(counted))):
                yield from ((cell, decoy) for decoy in self.span(puzzle, cell)[:200])

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        if self.part or self.kind is not Number:
            return offers
        said = {
            o: o[1].value for o in offers if isinstance(o[1], Number) and o[1].value is not None
        }
        truths = set(self.counts(puzzle, solution, {cell for cell, _ in said})) if said else set()
        counted = dict(truths)
        return [
            o for o in offers if o not in said or o[0] not in counted or (o[0], said[o]) in truths
        ]

    def true_outside(self, puzzle: Givens, solution: Solution) -> Mapping[Cell, Clue]:
        places = self.part.outside_places(puzzle.grid) if self.part else ()
        counts = self.counts(puzzle, solution, places) if places else ()
        return {place: Number(count) for place, count in counts}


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
