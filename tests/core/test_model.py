"""Any order of play, rulings, undos, ticks and restarts agrees with a plain model of the rules.

The model keeps lists and works everything out afresh, using nothing of the core. For a longer run,
set GRIDMASTER_MODEL_RUNS to the count of runs.
"""

import os
from collections import Counter
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from itertools import pairwise, product
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.core.calendar import hints, loading, publicity, recovery, restoring
from bot.core.errors import RefusedError
from bot.core.playing import answering, finishing, privacy
from bot.core.ranking import history, standings, streaks
from bot.core.record import rulings
from bot.core.repairs import heartbeat
from bot.core.storage import backups, installation
from bot.core.times import DAY, HOUR
from tests.core.club import CLOSES, OLGA, OPENS, Club, open_database
from tests.core.made_up import KEY, puzzle

RUNS = int(os.environ.get("GRIDMASTER_MODEL_RUNS", "50"))
PLAYERS, PUZZLES = (OLGA, 2, 3), ("monday", "tuesday")
KEYS = (KEY, "1,1", "1,2", "1,3", "1,4")
players, puzzles, keys = map(st.sampled_from, (PLAYERS[::-1], PUZZLES, KEYS))


class Ruled(NamedTuple):
    kind: str
    puzzle: str | None
    player: int | None
    value: object
    at: int


class Model:
    def __init__(self):
        self.starts, self.entries, self.seen, self.rulings = {}, {}, {}, {}
        self.practising, self.withdrawn, self.erased = set(), set(), {}
        self.public, self.gave_up, self.hinted = None, {}, set()
        self.graces = []

    def ruled(self, kind, slug=None, player=None):
        return [r for r in self.rulings.values() if r[:3] == (kind, slug, player)]

    @property
    def closes(self):
        return [CLOSES, *(r.value for r in self.ruled("deadline"))][-1]

    def is_banned(self, player):
        return [False, *(r.value for r in self.ruled("ban", None, player))][-1]

    def new_grids(self, slug):
        return [r for r in self.ruled("key", slug) if r.value[1] in ("grid", "restart")]

    def is_right(self, who, at, text):
        good, was_good = {KEY}, []
        for change in self.ruled("key", who[0]):
            key, how = change.value
            if how in ("grid", "restart") and at < change.at:
                was_good.append(good)
            elif how == "only":
                was_good = [{key} if old == good else old for old in was_good]
            good = good | {key} if how == "also" else {key}
        accepted = at in [r.value for r in self.ruled("accept", *who)]
        return accepted or text in good.union(*was_good)

    def progress(self, who):
        """When they solved it, and the wrong keys that cost them, each with its time."""
        since, wrong = max((r.at for r in self.new_grids(who[0])), default=0), {}
        for at, text in self.entries.get(who, []):
            if self.is_right(who, at, text):
                return at, wrong
            if at > since:
                wrong.setdefault(text, at)
        return None, wrong

    def misses(self, who):
        """When each wrong key was sent. Deleting them buys no fresh guesses."""
        since = max((r.at for r in self.new_grids(who[0])), default=0)
        erased = [at for at in self.erased.get(who, []) if at >= since]
        return [*erased, *self.progress(who)[1].values()]

    def is_in_time(self, who, at):
        return at < self.closes

    def is_in_grace(self, who, at):
        """Too late, by an end that came in an outage or its grace, with a rank still at stake."""
        if self.is_in_time(who, at) or at >= min(self.public or inf, self.seen.get(who, inf) + 1):
            return False
        barred = self.ruled("void", who[0]) or self.is_banned(who[1]) or self.had_given_up(who, at)
        return not barred and any(self.is_in_time(who, a) and at <= b for a, b in self.graces)

    def see(self, who, now):
        self.seen.setdefault(who, now)

    def undo(self, number):
        ruled = self.rulings[number]
        if ruled in self.new_grids(ruled.puzzle):
            saw_it = [who for who, starts in self.starts.items() if starts[-1] > ruled.at]
            self.withdrawn |= {who for who in saw_it if who[0] == ruled.puzzle}
        del self.rulings[number]

    def start(self, who, now):
        if now < self.closes:
            self.withdrawn.discard(who)
            self.starts.setdefault(who, []).append(now)
        else:
            self.see(who, now)
            self.practising.add(who)

    def has_grid(self, who):
        since = max((r.at for r in self.new_grids(who[0])), default=0)
        return any(at > since for at in self.starts.get(who, [])) and who not in self.withdrawn

    def give_up(self, who, now):
        may = now < self.closes and self.has_grid(who) and self.result(who)[0] is None
        if may and not self.had_given_up(who, now):
            self.gave_up.setdefault(who, []).append(now)
        return may

    def had_given_up(self, who, then):
        since = max((r.at for r in self.new_grids(who[0]) if r.at < then), default=0)
        return any(since < at < then for at in self.gave_up.get(who, []))

    def answer(self, who, text, now):
        solved, wrong = self.progress(who)
        solved = solved or self.ruled("time", *who)
        started = self.has_grid(who)
        if now >= self.closes and (solved or not started or who in self.practising):
            return self.practise(who, text, now)
        if started and not solved and who in self.hinted:
            return self.practise(who, text, now)
        if solved and started:
            self.keep_in_reserve(who, text, now)
        if solved or not started:
            return "ALREADY_SOLVED" if solved else "refused"
        if text in wrong:
            return "REPEATED"
        misses = self.misses(who)
        if len(misses) >= 3 and now < max(misses) + min(30_000 * 2 ** (len(misses) - 3), HOUR):
            waits = now < self.closes or self.is_in_grace(who, now)
            return "TOO_SOON" if waits else self.practise(who, text, now)
        self.entries.setdefault(who, []).append((now, text))
        return "CORRECT" if self.is_right(who, now, text) else "WRONG"

    def keep_in_reserve(self, who, text, now):
        made = self.entries.get(who, [])
        set_at = [r.at for r in self.ruled("time", *who)][-1:]
        solved = min(self.progress(who)[0] or now, *set_at, self.closes - 1)
        if sum(at > solved for at, _ in made) < 3 and text not in dict(made).values():
            self.entries[who] = [*made, (now, text)]

    def practise(self, who, text, now):
        self.see(who, now)
        if not self.is_right(who, now, text):
            return "WRONG"
        self.practising.discard(who)
        return "CORRECT"

    def result(self, who):
        """The time, if any, and whether it is ranked."""
        solved, wrong = self.progress(who)
        if set_times := self.ruled("time", *who):
            ms = set_times[-1].value
            solved = min(solved or self.closes, set_times[-1].at, self.closes - 1)
        elif solved:
            ms = self.clock(who, solved) + 60_000 * len(wrong)
        else:
            return None, False
        barred = self.ruled("void", who[0]) or self.is_banned(who[1])
        if not set_times and self.had_given_up(who, solved):
            return ms, False
        if self.public and not set_times and solved >= self.public:
            return ms, False
        return ms, not barred and solved < min(self.closes, self.seen.get(who, self.closes))

    def clock(self, who, solved):
        restarts = [r.at for r in self.new_grids(who[0]) if r.value[1] == "restart"]
        restart = max((at for at in restarts if at < solved), default=0)
        starts = self.starts[who]
        began = next((at for at in starts if restart < at < solved), starts[0])
        outages = [r.value for r in self.ruled("credit")]
        cuts = sorted({began, solved, *(t for pair in outages for t in pair if began < t < solved)})
        pieces = pairwise(cuts)
        return sum(b - a for a, b in pieces if not any(x <= a and b <= y for x, y in outages))

    def table(self):
        rows = []
        for player in PLAYERS:
            times = [ms for ms, ranked in (self.result((s, player)) for s in PUZZLES) if ranked]
            rows += [(player, sum(map(points, times)), sum(times))] if times else []
        return sorted(rows, key=merit)


def points(ms):
    return next((p for limit, p in ((121, 150), (301, 130), (601, 115)) if ms < 1000 * limit), 100)


def merit(row):
    return -row[1], row[2], row[0]


def copy_keys(club, how):
    week = club.contest("week-1")
    if how == "extend":
        club.rule(rulings.Deadline(club.now + DAY), week)
    elif how in ("reload", "elsewhere"):
        fields = {"limit": week.terms.limit, "series": week.series if how == "reload" else "other"}
        week = club.open("again", [puzzle(slug) for slug in PUZZLES], **fields)
    before = club.board("week", week.slug).rows
    for slug, player in product(PUZZLES, (*PLAYERS, 4)):
        found = club.puzzle(f"{week.slug}/{slug}")
        if found.public is None:
            assert week.slug == "again"  # Its first grid was replaced before any answer was posted.
            assert club.puzzle(f"week-1/{slug}").sheet.fingerprint != found.sheet.fingerprint
            continue
        if how != "back-date":
            for each in (found, club.puzzle(f"week-1/{slug}")):
                assert not publicity.is_spent(club.db, each, club.now)
            club.start(player, found.id)
        club.wait(1)
        visit = club.visit(player, event=-club.now)
        sent = min(week.closes, found.public) - 1 if how == "back-date" else club.now
        with suppress(RefusedError):
            club.do(answering.answer, replace(visit, now=sent), found.id, found.sheet.key.canonical)
    assert club.board("week", week.slug).rows == before


class Contest(RuleBasedStateMachine):
    new_model, terms = Model, ()

    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.club = Club(open_database(Path(self.folder.name, "model.db")))
        self.club.open(puzzles=[puzzle(slug) for slug in PUZZLES], **dict(self.terms))
        self.model, self.sent = self.new_model(), []
        self.back_up()

    def teardown(self):
        self.club.db.close()
        self.folder.cleanup()

    @property
    def next_instant(self):
        self.club.wait(1)
        return self.club.now

    def record(self, number, kind, slug, player, value):
        self.model.rulings[number] = Ruled(kind, slug, player, value, self.club.now)

    def make(self, action, kind, slug=None, player=None, value=None):
        subject = self.club.puzzle(slug) if slug else self.club.contest()
        self.record(self.club.rule(action, subject, player), kind, slug, player, value)

    @initialize(
        pairs=st.lists(st.tuples(players, puzzles), min_size=3, max_size=6), awake=st.booleans()
    )
    def first_starts(self, pairs, awake):
        self.awake = awake
        for pair in pairs:
            self.start(*pair)

    @rule(player=players, slug=puzzles)
    def start(self, player, slug):
        self.model.start((slug, player), self.next_instant)
        self.club.start(player, slug)

    @rule(player=players, slug=puzzles, texts=st.lists(keys, min_size=1, max_size=5))
    def answer(self, player, slug, texts):
        for text in texts:
            expected = self.model.answer((slug, player), text, now := self.next_instant)
            try:
                outcome = self.club.answer(player, text, slug, event=now).outcome.name
            except RefusedError:
                outcome = "refused"
            assert outcome == expected

    @rule(player=players, slug=puzzles, texts=st.permutations(KEYS))
    def start_and_try_everything(self, player, slug, texts):
        self.start(player, slug)
        self.answer(player, slug, texts)

    @rule(player=players, slug=puzzles, texts=st.lists(keys, max_size=2))
    def give_up(self, player, slug, texts):
        may = self.model.give_up((slug, player), self.next_instant)
        with nullcontext() if may else pytest.raises(RefusedError):
            self.club.ask(player, finishing.give_up, slug)
        self.answer(player, slug, texts)

    @rule(player=players, slug=puzzles, after_the_close=st.booleans(), key=keys)
    def take_a_hint(self, player, slug, after_the_close, key):
        """Only where nothing can rank; and then no solve is stored, or goes unmarked."""
        if after_the_close:
            self.tick(to_the_close=True)
        now, model, who = self.next_instant, self.model, (slug, player)
        may = model.public is not None and now >= model.closes
        with nullcontext() if may else pytest.raises(RefusedError):
            self.club.ask(player, hints.give, hints.Guide(self.club.puzzle(slug), b"", False, 0))
        if may:
            model.see(who, now)
            model.hinted.add(who)
            with self.club.db.savepoint(keep=False):
                verdict = self.club.answer(player, key, slug)
                assert verdict.practice
                assert verdict.hinted == model.is_right(who, now, key)

    def any_entry(self, data):
        entries = [(who, *entry) for who, made in self.model.entries.items() for entry in made]
        return data.draw(st.sampled_from(entries))

    @precondition(lambda self: self.model.entries)
    @rule(data=st.data())
    def deliver_an_entry_again(self, data):
        (slug, player), at, text = self.any_entry(data)
        self.club.answer(player, text, slug, now=at, event=at)

    @precondition(lambda self: self.model.entries)
    @rule(data=st.data())
    def accept(self, data):
        who, at, _ = self.any_entry(data)
        if at not in [r.value for r in self.model.ruled("accept", *who)]:
            self.model.see((who[0], OLGA), self.next_instant)
            self.make(rulings.Accept(at), "accept", *who, at)

    @rule(slug=puzzles, key=keys, how=st.sampled_from(["also", "only", "grid", "restart"]))
    def change_key(self, slug, key, how):
        self.model.see((slug, OLGA), now := self.next_instant)
        if how in ("also", "only"):
            self.make(rulings.AddKey(key, how == "only"), "key", slug, None, (key, how))
        else:
            corrected = puzzle(key=key, fingerprint=str(now))
            number = self.club.replace(corrected, how == "restart", slug)
            self.record(number, "key", slug, None, (key, how))

    @rule(slug=puzzles, player=players, kind=st.sampled_from(["void", "ban", "time"]))
    def other_ruling(self, slug, player, kind):
        now, banned = self.next_instant, self.model.is_banned(player)
        if kind == "void" and not self.model.ruled("void", slug):
            self.make(rulings.Void(), kind, slug)
        elif kind == "ban":
            action = rulings.Reinstate() if banned else rulings.Disqualify()
            self.make(action, kind, None, player, not banned)
        elif kind == "time":
            self.make(rulings.SetTime(now % 700_001), kind, slug, player, now % 700_001)

    @rule(lengths=st.sets(st.integers(1000, 200_000), min_size=1, max_size=2))
    def stored_credit(self, lengths):
        now = self.next_instant
        for outage in ((now - length, now - length // 3) for length in sorted(lengths)):
            if outage not in [r.value for r in self.model.ruled("credit")]:
                self.make(rulings.Credit(*outage), "credit", value=outage)

    @rule(player=players, slug=puzzles, seconds=st.sampled_from([2, 1000]), late=st.booleans())
    def outage(self, player, slug, seconds, late):
        """It moves no clock and no close. What it made late is kept, and ranks nobody."""
        club, model, who = self.club, self.model, (slug, player)
        club.now = max(club.now, (model.closes - 3000) * late)
        self.start(player, slug)
        gone, before = self.next_instant, model.result(who)[0]
        club.do(installation.note_beat, gone, 0)
        club.wait(seconds)
        club.do(heartbeat.beat, club.now, lost=True)
        club.db.change("UPDATE installation SET heartbeat = NULL")  # Or any wait is a silence.
        club.db.change("DELETE FROM conversations")  # They have been read.
        model.graces.append((gone, until := club.now + max(seconds, 300) * 1000))
        self.answer(player, slug, [KEY])
        if before is None and not club.contest().is_sealed and model.result(who)[0] is not None:
            kept = model.result(who)[1] or model.is_in_grace(who, club.now)
            assert club.result(player, slug).is_kept == kept
        club.now = until + 1

    @rule(player=players, slug=puzzles, seconds=st.integers(1, 700))
    def solve(self, player, slug, seconds):
        self.start(player, slug)
        self.wait(seconds)
        latest = [KEY, *(r.value[0] for r in self.model.ruled("key", slug))][-1]
        self.answer(player, slug, [KEY, latest])

    @rule(seconds=st.sampled_from([200, 5, 9000]), after_the_close=st.booleans())
    def move_deadline(self, seconds, after_the_close):
        self.tick(after_the_close)
        closes = self.next_instant + seconds * 1000
        self.make(rulings.Deadline(closes), "deadline", value=closes)
        self.tick(to_the_close=False)

    @precondition(lambda self: self.model.rulings)
    @rule(data=st.data())
    def undo(self, data):
        number = data.draw(st.sampled_from(list(self.model.rulings)))
        self.club.wait(1)
        self.club.undo(number)
        self.model.undo(number)

    @rule(slug=puzzles, player=players, deleting=st.booleans())
    def preview_or_delete(self, slug, player, deleting):
        now, model = self.next_instant, self.model
        if not deleting:
            self.club.ask(OLGA, loading.preview, slug)
            model.see((slug, OLGA), now)
            return
        self.club.do(privacy.delete, player, now)
        for who in ((each, player) for each in PUZZLES):
            if model.progress(who)[1] and not model.public:
                model.erased[who] = [max(model.misses(who))] * len(model.misses(who))
            if model.starts.pop(who, None) or model.ruled("time", *who) or model.is_banned(player):
                model.seen[who] = 0
            model.entries.pop(who, None)
            model.gave_up.pop(who, None)
            model.practising.discard(who)
            model.hinted.discard(who)
        model.rulings = {n: r for n, r in model.rulings.items() if r.player != player}

    @rule(seconds=st.sampled_from([29, 100, 400]))
    def wait(self, seconds):
        self.club.wait(seconds)

    @rule()
    def restart(self):
        self.club.db.close()
        self.club.db = open_database(Path(self.folder.name, "model.db"))

    @rule()
    def back_up(self):
        backups.copy(Path(self.folder.name, "model.db"), Path(self.folder.name, "backup.db"))

    @precondition(lambda self: self.model.public)
    @rule(how=st.sampled_from(["back-date", "extend", "reload", "elsewhere", "restore"]))
    def everyone_copies_the_keys(self, how):
        """However the contest is brought back, that ranks nobody. It is all rolled back."""
        now, club = self.next_instant, self.club
        if how == "restore":
            path = Path(self.folder.name, f"restored-{now}.db")
            restoring.restore(Path(self.folder.name, "backup.db"), path, now)
            with closing(open_database(path)) as db:
                restored = Club(db, now=now)
                restored.do(recovery.resume, now)
                seen = recovery.Sighting(self.model.public, club.puzzle().id, has_key=True)
                restored.do(recovery.notice, club.guild, [seen], now)
                copy_keys(restored, "extend")
        else:
            with club.db.savepoint(keep=False):
                copy_keys(Club(club.db, now=now), how)

    @rule(player=players)
    def play_a_daily_series_beside_it(self, player):
        """Neither series shows in the other's tables or streaks. It is all rolled back."""
        with self.club.db.savepoint(keep=False):
            club = Club(self.club.db, now=self.next_instant)
            club.open("day", [puzzle("today")], series="daily", closes=club.now + 5000)
            club.solve(player, 1, "today")
            club.go_to(club.now + 5000)
            closed, table = club.now >= self.model.closes, self.model.table()
            for name, expected in (("main", table * closed), ("daily", [(player, 150, 1000)])):
                board = club.ask(OLGA, standings.board, standings.Scope.SEASON, None, 0, name)
                assert [(row.player, row.score, row.ms) for row in board.rows] == expected
            for each in PLAYERS:
                ranked = any(
                    r and r.is_kept for r in (club.result(each, f"week-1/{s}") for s in PUZZLES)
                )
                assert club.ask(each, streaks.of_contests, each, "main") == ranked
                assert club.ask(each, streaks.of_days, each, "daily") == (each == player)

    @rule(to_the_close=st.booleans())
    def tick(self, to_the_close):
        club = self.club
        club.go_to(max(club.now, self.model.closes if to_the_close else OPENS))
        closed, due = club.now >= self.model.closes, club.deliver()
        self.sent += due
        if "answers" in due:
            self.model.public = self.model.public or club.now
        assert Counter(self.sent)["opening"] == 1
        assert ("results" in self.sent) if closed else not {"results", "answers"} & set(due)
        for scope in ("season", "all-time"):
            assert self.rows(scope) == (self.model.table() if closed else [])
        ratings = club.scores("rating")
        with club.db.savepoint(keep=False):
            history.reopen(club.db, club.contest())
            club.go_to(club.now)
            assert club.scores("rating") == ratings

    def rows(self, scope):
        return [(row.player, row.score, row.ms) for row in self.club.board(scope).rows]

    @invariant()
    def standings_agree(self):
        assert self.rows("week") == self.model.table()
        for slug, player in product(PUZZLES, PLAYERS):
            found = self.club.result(player, slug)
            stored = (found.ms, found.counts) if found else (None, False)
            assert stored == self.model.result((slug, player))
        spent = self.model.public is not None and self.club.now >= self.model.closes
        assert publicity.is_spent(self.club.db, self.club.puzzle(), self.club.now) == spent
        if self.awake:
            self.tick(to_the_close=False)


TestContest = Contest.TestCase
TestContest.settings = settings(
    max_examples=RUNS,
    stateful_step_count=40,
    derandomize=True,
    database=None,
    # Shrinking a failure takes many minutes.
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
