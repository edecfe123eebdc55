"""Each test runs on both kinds of daily series: a contest a day, and a week with a puzzle a day."""

import pytest

from bot.core.calendar import loading, schedule
from bot.core.playing import progress
from bot.core.ranking import streaks
from bot.core.ranking.streaks import Streak
from bot.core.record import rulings
from bot.core.slots import days_later
from bot.core.times import DAY, HOUR, MINUTE
from tests.core.club import ANN, BEN, OLGA, OPENS
from tests.core.made_up import at, contest, puzzle
from tests.core.test_outages import away


class Days:
    def __init__(self, club, by_the_week):
        self.club, self.by_the_week = club, by_the_week

    def load(self, days=range(5), first=OPENS, zone="UTC", **fields):
        club, self.opens = self.club, [days_later(first, day, zone) for day in range(9)]
        club.now = first - HOUR
        club.configure(timezone=zone)
        slot = "weekly" if self.by_the_week else "daily"
        club.ask(OLGA, schedule.set_up_series, "daily", {"slot": slot})
        puzzles = {day: puzzle(f"d{day}", opens=self.opens[day]) for day in days}
        spans = [(0, 7)] if self.by_the_week else [(day, day + 1) for day in days]
        for opens, closes in spans:
            within = [one for day, one in puzzles.items() if opens <= day < closes]
            dates = {"opens": self.opens[opens], "closes": self.opens[closes]}
            club.load(contest(f"c{opens}", within, series="daily", **dates | fields))

    def go_to(self, day, later=MINUTE):
        for opens in self.opens[: day + 1]:
            self.club.go_to(max(opens, self.club.now))
        self.club.go_to(self.opens[day] + later)

    def solve(self, *days, later=MINUTE):
        for day in days:
            self.go_to(day, later)
            self.club.solve(ANN, 10, f"d{day}")

    def streak(self, asker=ANN):
        return self.club.ask(asker, streaks.of_days, ANN, "daily")


@pytest.fixture(params=[False, True], ids=["days", "week"])
def days(club, request):
    return Days(club, request.param)


def test_a_streak_grows_by_the_day_and_ends_when_a_day_is_over_unsolved(days):
    days.load()
    days.solve(0, 1)
    assert days.club.ask(ANN, progress.stats, ANN).streaks == (Streak("daily", 2, in_days=True),)
    days.go_to(2, DAY - 1)
    assert days.streak() == 2
    days.go_to(3, 0)
    assert days.streak() == 0
    days.club.solve(ANN, 10, "d2")  # Catching up mends nothing.
    days.solve(3)
    assert days.streak() == 1


def test_days_with_no_puzzle_are_passed_over(days):
    days.load([0, 3, 4])
    days.solve(0, 3, 4)
    days.go_to(8)
    assert days.streak() == 3


def test_a_void_day_neither_counts_nor_breaks(days):
    days.load()
    days.solve(0, 2, 3)
    club = days.club
    voided = club.rule(rulings.Void(), club.puzzle("d1"))
    assert days.streak() == 3
    club.rule(rulings.Void(), club.puzzle("d2"))
    assert days.streak() == 2
    club.undo(voided)
    assert days.streak() == 1


@pytest.mark.parametrize("ruling", [rulings.AddKey("1,1"), rulings.SetTime(MINUTE)])
def test_a_later_ruling_mends_a_streak_and_its_undo_breaks_it_again(days, ruling):
    days.load()
    days.solve(0)
    days.go_to(1)
    club = days.club
    club.solve(ANN, 10, "d1", "1,1")
    days.solve(2)
    assert days.streak() == 1
    made = club.rule(
        ruling, club.puzzle("d1"), ANN if isinstance(ruling, rulings.SetTime) else None
    )
    assert days.streak() == 3
    club.undo(made)
    assert days.streak() == 1


def test_a_disqualification_breaks_it(days):
    days.load()
    days.solve(0, 1)
    days.go_to(2)
    days.club.rule(rulings.Disqualify(), days.club.puzzle("d1").contest, ANN)
    assert days.streak() == 0


@pytest.mark.parametrize(
    ("first", "zone"),
    [
        ("2027-03-12 23:30", "America/New_York"),
        ("2027-11-05 00:15", "America/New_York"),
        ("2027-04-02 12:30", "Pacific/Auckland"),
    ],
)
def test_each_day_counts_once_across_midnight_and_a_clock_change(days, first, zone):
    days.load(first=at(first, zone), zone=zone)
    for day in range(5):
        days.solve(day, later=22 * HOUR if day % 2 else MINUTE)
    assert days.streak() == 5
    days.club.configure(timezone="Asia/Tokyo")
    assert days.streak() == 5


def test_a_day_that_the_player_set_or_the_bot_missed_is_passed_over(days):
    days.load()
    club = days.club
    club.ask(ANN, loading.preview, "d1", organising=True)
    club.db.insert("outages", began=days.opens[2] + HOUR, ended=days.opens[3])
    days.solve(0, 3)
    assert days.streak() == 2


@pytest.mark.parametrize(("hours", "streak"), [(11, 1), (12, 2)])
def test_a_day_is_passed_over_only_if_the_bot_was_mostly_away(days, hours, streak):
    days.load()
    days.club.db.insert("outages", began=days.opens[1], ended=days.opens[1] + hours * HOUR)
    days.solve(0, 2)
    assert days.streak() == streak


def test_a_solve_kept_after_an_outage_keeps_the_day(days):
    days.load()
    days.solve(0)
    days.go_to(1)
    days.club.start(ANN, "d1")
    away(days.club, days.opens[2] - MINUTE, days.opens[2] + MINUTE)
    days.club.answer(ANN, which="d1")
    assert days.streak() == 2


def test_a_contest_loaded_into_the_archive_breaks_nothing(days):
    days.load([0, 2])
    days.solve(0, 2)
    dates = {"opens": days.opens[1], "closes": days.opens[2]}
    days.club.load(contest("old", series="daily", **dates))
    assert days.streak() == 2


def test_a_streak_does_not_give_away_a_hidden_solve(days):
    days.load(leaderboard="hidden")
    days.solve(0)
    assert (days.streak(), days.streak(asker=BEN)) == (1, 0)
