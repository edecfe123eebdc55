"""Stored contests and puzzles. Open and closed follow from their times, never from a task."""

from dataclasses import dataclass
from enum import StrEnum, auto
from sqlite3 import Row

from bot.core.content import Pictures, ProvedPuzzle, Sheet
from bot.core.errors import RefusedError
from bot.core.settings import Settings, Visibility
from bot.core.slots import STANDING
from bot.core.storage import json_columns
from bot.core.storage.database import Db


class Origin(StrEnum):
    FILE = auto()
    DESK = auto()  # put together in chat, a puzzle at a time
    AUTOPILOT = auto()


@dataclass(frozen=True)
class Contest:
    id: int
    guild: int
    slug: str
    title: str
    origin: Origin
    terms: Settings
    place: int | None
    """In the weekly queue; None for a contest with dates of its own."""
    opens: int
    closes: int
    planned_close: int
    """Before any ruling."""
    withheld: bool
    """It came and went unannounced, and only organisers see it until it has new dates."""

    @property
    def is_standing(self) -> bool:
        """Runs beside the weekly ones, like the sample: no slot, and no part in the history."""
        return self.planned_close - self.opens > STANDING

    def is_closed(self, now: int) -> bool:
        return now >= self.closes

    def is_open(self, now: int) -> bool:
        return self.opens <= now < self.closes

    def is_hidden(self, now: int) -> bool:
        """The one rule for every view: whether ranks, times and solve counts are still secret."""
        return self.terms.leaderboard is Visibility.HIDDEN and not self.is_closed(now)


@dataclass(frozen=True)
class Puzzle:
    id: int
    contest: Contest
    slug: str
    position: int
    opens: int
    edition: int
    voided: bool
    thread: int | None
    sheet: Sheet
    public: int | None = None
    """Since when its key has been public. Nothing that a player decides from then on ranks."""

    @property
    def title(self) -> str:
        return self.sheet.title or self.slug

    @property
    def path(self) -> str:
        return f"{self.contest.slug}/{self.slug}"

    @property
    def points(self) -> int:
        return self.contest.terms.points if self.sheet.points is None else self.sheet.points


WAS_A_WEEK = f"NOT withheld AND planned_close - opens <= {STANDING}"
"""Of a closed contest: that it is one of the run on which roles and streaks depend."""
_CONTEST = """c.id, c.guild, c.slug, c.title, c.origin, c.terms, c.place, c.opens, c.closes,
              c.planned_close, c.withheld"""


def contests_where(db: Db, condition: str, *parameters: object) -> list[Contest]:
    sql = f"SELECT {_CONTEST} FROM contests c WHERE {condition}"
    return [_contest(row) for row in db.rows(sql, *parameters)]


def puzzles_where(db: Db, condition: str, *parameters: object) -> list[Puzzle]:
    sql = f"""
        SELECT {_CONTEST}, p.id, p.slug, p.position, p.opens, p.edition, p.voided, p.thread,
               e.sheet, p.public
        FROM contests c JOIN puzzles p ON p.contest = c.id JOIN editions e ON e.id = p.edition
        WHERE {condition}"""
    return [_puzzle(row) for row in db.rows(sql, *parameters)]


def contest_by_id(db: Db, contest: int) -> Contest:
    if found := contests_where(db, "id = ?", contest):
        return found[0]
    raise RefusedError("That contest has been removed.")


def puzzle_by_id(db: Db, puzzle: int) -> Puzzle:
    if found := puzzles_where(db, "p.id = ?", puzzle):
        return found[0]
    raise RefusedError("That puzzle has been removed.")


def puzzles_of(db: Db, contest: Contest) -> list[Puzzle]:
    return puzzles_where(db, "c.id = ? ORDER BY p.position", contest.id)


def unclosed(db: Db, guild: int, now: int) -> list[Contest]:
    """Open and queued contests, soonest first."""
    return contests_where(db, "guild = ? AND closes > ? ORDER BY opens, id", guild, now)


def last_closed(db: Db, guild: int, now: int, count: int = 1) -> list[Contest]:
    condition = f"guild = ? AND closes <= ? AND {WAS_A_WEEK} ORDER BY closes DESC, id DESC LIMIT ?"
    return contests_where(db, condition, guild, now, count)


def picture_of(db: Db, puzzle: Puzzle) -> bytes:
    return bytes(db.value("SELECT picture FROM editions WHERE id = ?", puzzle.edition))


def pictures_of(db: Db, puzzle: Puzzle) -> Pictures:
    sql = "SELECT picture, solution, example FROM editions WHERE id = ?"
    return Pictures(*db.rows(sql, puzzle.edition)[0])


def add_edition(db: Db, puzzle: int, proved: ProvedPuzzle) -> int:
    sheet, pictures = proved.sheet, proved.pictures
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


def first_edition(db: Db, puzzle: int) -> int:
    return int(db.value("SELECT min(id) FROM editions WHERE puzzle = ?", puzzle))


def sheet_of(db: Db, edition: int) -> Sheet:
    return json_columns.load(Sheet, db.value("SELECT sheet FROM editions WHERE id = ?", edition))


def _contest(row: Row) -> Contest:
    number, guild, slug, title, origin, terms, place, opens, closes, planned, withheld = row[:11]
    head = (number, guild, slug, title, Origin(origin), json_columns.load(Settings, terms))
    return Contest(*head, place, opens, closes, planned, bool(withheld))


def _puzzle(row: Row) -> Puzzle:
    number, slug, position, opens, edition, voided, thread, text, public = row[11:]
    sheet = json_columns.load(Sheet, text)
    return Puzzle(
        number, _contest(row), slug, position, opens, edition, bool(voided), thread, sheet, public
    )
