"""The genres that a server has defined and keeps. Removing one touches no stored puzzle."""

from dataclasses import dataclass

from bot.core.errors import RefusedError
from bot.core.storage import json_columns
from bot.core.storage.database import Db

MAX_KEPT = 25
"""In one server."""


@dataclass(frozen=True)
class KeptGenre:
    name: str
    title: str
    rules: tuple[str, ...]
    """As players read them."""
    definition: str
    """JSON, for `authoring`. Opaque to the core."""


def of(db: Db, guild: int | None) -> list[KeptGenre]:
    stored = db.column("SELECT genre FROM genres WHERE guild = ? ORDER BY name", guild)
    return [json_columns.load(KeptGenre, text) for text in stored]


def keep(db: Db, guild: int, genre: KeptGenre) -> None:
    """In place of any with the same name."""
    if len({each.name for each in (*of(db, guild), genre)}) > MAX_KEPT:
        raise RefusedError(f"A server can keep {MAX_KEPT} genres. Remove one first.")
    db.change("REPLACE INTO genres VALUES (?, ?, ?)", guild, genre.name, json_columns.dump(genre))


def remove(db: Db, guild: int, name: str) -> None:
    db.change("DELETE FROM genres WHERE guild = ? AND name = ?", guild, name)
