"""The one row that describes the database itself."""

from sqlite3 import Connection


def note_beat(db: Connection, now: int, clock_error: int) -> None:
    db.execute("UPDATE installation SET heartbeat = ?, clock_error = ?", (now, clock_error))


def link_key(db: Connection) -> bytes:
    return bytes(db.execute("SELECT link_key FROM installation").fetchone()[0])


def set_restored(db: Connection, restored: bool) -> None:
    db.execute("UPDATE installation SET restored = ?", (restored,))
