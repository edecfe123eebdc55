"""Stored contests and puzzles. Open and closed follow from their times, never from a task."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from math import inf
from sqlite3 import Row

from bot.core.content import Pictures, Sheet
from bot.core.errors import RefusedError
from bot.core.settings import MAIN, Settings, Slot, Verdicts, Visibility
from bot.core.slots import STANDING
from bot.core.storage import json_columns
from bot.core.storage.database import Db, listed


class Origin(StrEnum):
    FILE = auto()
    DESK = auto()  # put together in chat, a puzzle at a time
    DRAFT = auto()  # the same, but withheld until its organiser releases it
    AUTOPILOT = auto()
    STOCK = auto()  # this and the next two are games: see `games.py`
    PRACTICE = auto()
    RACE = auto()


@dataclass(frozen=True)
class Contest:
    id: int
    guild: int
    slug: str
    title: str
    origin: Origin
    terms: Settings
    place: int | None
    """In its series' queue; None for a contest with dates of its own."""
    opens: int
    closes: int
    planned_close: int
    """Before any ruling."""
    withheld: bool
    """Only organisers see it: it is a draft, or came and went unannounced and needs new dates."""
    series: str = MAIN

    intro: str = ""
    revealed: int | None = None
    """When the verdicts that waited for its close came out."""

    @property
    def is_game(self) -> bool:
        """Members play it by themselves. It is in no list, table or post of the server's."""
        return self.origin in (Origin.STOCK, Origin.PRACTICE, Origin.RACE)

    @property
    def is_standing(self) -> bool:
        """Runs beside the weekly ones, like the sample: no slot, and no part in the history."""
        return self.planned_close - self.opens > STANDING

    @property
    def is_round(self) -> bool:
        """All its puzzles are begun together, on one clock with a limit."""
        return self.terms.limit > 0

    @property
    def is_in_daily(self) -> bool:
        """Its puzzles are days of a daily series."""
        return self.terms.slot is Slot.DAILY and not self.is_round

    @property
    def is_sealed(self) -> bool:
        """Its entries are yet to be judged."""
        return self.terms.verdicts is Verdicts.AT_END and self.revealed is None

    def was_sealed(self, at: int) -> bool:
        return self.terms.verdicts is Verdicts.AT_END and at < (self.revealed or inf)

    def is_closed(self, now: int) -> bool:
        return now >= self.closes

    def is_open(self, now: int) -> bool:
        return self.opens <= now < self.closes

    def is_hidden(self, now: int) -> bool:
        """The one rule for every view: whether ranks, times and solve counts are still secret."""
        hides = self.terms.leaderboard is Visibility.HIDDEN
        return self.is_sealed or (hides and not self.is_closed(now))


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
        """With none of its own, `masyu-1` is "Masyu 1", `monday` "Monday", and `3` "Puzzle 3"."""
        sheet, slug = self.sheet, self.slug
        if sheet.title:
            return sheet.title
        words = slug.replace("-", " ").replace("_", " ").capitalize()
        if self.is_named_by_genre:
            return sheet.genre_title + words[len(sheet.genre) :]
        return f"Puzzle {slug}" if slug.isdecimal() else words

    @property
    def is_named_by_genre(self) -> bool:
        stem = self.slug.rstrip("0123456789").rstrip("-")
        return not self.sheet.title and stem == self.sheet.genre

    @property
    def path(self) -> str:
        return f"{self.contest.slug}/{self.slug}"

    @property
    def points(self) -> int:
        return self.contest.terms.points if self.sheet.points is None else self.sheet.points


NO_GAME = "guild >= 0"
"""For a query over all servers."""
_SHOWN = "NOT c.withheld"
_WAS_A_WEEK = f"{_SHOWN} AND planned_close - opens <= {STANDING}"
"""Of a closed contest: that it is one of the run on which roles depend."""
# A command stamped just before an opening can reach us just after it.
_UNOPENED = """guild = ?1 AND (closes > ?2 AND opens > ?2 OR origin = 'draft')
    AND NOT EXISTS (SELECT 1 FROM posts WHERE contest = c.id AND kind = 'opening')"""
_PLAYED = "p.id IN (SELECT puzzle FROM results WHERE player = ?)"
_NAMED = "p.slug = ?1 AND (?2 = '' OR c.slug = ?2)"
_CONTEST = """c.id, c.guild, c.slug, c.title, c.origin, c.terms, c.place, c.opens, c.closes,
              c.planned_close, c.withheld, c.series, c.intro, c.revealed"""


def find_contest(db: Db, contest: int) -> Contest | None:
    return next(iter(_contests(db, "id = ?", contest)), None)


def find_puzzle(db: Db, puzzle: int) -> Puzzle | None:
    return next(iter(_puzzles(db, "p.id = ?", puzzle)), None)


def contest_by_id(db: Db, contest: int) -> Contest:
    if found := find_contest(db, contest):
        return found
    raise RefusedError("That contest has been removed.")


def puzzle_by_id(db: Db, puzzle: int) -> Puzzle:
    if found := find_puzzle(db, puzzle):
        return found
    raise RefusedError("That puzzle has been removed.")


def puzzles_of(db: Db, contest: Contest) -> list[Puzzle]:
    return _puzzles(db, "c.id = ? ORDER BY p.position", contest.id)


def unclosed(db: Db, guild: int, now: int) -> list[Contest]:
    """Open and queued contests, soonest first."""
    return _contests(db, "guild = ? AND closes > ? ORDER BY opens, id", guild, now)


def last_closed(
    db: Db, guild: int, now: int, count: int = 1, series: str | None = None
) -> list[Contest]:
    """Of one series, or of any."""
    condition = f"""guild = ? AND closes <= ? AND series = coalesce(?, series) AND {_WAS_A_WEEK}
        ORDER BY closes DESC, id DESC LIMIT ?"""
    return _contests(db, condition, guild, now, series, count)


def opened(db: Db, guild: int, series: str, now: int) -> Iterator[Contest]:
    """Latest first, but for any that went straight to the archive. Each is read when wanted."""
    return (contest_by_id(db, contest) for contest in opened_ids(db, guild, series, now))


def opened_ids(db: Db, guild: int, series: str, now: int) -> list[int]:
    sql = f"""SELECT json_group_array(id) FROM (
                  SELECT id FROM contests c
                  WHERE guild = ? AND series = ? AND opens <= ? AND {_SHOWN}
                      AND (wake IS NOT NULL OR EXISTS (SELECT 1 FROM posts WHERE contest = c.id))
                  ORDER BY opens DESC, id DESC)"""
    return list(json.loads(db.value(sql, guild, series, now)))


def with_slug(db: Db, guild: int, slug: str) -> Contest | None:
    return next(iter(_contests(db, "guild = ? AND slug = ?", guild, slug)), None)


def latest(db: Db, guild: int, now: int, series: str | None = None) -> Contest | None:
    """The latest that is open, or else that has closed. Of all series, the main one comes first."""
    condition = f"""guild = ? AND opens <= ? AND series = coalesce(?, series) AND {_SHOWN}
        ORDER BY planned_close - opens > {STANDING}, closes > ?2 DESC, series != '{MAIN}',
            opens DESC LIMIT 1"""
    return next(iter(_contests(db, condition, guild, now, series)), None)


def last_of_season(db: Db, guild: int, series: str, season: int) -> Contest | None:
    condition = "guild = ? AND series = ? AND season = ? ORDER BY closes DESC LIMIT 1"
    return next(iter(_contests(db, condition, guild, series, season)), None)


def latest_season(db: Db, guild: int, series: str) -> int:
    sql = "SELECT max(season) FROM contests WHERE guild = ? AND series = ?"
    return int(db.value(sql, guild, series) or 1)


def next_to_settle(db: Db, now: int) -> Contest | None:
    condition = "NOT settled AND closes <= ? ORDER BY closes, id LIMIT 1"
    return next(iter(_contests(db, condition, now)), None)


def unopened(db: Db, guild: int, now: int) -> list[Contest]:
    return _contests(db, _UNOPENED, guild, now)


def withheld(db: Db, guild: int) -> list[Contest]:
    return _contests(db, "guild = ? AND withheld ORDER BY opens DESC", guild)


def waiting(db: Db, guild: int, now: int, series: str = MAIN) -> list[Contest]:
    """The undated contests that have not opened, in their order."""
    condition = f"{_UNOPENED} AND series = ?3 AND place IS NOT NULL ORDER BY place, id"
    return _contests(db, condition, guild, now, series)


def waking(db: Db, now: int, limit: int) -> list[Contest]:
    return _contests(db, "wake <= ? ORDER BY wake, guild, opens LIMIT ?", now, limit)


def closed_unannounced(db: Db, now: int) -> list[Contest]:
    return _contests(db, f"closes <= ? AND wake IS NOT NULL AND {NO_GAME}", now)


def running_between(db: Db, began: int, ended: int) -> list[Contest]:
    return _contests(db, f"closes > ? AND opens <= ? AND {NO_GAME}", began, ended)


def matching(db: Db, guild: int, now: int, text: str, limit: int, *, every: bool) -> list[Contest]:
    """Unclosed ones first. With `every`, also those that players are not shown."""
    condition = f"""guild = ? AND (opens <= ? AND {_SHOWN} OR ?)
        AND instr(lower(slug || ' ' || title), ?) ORDER BY closes <= ?2, abs(opens - ?2) LIMIT ?"""
    return _contests(db, condition, guild, now, every, text, limit)


def past_matching(db: Db, guild: int, now: int, text: str, limit: int) -> list[Puzzle]:
    condition = f"""c.guild = ? AND c.closes <= ? AND instr(lower(c.slug || '/' || p.slug), ?)
        AND {_SHOWN} ORDER BY c.closes DESC, p.position LIMIT ?"""
    return _puzzles(db, condition, guild, now, text, limit)


def unclosed_named(db: Db, path: str, guild: int, now: int) -> list[Puzzle]:
    return _puzzles(db, f"{_NAMED} AND c.guild = ? AND c.closes > ?", *_slugs(path), guild, now)


def last_named(db: Db, path: str, guild: int | None, now: int, *, every: bool) -> list[Puzzle]:
    """The one that closed last, if any. `every` is as for `matching`."""
    condition = f"""{_NAMED} AND c.guild = ? AND c.closes <= ? AND (? OR {_SHOWN})
        ORDER BY c.closes DESC LIMIT 1"""
    return _puzzles(db, condition, *_slugs(path), guild, now, every)


def played_named(db: Db, path: str, player: int) -> list[Puzzle]:
    condition = f"{_NAMED} AND {_PLAYED} ORDER BY c.closes DESC LIMIT 25"
    return _puzzles(db, condition, *_slugs(path), player)


def played_by(db: Db, player: int, among: Iterable[int] | None = None) -> list[Puzzle]:
    """In those contests, or in any."""
    return _puzzles(
        db, _PLAYED + ("" if among is None else f" AND c.id IN {listed(among)}"), player
    )


def unsolved_by(db: Db, guild: int | None, player: int, now: int) -> list[Puzzle]:
    """Begun, in contests that have not closed: of one server, or of any."""
    ours = "?1 IS NULL" if guild is None else "c.guild = ?1"
    condition = f"""{ours} AND c.closes > ?2 AND p.id IN (
        SELECT puzzle FROM results WHERE player = ?3 AND coalesce(solved, ?2) >= ?2)"""
    return _puzzles(db, condition, guild, now, player)


def on_clock(db: Db, guild: int | None, player: int, now: int, since: int) -> list[Puzzle]:
    """Begun and unsolved, leaving out what closed or was last practised before `since`."""
    condition = """p.id IN (
            SELECT r.puzzle FROM results r WHERE r.player = ?1
                AND coalesce(r.started, 0) <= ?2 AND coalesce(r.solved, ?2) >= ?2
            UNION SELECT puzzle FROM practice WHERE player = ?1 AND since > ?3)
        AND abs(c.guild) = coalesce(?4, abs(c.guild))
        AND (+c.closes > ?3 OR p.id IN (SELECT puzzle FROM practice WHERE player = ?1))
        ORDER BY c.closes DESC, p.position"""
    return _puzzles(db, condition, player, now, since, guild)


def in_practice(db: Db, guild: int | None, player: int) -> list[Puzzle]:
    """Paused or long left, these can still be answered."""
    condition = """p.id IN (SELECT puzzle FROM practice WHERE player = ?1)
        AND abs(c.guild) = coalesce(?2, abs(c.guild)) ORDER BY c.closes DESC, p.position"""
    return _puzzles(db, condition, player, guild)


def claimed(db: Db, guild: int, closing_after: int) -> list[Puzzle]:
    condition = "c.guild = ? AND c.closes > ? AND p.id IN (SELECT puzzle FROM claims)"
    return _puzzles(db, condition, guild, closing_after)


def open_between(db: Db, guild: int, began: int, ended: int) -> list[Puzzle]:
    return _puzzles(db, "c.guild = ? AND c.closes > ? AND c.opens <= ?", guild, began, ended)


def last_generated(db: Db, guild: int, now: int, count: int) -> list[Puzzle]:
    condition = "c.guild = ? AND c.opens <= ? AND p.is_generated ORDER BY c.closes DESC LIMIT ?"
    return _puzzles(db, condition, guild, now, count)


_IS_TWIN = "e.fingerprint IN (SELECT twin FROM twin_grids WHERE grid = ?)"


def closed_twins(db: Db, puzzle: Puzzle, now: int) -> list[Puzzle]:
    """The same grid, however it is turned, in the server's other contests."""
    condition = f"c.guild = ? AND c.closes <= ? AND c.id != ? AND {_IS_TWIN}"
    contest = puzzle.contest
    return _puzzles(db, condition, contest.guild, now, contest.id, puzzle.sheet.fingerprint)


def unclosed_twins(db: Db, puzzle: Puzzle, now: int) -> list[Puzzle]:
    """In any server."""
    condition = f"c.closes > ? AND p.id IN (SELECT puzzle FROM editions e WHERE {_IS_TWIN})"
    return _puzzles(db, f"{condition} AND {_IS_TWIN}", now, *[puzzle.sheet.fingerprint] * 2)


def started_twins(db: Db, puzzle: Puzzle, player: int) -> list[Puzzle]:
    """Other puzzles, of any server, that the player started, with this grid in any edition."""
    sql = f"""SELECT DISTINCT puzzle FROM editions e WHERE {_IS_TWIN} AND puzzle != ?
              AND EXISTS (SELECT 1 FROM starts WHERE puzzle = e.puzzle AND player = ?)"""
    found = db.column(sql, puzzle.sheet.fingerprint, puzzle.id, player)
    return [puzzle_by_id(db, twin) for twin in found]


def own_terms(db: Db, contest: Contest) -> dict[str, object]:
    """The settings that it overrides."""
    return dict(json.loads(db.value("SELECT choices FROM contests WHERE id = ?", contest.id)))


def picture_of(db: Db, puzzle: Puzzle) -> bytes:
    return bytes(db.value("SELECT picture FROM editions WHERE id = ?", puzzle.edition))


def pictures_of(db: Db, puzzle: Puzzle) -> Pictures:
    sql = "SELECT picture, solution, example FROM editions WHERE id = ?"
    return Pictures(*db.rows(sql, puzzle.edition)[0])


def first_edition(db: Db, puzzle: int) -> int:
    return int(db.value("SELECT min(id) FROM editions WHERE puzzle = ?", puzzle))


def sheet_of(db: Db, edition: int) -> Sheet:
    return json_columns.load(Sheet, db.value("SELECT sheet FROM editions WHERE id = ?", edition))


def _slugs(path: str) -> tuple[str, str]:
    """The puzzle's and the contest's, from `id` or `contest/id`."""
    contest, _, puzzle = path.rpartition("/")
    return puzzle.strip(), contest.strip()


def _contests(db: Db, condition: str, *parameters: object) -> list[Contest]:
    sql = f"SELECT {_CONTEST} FROM contests c WHERE {condition}"
    return [_contest(row) for row in db.rows(sql, *parameters)]


def _puzzles(db: Db, condition: str, *parameters: object) -> list[Puzzle]:
    sql = f"""
        SELECT {_CONTEST}, p.id, p.slug, p.position, p.opens, p.edition, p.voided, p.thread,
               e.sheet, p.public
        FROM contests c JOIN puzzles p ON p.contest = c.id JOIN editions e ON e.id = p.edition
        WHERE {condition}"""
    return [_puzzle(row) for row in db.rows(sql, *parameters)]


def _contest(row: Row) -> Contest:
    number, guild, slug, title, origin, terms, place, opens, closes, planned, withheld = row[:11]
    head = (number, abs(guild), slug, title, Origin(origin), json_columns.load(Settings, terms))
    return Contest(*head, place, opens, closes, planned, bool(withheld), *row[11:14])


def _puzzle(row: Row) -> Puzzle:
    number, slug, position, opens, edition, voided, thread, text, public = row[14:]
    sheet = json_columns.load(Sheet, text)
    return Puzzle(
        number, _contest(row), slug, position, opens, edition, bool(voided), thread, sheet, public
    )
