"""A whole walkthrough, or the next step from a player's marks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from genres.kit.clues import Number
from genres.kit.explaining.cores import Cores
from genres.kit.explaining.deciding import decided
from genres.kit.explaining.finding import Finder
from genres.kit.explaining.formula import Argument, Formula, Switches
from genres.kit.explaining.marks import literals_of
from genres.kit.explaining.steps import Fact, Step, Walkthrough
from genres.kit.explaining.words import Narrator
from genres.kit.grid import Cell, Solution
from genres.kit.puzzle import Puzzle
from genres.kit.rule import Numeric
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.counts import OwnNumber


def explain(
    puzzle: Puzzle, solution: Solution, marks: Iterable[Fact] = (), most: int | None = None
) -> Walkthrough:
    """The steps from a player's marks to the end, or only the first `most`.

    The puzzle must be unique. Its solution only saves trying to prove what is false. Raises
    WrongMarksError. To limit its time, run it in a process that can be killed.
    """
    formula = Formula(puzzle, solution)
    with Cores(formula) as cores:
        walk = _Walk(formula, Finder(formula, cores), list(marks))
        return Walkthrough(walk.start, tuple(islice(walk.steps(), most)))


class _Walk:
    def __init__(self, formula: Formula, finder: Finder, marks: Sequence[Fact]) -> None:
        self.formula, self.facts, self.finder = formula, formula.facts, finder
        self.narrator = Narrator(formula)
        self.givens: dict[int, Switches] = {}
        own = literals_of(formula.puzzle, self.facts, marks)
        while stated := dict(self._stated()):
            self.givens |= stated
            finder.write(list(stated))
        finder.write(own)
        if marks:
            finder.last = marks[-1].cells
        self.start = tuple(self.facts.of[literal] for literal in finder.written)
        self.told = set(finder.written)
        self.notes: dict[int, list[Argument]] = {}
        """What rules a choice out is told just before it is used, and otherwise never."""
        # A cell that the form itself leaves no choice in still has to be told once.
        self.decided = {cell for cell in self._decided() if marks or cell in formula.puzzle.clues}

    def steps(self) -> Iterator[Step]:
        finder, notes = self.finder, self.facts.notes
        while not finder.finished:
            arguments = finder.next()
            finder.write([argument.literal for argument in arguments])
            finder.last = [self.facts.of[argument.literal].cell for argument in arguments]
            ruled_out = [argument for argument in arguments if argument.literal in notes]
            self.notes |= {argument.literal: ruled_out for argument in ruled_out}
            if placing := [argument for argument in arguments if argument.literal not in notes]:
                yield from self._tell(placing)

    def _tell(self, arguments: Sequence[Argument]) -> Iterator[Step]:
        for premise in sorted({p for argument in arguments for p in argument.premises}):
            if premise not in self.told:
                past = self.decided - {self.facts.of[premise].cell}
                fresh = [a for a in self.notes[premise] if a.literal not in self.told]
                yield from self._tell(
                    [a for a in fresh if self.facts.of[a.literal].cell not in past]
                )
        self.told.update(argument.literal for argument in arguments)
        new = self._decided() - self.decided
        self.decided |= new
        premises = frozenset().union(*(argument.premises for argument in arguments))
        given = [switch for premise in premises for switch in self.givens.get(premise, ())]
        cells = {cell: self.facts.solution[cell] for cell in sorted(new)}
        step = self.narrator.step(arguments, cells)
        yield replace(step, clues=tuple(sorted({*step.clues, *self._read_again(given)})))

    def _decided(self) -> set[Cell]:
        return decided(self.formula.puzzle, self.facts, self.told)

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
                stated = not fact.holds and all(isinstance(c, CluesAre) for c in conditions)
            else:
                read = [c for c in conditions if isinstance(c, Numeric)]
                stated = fact.cell in formula.puzzle.clues and all(
                    isinstance(c, OwnNumber) for c in read
                )
                stated &= not argument.premises and len(argument.focus) == 1
            if stated:
                yield argument.literal, used

    def _read_again(self, switches: Iterable[int]) -> Iterator[Cell]:
        """The givens that would not stand if their clues were `?`."""
        clues = self.formula.puzzle.clues
        for reason in map(self.formula.reason.__getitem__, switches):
            place = reason.place
            if place and (reason.reads_number or not isinstance(clues.get(place), Number)):
                yield place
