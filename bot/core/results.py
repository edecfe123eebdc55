"""Reading the record, and keeping `results` equal to what a replay of it gives."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from sqlite3 import Row

from bot.core import actions, contests, exposure, outbox
from bot.core.attempts import Entry, Record, Referee, Result, Unranked
from bot.core.content import ProvedPuzzle, Sheet, Standard
from bot.core.contests import Contest, Puzzle
from bot.core.database import Db
from bot.core.lookup import Visit


@dataclass(frozen=True)
class Change:
    puzzle: Puzzle
    player: int
    before: Result
    after: Result


def referee_for(db: Db, puzzle: Puzzle) -> Referee:
    def sheet_of(edition: int) -> Sheet:
        return contests.sheet_of(db, edition or contests.first_edition(db, puzzle.id))

    contest = puzzle.contest.id
    return db.cached(
        ("referee", puzzle.id),
        (actions.stamp(db, contest), puzzle),
        lambda: Referee(puzzle, actions.made(db, contest), sheet_of),
    )


def as_ruled(db: Db, puzzle: Puzzle) -> ProvedPuzzle:
    """With its pictures, and its key as the rulings have left it."""
    sheet = replace(puzzle.sheet, key=referee_for(db, puzzle).key)
    return ProvedPuzzle(puzzle.slug, sheet, contests.pictures_of(db, puzzle))


def record_of(db: Db, puzzle: Puzzle, player: int) -> Record:
    mine = "puzzle = ? AND player = ?"
    who = (puzzle.id, player)
    starts = db.column(f"SELECT at FROM starts WHERE {mine} AND NOT withdrawn", *who)
    entries = db.rows(f"SELECT at, event, text, decided FROM entries WHERE {mine}", *who)
    seen = exposure.first_seen(db, puzzle, player)
    return Record(sorted(starts), sorted(Entry(*row) for row in entries), seen)


def result_of(db: Db, puzzle: Puzzle, player: int) -> Result | None:
    rows = db.rows("SELECT * FROM results WHERE puzzle = ? AND player = ?", puzzle.id, player)
    return from_row(rows[0]) if rows else None


def results_in(db: Db, puzzle: Puzzle) -> dict[int, Result]:
    rows = db.rows("SELECT * FROM results WHERE puzzle = ?", puzzle.id)
    return {row["player"]: from_row(row) for row in rows}


def from_row(row: Row) -> Result:
    standard = row["standard"] and Standard(row["standard"])
    unranked = row["unranked"] and Unranked(row["unranked"])
    times = (row["started"], row["solved"], row["ms"])
    return Result(*times, row["wrong"], standard, row["points"], unranked)


def save(db: Db, puzzle: Puzzle, player: int, result: Result) -> None:
    db.change(
        "REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(puzzle.id, player, result.started, result.solved, result.ms),
        *(result.wrong, result.standard, result.points, result.unranked),
    )


def rejudge(db: Db, puzzle: Puzzle, player: int | None = None) -> list[Change]:
    """Replay one player's record on a puzzle, or everyone's."""
    referee = referee_for(db, puzzle)
    if player is None:
        before = results_in(db, puzzle)
        records = _records(db, puzzle, before)
    else:
        records = {player: record_of(db, puzzle, player)}
        before = {player: old} if (old := result_of(db, puzzle, player)) else {}
    changes = []
    for who, record in sorted(records.items()):
        after = referee.result(who, record)
        if not record.starts and after.ms is None:
            db.change("DELETE FROM results WHERE puzzle = ? AND player = ?", puzzle.id, who)
        elif after != before.get(who):
            save(db, puzzle, who, after)
        if (was := before.get(who)) != after and (was or after.ms is not None):
            changes.append(Change(puzzle, who, was or Result(None), after))
    return changes


def show_to_organiser(db: Db, visit: Visit, fingerprints: Iterable[str]) -> None:
    """Call this before an organiser is shown a grid, a solution or anything that tells a key."""
    for fingerprint in fingerprints:
        exposure.note_grid(db, visit.server, fingerprint, visit.player, visit.now)
    running = """c.guild = ?1 AND c.closes > ?2 AND p.id IN (
        SELECT puzzle FROM results WHERE player = ?3 AND coalesce(solved, ?2) >= ?2)"""
    for puzzle in contests.puzzles_where(db, running, visit.server, visit.now, visit.player):
        if rejudge(db, puzzle, visit.player):
            unsettle(db, puzzle.contest)


def standings_changed(
    db: Db, contest: Contest, cause: str, now: int, *, edit_only: bool = False
) -> None:
    """Have whatever was built on a closed contest's standings done again."""
    unsettle(db, contest)
    outbox.correct_results(db, contest, cause, now, edit_only=edit_only)


def unsettle(db: Db, contest: Contest) -> None:
    """Have a contest folded into the history again, if it ever was."""
    db.change("UPDATE contests SET settled = 0 WHERE id = ? AND settled", contest.id)


def _records(db: Db, puzzle: Puzzle, also: Iterable[int]) -> dict[int, Record]:
    """Of all who started, and of some who may have nothing but a time set by a ruling."""
    records = defaultdict(Record, {player: Record() for player in also})
    starts = "SELECT player, at FROM starts WHERE puzzle = ? AND NOT withdrawn ORDER BY at"
    for player, at in db.rows(starts, puzzle.id):
        records[player].starts.append(at)
    entries = """SELECT player, at, event, text, decided FROM entries
                 WHERE puzzle = ? ORDER BY at, event"""
    for player, *entry in db.rows(entries, puzzle.id):
        records[player].entries.append(Entry(*entry))
    seen = exposure.all_seen(db, puzzle)
    for player, record in records.items():
        record.exposed = seen.get(exposure.mask(db, player))
    return records
