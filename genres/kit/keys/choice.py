"""Which lines to mark, so that a right key shows that the whole puzzle was solved."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from random import Random

from genres.kit.declaring.forms.key import Style
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.grid import Cell, Grid
from genres.kit.keys import Line, Marks
from genres.kit.keys.survey import SMALL, Survey

_USUAL_LINES = 4
_LONG_KEY = 16
"""In digits. A key this long gets another line only if it needs one."""
_MOST_DIGITS = 48
"""A line after the second is marked only if the key stays this short."""
_GUESSABLE = 10
"""In bits: ten guesses hit one such key in a hundred."""
_SAFE = 13
"""What the choice asks for, since bits are only estimated."""
_FEW_SLIPS, _MANY_SLIPS = 0.04, 0.5
_BEAM = 12

Lines = tuple[Line, ...]


def choose_marks(
    puzzle: Puzzle, solution: Solution, kind: str | None = None, most: int | None = None
) -> Marks:
    """The same puzzle always gets the same lines. `most` cuts them short, for a worked example."""
    kind = kind or puzzle.genre.key
    if _marks_every_row(puzzle, kind):
        return Marks(kind, tuple(range(puzzle.grid.rows)))
    return marks_of(kind, _best(Survey(puzzle, solution, kind), most))


def weaknesses(puzzle: Puzzle, solution: Solution, marks: Marks, cure: str = "") -> list[str]:
    """What is wrong with a setter's own lines, where other lines would do better."""
    every_row = _marks_every_row(puzzle, marks.kind)
    if every_row and len(marks.lines) * 2 > puzzle.grid.rows:
        return []
    survey = Survey(puzzle, solution, marks.kind)
    if not (faults := _faults(survey, survey.lines_of(marks))):
        return []
    best = tuple(survey.rows) if every_row else _best(survey)
    unavoidable, better = _faults(survey, best), marks_of(marks.kind, best)
    avoidable = [text for name, text in faults.items() if name not in unavoidable]
    if not avoidable:
        return []
    offer = ", ".join(
        f"{name}: {[index + 1 for index in indices]}"
        for name, indices in (("rows", better.rows), ("columns", better.columns))
        if indices
    )
    if marks.kind != puzzle.genre.key:
        offer += f", kind: {marks.kind}"
    cure = cure or f"Better lines are key: {{{offer}}}"
    return [f"The key is weak: {'; '.join(avoidable)}. {cure}"]


def _marks_every_row(puzzle: Puzzle, kind: str) -> bool:
    return puzzle.genre.form.key(kind).style is Style.POSITIONS


def _best(survey: Survey, most: int | None = None) -> Lines:
    """As few lines as make a sound key."""
    usual, limit = _counts(survey)
    chosen: Lines = ()
    for lines in _growing(survey, usual):
        digits = sum(len(str(number)) for line in lines for number in survey.entries[line])
        if len(lines) > 2 and digits > _MOST_DIGITS:
            break
        chosen = lines
        sound = len(lines) > 1 and digits >= _LONG_KEY and survey.slips.passing(lines) <= _FEW_SLIPS
        safe = _bits(survey, lines) >= _SAFE
        if len(lines) == (most or limit) or (safe and (sound or len(lines) >= usual)):
            break
    return chosen


def _counts(survey: Survey) -> tuple[int, int]:
    """How many lines to mark as a rule, and at most while the key could still be guessed."""
    grid = survey.grid
    if all(len(entry) == 1 for entry in survey.entries.values()):  # Each says little.
        return grid.rows, grid.rows + grid.cols
    if survey.puzzle.genre.form.key(survey.kind).terse:
        return _USUAL_LINES, grid.rows + grid.cols
    room = min(grid.rows, grid.cols, _USUAL_LINES + 2) if len(grid.cells) < SMALL else 0
    return _USUAL_LINES, max(_USUAL_LINES, room)


def _growing(survey: Survey, usual: int) -> Iterator[Lines]:
    """The best line, then the best two, and so on, by a beam search."""
    # Near ties fall by the clues, or a solution that is common would always have the same key.
    luck = Random(str(list(survey.puzzle.clues)))
    handicap = {line: luck.uniform(0, 0.02) for line in survey.entries}
    handicap |= {line: handicap[line] + 0.002 for line in survey.columns}  # Rows read more easily.

    def risk(lines: Lines) -> float:
        lacking = _SAFE * min(1, len(lines) / usual) - _bits(survey, lines)
        return (
            survey.slips.passing(lines)
            + 0.15 * survey.patches.passing(lines)
            + 0.05 * survey.endings.passing(lines)
            + 0.05 * max(0, lacking)
            + sum(handicap[line] for line in lines)
        )

    telling = [line for line, bits in survey.bits.items() if bits] or survey.rows
    beam: list[Lines] = [()]
    for _ in telling:
        longer = ((*lines, line) for lines in beam for line in telling if line not in lines)
        beam = nsmallest(_BEAM, {frozenset(lines): lines for lines in longer}.values(), key=risk)
        yield beam[0]


def _faults(survey: Survey, lines: Lines) -> dict[str, str]:
    found = {}
    if idle := [str(line) for line in lines if not survey.bits[line]]:
        found["idle"] = f"{' and '.join(idle)} can be guessed or read from the givens"
    if _bits(survey, lines) < _GUESSABLE:
        found["short"] = "a few blind guesses could hit it"
    if survey.known_by_half(lines):
        found["early"] = "it is known before half the grid is solved"
    if _unseen(survey.grid, lines) > 0.4:
        found["bunched"] = "much of the grid lies far from any marked line"
    if (passing := survey.slips.passing(lines)) > _MANY_SLIPS:
        found["lenient"] = f"{passing:.0%} of the nearly right grids tried give it too"
    return found


def _unseen(grid: Grid, lines: Lines) -> float:
    """The share of cells that are more than a third of the grid from every line."""

    def far(cell: Cell, line: Line) -> bool:
        place, side = (cell[0], grid.rows) if line.is_row else (cell[1], grid.cols)
        return abs(place - line.index) > max(2, side / 3)

    return sum(all(far(cell, line) for line in lines) for cell in grid.cells) / len(grid.cells)


def _bits(survey: Survey, lines: Lines) -> float:
    return sum(survey.bits[line] for line in lines)


def marks_of(kind: str, lines: Sequence[Line]) -> Marks:
    rows = sorted(line.index for line in lines if line.is_row)
    columns = sorted(line.index for line in lines if not line.is_row)
    return Marks(kind, tuple(rows), tuple(columns))
