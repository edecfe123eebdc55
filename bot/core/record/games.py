"""Practice puzzles and races, and the stock that they are dealt from.

Each is a contest of one generated puzzle, stored under its server's id negated, so that no query
for a server's contests can find it. It is made in stock, and dealing it only changes its row.
"""

import json
import secrets
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.content import ProvedPuzzle, Sheet
from bot.core.record import contests, exposure, likenesses, writes
from bot.core.record.contests import Contest, Origin, Puzzle
from bot.core.record.lookup import Visit
from bot.core.settings import Settings, Slot
from bot.core.slots import Span
from bot.core.storage import json_columns
from bot.core.storage.database import Db
from bot.core.times import DAY

KEPT = DAY
"""After the close."""
MOST_STORED = 2000
MOST_IN_STOCK = 150
_TERMS = Settings(slot=Slot.NONE, points=0)
_GAMES = "games g CROSS JOIN contests c ON c.id = g.contest"
_STOCK = f"{_GAMES} WHERE origin = 'stock'"


class Variety(NamedTuple):
    genre: str
    size: str
    difficulty: str

    @classmethod
    def of(cls, sheet: Sheet) -> "Variety":
        return cls(sheet.genre, sheet.size, sheet.difficulty)

    def __str__(self) -> str:
        return " ".join(self)


@dataclass(frozen=True)
class Game:
    puzzle: Puzzle
    ended: int | None
    channel: int | None
    message: int | None
    changes: int


def game_of(db: Db, contest: Contest) -> Game:
    sql = "SELECT ended, channel, message, changes FROM games WHERE contest = ?"
    return Game(contests.puzzles_of(db, contest)[0], *db.rows(sql, contest.id)[0])


def add_to_stock(
    db: Db, shelf: str, proved: ProvedPuzzle, wanted: Counter[str] | None = None
) -> Contest:
    """A `shelf` is the dealer's name for puzzles that are alike."""
    _make_room(db, wanted or Counter())
    number = writes.add_contest(
        db,
        Span(0, 0),
        guild=-1,
        slug=secrets.token_hex(8),
        title="",
        digest="",
        origin=Origin.STOCK,
        choices="{}",
        terms=json_columns.dump(_TERMS),
        wake=None,
        withheld=True,
        settled=True,
    )
    contest = contests.contest_by_id(db, number)
    writes.add_puzzle(db, contest, proved, 0)
    db.insert("games", contest=number, variety=shelf)
    return contest


def stock(db: Db) -> Counter[str]:
    return Counter(db.column(f"SELECT variety FROM {_STOCK}"))


def from_stock(db: Db, shelves: Collection[str]) -> tuple[str, Contest] | None:
    """Any from these shelves, with its own."""
    sql = f"""SELECT variety, id FROM {_STOCK} AND variety IN (SELECT value FROM json_each(?))
              ORDER BY random() LIMIT 1"""
    for shelf, number in db.rows(sql, json.dumps([*shelves])):
        return shelf, contests.contest_by_id(db, number)
    return None


def deal(db: Db, visit: Visit, stocked: Contest, origin: Origin, at: int) -> Contest:
    """It is still withheld, and opens and closes `at`."""
    _forget_oldest(db, visit.now)
    writes.deal(db, stocked, visit.server, origin, at)
    enter(db, stocked, visit.player)
    return contests.contest_by_id(db, stocked.id)


def unclosed_races(db: Db, guild: int, now: int) -> list[Game]:
    found = contests.unclosed(db, -guild, now)
    return [game_of(db, contest) for contest in found if contest.origin is Origin.RACE]


def entered_by(db: Db, player: int, origin: Origin) -> list[Contest]:
    """Latest first."""
    sql = """SELECT c.id FROM entrants CROSS JOIN contests c ON c.id = contest
             WHERE player = ? AND origin = ? ORDER BY entrants.id DESC"""
    return [contests.contest_by_id(db, number) for number in db.column(sql, player, origin)]


def end(db: Db, contest: Contest, now: int) -> bool:
    """False if it had ended already."""
    sql = "UPDATE games SET ended = ? WHERE contest = ? AND ended IS NULL"
    return bool(db.change(sql, now, contest.id))


def forget(db: Db, contest: Contest) -> None:
    [puzzle] = contests.puzzles_of(db, contest)
    exposure.forget_puzzle(db, puzzle)
    writes.delete_contest(db, contest)
    likenesses.forget_unless_stored(db, puzzle.sheet.fingerprint)


def enter(db: Db, contest: Contest, player: int) -> None:
    db.change("INSERT OR IGNORE INTO entrants (contest, player) VALUES (?, ?)", contest.id, player)


def leave(db: Db, contest: Contest, player: int) -> None:
    db.change("DELETE FROM entrants WHERE contest = ? AND player = ?", contest.id, player)


def entrants(db: Db, contest: Contest) -> dict[int, tuple[int, int] | None]:
    """In order of arrival, each with their rating after the race and its change."""
    sql = "SELECT player, rating, gain FROM entrants WHERE contest = ? ORDER BY id"
    rows = db.rows(sql, contest.id)
    return {who: None if rating is None else (rating, gain) for who, rating, gain in rows}


def note_ratings(db: Db, contest: Contest, rated: Mapping[int, tuple[int, int]]) -> None:
    db.change_each(
        """UPDATE entrants SET rating = column3, gain = column4
           FROM ({rows}) WHERE contest = column1 AND player = column2""",
        [(contest.id, player, *figures) for player, figures in rated.items()],
    )


def practice_best(db: Db, player: int, puzzle: Puzzle) -> int | None:
    """At its variety. Only fresh practice has one."""
    if puzzle.contest.origin is not Origin.PRACTICE:
        return None
    sql = "SELECT ms FROM best_times WHERE player = ? AND variety = ?"
    ms: int | None = db.value(sql, player, str(Variety.of(puzzle.sheet)))
    return ms


def best_times(db: Db, player: int) -> dict[str, int]:
    return db.mapping("SELECT variety, ms FROM best_times WHERE player = ? ORDER BY 1", player)


def note_time(db: Db, player: int, sheet: Sheet, ms: int) -> None:
    sql = "INSERT INTO best_times VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ms = min(ms, ?3)"
    db.change(sql, player, str(Variety.of(sheet)), ms)


def place_post(db: Db, contest: Contest, channel: int, message: int | None = None) -> None:
    sql = "UPDATE games SET channel = ?, message = ? WHERE contest = ?"
    db.change(sql, channel, message, contest.id)


def note_change(db: Db, contest: Contest) -> None:
    db.change("UPDATE games SET changes = changes + 1 WHERE contest = ?", contest.id)


def note_shown(db: Db, game: Game) -> None:
    db.change("UPDATE games SET shown = ? WHERE contest = ?", game.changes, game.puzzle.contest.id)


def unshown(db: Db) -> list[int]:
    """The races whose posts are behind."""
    return db.column("SELECT contest FROM games WHERE shown != changes AND message")


def _make_room(db: Db, wanted: Counter[str]) -> None:
    """What is wanted stays, or it would be made again and push out the next."""
    held = stock(db)
    if held.total() >= MOST_IN_STOCK and (spare := from_stock(db, held - wanted)):
        forget(db, spare[1])


def _forget_oldest(db: Db, now: int) -> None:
    if db.value("SELECT count(*) FROM games") >= MOST_STORED:
        sql = f"""SELECT id FROM {_GAMES} WHERE origin != 'stock' AND closes <= ?
                  ORDER BY closes DESC, id DESC LIMIT -1 OFFSET ?"""
        for number in db.column(sql, now, MOST_STORED - 1):
            forget(db, contests.contest_by_id(db, number))
