"""What each line of a solved grid would be worth in a key.

It goes by the lines' entries and the solution's text alone, so it serves any genre and kind of key.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice, product
from math import comb, inf, log2
from typing import Self

from genres.kit.declaring.forms.key import Entry, KeyKind
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell
from genres.kit.keys import Line, Marks, read_line
from genres.kit.keys.wrong_grids import slips_by_clue, slips_by_number
from genres.kit.solving.deduction import deduce
from genres.kit.solving.loosening import clue_places

_DEPTHS = (3, 10, 40)
_LOOKS = 2000
_TRIES = 12
"""The wrong grids sought for each clue."""
_MISREAD_TRIES = 2
_CONTEST_SIZE = 400
"""On more cells than this, the solve is followed less far and no wrong grids are sought."""


@dataclass(frozen=True)
class WrongGrids:
    """Some ways for a grid to be wrong, and for each line a bit for each that it would show."""

    count: int
    shown: dict[Line, int]

    @classmethod
    def shown_by(cls, showing: Sequence[Iterable[Line]]) -> Self:
        shown: dict[Line, int] = {}
        for number, lines in enumerate(showing):
            for line in lines:
                shown[line] = shown.get(line, 0) | 1 << number
        return cls(len(showing), shown)

    def passing(self, lines: Iterable[Line]) -> float:
        """The share that would still give the right key."""
        caught = 0
        for line in lines:
            caught |= self.shown.get(line, 0)
        return 1 - caught.bit_count() / self.count if self.count else 0


class Study:
    """How a puzzle is solved, and how it is got wrong. It serves every kind of key."""

    def __init__(self, puzzle: Puzzle, solution: Solution, rivals: Sequence[Solution] = ()) -> None:
        self.rivals = rivals
        """The solutions of other puzzles like it."""
        puzzle = replace(puzzle, clues=dict(sorted(puzzle.clues.items())))
        self.puzzle, self.solution = puzzle, solution
        looks = _LOOKS * min(1, _CONTEST_SIZE / len(puzzle.grid.cells))
        path = deduce(puzzle, solution, _DEPTHS, looks=looks)
        printed = {cell for cell, number in puzzle.numbers.items() if solution[cell] == str(number)}
        self.given = printed or path.given
        self.order = [cell for cell in path.settled + path.stuck if cell not in self.given]
        """The cells left to the solver, as a person would decide them."""
        self.followed = len(self.order) - len(set(path.stuck) - self.given)
        """How much of that order is known."""

    @cached_property
    def slips(self) -> list[tuple[Solution, list[Cell]]]:
        """Grids that overlook or misread one clue and are four fifths right, with their errors.

        Each clue counts alike.
        """
        puzzle, solution, size = self.puzzle, self.solution, len(self.solution)
        if size > _CONTEST_SIZE:
            return []
        found: list[tuple[Solution, list[Cell]]] = []
        overlooked = slips_by_clue(puzzle, solution, _TRIES)
        for grids in overlooked + slips_by_number(puzzle, _MISREAD_TRIES):
            wrong = ((grid, puzzle.genre.form.differences(solution, grid)) for grid in grids)
            near = [(grid, cells) for grid, cells in wrong if 0 < len(cells) * 5 <= size]
            found += islice(cycle(near), _TRIES)
        return found


class Survey:
    """For one kind of key."""

    def __init__(self, study: Study, kind: str) -> None:
        self.study, self.kind = study, kind
        self.puzzle, self.solution, self.grid = study.puzzle, study.solution, study.puzzle.grid
        self.rows = [Line("", True, row) for row in range(self.grid.rows)]
        self.columns = [Line("", False, col) for col in range(self.grid.cols)]
        self.entries = {line: self._read(self.solution, line) for line in self.rows + self.columns}

    def lines_of(self, marks: Marks) -> tuple[Line, ...]:
        return tuple(replace(line, label="") for line in marks.lines)

    def coinciding(self, lines: Iterable[Line]) -> float:
        """The share of pairs of solutions, this and its rivals', that give one key."""
        counts = Counter(zip(*map(self._of_rivals.__getitem__, lines), strict=True))
        return sum(comb(count, 2) for count in counts.values()) / max(1, comb(counts.total(), 2))

    @cached_property
    def _of_rivals(self) -> dict[Line, list[Entry]]:
        every = self.solution, *self.study.rivals
        return {line: [self._read(solution, line) for solution in every] for line in self.entries}

    def known_by_half(self, lines: Iterable[Line]) -> bool:
        """Whether the first half of the solve decides all their cells."""
        later = self.study.order[min(self.study.followed, len(self.study.order) // 2) :]
        return self._through(later).isdisjoint(lines)

    @cached_property
    def bits(self) -> dict[Line, float]:
        """How hard each line's entry is to guess, for one who knows the clues and the genre."""
        key = self.puzzle.genre.form.key(self.kind)
        stated = {line: key.bits(self.puzzle, line.cells(self.grid)) for line in self.entries}
        return {line: bits for line, bits in stated.items() if bits is not None} or self._rarity()

    def _rarity(self) -> dict[Line, float]:
        entries = list(self.entries.values())
        sizes = Counter(map(len, entries))
        numbers = Counter(number for entry in entries for number in entry)
        # The grid's own lines stand in for the genre's: how many numbers they hold, and which.
        surprise = {
            line: log2(sizes.total() / sizes[len(entry)])
            + sum(log2(numbers.total() / numbers[number]) for number in entry)
            for line, entry in self.entries.items()
        }
        # A guesser learns that odd entries get marked, so oddness counts only so far.
        usual = sum(surprise.values()) / len(surprise)
        return {
            line: min(min(bits, usual) * self._openness(line), self._left_by_clue(line))
            for line, bits in surprise.items()
        }

    @cached_property
    def slips(self) -> WrongGrids:
        return WrongGrids.shown_by([self._showing(*slip) for slip in self.study.slips])

    @cached_property
    def patches(self) -> WrongGrids:
        """Small wrong squares, cornered at each open cell: more of them at those decided late."""
        side = max(2, min(self.grid.rows, self.grid.cols) // 5)
        corners = cycle(product((0, side - 1), repeat=2))
        showing, order, followed = [], self.study.order, self.study.followed
        for rank, (row, col) in enumerate(order):
            place = rank if rank < followed else (followed + len(order)) / 2
            for up, left in islice(corners, 1 + int(4 * (place / len(order)) ** 2)):
                rows, columns = self.rows[max(0, row - up) :], self.columns[max(0, col - left) :]
                showing.append(rows[:side] + columns[:side])
        return WrongGrids.shown_by(showing)

    @cached_property
    def endings(self) -> WrongGrids:
        """The grid as it stands at a few points late in the solve."""
        order = self.study.order
        cuts = {min(self.study.followed, len(order) * n // 20) for n in (14, 17, 18, 19)}
        return WrongGrids.shown_by([self._through(order[cut:]) for cut in sorted(cuts)])

    def _showing(self, wrong: Solution, cells: Collection[Cell]) -> list[Line]:
        return [n for n in self._through(cells) if self._read(wrong, n) != self.entries[n]]

    def _through(self, cells: Collection[Cell]) -> set[Line]:
        return {self.rows[row] for row, _ in cells} | {self.columns[col] for _, col in cells}

    def _openness(self, line: Line) -> float:
        """How far a line's entry is free to vary: not at all if it is given, or all alike."""
        cells = line.cells(self.grid)
        if len({self.solution[cell] for cell in cells}) == 1:
            return 0
        # Most genres leave fewer ways to fill the edge of the grid.
        edge = line in (self.rows[0], self.rows[-1], self.columns[0], self.columns[-1])
        given = sum(cell in self.study.given for cell in cells) / len(cells)
        # A given is part of a key of cells, but says little of the runs round it.
        copied = len(self.entries[line]) == len(cells)
        return (1 - (given if copied else given**2)) * (0.75 if edge else 1)

    def _left_by_clue(self, line: Line) -> float:
        """In bits: a clue beside a line may state its tally, and all but state its runs."""
        place = (line.index, -1) if line.is_row else (-1, line.index)
        if self.kind == KeyKind.TALLY and place in clue_places(self.puzzle):
            return 0
        places = self.kind in (KeyKind.FIRST, KeyKind.EMPTY, KeyKind.LONGEST)
        if places or self.puzzle.reading is not LITERALLY:
            return inf
        ways = (part.ways(value, place, self.puzzle) for part, value in self.puzzle.given_parts)
        return log2(max(1, min(ways, default=inf)))

    def _read(self, solution: Solution, line: Line) -> Entry:
        return read_line(self.puzzle, solution, self.kind, line)
