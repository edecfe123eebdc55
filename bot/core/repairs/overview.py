"""A server at a glance, for its organisers."""

from dataclasses import dataclass

from bot.core.calendar import calibration, schedule
from bot.core.record import contests, outbox, series, servers
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.outbox import Post
from bot.core.record.series import Series
from bot.core.repairs import claims
from bot.core.settings import Slot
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
    series: tuple[tuple[Series, int | None], ...] = ()
    """The main one first, each with its first empty slot, if it has a slot."""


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
        series=tuple((one, _first_empty(db, one, now)) for one in series.all_of(db, guild)),
    )


def _first_empty(db: Db, one: Series, now: int) -> int | None:
    if one.settings.slot is Slot.NONE:
        return None
    return schedule.next_empty_week(db, one.guild, now, one.name).opens
