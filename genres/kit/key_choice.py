"""Which lines to mark, so that a right key shows that the whole puzzle was solved."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log2

from genres.kit.deduction import deduce
from genres.kit.effort import Effort
from genres.kit.genre import KeyKind
from genres.kit.grid import Cell
from genres.kit.keys import Line, Marks, read_line
from genres.kit.loosening import near_misses
from genres.kit.puzzle import Puzzle, Solution

_DEPTHS = (3, 10, 40)
_LOOKS = 2000
_SEARCH = 600_000
_CONTEST_SIZE = 400
"""On more cells than this, the solve is followed less far and no wrong grids are sought."""
_MOST_DIGITS = 48
"""A third or fourth line is marked only if the key stays this short."""
_GUESSABLE = 4
"""In bits: a key that one blind try in sixteen would hit."""


def choose_marks(puzzle: Puzzle, solution: Solution, kind: KeyKind | None = None) -> Marks:
    """The same puzzle always gets the same lines."""
    return _Survey(puzzle, solution, kind or puzzle.genre.key).best()


def weaknesses(puzzle: Puzzle, solution: Solution, marks: Marks) -> list[str]:
    """What is wrong with a setter's own lines, where other lines would do better."""
    if marks.kind is KeyKind.FIRST and len(marks.lines) * 2 > puzzle.grid.rows:
        return []
    survey = _Survey(puzzle, solution, marks.kind)
    if not survey.faults(marks.lines):
        return []
    better = survey.best()
    unavoidable = survey.faults(better.lines)
    faults = [text for name, text in survey.faults(marks.lines).items() if name not in unavoidable]
    if not faults:
        return []
    offer = ", ".join(
        f"{name}: {[index + 1 for index in indices]}"
        for name, indices in (("rows", better.rows), ("columns", better.columns))
        if indices
    )
    if marks.kind is not puzzle.genre.key:
        offer += f", kind: {marks.kind}"
    return [f"The key is weak: {'; '.join(faults)}. Better lines are key: {{{offer}}}"]


class _Survey:
    """When each cell is decided, and what each line would tell."""

    def __init__(self, puzzle: Puzzle, solution: Solution, kind: KeyKind) -> None:
        puzzle = replace(puzzle, clues=dict(sorted(puzzle.clues.items())))
        self.puzzle, self.solution, self.kind, self.grid = puzzle, solution, kind, puzzle.grid
        looks = _LOOKS * min(1, _CONTEST_SIZE / len(self.grid.cells))
        path = deduce(puzzle, solution, _DEPTHS, looks=looks)
        self.given = set(puzzle.clues) if kind is KeyKind.CELLS else path.given
        order = [cell for cell in path.settled if cell not in self.given]
        beyond = [cell for cell in path.stuck if cell not in self.given]
        total = len(order) + len(beyond)
        self.lateness = dict.fromkeys(self.grid.cells, 0.0)
        self.lateness |= {cell: rank / total for rank, cell in enumerate(order, 1)}
        self.lateness |= {cell: (len(order) / total + 1) / 2 for cell in beyond}
        self.finished = not beyond

    def best(self) -> Marks:
        """Take the line that tells most, then the one that adds most to it, and so on."""
        grid = self.grid
        if self.kind is KeyKind.FIRST:
            return Marks(self.kind, tuple(range(grid.rows)))
        every = Marks(self.kind, tuple(range(grid.rows)), tuple(range(grid.cols))).lines
        doubt = {cell: 0.25 + late**2 if late else 0.0 for cell, late in self.lateness.items()}
        catches = self._catches(every)
        all_doubt, all_misses = sum(doubt.values()) or 1, len(set().union(*catches.values()))
        chosen: list[Line] = []
        while len(chosen) < min(self._count(), len(every)):
            worth = {
                line: self._appeal(line)
                * (vouched / all_doubt + len(catches[line]) / (all_misses + 3) + 0.001)
                for line, vouched in self._vouched(every, doubt).items()
                if line not in chosen
            }
            line = max(worth, key=worth.__getitem__)
            digits = sum(len(str(n)) for each in (*chosen, line) for n in self._entry(each))
            if (chosen and not self._bits(line)) or (len(chosen) > 1 and digits > _MOST_DIGITS):
                break
            chosen.append(line)
            catches = {each: caught - catches[line] for each, caught in catches.items()}
            for index, share in self._near(line):
                if (near := replace(line, index=index)).is_on(grid):
                    doubt |= {cell: doubt[cell] * (1 - share) for cell in near.cells(grid)}
        rows = sorted(line.index for line in chosen if line.is_row)
        columns = sorted(line.index for line in chosen if not line.is_row)
        return Marks(self.kind, tuple(rows), tuple(columns))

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
        misses = near_misses(self.puzzle, self.solution, Effort(_SEARCH)) if small else []
        wrong = [{cell for cell in miss if miss[cell] != self.solution[cell]} for miss in misses]
        return {
            line: {
                n for n, cells in enumerate(wrong) if not cells.isdisjoint(line.cells(self.grid))
            }
            for line in lines
        }

    def faults(self, lines: Sequence[Line]) -> dict[str, str]:
        found = {}
        if idle := [str(line) for line in lines if not self._bits(line)]:
            found["idle"] = f"{' and '.join(idle)} can be guessed or read from the givens"
        elif sum(map(self._bits, lines)) < _GUESSABLE:
            found["idle"] = "it is short enough to guess"
        cells = [cell for line in lines for cell in line.cells(self.grid)]
        if max(map(self.lateness.__getitem__, cells)) < 0.5 and self.finished:
            found["early"] = "it is known before half the grid is solved"
        if self._unseen(lines) > 0.4:
            found["bunched"] = "much of the grid lies far from any marked line"
        return found

    def _count(self) -> int:
        cells = len(self.grid.cells)
        return 2 if self.kind is KeyKind.CELLS or cells < 64 else 3 if cells <= 225 else 4

    def _entry(self, line: Line) -> tuple[int, ...]:
        return read_line(self.puzzle, self.solution, self.kind, line)

    def _bits(self, line: Line) -> float:
        """Roughly, how much of a line's entry cannot be guessed."""
        cells, entry = line.cells(self.grid), self._entry(line)
        free = [n for n, cell in enumerate(cells) if cell not in self.given]
        if self.kind is KeyKind.CELLS:
            # Equal neighbours tend to be found together.
            changes = sum(n == 0 or entry[n] != entry[n - 1] for n in free)
            return 1.5 * changes + len(free) / 4
        if self.kind is KeyKind.FIRST:
            return log2(len(cells))
        if entry in ((0,), (len(cells) - (self.kind is KeyKind.LOOP),)):
            return 0
        # Lone cells are the commonest runs, and say least.
        return min(len(free), 1 + sum(1 if length == 1 else 2 for length in entry))

    def _appeal(self, line: Line) -> float:
        """High for a line that is hard to guess. Rows are a little easier to read than columns."""
        plenty = len(line.cells(self.grid)) if self.kind is KeyKind.CELLS else 6
        return (0.01 + min(1, self._bits(line) / plenty)) * (1 if line.is_row else 0.9)

    def _unseen(self, lines: Sequence[Line]) -> float:
        """The share of cells that are more than a third of the grid from every line."""
        sides = (self.grid.rows, self.grid.cols)

        def far(cell: Cell, line: Line) -> bool:
            axis = 0 if line.is_row else 1
            return abs(cell[axis] - line.index) > max(2, sides[axis] / 3)

        unseen = [cell for cell in self.grid.cells if all(far(cell, line) for line in lines)]
        return len(unseen) / len(self.grid.cells)

    def _near(self, line: Line) -> list[tuple[int, float]]:
        """The index of each line that this one vouches for, and how far: half at each step away."""
        step = max(1, (self.grid.rows if line.is_row else self.grid.cols) / 10)
        reach = round(3 * step)
        return [(line.index + n, 0.5 ** (abs(n) / step)) for n in range(-reach, reach + 1)]
