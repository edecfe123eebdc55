"""Putting a backup in place, with all that the database which it replaces still holds."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.core.judging import results
from bot.core.playing import privacy
from bot.core.record import contests, exposure, writes
from bot.core.storage import backups, installation, salvage, schema
from bot.core.storage.database import Db, connect

_RECORD = {"contests", "puzzles", "starts", "entries", "resignations", "rulings", "exposures"}
"""With a row of these lost, a player may have seen or solved more than we know."""

log = logging.getLogger(__name__)


class Restored(NamedTuple):
    replaced: Path | None
    """Where the database that was there has been moved."""
    whole: bool
    """No play was lost."""


def restore(backup: Path, database: Path, now: int, *, nothing_lost: bool = False) -> Restored:
    """`nothing_lost` is the host's word that the bot has not run since the backup."""
    with backups.staged(backup, database) as incoming:
        with closing(sqlite3.connect(incoming, isolation_level=None)) as raw:
            schema.migrate(raw, backup)
        with closing(connect(incoming)) as db, salvage.opened(database) as old:
            whole = nothing_lost
            try:
                whole |= bool(old and _carry_over(db, old, now))
            except Exception as error:  # Damaged rows can hold anything, and must not stop this.
                log.warning(
                    "Nothing was carried over from %s (%s).", database, type(error).__name__
                )
            installation.set_restored(db, not whole)
        return Restored(backups.swap(incoming, database, now), whole)


def _carry_over(db: Db, old: sqlite3.Connection, now: int) -> bool:
    """Whether that was all of the play since the backup."""
    since = db.value("SELECT heartbeat FROM installation") or 0
    if not installation.continues(old, db.salt, since):
        return False
    with db:
        db.execute("BEGIN IMMEDIATE")
        _erase_again(db, old, now)
    db.execute("PRAGMA foreign_keys = OFF")
    with db:
        db.execute("BEGIN IMMEDIATE")
        damaged = salvage.copy_rows(db, old)
        if not damaged:
            _remove_again(db, old, since)
        if writes.delete_blank_puzzles(db):
            damaged.add("puzzles")
        orphaned = salvage.drop_orphans(db)
        for number in db.column("SELECT id FROM contests WHERE closes > ?", since):
            contest = contests.contest_by_id(db, number)
            for puzzle in contests.puzzles_of(db, contest):
                if results.rejudge(db, puzzle):
                    writes.unsettle(db, contest)
        lost = damaged and (damaged | orphaned) & {*_RECORD, "posts"}
        return not lost and installation.adopt(db, old)


def _erase_again(db: Db, old: sqlite3.Connection, now: int) -> None:
    """A player who has deleted their data since does not get it back."""
    sql = f"SELECT mask, subject FROM exposures WHERE at = {exposure.ERASED}"
    notes = set(salvage.readable(old, sql)) - set(map(tuple, db.rows(sql)))
    masks = {mask for mask, _ in notes}
    tables = "results", "best_times", "race_ratings", "subscribers", "names"
    known = " UNION ".join(f"SELECT player FROM {table}" for table in tables)
    for player in db.column(known) if masks else ():
        if exposure.mask(db, player) in masks:
            privacy.delete(db, player, now)


def _remove_again(db: Db, old: sqlite3.Connection, since: int) -> None:
    """A puzzle that was taken out of a queued contest, which may have run without it."""
    kept = set(salvage.readable(old, "SELECT contest, id FROM puzzles"))
    standing = {contest for contest, _ in kept}
    for contest, number in db.rows("SELECT contest, id FROM puzzles WHERE opens > ?", since):
        if contest in standing and (contest, number) not in kept:
            writes.delete_puzzle(db, contests.puzzle_by_id(db, number))
