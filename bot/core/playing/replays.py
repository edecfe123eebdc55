"""After the close: a player's own moves, beside those of the fastest, if they allow it."""

from dataclasses import dataclass
from itertools import chain, islice

from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.playing import progress, races
from bot.core.ranking import standings
from bot.core.ranking.standings import Scope
from bot.core.record import saves
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.saves import Move
from bot.core.storage.database import Db
from bot.core.times import SECOND

_SIDE_BY_SIDE = 2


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
    recordings: list[Recording]
    """The player's own comes first, if they made any move."""
    has_own: bool
    is_among_fastest: bool
    consents: bool


def replays(db: Db, visit: Visit, which: int) -> Replays:
    """A replay shows the solution, so it is a review in when it is allowed and what it costs.

    Only a contest's winners can be watched, but any finisher of a race.
    """
    puzzle = progress.review(db, visit, which).puzzle
    if not puzzle.sheet.board:
        raise RefusedError("This puzzle was not played on the board.")
    is_race = puzzle.contest.is_game
    size = races.MOST_RACERS if is_race else standings.PAGE
    rows = standings.board(db, visit, Scope.PUZZLE, which, size=size).rows
    fastest = {row.player: row.name for row in rows if is_race or row.rank == 1}
    own = _recording(db, puzzle, visit.player, "You")
    others = (
        _recording(db, puzzle, player, name)
        for player, name in fastest.items()
        if player != visit.player and saves.consents(db, which, player)
    )
    shown = islice((each for each in chain([own], others) if each.moves), _SIDE_BY_SIDE)
    consents = saves.consents(db, which, visit.player)
    return Replays(puzzle, [*shown], bool(own.moves), visit.player in fastest, consents)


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
