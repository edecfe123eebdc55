"""A contest's field a few players at a time, so that no write grows with it."""

from typing import NamedTuple

from bot.core.record.contests import Contest
from bot.core.storage.database import Db

RESULTS_A_BATCH = 700


class Batch(NamedTuple):
    players: list[int]
    after: int
    last: int | None
    """Where the next goes on from; None if there is none."""

    @property
    def sql(self) -> str:
        """All of its range, so that it covers a player who has no result any more."""
        return f"player > {self.after}" + f" AND player <= {self.last}" * bool(self.last)


def after(db: Db, contest: Contest, player: int) -> Batch:
    """In order of id; 0 gives the first."""
    puzzles = db.column("SELECT id FROM puzzles WHERE contest = ?", contest.id)
    size = max(1, RESULTS_A_BATCH // max(1, len(puzzles)))
    sql = "SELECT player FROM results WHERE puzzle = ? AND player > ? ORDER BY player LIMIT ?"
    found = sorted({who for puzzle in puzzles for who in db.column(sql, puzzle, player, size + 1)})
    return Batch(found[:size], player, found[size - 1] if len(found) > size else None)
