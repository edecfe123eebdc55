"""Each server's settings, and the names of its players."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict

from bot.core.record import outbox
from bot.core.settings import Settings
from bot.core.storage import json_columns
from bot.core.storage.database import Db, listed


def settings_of(db: Db, guild: int) -> Settings:
    """A server that has removed the bot has no channel until it is invited back."""
    choices = _choices(db, guild)
    if is_absent(db, guild):
        choices["channel"] = None
    return overridden(db.presets.servers.get(guild, db.presets.defaults), choices)


def overridden(settings: Settings, choices: Mapping[str, object]) -> Settings:
    return (
        json_columns.load(Settings, json.dumps({**asdict(settings), **choices}))
        if choices
        else settings
    )


def choose(db: Db, guild: int, choices: Mapping[str, object]) -> None:
    merged = json.dumps({**_choices(db, guild), **choices})
    db.change("REPLACE INTO servers VALUES (?, ?)", guild, merged)


def is_absent(db: Db, guild: int) -> bool:
    return bool(db.value("SELECT 1 FROM absences WHERE guild = ?", guild))


def note_removal(db: Db, guild: int) -> None:
    db.change("INSERT OR IGNORE INTO absences VALUES (?)", guild)


def note_presence(db: Db, guild: int) -> None:
    if db.change("DELETE FROM absences WHERE guild = ?", guild):
        outbox.retry_now(db, guild)


def set_up(db: Db) -> dict[int, Settings]:
    """The servers that have a channel to post in."""
    guilds = {*db.presets.servers, *db.column("SELECT guild FROM servers")}
    found = {guild: settings_of(db, guild) for guild in sorted(guilds)}
    return {guild: settings for guild, settings in found.items() if settings.channel}


def remember_name(db: Db, guild: int, player: int, name: str) -> None:
    db.change("REPLACE INTO names VALUES (?, ?, ?)", player, guild, name)


def name_of(db: Db, guild: int, player: int) -> str:
    return names_of(db, guild, [player])[player]


def names_of(db: Db, guild: int, players: Collection[int]) -> dict[int, str]:
    sql = f"SELECT player, name FROM names WHERE guild = ? AND player IN {listed(players)}"
    known = db.mapping(sql, guild)
    return {player: known.get(player) or f"Player {player}" for player in players}


def seen_files(db: Db, guild: int) -> dict[str, str]:
    """The digest of each file in the contest folder when it was last tried."""
    return db.mapping("SELECT name, digest FROM seen_files WHERE guild = ?", guild)


def folder_readers(db: Db) -> set[int]:
    """Who gets the files at the top of the contest folder.

    Anyone may be able to invite the bot and so preview what it loads. So these are the servers that
    the host names; or else those that had such files before; or else the only one set up.
    """
    sql = "SELECT DISTINCT guild FROM seen_files WHERE NOT instr(name, '/')"
    if known := set(db.presets.servers or db.column(sql)):
        return known
    return set(found) if len(found := set_up(db)) == 1 else set()


def note_file(db: Db, guild: int, name: str, digest: str, contest: int | None = None) -> None:
    db.change(
        """INSERT INTO seen_files VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET digest = ?3, contest = coalesce(?4, contest)""",
        *(guild, name, digest, contest),
    )


def file_loaded(db: Db, guild: int, name: str, slug: str) -> bool:
    """Whether the stored contest with this id came from this file."""
    sql = """SELECT 1 FROM seen_files f JOIN contests c ON c.id = f.contest
             WHERE f.guild = ? AND f.name = ? AND c.slug = ?"""
    return bool(db.value(sql, guild, name, slug))


def _choices(db: Db, guild: int) -> dict[str, object]:
    return dict(json.loads(db.value("SELECT choices FROM servers WHERE guild = ?", guild) or "{}"))
