"""Playing a past puzzle: unranked, and with a clock that can be paused."""

from typing import NamedTuple

from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.referee import Result, Unranked
from bot.core.record import lookup
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db

_MINE = "player = ? AND puzzle = ?"


class Attempt(NamedTuple):
    began: int = 0
    solved: bool = False
    ms: int | None = None


def latest(db: Db, player: int, puzzle: Puzzle) -> Attempt:
    rows = db.rows(f"SELECT began, solved, ms FROM attempts WHERE {_MINE}", player, puzzle.id)
    return Attempt(*rows[0]) if rows else Attempt()


def begin(db: Db, visit: Visit, puzzle: Puzzle) -> int:
    """Start or resume. Returns the time on the clock."""
    # Should the deadline be extended later, this look must not become a head start.
    results.show_after_close(db, visit, puzzle)
    if on_clock(db, visit, puzzle) is None:
        sql = "INSERT OR REPLACE INTO attempts (player, puzzle, began) VALUES (?, ?, ?)"
        db.change(sql, visit.player, puzzle.id, visit.now)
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


def result(puzzle: Puzzle, now: int, ms: int | None, helped: bool) -> Result:
    standard = None if ms is None or helped else puzzle.sheet.standards.met(ms)
    return Result(None, now, ms, standard=standard, unranked=Unranked.LATE)


def finish(db: Db, visit: Visit, puzzle: Puzzle) -> None:
    sql = """INSERT INTO attempts VALUES (?, ?, 0, 1, ?)
             ON CONFLICT DO UPDATE SET solved = 1, ms = ?3 WHERE NOT solved"""
    db.change(sql, visit.player, puzzle.id, on_clock(db, visit, puzzle))
    abandon(db, visit, puzzle)


def abandon(db: Db, visit: Visit, puzzle: Puzzle) -> None:
    db.change(f"DELETE FROM practice WHERE {_MINE}", visit.player, puzzle.id)
