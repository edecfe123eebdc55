"""A server on a real database, with a clock that moves only when a test moves it."""

from itertools import count

from bot.core.calendar import loading, publicity, schedule, timeline
from bot.core.judging import results
from bot.core.playing import answering, rounds
from bot.core.ranking import standings
from bot.core.record import contests, lookup
from bot.core.record.lookup import Visit
from bot.core.repairs import proposals
from bot.core.storage.database import connect
from bot.core.times import SECOND, WEEK
from tests.core.made_up import KEY, at, contest

OPENS = at("2027-01-04 18:00")
CLOSES = OPENS + WEEK
OLGA, ANN, BEN, CAT, DAN = range(1, 6)
"""Olga is the organiser."""

_events = count(1)


def open_database(path):
    db = connect(path)
    db.execute("PRAGMA synchronous = OFF")  # Durability has tests of its own.
    return db


class Club:
    def __init__(self, db, guild=10, now=OPENS):
        self.db, self.guild, self.now = db, guild, now

    def visit(self, player, **changes):
        fields = {"guild": self.guild, "now": self.now, "event": next(_events)}
        fields |= {"name": f"P{player}", "organising": player == OLGA}
        return Visit(player=player, **fields | changes)

    def do(self, work, *args, **kwargs):
        """All or nothing, as `Database.write` would."""
        with self.db.savepoint():
            return work(self.db, *args, **kwargs)

    def ask(self, player, work, *args, **changes):
        return self.do(work, self.visit(player, **changes), *args)

    def wait(self, seconds):
        self.now += round(seconds * SECOND)

    def go_to(self, now):
        self.now = now
        while timeline.has_work(self.db, now):
            self.do(timeline.tick, now)

    def configure(self, **choices):
        self.do(schedule.configure, self.guild, choices, self.now)

    def load(self, proved, **how):
        return self.do(loading.load, self.guild, proved, self.now, **how).contest

    def open(self, slug="week-1", puzzles=None, **fields):
        """Load a contest that runs for a week from now, and announce it."""
        dates = {"opens": self.now, "closes": self.now + WEEK}
        loaded = self.load(contest(slug, puzzles, **dates | fields))
        self.go_to(self.now)
        return loaded

    def contest(self, which=None):
        return self.ask(OLGA, lookup.contest_for, which)

    def puzzle(self, which="monday"):
        return self.ask(OLGA, lookup.puzzle_for, which)

    def queue(self):
        return [(c.slug, c.opens) for c in contests.unclosed(self.db, self.guild, self.now)]

    def start(self, player, which="monday", **changes):
        """With the press of Begin, if it is asked for."""
        started = self.ask(player, rounds.start, which, **changes)
        if isinstance(started, rounds.Invitation):
            return self.ask(player, rounds.begin, which, **changes)
        return started

    def answer(self, player, typed=KEY, which="monday", **changes):
        return self.ask(player, answering.answer, which, typed, **changes)

    def solve(self, player, seconds, which="monday", typed=KEY):
        self.start(player, which)
        self.wait(seconds)
        return self.answer(player, typed, which)

    def result(self, player, which="monday"):
        return results.result_of(self.db, self.puzzle(which), player)

    def board(self, scope="week", which=None, asker=OLGA, page=0):
        return self.ask(asker, standings.board, standings.Scope(scope), which, page)

    def scores(self, scope="week", which=None):
        return [(row.player, row.score) for row in self.board(scope, which).rows]

    def propose(self, action, subject, player=None):
        return self.ask(OLGA, proposals.propose, subject, action, "A reason", player)

    def confirm(self, effect):
        return self.ask(OLGA, proposals.confirm, effect.ruling.id).ruling.id

    def rule(self, action, subject=None, player=None):
        """Gives the ruling's number. It is on the puzzle `monday` unless another is named."""
        return self.confirm(self.propose(action, subject or self.puzzle(), player))

    def replace(self, proved, restart_clocks=False, which="monday"):
        work = proposals.propose_replacement
        return self.confirm(
            self.ask(OLGA, work, self.puzzle(which), proved, restart_clocks, "A misprint")
        )

    def undo(self, ruling):
        return self.confirm(self.ask(OLGA, proposals.propose_undo, ruling, "A slip"))

    def owed(self, *kinds):
        """The posts in the outbox, oldest first."""
        sql = "SELECT * FROM posts WHERE guild = ? AND state = 'owed' ORDER BY id"
        return [row for row in self.db.rows(sql, self.guild) if not kinds or row["kind"] in kinds]

    def deliver(self):
        """Mark everything that is due as sent, and give its kinds."""
        due = [post for post in self.owed() if post["due"] <= self.now]
        sql = "UPDATE posts SET state = 'sent', tried = ? WHERE id = ?"
        self.db.executemany(sql, [(self.now, post["id"]) for post in due])
        for number in {post["contest"] for post in due if post["kind"] == "answers"}:
            self.do(publicity.publish_answers, contests.contest_by_id(self.db, number), self.now)
        return [post["kind"] for post in due]
