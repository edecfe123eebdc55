"""Standards suggested by real times."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median, quantiles

from bot.core.content import ProvedPuzzle, Sheet, Standard, Standards
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.referee import Result
from bot.core.ranking import standings
from bot.core.record import contests, insiders, lookup
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db
from bot.core.times import SECOND

ENOUGH = 5
"""Times needed before percentiles mean anything."""
_PERCENTILES = (10, 35, 70)
_MULTIPLES_OF_MEDIAN = (0.6, 1.0, 2.0)
_STEP = 5 * SECOND
_REMEMBERED, _SAMPLE = 84, 50
"""How many generated puzzles are learnt from, and how many solves of each."""


@dataclass(frozen=True)
class Suggestion:
    puzzle: Puzzle
    times: list[int]
    from_field: bool
    standards: Standards | None


def standards_from(times: Sequence[int]) -> Standards:
    if len(times) >= ENOUGH:
        cuts = quantiles(times, n=100, method="inclusive")
        raw = [cuts[percentile - 1] for percentile in _PERCENTILES]
    else:
        raw = [median(times) * multiple for multiple in _MULTIPLES_OF_MEDIAN]
    rounded, last = {}, 0
    for standard, ms in zip(Standard, raw, strict=True):
        last = rounded[standard] = max(last + _STEP, round(ms / _STEP) * _STEP)
    return Standards(rounded)


def suggest(db: Db, visit: Visit, which: int | str) -> Suggestion:
    """From the testers' times, and after the close from the field's. Penalties are left out."""
    puzzle = lookup.puzzle_for(db, visit, which)
    if puzzle.contest.is_round:
        raise RefusedError("A round has one clock, so its times suggest no standards.")
    field = field_times(db, puzzle) if puzzle.contest.is_closed(visit.now) else []
    tried = (results.result_of(db, puzzle, tester) for tester in insiders.testers(db, puzzle))
    times = field or _solving_times(puzzle, filter(None, tried))
    return Suggestion(puzzle, times, bool(field), standards_from(times) if times else None)


def field_times(db: Db, puzzle: Puzzle) -> list[int]:
    """Of the ranked solves, without penalties, quickest first."""
    return _solving_times(puzzle, (r for r in results.results_in(db, puzzle).values() if r.counts))


def calibrated(db: Db, guild: int, puzzle: ProvedPuzzle, now: int) -> ProvedPuzzle:
    """A generated puzzle, with standards from the server's own times once there are enough.

    The same genre, size and difficulty may not come again for months. So what is learnt is how the
    server's times compare with the generator's estimates, on the most alike puzzles that will do.
    """
    estimate = puzzle.sheet.standards.times[Standard.MASTER]
    sheet = replace(puzzle.sheet, estimate=estimate)
    paces = _paces(db, guild, now)
    for likeness in (("genre", "size", "difficulty"), ("genre",), ()):
        times = [
            round(pace * estimate)
            for other, pace in paces
            if all(getattr(other, name) == getattr(sheet, name) for name in likeness)
        ]
        if len(times) >= ENOUGH:
            return replace(puzzle, sheet=replace(sheet, standards=standards_from(times)))
    return replace(puzzle, sheet=sheet)


def _solving_times(puzzle: Puzzle, found: Iterable[Result]) -> list[int]:
    times = (result.solving_time(puzzle.contest.terms) for result in found)
    return sorted(ms for ms in times if ms is not None)


def _paces(db: Db, guild: int, now: int) -> list[tuple[Sheet, float]]:
    """A sample of recent solves of generated puzzles, each as a multiple of its estimate."""
    sample = f"""SELECT * FROM results WHERE puzzle = ? AND {standings.COUNTED}
                 ORDER BY player LIMIT ?"""
    return [
        (puzzle.sheet, ms / puzzle.sheet.estimate)
        for puzzle in contests.last_generated(db, guild, now, _REMEMBERED)
        if puzzle.sheet.estimate and not (puzzle.contest.is_hidden(now) or puzzle.contest.is_round)
        for ms in _solving_times(puzzle, map(results.from_row, db.rows(sample, puzzle.id, _SAMPLE)))
    ]
