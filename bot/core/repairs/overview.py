"""A server at a glance, for its organisers."""

from dataclasses import dataclass

from bot.core.calendar import schedule
from bot.core.playing import answering
from bot.core.ranking import standings
from bot.core.record import contests, outbox, series, servers, submissions
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.outbox import Post
from bot.core.record.series import Series
from bot.core.repairs import claims
from bot.core.settings import Slot
from bot.core.storage.database import Db
from bot.core.times import DAY


@dataclass(frozen=True)
class Overview:
    contests: list[tuple[Contest, int]]
    """Open and queued, each with its count of puzzles."""
    held: list[Contest]
    """Drafts, and those that were missed."""
    claims: int
    submissions: int
    alerts: list[Post]
    suspicious: list[tuple[Puzzle, str, int]]
    series: tuple[tuple[Series, int | None], ...] = ()
    """The main one first, each with its first empty slot, if it has a slot."""


def overview(db: Db, visit: Visit) -> Overview:
    guild, now = visit.server, visit.now
    size = "SELECT count(*) FROM puzzles WHERE contest = ?"
    return Overview(
        contests=[(c, db.value(size, c.id)) for c in contests.unclosed(db, guild, now)],
        held=contests.withheld(db, guild),
        submissions=len(submissions.waiting(db, guild)),
        claims=len(claims.waiting(db, visit)),
        alerts=outbox.recent_alerts(db, guild, now),
        suspicious=suspicious(db, visit, 10),
        series=tuple((one, _first_empty(db, one, now)) for one in series.all_of(db, guild)),
    )


def suspicious(db: Db, visit: Visit, limit: int) -> list[tuple[Puzzle, str, int]]:
    """Recent ranked solves that are unusually fast: the puzzle, the player's name and the time."""
    found = []
    for puzzle in contests.open_between(db, visit.server, visit.now - 7 * DAY, visit.now):
        sql = f"SELECT player, ms FROM results WHERE puzzle = ? AND {standings.COUNTED} ORDER BY ms"
        found += [
            (puzzle, servers.name_of(db, visit.server, player), ms)
            for player, ms in db.rows(f"{sql} LIMIT ?", puzzle.id, limit)
            if answering.is_suspiciously_fast(puzzle, ms)
        ]
    return found[:limit]


def _first_empty(db: Db, one: Series, now: int) -> int | None:
    if one.settings.slot is Slot.NONE:
        return None
    return schedule.next_empty_week(db, one.guild, now, one.name).opens
