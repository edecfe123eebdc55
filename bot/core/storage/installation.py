"""The one row that describes the database itself."""

from sqlite3 import Connection


def note_beat(db: Connection, now: int, clock_error: int) -> None:
    db.execute("UPDATE installation SET heartbeat = ?, clock_error = ?", (now, clock_error))


def link_key(db: Connection) -> bytes:
    return bytes(db.execute("SELECT link_key FROM installation").fetchone()[0])


def set_restored(db: Connection, restored: bool) -> None:
    db.execute("UPDATE installation SET restored = ?", (restored,))


def continues(other: Connection, salt: bytes, since: int) -> bool:
    """Whether another database is this one, at that heartbeat or later."""
    sql = "SELECT 1 FROM installation WHERE salt = ? AND coalesce(heartbeat, 0) >= ?"
    return bool(other.execute(sql, (salt, since)).fetchone())


def adopt(db: Connection, other: Connection) -> bool:
    """Go on from where another left off. False if that is itself a backup, just put back."""
    sql = """SELECT heartbeat, clock_error, link_key FROM installation, pragma_journal_mode
             WHERE NOT restored AND journal_mode = 'wal'"""
    if found := other.execute(sql).fetchone():
        db.execute("UPDATE installation SET heartbeat = ?, clock_error = ?, link_key = ?", found)
    return bool(found)
