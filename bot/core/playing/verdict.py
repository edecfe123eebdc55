"""What became of an entry, and what it cost. Every front end shows these words as they stand."""

from dataclasses import dataclass
from enum import Enum

from bot.core.judging.points import points_for
from bot.core.judging.referee import Result, Unranked
from bot.core.ranking.scorecards import Scorecard
from bot.core.record.contests import Puzzle
from bot.core.times import clock_text

UNRANKED = {
    Unranked.VOID: "Unranked: this puzzle is void.",
    Unranked.DISQUALIFIED: "Unranked: an organiser has disqualified you from this contest.",
    Unranked.EXPOSED: "Unranked: you have had sight of this puzzle outside a ranked try.",
    Unranked.LATE: "Unranked: the contest has closed.",
    Unranked.GUESSES: "Unranked: after too many wrong entries, this puzzle is practice for you.",
    Unranked.GAVE_UP: "Unranked: you gave up on this puzzle.",
    Unranked.PUBLIC: "Unranked: this puzzle's answer has been published.",
    Unranked.HELD_UP: (
        "Kept, without points: I was away, and it came after your time. "
        "Your streak and rating are safe."
    ),
}
_WARN_FROM = 3
"""Ranked tries left."""


class Outcome(Enum):
    CORRECT = "Correct"
    WRONG = "Wrong"
    MALFORMED = "Malformed entry"
    REPEATED = "Already tried"
    TOO_SOON = "Please wait"
    ALREADY_SOLVED = "Already solved"
    RECORDED = "Recorded"  # to be judged at the close


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    puzzle: Puzzle
    result: Result
    entry: str = ""
    """As it was read; for a malformed one, what is wrong with it."""
    event: int | None = None
    """Of a wrong entry in the record, which can be claimed."""
    next_try: int = 0
    rank: tuple[int, int] | None = None
    """Place and count of solvers, where the leaderboard may be seen."""
    practice: bool = False
    scorecard: Scorecard | None = None
    """In a round."""
    hinted: bool = False
    """Such a solve is always practice, so this is the only place where it shows."""
    at: int = 0
    """The instant that it counts from, which may be long before it is told."""
    from_save: bool = False
    """It counts from when the board saved it, before an outage ended."""
    held_up: bool = False
    """An outage may have made it later than it would have been."""
    best: int | None = None
    """The player's best time on fresh practice puzzles of this genre, size and difficulty."""

    @property
    def personal_best(self) -> list[str]:
        if self.best is None:
            return []
        is_new = self.best == self.result.ms
        return ["Your best time yet!" if is_new else f"Your best: {clock_text(self.best)}"]

    @property
    def past_limit(self) -> bool:
        return bool(self.scorecard and self.scorecard.is_over(self.at))

    @property
    def penalties(self) -> int:
        """All that this puzzle's wrong entries have added."""
        return self.result.wrong * self.puzzle.contest.terms.penalty

    @property
    def unranked(self) -> str:
        """Why it counts for nothing, or empty."""
        why, puzzle = self.result.unranked, self.puzzle
        if why not in (None, Unranked.LATE):
            return UNRANKED[why]
        if self.result.counts or (self.practice and puzzle.contest.is_game):
            return ""
        if puzzle.contest.is_closed(self.at):
            return UNRANKED[Unranked.LATE]
        if puzzle.public is not None:
            return UNRANKED[Unranked.PUBLIC]
        return "Unranked: it came after your time was up." if why or self.past_limit else ""

    @property
    def tries_left(self) -> int | None:
        """How many more entries can give a ranked solve, once they are few enough to warn of."""
        left = self.puzzle.contest.terms.max_wrong - self.result.wrong
        return left if 0 < left <= _WARN_FROM and not self.unranked else None

    @property
    def cost(self) -> list[str]:
        """In plain sentences. A solve that ranks has none."""
        match self.outcome:
            case Outcome.MALFORMED:
                return ["No penalty."]
            case Outcome.REPEATED:
                return ["No further penalty."]
            case Outcome.TOO_SOON:
                return ["It was not judged, and cost nothing."]
            case Outcome.RECORDED if not self.unranked:
                return ["The verdict comes at the close. Your last entry counts."]
            case Outcome.WRONG if self.practice:
                return ["This is practice, so there is no penalty."]
            case Outcome.WRONG if not self.unranked:
                return self._charge()
        return [self.unranked] if self.unranked else []

    @property
    def amends(self) -> list[str]:
        """What was done for it because of an outage."""
        if self.from_save and self.outcome in (Outcome.CORRECT, Outcome.WRONG, Outcome.RECORDED):
            return ["I was away, so this counts from when your grid was saved."]
        if not self.held_up:
            return []
        if self.outcome is Outcome.RECORDED:
            return ["But I was away, so if it is right it is kept, without points."]
        return ["I was away on your clock, so this contest cannot lower your rating."]

    def _charge(self) -> list[str]:
        penalty = self.puzzle.contest.terms.penalty
        total = f" ({clock_text(self.penalties)} in all)" * (self.penalties > penalty)
        lines = [f"That adds {clock_text(penalty)}{total}, and your clock runs on."]
        if self.puzzle.contest.terms.wrong_costs:
            worth = points_for(self.puzzle, None, self.result.wrong)
            lines.append(f"This puzzle is now worth {worth} of its {self.puzzle.points} points.")
        if left := self.tries_left:
            tries = "1 ranked try" if left == 1 else f"{left} ranked tries"
            lines.append(f"{tries} left. After that, this puzzle is practice for you.")
        return lines
