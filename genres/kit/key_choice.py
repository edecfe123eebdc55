"""Which lines to mark, so that a right key shows that the whole puzzle was solved."""

from genres.kit.genre import KeyKind
from genres.kit.keys import Marks, read_line
from genres.kit.puzzle import Puzzle, Solution


def choose_marks(puzzle: Puzzle, solution: Solution, kind: KeyKind | None = None) -> Marks:
    kind, rows = kind or puzzle.genre.key, puzzle.grid.rows
    if kind is KeyKind.FIRST:
        return Marks(kind, tuple(range(rows)))
    return Marks(kind, tuple(sorted({rows // 4, rows - 1 - rows // 4})))


def weaknesses(puzzle: Puzzle, solution: Solution, marks: Marks) -> list[str]:
    return [
        f"The key's {line} has nothing to count."
        for line in marks.lines
        if read_line(puzzle, solution, marks.kind, line) == (0,)
    ]
