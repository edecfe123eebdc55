"""Segments: unbroken runs among the steps that a line could take along one row or column."""

from collections.abc import Iterator, Sequence

from genres.kit.sat.model import FALSE, Clause

Lane = Sequence[int]
"""A literal for each step, in order."""


def no_longer(lane: Lane, at: int, most: int) -> Iterator[Clause]:
    """No segment that starts, ends or passes just before step `at` has more steps."""
    absent = [-step for step in lane]
    for start in range(max(0, at - most - 1), min(at, len(lane) - most - 1) + 1):
        yield absent[start : start + most + 1]


def no_shorter(lane: Lane, step: int, least: int) -> Iterator[Clause]:
    """If this step is taken, its segment has at least so many."""
    fenced, absent = [FALSE, *lane, FALSE], -lane[step]
    for start in range(max(0, step - least + 2), step + 1):
        for stop in range(step + 1, min(start + least - 1, len(lane)) + 1):
            yield absent, fenced[start], fenced[stop + 1]


def just_so_long(lane: Lane, at: int, length: int) -> Iterator[Clause]:
    """Any segment that starts, ends or passes just before step `at` has this length."""
    yield from no_longer(lane, at, length)
    for step in range(max(0, at - 1), min(at + 1, len(lane))):
        yield from no_shorter(lane, step, length)


def never_so_long(lane: Lane, length: int) -> Iterator[Clause]:
    fenced, absent = [FALSE, *lane, FALSE], [-step for step in lane]
    for start in range(len(lane) - length + 1):
        yield fenced[start], *absent[start : start + length], fenced[start + length + 1]


def equally_far(one: Lane, other: Lane) -> Iterator[Clause]:
    """Two lines that start back to back run straight for as many steps each."""
    for first, second in (one, other), (other, one):
        absent = [-step for step in first]
        for n, onward in enumerate([*second, FALSE][: len(first)]):
            yield *absent[: n + 1], onward
