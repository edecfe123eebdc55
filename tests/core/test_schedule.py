from itertools import islice, pairwise

import pytest

from bot.core import slots
from bot.core.calendar import autopilot, schedule
from bot.core.errors import RefusedError
from bot.core.record import contests, rulings
from bot.core.settings import Settings
from bot.core.storage.database import Presets
from bot.core.times import DAY, HOUR, WEEK, local
from tests.core.club import ANN, CLOSES, OLGA, OPENS
from tests.core.made_up import at, contest, puzzle

BERLIN = "Europe/Berlin"


@pytest.fixture
def queued(club):
    for slug in "abc":
        club.load(contest(slug))


def weeks_ahead(club):
    return {slug: (opens - OPENS) / WEEK for slug, opens in club.queue()}


def openings(club, slug, zone="UTC"):
    puzzles = contests.puzzles_of(club.db, club.contest(slug))
    return [f"{local(p.opens, zone):%a %H:%M}" for p in puzzles]


@pytest.mark.parametrize(
    ("zone", "since", "hours"),
    [
        (BERLIN, "2027-03-16", [168, 167, 168]),
        ("America/New_York", "2027-10-26", [168, 169, 168]),
        ("Australia/Lord_Howe", "2027-03-23", [168, 168.5, 168]),
    ],
)
def test_slots_follow_the_wall_clock(zone, since, hours):
    weeks = list(islice(slots.weeks(Settings(timezone=zone), at(since)), 3))
    assert [(week.closes - week.opens) / HOUR for week in weeks] == hours
    assert {f"{local(week.opens, zone):%a %H:%M}" for week in weeks} == {"Mon 18:00"}


@pytest.mark.parametrize(
    ("since", "expected"),
    [
        ("2027-03-22", ["21 01:30", "28 01:30", "04 00:30"]),
        ("2027-10-25", ["24 00:30", "31 00:30", "07 01:30"]),
    ],
)
def test_a_slot_in_the_skipped_or_doubled_hour_happens_once(since, expected):
    weeks = slots.weeks(Settings(timezone=BERLIN, weekday=6, time="02:30"), at(since))
    assert [f"{local(week.opens, 'UTC'):%d %H:%M}" for week in islice(weeks, 3)] == expected


def test_undated_contests_take_the_free_slots_around_dated_ones(club, queued):
    club.load(contest("dated", opens=OPENS + 2 * WEEK))
    club.load(contest("standing", opens=OPENS, closes=OPENS + 500 * WEEK))
    assert weeks_ahead(club) == {"standing": 0, "a": 1, "dated": 2, "b": 3, "c": 4}
    assert schedule.next_empty_week(club.db, club.guild, club.now).opens == OPENS + 5 * WEEK


def test_move_reschedule_and_remove(club, queued):
    club.ask(OLGA, schedule.move, "c", 1)
    assert weeks_ahead(club) == {"c": 1, "a": 2, "b": 3}
    club.ask(OLGA, schedule.reschedule, "c", OPENS + 6 * WEEK, None)
    assert weeks_ahead(club) == {"a": 1, "b": 2, "c": 6}
    club.ask(OLGA, schedule.remove, "a")
    club.ask(OLGA, schedule.move, "c", 99)
    assert weeks_ahead(club) == {"b": 1, "c": 2}
    with pytest.raises(RefusedError, match="after the opening"):
        club.ask(OLGA, schedule.reschedule, "b", OPENS + DAY, OPENS)


def test_a_new_slot_moves_the_queue_but_not_the_open_contest(club, week, queued):
    club.configure(weekday=1, time="09:00")
    assert club.queue()[:2] == [("week-1", OPENS), ("a", at("2027-01-12 09:00"))]
    assert club.contest("week-1").closes == CLOSES


@pytest.mark.parametrize("weekday", range(7))
@pytest.mark.parametrize("time", ["09:00", "21:00"])
def test_weeks_follow_each_other_when_the_slot_moves(club, week, queued, weekday, time):
    club.load(contest("dated", opens=OPENS + 3 * WEEK))
    club.configure(weekday=weekday, time=time)
    weeks = contests.unclosed(club.db, club.guild, club.now)
    for one, after in pairwise(weeks):
        assert 0 <= after.opens - one.closes < 4 * DAY
    club.go_to(CLOSES - 1)
    club.do(schedule.arrange_all, club.now)
    assert contests.unclosed(club.db, club.guild, club.now) == weeks


def test_autopilot_follows_the_open_week_when_the_slot_moves(club, week):
    club.go_to(CLOSES - 2 * DAY)
    club.configure(weekday=4, autopilot=True, channel=1)
    assert not autopilot.wanting(club.db, club.now)
    club.go_to(CLOSES - DAY)
    club.do(autopilot.fill, *autopilot.wanting(club.db, club.now), [puzzle("new")], club.now)
    [_, made] = contests.unclosed(club.db, club.guild, club.now)
    assert (made.opens, made.closes) == (CLOSES, CLOSES + 4 * DAY)
    assert not autopilot.wanting(club.db, club.now)


def test_the_queue_follows_a_change_to_the_host_s_settings(club, queued):
    club.db.presets = Presets(Settings(weekday=2, points=7))
    club.do(schedule.arrange_all, club.now)
    assert club.queue()[0] == ("a", at("2027-01-06 18:00"))
    assert club.puzzle("c/monday").points == 7


def test_what_has_opened_stays_put_and_what_was_played_stays_in_the_record(club, week):
    with pytest.raises(RefusedError, match="already opened"):
        club.ask(OLGA, schedule.reschedule, "week-1", CLOSES, None)
    club.start(ANN)
    with pytest.raises(RefusedError, match="stays in the record"):
        club.ask(OLGA, schedule.remove, "week-1")


def test_a_command_overtaken_by_an_opening_does_not_move_that_contest(club, queued):
    club.go_to(CLOSES)
    with pytest.raises(RefusedError, match="already opened"):
        club.ask(OLGA, schedule.move, "a", 3, now=CLOSES - 1)
    club.ask(OLGA, schedule.move, "c", 1, now=CLOSES - 1)
    assert weeks_ahead(club) == {"a": 1, "c": 2, "b": 3}


def test_an_extension_does_not_put_off_the_next_week(club, week, queued):
    club.rule(rulings.Deadline(CLOSES + 5 * DAY), week)
    club.load(contest("d"))
    assert weeks_ahead(club) == {"week-1": 0, "a": 1, "b": 2, "c": 3, "d": 4}


@pytest.mark.parametrize(
    ("count", "days"), [(3, "Fri Sat Sun"), (9, "Fri Fri Sat Sun Mon Mon Tue Wed Thu")]
)
def test_one_a_day_across_a_clock_change(club, count, days):
    club.now = at("2027-03-25")
    club.configure(timezone=BERLIN, weekday=4, release="daily")
    club.load(contest(puzzles=[puzzle(f"p{n}") for n in range(count)]))
    assert openings(club, "week-1", BERLIN) == [f"{day} 18:00" for day in days.split()]


def test_rescheduling_across_a_clock_change_keeps_times_of_day(club):
    opens = at("2027-02-05 18:00", BERLIN)
    puzzles = [puzzle(), puzzle("later", opens=opens + 3 * DAY)]
    club.load(contest(puzzles=puzzles, opens=opens, timezone=BERLIN))
    moved = club.ask(OLGA, schedule.reschedule, "week-1", at("2027-03-26 18:00", BERLIN), None)
    assert moved.closes == at("2027-04-02 18:00", BERLIN)
    assert openings(club, "week-1", BERLIN) == ["Fri 18:00", "Mon 18:00"]


def test_an_evenings_event_puts_off_no_week(club, queued):
    before = club.queue()
    club.load(contest("blitz", opens=CLOSES + DAY, closes=CLOSES + DAY + HOUR))
    assert [entry for entry in club.queue() if entry[0] != "blitz"] == before
