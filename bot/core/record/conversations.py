"""Players' direct-message channels, and which of them may hold answers that the bot has missed."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.record import outages
from bot.core.record.contests import Contest
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db
from bot.core.times import DAY, HOUR, MINUTE

PATIENCE = HOUR
"""How long after the bot's return a history that cannot be fetched holds up the keys."""
_UNNOTICED = 2 * MINUTE
"""A connection can be dead for this long before it is known to be."""


@dataclass(frozen=True)
class Unread:
    player: int
    channel: int
    heard: int
    """Every message up to this id has been handled."""
    missed_from: int
    missed_to: int


def hear(db: Db, visit: Visit, channel: int) -> None:
    """Note a message as it arrives. While earlier ones are unread, the mark stays before them."""
    db.change(
        """INSERT INTO conversations (player, channel, heard) VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE
           SET channel = ?2, heard = iif(missed_to IS NULL, max(heard, ?3), heard)""",
        *(visit.player, channel, visit.event),
    )


def miss(db: Db, began: int, ended: int, told: Iterable[int] = ()) -> None:
    """Have the conversation of everyone with a clock running read for this absence.

    Those `told` of it may have written for the first time. Their notice finds the channel.
    """
    db.change_each(
        "INSERT OR IGNORE INTO conversations (player, channel) {rows}", [(who, 0) for who in told]
    )
    db.change(
        """UPDATE conversations SET missed_from = coalesce(missed_from, ?1), missed_to = ?2
           WHERE player IN (
               SELECT r.player FROM contests c CROSS JOIN puzzles p ON p.contest = c.id
               CROSS JOIN results r ON r.puzzle = p.id WHERE c.closes > ?1 AND r.solved IS NULL
               UNION SELECT player FROM practice WHERE since > ?1 - ?3)""",
        *(began - _UNNOTICED, ended, DAY),
    )


def unread(db: Db, now: int) -> list[Unread]:
    sql = "SELECT * FROM conversations WHERE missed_to > ? AND channel"
    return [Unread(**row) for row in db.rows(sql, now - PATIENCE)]


def mark_read(db: Db, read: Unread, heard: int) -> None:
    """If the bot has been away again since, the rest of it stays unread."""
    db.change("UPDATE conversations SET heard = ? WHERE player = ?", heard, read.player)
    db.change(
        """UPDATE conversations SET missed_from = NULL, missed_to = NULL
           WHERE player = ? AND missed_to = ?""",
        *(read.player, read.missed_to),
    )


def hold_keys(db: Db, contest: Contest, now: int) -> bool:
    """Whether an answer to this contest that an outage held up may still be on its way."""
    sql = """SELECT 1 FROM conversations v WHERE missed_to > ? AND missed_from < ? AND EXISTS (
                 SELECT 1 FROM puzzles p JOIN results r ON r.puzzle = p.id
                 WHERE p.contest = ? AND r.player = v.player)"""
    is_unread = db.value(sql, now - PATIENCE, contest.closes, contest.id)
    return bool(is_unread) or outages.keys_wait(db, contest, now)
