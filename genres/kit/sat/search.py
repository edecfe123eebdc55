"""A SAT solver loaded with a model, and the loop that enforces the model's lazy rules."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Self

from pysat import solvers

from genres.kit.sat.model import Assignment, Clause, Model


class GaveUpError(Exception):
    """The search ran out of conflicts, which proves nothing either way."""


class Search:
    """Use it in a `with` block, which frees the solver's memory."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.solver = solvers.Glucose4()
        # Naming the last variable makes the solver decide them all, even those in no clause.
        self.add([(model.top, -model.top), *model.clauses])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.solver.delete()

    def add(self, clauses: Iterable[Clause]) -> None:
        # Straight to the C call: PySAT's wrapper round each clause costs as much as the loading.
        try:
            load, handle = solvers.pysolvers.glucose41_add_cl, self.solver.glucose
        except AttributeError:  # Both are private.
            self.solver.append_formula(clauses)
        else:
            deque(map(load, repeat(handle), clauses), maxlen=0)

    def follows(self, literal: int) -> tuple[bool, list[int]]:
        """Whether supposing it breaks no clause at once, and what follows from it."""
        # PySAT's wrapper swaps the handler of Ctrl+C for each call, which costs more than the call.
        try:
            result = solvers.pysolvers.glucose41_propagate(self.solver.glucose, (literal,), 0, 0)
        except AttributeError:
            result = self.solver.propagate([literal])
        return result[0], result[1] or []

    def find(
        self, assumptions: Sequence[int] = (), conflicts: int | None = None
    ) -> Assignment | None:
        """A solution that keeps every rule, or None if there is none.

        Raises GaveUpError if one call of the solver needs more than `conflicts`.
        """
        # Glucose gives each one a level, and writes out of bounds with more levels than variables.
        assumptions = list(dict.fromkeys(assumptions))
        while self._solve(assumptions, conflicts):
            holds = set(self.solver.get_model())
            cuts = [clause for rule in self.model.lazy for clause in rule(holds)]
            if not cuts:
                return holds
            self.add(cuts)
        return None

    def _solve(self, assumptions: Sequence[int], conflicts: int | None) -> bool:
        if conflicts is None:
            return bool(self.solver.solve(assumptions))
        self.solver.conf_budget(conflicts)
        answer = self.solver.solve_limited(assumptions)
        if answer is None:
            raise GaveUpError
        return bool(answer)
