"""Finding outages as gaps in the bot's heartbeat, and telling those whom they concern."""

from bot.core.judging import results
from bot.core.ranking import rejudging
from bot.core.record import contests, conversations, outages, outbox
from bot.core.record.contests import Contest
from bot.core.record.outages import Outage
from bot.core.record.outbox import Kind, when
from bot.core.storage import installation
from bot.core.storage.database import Db
from bot.core.times import HOUR, SECOND, clock_text

LONG_SILENCE = 30 * SECOND
"""After this the bot is unwell, and messages may be lost even if Discord resumes its session."""
_AT_WORK = 3 * HOUR
"""Whoever started earlier has probably put the puzzle aside, and is told only in a verdict."""


def beat(db: Db, now: int, clock_error: int = 0, *, cut: bool = False, lost: bool = False) -> None:
    """Call this every `outages.BEAT` while connected, and before a `tick`.

    Since the last one the connection was `cut`, however briefly, or even `lost` with its messages.
    """
    last = _last(db)
    installation.note_beat(db, now, clock_error)
    if last is None or not (cut or lost or now - last >= outages.SILENCE):
        return
    outage = outages.note(db, min(last, now), now)
    lost = lost or now - last >= LONG_SILENCE
    told: set[int] = set()
    for contest in contests.running_between(db, last, now):
        _keep_late_solves(db, contest, outage)
        told |= _tell(db, contest, outage, lost)
    if lost:
        conversations.miss(db, last, now, told)


def wake(db: Db, now: int) -> None:
    """Call this on a start, since the board takes answers before the first beat."""
    if (last := _last(db)) is not None and last < now:
        outages.note(db, last, now)


def age(db: Db, host_time: int) -> int | None:
    found: int | None = db.value("SELECT ? - clock_error - heartbeat FROM installation", host_time)
    return found


def _last(db: Db) -> int | None:
    at: int | None = db.value("SELECT heartbeat FROM installation")
    return at


def _keep_late_solves(db: Db, contest: Contest, outage: Outage) -> None:
    """The board may have been served all along, by a bot that could not yet know of the outage."""
    sql = "SELECT player FROM results WHERE puzzle = ? AND unranked = 'late' AND solved > ?"
    for puzzle in contests.puzzles_of(db, contest):
        if late := db.column(sql, puzzle.id, outage.began):
            changes = results.review(db, puzzle, late)
            results.store(db, changes)
            texts = rejudging.in_words("My outage", changes)
            outbox.owe_each(db, puzzle, Kind.NOTICE, f"kept {outage.began}", outage.ended, texts)


def _tell(db: Db, contest: Contest, outage: Outage, lost: bool) -> set[int]:
    """Gives the players told: all whose time runs out before the grace does, and those at work."""
    began, ended, until = outage
    short_of_time = f"{outages.due_sql(contest)} <= {until}"
    at_work = f"{lost:d} AND ({contest.is_round:d} OR started > {began - _AT_WORK})"
    concerned = db.mapping(
        f"""SELECT player, max({short_of_time}) {outages.still_trying_sql(contest, began)}
            AND ({short_of_time} OR {at_work}) GROUP BY player"""
    )
    away = f"I was away for {clock_text(ended - began)} during {contest.title}, and clocks ran on."
    rule = (
        "A direct message counts from when you sent it, and a finished grid from when the board "
        "saved it, if you submit it unchanged. Send any other answer by "
        f"{when(until)}, and this contest cannot lower your rating."
    )
    late = " If your time is up by then, the solve and your streak are kept, without points."
    texts = {who: f"{away} {rule}{late * short}" for who, short in concerned.items()}
    outbox.owe_each(db, contest, Kind.NOTICE, f"outage {began}", ended, texts)
    if any(concerned.values()):
        wait = " The results wait for that." * (contest.closes <= until)
        text = f"{away} If that held up an answer, send it by {when(until)}.{wait}"
        outbox.owe(db, contest, Kind.NEWS, f"outage {began}", ended, text=text)
    return set(concerned)
