"""Players' moves on the board, and who lets others watch them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.core.errors import RefusedError
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db
from bot.core.times import WEEK

MOST_BYTES = 600_000
"""For one player on one puzzle: some 15,000 moves. Reading more would hold up other players."""
KEPT = 8 * WEEK
"""After both the close and the last move. Moves outweigh all the rest of the record."""
_ROW_BYTES = 100
_NEWEST = 2**62
_FORGOTTEN_AT_ONCE = 50
_TRIAL, _RUBBED_OUT = "t", "_"
"""As the page writes a place once for each trial that it is in, and a mark taken away."""

Move = tuple[int, dict[str, str]]
"""When it was made, and the mark that it left in each place. The page gives those their meaning."""


class OutOfRoomError(RefusedError):
    """A board has all the moves that it can keep."""


@dataclass(frozen=True)
class Work:
    moves: list[Move]
    upto: int
    """The last save among them, from which to ask for more."""


def work_of(db: Db, puzzle: int, player: int, grid: str, after: int = 0) -> Work:
    sql = """SELECT id, moves FROM saves WHERE puzzle = ? AND player = ? AND id > ? AND grid = ?
             ORDER BY id"""
    rows = db.rows(sql, puzzle, player, after, grid)
    moves = [(at, marks) for _, text in rows for at, marks in json.loads(text)]
    return Work(moves, rows[-1]["id"] if rows else after)


def add(db: Db, visit: Visit, puzzle: int, grid: str, after: int, moves: Sequence[Move]) -> Work:
    """Gives what others of the player's devices have added. A move sent twice is kept once."""
    player = visit.player
    newer = work_of(db, puzzle, player, grid, after)
    known = dict(newer.moves)
    if not (fresh := [(at, marks) for at, marks in moves if known.get(at) != marks]):
        return newer
    text = json.dumps(fresh, separators=(",", ":"))
    sql = "SELECT total FROM saves WHERE puzzle = ? AND player = ? ORDER BY id DESC LIMIT 1"
    total = (db.value(sql, puzzle, player) or 0) + len(text) + _ROW_BYTES
    if total > MOST_BYTES:
        raise OutOfRoomError("Further moves are kept on this device only. Submit still works.")
    saved = db.insert(
        "saves", puzzle=puzzle, player=player, at=visit.now, grid=grid, total=total, moves=text
    )
    return Work(newer.moves, saved)


def grids_until(
    db: Db, puzzle: int, player: int, grid: str, until: int
) -> Iterator[tuple[int, dict[int, str]]]:
    """When each save arrived, latest first, with the marks that Submit would then have sent."""
    sql = """SELECT at, moves FROM saves WHERE puzzle = ? AND player = ? AND grid = ? AND at <= ?
             ORDER BY id"""
    places: dict[str, str] = {}
    replaced = []
    for at, text in db.rows(sql, puzzle, player, grid, until):
        made = {place: mark for _, marks in json.loads(text) for place, mark in marks.items()}
        replaced.append((at, {place: places.get(place, "") for place in made}))
        places |= made
    for at, earlier in reversed(replaced):
        layers = sorted(places, key=lambda place: place.count(_TRIAL))
        marks = {place.lstrip(_TRIAL): places[place] for place in layers if places[place]}
        shown = {int(spot): mark for spot, mark in marks.items() if spot.isdecimal()}
        yield at, {spot: mark for spot, mark in shown.items() if mark != _RUBBED_OUT}
        places |= earlier


def add_sent(db: Db, visit: Visit, puzzle: int, grid: str, marks: Mapping[int, str]) -> None:
    """A grid that is or may be right, in places that begin with `=`. A solved board shows it."""
    whole = {"=": "1"} | {f"={spot}": text for spot, text in marks.items()}
    add(db, visit, puzzle, grid, _NEWEST, [(visit.now, whole)])


def stale(db: Db, now: int) -> list[tuple[int, int]]:
    """Some of the puzzles and players whose moves have been kept long enough."""
    sql = """SELECT puzzle, player FROM saves WHERE puzzle IN (
                 SELECT p.id FROM contests c JOIN puzzles p ON p.contest = c.id WHERE c.closes < ?1)
             GROUP BY puzzle, player HAVING max(at) < ?1 LIMIT ?2"""
    return [(puzzle, player) for puzzle, player in db.rows(sql, now - KEPT, _FORGOTTEN_AT_ONCE)]


def forget_stale(db: Db, now: int) -> None:
    db.change_each("DELETE FROM saves WHERE (puzzle, player) IN ({rows})", stale(db, now))


def consents(db: Db, puzzle: int, player: int) -> bool:
    sql = "SELECT 1 FROM replay_consents WHERE puzzle = ? AND player = ?"
    return bool(db.value(sql, puzzle, player))


def set_consent(db: Db, puzzle: int, player: int, given: bool) -> None:
    if given:
        db.change("INSERT OR IGNORE INTO replay_consents VALUES (?, ?)", puzzle, player)
    else:
        db.change("DELETE FROM replay_consents WHERE puzzle = ? AND player = ?", puzzle, player)
