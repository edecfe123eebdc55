"""A draft as places for clues: those that it has, those left open, and their symmetry."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from itertools import product
from random import Random
from typing import Any, NamedTuple

from genres.kit.declaring.parts.outside import FIELD
from genres.kit.declaring.parts.part import CluePiece
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.givens.clues import Clue, Runs
from genres.kit.givens.coding.stamps import Spot, centre
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell
from genres.kit.solving.disguise import disguised, writings
from genres.kit.solving.outside_clues import true_outside

IN_CELL = ""


class Slot(NamedTuple):
    """Room for one clue."""

    field: str
    """Of its part, or else `IN_CELL`."""
    spots: tuple[Spot, ...]

    @classmethod
    def of(cls, cell: Cell) -> "Slot":
        return cls(IN_CELL, (centre(cell),))

    @property
    def cells(self) -> list[Cell]:
        """Those of the block that it spans."""
        spans = (range(min(own) // 2, max(own) // 2 + 1) for own in zip(*self.spots, strict=True))
        return [(row, col) for row, col in product(*spans)]


Pieces = Mapping[Slot, CluePiece]


def in_cell(cell: Cell, clue: Clue) -> tuple[Slot, CluePiece]:
    return Slot.of(cell), CluePiece(cell, [centre(cell)], clue)


def pieces_of(puzzle: Puzzle) -> dict[Slot, CluePiece]:
    found = dict(in_cell(cell, clue) for cell, clue in puzzle.clues.items())
    for part, value in puzzle.given_parts:
        own = part.pieces(value, puzzle.grid)
        found |= {Slot(part.field, tuple(sorted(piece.spots))): piece for piece in own}
    return found


def with_pieces(puzzle: Puzzle, pieces: Pieces) -> Puzzle:
    """Each takes the place of any that is there."""
    by_field: dict[str, list[CluePiece]] = {}
    for slot, piece in pieces.items():
        by_field.setdefault(slot.field, []).append(piece)
    clues = {**puzzle.clues, **{p.place: p.clue for p in by_field.get(IN_CELL, ())}}
    changed = (part for part in puzzle.genre.parts if part.field in by_field)
    parts = {part.field: part.adding(part.of(puzzle), by_field[part.field]) for part in changed}
    return replace(puzzle, clues=dict(sorted(clues.items())), parts={**puzzle.parts, **parts})


class Draft:
    def __init__(self, puzzle: Puzzle, marked: Collection[Cell] = ()) -> None:
        """The `marked` cells were typed `?`, where the puzzle has no clue that is written so."""
        self.puzzle, self.given = puzzle, pieces_of(puzzle)
        blanks = (slot for slot, own in self.given.items() if own.is_blank or "?" in str(own.clue))
        self.layout = dict.fromkeys([*blanks, *map(Slot.of, marked)])
        """Its `?`. If it has any, clues go nowhere else."""
        self._moves = self._symmetries()
        self._orbits: dict[Slot, list[Slot]] = {}

    @property
    def is_symmetric(self) -> bool:
        return len(self._moves) > 1 and len(self.given) > 1

    def orbit(self, slot: Slot) -> list[Slot]:
        """Those that get a clue together or not at all."""
        if slot not in self._orbits:
            moves = self._moves[: 1 if self.layout or slot in self.given else None]
            self._orbits[slot] = sorted({_moved(slot, move) for move in moves})
        return self._orbits[slot]

    def images(self, cell: Cell) -> list[Cell]:
        return [slot.cells[0] for slot in self.orbit(Slot.of(cell))]

    def takes(self, slot: Slot, clue: object) -> bool:
        """A clue of the setter's changes only where it has `?`."""
        if not (own := self.given.get(slot)):
            return True
        return slot in self.layout and clue != own.clue and _bears_out(clue, own.clue)

    def offers(self, frame: Puzzle, solution: Solution, old: Pieces, rng: Random) -> Pieces:
        """Each clue that is true of a solution and may be added, an `old` one where it can be.

        `frame` is the draft with any more clues that the solution rests on.
        """
        choices: dict[Slot, list[CluePiece]] = {}
        for slot, piece in _true_pieces(frame, solution):
            if (slot in self.layout or not self.layout) and self.takes(slot, piece.clue):
                choices.setdefault(slot, []).append(piece)
        return {s: old[s] if old.get(s) in own else rng.choice(own) for s, own in choices.items()}

    def _symmetries(self) -> list[Callable[[int, int], Spot]]:
        """The turns and reflections that its clues' places have, the identity first."""
        grid, genre = self.puzzle.grid, self.puzzle.genre
        down, right = 2 * grid.rows, 2 * grid.cols
        moves: list[Callable[[int, int], Spot]] = [
            lambda y, x: (y, x),
            lambda y, x: (down - y, right - x),
            lambda y, x: (down - y, x),
            lambda y, x: (y, right - x),
            lambda y, x: (x, y),
            lambda y, x: (right - x, down - y),
            lambda y, x: (x, down - y),
            lambda y, x: (right - x, y),
        ]
        # A region's number stands in any of its cells, and one clue makes no pattern.
        placed = any(condition.reads_cells for condition in self.puzzle.conditions)
        slots = {slot for slot in self.given if placed or slot.field != IN_CELL}
        if len(slots) > 1:
            possible = moves[: 8 if down == right else 4]
        else:
            possible = moves[: 1 if genre.parts or self.puzzle.regions or not placed else 2]
        return [move for move in possible if {_moved(slot, move) for slot in slots} == slots]


def _moved(slot: Slot, move: Callable[[int, int], Spot]) -> Slot:
    return Slot(slot.field, tuple(sorted(move(*spot) for spot in slot.spots)))


def _true_pieces(frame: Puzzle, solution: Solution) -> Iterator[tuple[Slot, CluePiece]]:
    """As its genre writes them. A part that makes a variant is offered only where it is given."""
    genre, rng = frame.genre, Random(0)
    for cell, clue in genre.true_clues(frame, solution):
        yield from (in_cell(cell, each) for each in writings(clue, genre.read_as))
    wanted = (part for part in genre.parts if part.of(frame) or not part.title)
    parts = {part.field: part.true_of(frame, solution, rng) for part in wanted}
    parts[FIELD] = parts.get(FIELD) or true_outside(frame, solution)
    true = replace(frame, clues={}, parts=parts)
    if genre.read_as is not LITERALLY:
        true = disguised(true, genre, 0, share=0)
    yield from pieces_of(true).items()


def _bears_out(new: Any, old: Any) -> bool:
    """Whether it differs only where the old one leaves something open."""
    if old == new or old in (None, "") or str(old) == "?":
        return True
    if type(old) is not type(new):
        return False
    if isinstance(old, Runs):  # In any order.
        known = Counter(filter(None, old.lengths))
        return len(old.lengths) == len(new.lengths) and known <= Counter(new.lengths)
    if is_dataclass(old):
        new, old = (tuple(getattr(each, f.name) for f in fields(old)) for each in (new, old))
    return isinstance(old, tuple) and len(old) == len(new) and all(map(_bears_out, new, old))
