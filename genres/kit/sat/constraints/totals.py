"""Sums at the two extremes: of a few small numbers, and of a whole grid."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise, product

from genres.kit.sat.constraints.counting import Unary, sum_is
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, TRUE, Model

_UNARY_WORK = 100_000
"""Counting in unary takes about two clauses for each literal and each unit of the count."""


def small_sum(model: Model, numbers: Sequence[Unary], total: int) -> None:
    """Lists the ways to miss `total` by one, so it suits only a few short numbers."""
    _misses(tuple(map(len, numbers)), total).stamp(model, [*chain(*numbers)])


def ways_to_miss(numbers: Collection[Unary], total: int) -> Iterator[tuple[list[int], bool]]:
    """Literals that together put the sum past `total`, and whether that is above it."""
    for values in product(*[range(len(number) + 1) for number in numbers]):
        pairs = list(zip(numbers, values, strict=True))
        if sum(values) == total + 1:
            yield [number[n - 1] for number, n in pairs if n], True
        elif sum(values) == total - 1:
            yield [-number[n] for number, n in pairs if n < len(number)], False


@lru_cache(maxsize=512)
def _misses(sizes: tuple[int, ...], total: int) -> Template:
    def build(model: Model, literals: Sequence[int]) -> None:
        numbers = [literals[a:b] for a, b in pairwise(accumulate(sizes, initial=0))]
        if not 0 <= total <= sum(sizes):
            model.add(FALSE)
        for held, _ in ways_to_miss(numbers, total):
            model.add(*[-literal for literal in held])

    return Template(sum(sizes), build)


def grand_total(model: Model, literals: Sequence[int], count: int) -> None:
    """Just `count` of very many literals hold."""
    if len(literals) * count <= _UNARY_WORK or count >= len(literals):
        sum_is(model, [[literal] for literal in literals], count)
    else:
        from pysat.card import CardEnc, EncType  # Reading a file must not load the solver.

        formula = CardEnc.equals(literals, count, model.top, encoding=EncType.kmtotalizer)
        model.top = max(model.top, formula.nv)
        model.clauses += formula.clauses


def weighted_sum(model: Model, items: Sequence[tuple[int, int]], total: int) -> None:
    """Of these literals with their weights, those that hold weigh `total`."""
    # For the first so many, a bit for each sum that they can make.
    sums = list(accumulate((w for _, w in items), lambda bits, w: bits | bits << w, initial=1))
    if total < 0 or not sums.pop() >> total & 1:
        model.add(FALSE)
        return
    # From the last back, a literal for each amount that may be left to make up.
    left, clauses = {total: TRUE}, model.clauses
    for (literal, weight), possible in zip(reversed(items), reversed(sums), strict=True):
        rests = {n for at in left for n in (at, at - weight) if n >= 0 and possible >> n & 1}
        before, left = left, dict(zip(sorted(rests), model.vars(len(rests)), strict=True))
        for at, node in before.items():
            taken, spared = left.get(at - weight, FALSE), left.get(at, FALSE)
            clauses += (-node, -literal, taken), (-node, literal, spared), (-node, taken, spared)
        # The rest is implied. It settles a literal as soon as no way is left for the other value.
        clauses += [
            (-n, before.get(at, FALSE), before.get(at + weight, FALSE)) for at, n in left.items()
        ]
        model.add(-literal, *[node for at, node in before.items() if at - weight in left])
        model.add(literal, *[node for at, node in before.items() if at in left])
