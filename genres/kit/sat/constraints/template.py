"""Clauses that are worked out once and then stamped onto many sets of literals."""

from collections.abc import Callable, Sequence
from operator import itemgetter, neg

from genres.kit.sat.model import FALSE, TRUE, Model


class Template:
    def __init__(self, size: int, build: Callable[[Model, Sequence[int]], None]) -> None:
        """`build` adds the clauses for `size` literals, with any variables of its own."""
        draft = Model()
        build(draft, draft.vars(size))
        self._own_variables = draft.top - TRUE - size
        needed = [
            ([n for n in clause if n != FALSE] if FALSE in clause else clause) or [FALSE]
            for clause in draft.clauses
            if TRUE not in clause
        ]
        # A getter of one item gives no sequence, so a lone literal is got as a slice.
        self._getters = [
            itemgetter(*c) if len(c) > 1 else itemgetter(slice(c[0], c[0] + 1 or None))
            for c in needed
        ]

    def stamp(self, model: Model, literals: Sequence[int]) -> None:
        # The draft's literal n is item n here, and so -n, counting from the end, is its negation.
        real = [0, TRUE, *literals, *model.vars(self._own_variables)]
        real += map(neg, real[:0:-1])
        model.clauses += [get(real) for get in self._getters]
