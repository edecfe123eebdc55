"""`verdicts: at-end`: each puzzle's last entry counts, and changing one costs nothing.

While the contest is sealed no entry is judged at all. So `results` holds no verdict, and nothing
that is built on it can give one away.
"""

from collections.abc import Sequence
from itertools import takewhile
from math import inf

from bot.core.judging.referee import Entry, Record, Referee


class LastEntryReferee(Referee):
    def charged(self, player: int, entries: Sequence[Entry], at: float = inf) -> list[Entry]:
        return []

    def _solved(self, player: int, record: Record) -> int | None:
        contest, entries = self.puzzle.contest, record.entries
        tests = (e.at for e in entries if e.at < self.puzzle.opens and self.is_right(player, e))
        if (tested := next(tests, None)) or contest.is_sealed:
            return tested
        due = self.round_ends(record.starts[0]) + 1 if contest.is_round and record.starts else inf
        ends = [due, contest.closes, self._public, record.exposed]
        ends += [at for at in record.resignations if at >= self.grid_since()]
        over = min(at for at in ends if at is not None)
        return (
            next((e.at for e in entries if (player, e.event) in self._accepted), None)
            or self._right_since(player, [e for e in entries if e.at < over])
            or self._right_since(player, entries)
        )

    def _right_since(self, player: int, entries: Sequence[Entry]) -> int | None:
        """If the last is right: the first of those that are right with it."""
        right = takewhile(lambda entry: self.is_right(player, entry), reversed(entries))
        return min((entry.at for entry in right), default=None)
