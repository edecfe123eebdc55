"""A player at the board. It starts no clock, and shows only a grid that Start has shown them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core.errors import RefusedError
from bot.core.grids import EDITION, Marks
from bot.core.judging import guesses, practice, results
from bot.core.judging.referee import Result
from bot.core.playing import answering, deadlines, evidence
from bot.core.playing.verdict import Outcome, Verdict
from bot.core.ranking.scorecards import Scorecard
from bot.core.record import contests, exposure, hinted, lookup, rulings, saves, writes
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.saves import Move, OutOfRoomError, Work
from bot.core.storage.database import Db
from bot.core.times import MINUTE

_START_FIRST = "Start this puzzle first, and use the link that comes with it."
_CORRECTED = "This puzzle has been corrected. Start it again to see the new grid."


@dataclass(frozen=True)
class Sitting:
    puzzle: Puzzle
    grid: str
    """Names the work: the fingerprint and, in practice, `@` and when this attempt began."""
    result: Result
    """In practice, that of this attempt."""
    hinted: bool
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
    answered: set[int]
    """The contest's puzzles on which an entry waits for its verdict."""


def sitting(db: Db, visit: Visit, which: int) -> Sitting:
    puzzle = _shown(db, visit, which)
    contest, referee = puzzle.contest, results.referee_for(db, puzzle)
    record = results.record_of(db, puzzle, visit.player)
    result, closed = referee.result(visit.player, record), contest.is_closed(visit.now)
    attempt = practice.latest(db, visit.player, puzzle) if closed else practice.Attempt()
    ms = practice.on_clock(db, visit, puzzle) if closed else None
    finished = attempt.solved and ms is None and bool(attempt.began or result.ms is None)
    helped = finished and hinted.has_been(db, visit, puzzle)
    if practising := finished or ms is not None:
        result = (
            practice.result(puzzle, visit.now, attempt.ms, helped) if finished else Result(None)
        )
        running = practice.on_clock(db, replace(visit, now=visit.now + MINUTE), puzzle) != ms
    elif running := result.ms is None and result.started is not None:
        ms = max(0, referee.on_clock(result.started or 0, visit.now))
    card = None if closed else deadlines.scorecard_of(db, puzzle, visit.player)
    every = contests.puzzles_of(db, contest) if card else []
    charged = referee.charged(visit.player, record.entries)
    in_grace = deadlines.is_in_grace(db, visit, puzzle)
    grid = puzzle.sheet.fingerprint + f"@{attempt.began}" * bool(attempt.began)
    waits = in_grace or not closed
    return Sitting(
        *(puzzle, grid, result, helped, referee.errata, ms, running, practising),
        guesses.allowed_from(db, referee, visit.player, record, charged) if waits else 0,
        card,
        [(p, own) for p in every if (own := results.result_of(db, p, visit.player))],
        saves.consents(db, puzzle.id, visit.player),
        rulings.stamp(db, contest.id),
        in_grace,
        results.answered(db, contest, visit.player),
    )


def resume(db: Db, visit: Visit, which: int) -> tuple[Sitting, Work]:
    found = sitting(db, visit, which)
    return found, saves.work_of(db, which, visit.player, found.grid)


def save(
    db: Db, visit: Visit, which: int, grid: str, after: int, moves: Sequence[Move]
) -> tuple[Work, int]:
    """As `saves.add`, and the stamp. Every open board calls this, so it reads no sheet."""
    sql = """SELECT e.fingerprint, c.rulings_stamp FROM puzzles p
             JOIN editions e ON e.id = p.edition JOIN contests c ON c.id = p.contest
             WHERE p.id = ?1 AND (
                 EXISTS (SELECT 1 FROM results WHERE puzzle = ?1 AND player = ?2)
                 OR EXISTS (SELECT 1 FROM practice WHERE puzzle = ?1 AND player = ?2)
                 OR EXISTS (SELECT 1 FROM attempts WHERE puzzle = ?1 AND player = ?2)
                 OR EXISTS (SELECT 1 FROM saves WHERE puzzle = ?1 AND player = ?2))"""
    if not (rows := db.rows(sql, which, visit.player)):
        raise RefusedError(_START_FIRST)
    if rows[0]["fingerprint"] != fingerprint_in(grid):
        raise RefusedError(_CORRECTED)
    return saves.add(db, visit, which, grid, after, moves), rows[0]["rulings_stamp"]


def submit(db: Db, visit: Visit, which: int, grid: str, marks: Marks) -> tuple[Verdict, Sitting]:
    """`grid` names the work on the player's screen, which may be out of date."""
    puzzle = _shown(db, visit, which)
    if puzzle.sheet.fingerprint != fingerprint_in(grid):
        raise RefusedError(f"{_CORRECTED} Yours was not judged.")
    if puzzle.contest.is_closed(visit.now):
        found = sitting(db, visit, which)
        if found.grid != grid:
            raise RefusedError("You have started this puzzle afresh, so this grid was not judged.")
        if found.result.solved is not None:
            return verdict_of(db, visit, found), found
    at = evidence.had_since(db, visit, puzzle, marks)
    verdict = answering.answer(db, replace(visit, now=at), which, marks)
    if verdict.outcome in (Outcome.CORRECT, Outcome.RECORDED):
        with suppress(OutOfRoomError):
            saves.add_sent(db, visit, which, grid, marks)
    return replace(verdict, from_save=at < visit.now), sitting(db, visit, which)


def verdict_of(db: Db, visit: Visit, solved: Sitting) -> Verdict:
    """As it stands now, for a board that is opened again."""
    puzzle, result = solved.puzzle, solved.result
    return Verdict(
        *(Outcome.CORRECT, puzzle, result),
        rank=answering.place_of(db, visit, puzzle, result),
        practice=solved.practice,
        scorecard=solved.scorecard,
        hinted=solved.hinted,
        at=visit.now,
    )


def fingerprint_in(grid: str) -> str:
    return grid.partition("@")[0]


def consent(db: Db, visit: Visit, which: int, given: bool) -> None:
    """Whether others may watch this solve after the close, should it be the fastest."""
    if given and not results.result_of(db, lookup.puzzle_for(db, visit, which), visit.player):
        raise RefusedError(_START_FIRST)
    saves.set_consent(db, which, visit.player, given)


def lacking(db: Db, now: int) -> list[tuple[int, str]]:
    """Each edition whose board is of an earlier release, or that is still open and has none.

    Replaced ones too: an undo brings one back, and it must then know the solves on the board.
    """
    sql = """SELECT e.id, json_extract(e.sheet, '$.source') AS source,
                    coalesce(json_extract(e.sheet, '$.board'), '') AS board FROM contests c
             JOIN puzzles p ON p.contest = c.id JOIN editions e ON e.puzzle = p.id
             WHERE source != '' AND board NOT LIKE ?2 AND (board != '' OR c.closes > ?1)
             ORDER BY c.closes <= ?1, p.opens, e.id"""
    return [(edition, source) for edition, source, _ in db.rows(sql, now, f"{EDITION}%")]


def supply(db: Db, edition: int, board: str, grid: str) -> None:
    """An edition's grid never changes, but an organiser may have removed it meanwhile."""
    if db.value("SELECT 1 FROM editions WHERE id = ?", edition):
        sheet = contests.sheet_of(db, edition)
        if sheet.key.grid in ("", grid):  # Entries in the record are matched against it.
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
        raise RefusedError("This puzzle takes a typed key. Send it in Discord.")
    return puzzle
