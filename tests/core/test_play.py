import pytest

from bot.core.content import Standard
from bot.core.errors import RefusedError
from bot.core.judging import practice
from bot.core.judging.referee import Unranked
from bot.core.playing import starting
from bot.core.playing.verdict import Outcome
from bot.core.times import DAY, MINUTE, SECOND
from tests.core.club import ANN, BEN, CLOSES, OPENS
from tests.core.made_up import KEY, pictured

GUESSES = ("1,1", "1,2", "1,3", "1,4", "1,5", "1,6")


@pytest.mark.parametrize(
    ("seconds", "standard", "points"),
    [
        (120.999, Standard.GRANDMASTER, 150),
        (121, Standard.MASTER, 130),
        (600.5, Standard.EXPERT, 115),
        (601, None, 100),
    ],
)
def test_a_time_cut_to_seconds_meets_a_standard_that_it_equals(
    club, week, seconds, standard, points
):
    result = club.solve(ANN, seconds).result
    assert (result.ms, result.standard, result.points) == (round(seconds * 1000), standard, points)


def test_points_bonus_and_penalty_are_fixed_at_the_opening(club):
    club.configure(points=25, grandmaster_bonus=10, penalty=5 * SECOND)
    club.open()
    club.configure(points=999, penalty=DAY)
    club.start(ANN)
    club.answer(ANN, "1,1")
    result = club.solve(ANN, 40).result
    assert (result.ms, result.points) == (45_000, 28)


def test_only_distinct_wrong_entries_cost(club, week):
    club.start(ANN)
    outcomes = [club.answer(ANN, typed).outcome for typed in ("1,1", "1 1", "oops", "1,2")]
    assert outcomes == [Outcome.WRONG, Outcome.REPEATED, Outcome.MALFORMED, Outcome.WRONG]
    club.wait(30)
    assert club.answer(ANN).result.ms == 30 * SECOND + 2 * MINUTE
    assert club.answer(ANN, "1,3").outcome is Outcome.ALREADY_SOLVED


def test_free_text_spaced_anew_is_free_and_can_be_right(club):
    club.open(puzzles=[pictured("AB,CD")])
    club.start(ANN)
    outcomes = [club.answer(ANN, typed).outcome for typed in ("abcd", "a bcd", "ab cd")]
    assert outcomes == [Outcome.WRONG, Outcome.REPEATED, Outcome.CORRECT]
    assert club.result(ANN).wrong == 1


def test_the_wait_grows_to_its_cap_and_judges_nothing_meanwhile(club):
    club.configure(longest_wait=100 * SECOND)
    club.open()
    club.start(ANN)
    waits = []
    for guess in GUESSES:
        allowed = club.answer(ANN, guess).next_try
        waits.append(max(0, allowed - club.now) // SECOND)
        if allowed:
            for typed in (KEY, "2,2"):
                assert club.answer(ANN, typed, now=allowed - 1).outcome is Outcome.TOO_SOON
            club.now = allowed
    assert waits == [0, 0, 30, 60, 100, 100]
    assert club.answer(ANN).result.wrong == 6


def test_an_answer_needs_a_start_before_it(club, week):
    with pytest.raises(RefusedError, match="Start that puzzle first"):
        club.answer(ANN)
    club.start(ANN, now=OPENS + MINUTE)
    with pytest.raises(RefusedError, match="Start that puzzle first"):
        club.answer(ANN)


def test_entries_count_by_their_timestamps_not_their_arrival(club, week):
    club.start(ANN)
    club.answer(ANN, "1,1", now=OPENS + 50 * SECOND)
    assert club.answer(ANN, now=OPENS + 40 * SECOND).result.ms == 40 * SECOND
    club.answer(ANN, "1,2", now=OPENS + 30 * SECOND)
    assert club.result(ANN).ms == 100 * SECOND


def test_the_close_is_exact_and_needs_no_tick(club, week):
    club.start(ANN)
    club.start(BEN)
    assert club.answer(ANN, now=CLOSES - 1).result.points == 100
    late = club.answer(BEN, now=CLOSES).result
    assert (late.unranked, late.points) == (Unranked.LATE, 0)
    assert club.scores() == [(ANN, 100)]


def test_a_withdrawn_start_leaves_no_clock(club, week):
    press = club.visit(ANN)
    club.do(starting.withdraw, press, club.do(starting.start, press, "monday").puzzle)
    assert club.result(ANN) is None
    with pytest.raises(RefusedError, match="Start again"):
        club.do(starting.start, press, "monday")
    club.wait(500)
    assert club.solve(ANN, 40).result.ms == 40 * SECOND


@pytest.mark.parametrize(("pressed_again", "seconds"), [(True, 40), (False, 140)])
def test_a_start_is_withdrawn_unless_an_answer_rests_on_it(club, week, pressed_again, seconds):
    press = club.visit(ANN)
    started = club.do(starting.start, press, "monday")
    club.wait(100)
    if pressed_again:
        club.start(ANN)
    club.wait(40)
    club.answer(ANN)
    club.do(starting.withdraw, press, started.puzzle)
    assert club.result(ANN).ms == seconds * SECOND


def test_practice_pauses_costs_nothing_and_leaves_the_record_alone(club, week):
    ranked = club.solve(ANN, 400).result
    club.go_to(CLOSES)
    assert club.start(ANN).practice_ms == 0
    club.wait(20)
    assert club.answer(ANN, "1,1").practice
    assert club.ask(ANN, practice.pause, "monday")[1] == 20 * SECOND
    club.wait(3600)
    assert club.start(ANN).practice_ms == 20 * SECOND
    club.wait(5)
    result = club.answer(ANN).result
    assert (result.ms, result.points, result.unranked) == (25 * SECOND, 0, Unranked.LATE)
    assert club.result(ANN) == ranked
    with pytest.raises(RefusedError, match="no clock"):
        club.ask(ANN, practice.pause, "monday")


def test_after_the_close_an_answer_with_no_start_is_checked_but_not_ranked(club, week):
    club.go_to(CLOSES)
    verdict = club.answer(ANN)
    assert (verdict.outcome, verdict.result.ms) == (Outcome.CORRECT, None)
    assert club.scores() == []


def test_bytes_that_are_no_text_are_a_malformed_answer(club):
    club.open("week-9")
    club.start(ANN)
    assert club.answer(ANN, "\udcff,3").outcome is Outcome.MALFORMED
