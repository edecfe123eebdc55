"""What players thought of a puzzle, for its setter."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.core.errors import RefusedError
from bot.core.record import insiders, lookup
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db, listed

STARS = range(1, 6)
COMMENT_LENGTH = 500


@dataclass(frozen=True)
class Opinion:
    """Without its player, who is promised that the setter sees no name."""

    stars: int | None = None
    comment: str = ""


def rate(db: Db, visit: Visit, which: int | str, stars: int) -> Opinion:
    if stars not in STARS:
        raise RefusedError(f"A rating is from {STARS[0]} to {STARS[-1]} stars.")
    puzzle, before = own_opinion(db, visit, which)
    return _store(db, visit, puzzle, Opinion(stars, before.comment))


def comment(db: Db, visit: Visit, which: int | str, text: str) -> Opinion:
    """An empty one takes the last back."""
    if len(text := text.strip()) > COMMENT_LENGTH:
        raise RefusedError(f"A comment can have {COMMENT_LENGTH} characters; that has {len(text)}.")
    puzzle, before = own_opinion(db, visit, which)
    return _store(db, visit, puzzle, Opinion(before.stars, text))


def own_opinion(db: Db, visit: Visit, which: int | str) -> tuple[Puzzle, Opinion]:
    """Refused to somebody who cannot have seen the puzzle."""
    puzzle = lookup.puzzle_for(db, visit, which)
    mine, who = "puzzle = ? AND player = ?", (puzzle.id, visit.player)
    started = db.value(f"SELECT 1 FROM results WHERE {mine}", *who)
    if not started and not puzzle.contest.is_closed(visit.now):
        raise RefusedError("Play that puzzle first, and then you can rate it.")
    rows = db.rows(f"SELECT stars, comment FROM opinions WHERE {mine}", *who)
    return puzzle, Opinion(*rows[0]) if rows else Opinion()


def opinions_on(db: Db, puzzle: Puzzle, among: Collection[int] | None = None) -> list[Opinion]:
    """Those of some players, or of all."""
    whose = "" if among is None else f"AND player IN {listed(among)}"
    sql = f"SELECT stars, comment FROM opinions WHERE puzzle = ? {whose}"
    return [Opinion(*row) for row in db.rows(f"{sql} ORDER BY stars DESC, comment", puzzle.id)]


def _store(db: Db, visit: Visit, puzzle: Puzzle, opinion: Opinion) -> Opinion:
    db.change(
        "REPLACE INTO opinions VALUES (?, ?, ?, ?, ?)",
        *(puzzle.id, visit.player, opinion.stars, opinion.comment, visit.now),
    )
    insiders.pass_on_test(db, puzzle, visit.player, visit.now)
    return opinion
