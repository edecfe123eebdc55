"""A round's puzzles as a PDF, kept ready so that no player waits for it on the clock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from bot.core.content import ProvedPuzzle
from bot.core.record import contests
from bot.core.record.contests import Contest, Puzzle
from bot.core.storage.database import Db


@dataclass(frozen=True)
class Copy:
    """What goes to the printer."""

    contest: Contest
    puzzles: list[ProvedPuzzle]
    basis: str


def basis(db: Db, puzzles: Sequence[Puzzle]) -> str:
    """Differs whenever the print would, so that no edit or ruling has to discard an old one."""
    contest = puzzles[0].contest
    printed = (contest.title, contest.terms, [(p.edition, p.voided, p.sheet) for p in puzzles])
    return db.cached(
        ("printout", contest.id), printed, lambda: sha256(repr(printed).encode()).hexdigest()
    )


def copy_of(db: Db, puzzles: Sequence[Puzzle]) -> Copy:
    def printed(puzzle: Puzzle) -> ProvedPuzzle:
        sheet = puzzle.sheet
        if puzzle.voided:
            sheet = replace(sheet, title=f"{puzzle.title} (void)", points=0)
        return ProvedPuzzle(puzzle.slug, sheet, contests.pictures_of(db, puzzle))

    return Copy(puzzles[0].contest, [*map(printed, puzzles)], basis(db, puzzles))


def ready(db: Db, puzzles: Sequence[Puzzle]) -> bytes | None:
    sql = "SELECT pdf FROM printouts WHERE contest = ? AND basis = ?"
    pdf: bytes | None = db.value(sql, puzzles[0].contest.id, basis(db, puzzles))
    return pdf


def wanted(db: Db, now: int) -> list[list[Puzzle]]:
    """The rounds whose PDF is missing or out of date, soonest first."""
    sql = """SELECT id, basis FROM contests LEFT JOIN printouts ON contest = id
             WHERE json_extract(terms, '$.limit') > 0 AND closes > ? ORDER BY opens"""
    rounds = (
        (contests.puzzles_of(db, contests.contest_by_id(db, contest)), kept)
        for contest, kept in db.rows(sql, now)
    )
    return [puzzles for puzzles, kept in rounds if puzzles and kept != basis(db, puzzles)]


def keep(db: Db, copy: Copy, pdf: bytes) -> None:
    """Unless its contest was removed while it was printed."""
    sql = "REPLACE INTO printouts SELECT id, ?, ? FROM contests WHERE id = ?"
    db.change(sql, copy.basis, pdf, copy.contest.id)
