"""Which kind of key and which lines, so that a right key shows that the whole puzzle was solved."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from random import Random

from genres.kit.declaring.forms.key import Style
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.grid import Cell, Grid
from genres.kit.keys import Line, Marks, style_of, written_line
from genres.kit.keys.survey import Study, Survey

_USUAL_LINES, _MOST_LINES = 4, 6
_LONG_KEY = 16
"""In digits. A key this long gets another line only if it needs one."""
_MOST_DIGITS = 48
"""A line after the second is marked only if the key stays this short."""
_GUESSABLE = 10
"""In bits: ten guesses hit one such key in a hundred."""
_COINCIDING = 3 / 10_000
"""Of pairs of puzzles that may share a key. A guesser tries ten, and the commonest."""
_SAFE = 13
"""What the choice asks for, since bits are only estimated."""
_FEW_SLIPS, _SOME_SLIPS, _MANY_SLIPS = 0.04, 0.08, 0.5
_WORTH_A_LINE = 0.08
"""The share of slips that each line past the fourth must catch, for typing is on the clock."""
_BEAM = 12

Lines = tuple[Line, ...]


@dataclass(frozen=True)
class _Offer:
    survey: Survey
    lines: Lines

    @property
    def marks(self) -> Marks:
        return _marks_of(self.survey.kind, self.lines)

    @property
    def digits(self) -> int:
        return sum(len(str(n)) for line in self.lines for n in self.survey.entries[line])

    @property
    def bits(self) -> float:
        return _bits(self.survey, self.lines)

    @property
    def passing(self) -> float:
        return self.survey.slips.passing(self.lines)

    @property
    def extra_lines(self) -> float:
        """In a key that is typed as one string, those past a side of the grid count half."""
        if _is_string(self.survey):
            return max(0, len(self.lines) - max(self.survey.grid.rows, self.survey.grid.cols)) / 2
        return max(0, len(self.lines) - _USUAL_LINES)

    @property
    def is_guessable(self) -> bool:
        return self.bits < _GUESSABLE or self.survey.coinciding(self.lines) > _COINCIDING

    @property
    def is_sound(self) -> bool:
        return self.bits >= _SAFE and self.passing <= _SOME_SLIPS and not self.is_guessable

    @property
    def cost(self) -> float:
        typing = _WORTH_A_LINE * self.extra_lines + 0.002 * self.digits
        unusual = 0.02 * (self.survey.kind != self.survey.puzzle.genre.key)
        guessing = 0.02 * max(0, _SAFE - self.bits) + 0.1 * max(0, _GUESSABLE + 1 - self.bits)
        guessing += 0.5 * self.is_guessable
        return self.passing + guessing + typing + unusual


def choose_marks(puzzle: Puzzle, solution: Solution, kind: str | None = None) -> Marks:
    """The same puzzle always gets the same key. With no `kind`, the usual one if that is sound."""
    return _best(Study(puzzle, solution), kind).marks


def unguessable_marks(
    puzzle: Puzzle, solution: Solution, rivals: Sequence[Solution]
) -> Marks | None:
    """A key that is of no use on other puzzles like it, whose solutions are the `rivals`."""
    best = _best(Study(puzzle, solution, rivals), None)
    return None if best.is_guessable else best.marks


def marks_giving(
    puzzle: Puzzle, solution: Solution, kind: str, parts: Sequence[str]
) -> Iterator[Marks]:
    """The best lines whose entries are these parts of a key, in full and by last digits."""
    survey = Survey(Study(puzzle, solution), kind)
    if _is_string(survey):
        yield _marks_of(kind, survey.rows)
        return
    every, risk = list(survey.entries), _risk(survey)
    for short in False, True:
        texts = [written_line(puzzle, solution, kind, line, last_digits=short) for line in every]
        # From the last part back, the best ways to go on from each line that gives it.
        ways: dict[int, Lines] = {len(every): ()}
        for part in reversed(parts):
            ways = {
                n: min(onward, key=risk)
                for n, text in enumerate(texts)
                if text == part and (onward := [(every[n], *ways[m]) for m in ways if m > n])
            }
        if ways:
            yield _marks_of(kind, min(ways.values(), key=risk))


def weaknesses(puzzle: Puzzle, solution: Solution, marks: Marks, cure: str = "") -> list[str]:
    """What is wrong with a setter's own lines, where other lines would do better."""
    if style_of(puzzle, marks.kind) is Style.POSITIONS and len(marks.lines) * 2 > puzzle.grid.rows:
        return []
    survey = Survey(study := Study(puzzle, solution), marks.kind)
    if not (faults := _faults(survey, survey.lines_of(marks))):
        return []
    best = _best(study, None if marks.kind == puzzle.genre.key else marks.kind)
    unavoidable, better = _faults(best.survey, best.lines), best.marks
    avoidable = [text for name, text in faults.items() if name not in unavoidable]
    if not avoidable:
        return []
    offer = ", ".join(
        f"{name}: {[index + 1 for index in indices]}"
        for name, indices in (("rows", better.rows), ("columns", better.columns))
        if indices
    )
    if better.kind != puzzle.genre.key:
        offer += f", kind: {better.kind}"
    cure = cure or f"Better lines are key: {{{offer}}}"
    return [f"The key is weak: {'; '.join(avoidable)}. {cure}"]


def _best(study: Study, kind: str | None) -> _Offer:
    genre = study.puzzle.genre
    offers = list(_offers(Survey(study, kind or genre.key)))
    usual = offers[0]
    # Where every row is marked, it is the grid that is too small, and no other key would help.
    customary = _is_string(usual.survey) and usual.passing <= _SOME_SLIPS
    customary &= usual.survey.coinciding(usual.lines) <= _COINCIDING
    if customary or (usual.is_sound and not usual.extra_lines):
        return usual
    others = [] if kind else [other for other in genre.form.kinds if other != genre.key]
    offers += [offer for other in others for offer in _offers(Survey(study, other))]
    return min(offers, key=lambda offer: offer.cost)


def _offers(survey: Survey) -> Iterator[_Offer]:
    """The usual count of lines or as few as do as well, and then more."""
    if _is_string(survey):
        for every, across in (survey.rows, survey.columns), (survey.columns, survey.rows):
            more = sorted(across, key=survey.bits.__getitem__, reverse=True)
            yield from (_Offer(survey, (*every, *more[:n])) for n in range(_USUAL_LINES + 1))
        return
    offers: list[_Offer] = []
    for lines in _growing(survey):
        offer = _Offer(survey, lines)
        if len(lines) > 2 and offer.digits > _MOST_DIGITS:
            break
        offers = [*offers, offer] if len(lines) > _USUAL_LINES else [offer]
        ample = len(lines) > 1 and offer.digits >= _LONG_KEY and offer.passing <= _FEW_SLIPS
        enough = offer.is_sound and (ample or len(lines) >= _USUAL_LINES)
        if enough or len(lines) >= _MOST_LINES + 4 * (offer.bits < _GUESSABLE + 1):
            break
    yield from offers


def _is_string(survey: Survey) -> bool:
    return style_of(survey.puzzle, survey.kind) is Style.POSITIONS


def _growing(survey: Survey) -> Iterator[Lines]:
    """The best line, then the best two, and so on, by a beam search."""
    telling = [line for line, bits in survey.bits.items() if bits] or survey.rows
    beam: list[Lines] = [()]
    risk = _risk(survey)
    for _ in telling:
        longer = ((*lines, line) for lines in beam for line in telling if line not in lines)
        beam = nsmallest(_BEAM, {frozenset(lines): lines for lines in longer}.values(), key=risk)
        yield beam[0]


def _risk(survey: Survey) -> Callable[[Lines], float]:
    # Near ties fall by the clues, or a solution that is common would always have the same key.
    luck = Random(str(list(survey.puzzle.clues)))
    handicap = {line: luck.uniform(0, 0.02) for line in survey.entries}
    handicap |= {line: handicap[line] + 0.002 for line in survey.columns}  # Rows read more easily.

    def risk(lines: Lines) -> float:
        lacking = _SAFE * min(1, len(lines) / _USUAL_LINES) - _bits(survey, lines)
        return (
            survey.slips.passing(lines)
            + 0.15 * survey.patches.passing(lines)
            + 0.05 * survey.endings.passing(lines)
            + 0.05 * max(0, lacking)
            + sum(handicap[line] for line in lines)
        )

    return risk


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


def _marks_of(kind: str, lines: Sequence[Line]) -> Marks:
    rows = sorted(line.index for line in lines if line.is_row)
    columns = sorted(line.index for line in lines if not line.is_row)
    return Marks(kind, tuple(rows), tuple(columns))
