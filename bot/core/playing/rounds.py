"""A timed round: one press starts every puzzle, and the limit runs from it."""

from dataclasses import dataclass

from bot.core.errors import RefusedError
from bot.core.judging.referee import Result
from bot.core.playing import deadlines, starting
from bot.core.playing.starting import Started
from bot.core.ranking.scorecards import Scorecard
from bot.core.record import contests, lookup, printouts
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.outbox import Post
from bot.core.storage.database import Db
from bot.core.times import HOUR

_STALE_BELL = HOUR


@dataclass(frozen=True)
class Invitation:
    """What a player is asked before Begin. It holds no picture."""

    puzzles: list[Puzzle]

    @property
    def contest(self) -> Contest:
        return self.puzzles[0].contest


@dataclass(frozen=True)
class Begun:
    grids: list[Started]
    scorecard: Scorecard
    pdf: bytes | None
    """None until it has been printed."""
    began: int
    stored: bool
    """This press went into the record, so `starting.withdraw` applies if it cannot be shown."""

    @property
    def puzzle(self) -> Puzzle:
        """Any one stands for them all, as they share a clock."""
        return self.grids[0].puzzle


def start(db: Db, visit: Visit, which: int | str) -> Started | Invitation | Begun:
    """What Start does, in a contest of any kind. It never begins a round's clock."""
    puzzle = lookup.puzzle_for(db, visit, which)
    if not puzzle.contest.is_round or puzzle.contest.is_closed(visit.now):
        return starting.show(db, visit, puzzle)
    puzzles = _puzzles(db, visit, puzzle.contest)
    if all(starting.has_started(db, visit, each) for each in puzzles):
        return _hand_out(db, visit, puzzles)
    return Invitation(puzzles)


def begin(db: Db, visit: Visit, which: int | str) -> Begun:
    """The round that has this puzzle. The clock runs from the first press, whatever follows."""
    contest = lookup.puzzle_for(db, visit, which).contest
    if not contest.is_round:
        raise RefusedError("That is no longer a timed round. Start its puzzles one by one.")
    if contest.is_closed(visit.now):
        raise RefusedError("That round has closed. Its puzzles can be played unranked.")
    return _hand_out(db, visit, _puzzles(db, visit, contest))


def is_under_way(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    """Whether it is on a round's clock already, so that showing its grid starts nothing."""
    contest = puzzle.contest
    running = contest.is_round and not contest.is_closed(visit.now)
    return running and starting.has_started(db, visit, puzzle)


def progress(db: Db, visit: Visit, which: int | str) -> tuple[Contest, Scorecard]:
    puzzle = lookup.puzzle_for(db, visit, which)
    if card := deadlines.scorecard_of(db, puzzle, visit.player):
        return puzzle.contest, card
    raise RefusedError("You have not begun that round. Start any of its puzzles.")


def at_bell(db: Db, bell: Post, now: int) -> Scorecard | None:
    """None if the player has finished, or if the bell is so late that it would mislead."""
    puzzle = contests.puzzles_of(db, contests.contest_by_id(db, bell.contest or 0))[0]
    card = deadlines.scorecard_of(db, puzzle, bell.player or 0)
    if not card or not card.unsolved or now > bell.due + _STALE_BELL:
        return None
    return card if card.is_over(now) == card.is_over(bell.due) else None


def _puzzles(db: Db, visit: Visit, contest: Contest) -> list[Puzzle]:
    """All of them, but for a tester of only some."""
    if contest.is_open(visit.now):
        return contests.puzzles_of(db, contest)
    return lookup.puzzles_in(db, visit, contest)


def _hand_out(db: Db, visit: Visit, puzzles: list[Puzzle]) -> Begun:
    grids = starting.start_clock(db, visit, puzzles)
    last = max(grids, key=lambda grid: _began(grid.result))
    began = _began(last.result)
    card = deadlines.scorecard_since(db, last.puzzle, visit.player, began)
    starting.set_bells(db, visit, last.puzzle, card)
    return Begun(grids, card, printouts.ready(db, puzzles), began, last.stored)


def _began(result: Result) -> int:
    assert result.started is not None, "a round's clock is never restarted"
    return result.started
