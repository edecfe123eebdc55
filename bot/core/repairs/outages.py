"""Times when the bot could not take answers, found as gaps in its heartbeat."""

from dataclasses import dataclass

from bot.core.calendar import publicity, schedule
from bot.core.errors import RefusedError
from bot.core.record import contests, conversations, outbox, rulings
from bot.core.record.lookup import Visit
from bot.core.record.outbox import when
from bot.core.repairs import proposals
from bot.core.storage import installation
from bot.core.storage.database import Db
from bot.core.times import DAY, SECOND, clock_text

BEAT = 5 * SECOND
SHORTEST = 30 * SECOND
LONGEST_REOPENING = DAY


@dataclass(frozen=True)
class Outage:
    id: int
    began: int
    ended: int


def beat(db: Db, now: int, clock_error: int = 0, *, missed: bool = False) -> None:
    """Call this every BEAT while connected, and before a `tick`.

    `missed` says that messages sent since the last beat may be lost, however short the gap.
    """
    last = db.value("SELECT heartbeat FROM installation")
    installation.note_beat(db, now, clock_error)
    if last is None:
        return
    if missed or now - last >= SHORTEST:
        conversations.miss(db, last, now)
    if now - last >= SHORTEST:
        outage = Outage(db.insert("outages", began=last, ended=now), last, now)
        _reopen(db, outage)
        _suggest_credit(db, outage)


def _reopen(db: Db, outage: Outage) -> None:
    """Give back the time lost, in each contest whose close fell in the outage."""
    away, now = outage.ended - outage.began, outage.ended
    deadline = rulings.Deadline(now + min(away, LONGEST_REOPENING))
    why = f"The bot was away for {clock_text(away)} over the close, so the contest is reopened."
    for contest in contests.closed_between(db, outage.began, now):
        if not (publicity.is_public(db, contest) or schedule.was_missed(db, contest, now)):
            # As a ruling, it is in the log and can be undone.
            visit = Visit(contest.guild, rulings.THE_BOT, now, name="The bot", organising=True)
            proposals.confirm(
                db, visit, proposals.propose(db, visit, contest, deadline, why).ruling.id
            )


def _suggest_credit(db: Db, outage: Outage) -> None:
    last, now = outage.began, outage.ended
    for contest in contests.with_clocks_between(db, last, now):
        text = (
            f"The bot was away for {clock_text(now - last)} from {when(last)}, with clocks "
            f"running. /organise repair credit contest:{contest.slug} takes that time off them."
        )
        outbox.alert(db, contest.guild, f"outage:{outage.id}:{contest.id}", text, now)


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
