"""What a few reasons force between them, and the fewest that force a mark, by a full search."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from math import inf

from genres.kit.explaining.formula import Argument, Formula, Switches
from genres.kit.model import Assignment, Clause
from genres.kit.search import GaveUpError, Search

_CONFLICTS = 300
"""An argument that needs more cases than this is of no use to a person."""
_GUESS = 20
"""Conflicts that cost as much as a guess which a lazy rule turns down."""


class Cores(Search):
    def __init__(self, formula: Formula) -> None:
        super().__init__(formula.model)
        self.formula = formula
        self._guesses_left = inf
        formula.model.lazy.append(self._count_guess)
        self._witnesses: dict[Switches, list[Assignment]] = {}
        """The false marks of boards that keep just those reasons."""

    def forced(
        self,
        switches: Switches,
        candidates: Sequence[int],
        known: Collection[int],
        *,
        most: int | None = None,
        patience: int | None = _CONFLICTS,
    ) -> list[Argument]:
        """Arguments for those of the candidates that the reasons force."""
        witnesses = [w for w in self._witnesses.get(switches, ()) if w.isdisjoint(known)]
        self._witnesses[switches] = witnesses
        doubted, found = set[int]().union(*witnesses), list[Argument]()
        for literal in candidates:
            if literal in doubted:
                continue
            # A board that is as wrong as it can be clears many candidates at once.
            self.solver.set_phases([-c if c not in doubted else c for c in candidates])
            try:
                holds = self._keeping(literal, switches, known, patience)
            except GaveUpError:
                continue
            if holds is None:
                found.append(self._core(literal))
                if len(found) == most:
                    break
            else:
                witnesses.append({other for other in candidates if other not in holds})
                doubted |= witnesses[-1]
        return found

    def pared(self, argument: Argument, order: Iterable[int]) -> Argument:
        """Without each of these switches and premises that it can spare, tried in this order."""
        for spare in order:
            if spare in argument.switches or spare in argument.premises:
                switches, premises = argument.switches - {spare}, argument.premises - {spare}
                argument = self.proved(Argument(argument.literal, switches, premises)) or argument
        return argument

    def proved(self, claim: Argument) -> Argument | None:
        """From some of its switches and premises, if that is soon done."""
        with suppress(GaveUpError):
            if self._keeping(claim.literal, claim.switches, claim.premises, _CONFLICTS) is None:
                return self._core(claim.literal)
        return None

    def _keeping(
        self, literal: int, switches: Switches, known: Iterable[int], patience: int | None
    ) -> Assignment | None:
        self._guesses_left = patience / _GUESS if patience else inf
        off = [-switch for switch in self.formula.reason if switch not in switches]
        return self.find([*off, *sorted(switches), -literal, *known], patience)

    def _count_guess(self, _: Assignment) -> list[Clause]:
        """As a lazy rule it sees every guess, so endless cuts run out of patience too."""
        self._guesses_left -= 1
        if self._guesses_left < 0:
            raise GaveUpError
        return []

    def _core(self, literal: int) -> Argument:
        core = set(self.solver.get_core() or ()) - {-literal}
        switches = frozenset(core & self.formula.reason.keys())
        return Argument(literal, switches, frozenset(core & self.formula.facts.of.keys()))
