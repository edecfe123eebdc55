"""A server at a glance, for its organisers."""

from dataclasses import dataclass

from bot.core import calibration, claims, contests, outbox, schedule, servers
from bot.core.contests import Contest, Puzzle
from bot.core.database import Db
from bot.core.lookup import Visit
from bot.core.outbox import Post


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
