"""Every change to a row of `contests`, `puzzles` or `editions`. The callers decide when."""

import json
from collections.abc import Mapping, Sequence

from bot.core.content import ProvedPuzzle, Sheet
from bot.core.record import likenesses
from bot.core.record.contests import Contest, Origin, Puzzle
from bot.core.settings import Settings
from bot.core.slots import Span
from bot.core.storage import json_columns
from bot.core.storage.database import Db

_SET_SEAT = "UPDATE puzzles SET position = ?, delay = ?, opens = ? WHERE id = ?"


def add_contest(db: Db, span: Span, **columns: object) -> int:
    opens, closes = span
    return db.insert("contests", opens=opens, planned_close=closes, closes=closes, **columns)


def delete_contest(db: Db, contest: Contest) -> None:
    db.change("DELETE FROM contests WHERE id = ?", contest.id)


def note_edit(db: Db, contest: Contest) -> None:
    """It differs from its file, is no longer autopilot's to sweep away, and may owe other posts."""
    sql = """UPDATE contests SET digest = '', wake = iif(wake IS NULL, NULL, 0),
             origin = iif(origin = ?, ?, origin) WHERE id = ?"""
    db.change(sql, Origin.AUTOPILOT, Origin.DESK, contest.id)


def set_heading(db: Db, contest: Contest, title: str, intro: str) -> None:
    db.change("UPDATE contests SET title = ?, intro = ? WHERE id = ?", title, intro, contest.id)
    note_edit(db, contest)


def redefine(db: Db, contest: Contest, slug: str, own_terms: Mapping[str, object]) -> None:
    sql = "UPDATE contests SET slug = ?, choices = ? WHERE id = ?"
    db.change(sql, slug, json.dumps(own_terms), contest.id)


def set_terms(db: Db, contest: Contest, terms: Settings) -> None:
    db.change("UPDATE contests SET terms = ? WHERE id = ?", json_columns.dump(terms), contest.id)


def set_place(db: Db, contest: Contest, place: int | None) -> None:
    db.change("UPDATE contests SET place = ? WHERE id = ?", place, contest.id)


def set_series(db: Db, contest: Contest, series: str) -> None:
    db.change("UPDATE contests SET series = ? WHERE id = ?", series, contest.id)


def set_span(db: Db, contest: Contest, span: Span) -> None:
    sql = """UPDATE contests SET opens = ?, planned_close = ?2, closes = ?2, revealed = NULL,
             wake = 0, settled = 0, withheld = origin = 'draft' WHERE id = ?"""
    db.change(sql, *span, contest.id)


def move_close(db: Db, contest: Contest, closes: int) -> None:
    sql = "UPDATE contests SET closes = ?, wake = 0, withheld = origin = 'draft' WHERE id = ?"
    db.change(sql, closes, contest.id)


def cut_short(db: Db, contest: Contest, at: int) -> None:
    """As if it had been planned so: no undo brings the old close back."""
    sql = "UPDATE contests SET planned_close = min(planned_close, ?1), closes = ?1 WHERE id = ?"
    db.change(sql, at, contest.id)


def set_wake(db: Db, contest: Contest, at: int | None) -> None:
    """When `tick` next looks at it: 0 for at once, None for never."""
    db.change("UPDATE contests SET wake = ? WHERE id = ?", at, contest.id)


def withhold(db: Db, contest: Contest) -> None:
    db.change("UPDATE contests SET wake = NULL, withheld = 1 WHERE id = ?", contest.id)


def release(db: Db, draft: Contest) -> None:
    sql = "UPDATE contests SET origin = ?, wake = 0, withheld = 0 WHERE id = ?"
    db.change(sql, Origin.DESK, draft.id)


def deal(db: Db, stocked: Contest, guild: int, origin: Origin, at: int) -> None:
    sql = """UPDATE contests SET guild = -?, origin = ?2, slug = ?2 || '-' || id, title = ?,
             opens = ?, planned_close = ?4, closes = ?4, wake = 0 WHERE id = ?"""
    db.change(sql, guild, origin, origin.title(), at, stocked.id)


def set_off(db: Db, game: Contest, span: Span) -> None:
    sql = """UPDATE contests SET opens = ?, planned_close = ?2, closes = ?2, wake = 0, withheld = 0
             WHERE id = ?"""
    db.change(sql, *span, game.id)
    db.change("UPDATE puzzles SET opens = ? WHERE contest = ?", span.opens, game.id)


def reveal(db: Db, contest: Contest, at: int) -> None:
    db.change("UPDATE contests SET revealed = ? WHERE id = ?", at, contest.id)


def join_season(db: Db, contest: Contest, season: int) -> None:
    db.change("UPDATE contests SET season = ? WHERE id = ? AND season IS NULL", season, contest.id)


def settle(db: Db, contest: Contest) -> None:
    db.change("UPDATE contests SET settled = 1 WHERE id = ?", contest.id)


def unsettle(db: Db, contest: Contest) -> None:
    """Have a contest folded into the history again, if it ever was. A game only wakes."""
    if contest.is_game:
        set_wake(db, contest, 0)
    else:
        db.change("UPDATE contests SET settled = 0 WHERE id = ? AND settled", contest.id)


def unsettle_from(db: Db, contest: Contest, closes: int) -> None:
    """With all that come after it, were it to close then."""
    sql = "UPDATE contests SET settled = 0 WHERE guild = ? AND (closes, id) >= (?, ?) AND settled"
    db.change(sql, contest.guild, closes, contest.id)


def add_puzzle(db: Db, contest: Contest, proved: ProvedPuzzle, position: int) -> int:
    puzzle = db.insert(
        "puzzles",
        contest=contest.id,
        slug=proved.slug,
        position=position,
        delay=None if proved.opens is None else max(0, proved.opens - contest.opens),
        opens=contest.opens,
        edition=0,
        is_generated=proved.sheet.is_generated,
    )
    set_edition(db, puzzle, add_edition(db, puzzle, proved))
    return puzzle


def delete_puzzle(db: Db, puzzle: Puzzle) -> None:
    db.change("DELETE FROM puzzles WHERE id = ?", puzzle.id)
    note_edit(db, puzzle.contest)


def rewrite_puzzle(db: Db, puzzle: Puzzle, proved: ProvedPuzzle) -> None:
    """With the same grid and key."""
    sheet, pictures = proved.sheet, proved.pictures
    db.change("UPDATE puzzles SET slug = ? WHERE id = ?", proved.slug, puzzle.id)
    set_sheet(db, puzzle.edition, sheet)
    sql = "UPDATE editions SET genre_title = ?, picture = ?, solution = ?, example = ? WHERE id = ?"
    db.change(sql, sheet.genre_title, *vars(pictures).values(), puzzle.edition)
    note_edit(db, puzzle.contest)


def supplant_puzzle(db: Db, old: Puzzle, proved: ProvedPuzzle) -> int:
    """A new puzzle, at the old one's place and time."""
    seat = _seat(db, old)
    delete_puzzle(db, old)
    puzzle = add_puzzle(db, old.contest, proved, old.position)
    db.change(_SET_SEAT, *seat, puzzle)
    return puzzle


def swap_places(db: Db, one: Puzzle, other: Puzzle) -> None:
    for puzzle, seat in ((one, _seat(db, other)), (other, _seat(db, one))):
        db.change(_SET_SEAT, *seat, puzzle.id)
    note_edit(db, one.contest)


def set_position(db: Db, puzzle: Puzzle, position: int) -> None:
    db.change("UPDATE puzzles SET position = ? WHERE id = ?", position, puzzle.id)


def set_opening(db: Db, puzzle: int, opens: int) -> None:
    db.change("UPDATE puzzles SET opens = ? WHERE id = ?", opens, puzzle)


def set_delay(db: Db, puzzle: int, delay: int) -> None:
    db.change("UPDATE puzzles SET delay = ? WHERE id = ?", delay, puzzle)


def set_edition(db: Db, puzzle: int, edition: int) -> None:
    db.change("UPDATE puzzles SET edition = ? WHERE id = ?", edition, puzzle)


def void(db: Db, puzzle: int) -> None:
    db.change("UPDATE puzzles SET voided = 1 WHERE id = ?", puzzle)


def reset_puzzles(db: Db, contest: Contest) -> None:
    """To how they were before any ruling."""
    sql = """UPDATE puzzles SET voided = 0,
             edition = (SELECT min(id) FROM editions WHERE puzzle = puzzles.id) WHERE contest = ?"""
    db.change(sql, contest.id)


def note_thread(db: Db, puzzle: Puzzle, thread: int | None) -> None:
    db.change("UPDATE puzzles SET thread = ? WHERE id = ?", thread, puzzle.id)


def make_public(db: Db, puzzle: Puzzle, at: int) -> None:
    db.change("UPDATE puzzles SET public = ? WHERE id = ? AND public IS NULL", at, puzzle.id)


def make_grid_public(db: Db, guild: int, fingerprint: str, at: int) -> Sequence[int]:
    """Gives the puzzles that were secret until then."""
    sql = """UPDATE puzzles SET public = ?3
             WHERE contest IN (SELECT id FROM contests WHERE guild = ?1)
                 AND (SELECT fingerprint FROM editions WHERE id = edition)
                     IN (SELECT twin FROM twin_grids WHERE grid = ?2)
                 AND (public IS NULL OR public > ?3)
             RETURNING id"""
    return db.column(sql, guild, fingerprint, at)


def make_secret(db: Db, contest: Contest) -> None:
    db.change("UPDATE puzzles SET public = NULL WHERE contest = ?", contest.id)


def add_edition(db: Db, puzzle: int, proved: ProvedPuzzle) -> int:
    sheet, pictures = proved.sheet, proved.pictures
    if proved.portrait:
        likenesses.remember(db, proved.portrait)
    likenesses.remember_unread(db, sheet.fingerprint)
    return db.insert(
        "editions",
        puzzle=puzzle,
        genre_title=sheet.genre_title,
        fingerprint=sheet.fingerprint,
        sheet=json_columns.dump(sheet),
        picture=pictures.puzzle,
        solution=pictures.solution,
        example=pictures.example,
    )


def set_sheet(db: Db, edition: int, sheet: Sheet) -> None:
    db.change("UPDATE editions SET sheet = ? WHERE id = ?", json_columns.dump(sheet), edition)


def delete_blank_puzzles(db: Db) -> int:
    """Those whose grid was lost with a damaged database."""
    return db.change("DELETE FROM puzzles WHERE edition NOT IN (SELECT id FROM editions)")


def delete_edition(db: Db, edition: int) -> None:
    db.change("DELETE FROM editions WHERE id = ?", edition)


def _seat(db: Db, puzzle: Puzzle) -> tuple[int | None, ...]:
    return tuple(db.rows("SELECT position, delay, opens FROM puzzles WHERE id = ?", puzzle.id)[0])
