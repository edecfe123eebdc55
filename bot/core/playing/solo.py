"""A fresh puzzle for one player. It is closed and public from the start, so it is practice."""

from bot.core.judging import practice
from bot.core.record import contests, games, writes
from bot.core.record.contests import Contest, Origin, Puzzle
from bot.core.record.lookup import Visit
from bot.core.slots import Span
from bot.core.storage.database import Db

KEPT_FOR_A_PLAYER = 5


def deal(db: Db, visit: Visit, stocked: Contest) -> Puzzle:
    """Their earlier ones leave the clock, so that no answer is taken to be for those."""
    for nth, earlier in enumerate(games.entered_by(db, visit.player, Origin.PRACTICE), 1):
        if nth < KEPT_FOR_A_PLAYER:
            games.end(db, earlier, visit.now)
            practice.abandon(db, visit, contests.puzzles_of(db, earlier)[0])
        else:
            games.forget(db, earlier)
    contest = games.deal(db, visit, stocked, Origin.PRACTICE, visit.now)
    writes.set_off(db, contest, Span(visit.now, visit.now))
    [puzzle] = contests.puzzles_of(db, contest)
    writes.make_public(db, puzzle, visit.now)
    return puzzle
