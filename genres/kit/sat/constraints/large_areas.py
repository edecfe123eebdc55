"""Areas too large to spell out before the search. They are held to their size guess by guess."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter

from genres.kit.grid import Cell, Grid
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.counting import sum_is
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import TRUE, Assignment, Clause, Model

PATIENCE = 8
"""After so many wrong sizes in much the same cells, those cells are counted."""
_GUESS = 50
"""A counter of this many cells times steps costs about as much as one more guess."""


class LargeArea:
    """A lazy rule: if `when` holds, the members are `size` cells, all joined to the seed.

    Cuts soon settle a winding area, but would try each shape of an open one. So a patch that
    the guesses keep to gets a counter, and so does the whole room once they have cost as much.
    """

    def __init__(
        self, model: Model, grid: Grid, members: Layer, seed: Sequence[Cell], size: int, when: int
    ) -> None:
        self.model, self.members, self.size, self.when = model, members, size, when
        self.board = board = bitboard(grid)
        self.seed, self.room = board.of(seed), board.of(members)
        self._bit = {member: board.bit[cell] for cell, member in members.items() if member != when}
        self._misses = self._lately = self._counted = 0

    def __call__(self, holds: Assignment) -> Iterator[Clause]:
        if self.when not in holds:
            return
        bits = sum(map(self._bit.__getitem__, holds.intersection(self._bit)), self.seed)
        joined = self.board.flood(self.seed, bits)
        for stray in self.board.groups(bits ^ joined):
            wall = self._wall(stray)
            wall &= self.board.around(self.board.flood(self.seed, self.room ^ wall))
            ways_in = self._literals(wall)
            yield from ([-member, *ways_in] for member in self._literals(stray))
        if joined.bit_count() == self.size:
            return
        if joined.bit_count() < self.size:
            yield [-self.when, *self._literals(self._wall(joined))]
        else:
            yield [-member for member in self._one_too_many(joined)]
        self._lately |= joined
        self._misses += 1
        if self._misses == self.room.bit_count() * self.size // _GUESS + 1:
            yield from self._counter(self.room)
        elif self._misses % PATIENCE == 0:
            patch, self._lately = self._lately, 0
            if patch & ~self._counted and patch.bit_count() <= 1.5 * self.size:
                yield from self._counter(patch)

    def _wall(self, bits: int) -> int:
        return self.board.around(bits) & self.room

    def _literals(self, bits: int) -> list[int]:
        return [self.members[cell] for cell in self.board.cells(bits)]

    def _one_too_many(self, joined: int) -> list[int]:
        reached, nearest = self.seed, self._literals(self.seed)
        while len(nearest) <= self.size:
            front = self.board.around(reached) & joined
            nearest += self._literals(front)
            reached |= front
        return nearest[: self.size + 1]

    def _counter(self, patch: int) -> list[Clause]:
        """If the area does not leave the patch, all its cells are there."""
        self._counted = patch
        draft = Model()
        draft.top = self.model.top
        shut_in = draft.var()
        draft.add(-self.when, shut_in, *self._literals(self._wall(patch)))
        area_is(draft, {c: self.members[c] for c in self.board.cells(patch)}, self.size, shut_in)
        self.model.top = draft.top
        return draft.clauses


def area_is(model: Model, cells: Mapping[Cell, int], area: int, when: int = TRUE) -> None:
    """Just `area` of the cells' literals hold, if `when` does."""
    sum_is(model, [[cells[cell]] for cell in _in_patches(list(cells))], area, when)


def _in_patches(cells: list[Cell]) -> list[Cell]:
    """Each half of the list is a compact patch, so what is learnt of its subtotal is of use."""
    if len(cells) <= 2:
        return cells
    rows, cols = zip(*cells, strict=True)
    tall = max(rows) - min(rows) >= max(cols) - min(cols)
    cells.sort(key=itemgetter(0, 1) if tall else itemgetter(1, 0))
    half = len(cells) // 2
    return _in_patches(cells[:half]) + _in_patches(cells[half:])
