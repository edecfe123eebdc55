"""Times when the bot could not take answers, found as gaps in its heartbeat."""

from dataclasses import dataclass

from bot.core.calendar import publicity, schedule
from bot.core.judging import results
from bot.core.record import contests, conversations, outbox, rulings
from bot.core.record.contests import Contest
from bot.core.record.lookup import Visit
from bot.core.record.outbox import Kind, when
from bot.core.repairs import proposals
from bot.core.storage import installation
from bot.core.storage.database import Db
from bot.core.times import DAY, MINUTE, SECOND, clock_text

BEAT = 5 * SECOND
SHORTEST = installation.SILENCE
LONGEST_REOPENING = DAY
SHORTEST_OVERTIME = 2 * MINUTE
"""Enough to hear that the bot is back, and to send what was waiting."""
TIME_ENOUGH = 5 * MINUTE
"""With this much of a round left on the bot's return, more would be time to solve, not to send."""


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
        _make_good(db, outage)
        _suggest_credit(db, outage)


def _make_good(db: Db, outage: Outage) -> None:
    """Give back the time lost, to each contest and each round that the outage cut short."""
    away, now = outage.ended - outage.began, outage.ended
    lost, why = min(away, LONGEST_REOPENING), f"The bot was away for {clock_text(away)}"
    until = now + max(lost, SHORTEST_OVERTIME)
    for contest in contests.running_between(db, outage.began, now):
        if publicity.is_public(db, contest):
            continue
        closes = _new_close(contest, outage, lost)
        # Not for a Begin late in the outage, such as the press that finds the bot back.
        begun_by = min(outage.began + SHORTEST, now + TIME_ENOUGH - contest.terms.limit)
        overtime = rulings.Overtime(outage.began, until, max(until, closes), begun_by)
        # One ruling a contest, as a write in turns keeps its place in only one.
        if players := _cut_short(db, contest, overtime):
            ruling = _rule(db, contest, overtime, f"{why}.", now)
            text = f"I was away in your round, so you can answer until {when(until)}."
            outbox.owe_each(
                db, contest, Kind.NOTICE, f"overtime {ruling}", now, dict.fromkeys(players, text)
            )
        elif closes and not schedule.was_missed(db, contest, now):
            reopened = " over the close, so the contest is reopened" * contest.is_closed(now)
            _rule(db, contest, rulings.Deadline(closes), f"{why}{reopened}.", now)


def _new_close(contest: Contest, outage: Outage, lost: int) -> int:
    """0, unless it hid the close or the last chance to begin a round and have all its time."""
    for last_chance in (max(contest.opens, contest.closes - contest.terms.limit), contest.closes):
        if outage.began < last_chance <= outage.ended:
            return outage.ended + lost + contest.closes - last_chance
    return 0


def _cut_short(db: Db, contest: Contest, overtime: rulings.Overtime) -> set[int]:
    """The players of a round who have a puzzle still to rank on, and would gain by `overtime`."""
    if not contest.is_round:
        return set()
    sql = """SELECT DISTINCT player, started FROM results
             WHERE puzzle IN (SELECT id FROM puzzles WHERE contest = ?) AND started IS NOT NULL
                 AND (solved IS NULL AND unranked IS NULL OR unranked = 'late')"""
    ends = results.referee_for(db, contests.puzzles_of(db, contest)[0]).round_ends
    return {who for who, began in db.rows(sql, contest.id) if overtime.is_for(began, ends(began))}


def _rule(db: Db, contest: Contest, action: rulings.Action, why: str, now: int) -> int:
    """As a ruling, it is in the log and can be undone."""
    visit = Visit(contest.guild, rulings.THE_BOT, now, name="The bot", organising=True)
    proposal = proposals.propose(db, visit, contest, action, why).ruling.id
    return proposals.confirm(db, visit, proposal).ruling.id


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
