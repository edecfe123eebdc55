"""Runs of given lengths along a line, in order."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise, product
from operator import neg

from genres.kit.sat.constraints.counting import count_in, exactly
from genres.kit.sat.model import FALSE, TRUE, Model


def runs_in_order(
    model: Model, line: Sequence[int], runs: Sequence[Mapping[int, int]], loose: Container[int] = ()
) -> None:
    """The literals that hold form just these runs.

    Each run has the lengths that it may be, each with a literal, or has none and is of any length.
    The `loose` gaps, counted from 0 before the first run, may hold other runs.
    """
    least = [min(lengths, default=1) for lengths in runs]
    slack = len(line) - sum(least) - max(0, len(runs) - 1)
    if slack < 0:
        model.add(FALSE)
        return

    # Pack the runs to the front. Each end of each then has a shift: item n says "at most n".
    def shift() -> list[int]:
        at_most = [*model.vars(slack), TRUE]
        model.clauses += [(-a, b) for a, b in pairwise(at_most[:-1])]
        return at_most

    ends: list[tuple[int, list[int]]] = []
    at = 0
    for lengths, shortest in zip(runs, least, strict=True):
        start = stop = shift()
        if list(lengths.values()) != [TRUE]:
            stop = shift()
            model.clauses += [(-b, a) for a, b in zip(start, stop, strict=True)]
            for length, meant in lengths.items():
                _further_by(model, start, stop, length - shortest, meant)
        if ends:
            model.clauses += [(-b, a) for a, b in zip(ends[-1][1][:-1], start, strict=False)]
        ends += (at, start), (at + shortest, stop)
        at += shortest + 1

    # For each end and cell: the end lies before the cell. Between two ends, cells are alike.
    size = len(line)
    passed = [([FALSE] * at + shifts + [TRUE] * size)[:size] for at, shifts in ends]
    for index, (first, second) in enumerate(pairwise([[TRUE] * size, *passed, [FALSE] * size])):
        if index % 2 == 0 and index // 2 in loose:
            # Only the cells next to its two runs are known.
            after = zip(first, [FALSE if index else TRUE, *first], line, strict=False)
            before = zip([*second[1:], second[-1]], second, line, strict=True)
            model.clauses += [(-a, b, -cell) for a, b, cell in (*after, *before) if a != b]
            continue
        sign = 1 if index % 2 else -1
        model.clauses += [
            (-a, b, sign * cell)
            for a, b, cell in zip(first, second, line, strict=True)
            if a != FALSE and b != TRUE
        ]


def _further_by(model: Model, start: list[int], stop: list[int], extra: int, when: int) -> None:
    later = [FALSE] * extra + start + [TRUE]
    for a, b in zip(later, stop, strict=False):
        model.clauses += (-when, -a, b), (-when, a, -b)


def runs_in_any_order(model: Model, line: Sequence[int], lengths: Sequence[int | None]) -> None:
    """The literals that hold form just these runs. None is a run of any length."""
    known, fenced = Counter(n for n in lengths if n is not None), [FALSE, *line, FALSE]
    begins = [-model.any_of(before, -cell) for before, cell in zip(fenced, line, strict=False)]
    exactly(model, begins, len(lengths))
    covers, is_vague = [[-cell] for cell in line], None in lengths
    for length, count in known.items():
        starts = range(len(line) - length + 1) if length else ()
        spans = (fenced[start : start + length + 2] for start in starts)
        runs = [-model.any_of(a, *map(neg, cells), b) for a, *cells, b in spans]
        count_in(model, runs, range(count, len(line) + 1) if is_vague else [count])
        for start, at in product(starts, range(length)):
            covers[start + at].append(runs[start])
    if not is_vague:  # Implied
        model.clauses += covers
        exactly(model, line, sum(known.elements()))
