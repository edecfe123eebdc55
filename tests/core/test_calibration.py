"""Standards from real times, and the weeks that autopilot fills."""

from dataclasses import replace

import pytest

from bot.core.calendar import autopilot, editing, loading
from bot.core.content import Standard, Standards
from bot.core.errors import RefusedError
from bot.core.ranking import calibration
from bot.core.record import lookup
from bot.core.times import DAY, HOUR, SECOND, WEEK
from tests.core.club import ANN, BEN, CLOSES, OLGA, OPENS, Club
from tests.core.made_up import contest, puzzle


def seconds(standards):
    return [ms // SECOND for ms in standards.times.values()]


def generated(genre="cave", master=100, slug="monday", **sheet):
    times = dict(zip(Standard, (master * 500, master * 1000, master * 2000), strict=True))
    return puzzle(
        slug, genre=genre, difficulty="easy", standards=Standards(times, estimated=True), **sheet
    )


@pytest.fixture
def piloted(club):
    club.configure(channel=1, autopilot=True)


def fill(club, *puzzles):
    for vacancy in autopilot.wanting(club.db, club.now):
        new = generated(fingerprint=str(vacancy.closes))
        club.do(autopilot.fill, vacancy, puzzles or [new], club.now)


@pytest.mark.parametrize(
    ("times", "expected"),
    [([100], [60, 100, 200]), ([1] * 9, [5, 10, 15]), (range(0, 1001, 10), [100, 350, 700])],
)
def test_standards_from_times(times, expected):
    assert seconds(calibration.standards_from([time * SECOND for time in times])) == expected


def test_testers_suggest_standards_and_then_the_field_does(club):
    club.load(contest(testers=(ANN,)))
    assert club.ask(OLGA, calibration.suggest, "monday").standards is None
    club.solve(ANN, 100)
    suggested = club.ask(OLGA, calibration.suggest, "monday").standards
    monday = club.ask(OLGA, lookup.puzzle_for, "monday")
    club.ask(OLGA, editing.reword, monday.id, replace(monday.sheet, standards=suggested))
    club.go_to(CLOSES)
    assert club.solve(BEN, 200).result.standard is Standard.EXPERT
    assert club.ask(OLGA, calibration.suggest, "monday").times == [100 * SECOND]
    with pytest.raises(RefusedError, match="already opened"):
        club.ask(OLGA, editing.reword, monday.id, monday.sheet)
    club.go_to(CLOSES + WEEK)
    assert club.ask(OLGA, calibration.suggest, "monday").times == [200 * SECOND]


def test_suggested_standards_leave_out_penalties(club):
    club.load(contest(testers=(ANN,)))
    club.solve(ANN, 40, typed="1,1")
    assert club.solve(ANN, 60).result.ms == 160 * SECOND
    assert club.ask(OLGA, calibration.suggest, "monday").times == [100 * SECOND]


def test_a_server_s_pace_carries_over_to_other_genres_but_not_other_servers(club, piloted):
    fill(club, generated(), generated("tapa", slug="tuesday"))

    def standards(genre, guild=club.guild):
        made = generated(genre, master=200)
        return calibration.calibrated(club.db, guild, made, club.now).sheet.standards

    for player in range(100, 105):
        assert standards("cave").estimated
        club.solve(player, 300)
    assert seconds(standards("masyu")) == [600, 605, 610]
    assert not standards("masyu").estimated
    assert standards("cave", guild=20).estimated
    for player in range(100, 105):
        club.solve(player, 50, "tuesday")
    assert [seconds(standards(genre))[0] for genre in ("cave", "tapa")] == [600, 100]


def test_hidden_times_are_not_learnt_from_until_the_close(club, piloted):
    club.configure(leaderboard="hidden")
    fill(club)
    for player in range(100, 105):
        club.solve(player, 300)
    learnt = [
        calibration.calibrated(club.db, club.guild, generated(), at) for at in (club.now, CLOSES)
    ]
    assert [made.sheet.standards.estimated for made in learnt] == [True, False]


def test_autopilot_is_off_by_default(club):
    Club(club.db, guild=20).configure(channel=1)
    assert autopilot.wanting(club.db, OPENS) == []


def test_autopilot_fills_the_rest_of_this_week_and_the_next_a_day_ahead(club, piloted):
    for now in (OPENS + DAY, OPENS + 2 * DAY, CLOSES - DAY - 1):
        club.go_to(now)
        fill(club)
    assert club.queue() == [("auto-2027-01-05", OPENS + DAY)]
    club.go_to(CLOSES - DAY)
    fill(club)
    fill(club)
    assert club.queue()[1:] == [("auto-2027-01-11", CLOSES)]


@pytest.mark.parametrize("added_to", [False, True])
def test_a_setter_s_contest_displaces_a_generated_week_but_no_setter_s_puzzle(
    club, piloted, added_to
):
    club.now = CLOSES - HOUR
    fill(club)
    if added_to:
        club.ask(OLGA, loading.add_puzzle, puzzle(), "auto-2027-01-11")
    club.load(contest())
    fill(club)
    assert [slug for slug, _ in club.queue()] == ["auto-2027-01-11"] * added_to + ["week-1"]


def test_a_generated_week_that_passed_unseen_does_not_jump_the_queue(club, piloted):
    club.now = CLOSES - HOUR
    fill(club)
    club.go_to(CLOSES + WEEK)
    assert (club.queue(), club.owed()) == ([], [])
