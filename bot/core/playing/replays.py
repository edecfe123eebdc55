"""After the close: a player's own moves, beside the winner's if the winner allows it."""

from dataclasses import dataclass

from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.playing import progress
from bot.core.ranking import standings
from bot.core.ranking.standings import Scope
from bot.core.record import saves
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.saves import Move
from bot.core.storage.database import Db
from bot.core.times import SECOND


@dataclass(frozen=True)
class Recording:
    name: str
    moves: list[Move]
    """Timed from the start of the solve, in order."""
    ms: int | None
    """The result's time, if it was solved."""


@dataclass(frozen=True)
class Replays:
    puzzle: Puzzle
    own: Recording
    winner: Recording | None
    won: bool
    consents: bool


def replays(db: Db, visit: Visit, which: int) -> Replays:
    """A replay shows the solution, so it is a review in when it is allowed and what it costs."""
    puzzle = progress.review(db, visit, which).puzzle
    if not puzzle.sheet.board:
        raise RefusedError("This puzzle was not played on the board.")
    fastest = [row for row in standings.board(db, visit, Scope.PUZZLE, which).rows if row.rank == 1]
    willing = (
        _recording(db, puzzle, row.player, row.name)
        for row in fastest
        if row.player != visit.player and saves.consents(db, which, row.player)
    )
    return Replays(
        puzzle,
        _recording(db, puzzle, visit.player, "You"),
        next((recording for recording in willing if recording.moves), None),
        any(row.player == visit.player for row in fastest),
        saves.consents(db, which, visit.player),
    )


def _recording(db: Db, puzzle: Puzzle, player: int, name: str) -> Recording:
    result = results.result_of(db, puzzle, player)
    work = saves.work_of(db, puzzle.id, player, puzzle.sheet.fingerprint)
    moves = sorted(work.moves, key=lambda move: move[0])
    if result and result.solved:  # A page's clock is ours to well within a second.
        moves = [move for move in moves if move[0] <= result.solved + SECOND]
    began = moves[0][0] if moves else 0
    if result and result.started and not puzzle.contest.is_round:
        began = min(began, result.started)
    timed = [(at - began, marks) for at, marks in moves]
    return Recording(name, timed, result.ms if result else None)
