"""Whether one grid is in part another: padded, cropped, or with clues removed or turned to `?`.

Each clue that is in the same place in both is evidence of a copy, the more so the rarer it is, and
each that is not is evidence against. Evidence is the logarithm of the odds.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from math import log
from random import Random
from typing import NamedTuple

from bot.core.content import View

_ENOUGH = 13
"""Odds of some 400,000 to 1: as a rule, five or six numbers that agree."""
_TRUE_TO_IT = 0.9
"""The share of a copy's clues that are taken to be the original's."""
_LAYOUT = 0.5 * _ENOUGH
"""The most that `?` can count for, since setters share their patterns."""
_RUNNING_ON = 0.6
"""What a wall or a block counts for, as one foretells the next."""
_VOTERS, _QUORUM = 24, 3
_ROW, _COLUMN = (0,), (1,)

_Point = tuple[int, int]
"""Right and down from the top left, in half cells. A whole line's clue stands at its start."""


class _Clue(NamedTuple):
    shape: tuple[int, ...]
    """What a shift by whole cells keeps: whether it is on a side, and its other points."""
    words: tuple[str, ...]

    @property
    def is_blank(self) -> bool:
        return {*self.words} == {"?"}

    def is_within(self, other: "_Clue") -> bool:
        """The other is the same, but for numbers that this leaves out."""
        if self.shape != other.shape:
            return False
        is_whole = "?" not in self.words and any(map(str.isdecimal, self.words))
        said = (word for word in self.words if word != "?")
        return self == other if is_whole else all(word in other.words for word in said)

    def moved(self, at: _Point, right: int, down: int) -> _Point:
        return at[0] + right * (self.shape != _ROW), at[1] + down * (self.shape != _COLUMN)


class _Grid:
    def __init__(self, view: View) -> None:
        rows, cols = map(int, view["size"].split("x"))
        self.wide, self.high = 2 * cols, 2 * rows
        placed = (item for item in view.items() if item[0] != "size" and "#" not in item[0])
        self.clues = [self._read(at, what) for at, what in placed]
        Random(0).shuffle(self.clues)  # Or a grid of walls would be judged by one corner.
        self._places: dict[_Clue, list[_Point]] = {}
        for at, clue in self.clues:
            self._places.setdefault(clue, []).append(at)
        self._like: dict[_Clue, set[_Point]] = {}

    def _read(self, points: str, what: str) -> tuple[_Point, _Clue]:
        (x, y), *rest = ([*map(int, point.split(","))] for point in points.split())
        others = [n for other_x, other_y in rest for n in (other_x - x, other_y - y)]
        x, y = x + self.wide // 2, y + self.high // 2
        shape = (x % 2, y % 2, *others)
        if others in ([self.wide, 0], [0, self.high]):
            shape = _ROW if others[0] else _COLUMN
        return (x, y), _Clue(shape, tuple(what.split()))

    def like(self, clue: _Clue) -> set[_Point]:
        """Where it has this clue, or one that says more."""
        if (found := self._like.get(clue)) is None:
            alike = (places for own, places in self._places.items() if clue.is_within(own))
            found = self._like[clue] = set().union(*alike)
        return found

    def room(self, clue: _Clue) -> int:
        """How many places there are for it."""
        lines: dict[object, int] = {_ROW: self.high // 2, _COLUMN: self.wide // 2}
        return lines.get(clue.shape, self.wide * self.high // 4)


def overlapping(views: Sequence[View], known: Iterable[tuple[int, str]]) -> set[int]:
    """Of numbered views in JSON, those of which a grid is partly a copy, whichever way it lies."""
    grids = [*map(_Grid, views)]
    others = ((number, _Grid(json.loads(view))) for number, view in known)
    return {
        number
        for number, other in others
        if any(_is_copy(own, other, *shift) for own in grids for shift in _shifts(own, other))
    }


def _shifts(own: _Grid, other: _Grid) -> list[_Point]:
    """Those that put most of its rarest clues on their like."""
    voters = [(at, clue, like) for at, clue in own.clues if (like := other.like(clue))]
    voters = sorted(voters, key=lambda voter: len(voter[2]))[:_VOTERS]
    votes: defaultdict[object, list[_Point]] = defaultdict(list)
    for (x, y), clue, like in voters:
        sort = clue.shape if clue.shape in (_ROW, _COLUMN) else None
        votes[sort] += [(to_x - x, to_y - y) for to_x, to_y in like]
    best = {sort: Counter(shifts).most_common(2) for sort, shifts in votes.items()}
    quorum = max(_QUORUM, min(len(voters), len(other.clues)) // 3)
    none = [((0, 0), 0)]
    lines = product(best.get(_COLUMN, none), best.get(_ROW, none))
    both = [((right, down), a + b) for ((right, _), a), ((_, down), b) in lines]
    return [shift for shift, count in [*best.get(None, ()), *both] if count >= quorum]


def _is_copy(own: _Grid, other: _Grid, right: int, down: int) -> bool:
    kept = (clue.moved(at, right, down) in other.like(clue) for at, clue in own.clues)
    if len(own.clues) == len(other.clues) and all(kept):  # However few they are.
        return sum(not clue.is_blank for _, clue in own.clues) > 1
    # There are few ways to line up their edges, and many to lie anywhere.
    axes = (right, own.wide, other.wide), (down, own.high, other.high)
    ways = sum(log(max(a, b) / 2) for shift, a, b in axes if shift not in (0, b - a))
    both = _evidence(own, other, right, down), _evidence(other, own, -right, -down)
    return max(both) - ways > _ENOUGH


def _evidence(copy: _Grid, original: _Grid, right: int, down: int) -> float:
    said = layout = 0.0
    for place, clue in copy.clues:
        x, y = at = clue.moved(place, right, down)
        if not (0 <= x <= original.wide and 0 <= y <= original.high):
            continue
        like = original.like(clue)
        chance = min(len(like) / original.room(clue), _TRUE_TO_IT)
        odds = log(_TRUE_TO_IT / chance if at in like else (1 - _TRUE_TO_IT) / (1 - chance))
        if clue.is_blank:
            layout += odds
        else:
            said += odds * (_RUNNING_ON if clue.words[0] in ("wall", "shade") else 1)
    return said + min(layout, _LAYOUT)
