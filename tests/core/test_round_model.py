"""The stateful comparison of `test_model`, with its two puzzles played as a timed round."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from bot.core.record import rulings
from bot.core.repairs import outages
from bot.core.storage import installation
from tests.core import test_model as plain
from tests.core.test_model import PLAYERS, PUZZLES

LIMIT, BONUS = 900_000, 7


class Model(plain.Model):
    def start(self, who, now):
        for slug in PUZZLES if now < self.closes else who[:1]:
            super().start((slug, who[1]), now)

    def is_on_the_clock(self, who, at, overtimes):
        """Within the limit, or in the overtime of an outage that cut the round short."""
        return self.clock(who, at) <= LIMIT or any(
            at < until
            and self.starts[who][0] < away + 30_000
            and self.is_on_the_clock(who, away + 1, overtimes[:n])
            and self.starts[who][0] + LIMIT < due
            for n, (away, until, _, due) in enumerate(overtimes)
        )

    def is_in_time(self, who, at):
        running = self.is_on_the_clock(who, at, [r.value for r in self.ruled("overtime")])
        return running and at < min(self.closes, self.public or self.closes)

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

    @rule(
        seconds=st.sampled_from([40, 500, 1000]),
        player=plain.players,
        slug=plain.puzzles,
        near_the_close=st.booleans(),
    )
    def outage(self, seconds, player, slug, near_the_close):
        """Whoever it found in mid-round, with a rank to play for, can answer on its return."""
        club, model, who = self.club, self.model, (slug, player)
        if near_the_close:
            club.now = max(club.now, model.closes - 300_000)
        self.start(player, slug)
        gone, before = self.next_instant, rulings.made(club.db, club.contest().id)
        result = club.result(player, slug)
        owed = result and result.ms is None and not result.unranked and who in model.starts
        owed = owed and not model.public and model.is_in_time(who, gone + 1)
        club.do(installation.note_beat, gone, 0)
        club.wait(seconds)
        club.do(outages.beat, club.now)
        closes = club.now + seconds * 1000 + LIMIT * (gone < model.closes - LIMIT <= club.now)
        for ruling in rulings.made(club.db, club.contest().id)[len(before) :]:
            if isinstance(ruling.action, rulings.Overtime):
                until = club.now + max(seconds, 120) * 1000
                times = gone, until, max(until, closes), club.now + 300_000
                self.record(ruling.id, "overtime", None, None, times)
            else:
                self.record(ruling.id, "deadline", None, None, closes)
        assert not owed or model.is_in_time(who, club.now + min(seconds, 300) * 1000 - 2)
        self.answer(player, slug, [plain.KEY])


TestRound = Round.TestCase
TestRound.settings = plain.TestContest.settings
