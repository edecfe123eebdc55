"""What a solver sees of groups on a half-filled board, long before their clauses do."""

from collections.abc import Mapping, Sequence

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.encoder import SHADED, Encoder, State
from genres.kit.declaring.forms.facts import Facts
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.rule import Condition, Snag
from genres.kit.grid import Cell, cell_name
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.model import Assignment


class Sizes:
    """A number's group that grows too large, meets another number, or runs out of room."""

    def __init__(self, size: Counting, state: State, encoder: Encoder) -> None:
        puzzle = encoder.puzzle
        self.size, self.board = size, bitboard(puzzle.grid)
        self.layer = encoder.layer(state)
        self.absent = [-literal for literal in self.layer.values()]
        self.numbers = {c: number for c, number in size.numbers(puzzle).items() if number}

    def __call__(self, _: int, true: Assignment) -> Snag | None:
        board, layer = self.board, self.layer
        inside, outside = board.where(layer.values(), true), board.where(self.absent, true)
        groups = {c: board.flood(board.bit[c], inside) for c in self.numbers if layer[c] in true}
        for place, group in groups.items():
            if group.bit_count() > self.numbers[place]:
                return self._snag("{0} would count too many", [place], group)
            for other in groups:
                if groups[other] == group and self.numbers[other] != self.numbers[place]:
                    words = "{0} and {1} would be joined"
                    return self._snag(words, [place, other], group)
        cramped = (self._cramped(place, groups, outside) for place in groups)
        return next(filter(None, cramped), None)

    def _cramped(self, place: Cell, groups: Mapping[Cell, int], outside: int) -> Snag | None:
        board, number = self.board, self.numbers[place]
        if groups[place].bit_count() == number:
            return None
        rivals, barred = {}, outside
        for other, own in self.numbers.items():
            if own != number:
                rivals[other] = board.around(groups[other]) if other in groups else board.bit[other]
                barred |= rivals[other]
        room = board.flood(groups[place], board.everything & ~barred)
        if room.bit_count() >= number:
            return None
        rim = board.around(room)
        left, met, held = rim & ~outside, [], 0
        for other, cells in rivals.items():
            if cells & left:
                left, held = left & ~cells, held | groups.get(other, 0)
                met.append(other)
        words = f"{{0}} would have room for only {room.bit_count()}"
        if met:
            words += ", keeping clear of " + listed(f"{{{n + 1}}}" for n in range(len(met)))
        return self._snag(words, [place, *met], held | board.bit[place], rim & outside)

    def _snag(self, words: str, clues: Sequence[Cell], inside: int, outside: int = 0) -> Snag:
        cells, layer = self.board.cells, self.layer
        literals = [layer[c] for c in cells(inside)] + [-layer[c] for c in cells(outside)]
        return Snag(self.size, literals, words, clues)


class Rim:
    """Two colours that each join up cannot alternate round the edge."""

    def __init__(self, joined: Condition, other: Condition, encoder: Encoder, facts: Facts) -> None:
        rows, cols = encoder.grid.all_rows, encoder.grid.all_columns
        ring = rows[0][1:] + cols[-1][1:] + rows[-1][-2::-1] + cols[0][-2::-1]
        self.joined, self.other, self.of = joined, other, facts.of
        self.ring = [abs(encoder.layer(SHADED)[cell]) for cell in ring]

    def __call__(self, literal: int, true: Assignment) -> Snag | None:
        if abs(literal) not in self.ring:
            return None
        start = self.ring.index(abs(literal))
        onward = self.ring[start + 1 :] + self.ring[:start]
        known = [mark for own in onward for mark in (own, -own) if mark in true]
        alike = [mark for mark in known if self.of[mark].holds == self.of[literal].holds]
        if not alike or known[0] in alike or known[-1] in alike:
            return None
        before, after = (cell_name(self.of[mark].cell) for mark in (known[-1], known[0]))
        words = f"the colours would alternate round the edge, at {before} and {after}"
        marks = [literal, known[-1], known[0], alike[0]]
        return Snag(self.joined, marks, words, leans_on=[self.other])
