"""A restored database has forgotten what the bot published after the backup was taken."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.core.calendar import publicity, schedule
from bot.core.judging import results
from bot.core.ranking import history
from bot.core.record import contests, losses, outbox, series, writes
from bot.core.record.contests import Contest
from bot.core.record.outbox import Kind, when
from bot.core.storage import backups, installation
from bot.core.storage.database import Db
from bot.core.times import WEEK

_FURTHEST_BACK = 8 * WEEK


class Sighting(NamedTuple):
    """One of the bot's own posts about a puzzle, as found in the channel."""

    at: int
    puzzle: int
    has_key: bool = False
    fingerprint: str = ""
    """Empty in the first release's posts."""


def resume(db: Db, now: int) -> int | None:
    """Call this before anything else is done on a start. Gives when the database's memory ends.

    In a backup, a close that has since gone by is presumed to have published its keys.
    """
    heartbeat, restored = db.rows("SELECT heartbeat, restored FROM installation")[0]
    if restored:
        installation.set_restored(db, False)
        for contest in contests.closed_unannounced(db, now):
            _rejudge(db, publicity.publish_answers(db, contest, contest.closes))
            if schedule.was_missed(db, contest, now):
                _hold(db, contest, now)
        _admit_loss(db, heartbeat or 0, now)
    elif heartbeat is None:
        sql = f"SELECT min(opens) FROM contests WHERE opens <= ? AND {contests.NO_GAME}"
        heartbeat = db.value(sql, now)
        return None if heartbeat is None else max(int(heartbeat), now - _FURTHEST_BACK)
    return int(heartbeat or now - _FURTHEST_BACK)


def notice(db: Db, guild: int, sightings: Iterable[Sighting], now: int) -> None:
    """Take in what was posted after the database's memory ends."""
    for seen in sightings:
        if seen.puzzle > (db.value("SELECT seq FROM sqlite_sequence WHERE name = 'puzzles'") or 0):
            backups.skip_ids(db)
        if seen.has_key:
            _notice_key(db, guild, seen, now)


def warn_of_stale_backup(db: Db, now: int) -> None:
    """Once a week."""
    text = (
        "I cannot make backups, so a failure of my disk would lose recent results. "
        "Ask whoever hosts me to run `gridmaster doctor`."
    )
    for one in series.running(db):
        outbox.alert(db, one.guild, f"backups:{now // WEEK}", text, now)


def _admit_loss(db: Db, began: int, now: int) -> None:
    """Nobody knows who started meanwhile, so the channel is told too."""
    losses.note(db, began, now)
    sql = f"""SELECT id FROM contests
              WHERE closes > ? AND opens < ? AND NOT withheld AND {contests.NO_GAME}"""
    for contest in (contests.contest_by_id(db, number) for number in db.column(sql, began, now)):
        since = when(max(began, contest.opens))
        text = f"I was restored from a backup, so play in {contest.title} since {since} is lost."
        if not contest.is_closed(now):
            text += " If your solve is missing, send it again. " + (
                "A new Begin is unranked, as the grids may have been seen."
                if contest.is_round
                else "On a grid that was open meanwhile, a new Start counts from the first moment "
                "that was lost, as it may be a second look."
            )
        text += " An organiser can put back a time that you can show."
        key = f"loss {now}"
        outbox.owe(db, contest, Kind.NEWS, key, now, text=text)
        outbox.alert(db, contest.guild, f"{key}:{contest.id}", text, now)
        playing = results.players_in(db, contests.puzzles_of(db, contest), since=began or 1)
        outbox.owe_each(db, contest, Kind.NOTICE, key, now, dict.fromkeys(playing, text))


def _notice_key(db: Db, guild: int, seen: Sighting, now: int) -> None:
    puzzle = contests.find_puzzle(db, seen.puzzle)
    if (
        puzzle
        and puzzle.contest.guild == guild
        and seen.fingerprint in ("", puzzle.sheet.fingerprint)
    ):
        if publicity.were_posted(db, puzzle.contest):
            return
        _rejudge(db, publicity.publish_answers(db, puzzle.contest, seen.at))
        _end(db, puzzle.contest, seen.at, now)
    if seen.fingerprint:
        _rejudge(db, publicity.publish(db, guild, [seen.fingerprint], seen.at))


def _end(db: Db, contest: Contest, at: int, now: int) -> None:
    """Its results and answers are in the channel, and fuller than any that we could post."""
    if contest.opens < at < contest.closes:
        history.reopen(db, contest)
        writes.cut_short(db, contest, at)
        contest = contests.contest_by_id(db, contest.id)
    if schedule.was_missed(db, contest, now):
        _hold(db, contest, now)
        return
    if contest.is_closed(now):
        writes.set_wake(db, contest, None)
        outbox.cancel(db, contest, Kind.RESULTS, Kind.ANSWERS, Kind.ROLES)
    _alert(
        db,
        contest,
        f"The answers of {contest.slug} were posted at {when(at)}, after this database was backed "
        "up. Nothing sent since then ranks. Setting a player's time puts back a lost solve.",
        now,
    )


def _hold(db: Db, contest: Contest, now: int) -> None:
    writes.withhold(db, contest)
    _alert(
        db,
        contest,
        f"{contest.slug} was due after this database was backed up, so it may have run already, "
        "and is held. If it did not, give it new dates and then rank it.",
        now,
    )


def _alert(db: Db, contest: Contest, text: str, now: int) -> None:
    outbox.alert(db, contest.guild, f"restored:{contest.id}", text, now)


def _rejudge(db: Db, puzzles: Iterable[contests.Puzzle]) -> None:
    for puzzle in puzzles:
        if results.rejudge(db, puzzle):
            writes.unsettle(db, puzzle.contest)
