"""Numbered migrations. A file's number is the schema version that it brings a database to."""

import sqlite3
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from bot.core.errors import StorageError

APPLICATION_ID = 0x47524944  # "GRID"
_OLDEST_SQLITE = (3, 35)
"""For RETURNING, and for ON CONFLICT with no target."""


def refuse_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(
            f"This Python uses SQLite {'.'.join(map(str, sqlite3.sqlite_version_info))}, and "
            f"Gridmaster needs {'.'.join(map(str, _OLDEST_SQLITE))} or later. Run it with Docker, "
            "or on a newer system, such as Debian 12 or Ubuntu 22.04."
        )


def migrations() -> list[str]:
    folder = files("bot.core") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """The database's schema version, if this program can use it."""
    version, owner, tables = db.execute(
        "SELECT * FROM pragma_user_version, pragma_application_id,"
        " (SELECT count(*) FROM sqlite_master)"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise StorageError(f"{path} is not a Gridmaster database. Name another file with --db.")
    if version > len(migrations()):
        raise StorageError(
            f"{path} was written by a newer Gridmaster (schema {version}; this one knows "
            f"{len(migrations())}). Upgrade Gridmaster, or restore an older backup."
        )
    return int(version)


def migrate(db: sqlite3.Connection, path: Path) -> None:
    """Apply what is missing, all or nothing."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Read under the lock: another process may have just done the work.
        version = version_of(db, path)
        for number, script in enumerate(migrations()[version:], version + 1):
            for statement in _statements(script):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {number}")
        if db.execute("PRAGMA foreign_key_check").fetchone():
            raise StorageError(f"{path} was not upgraded, as rows would be lost. Please report it.")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _statements(script: str) -> Iterator[str]:
    """One at a time, because `executescript` would commit the transaction first."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
