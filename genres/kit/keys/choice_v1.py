"""The lines that the first release chose. A file with `answer` and no `key` was written for them.

The method is that release's, and must not change. It rests on two searches whose results shift
with the genres' encodings, so its close runners-up are offered too, for the answer to settle.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from unicodedata import normalize

from genres.kit.declaring.forms.key import Style
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.grid import Cell
from genres.kit.keys import Line, Marks, read_line, style_of
from genres.kit.keys.choice import marks_of
from genres.kit.solving.budget import Budget
from genres.kit.solving.deduction import deduce
from genres.kit.solving.loosening import near_misses

_DEPTHS = (3, 10, 40)
_LOOKS = 2000
_SEARCH = 600_000
_CONTEST_SIZE = 400
"""On more cells than this, the solve is followed less far and no wrong grids are sought."""
_MOST_DIGITS = 48
"""A third or fourth line is marked only if the key stays this short."""
_LEEWAY = 0.4
"""A line worth this share of the best one may have been the best, in that release's searches."""
_MOST_CHOICES = 2000
_NO_CHANCE = 10
"""An answer of so many digits fits no lines by chance, so any that give it will do."""


def marks_v1(puzzle: Puzzle, solution: Solution, kind: str, answer: str) -> Iterator[Marks]:
    """The lines that `answer` may have been written for, likeliest first."""
    if style_of(puzzle, kind) in (Style.POSITIONS, Style.COUNTS):
        yield Marks(kind, tuple(range(puzzle.grid.rows)))
        return
    parts = [re.sub(r"\D", "", part) for part in re.split(r"[,;\n]", normalize("NFKC", answer))]
    survey, entries = (
        _Survey(puzzle, solution, kind),
        parts if len([*filter(None, parts)]) > 1 else "".join(parts),
    )
    for leeway in (_LEEWAY, 0) if sum(map(len, parts)) >= _NO_CHANCE else (_LEEWAY,):
        for lines in islice(survey.choices(entries, leeway), _MOST_CHOICES):
            yield marks_of(kind, lines)


class _Survey:
    """When each cell is decided, and what each line would tell."""

    def __init__(self, puzzle: Puzzle, solution: Solution, kind: str) -> None:
        puzzle = replace(puzzle, clues=dict(sorted(puzzle.clues.items())))
        self.puzzle, self.solution, self.kind, self.grid = puzzle, solution, kind, puzzle.grid
        self.style = style_of(puzzle, kind)
        looks = _LOOKS * min(1, _CONTEST_SIZE / len(self.grid.cells))
        path = deduce(puzzle, solution, _DEPTHS, looks=looks)
        self.given = set(puzzle.clues) if self.style is Style.CELLS else path.given
        order = [cell for cell in path.settled if cell not in self.given]
        beyond = [cell for cell in path.stuck if cell not in self.given]
        total = len(order) + len(beyond)
        self.lateness = dict.fromkeys(self.grid.cells, 0.0)
        self.lateness |= {cell: rank / total for rank, cell in enumerate(order, 1)}
        self.lateness |= {cell: (len(order) / total + 1) / 2 for cell in beyond}

    def choices(self, entries: Container[str], leeway: float) -> Iterator[Sequence[Line]]:
        """Take the line that tells most, then the one that adds most to it, and so on.

        After that come the runners-up. Only lines whose entries are among these are followed.
        """
        grid = self.grid
        every = Marks(self.kind, tuple(range(grid.rows)), tuple(range(grid.cols))).lines
        doubt = {cell: 0.25 + late**2 if late else 0.0 for cell, late in self.lateness.items()}
        catches = self._catches(every)
        all_doubt, all_misses = sum(doubt.values()) or 1, len(set().union(*catches.values()))
        appeal = {line: self._appeal(line) for line in every}

        def after(chosen: list[Line], doubt: dict[Cell, float]) -> Iterator[Sequence[Line]]:
            if len(chosen) == min(self._count(), len(every)):
                yield chosen
                return
            caught = set[int]().union(*(catches[line] for line in chosen))
            worth = {
                line: appeal[line]
                * (vouched / all_doubt + len(catches[line] - caught) / (all_misses + 3) + 0.001)
                for line, vouched in self._vouched(every, doubt).items()
                if line not in chosen
            }
            ranked = sorted(worth, key=worth.__getitem__, reverse=True)
            for line in (n for n in ranked if worth[n] >= leeway * worth[ranked[0]]):
                length = sum(len(self._written(each)[0]) for each in (*chosen, line))
                if (chosen and not self._bits(line)) or (len(chosen) > 1 and length > _MOST_DIGITS):
                    yield chosen
                elif any(text in entries for text in self._written(line)):
                    yield from after([*chosen, line], self._lifted(doubt, line))

        return after([], doubt)

    def _lifted(self, doubt: dict[Cell, float], line: Line) -> dict[Cell, float]:
        return doubt | {
            cell: doubt[cell] * (1 - share)
            for index, share in self._near(line)
            if (near := replace(line, index=index)).is_on(self.grid)
            for cell in near.cells(self.grid)
        }

    def _written(self, line: Line) -> tuple[str, str]:
        """In full, and by last digits."""
        entry = self._entry(line)
        return "".join(map(str, entry)), "".join(str(n % 10) for n in entry)

    def _vouched(self, lines: Sequence[Line], doubt: Mapping[Cell, float]) -> dict[Line, float]:
        """How much of the doubt each line would lift, on it and beside it."""
        own = {(n.is_row, n.index): sum(map(doubt.__getitem__, n.cells(self.grid))) for n in lines}
        return {
            line: sum(share * own.get((line.is_row, index), 0) for index, share in self._near(line))
            for line in lines
        }

    def _catches(self, lines: Sequence[Line]) -> dict[Line, set[int]]:
        """For each line, which of some nearly right grids it would show to be wrong."""
        small = len(self.grid.cells) <= _CONTEST_SIZE
        misses = near_misses(self.puzzle, self.solution, Budget(_SEARCH)) if small else []
        wrong = [{cell for cell in miss if miss[cell] != self.solution[cell]} for miss in misses]
        return {
            line: {
                n for n, cells in enumerate(wrong) if not cells.isdisjoint(line.cells(self.grid))
            }
            for line in lines
        }

    def _count(self) -> int:
        cells = len(self.grid.cells)
        return 2 if self.style is Style.CELLS or cells < 64 else 3 if cells <= 225 else 4

    def _entry(self, line: Line) -> tuple[int, ...]:
        return read_line(self.puzzle, self.solution, self.kind, line)

    def _bits(self, line: Line) -> float:
        """Roughly, how much of a line's entry cannot be guessed."""
        cells, entry = line.cells(self.grid), self._entry(line)
        free = [n for n, cell in enumerate(cells) if cell not in self.given]
        if self.style is Style.CELLS:
            # Equal neighbours tend to be found together.
            changes = sum(n == 0 or entry[n] != entry[n - 1] for n in free)
            return 1.5 * changes + len(free) / 4
        if entry in ((0,), (len(cells) - (self.style is Style.STEPS),)):
            return 0
        # Lone cells are the commonest runs, and say least.
        return min(len(free), 1 + sum(1 if length == 1 else 2 for length in entry))

    def _appeal(self, line: Line) -> float:
        """High for a line that is hard to guess. Rows are a little easier to read than columns."""
        plenty = len(line.cells(self.grid)) if self.style is Style.CELLS else 6
        return (0.01 + min(1, self._bits(line) / plenty)) * (1 if line.is_row else 0.9)

    def _near(self, line: Line) -> list[tuple[int, float]]:
        """The index of each line that this one vouches for, and how far: half at each step away."""
        step = max(1, (self.grid.rows if line.is_row else self.grid.cols) / 10)
        reach = round(3 * step)
        return [(line.index + n, 0.5 ** (abs(n) / step)) for n in range(-reach, reach + 1)]
