"""A server at a glance, for its organisers."""

from dataclasses import dataclass

from bot.core.calendar import calibration, schedule
from bot.core.record import contests, outbox, servers
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.outbox import Post
from bot.core.repairs import claims
from bot.core.storage.database import Db


@dataclass(frozen=True)
class Overview:
    contests: list[tuple[Contest, int]]
    """Open and queued, each with its count of puzzles."""
    empty_week: int
    autopilot: bool
    claims: int
    alerts: list[Post]
    suspicious: list[tuple[Puzzle, str, int]]


def overview(db: Db, visit: Visit) -> Overview:
    guild, now = visit.server, visit.now
    size = "SELECT count(*) FROM puzzles WHERE contest = ?"
    return Overview(
        contests=[(c, db.value(size, c.id)) for c in contests.unclosed(db, guild, now)],
        empty_week=schedule.next_empty_week(db, guild, now).opens,
        autopilot=servers.settings_of(db, guild).autopilot,
        claims=len(claims.waiting(db, visit)),
        alerts=outbox.recent_alerts(db, guild, now),
        suspicious=calibration.suspicious(db, visit, 10),
    )
