"""Who has had hints on a puzzle, and how far they have followed them."""

from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db


def note(db: Db, visit: Visit, puzzle: Puzzle, step: int | None) -> None:
    db.change(
        """INSERT INTO hints VALUES (?, ?, ?, coalesce(?, 0))
           ON CONFLICT DO UPDATE SET step = coalesce(?4, step)""",
        *(visit.player, puzzle.id, visit.now, step),
    )


def has_been(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    """By then: an answer that was sent before the first hint owes it nothing."""
    sql = "SELECT 1 FROM hints WHERE player = ? AND puzzle = ? AND at <= ?"
    return bool(db.value(sql, visit.player, puzzle.id, visit.now))


def step_reached(db: Db, visit: Visit, puzzle: Puzzle) -> int:
    sql = "SELECT step FROM hints WHERE player = ? AND puzzle = ?"
    return int(db.value(sql, visit.player, puzzle.id) or 0)
