"""What a few reasons force between them, and the fewest that force a mark, by a full search."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from math import inf

from genres.kit.explaining.formula import Argument, Formula, Switches
from genres.kit.sat.model import TRUE, Assignment, Clause, Model
from genres.kit.sat.search import GaveUpError, Search

_CONFLICTS = 300
"""An argument that needs more cases than this is of no use to a person."""
_GUESS = 20
"""Conflicts that cost as much as a guess which a lazy rule turns down."""
_PARING_GUESSES = 2
"""The cuts that a proof needs are loaded by then, so a guess is mostly a sign that none is left."""
_CONFLICT, _CHECK = 100, 10
"""In literals propagated: a conflict, and the lazy rules' look at one variable of a guess."""


class Cores(Search):
    """Over the whole formula, or over some clauses of it, where a call costs far less."""

    def __init__(self, formula: Formula, clauses: Sequence[Clause] | None = None) -> None:
        self.formula, model, facts, reason = formula, formula.model, formula.facts, formula.reason
        if clauses is None:
            renamed = {sign * n: sign * n for n in (*facts.of, *reason) for sign in (1, -1)}
        else:
            model, renamed = _renumbered(clauses)
        self._own = {n: own for n, own in renamed.items() if n in facts.of or abs(n) in reason}
        """This solver's literal for each mark and switch that it knows."""
        self._switches = [literal for literal in self._own if literal in reason]
        self._meant = {own: literal for literal, own in self._own.items()}
        super().__init__(model)
        self.work = len(model.clauses)
        """Counted, not timed, so that a walkthrough comes out the same way every time."""
        self._guesses_left = 0.0
        model.lazy.insert(0, self._count_guess)

    def forced(
        self,
        switches: Switches,
        candidates: Sequence[int],
        known: Collection[int],
        *,
        doubted: Collection[int] = (),
        patience: int = _CONFLICTS,
    ) -> tuple[list[Argument], list[set[int]]]:
        """Arguments for the candidates that the reasons force, and witnesses against the others.

        A witness is the candidates that are false in one board which keeps the reasons.
        """
        found, witnesses, own = list[Argument](), list[set[int]](), self._own
        left = [literal for literal in candidates if literal in own and literal not in doubted]
        while left:
            # A board that is as wrong as it can be clears many candidates at once.
            self.solver.set_phases([-own[literal] for literal in left])
            literal, self._guesses_left = left.pop(0), patience / _GUESS
            with suppress(GaveUpError):
                if (holds := self._keeping(literal, switches, known, patience)) is None:
                    found.append(self._core(literal))
                else:
                    witnesses.append({c for c in candidates if c not in own or own[c] not in holds})
                    left = [other for other in left if own[other] in holds]
        return found, witnesses

    def pared(
        self,
        argument: Argument,
        order: Iterable[int],
        work: float,
        tries: float = inf,
        known: Collection[int] = (),
    ) -> Argument:
        """Without each of these switches and premises that it can spare, tried in this order.

        It stops once so many `tries` in a row have failed. It may lean on `known` marks instead,
        or else a core would work them out again from their clues.
        """
        limit, failed = self.work + work, 0
        for spare in order:
            if self.work >= limit or failed >= tries:
                break
            if spare in argument.switches or spare in argument.premises:
                switches, premises = argument.switches - {spare}, argument.premises - {spare}
                fewer = self.proved(Argument(argument.literal, switches, premises.union(known)))
                argument, failed = (fewer, 0) if fewer else (argument, failed + 1)
        return argument

    def proved(self, claim: Argument) -> Argument | None:
        """From some of its switches and premises, if that is soon done."""
        with suppress(GaveUpError):
            if claim.literal in self._own:
                self._guesses_left = _PARING_GUESSES
                holds = self._keeping(claim.literal, claim.switches, claim.premises, _CONFLICTS)
                return self._core(claim.literal) if holds is None else None
        return None

    def _keeping(
        self, literal: int, switches: Switches, known: Iterable[int], patience: int
    ) -> Assignment | None:
        off = [-switch for switch in self._switches if switch not in switches]
        assumed = map(self._own.get, [*off, *sorted(switches), -literal, *known])
        before = self._done()
        try:
            return self.find(list(filter(None, assumed)), patience)
        finally:
            self.work += self._done() - before

    def _done(self) -> int:
        done: dict[str, int] = self.solver.accum_stats()
        return done["propagations"] + _CONFLICT * done["conflicts"]

    def _count_guess(self, _: Assignment) -> list[Clause]:
        """As a lazy rule it sees every guess, so endless cuts run out of patience too."""
        self._guesses_left -= 1
        if self._guesses_left < 0:
            raise GaveUpError
        self.work += _CHECK * self.model.top * bool(self.model.lazy[1:])
        return []

    def _core(self, literal: int) -> Argument:
        core = {self._meant[own] for own in self.solver.get_core() or ()} - {-literal}
        switches = frozenset(core.intersection(self._switches))
        return Argument(literal, switches, frozenset(self.formula.facts.of.keys() & core))


def _renumbered(clauses: Sequence[Clause]) -> tuple[Model, dict[int, int]]:
    """The solver decides every variable up to its last, so there must be no gaps."""
    model, renamed = Model(), {TRUE: TRUE, -TRUE: -TRUE}
    for literal in sorted({abs(literal) for clause in clauses for literal in clause} - {TRUE}):
        renamed[literal] = model.var()
        renamed[-literal] = -model.top
    model.clauses += [[*map(renamed.__getitem__, clause)] for clause in clauses]
    return model, renamed
