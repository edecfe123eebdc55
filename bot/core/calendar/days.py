"""Which puzzle of a contest falls on which day, and whether that can still change."""

from bisect import bisect_right
from collections import Counter
from itertools import takewhile

from bot.core.errors import RefusedError
from bot.core.record import contests, writes
from bot.core.record.contests import Contest, Puzzle
from bot.core.settings import Release
from bot.core.slots import days_later
from bot.core.storage.database import Db

_MOST_DAYS = 366
_ELSEWHERE = "Add the puzzle to its series, and it goes into the next contest."


def is_to_come(db: Db, puzzle: Puzzle, now: int) -> bool:
    # A command stamped just before an opening can reach us just after it.
    sql = """SELECT 1 FROM posts WHERE puzzle = ?1 AND kind = 'card'
             UNION ALL SELECT 1 FROM starts WHERE puzzle = ?1 AND at >= ?2"""
    contest = puzzle.contest
    if puzzle.opens == contest.opens:
        return not has_opened(db, contest, now)
    return now < min(puzzle.opens, contest.closes) and not db.value(sql, puzzle.id, puzzle.opens)


def check_to_come(db: Db, puzzle: Puzzle, now: int) -> None:
    if not is_to_come(db, puzzle, now):
        raise RefusedError(f"{puzzle.path} has already opened. A ruling can correct it or void it.")


def has_opened(db: Db, contest: Contest, now: int) -> bool:
    return all(other.id != contest.id for other in contests.unopened(db, contest.guild, now))


def is_daily(db: Db, contest: Contest) -> bool:
    later = any(puzzle.opens > contest.opens for puzzle in contests.puzzles_of(db, contest))
    return not contest.is_round and (later or contest.terms.release is Release.DAILY)


def to_come(contest: Contest, now: int) -> list[int]:
    """When each of the contest's remaining days begins."""
    zone = contest.terms.timezone
    starts = (days_later(contest.opens, day, zone) for day in range(_MOST_DAYS))
    return [at for at in takewhile(lambda at: at < contest.closes, starts) if at > now]


def load_of(days: list[int], puzzles: list[Puzzle]) -> dict[int, int]:
    """How many of the puzzles fall on each of the days."""
    falling = Counter(bisect_right(days, puzzle.opens) for puzzle in puzzles)
    return {day: falling[nth] for nth, day in enumerate(days, 1)}


def has_room(db: Db, contest: Contest, now: int) -> bool:
    running = has_opened(db, contest, now)
    return not running or (is_daily(db, contest) and bool(to_come(contest, now)))


def emptiest(db: Db, contest: Contest, now: int) -> int:
    """The day for a puzzle that is added to a running contest."""
    if contest.is_closed(now):
        raise RefusedError(f"{contest.slug} has closed. {_ELSEWHERE}")
    if not is_daily(db, contest):
        raise RefusedError(f"{contest.slug} has opened with all its puzzles. {_ELSEWHERE}")
    if not (days := load_of(to_come(contest, now), contests.puzzles_of(db, contest))):
        raise RefusedError(f"{contest.slug} has no day left. {_ELSEWHERE}")
    return min(days, key=days.__getitem__)


def set_opening(db: Db, puzzle: Puzzle, opens: int, now: int) -> None:
    contest = puzzle.contest
    if contest.is_round and opens != contest.opens:
        raise RefusedError(f"{contest.slug} is a timed round, so its puzzles all open together.")
    if not max(contest.opens, now + 1) <= opens < contest.closes:
        raise RefusedError(f"Choose a time that is still to come, and within {contest.slug}.")
    writes.set_delay(db, puzzle.id, opens - contest.opens)
    writes.set_opening(db, puzzle.id, opens)
    writes.note_edit(db, contest)
    if has_opened(db, contest, now):  # Before that, a daily puzzle's place decides its day.
        for position, each in enumerate(in_order(db, contest)):
            writes.set_position(db, each, position)


def in_order(db: Db, contest: Contest) -> list[Puzzle]:
    return sorted(contests.puzzles_of(db, contest), key=lambda puzzle: puzzle.opens)
