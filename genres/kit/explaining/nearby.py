"""What one or two clues force by themselves, as a person studies them apart from the rest."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from genres.kit.declaring.encoding import Reason
from genres.kit.explaining.cores import Cores
from genres.kit.explaining.formula import Argument, Formula, Switches
from genres.kit.grid import Cell
from genres.kit.sat.model import Assignment, Clause

_SOLVERS = 128
"""Kept at once. Each reserves over 4 MB of a worker's address space."""
_VARIABLES = 2000


class CloseStudy:
    def __init__(self, formula: Formula) -> None:
        self.formula, facts = formula, formula.facts
        self.switches: dict[Cell, Switches] = {}
        """Those of each place, with their rules'."""
        for switch, place in formula.place.items():
            rule = formula.switch[Reason(formula.reason[switch].rule)]
            self.switches[place] = self.switches.get(place, frozenset()) | {switch, rule}
        self._clauses: dict[Cell, list[Clause]] = {place: [] for place in self.switches}
        self._general = defaultdict[int, list[tuple[Switches, Sequence[int]]]](list)
        """The clauses of no clue, by each of their variables."""
        places_of = {owner: formula.places(owner) for owner in {own for own, _ in formula.clauses}}
        for owner, literals in formula.clauses:
            for place in places_of[owner]:
                self._clauses[place].append([*(-switch for switch in owner), *literals])
            for literal in () if places_of[owner] else literals:
                self._general[abs(literal)].append((owner, literals))
        self._variables = {place: self._reach(place) for place in self.switches}
        truths = {abs(literal): (rank, literal) for rank, literal in enumerate(facts.truths)}
        self.scope = {
            place: [literal for _, literal in sorted(map(truths.__getitem__, truths.keys() & own))]
            for place, own in self._variables.items()
            if len(own) <= _VARIABLES
        }
        """The true literals that each place could bear on, unless it is tied to too much."""
        self.work = 0
        self.solvers: dict[tuple[Cell, ...], Cores] = {}
        self._found: dict[tuple[Cell, ...], tuple[int, list[Argument], list[set[int]]]] = {}

    def forced(
        self, places: Iterable[Cell], true: Assignment, written: Collection[int]
    ) -> list[Argument]:
        key = tuple(sorted(places))
        scope = dict.fromkeys(literal for place in key for literal in self.scope.get(place, ()))
        candidates = [literal for literal in scope if literal not in true]
        count, found, witnesses = self._found.get(key, (-1, [], []))
        if count != len(candidates):
            # A board that showed a mark to be open still does, until it contradicts a new one.
            witnesses = [witness for witness in witnesses if witness.isdisjoint(true)]
            doubted, found = set[int]().union(*witnesses), []
            if any(literal not in doubted for literal in candidates):
                cores = self.cores(key)
                switches = frozenset[int]().union(*map(self.switches.__getitem__, key))
                found, new = cores.forced(switches, candidates, written, doubted=doubted)
                witnesses += new
                self.work, cores.work = self.work + cores.work, 0
            self._found[key] = len(candidates), found, witnesses
        return found

    def cores(self, places: Iterable[Cell]) -> Cores:
        key = tuple(sorted(places))
        cores = self.solvers.pop(key, None) or Cores(self.formula, self._about(key))
        self.solvers[key] = cores
        if len(self.solvers) > _SOLVERS:
            self.solvers.pop(next(iter(self.solvers))).solver.delete()
        return cores

    def _reach(self, place: Cell) -> set[int]:
        """The variables of its clauses, and those that its helper variables are defined by."""
        facts, switches = self.formula.facts, self.switches[place]
        own = {abs(literal) for clause in self._clauses[place] for literal in clause}
        defining = (
            literals
            for helper in own.difference(facts.of)
            for owner, literals in self._general.get(helper, ())
            if owner <= switches
        )
        own = own | {abs(literal) for literals in defining for literal in literals}
        return own | {facts.twins[variable] for variable in own & facts.twins.keys()}

    def _about(self, places: Sequence[Cell]) -> list[Clause]:
        """Their own clauses, and those of their rules and the form that stay within their reach."""
        switches = frozenset[int]().union(*map(self.switches.__getitem__, places))
        within = set[int]().union(*map(self._variables.__getitem__, places))
        general = [
            [*(-switch for switch in owner), *literals]
            for variable in sorted(within)
            for owner, literals in self._general.get(variable, ())
            if abs(literals[0]) == variable and owner <= switches
            if within.issuperset(map(abs, literals))
        ]
        return [*general, *(clause for place in places for clause in self._clauses[place])]
