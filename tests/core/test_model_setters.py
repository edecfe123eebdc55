"""A running daily week, with setters, testers and edits in any order, agrees with a plain model.

Whoever could see a grid before solving it is unranked on it, and on nothing else.
"""

import os
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.core.calendar import editing, loading, setters
from bot.core.errors import RefusedError
from bot.core.playing import privacy
from bot.core.record import contests, exposure, lookup
from bot.core.record.insiders import Role
from bot.core.times import DAY, HOUR
from tests.core.club import ANN, BEN, CAT, CLOSES, DAN, OLGA, OPENS, Club, open_database
from tests.core.made_up import puzzle

MEMBERS, ORGANISERS = (ANN, BEN, CAT), (OLGA, DAN)
members, organisers = st.sampled_from(MEMBERS), st.sampled_from(ORGANISERS)
everyone, picks = st.one_of(members, organisers), st.integers(0, 11)
DAYS = range(OPENS, CLOSES, DAY)


@dataclass
class Sent:
    number: int
    setter: int
    seen: set


@dataclass
class Placed:
    slug: str
    opens: int
    seen: set = field(default_factory=set)
    admitted: set = field(default_factory=set)
    sent: Sent | None = None
    solves: dict = field(default_factory=dict)
    """Whether each player's is ranked."""


def pick(items, nth):
    return items[nth % len(items)]


class DailyWeek(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.club = Club(open_database(Path(self.folder.name, "model.db")))
        self.club.open(puzzles=[puzzle(slug) for slug in "abc"], release="daily")
        self.week = [Placed(slug, day) for slug, day in zip("abc", DAYS, strict=False)]
        self.waiting, self.grids = [], count()
        self.saw_earlier = {member: [] for member in MEMBERS}

    def teardown(self):
        self.club.db.close()
        self.folder.cleanup()

    def organise(self, organiser, work, *args):
        self.club.wait(1)
        return self.club.ask(organiser, work, *args, organising=True)

    def alter(self, organiser, one, work, *args):
        """Whether it was allowed, which it must be just if the puzzle is still to come."""
        number = self.club.puzzle(one.slug).id
        if one.opens > self.club.now:
            self.organise(organiser, work, number, *args)
            return True
        with pytest.raises(RefusedError, match="already opened"):
            self.organise(organiser, work, number, *args)
        return False

    def new_grid(self, slug="new"):
        return puzzle(slug, fingerprint=f"grid {next(self.grids)}")

    def free_day(self):
        left = (day for day in DAYS if day > self.club.now)
        return min(left, key=[one.opens for one in self.week].count, default=None)

    @initialize(setter=members, organiser=organisers, decliner=st.none() | organisers)
    def first_submission(self, setter, organiser, decliner):
        if decliner:
            self.submit(setter)
            self.decide(decliner, 0, "decline")
        self.submit(setter)
        self.decide(organiser, 0, "accept")
        self.week.reverse()  # Low picks are likeliest, and should find what is still to come.

    @rule(setter=members)
    def submit(self, setter):
        if sum(sent.setter == setter for sent in self.waiting) >= 3:
            with pytest.raises(RefusedError, match="limit"):
                self.club.ask(setter, setters.submit, self.new_grid())
            return
        number = self.club.ask(setter, setters.submit, self.new_grid()).id
        self.waiting.append(Sent(number, setter, {setter}.union(*self.saw_earlier[setter])))

    @precondition(lambda self: self.waiting)
    @rule(organiser=organisers, nth=picks, how=st.sampled_from(["accept", "look", "decline"]))
    def decide(self, organiser, nth, how):
        sent = pick(self.waiting, nth)
        self.organise(organiser, setters.examine, sent.number)
        sent.seen.add(organiser)
        if how == "decline":
            self.organise(organiser, setters.decline, sent.number, "No")
            self.saw_earlier[sent.setter].append(sent.seen)
            self.waiting.remove(sent)
        elif how == "accept" and (day := self.free_day()):
            slug = self.organise(organiser, setters.accept, sent.number, "week-1").slug
            self.week.append(Placed(slug, day, sent.seen, {sent.setter}, sent))
            self.waiting.remove(sent)

    @precondition(lambda self: self.free_day())
    @rule(organiser=organisers)
    def add(self, organiser):
        day = self.free_day()
        slug = self.organise(organiser, loading.add_puzzle, self.new_grid(), "week-1").slug
        self.week.append(Placed(slug, day, {organiser}, {organiser}))

    @rule(nth=picks, tester=everyone, role=st.sampled_from(Role))
    def name(self, nth, tester, role):
        one = pick(self.week, nth)
        if self.alter(OLGA, one, setters.name, self.club.visit(tester), role):
            one.seen.add(tester)
            one.admitted.add(tester)

    @rule(organiser=organisers, nth=picks, new_grid=st.booleans())
    def change(self, organiser, nth, new_grid):
        one = pick(self.week, nth)
        same = puzzle(one.slug, fingerprint=self.club.puzzle(one.slug).sheet.fingerprint, note="Hi")
        proved = self.new_grid(one.slug) if new_grid else same
        if self.alter(organiser, one, editing.change, proved) and new_grid:
            one.seen.add(organiser)
            one.solves.clear()

    @rule(nth=picks, day=st.sampled_from(DAYS))
    def move(self, nth, day):
        one = pick(self.week, nth)
        if day > self.club.now and self.alter(OLGA, one, editing.put_on, day):
            one.opens = day

    @rule(nth=picks)
    def remove(self, nth):
        one = pick(self.week, nth)
        if self.alter(OLGA, one, loading.remove_puzzle):
            self.week.remove(one)
            self.waiting += filter(None, [one.sent])

    @rule(
        organiser=organisers, nth=picks, work=st.sampled_from([loading.preview, setters.report_for])
    )
    def look(self, organiser, nth, work):
        one = pick(self.week, nth)
        self.organise(organiser, work, self.club.puzzle(one.slug).id)
        one.seen.add(organiser)

    @rule(player=everyone)
    def solve_all_in_reach(self, player):
        for one in self.week:
            if self.can_see(player, one) and player not in one.solves:
                self.club.start(player, one.slug, organising=False)
                self.club.wait(30)
                self.club.answer(player, which=one.slug, organising=False)
                self.club.wait(1)
                one.solves[player] = player not in one.seen

    @rule(member=members)
    def delete_data(self, member):
        self.club.do(privacy.delete, member, self.club.now)
        self.waiting = [sent for sent in self.waiting if sent.setter != member]
        self.saw_earlier[member] = []
        for one in self.week:
            if one.solves.pop(member, None) is not None:
                one.seen.add(member)
            one.admitted.discard(member)
            one.sent = one.sent if one.sent and one.sent.setter != member else None

    @precondition(lambda self: self.club.now < DAYS[-1])
    @rule(awake=st.booleans())
    def next_day(self, awake):
        self.club.now = next(day for day in DAYS if day > self.club.now) + HOUR
        if not awake:
            self.club.db.close()
            self.club.db = open_database(Path(self.folder.name, "model.db"))
            return
        self.club.go_to(self.club.now)
        cards = [self.club.puzzle(post["puzzle"]).slug for post in self.club.owed("card")]
        assert sorted(cards) == sorted(one.slug for one in self.week if one.opens <= self.club.now)

    def can_see(self, player, one):
        return one.opens <= self.club.now or player in one.admitted

    @invariant()
    def all_agrees(self):
        club = self.club
        stored = {p.slug: p for p in contests.puzzles_of(club.db, club.contest("week-1"))}
        assert {s: p.opens for s, p in stored.items()} == {p.slug: p.opens for p in self.week}
        inbox = club.ask(OLGA, setters.inbox)
        assert {sent.id for sent, _ in inbox} == {sent.number for sent in self.waiting}
        for player in (*MEMBERS, *ORGANISERS):
            shown = lookup.current_puzzles(club.db, club.visit(player, organising=False))
            assert {p.slug for p in shown} == {p.slug for p in self.week if self.can_see(player, p)}
            for one in self.week:
                result = club.result(player, stored[one.slug].id)
                assert (result and result.counts) == one.solves.get(player)
                seen = exposure.first_seen(club.db, stored[one.slug], player)
                assert (seen is not None) == (player in one.seen)


TestDailyWeek = DailyWeek.TestCase
TestDailyWeek.settings = settings(
    max_examples=int(os.environ.get("GRIDMASTER_MODEL_RUNS", "30")),
    stateful_step_count=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
