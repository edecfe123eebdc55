"""Copies of the database, taken while it is in use, and the lock that keeps a second bot out."""

import glob
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.core.errors import StorageError
from bot.core.storage import installation
from bot.core.storage.schema import version_of
from bot.core.times import HOUR, SECOND, instant, local

HEADROOM = 20 * 2**20
"""Bytes that a copy leaves free, so that it never takes the room that answers need."""


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Held by a running bot. It is SQLite's own file lock, so a killed process frees it."""
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(f"{database.resolve()}.lock", timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot write beside {database}: {error}. Check its folder.") from error
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise StorageError(
                f"Another Gridmaster is running on {database}. Stop that one first."
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY
                else f"Cannot lock {database}.lock: {error}. Check its folder."
            ) from error
        yield


def folder_for(database: Path, chosen: Path | None) -> Path:
    return chosen or database.parent / "backups"


def copy(database: Path, target: Path, *, checked: bool = False) -> None:
    """A consistent copy, which appears under its name only once it is whole, sound and on disk."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        with closing(_existing(database)) as source:
            target.parent.mkdir(parents=True, exist_ok=True)
            if _shortfall(database, target.parent) > 0:
                raise OSError("the disk is too full")
            _copy_pages(source, partial)
        if not checked:
            _refuse_damage(partial, database)  # Or damaged copies would push out the sound ones.
        _rename(partial, target)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot copy {database} to {target}: {error}.") from error
    finally:
        if partial.exists():
            partial.unlink()


def back_up(database: Path, folder: Path, keep: int, now: int) -> Path:
    """Add a dated backup, and delete all but the newest `keep`, or as many as there is room for."""
    refuse_if_missing(database)
    target = folder / f"{database.stem}-{local(now, 'UTC'):%Y%m%d-%H%M%S}.db"
    for abandoned in folder.glob("*.partial*"):  # by a process that was killed
        if abandoned.stat().st_mtime * SECOND < now - HOUR:
            abandoned.unlink()
    _make_room(database, folder, _until(database, folder, now)[:-1])
    copy(database, target)
    for old in _until(database, folder, now)[:-keep]:
        old.unlink()
    return target


def dated(database: Path, folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"{glob.escape(database.stem)}-{'[0-9]' * 8}-{'[0-9]' * 6}.db"))


def last_taken(database: Path, folder: Path, now: int) -> int | None:
    return max(map(_taken, _until(database, folder, now)), default=None)


def is_stale(taken: int, every: int, now: int) -> bool:
    """A whole turn has been missed."""
    return now - taken > max(2 * every, HOUR)


def refuse_if_missing(database: Path) -> None:
    if not database.is_file():
        raise StorageError(
            f"There is no database at {database.resolve()}. Run this in the bot's folder, or name "
            "the file with --config or --db."
        )


def check(database: Path) -> int:
    """The schema version of a sound database. Raises StorageError for any other file."""
    _refuse_damage(database, database)
    with closing(_existing(database)) as db:
        return version_of(db, database)


@contextmanager
def staged(backup: Path, database: Path) -> Iterator[Path]:
    """A copy of a backup beside the database, with every bot kept out until it is swapped in."""
    if database.is_dir():
        raise StorageError(f"{database} is a folder. Name the database's file with --db.")
    if not check(backup):
        raise StorageError(f"{backup} is empty. Choose a file that `gridmaster backup` wrote.")
    with sole_use(database), TemporaryDirectory(dir=database.parent) as folder:
        copy(backup, incoming := Path(folder, database.name), checked=True)
        yield incoming


def swap(incoming: Path, database: Path, now: int) -> Path | None:
    """Returns where the database that was there has been moved."""
    names = (database.with_name(f"{database.stem}-replaced-{n}.db") for n in count(now))
    aside = next(name for name in names if not name.exists())
    # Moved with its log and never opened, since it may be the damaged one.
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{aside}{suffix}")
    _rename(incoming, database)
    return aside if aside.exists() else None


def skip_ids(db: sqlite3.Connection) -> None:
    """Jump past every id that was given out after a backup was taken, since buttons hold them.

    No database can remember those, so the new ones start from the time, which has outrun them.
    """
    [ms] = db.execute("SELECT (julianday('now') - julianday('2025-01-01')) * 86400000").fetchone()
    # The numbers of rulings and claims are read by people, so they are kept shorter.
    units = {"contests": 1, "puzzles": 1, "submissions": 1, "rulings": SECOND, "claims": SECOND}
    for table, unit in units.items():
        old = db.execute("DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", (table,))
        first = max([int(ms) // unit, *(seq for (seq,) in old)])
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, first))


def note_if_restored(db: sqlite3.Connection) -> None:
    """A database in use keeps a write-ahead log and a backup does not, however it was put back."""
    if db.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
        with db:
            db.execute("BEGIN IMMEDIATE")
            installation.set_restored(db, True)
            skip_ids(db)
        db.execute("PRAGMA journal_mode = WAL")


def _shortfall(database: Path, folder: Path) -> int:
    return database.stat().st_size + HEADROOM - shutil.disk_usage(folder).free


def _make_room(database: Path, folder: Path, spare: list[Path]) -> None:
    """Oldest first, and only if that is enough and the new backup will be sound."""
    if spare and 0 < _shortfall(database, folder) <= sum(old.stat().st_size for old in spare):
        _refuse_damage(database, database)
        for old in spare:
            if _shortfall(database, folder) > 0:
                old.unlink()


def _refuse_damage(file: Path, original: Path) -> None:
    try:
        with closing(_existing(file)) as db:
            [verdict] = db.execute("PRAGMA integrity_check(1)").fetchone()
            if db.execute("PRAGMA foreign_key_check").fetchone():
                verdict = "a row refers to one that is missing"
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise StorageError(f"{original} is damaged ({verdict}). Restore a sound backup.")


def _copy_pages(source: sqlite3.Connection, target: Path) -> None:
    """Synced a little at a time, since one large sync would hold up the players' commits."""
    source.execute("BEGIN")
    source.execute("SELECT 1 FROM sqlite_master")  # Fixes the snapshot that every step reads.
    with target.open("wb") as file, closing(sqlite3.connect(target)) as out:
        source.backup(out, pages=500, progress=lambda *_: os.fsync(file.fileno()))
        out.execute("PRAGMA journal_mode = DELETE")


def _until(database: Path, folder: Path, now: int) -> list[Path]:
    """A backup that a wrong clock dated in the future must not stand in for newer ones."""
    return [backup for backup in dated(database, folder) if _taken(backup) <= now]


def _taken(backup: Path) -> int:
    return instant(datetime.strptime(f"{backup.stem[-15:]}Z", "%Y%m%d-%H%M%S%z"))


def _rename(file: Path, target: Path) -> None:
    file.replace(target)
    if os.name == "posix":  # A new name outlives a power cut only once its folder is synced.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _existing(database: Path) -> sqlite3.Connection:
    refuse_if_missing(database)
    return sqlite3.connect(database)
