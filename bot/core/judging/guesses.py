"""When a further entry is judged, ranked or not: a key found in practice could rank a friend."""

from collections.abc import Sequence

from bot.core.judging import results
from bot.core.judging.referee import Entry, Record, Referee
from bot.core.record import exposure
from bot.core.record.contests import Puzzle
from bot.core.settings import Settings
from bot.core.storage.database import Db

PRACTICE_TRIES = 10
"""The wrong entries past `max_wrong` that are judged before the close."""


def allowed_from(
    db: Db, referee: Referee, player: int, record: Record, charged: Sequence[Entry]
) -> int:
    """The first instant at which a further entry is judged."""
    contest = referee.puzzle.contest
    if record.exposed == exposure.ERASED:
        charged = [*_erased(db, referee, player), *charged]
    used_up = 0 < contest.terms.max_wrong <= len(charged) - PRACTICE_TRIES
    if used_up and referee.puzzle.public is None:
        return contest.closes
    return _next_try(contest.terms, charged)


def keep_count(db: Db, puzzle: Puzzle, player: int) -> None:
    """Before a player's entries are deleted, so that deleting buys no fresh guesses."""
    if puzzle.public is not None:
        return
    referee = results.referee_for(db, puzzle)
    if charged := referee.charged(player, results.record_of(db, puzzle, player).entries):
        count = len(_erased(db, referee, player)) + len(charged)
        sql = "REPLACE INTO erased_guesses VALUES (?, ?, ?, ?)"
        db.change(sql, puzzle.id, exposure.mask(db, player), count, charged[-1].at)


def _erased(db: Db, referee: Referee, player: int) -> list[Entry]:
    """Blank stand-ins for the deleted wrong entries on the grid that is on show."""
    sql = "SELECT wrong, at FROM erased_guesses WHERE puzzle = ? AND mask = ? AND at >= ?"
    rows = db.rows(sql, referee.puzzle.id, exposure.mask(db, player), referee.grid_since())
    return [Entry(at, 0, "") for wrong, at in rows for _ in range(wrong)]


def _next_try(terms: Settings, charged: Sequence[Entry]) -> int:
    if not charged or len(charged) < terms.wait_after:
        return 0
    steps = min(len(charged) - terms.wait_after, 60)
    return charged[-1].at + int(
        min(terms.first_wait * terms.wait_growth**steps, terms.longest_wait)
    )
