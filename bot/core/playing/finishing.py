"""The end of an attempt: giving up, telling others of it, and what to play next."""

from dataclasses import dataclass

from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.referee import Result, Unranked
from bot.core.playing import deadlines
from bot.core.record import lookup, writes
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db


@dataclass(frozen=True)
class Shared:
    puzzle: Puzzle
    result: Result | None
    """None while the leaderboard is hidden: even whether it was solved is a secret."""


def puzzle_to_give_up(db: Db, visit: Visit, which: int | str) -> Puzzle:
    """Refused unless the player has an attempt to end."""
    puzzle = lookup.puzzle_to_answer(db, visit, which)
    if puzzle.contest.is_closed(visit.now):
        raise RefusedError("That contest has closed. A review shows the solution.")
    referee, record = results.referee_for(db, puzzle), results.record_of(db, puzzle, visit.player)
    if referee.result(visit.player, record).ms is not None:
        raise RefusedError("You have solved that puzzle already.")
    if not referee.has_grid(record, visit.now):
        raise RefusedError("You have not seen that puzzle as it stands. Start it first.")
    return puzzle


def give_up(db: Db, visit: Visit, which: int | str) -> Puzzle:
    """Nothing sent from this instant ranks, unless the grid is replaced."""
    puzzle = puzzle_to_give_up(db, visit, which)
    if not results.referee_for(db, puzzle).gave_up(results.record_of(db, puzzle, visit.player)):
        sql = "INSERT OR IGNORE INTO resignations VALUES (?, ?, ?)"
        db.change(sql, puzzle.id, visit.player, visit.now)
        results.rejudge(db, puzzle, visit.player)
        writes.unsettle(db, puzzle.contest)
    return puzzle


def share(db: Db, visit: Visit, which: int | str) -> Shared:
    puzzle = lookup.puzzle_for(db, visit, which)
    if visit.now < puzzle.opens or puzzle.contest.withheld:
        raise RefusedError("That puzzle has not opened, so keep it to yourself for now.")
    result = results.result_of(db, puzzle, visit.player)
    if not result or not _is_over(result):
        raise RefusedError("You have no result on that puzzle to share.")
    return Shared(puzzle, None if puzzle.contest.is_hidden(visit.now) else result)


def next_puzzle(db: Db, visit: Visit, after: int) -> Puzzle | None:
    """The next that is still to do: in the same contest, going round, and then in any other."""
    last = lookup.puzzle_for(db, visit, after)
    if last.contest.is_closed(visit.now):
        later = [
            p for p in lookup.puzzles_in(db, visit, last.contest) if p.position > last.position
        ]
    else:
        later = []
    current = sorted(
        lookup.current_puzzles(db, visit),
        key=lambda p: (0, p.position < last.position) if p.contest == last.contest else (1, False),
    )
    for puzzle in later + current:
        result = results.result_of(db, puzzle, visit.player)
        if puzzle.id == last.id or puzzle.voided or (result and _is_over(result)):
            continue
        if puzzle.id in results.answered(db, puzzle.contest, visit.player):
            continue
        ends = deadlines.round_ends(db, puzzle, visit.player)
        if ends is None or visit.now <= ends or puzzle.contest.is_closed(visit.now):
            return puzzle
    return None


def _is_over(result: Result) -> bool:
    return result.ms is not None or result.unranked is Unranked.GAVE_UP
