"""Times when the bot could not take answers, found as gaps in its heartbeat."""

from dataclasses import dataclass

from bot.core import contests, outbox
from bot.core.database import Db
from bot.core.errors import RefusedError
from bot.core.outbox import when
from bot.core.times import SECOND, clock_text

BEAT = 5 * SECOND
SHORTEST = 30 * SECOND


@dataclass(frozen=True)
class Outage:
    id: int
    began: int
    ended: int


def beat(db: Db, now: int, clock_error: int = 0) -> None:
    """Call this every BEAT while connected."""
    last = db.value("SELECT heartbeat FROM installation")
    db.change("UPDATE installation SET heartbeat = ?, clock_error = ?", now, clock_error)
    if last is None or now - last < SHORTEST:
        return
    outage = db.insert("outages", began=last, ended=now)
    running = """closes > ?1 AND EXISTS (
        SELECT 1 FROM puzzles p JOIN results r ON r.puzzle = p.id WHERE p.contest = c.id
        AND r.started < ?2 AND coalesce(r.solved, ?2) > ?1 AND r.unranked IS NULL)"""
    for contest in contests.contests_where(db, running, last, now):
        text = (
            f"The bot was away for {clock_text(now - last)} from {when(last)}, with clocks "
            f"running. /organise repair credit contest:{contest.slug} takes that time off them."
        )
        outbox.alert(db, contest.guild, f"outage:{outage}:{contest.id}", text, now)


def beat_age(db: Db, host_time: int) -> int | None:
    age: int | None = db.value("SELECT ? - clock_error - heartbeat FROM installation", host_time)
    return age


def recent(db: Db, limit: int) -> list[Outage]:
    return [
        Outage(*row) for row in db.rows("SELECT * FROM outages ORDER BY id DESC LIMIT ?", limit)
    ]


def outage_by_id(db: Db, outage: int) -> Outage:
    if found := db.rows("SELECT * FROM outages WHERE id = ?", outage):
        return Outage(*found[0])
    raise RefusedError("No such outage is recorded. Pick one from the list as you type.")
