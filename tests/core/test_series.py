import shutil
from contextlib import closing
from itertools import pairwise

import pytest

from bot.core.calendar import autopilot, loading, schedule, timeline
from bot.core.errors import RefusedError
from bot.core.playing import privacy
from bot.core.ranking import rewards, standings, streaks
from bot.core.ranking.standings import Scope
from bot.core.record import contests, outbox, series, servers
from bot.core.storage.database import Presets, connect
from bot.core.times import DAY, HOUR, WEEK, local
from tests.core.club import ANN, BEN, CLOSES, OLGA, OPENS, Club
from tests.core.made_up import at, contest, puzzle
from tests.fixtures.make_database import FOLDER


@pytest.fixture
def club(club):
    club.now -= HOUR
    club.configure(channel=1)
    return club


def set_up(club, name="daily", **choices):
    return club.ask(OLGA, schedule.set_up_series, name, choices)


def queue(club, slug, home="daily", size=1, **fields):
    puzzles = [puzzle(f"{slug}-{n}") for n in range(1, size + 1)]
    return club.load(contest(slug, puzzles, series=home, **fields))


def openings(club, slug):
    return [p.opens for p in contests.puzzles_of(club.db, club.contest(slug))]


def warnings(club):
    club.do(timeline.warn_of_empty_weeks, timeline.empty_weeks(club.db, club.now), club.now)
    return [post["text"] for post in club.owed("alert") if "series daily for" in post["text"]]


def board(club, scope, name):
    found = club.ask(OLGA, standings.board, Scope(scope), None, 0, name)
    return found.title, [(row.player, row.score) for row in found.rows]


def test_an_event_in_one_series_does_not_put_off_another(club):
    queue(club, "week", None)
    weekend = {"opens": OPENS + 4 * DAY, "closes": OPENS + 6 * DAY}
    queue(club, "gala", "events", **weekend)
    queue(club, "day")
    assert dict(club.queue()) == {"week": OPENS, "day": OPENS, "gala": weekend["opens"]}


@pytest.mark.parametrize(
    ("name", "dates", "slot", "length"),
    [
        ("daily", {}, "daily", DAY),
        ("daily", {"opens": OPENS}, "daily", DAY),
        ("juniors", {}, "weekly", WEEK),
        ("gala", {"opens": OPENS}, "none", WEEK),
    ],
)
def test_a_file_makes_the_series_that_it_names_and_says_so(club, name, dates, slot, length):
    club.configure(penalty=5000, autopilot=True, winner_role=7, ping_role=8)
    loaded = club.do(loading.load, club.guild, contest(series=name, **dates), club.now)
    assert (loaded.contest.opens, loaded.contest.closes) == (OPENS, OPENS + length)
    assert f"no series {name}, so I made it" in loaded.news
    assert [post["text"] for post in club.owed("alert")] == [loaded.news]
    made = series.named(club.db, club.guild, name.upper()).settings
    assert (made.slot, made.channel, made.penalty) == (slot, 1, 5000)
    assert (made.autopilot, made.winner_role, made.ping_role) == (False, None, None)


def test_a_series_with_no_slot_wants_dates(club):
    assert set_up(club, "juniors", weekday=2).settings.slot == "weekly"
    set_up(club, "events")
    with pytest.raises(RefusedError, match="need dates"):
        queue(club, "gala", "events")
    queue(club, "gala", None)
    with pytest.raises(RefusedError, match="need dates"):
        club.ask(OLGA, schedule.move, "gala", 1, "events")
    assert club.ask(OLGA, schedule.reschedule, "gala", CLOSES, None, "events").series == "events"


def test_a_daily_queue_gives_each_puzzle_a_day_and_leaves_no_gap(club):
    queue(club, "special", opens=OPENS + 2 * DAY, closes=OPENS + 3 * DAY)
    queue(club, "one")
    queue(club, "three", size=3)
    queue(club, "pair", size=2, release="together")
    assert openings(club, "one") == [OPENS]
    assert openings(club, "pair") == [OPENS + DAY] * 2
    assert openings(club, "three") == [OPENS + n * DAY for n in (3, 4, 5)]
    assert club.contest("three").closes == OPENS + 6 * DAY


@pytest.mark.parametrize("change", ["2027-03-27", "2027-10-30"])
def test_days_follow_the_wall_clock_through_a_change(club, change):
    club.now = at(f"{change} 00:00") - DAY
    club.configure(timezone="Europe/Berlin")
    set_up(club, time="08:00")
    days = [queue(club, f"day-{n}") for n in range(4)]
    assert {f"{local(day.opens, 'Europe/Berlin'):%H:%M}" for day in days} == {"08:00"}
    assert all(day.closes == after.opens for day, after in pairwise(days))
    assert sum(day.closes - day.opens != DAY for day in days) == 1


def test_each_series_keeps_its_own_slot_and_defaults(club):
    set_up(club, points=10)
    queue(club, "day"), queue(club, "week", None)
    club.configure(time="20:00", points=70, penalty=0)
    day, week = club.contest("day"), club.contest("week")
    assert (day.opens, day.terms.points, day.terms.penalty) == (OPENS, 10, 0)
    assert (week.opens, week.terms.points) == (OPENS + 2 * HOUR, 70)


def test_a_contest_moves_between_queues(club):
    set_up(club)
    queue(club, "first", None, size=2), queue(club, "second", None)
    club.ask(OLGA, schedule.move, "first", 1, "daily")
    assert (openings(club, "first"), openings(club, "second")) == ([OPENS, OPENS + DAY], [OPENS])


def test_puzzles_added_in_chat_take_a_day_each(club):
    set_up(club)
    added = [club.ask(OLGA, loading.add_puzzle, puzzle(n), None, "daily") for n in "ab"]
    assert [(p.contest.slug, p.opens) for p in added] == [
        ("daily-1", OPENS),
        ("daily-2", OPENS + DAY),
    ]


def test_organisers_are_warned_days_before_the_queue_runs_dry_and_are_not_nagged(club):
    queue(club, "five", size=5)
    counts = []
    for day in range(9):
        club.go_to(OPENS + day * DAY + HOUR)
        counts.append(len(warnings(club)))
    assert counts == [0, 0, 1, 1, 2, 2, 2, 2, 2]
    assert outbox.when(OPENS + 5 * DAY) in warnings(club)[0]


def test_a_week_that_is_short_of_puzzles_runs_dry_before_its_close(club):
    days = [puzzle(f"p{n}", opens=OPENS + n * DAY) for n in range(2)]
    club.load(contest("short", days, series="daily", opens=OPENS, closes=CLOSES))
    [text] = warnings(club)
    assert outbox.when(OPENS + 2 * DAY) in text


def test_autopilot_fills_each_series_and_gives_way_only_in_its_own(club):
    set_up(club, autopilot=True)
    club.configure(autopilot=True)
    for turn, vacancy in enumerate(autopilot.wanting(club.db, club.now)):
        club.do(autopilot.fill, vacancy, [puzzle(f"p{turn}")], club.now)
    assert autopilot.wanting(club.db, club.now) == []
    assert club.queue() == [("auto-2027-01-04", OPENS), ("daily-2027-01-04", OPENS)]
    queue(club, "mine")
    assert club.queue() == [("auto-2027-01-04", OPENS), ("mine", OPENS)]


def test_seasons_totals_and_roles_are_kept_apart(club):
    set_up(club, season_weeks=2, winner_role=22)
    club.configure(winner_role=11)
    queue(club, "week", None)
    for day in range(3):
        queue(club, f"day{day}")
    for day in range(3):
        club.go_to(OPENS + day * DAY)
        club.solve(ANN, 10, f"day{day}-1")
    club.solve(BEN, 10, "week-1")
    assert club.board().title == "Week"
    assert board(club, "week", "daily") == ("Day2", [(ANN, 150)])
    club.go_to(CLOSES)
    assert board(club, "season", None) == ("Season 1: best 8 weeks", [(BEN, 150)])
    assert board(club, "season", "daily") == ("daily · Season 2: best 2 contests", [(ANN, 150)])
    assert board(club, "all-time", "daily")[1] == [(ANN, 450)]
    assert board(club, "all-time", None)[1] == [(ANN, 450), (BEN, 150)]
    assert rewards.role_changes(club.db, club.guild, club.now)[0] == {(11, BEN), (22, ANN)}


def test_a_key_published_in_one_series_ranks_in_no_other(club):
    club.load(contest("day", [puzzle()], series="daily"))
    club.load(contest("week", [puzzle()]))
    club.go_to(OPENS)
    club.deliver()
    club.go_to(OPENS + DAY)
    club.deliver()
    assert not club.solve(ANN, 10, "week/monday").result.counts
    assert club.scores("week", "week") == []


def test_a_channel_that_fails_holds_up_only_its_own_series(club):
    queue(club, "day"), queue(club, "week", None)
    club.go_to(OPENS)
    public = outbox.Queue(club.guild, public=True)
    first = outbox.next_in(club.db, public, club.now)
    club.do(outbox.failed, first, club.now, "No rights")
    assert outbox.next_in(club.db, public, club.now).contest not in (None, first.contest)


def test_a_role_is_pinged_once_for_each_opening(club):
    set_up(club, ping_role=9)
    club.load(contest(puzzles=[puzzle(n) for n in "abcd"], series="daily", closes=OPENS + 2 * DAY))
    club.go_to(club.now)
    club.go_to(OPENS + DAY)
    pinged = []
    while post := outbox.next_in(club.db, outbox.Queue(club.guild, True), club.now):
        pinged += [post.kind] * (series.role_to_ping(club.db, post) == 9)
        club.do(outbox.sent, post, 1)
    assert pinged == ["opening", "card"]


def test_a_series_from_the_config_can_be_changed_but_not_removed(club):
    club.db.presets = Presets(series={club.guild: {"daily": {"time": "08:00", "channel": 2}}})
    assert queue(club, "day").opens == OPENS + 14 * HOUR
    assert set_up(club, time="09:00").settings.channel == 2
    assert club.contest("day").opens == OPENS + 15 * HOUR
    with pytest.raises(RefusedError, match="config"):
        club.ask(OLGA, series.remove, "daily")
    club.do(servers.note_removal, club.guild)
    assert series.running(club.db) == []


def test_only_an_unused_series_is_removed_and_their_number_is_limited(club):
    queue(club, "day")
    for n in range(series.MAX_SERIES - 2):
        set_up(club, f"s{n}")
    with pytest.raises(RefusedError, match="12 series"):
        set_up(club, "more")
    with pytest.raises(RefusedError, match="has contests"):
        club.ask(OLGA, series.remove, "daily")
    club.ask(OLGA, series.remove, "s0")
    assert "s0" not in series.names(club.db, club.guild)


def test_no_series_may_give_out_the_organisers_role(club):
    set_up(club, ping_role=9)
    with pytest.raises(RefusedError, match="gives this role to players"):
        club.configure(organiser_role=9)


def test_a_players_export_names_the_series_and_deletion_ends_their_streak(club):
    queue(club, "day")
    club.go_to(OPENS)
    club.solve(ANN, 10, "day-1")
    club.go_to(OPENS + DAY)
    assert [row["series"] for row in privacy.export(club.db, ANN)["results"]] == ["daily"]
    assert club.ask(ANN, streaks.of_days, ANN, "daily") == 1
    club.do(privacy.delete, ANN, club.now)
    assert club.ask(ANN, streaks.of_days, ANN, "daily") == 0
    assert board(club, "season", "daily")[1] == board(club, "all-time", "daily")[1] == []


def test_a_server_of_the_first_release_is_one_main_series_and_can_add_another(tmp_path):
    with closing(connect(shutil.copy(FOLDER / "first-release.db", tmp_path / "club.db"))) as db:
        club = Club(db, now=CLOSES + 2 * HOUR)
        [main] = series.all_of(db, club.guild)
        assert (main.name, main.settings.slot) == ("main", "weekly")
        before = club.queue(), club.scores("season"), club.scores("week", "week-1")
        assert all(before)
        day = queue(club, "day")
        rest = [each for each in club.queue() if each[0] != day.slug]
        assert (rest, club.scores("season"), club.scores("week", "week-1")) == before
