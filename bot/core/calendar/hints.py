"""Hints and walkthroughs for players. Every one passes `publicity.is_spent`, here."""

from dataclasses import dataclass

from bot.core.calendar import publicity
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.record import hinted, lookup, walkthroughs
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db

# One text for every reason, so that it tells nobody what is queued.
_NOT_YET = "Hints come once a puzzle's answer is posted, and no contest can still rank its grid."


@dataclass(frozen=True)
class Guide:
    """What a hint is made from."""

    puzzle: Puzzle
    steps: bytes | None
    is_coming: bool
    reached: int

    @property
    def walkthrough(self) -> bytes:
        if self.steps is not None:
            return self.steps
        if self.is_coming:
            raise RefusedError("I am still working this puzzle out. Try again in a minute.")
        raise RefusedError("This puzzle was too much for me to explain. A review has its solution.")


def are_offered(db: Db, visit: Visit, puzzle: Puzzle) -> bool:
    return bool(puzzle.sheet.source) and publicity.is_spent(db, puzzle, visit.now)


def guide(db: Db, visit: Visit, which: int) -> Guide:
    """Show nothing that is made from it until `give` has returned."""
    puzzle = _allowed(db, visit, which)
    if not (found := walkthroughs.of(db, puzzle)):
        raise RefusedError("This puzzle came as a picture or a link, so it has no hints.")
    return Guide(puzzle, found.steps, found.is_coming, hinted.step_reached(db, visit, puzzle))


def give(db: Db, visit: Visit, used: Guide, step: int | None = None) -> None:
    """The last check, since a hint takes a while to make. `step` is where the next goes on from."""
    puzzle = _allowed(db, visit, used.puzzle.id)
    if puzzle.edition != used.puzzle.edition:
        raise RefusedError("This puzzle has been corrected. Start it again to see the new grid.")
    results.show_after_close(db, visit, puzzle)
    hinted.note(db, visit, puzzle, step)


def _allowed(db: Db, visit: Visit, which: int) -> Puzzle:
    puzzle = lookup.puzzle_for(db, visit, which)
    if not publicity.is_spent(db, puzzle, visit.now):
        raise RefusedError(_NOT_YET)
    return puzzle
