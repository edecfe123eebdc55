"""Playing a past puzzle: unranked, and with a clock that can be paused."""

from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.record import lookup
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db

_MINE = "player = ? AND puzzle = ?"


def begin(db: Db, visit: Visit, puzzle: Puzzle) -> int:
    """Start or resume. Returns the time on the clock."""
    # Should the deadline be extended later, this look must not become a head start.
    results.show_after_close(db, visit, puzzle)
    db.change(
        "INSERT INTO practice VALUES (?, ?, 0, ?)"
        " ON CONFLICT DO UPDATE SET since = coalesce(since, ?3)",
        *(visit.player, puzzle.id, visit.now),
    )
    return on_clock(db, visit, puzzle) or 0


def pause(db: Db, visit: Visit, which: int | str) -> tuple[Puzzle, int]:
    puzzle = lookup.puzzle_for(db, visit, which)
    if not puzzle.contest.is_closed(visit.now):
        raise RefusedError("A ranked clock runs on. You can pause in practice, after the close.")
    ms = on_clock(db, visit, puzzle)
    if ms is None:
        raise RefusedError("You have no clock running on that puzzle.")
    sql = f"UPDATE practice SET banked = ?, since = NULL WHERE {_MINE}"
    db.change(sql, ms, visit.player, puzzle.id)
    return puzzle, ms


def on_clock(db: Db, visit: Visit, puzzle: Puzzle) -> int | None:
    sql = f"SELECT banked + max(0, coalesce(? - since, 0)) FROM practice WHERE {_MINE}"
    ms: int | None = db.value(sql, visit.now, visit.player, puzzle.id)
    return ms


def finish(db: Db, visit: Visit, puzzle: Puzzle) -> None:
    db.change(f"DELETE FROM practice WHERE {_MINE}", visit.player, puzzle.id)
