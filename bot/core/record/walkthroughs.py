"""Stored walkthroughs, and those still to be worked out. A trigger asks for one with each grid."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.record.contests import Puzzle
from bot.core.record.submissions import Submission
from bot.core.storage.database import Db, listed

TRIES = 3


@dataclass(frozen=True)
class Explanation:
    id: int
    source: str
    """Its sheet's."""
    steps: bytes | None
    """Opaque to the core, as the source is."""
    summary: list[str]
    tries: int

    @property
    def is_coming(self) -> bool:
        return self.steps is None and self.tries < TRIES


def of(db: Db, subject: Puzzle | Submission) -> Explanation | None:
    """None for a puzzle that was only ever a picture."""
    if isinstance(subject, Puzzle):
        return _first(db, "w.edition = ?", subject.edition)
    return _first(db, "w.submission = ?", subject.id)


def find(db: Db, number: int) -> Explanation | None:
    return _first(db, "w.id = ?", number)


def next_wanted(db: Db, awaited: Iterable[int] = ()) -> Explanation | None:
    """What somebody waits for, or else the newest. A second try comes after every first."""
    urgent = _first(db, f"w.id IN {listed(awaited)} AND steps IS NULL AND NOT tries")
    return urgent or _first(db, "steps IS NULL AND tries < ? ORDER BY tries, w.id DESC", TRIES)


def count_try(db: Db, wanted: Explanation) -> None:
    """Before the work, so that even one that brings the bot down comes to an end."""
    db.change("UPDATE walkthroughs SET tries = tries + 1 WHERE id = ?", wanted.id)


def keep(db: Db, wanted: Explanation, steps: bytes, summary: Iterable[str]) -> None:
    sql = "UPDATE walkthroughs SET steps = ?, summary = ? WHERE id = ?"
    db.change(sql, steps, "\n".join(summary), wanted.id)


def _first(db: Db, condition: str, *parameters: object) -> Explanation | None:
    sql = f"""SELECT w.id, json_extract(coalesce(e.sheet, s.sheet), '$.source'), steps, summary,
                  tries FROM walkthroughs w LEFT JOIN editions e ON e.id = w.edition
              LEFT JOIN submissions s ON s.id = w.submission WHERE {condition} LIMIT 1"""
    for number, source, steps, summary, tries in db.rows(sql, *parameters):
        return Explanation(number, source, steps, (summary or "").splitlines(), tries)
    return None
