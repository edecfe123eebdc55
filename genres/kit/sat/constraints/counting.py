"""Counting literals, and adding up numbers written in unary."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb

from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, TRUE, Clause, Model

Unary = Sequence[int]
"""A number as literals: the first says "at least 1", the second "at least 2", and so on."""

_FEW_CLAUSES = 40
"""Up to here, listing subsets is cheaper than building a counter."""
_SELDOM_REUSED = 40
"""A counter of more literals than this is not worth a template."""


def at_most_one(model: Model, literals: Sequence[int]) -> None:
    # A long list folds up four at a time, so the clauses grow with it and not with its square.
    absent = [-literal for literal in literals]
    while len(absent) > 9:
        some = model.var()
        model.clauses += combinations([*absent[:4], some], 2)
        absent = [*absent[4:], -some]
    model.clauses += combinations(absent, 2)


def exactly_one(model: Model, literals: Sequence[int]) -> None:
    model.clauses.append(literals or [FALSE])
    at_most_one(model, literals)


def exactly(model: Model, literals: Sequence[int], count: int, when: int = TRUE) -> None:
    """Just `count` of the literals hold, if `when` does."""
    if len(literals) > _SELDOM_REUSED:
        _count(model, literals, count, when)
    else:
        _counter(len(literals), count, guarded=when != TRUE).stamp(model, [when, *literals])


@lru_cache(maxsize=512)
def _counter(size: int, count: int, *, guarded: bool) -> Template:
    def build(model: Model, literals: Sequence[int]) -> None:
        _count(model, literals[1:], count, literals[0] if guarded else TRUE)

    return Template(size + 1, build)


def _count(model: Model, literals: Sequence[int], count: int, when: int) -> None:
    size = len(literals)
    if not 0 <= count <= size:
        model.add(-when)
    elif count == 1 and when == TRUE:
        exactly_one(model, literals)
    elif comb(size, count + 1) + comb(size, size - count + 1) <= _FEW_CLAUSES:
        too_many = combinations([-literal for literal in literals], count + 1)
        _add_when(model, when, [*too_many, *combinations(literals, size - count + 1)])
    elif 2 * count > size:
        _count(model, [-literal for literal in literals], size - count, when)
    else:
        sum_is(model, [[literal] for literal in literals], count, when)


def reaches(number: Unary, least: int) -> int:
    return TRUE if least < 1 else number[least - 1] if least <= len(number) else FALSE


def add_up(model: Model, numbers: Sequence[Unary], limit: int) -> Unary:
    """The numbers' sum, counted no further than `limit`."""
    if len(numbers) <= 1:
        return numbers[0][:limit] if numbers else []
    half = len(numbers) // 2
    first, second = add_up(model, numbers[:half], limit), add_up(model, numbers[half:], limit)
    if not first or not second:
        return first or second
    total = model.vars(min(len(first) + len(second), limit))
    model.clauses += _addition(first, second, [TRUE, *total])
    return total


def sum_is(model: Model, numbers: Sequence[Unary], total: int, when: int = TRUE) -> None:
    """The numbers add up to `total`, if `when` holds."""
    half = len(numbers) // 2
    first = add_up(model, numbers[:half], total + 1)
    second = add_up(model, numbers[half:], total + 1)
    if not 0 <= total <= len(first) + len(second):
        model.add(-when)
        return
    a, b = _padded(first, total + 2), _padded(second, total + 2)
    too_many = [(-a[i], -b[total + 1 - i]) for i in range(total + 2)]
    too_few = [(a[i + 1], b[total - i]) for i in range(total)]
    _add_when(model, when, [clause for clause in too_many + too_few if TRUE not in clause])


def sum_among(model: Model, numbers: Sequence[Unary], totals: Mapping[int, int]) -> None:
    """The numbers add up to each total whose literal holds."""
    limit = min(max(totals) + 1, sum(map(len, numbers)))
    at_least = [TRUE, *add_up(model, numbers, limit), FALSE]
    for total, when in totals.items():
        if 0 <= total < len(at_least) - 1:
            model.clauses += (-when, at_least[total]), (-when, -at_least[total + 1])
        else:
            model.add(-when)


def count_among(model: Model, literals: Sequence[int], counts: Mapping[int, int]) -> None:
    sum_among(model, [[literal] for literal in literals], counts)


def _addition(first: Unary, second: Unary, total: Sequence[int]) -> list[Clause]:
    """`total[n]` says that the sum is at least n, as far as `total` goes."""
    clauses: list[Clause] = []
    at_least, beyond = [TRUE, *second], [*second, FALSE]
    for i, (a, more) in enumerate(zip([TRUE, *first], [*first, FALSE], strict=True)):
        clauses += [(-a, -b, t) for b, t in zip(at_least, total[i:], strict=False)]
        clauses += [(more, b, -t) for b, t in zip(beyond, total[i + 1 :], strict=False)]
    return clauses


def _padded(number: Unary, length: int) -> list[int]:
    return [TRUE, *number, *[FALSE] * (length - len(number))]


def _add_when(model: Model, when: int, clauses: list[Clause]) -> None:
    model.clauses += clauses if when == TRUE else [(-when, *clause) for clause in clauses]


def count_in(model: Model, literals: Sequence[int], counts: Collection[int]) -> None:
    """So many of the literals hold as one of the counts says."""
    size = len(literals)
    barred = [count for count in range(size + 1) if count not in counts]
    if len(barred) == size:
        exactly(model, literals, next(count for count in range(size + 1) if count in counts))
    elif barred == [0]:
        model.add(*literals)
    elif barred == [size]:
        model.add(*[-literal for literal in literals])
    elif barred == [*range(2, size + 1)]:
        at_most_one(model, literals)
    elif barred:
        # Past the last change between allowed and barred, all counts are alike.
        limit = max(
            (n for n in range(1, size + 1) if (n in counts) != (n - 1 in counts)), default=0
        )
        total = add_up(model, [[literal] for literal in literals], limit)
        model.clauses += [(-reaches(total, n), reaches(total, n + 1)) for n in barred if n <= limit]
