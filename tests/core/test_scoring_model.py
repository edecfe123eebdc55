"""The stateful comparison of `test_model`, under each way of scoring."""

from math import inf

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import rule

from tests.core import test_model as plain
from tests.core.test_model import PLAYERS, PUZZLES

COSTS = 40


class Marathon(plain.Model):
    """Each wrong entry costs points, and only the better puzzle counts."""

    def table(self):
        rows = []
        for player in PLAYERS:
            lines = [
                (player, max(0, plain.points(ms) - COSTS * len(self.progress(who)[1])), ms)
                for who in ((slug, player) for slug in PUZZLES)
                for ms, ranked in [self.result(who)]
                if ranked
            ]
            rows += sorted(lines, key=plain.merit)[:1]
        return sorted(rows, key=plain.merit)


class AtEnd(plain.Model):
    revealed = None

    def progress(self, who):
        if not self.revealed:
            return None, {}
        made = self.entries.get(who, [])
        if accepted := [r.value for r in self.ruled("accept", *who) if r.value in dict(made)]:
            return min(accepted), {}
        since = max((r.at for r in self.new_grids(who[0])), default=0)
        gave_up = [at for at in self.gave_up.get(who, []) if at > since]
        for end in (min(self.closes, self.revealed, self.seen.get(who, inf), *gave_up), inf):
            solved = None
            for at, text in made:
                if at < end:
                    solved = (solved or at) if self.is_right(who, at, text) else None
            if solved:
                break
        return solved, {}

    def answer(self, who, text, now):
        if self.revealed:
            return super().answer(who, text, now)
        waits = self.is_in_grace(who, now) and not self.ruled("time", *who)
        if not self.has_grid(who) or (now >= self.closes and not waits):
            return "refused"
        self.entries.setdefault(who, []).append((now, text))
        return "RECORDED"

    def result(self, who):
        ms, ranked = super().result(who)
        return ms, ranked and (
            bool(self.ruled("time", *who)) or self.progress(who)[0] < self.revealed
        )


class MarathonContest(plain.Contest):
    new_model, terms = Marathon, (("wrong_costs", COSTS), ("best", 1))


class SealedContest(plain.Contest):
    new_model, terms = AtEnd, (("verdicts", "at-end"),)

    def rows(self, scope):
        if scope == "week" and not self.model.revealed:
            assert not super().rows(scope)
            return self.model.table()
        return super().rows(scope)

    @rule(to_the_close=st.booleans())
    def tick(self, to_the_close):
        now = max(self.club.now, self.model.closes * to_the_close)
        if now >= self.model.closes:
            self.model.revealed = self.model.revealed or now
        super().tick(to_the_close)

    def play_a_daily_series_beside_it(self):
        """Not a rule here, as its tick would reveal the verdicts."""


TestMarathon, TestSealed = MarathonContest.TestCase, SealedContest.TestCase
TestMarathon.settings = TestSealed.settings = settings(
    plain.TestContest.settings, max_examples=plain.RUNS // 5
)
