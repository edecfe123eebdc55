"""Snags of a division whose regions each hold two numbers, and have an area between them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import chain, compress
from math import inf
from typing import NamedTuple

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.rule import Condition, Snag, Watch
from genres.kit.grid import Cell, cell_name
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.model import Assignment

_NEAR = 3
"""Steps from a new mark within which circles are asked for a partner."""
_NAMED = 3
Sides = tuple[int, int]
"""The cells that have some mark on their right, and those that have it below."""


class Misfit(StrEnum):
    CLOSE = "no area would lie between the numbers"
    LARGE = "the region would be too large"
    SMALL = "the region would have too little room"


class _Bound(NamedTuple):
    """A circle that only one other fits, and what shows it."""

    piece: int
    partner: int
    rooms: int
    ruled_out: int


class Pairing:
    def __init__(self, encoder: Encoder, two: Condition, between: Condition) -> None:
        self.two, self.between, self.bits = two, between, bitboard(encoder.grid)
        self.division, self.numbers = division(encoder), encoder.puzzle.numbers
        self.circles, bit = self.bits.of(self.numbers), self.bits.bit
        self.number_at = {bit[cell]: number for cell, number in self.numbers.items()}
        self.ends = {wall: bit[a] | bit[b] for (a, b), wall in self.division.between.items()}
        self.walls: Sequence[Mapping[int, int]] = [
            {bit[a]: wall for (a, b), wall in self.division.between.items() if a[axis] == b[axis]}
            for axis in (0, 1)
        ]
        self.gaps = [{cell: -wall for cell, wall in own.items()} for own in self.walls]
        self.inner = sum(self.walls[0]), sum(self.walls[1])

    def snags(self) -> Iterator[Snag | Watch]:
        for cell, walls in self.division.walls.items():
            yield Snag(
                self.two, [*walls.values()], f"{cell_name(cell)} would be a region by itself"
            )
        for pair, wall in self.division.between.items():
            a, b = map(self.numbers.get, pair)
            if a is not None and b is not None and abs(a - b) < 2:
                yield Snag(self.between, [-wall], "no area would lie between {0} and {1}", pair)
        yield lambda literal, true: _View(self, true).snag(self.ends[abs(literal)])


class _View:
    """The board as it stands. A piece is the cells that are known to be in one region."""

    def __init__(self, pairing: Pairing, true: Assignment) -> None:
        self.of, self.bits, self.circles = pairing, pairing.bits, pairing.circles
        self.walls, self.joined = _marked(pairing.walls, true), _marked(pairing.gaps, true)
        self.open = pairing.inner[0] ^ self.walls[0], pairing.inner[1] ^ self.walls[1]
        self.grown = self._step(self.bits.everything, self.joined)
        self.bound: list[_Bound] = []

    @cached_property
    def blank(self) -> int:
        """The cells whose piece has no circle."""
        return self.bits.everything ^ self._flood(self.circles, self.joined)

    def snag(self, ends: int) -> Snag | None:
        found = next(filter(None, map(self._in_itself, self._pieces(ends))), None)
        near, beside = ends, ends | self.bits.around(ends)
        for _ in range(_NEAR):
            near |= self.bits.around(near)
        # A whole pair may be far from the mark that takes its room.
        far = self._step(self._flood(ends, self.open, self.blank), self.open)
        for piece in () if found else self._pieces((near | far) & ~self.blank):
            if (piece & self.circles).bit_count() == 2:
                found = self._of_a_pair(piece)
            elif piece & near:
                found = self._of_a_single(piece)
            if found:
                break
        blanks = map(self._of_a_blank, self._pieces(beside & self.blank))
        return found or self._of_a_pocket(ends) or next(filter(None, blanks), None)

    def _in_itself(self, piece: int) -> Snag | None:
        if (piece & self.circles).bit_count() > 2:
            held = listed(map(cell_name, self._clues(piece)))
            return self._snag(f"the circles at {held} would be in one region", piece)
        if self._step(piece, self.walls) & piece:
            inside = self._literals(self.of.walls, self.walls, piece, piece)[:1]
            snag = self._snag("a border would run through the middle of a region", piece)
            return snag._replace(literals=[*snag.literals, *inside])
        return None

    def _of_a_pocket(self, ends: int) -> Snag | None:
        for end in self.bits.cells(ends):
            pocket = self._flood(self.bits.bit[end], self.open)
            if (count := (pocket & self.circles).bit_count()) % 2 and count > 1:
                return self._snag(
                    f"{count} circles would be shut in, and could not pair off", 0, pocket
                )
        return None

    def _of_a_pair(self, piece: int) -> Snag | None:
        if not (misfit := self._misfit(piece, 0)):
            return None
        room, words = 0, "no area would lie between {0} and {1}"
        if misfit is Misfit.LARGE:
            words = (
                f"the region of {{0}} and {{1}} would be too large, at {piece.bit_count()} cells"
            )
        elif misfit is Misfit.SMALL:
            room = self._room(piece)
            words = (
                f"the region of {{0}} and {{1}} would have room for only {room.bit_count()} cells"
            )
        return self._snag(words, piece, room, self._clues(piece))

    def _of_a_single(self, piece: int) -> Snag | None:
        ruled_out: dict[Misfit, int] = {}
        rooms, sole = piece, 0
        for gap, other in self._partners(piece):
            if misfit := self._misfit(piece | other, gap):
                ruled_out[misfit] = ruled_out.get(misfit, 0) | other
                rooms |= other * (misfit is Misfit.SMALL)
            elif sole:
                return None
            else:
                sole = other
        if sole:
            return self._of_rivals(_Bound(piece, sole, rooms, sum(ruled_out.values())))
        clues, said = self._clues(piece), []
        for misfit, others in zip(ruled_out, map(self._clues, ruled_out.values()), strict=True):
            names = [f"{{{len(clues) + n}}}" for n in range(len(others))]
            whom = "several of the marked circles" if names[_NAMED:] else listed(names, "or")
            said.append(f"with {whom}, {misfit}")
            clues += others
        if not said:
            words = f"the circle at {cell_name(clues[0])} would be cut off from every free circle"
            return self._snag(words, piece, self._room(piece))
        words = f"{{0}} would have no partner ({'; '.join(said)})"
        return self._snag(words, piece, self._room(rooms), clues)

    def _of_rivals(self, one: _Bound) -> Snag | None:
        pair = one.piece | one.partner
        for other in self.bound:
            if pair != (own := other.piece | other.partner) and pair & own:
                read = *one[:2], *other[:2], one.ruled_out | other.ruled_out
                clues = [*chain(*map(self._clues, read))]
                words = "the only partner to fit {0} would be {1}, and the only one to fit {2}, {3}"
                if one.partner == other.partner:
                    words = "the only partner to fit either {0} or {2} would be {1}"
                return self._snag(words, pair | own, self._room(one.rooms | other.rooms), clues)
        self.bound.append(one)
        return None

    def _of_a_blank(self, piece: int) -> Snag | None:
        """Of the two circles of its region, the nearer is at least so far from it."""
        read, rooms, misfit = 0, piece, None
        for gap, owner in self._reached(piece):
            needs, single = gap + piece.bit_count(), (owner & self.circles).bit_count() == 1
            rooms |= owner * single
            for apart, other in self._partners(owner) if single else [(0, 0)]:
                if not (misfit := self._misfit(owner | other, max(needs, apart))):
                    return None
                read |= owner | other
                rooms |= (owner | other) * (misfit is Misfit.SMALL)
        name, clues = cell_name(min(self.bits.cells(piece))), self._clues(read)
        words = f"{name} would be cut off from every pair of circles"
        if len(clues) == 2:
            words = f"{name} could go only with {{0}} and {{1}}, and then {misfit}"
        elif clues:
            words = f"no pair of circles could take in {name} and keep an area between its numbers"
        return self._snag(words, piece, self._room(rooms), clues)

    def _misfit(self, pair: int, more: int) -> Misfit | None:
        """Of two circles' pieces, which need so many more cells."""
        both, size = pair & self.circles, pair.bit_count()
        a, b = self.of.number_at[both & -both], self.of.number_at[both & both - 1]
        if a is None or b is None:
            return None
        least, most = (a, b) if a < b else (b, a)
        if most - least < 2:
            return Misfit.CLOSE
        if size + more >= most:
            return Misfit.LARGE
        fits = size + more > least or self._room(pair, least).bit_count() > least
        return None if fits else Misfit.SMALL

    def _partners(self, piece: int) -> Iterator[tuple[int, int]]:
        return (way for way in self._reached(piece) if (way[1] & self.circles).bit_count() == 1)

    def _reached(self, start: int) -> Iterator[tuple[int, int]]:
        """The pieces with circles, nearest first, each after the count of cells on the way."""
        seen, front, gap = start, start, 0
        while front:
            front = self._step(front, self.open) & ~seen
            for piece in self._pieces(front & ~self.blank):
                seen |= piece
                yield gap, piece
            seen, front, gap = seen | front, front & self.blank, gap + 1

    def _room(self, cells: int, enough: float = inf) -> int:
        return self._flood(cells, self.open, self.blank, enough)

    def _pieces(self, cells: int) -> Iterator[int]:
        while cells:
            if (piece := cells & -cells) & self.grown:
                piece = self._flood(piece, self.joined)
            yield piece
            cells &= ~piece

    def _flood(self, cells: int, sides: Sides, within: int = -1, enough: float = inf) -> int:
        while (more := self._step(cells, sides) & within & ~cells) and cells.bit_count() <= enough:
            cells |= more
        return cells

    def _step(self, cells: int, sides: Sides) -> int:
        """The cells across such sides from these."""
        (right, down), row = sides, self.bits.stride
        return (
            (cells & right) << 1 | cells >> 1 & right | (cells & down) << row | cells >> row & down
        )

    def _clues(self, cells: int) -> list[Cell]:
        return sorted(self.bits.cells(cells & self.circles))

    def _snag(self, words: str, piece: int, room: int = 0, clues: Sequence[Cell] = ()) -> Snag:
        """It rests on what joins the piece, and on the borders and pieces that bound its room."""
        met = (room | self._step(room, self.open)) & ~self.blank if piece else 0
        whole = self._flood(piece | met, self.joined)
        literals = self._literals(self.of.gaps, self.joined, whole, whole)
        literals += self._literals(self.of.walls, self.walls, room, -1)
        return Snag(self.of.between if clues else self.of.two, literals, words, clues)

    def _literals(
        self, of: Sequence[Mapping[int, int]], sides: Sides, one: int, other: int
    ) -> list[int]:
        """The marks on such sides that lie between these two sets of cells."""
        return [
            own[self.bits.bit[cell]]
            for own, marked, step in zip(of, sides, (1, self.bits.stride), strict=True)
            for cell in self.bits.cells(marked & (one & other >> step | other & one >> step))
        ]


def _marked(literals: Iterable[Mapping[int, int]], true: Assignment) -> Sides:
    right, down = (sum(compress(own, map(true.__contains__, own.values()))) for own in literals)
    return right, down
