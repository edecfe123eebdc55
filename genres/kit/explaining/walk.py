"""A whole walkthrough, or the next step from a player's marks."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from math import inf

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.rule import Numeric
from genres.kit.explaining.finding import Finder
from genres.kit.explaining.formula import Argument, Formula, Switches
from genres.kit.explaining.marks import literals_of
from genres.kit.explaining.steps import Fact, Step, Walkthrough
from genres.kit.explaining.words import Narrator
from genres.kit.givens.clues import Number
from genres.kit.grid import Cell, Solution
from genres.kit.solving.proof import collector_paused


def explain(
    puzzle: Puzzle,
    solution: Solution,
    marks: Iterable[Fact] = (),
    most: int | None = None,
    *,
    work: float = inf,
    until: Iterable[Fact] | None = None,
) -> Walkthrough:
    """The steps from a player's marks to the end, or only the first `most`.

    The puzzle must be unique, unless the walk is only `until` some marks that it forces. Its
    solution only saves trying to prove what is false. Raises WrongMarksError. It stops short
    once its searches have done so much `work`, but to limit its time, run it in a process that
    can be killed.
    """
    with collector_paused():
        facts = (formula := Formula(puzzle, solution)).facts
        goal = facts.wanted if until is None else [facts.literal[mark] for mark in until]
        finder = Finder(formula, goal)
    with closing(finder):
        walk = _Walk(formula, finder, list(marks))
        found = list(islice(walk.arguments(work), most))
        return Walkthrough(walk.start, tuple(islice(walk.steps(found), most)))


class _Walk:
    def __init__(self, formula: Formula, finder: Finder, marks: Sequence[Fact]) -> None:
        self.formula, self.facts, self.finder = formula, formula.facts, finder
        self.puzzle = formula.puzzle
        own = literals_of(self.puzzle, self.facts, marks)
        self.givens: dict[int, Switches] = {}
        while stated := dict(self._stated()):
            self.givens |= stated
            finder.write(list(stated))
        finder.write(own)
        if marks:
            finder.look_at(marks[-1].cells)
        self.start = tuple(self.facts.of[literal] for literal in finder.written)
        self.narrator = Narrator(formula, self.start)
        self.told = set(finder.written)
        self.notes: dict[int, list[Argument]] = {}
        """What rules a choice out is told just before it is used, and otherwise never."""
        # Any other cell that has no choice from the start is told with the first step.
        fixed = pad.fixed if (pad := self.puzzle.genre.form.pad(self.puzzle)) else {}
        known = self.puzzle.genre.form.decided(self.puzzle, self.facts, self.told)
        self.decided = {c for c in known if marks or c in self.puzzle.clues or c in fixed}

    def arguments(self, work: float) -> Iterator[list[Argument]]:
        """Those of each step that is more than a note."""
        finder, notes = self.finder, self.facts.notes
        while not finder.pencil.true.issuperset(finder.goal) and finder.work < work:
            arguments = finder.advance()
            ruled_out = [argument for argument in arguments if argument.literal in notes]
            self.notes |= {argument.literal: ruled_out for argument in ruled_out}
            if placing := [argument for argument in arguments if argument.literal not in notes]:
                yield placing

    def steps(self, found: Sequence[Sequence[Argument]]) -> Iterator[Step]:
        needed = {premise for step in found for argument in step for premise in argument.premises}
        for literal, together in reversed(self.notes.items()):
            if literal in needed:
                needed.update(*(own.premises for own in together if own.literal == literal))
        for arguments in found:
            yield from self._tell(arguments, needed)

    def _tell(self, arguments: Sequence[Argument], needed: set[int]) -> Iterator[Step]:
        arguments = [replace(own, premises=self._as_filled(own.premises)) for own in arguments]
        literals = {argument.literal for argument in arguments}
        premises = frozenset().union(*(argument.premises for argument in arguments)) - literals
        for premise in sorted(premises):
            if premise not in self.told:
                yield from self._tell(self._notes_with(premise, needed), needed)
        self.told |= literals
        known = self.puzzle.genre.form.decided(self.puzzle, self.facts, self.told)
        cells = {cell: self.facts.solution[cell] for cell in sorted(known.keys() - self.decided)}
        self.decided.update(cells)
        step = self.narrator.step(arguments, cells)
        given = [switch for premise in premises for switch in self.givens.get(premise, ())]
        copied = filter(None, map(known.get, cells))
        yield replace(step, clues=tuple(sorted({*step.clues, *copied, *self._read_again(given)})))

    def _as_filled(self, premises: Iterable[int]) -> frozenset[int]:
        """Once a cell is filled in, what it holds is cited, and not what it cannot hold."""
        facts, found = self.facts, set[int]()
        for premise in premises:
            own = facts.spelling[facts.of[premise].cell] if premise in facts.notes else []
            found.update(own if own and self.told.issuperset(own) else [premise])
        return frozenset(found)

    def _notes_with(self, literal: int, needed: set[int]) -> list[Argument]:
        """A note, and those of the same reason in the cells where one is needed."""
        together, of = self.notes[literal], self.facts.of
        cells = {of[note.literal].cell for note in together if note.literal in needed}
        cells = cells - self.decided | {of[literal].cell}
        return [
            note
            for note in together
            if of[note.literal].cell in cells
            and note.literal not in self.told
            and (note.literal in needed or note.premises <= self.told | needed)
        ]

    def _stated(self) -> Iterator[tuple[int, Switches]]:
        """What a clue says of its own cell, such as a given digit, is there from the start."""
        formula = self.formula
        for argument in self.finder.pencil.at_once():
            fact = self.facts.of[argument.literal]
            used = argument.switches.union(*(self.givens[p] for p in argument.premises))
            conditions = [formula.reason[switch].condition for switch in used - formula.rules]
            if len(places := formula.places(used)) != 1 or places.isdisjoint(fact.cells):
                continue
            if fact.other:
                stated = not fact.holds and all(c and c.on_sight for c in conditions)
            else:
                counts = any(
                    isinstance(c, Numeric) and not (isinstance(c, Counting) and c.states_cell)
                    for c in conditions
                )
                alone = len(argument.focus) == 1 and not argument.premises
                stated = alone and fact.cell in self.puzzle.clues and not counts
            if stated:
                yield argument.literal, used

    def _read_again(self, switches: Iterable[int]) -> Iterator[Cell]:
        """The givens that would not stand if their clues were `?`."""
        clues = self.puzzle.clues
        for reason in map(self.formula.reason.__getitem__, switches):
            place = reason.place
            if place and (reason.reads_number or not isinstance(clues.get(place), Number)):
                yield place
