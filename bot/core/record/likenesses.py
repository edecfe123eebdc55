"""Which grids are one grid, turned or mirrored, and which are nearly one. It outlives contests."""

import json
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_low

from bot.core.content import Portrait, View
from bot.core.storage.database import Db
from bot.core.times import DAY

DRAFTS_KEPT = 365 * DAY
_FORGOTTEN_AT_ONCE = 500
_MAY_DIFFER = 0.3
"""Of the clues that chance does not account for."""
_KEYS_HELD = DAY
"""How long after a close an outage may yet let answers in."""
_REPEATS = 8
"""With fewer repeated clues, any grid with clues in the same places is a renaming."""
_SECRETS = """SELECT p.id, l.view FROM contests c JOIN puzzles p ON p.contest = c.id
              JOIN editions e ON e.puzzle = p.id JOIN likenesses l USING (fingerprint)
              WHERE c.closes > ? AND p.public IS NULL AND l.view IS NOT NULL"""


def remember(db: Db, portrait: Portrait) -> None:
    sql = "REPLACE INTO likenesses VALUES (?, ?, ?, NULL)"
    db.change(sql, portrait.fingerprint, portrait.likeness, json.dumps(portrait.views[0]))


def remember_draft(db: Db, portrait: Portrait, now: int) -> None:
    """Enough to know it again. Only the clues of a stored grid are ever compared."""
    sql = """INSERT INTO likenesses VALUES (?1, ?2, NULL, ?3) ON CONFLICT DO UPDATE
             SET likeness = ?2, drafted = max(drafted, ?3)"""  # NULL stays NULL.
    db.change(sql, portrait.fingerprint, portrait.likeness, now)


def stale_drafts(db: Db, now: int) -> list[str]:
    """Some that have been kept long enough, and were never stored, however turned."""
    sql = """SELECT fingerprint FROM likenesses draft WHERE drafted < ? AND NOT EXISTS (
                 SELECT 1 FROM likenesses WHERE likeness = draft.likeness AND drafted IS NULL)
             LIMIT ?"""
    return db.column(sql, now - DRAFTS_KEPT, _FORGOTTEN_AT_ONCE)


def remember_unread(db: Db, fingerprint: str) -> None:
    """Of a picture, which is like itself alone."""
    sql = """INSERT INTO likenesses VALUES (?1, ?1, NULL, NULL)
             ON CONFLICT DO UPDATE SET drafted = NULL"""
    db.change(sql, fingerprint)


def forget(db: Db, fingerprint: str) -> None:
    db.change("DELETE FROM likenesses WHERE fingerprint = ?", fingerprint)


def forget_unless_stored(db: Db, fingerprint: str) -> None:
    """Of a game's grid, as there is no end to those."""
    sql = """DELETE FROM likenesses WHERE fingerprint = ?1
             AND NOT EXISTS (SELECT 1 FROM editions WHERE fingerprint = ?1)
             AND NOT EXISTS (SELECT 1 FROM publications WHERE fingerprint = ?1)"""
    db.change(sql, fingerprint)


def twins_of(db: Db, fingerprint: str) -> list[str]:
    """Itself among them."""
    return db.column("SELECT twin FROM twin_grids WHERE grid = ?", fingerprint)


def lacking(db: Db) -> list[tuple[str, str]]:
    """The fingerprint and source of each stored grid whose clues could be read, newest first."""
    sql = """SELECT fingerprint, json_extract(e.sheet, '$.source') AS source
             FROM likenesses l CROSS JOIN editions e USING (fingerprint)
             WHERE l.view IS NULL AND source != '' GROUP BY fingerprint ORDER BY max(e.id) DESC"""
    return list(db.mapping(sql).items())


def secret_views(db: Db, now: int) -> list[tuple[int, str]]:
    """Each puzzle of any server whose key is not public, with what it shows, as JSON."""
    return [(puzzle, view) for puzzle, view in db.rows(_SECRETS, now - _KEYS_HELD)]


def still_secret(db: Db, puzzles: Iterable[int], now: int) -> list[int]:
    sql = f"{_SECRETS} AND p.id IN (SELECT value FROM json_each(?))"
    return db.column(sql, now - _KEYS_HELD, json.dumps([*puzzles]))


def resembling(db: Db, portrait: Portrait, now: int) -> Iterator[tuple[int, float]]:
    """The secret puzzles that share most of its clues, each with the share."""
    sql = f"{_SECRETS} AND json_extract(l.view, '$.size') IN (?, ?)"
    sizes = [view["size"] for view in portrait.views]
    for puzzle, view in db.rows(sql, now - _KEYS_HELD, min(sizes), max(sizes)):
        if share := resemblance(portrait.views, json.loads(view)):
            yield puzzle, share


def resemblance(views: Sequence[View], known: View) -> float:
    """The share of the known grid's clues that another has, or 0 if that could be chance.

    The ways of lying that fit worse show how much two such grids have in common anyway.
    """
    fitting = [view for view in views if view["size"] == known["size"]]
    if any(_is_renaming(view, known) for view in fitting):
        return 1
    shared = [len(view.items() & known.items()) for view in fitting]
    clues = max(len(known), len(views[0]) // 2)  # Or a full grid would hold every sparse one.
    near = shared and clues - max(shared) <= _MAY_DIFFER * (clues - median_low(shared))
    return max(shared) / clues if near else 0


def _is_renaming(view: View, known: View) -> bool:
    """Such as a Sudoku with its digits swapped, or a Cave in cipher."""
    if view.keys() != known.keys():
        return False
    pairs = {(view[place], known[place]) for place in known}
    one_to_one = len(pairs) == len(set(view.values())) == len(set(known.values()))
    return one_to_one and len(known) - len(pairs) >= _REPEATS
