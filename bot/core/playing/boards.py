"""A player at the board. It starts no clock, and shows only a grid that Start has shown them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.errors import RefusedError
from bot.core.grids import Marks
from bot.core.judging import guesses, practice, results
from bot.core.judging.referee import Result
from bot.core.playing import evidence, play
from bot.core.playing.verdict import Verdict
from bot.core.ranking.scorecards import Scorecard
from bot.core.record import contests, exposure, lookup, rulings, saves, writes
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.saves import Move, Work
from bot.core.storage.database import Db
from bot.core.times import MINUTE

_START_FIRST = "Press Start on this puzzle first, and use the link in that reply."
_CORRECTED = "This puzzle has been corrected. Press Start to see the new grid."


@dataclass(frozen=True)
class Sitting:
    puzzle: Puzzle
    result: Result
    errata: list[str]
    ms: int | None
    """On the clock, without penalties. None if the player has no clock."""
    running: bool
    practice: bool
    next_try: int
    scorecard: Scorecard | None
    round: list[tuple[Puzzle, Result]]
    """The round's puzzles that the player has begun, this one included."""
    consents: bool
    stamp: int | None
    """Differs after any ruling."""
    in_grace: bool


def sitting(db: Db, visit: Visit, which: int) -> Sitting:
    puzzle = _shown(db, visit, which)
    contest, referee = puzzle.contest, results.referee_for(db, puzzle)
    record = results.record_of(db, puzzle, visit.player)
    result, closed = referee.result(visit.player, record), contest.is_closed(visit.now)
    ms = practice.on_clock(db, visit, puzzle) if closed else None
    if practising := ms is not None:
        running = practice.on_clock(db, replace(visit, now=visit.now + MINUTE), puzzle) != ms
    elif running := result.ms is None and result.started is not None:
        ms = max(0, referee.on_clock(result.started or 0, visit.now))
    card = None if closed else play.scorecard_of(db, puzzle, visit.player)
    every = contests.puzzles_of(db, contest) if card else []
    charged = referee.charged(visit.player, record.entries)
    in_grace = play.is_in_grace(db, visit, puzzle)
    waits = in_grace or not closed
    return Sitting(
        *(puzzle, result, referee.errata, ms, running, practising),
        guesses.allowed_from(db, referee, visit.player, record, charged) if waits else 0,
        card,
        [(p, own) for p in every if (own := results.result_of(db, p, visit.player))],
        saves.consents(db, puzzle.id, visit.player),
        rulings.stamp(db, contest.id),
        in_grace,
    )


def resume(db: Db, visit: Visit, which: int) -> tuple[Sitting, Work]:
    found = sitting(db, visit, which)
    return found, saves.work_of(db, which, visit.player, found.puzzle.sheet.fingerprint)


def save(
    db: Db, visit: Visit, which: int, grid: str, after: int, moves: Sequence[Move]
) -> tuple[Work, int]:
    """As `saves.add`, and the stamp. Every open board calls this, so it reads no sheet."""
    sql = """SELECT e.fingerprint, c.rulings_stamp FROM puzzles p
             JOIN editions e ON e.id = p.edition JOIN contests c ON c.id = p.contest
             WHERE p.id = ?1 AND (
                 EXISTS (SELECT 1 FROM results WHERE puzzle = ?1 AND player = ?2)
                 OR EXISTS (SELECT 1 FROM practice WHERE puzzle = ?1 AND player = ?2)
                 OR EXISTS (SELECT 1 FROM saves WHERE puzzle = ?1 AND player = ?2))"""
    if not (rows := db.rows(sql, which, visit.player)):
        raise RefusedError(_START_FIRST)
    if rows[0]["fingerprint"] != grid:
        raise RefusedError(_CORRECTED)
    return saves.add(db, visit, which, grid, after, moves), rows[0]["rulings_stamp"]


def submit(db: Db, visit: Visit, which: int, grid: str, marks: Marks) -> tuple[Verdict, Sitting]:
    """`grid` is the fingerprint of the one on the player's screen, which may be out of date."""
    puzzle = _shown(db, visit, which)
    if puzzle.sheet.fingerprint != grid:
        raise RefusedError(f"{_CORRECTED} Yours was not judged.")
    at = evidence.had_since(db, visit, puzzle, marks)
    verdict = play.answer(db, replace(visit, now=at), which, marks)
    return replace(verdict, from_save=at < visit.now), sitting(db, visit, which)


def consent(db: Db, visit: Visit, which: int, given: bool) -> None:
    """Whether others may watch this solve after the close, should it be the fastest."""
    if given and not results.result_of(db, lookup.puzzle_for(db, visit, which), visit.player):
        raise RefusedError(_START_FIRST)
    saves.set_consent(db, which, visit.player, given)


def lacking(db: Db, now: int) -> list[tuple[int, str]]:
    """Each edition, open or queued, that was stored with no board, and its source.

    Replaced ones too: an undo brings one back, and it must then know the solves on the board.
    """
    sql = """SELECT e.id, json_extract(e.sheet, '$.source') AS source FROM contests c
             JOIN puzzles p ON p.contest = c.id JOIN editions e ON e.puzzle = p.id
             WHERE c.closes > ? AND source != ''
             AND coalesce(json_extract(e.sheet, '$.board'), '') = '' ORDER BY p.opens, e.id"""
    return [(edition, source) for edition, source in db.rows(sql, now)]


def supply(db: Db, edition: int, board: str, grid: str) -> None:
    """An edition's grid never changes, but an organiser may have removed it meanwhile."""
    if db.value("SELECT 1 FROM editions WHERE id = ?", edition):
        sheet = contests.sheet_of(db, edition)
        key = replace(sheet.key, grid=grid)
        writes.set_sheet(db, edition, replace(sheet, board=board, key=key))


def _shown(db: Db, visit: Visit, which: int) -> Puzzle:
    puzzle = lookup.puzzle_for(db, visit, which)
    record = results.record_of(db, puzzle, visit.player)
    # A press is stamped by Discord's clock, which may be a little ahead of ours.
    latest = max([visit.now, *record.starts])
    if not results.referee_for(db, puzzle).has_grid(record, latest):
        closed = puzzle.contest.is_closed(visit.now)
        if not closed or exposure.first_seen(db, puzzle, visit.player) is None:
            raise RefusedError(_CORRECTED if record.starts else _START_FIRST)
    if not puzzle.sheet.board:
        raise RefusedError("This puzzle takes a typed key. Send it with Submit, in Discord.")
    return puzzle
