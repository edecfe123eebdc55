"""The clues that solutions have had, from which some are chosen for the next to keep.

Chance seldom gives a Slitherlink its 0, or a Masyu two pearls that face each other.
"""

from collections import Counter, defaultdict
from math import dist
from random import Random
from typing import Any

from genres.kit.declaring.parts.part import CluePiece
from genres.kit.finishing.draft import IN_CELL, Draft, Pieces, Slot, in_cell
from genres.kit.givens.clues import Symbol
from genres.kit.grid import Cell


class Repertoire:
    def __init__(self, draft: Draft, rng: Random) -> None:
        self.draft, self.rng = draft, rng
        self.met: dict[Slot, CluePiece] = {}
        self._counts = defaultdict[Slot, Counter[Any]](Counter)
        """For each shape of slot."""
        symbols = (kind for kind in draft.puzzle.genre.clue_kinds if isinstance(kind, Symbol))
        if any(slot not in draft.given for slot in draft.layout):
            self._counts[_shape(Slot.of((0, 0)))].update(symbols)

    def note(self, pieces: Pieces, before: Pieces) -> None:
        self.met |= pieces
        for slot, piece in pieces.items():
            if piece != before.get(slot):
                self._counts[_shape(slot)][piece.clue] += 1

    def near(self, cell: Cell) -> Pieces:
        """For one orbit, perhaps. The rarer clues say more, and are likelier."""
        slots = [*(self.draft.layout or self.met)]
        if not self.draft.layout and self._counts[_shape(Slot.of(cell))]:
            slots += [Slot.of(cell)] * (1 + len(slots) // 4)
        if not slots:
            return {}
        some = self.rng.choices(slots, k=6)
        nearest = min(some, key=lambda slot: min(dist(cell, own) for own in slot.cells))
        wanted = {}
        for slot in self.draft.orbit(nearest):
            counts = self._counts[_shape(slot)]
            clues = [clue for clue in counts if self.draft.takes(slot, clue)]
            if not clues or (slot.field != IN_CELL and slot not in self.met):
                return {}
            clue = min(self.rng.choices(clues, k=2), key=counts.__getitem__)
            piece = self.met.get(slot) or in_cell(slot.cells[0], clue)[1]
            wanted[slot] = piece._replace(clue=clue)
        return wanted


def _shape(slot: Slot) -> Slot:
    top, left = slot.spots[0]
    return Slot(slot.field, tuple((y - top, x - left) for y, x in slot.spots))
