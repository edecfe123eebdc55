"""Practice puzzles and races, beside a contest that must not notice them."""

from dataclasses import replace
from itertools import count

import pytest

from bot.core.calendar import hints, recovery, schedule
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.playing import finishing, privacy, progress, races, solo, starting, unaddressed
from bot.core.playing.races import Phase
from bot.core.playing.verdict import Outcome
from bot.core.record import games, lookup
from bot.core.record.contests import Origin
from bot.core.repairs import heartbeat, overview
from bot.core.storage import installation
from bot.core.times import DAY, HOUR, MINUTE, SECOND
from tests.core.club import ANN, BEN, CAT, DAN, OLGA
from tests.core.made_up import KEY, puzzle

CHANNEL, EVE = 77, 987_654_321_987_654_321
_grids = count()


def stocked(club):
    made = puzzle("cave", title="", difficulty="easy", fingerprint=f"fresh {next(_grids)}")
    return club.do(games.add_to_stock, "cave", made)


def practise(club, player=ANN):
    which = club.ask(player, solo.deal, stocked(club)).id
    club.start(player, which)
    return which


def lobby(club, *players, channel=CHANNEL):
    race, _ = club.ask(players[0], races.open_lobby, stocked(club), channel)
    for player in players:
        club.ask(player, races.join, race)
    return race


def under_way(club, *players):
    race = lobby(club, *players)
    club.ask(players[0], races.start, race)
    club.go_to(club.now + races.COUNTDOWN)
    return race, standing(club, race).game.puzzle.id


def standing(club, race):
    club.go_to(club.now)
    return races.standing(club.db, race, club.now)


def table(club, race):
    racers = standing(club, race).racers
    return [(r.name, r.result and r.result.ms, r.rating and r.rating[1] > 0) for r in racers]


def test_a_best_time_is_of_a_first_solve_without_help(club):
    def solve(seconds, which=None):
        which = which or practise(club)
        club.wait(seconds)
        return club.answer(ANN, which=which).best

    assert [solve(90), solve(120), solve(80)] == [90_000, 90_000, 80_000]
    latest, *_ = games.entered_by(club.db, ANN, Origin.PRACTICE)
    club.start(ANN, again := games.game_of(club.db, latest).puzzle.id)
    assert solve(1, again) == 80_000
    club.ask(ANN, progress.review, reviewed := practise(club))
    assert solve(1, reviewed) == 80_000
    helped = practise(club)
    club.ask(ANN, hints.give, hints.Guide(club.ask(ANN, lookup.puzzle_for, helped), b"", False, 0))
    assert solve(1, helped) == 80_000


def test_a_practice_key_sent_twice_is_not_charged_to_a_contest(club):
    club.open("week-1", [puzzle(key="1,1")])
    club.start(ANN)
    club.answer(ANN, which=practise(club))
    assert isinstance(club.ask(ANN, unaddressed.answer, KEY), unaddressed.Unclear)
    assert club.result(ANN).wrong == 0


def test_a_game_is_for_its_players_alone_and_a_race_from_its_opening(club):
    private, race = practise(club), lobby(club, ANN, OLGA)
    secret, in_stock = (
        standing(club, race).game.puzzle.id,
        games.game_of(club.db, stocked(club)).puzzle.id,
    )

    def is_refused(player, which):
        for work in (starting.start, progress.review):
            with pytest.raises(RefusedError, match="no such puzzle"):
                club.ask(player, work, which)

    for player, which in [(BEN, private), (OLGA, private), (ANN, secret), (ANN, in_stock)]:
        is_refused(player, which)
    club.ask(ANN, races.start, race)
    club.wait(races.COUNTDOWN / SECOND - 0.001)
    is_refused(ANN, secret)
    club.wait(0.001)
    is_refused(BEN, secret)
    is_refused(OLGA, secret)  # As an organiser
    club.start(ANN, secret)
    for work in (progress.review, hints.guide):
        with pytest.raises(RefusedError):
            club.ask(ANN, work, secret)


def test_a_race_has_one_clock_and_ends_when_all_are_done(club):
    race, which = under_way(club, ANN, BEN, CAT)
    for player in (ANN, BEN, CAT):
        club.wait(10)
        club.start(player, which)
    club.answer(ANN, "1,1", which)
    club.answer(ANN, which=which)
    club.wait(10)
    assert club.ask(BEN, unaddressed.answer, KEY).outcome is Outcome.CORRECT
    assert standing(club, race).phase is Phase.RUNNING
    club.ask(CAT, finishing.give_up, which)
    assert standing(club, race).phase is Phase.OVER
    assert table(club, race) == [("P3", 40_000, True), ("P2", 90_000, True), ("P4", None, False)]
    assert not results.rejudge(club.db, standing(club, race).game.puzzle)
    club.wait(1)
    assert club.ask(DAN, progress.review, which).key == KEY


def test_ratings_build_up_and_leave_out_whoever_never_saw_the_grid(club):
    ratings = []
    for _ in range(2):
        race, which = under_way(club, ANN, BEN, CAT)
        club.start(BEN, which)
        failed_upload = club.start(CAT, which, event=1).puzzle
        club.ask(CAT, starting.withdraw, failed_upload, event=1)
        club.solve(ANN, 30, which)
        club.go_to(club.now + 20 * MINUTE + 5 * SECOND)
        assert table(club, race) == [("P2", 30_000, True), ("P3", None, False), ("P4", None, None)]
        ratings.append(standing(club, race).racers[0].rating)
        club.go_to(club.now + 2 * DAY)
    assert ratings[1][0] == ratings[0][0] + ratings[1][1] == 1000 + ratings[0][1] + ratings[1][1]


def test_an_outage_over_the_end_costs_no_rating(club):
    race, which = under_way(club, ANN, BEN)
    club.start(BEN, which)
    club.solve(ANN, 30, which)
    club.do(heartbeat.beat, club.now)
    club.wait(21 * 60)
    club.do(heartbeat.beat, club.now)
    assert standing(club, race).phase is Phase.RUNNING
    assert club.answer(BEN, which=which).result.is_kept
    assert [racer.rating[1] >= 0 for racer in standing(club, race).racers] == [True, True]


def test_who_may_start_and_when_a_lobby_lapses(club):
    race = lobby(club, ANN)
    for player, why in [(ANN, "two players"), (BEN, "Join")]:
        with pytest.raises(RefusedError, match=why):
            club.ask(player, races.start, race)
    club.ask(BEN, races.join, race)
    with pytest.raises(RefusedError, match="two minutes"):
        club.ask(BEN, races.start, race)
    assert club.ask(CAT, races.lobby_in, CHANNEL) == race
    club.wait(30)
    assert not club.ask(CAT, races.lobby_in, CHANNEL)  # It was never posted.
    club.go_to(club.now + races.LOBBY)
    assert standing(club, race).phase is Phase.LAPSED
    with pytest.raises(RefusedError, match="is over"):
        club.ask(ANN, races.start, race)


def test_a_server_limits_its_races(club):
    for channel in range(races.MOST_AT_ONCE):
        lobby(club, ANN, channel=channel)
    for choices, why in [({}, "are on"), ({"race_channel": 1}, "held"), ({"races": False}, "off")]:
        club.configure(**choices)
        with pytest.raises(RefusedError, match=why):
            lobby(club, ANN)


def test_games_leave_no_mark_on_contests(club, week):
    club.configure(threads=True)
    club.solve(ANN, 100)
    club.go_to(week.closes)
    club.open("week-2")
    club.deliver()

    def seen():
        asked = [
            (progress.listing,),
            (progress.next_opening,),
            (lambda *who: replace(progress.stats(*who, ANN), race_rating=0, practice_bests={}),),
            (lookup.suggest_puzzles, "", 25),
            (lookup.suggest_contests, "", 25),
            (overview.overview,),
        ]
        tables = ("finishes", "careers", "publications")
        return (
            [club.ask(player, *each) for each in asked for player in (ANN, OLGA)],
            [club.scores(scope) for scope in ("week", "season", "all-time", "rating")],
            [list(map(tuple, club.db.rows(f"SELECT * FROM {name}"))) for name in tables],
            club.queue(),
            club.owed(),
        )

    before = seen()
    stocked(club)
    race, which = under_way(club, ANN, BEN)
    lobby(club, CAT)
    club.do(schedule.arrange_all, club.now)
    club.solve(ANN, 1, which)
    club.start(BEN, which)
    assert club.answer(BEN, "1,1", which).event is None  # Nothing to claim
    club.do(heartbeat.beat, club.now)
    club.do(heartbeat.beat, club.now, lost=True)
    club.answer(ANN, which=practise(club))
    assert seen() == before
    club.go_to(club.now + 2 * HOUR)
    assert standing(club, race).phase is Phase.OVER
    assert seen() == before
    club.do(installation.set_restored, True)
    club.do(recovery.resume, club.now)
    assert {post["contest"] for post in club.owed()} <= {None, club.contest("week-2").id}


def test_what_is_stored_is_bounded_and_then_forgotten(club, monkeypatch):
    monkeypatch.setattr(games, "MOST_STORED", 8)
    monkeypatch.setattr(games, "MOST_IN_STOCK", 2)
    for _ in range(7):
        practise(club)
    assert len(games.entered_by(club.db, ANN, Origin.PRACTICE)) == solo.KEPT_FOR_A_PLAYER
    assert len(unaddressed.running(club.db, club.visit(ANN))) == 1
    race, which = under_way(club, ANN, BEN)
    for player in range(100, 120):
        club.wait(1)
        practise(club, player)
    assert club.db.value("SELECT count(*) FROM contests") == 8 + 1
    assert club.solve(BEN, 5, which).result.counts
    club.go_to(club.now + HOUR)
    assert standing(club, race).phase is Phase.OVER
    club.go_to(club.now + games.KEPT)
    tables = club.db.column("SELECT name FROM sqlite_master WHERE type = 'table'")
    left = {name for name in tables if club.db.value(f"SELECT 1 FROM {name}")}
    assert left == {"installation", "sqlite_sequence", "names"}
    for _ in range(5):
        stocked(club)
    assert games.stock(club.db) == {"cave": 2}


def test_deletion_takes_a_name_off_a_lobbys_post(club):
    race = lobby(club, EVE, BEN)
    shown = standing(club, race).game.changes
    club.do(privacy.delete, EVE, club.now)
    assert table(club, race) == [("P3", None, None)]
    assert standing(club, race).game.changes > shown


def test_export_and_deletion_cover_games(club):
    _, which = under_way(club, EVE, BEN)
    club.solve(EVE, 30, which)
    club.solve(BEN, 30, which)
    club.go_to(club.now)
    club.solve(EVE, 30, practise(club, EVE))
    data = privacy.export(club.db, EVE)
    parts = ("results", "attempts", "entrants", "best_times", "race_ratings")
    assert [len(data[part]) for part in parts] == [1, 1, 2, 1, 1]
    assert data["results"][0]["guild"] == str(club.guild)
    club.do(privacy.delete, EVE, club.now)
    club.go_to(club.now)
    assert not [line for line in club.db.iterdump() if str(EVE) in line]
