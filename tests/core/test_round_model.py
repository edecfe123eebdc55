"""The stateful comparison of `test_model`, with its two puzzles played as a timed round."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tests.core import test_model as plain
from tests.core.test_model import PLAYERS, PUZZLES

LIMIT, BONUS = 900_000, 7


class Model(plain.Model):
    def start(self, who, now):
        for slug in PUZZLES if now < self.closes else who[:1]:
            super().start((slug, who[1]), now)

    def is_in_time(self, who, at):
        return self.clock(who, at) <= LIMIT and at < min(self.closes, self.public or self.closes)

    def penalties(self, who):
        sent = self.progress(who)[1].values()
        return 60_000 * sum(self.is_in_time(who, at) and not self.resigned(who, at) for at in sent)

    def resigned(self, who, then):
        since = max((r.at for r in self.new_grids(who[0])), default=0)
        return any(since < at < then for at in self.gave_up.get(who, []))

    def result(self, who):
        ms, ranked = super().result(who)
        if ms is None or self.ruled("time", *who):
            return ms, ranked
        solved = self.progress(who)[0]
        ms = self.clock(who, solved) + self.penalties(who)
        return ms, ranked and self.is_in_time(who, solved)

    def had_sight(self, who):
        set_at = [r.at for r in self.ruled("time", *who)][-1:]
        solved = min(self.progress(who)[0] or self.closes, *set_at, self.closes - 1)
        return self.seen.get(who, self.closes) <= solved

    def table(self):
        rows = []
        for player in PLAYERS:
            live = [(slug, player) for slug in PUZZLES if not self.ruled("void", slug)]
            solved = [who for who in live if self.result(who)[1]]
            if not solved:
                continue
            ms = max(self.result(who)[0] - self.penalties(who) for who in solved)
            ms += sum(self.penalties(who) for who in live if not self.had_sight(who))
            bonus = BONUS * max(0, (LIMIT - ms) // 60_000) if solved == live else 0
            rows.append((player, 100 * len(solved) + bonus, ms))
        return sorted(rows, key=lambda row: (-row[1], row[2], row[0]))


class Round(plain.Contest):
    new_model, terms = Model, (("limit", LIMIT), ("time_bonus", BONUS))

    @rule(slug=plain.puzzles, key=plain.keys, how=st.sampled_from(["also", "only", "grid"]))
    def change_key(self, slug, key, how):
        super().change_key(slug, key, how)


TestRound = Round.TestCase
TestRound.settings = plain.TestContest.settings
