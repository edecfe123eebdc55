"""Bringing stored results into line with a ruling that is in force, a batch at a time.

Entries are judged by the rulings and never by `results`, so play goes on meanwhile. What is left
to do is stored with the ruling, and outlives a kill.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.core.judging import results
from bot.core.judging.results import Change
from bot.core.ranking import history, rewards
from bot.core.record import batches, contests, outbox
from bot.core.record.contests import Contest
from bot.core.record.outbox import Kind
from bot.core.storage.database import Db, listed


@dataclass(frozen=True)
class Job:
    contest: int
    puzzle: int | None = None
    ruling: int | None = None
    """Without one, nobody is told."""
    word: str = ""
    """For all who have started the puzzle."""
    since: int = 0
    """Whoever had solved before this is untouched."""


def begin(db: Db, job: Job, now: int, player: int | None = None) -> None:
    """For one player or for all. Unless the field is large, it is done at once."""
    if player:
        _apply(db, job, contests.contest_by_id(db, job.contest), [player], now)
    else:
        _advance(db, db.insert("rejudgings", **vars(job)), now)


def advance(db: Db, now: int) -> bool:
    """Do the next batch. False if there is none."""
    if oldest := db.value("SELECT min(id) FROM rejudgings"):
        _advance(db, oldest, now)
    return bool(oldest)


def is_under_way(db: Db, contest: Contest) -> bool:
    return bool(db.value("SELECT 1 FROM rejudgings WHERE contest = ?", contest.id))


def changes(db: Db, job: Job, contest: Contest, players: Collection[int]) -> list[Change]:
    """What it does to these players. Stores nothing."""
    found = []
    for puzzle in contests.puzzles_of(db, contest):
        if job.puzzle in (None, puzzle.id):
            sql = f"""SELECT player FROM results
                      WHERE puzzle = ? AND player IN {listed(players)} AND solved < ?"""
            untouched = db.column(sql, puzzle.id, job.since)
            found += results.review(db, puzzle, sorted({*players} - {*untouched}))
    return found


def in_words(cause: str, found: Iterable[Change]) -> dict[int | None, str]:
    """By player."""
    lines: dict[int | None, list[str]] = defaultdict(list)
    for change in found:
        if change.words:
            before, after = change.words
            lines[change.player].append(
                f"{cause} changed your result on {change.puzzle.title}. "
                f"Was: {before}. Now: {after}."
            )
    return {player: "\n".join(told) for player, told in lines.items()}


def _advance(db: Db, number: int, now: int) -> None:
    sql = "SELECT after, contest, puzzle, ruling, word, since FROM rejudgings WHERE id = ?"
    [(after, *fields)] = db.rows(sql, number)
    job = Job(*fields)
    contest = contests.contest_by_id(db, job.contest)
    batch = batches.after(db, contest, after)
    if not contest.is_closed(now):  # It may have been reopened.
        history.take_out(db, contest, batch.sql)
    _apply(db, job, contest, batch.players, now)
    if batch.last:
        db.change("UPDATE rejudgings SET after = ? WHERE id = ?", batch.last, number)
        return
    db.change("DELETE FROM rejudgings WHERE id = ?", number)
    if after:  # Results may have been corrected when it was half done.
        results.standings_changed(db, contest, f"rejudging {number}", now)


def _apply(db: Db, job: Job, contest: Contest, players: list[int], now: int) -> None:
    found = changes(db, job, contest, players)
    results.store(db, found)
    for change in found:
        if change.before.ms is None and change.after.ms is not None:
            rewards.open_thread(db, change.puzzle, change.player, now)
    if found:
        results.standings_changed(db, contest, f"ruling {job.ruling}", now)
    if job.ruling:
        texts = in_words("An organiser's ruling", found)
        sql = f"SELECT player FROM results WHERE puzzle = ? AND player IN {listed(players)}"
        for player in db.column(sql, job.puzzle) if job.word else ():
            texts[player] = f"{job.word}\n{texts.get(player, '')}".strip()
        outbox.owe_each(db, contest, Kind.NOTICE, job.ruling, now, texts)
