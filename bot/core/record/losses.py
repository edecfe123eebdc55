"""Spans of play that a restore has lost. Anybody may have seen a grid that was open in one."""

from bot.core.storage.database import Db


def note(db: Db, began: int, ended: int) -> None:
    db.change("REPLACE INTO losses VALUES (?, ?)", began, ended)


def first_since(db: Db, at: int) -> int | None:
    """The first lost instant from then on."""
    first: int | None = db.value("SELECT max(min(began), ?1) FROM losses WHERE ended > ?1", at)
    return first
