"""Reading what a database that may be damaged still holds, into a sound one."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.core.errors import StorageError
from bot.core.storage import schema
from bot.core.storage.database import Db

_UNREADABLE = (OSError, sqlite3.Error, StorageError, UnicodeError)


@contextmanager
def opened(database: Path) -> Iterator[sqlite3.Connection | None]:
    """A scratch copy at today's schema, or None if not even that can be had."""
    with TemporaryDirectory(dir=database.parent) as folder, ExitStack() as stack:
        scratch, old = Path(folder, "scratch.db"), None
        try:
            for suffix in ("", "-wal"):
                if (part := Path(f"{database}{suffix}")).exists():
                    shutil.copyfile(part, f"{scratch}{suffix}")
            old = stack.enter_context(closing(sqlite3.connect(scratch, isolation_level=None)))
            old.execute("PRAGMA writable_schema = ON")  # Or a file cut short is not read at all.
            if 0 < schema.version_of(old, database) < len(schema.migrations()):
                schema.migrate(old, database)
            old.execute("SELECT * FROM installation").fetchone()
        except _UNREADABLE:
            old = None
        yield old


def readable(old: sqlite3.Connection, sql: str) -> Iterator[Any]:
    """The rows before any damage."""
    with suppress(*_UNREADABLE):
        yield from old.execute(sql)


def copy_rows(db: Db, old: sqlite3.Connection) -> set[str]:
    """Each row that can be read, in place of its older self. Gives the tables that lost some.

    Foreign keys must be off, or replacing a row would delete all that refers to it.
    """
    sql = """SELECT name FROM sqlite_master
             WHERE type = 'table' AND name NOT IN ('installation', 'sqlite_sequence')"""
    damaged = set()
    for table in db.column(sql):
        # Damage stops a scan, so what lies beyond it is reached from the other end.
        if not _copy(db, old, table, "ASC"):
            _copy(db, old, table, "DESC")
            damaged.add(table)
    return damaged


def drop_orphans(db: Db) -> set[str]:
    """Call this with foreign keys still off. Gives the tables that had any."""
    found = set()
    while broken := {(row[0], row[3]) for row in db.rows("PRAGMA foreign_key_check")}:
        for table, key in broken:
            links = db.rows("SELECT * FROM pragma_foreign_key_list(?) WHERE id = ?", table, key)
            own, parent = ", ".join(link["from"] for link in links), links[0]["table"]
            lost = f"({own}) NOT IN (SELECT {', '.join(_key(db, parent))} FROM {parent})"
            if links[0]["on_delete"] == "SET NULL":
                db.change(f"UPDATE {table} SET {own} = NULL WHERE {lost}")
            else:
                db.change(f"DELETE FROM {table} WHERE {lost}")
            found.add(table)
    return found


def _copy(db: Db, old: sqlite3.Connection, table: str, way: str) -> bool:
    columns = [f'"{name}"' for name in db.column("SELECT name FROM pragma_table_info(?)", table)]
    names, order = ", ".join(columns), ", ".join(f"{name} {way}" for name in _key(db, table))
    marks = ", ".join("?" * len(columns))
    try:
        rows = old.execute(f"SELECT {names} FROM {table} ORDER BY {order}")
        db.executemany(f"REPLACE INTO {table} ({names}) VALUES ({marks})", rows)
    except _UNREADABLE:
        if not db.in_transaction:  # The disk is full.
            raise
        return False
    return True


def _key(db: Db, table: str) -> list[str]:
    sql = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
    return db.column(sql, table) or ["rowid"]
