"""Reading the record, and keeping `results` equal to what a replay of it gives."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Row

from bot.core.content import ProvedPuzzle, Sheet, Standard
from bot.core.judging.last_entry import LastEntryReferee
from bot.core.judging.referee import Entry, Record, Referee, Result, Unranked
from bot.core.record import contests, exposure, outages, outbox, rulings, writes
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.settings import Verdicts
from bot.core.storage.database import Db, listed
from bot.core.times import clock_text

_ENTRY = ", ".join(Entry._fields)


@dataclass(frozen=True, slots=True)
class Change:
    """What follows from it is worked out as it is made, so that a ruling's last turn is short."""

    puzzle: Puzzle
    player: int
    before: Result
    after: Result
    dropped: bool = False
    """With neither a Start nor a time, the player has no result any more."""
    words: tuple[str, str] | None = field(init=False, compare=False)
    """Before and after as a player is told them, if those differ."""
    takes_a_solve: bool = field(init=False, compare=False)
    checksum: int = field(init=False, compare=False)
    """It names no player, and is the same in every process."""
    row: tuple[object, ...] = field(init=False, compare=False)
    in_place: bool = field(init=False, compare=False)

    def __post_init__(self) -> None:
        was, now = self.before, self.after
        words = (result_text(was), result_text(now))
        numbers = (self.puzzle.id, self.player, was.ms or 0, was.points, now.ms or 0, now.points)
        object.__setattr__(self, "words", words if words[0] != words[1] else None)
        object.__setattr__(self, "takes_a_solve", was.counts and not now.counts)
        object.__setattr__(self, "checksum", hash(numbers) & 0xFFFFFFFF)
        object.__setattr__(self, "row", _row(self.puzzle, self.player, now))
        object.__setattr__(self, "in_place", was.started == now.started and not self.dropped)


def result_text(result: Result) -> str:
    if result.ms is None:
        text = f"unsolved, {result.wrong} wrong" if result.wrong else "unsolved"
    else:
        text = clock_text(result.ms) + ("" if result.unranked else f", {result.points} points")
    if result.unranked is Unranked.HELD_UP:
        return f"{text}, kept without points"
    return f"{text}, unranked" if result.unranked else text


def referee_for(db: Db, puzzle: Puzzle) -> Referee:
    def sheet_of(edition: int) -> Sheet:
        return contests.sheet_of(db, edition or contests.first_edition(db, puzzle.id))

    def make() -> Referee:
        away = outages.during(db, contest.opens, contest.closes)
        kind = LastEntryReferee if contest.terms.verdicts is Verdicts.AT_END else Referee
        return kind(puzzle, rulings.made(db, contest.id), sheet_of, away)

    contest = puzzle.contest
    basis = (rulings.stamp(db, contest.id), outages.last_return(db), puzzle)
    return db.cached(("referee", puzzle.id), basis, make)


def as_ruled(db: Db, puzzle: Puzzle) -> ProvedPuzzle:
    """With its pictures, and its key as the rulings have left it."""
    sheet = replace(puzzle.sheet, key=referee_for(db, puzzle).key)
    return ProvedPuzzle(puzzle.slug, sheet, contests.pictures_of(db, puzzle))


def record_of(db: Db, puzzle: Puzzle, player: int) -> Record:
    mine = "puzzle = ? AND player = ?"
    who = (puzzle.id, player)
    starts = db.column(f"SELECT at FROM starts WHERE {mine} AND NOT withdrawn", *who)
    entries, misfits = (
        sorted(Entry(*row) for row in db.rows(f"SELECT {_ENTRY} FROM {table} WHERE {mine}", *who))
        for table in ("entries", "misfits")
    )
    seen = exposure.first_seen(db, puzzle, player)
    resigned = db.column(f"SELECT at FROM resignations WHERE {mine}", *who)
    return Record(sorted(starts), entries, seen, resigned, misfits)


def result_of(db: Db, puzzle: Puzzle, player: int) -> Result | None:
    rows = db.rows("SELECT * FROM results WHERE puzzle = ? AND player = ?", puzzle.id, player)
    return from_row(rows[0]) if rows else None


def answered(db: Db, contest: Contest, player: int) -> set[int]:
    """While it is sealed, the puzzles on which the player has an entry waiting."""
    sql = """SELECT id FROM puzzles p WHERE contest = ?
             AND EXISTS (SELECT 1 FROM entries WHERE puzzle = p.id AND player = ?)"""
    return set(db.column(sql, contest.id, player)) if contest.is_sealed else set()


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
        "REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *_row(puzzle, player, result)
    )


def save_each(db: Db, player: int, found: Iterable[tuple[Puzzle, Result]]) -> None:
    db.change_each("REPLACE INTO results {rows}", [_row(p, player, result) for p, result in found])


def rejudge(db: Db, puzzle: Puzzle, player: int | None = None) -> list[Change]:
    """Replay one player's record on a puzzle, or everyone's."""
    changes = review(db, puzzle, sorted(players_in(db, [puzzle])) if player is None else [player])
    store(db, changes)
    return changes


def players_in(db: Db, puzzles: Sequence[Puzzle], since: int = 0) -> set[int]:
    """All with a Start or a result on any of these, unless solved before `since`."""
    these = f"puzzle IN {listed(puzzle.id for puzzle in puzzles)}"
    sql = f"SELECT DISTINCT player FROM results WHERE {these} AND coalesce(solved, ?1) >= ?1"
    if not since:
        sql += f" UNION SELECT player FROM starts WHERE {these}"
    return set(db.column(sql, since))


def review(db: Db, puzzle: Puzzle, players: Collection[int]) -> list[Change]:
    """How these players' stored results differ from a replay of their records."""
    referee = referee_for(db, puzzle)
    sql = f"SELECT * FROM results WHERE puzzle = ? AND player IN {listed(players)}"
    stored = {row["player"]: from_row(row) for row in db.rows(sql, puzzle.id)}
    changes = []
    for player, record in _records(db, puzzle, players).items():
        before, after = stored.get(player), referee.result(player, record)
        dropped = not record.starts and after.ms is None
        if before != (None if dropped else after):
            changes.append(Change(puzzle, player, before or Result(None), after, dropped))
    return changes


def store(db: Db, changes: Sequence[Change]) -> None:
    # In place where the start stands, which spares one index.
    db.change_each(
        """INSERT INTO results {rows} ON CONFLICT DO UPDATE
           SET solved = excluded.solved, ms = excluded.ms, wrong = excluded.wrong,
               standard = excluded.standard, points = excluded.points,
               unranked = excluded.unranked""",
        [change.row for change in changes if change.in_place],
    )
    others = [change for change in changes if not change.in_place]
    db.change_each("REPLACE INTO results {rows}", [c.row for c in others if not c.dropped])
    dropped = [(change.puzzle.id, change.player) for change in others if change.dropped]
    db.change_each("DELETE FROM results WHERE (puzzle, player) IN ({rows})", dropped)


def show_to_organiser(db: Db, visit: Visit, fingerprints: Iterable[str]) -> None:
    """Call this before an organiser is shown a grid, a solution or anything that tells a key."""
    _unrank(db, visit, fingerprints, None)


def let_in(db: Db, visit: Visit, fingerprints: Iterable[str]) -> None:
    """A tester need not agree, so being named one must cost no rank in another server."""
    _unrank(db, visit, fingerprints, visit.server)


def _unrank(db: Db, visit: Visit, fingerprints: Iterable[str], guild: int | None) -> None:
    for fingerprint in fingerprints:
        exposure.note_grid(db, guild or exposure.EVERYWHERE, fingerprint, visit.player, visit.now)
    for puzzle in contests.unsolved_by(db, guild, visit.player, visit.now):
        if rejudge(db, puzzle, visit.player):
            writes.unsettle(db, puzzle.contest)


def show_after_close(db: Db, visit: Visit, puzzle: Puzzle) -> None:
    """Call this before a review or practice. The grid may still be ranked in another contest."""
    exposure.note_puzzle(db, puzzle, visit.player, visit.now)
    for twin in contests.unclosed_twins(db, puzzle, visit.now):
        exposure.note_puzzle(db, twin, visit.player, visit.now)
        rejudge(db, twin, visit.player)


def standings_changed(
    db: Db, contest: Contest, cause: str, now: int, *, edit_only: bool = False
) -> None:
    """Have whatever was built on a closed contest's standings done again."""
    writes.unsettle(db, contest)
    outbox.correct_results(db, contest, cause, now, edit_only=edit_only)


def _row(puzzle: Puzzle, player: int, result: Result) -> tuple[object, ...]:
    times = (result.started, result.solved, result.ms)
    # sqlite3 binds plain text at once, and looks for an adapter for anything else.
    standard, unranked = (word and str(word) for word in (result.standard, result.unranked))
    rest = (result.wrong, standard, result.points, unranked)
    return (puzzle.id, player, *times, *rest)


def _records(db: Db, puzzle: Puzzle, players: Collection[int]) -> dict[int, Record]:
    masks = {player: exposure.mask(db, player) for player in players}
    seen = exposure.all_seen(db, puzzle, masks.values())
    records = {player: Record(exposed=seen.get(mask)) for player, mask in masks.items()}
    theirs = f"puzzle = ? AND player IN {listed(players)}"
    starts = f"SELECT player, at FROM starts WHERE {theirs} AND NOT withdrawn ORDER BY at"
    for player, at in db.rows(starts, puzzle.id):
        records[player].starts.append(at)
    sent = f"SELECT player, {_ENTRY} FROM {{}} WHERE {theirs} ORDER BY at, event"
    for player, *entry in db.rows(sent.format("entries"), puzzle.id):
        records[player].entries.append(Entry(*entry))
    for player, *entry in db.rows(sent.format("misfits"), puzzle.id):
        records[player].misfits.append(Entry(*entry))
    for player, at in db.rows(f"SELECT player, at FROM resignations WHERE {theirs}", puzzle.id):
        records[player].resignations.append(at)
    return records
