"""New places for clues, in genres whose solution depends on which cells have one.

No solution can say where a Nurikabe's next island should be, so vague clues are tried at random.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from random import Random

from genres.kit.declaring.forms.network import Paths
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.finishing.draft import Draft, Pieces, in_cell
from genres.kit.givens.clues import Clue, Number, Symbol
from genres.kit.grid import Cell

Frame = tuple[Pieces, ...]
"""Vague clues, in the groups that come and go together."""

_DENSEST = 0.35


def minds_places(puzzle: Puzzle) -> bool:
    """A new clue changes its solutions, and may give it one where it had none."""
    return any(condition.counts_clues for condition in puzzle.conditions)


def joined(frame: Frame) -> Pieces:
    return {slot: piece for group in frame for slot, piece in group.items()}


class Framer:
    def __init__(self, draft: Draft, rng: Random) -> None:
        self.draft, self.puzzle, self.rng = draft, draft.puzzle, rng
        genre = draft.puzzle.genre
        self.simplest = [clue for kind in genre.clue_kinds for clue in kind.simplest()]
        symbols: list[Clue] = [kind for kind in genre.clue_kinds if isinstance(kind, Symbol)]
        vague = genre.vaguest_clue
        self.in_pairs = isinstance(genre.form.first, Paths)
        self.vague = [vague] if vague and vague not in symbols else symbols or self.simplest

    def sprinkled(self, boldness: float) -> Frame:
        """In the gaps between its clues. At a `boldness` of 1 there may be as many as could fit."""
        if self.draft.layout:
            bare = (slot.cells[0] for slot in self.draft.layout if slot not in self.draft.given)
            return (dict(in_cell(cell, self.rng.choice(self.vague)) for cell in bare),)
        frame: Frame = ()
        cells, taken = self.puzzle.grid.cells, [*self.puzzle.clues]
        room = max(4, _DENSEST * len(cells) - len(taken))
        goal = len(taken) + self.rng.uniform(0, room) * min(1, boldness)
        # Where a `?` says too little, as under a rule that counts false numbers, they are guessed.
        clues = self.simplest if boldness > 1 and self.rng.random() < 0.3 else ()
        for _ in cells:
            if len(taken) >= goal:
                break
            some = self.rng.choices(cells, k=self.rng.randint(2, 6))
            some.sort(key=lambda cell: -min((_apart(cell, other) for other in taken), default=0))
            if group := self._group(frame, some, clues or self.vague):
                frame += (group,)
                taken += [piece.place for piece in group.values()]
        return frame

    def taken_from(self, places: Iterable[Cell]) -> Frame:
        """Those of another puzzle's that are clear of its own clues, each with its images."""
        frame: Frame = ()
        for cell in places:
            clear = all(_apart(cell, own) > 2 for own in self.puzzle.clues)
            if clear and cell == self.draft.images(cell)[0]:
                frame += (group,) if (group := self._group(frame, [cell], self.vague)) else ()
        return frame

    def changed(self, frame: Frame, cells: Sequence[Cell]) -> Frame:
        """With a clue or two more or fewer among these cells."""
        if self.draft.layout:
            return self.sprinkled(0)
        near = [group for group in frame if any(p.place in cells for p in group.values())]
        if self.in_pairs and self.rng.random() < 0.8:
            near = []  # Lines have one way only once the grid is nearly full.
        gone = self.rng.sample(near, min(len(near), self.rng.choice((0, 0, 1, 1, 2))))
        frame = tuple(group for group in frame if group not in gone)
        for _ in range(self.rng.choice((0, 1, 1, 2) if gone else (1, 1, 2))):
            group = self._group(frame, self.rng.sample(cells, len(cells)), self.vague)
            frame += (group,) * bool(group)
        return frame

    def _group(self, frame: Frame, cells: Sequence[Cell], clues: Sequence[Clue]) -> Pieces:
        """In the first of these cells that is free, and in its images."""
        own = {piece.place: piece.clue for piece in joined(frame).values()}
        taken = {*self.puzzle.clues, *self.puzzle.holes, *own}
        free = (self.draft.images(cell) for cell in cells if cell not in taken)
        orbits = (images for images in free if taken.isdisjoint(images))
        first = next(orbits, ())
        if not self.in_pairs:
            return dict(in_cell(cell, self.rng.choice(clues)) for cell in first)
        # Both ends of a line come at once, with a label that no other has.
        second = next((each for each in orbits if len(each) == len(first) and each != first), ())
        used = {*self.puzzle.clues.values(), *own.values()}
        labels = (label for n in count(1) if (label := Number(n)) not in used)
        ends = zip(first, self.rng.sample(second, len(second)), labels, strict=False)
        return dict(in_cell(cell, label) for *pair, label in ends for cell in pair)


def _apart(cell: Cell, other: Cell) -> int:
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])
