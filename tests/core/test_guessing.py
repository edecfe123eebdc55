"""The cap on wrong entries."""

import pytest

from bot.core.judging.guesses import PRACTICE_TRIES
from bot.core.judging.referee import Unranked
from bot.core.playing import privacy, progress
from bot.core.playing.verdict import Outcome
from bot.core.record import rulings
from bot.core.times import DAY, MINUTE
from tests.core.club import ANN, BEN, CLOSES
from tests.core.made_up import KEY, contest, pictured, puzzle

MISSES = [f"{a},{b}" for a in range(1, 5) for b in range(1, 5)]


def guess(club, count, player=ANN):
    """Distinct wrong entries, each sent once any wait is over."""
    club.start(player)
    verdicts = []
    for miss in MISSES[:count]:
        verdicts.append(club.answer(player, miss))
        club.wait(3600)
    return verdicts


@pytest.mark.parametrize(
    ("cap", "misses", "ranked"),
    [(None, 9, True), (None, 10, False), (1, 0, True), (1, 1, False), (0, 16, True)],
)
def test_a_ranked_solve_follows_fewer_wrong_entries_than_the_cap(club, cap, misses, ranked):
    club.open(max_wrong=cap)
    guess(club, misses)
    assert club.answer(ANN).outcome is Outcome.CORRECT
    assert bool(club.scores()) == ranked


def test_the_last_three_tries_are_announced(club, week):
    left = [verdict.tries_left for verdict in guess(club, 11)]
    assert left == [None] * 6 + [3, 2, 1, None, None]


def test_repeated_and_malformed_entries_use_no_try(club):
    club.open(max_wrong=2)
    club.start(ANN)
    for typed in ("1,1", "1 1", "hello", "9,9"):
        club.answer(ANN, typed)
    assert club.answer(ANN).result.counts


def test_waits_go_on_past_the_cap_so_that_practice_finds_no_key_for_a_friend(club):
    club.open(max_wrong=1)
    club.start(ANN)
    assert [club.answer(ANN, miss).outcome for miss in MISSES[:4]][-1] is Outcome.TOO_SOON


@pytest.mark.parametrize("deleting", [False, True])
def test_practice_guesses_run_out_until_the_close(club, deleting):
    club.open(max_wrong=2)
    judged = 0
    for miss in MISSES:
        club.start(ANN)
        judged += club.answer(ANN, miss).outcome is Outcome.WRONG
        club.wait(3600)
        if deleting:
            club.do(privacy.delete, ANN, club.now)
    assert judged == 2 + PRACTICE_TRIES
    club.start(ANN)
    refused = club.answer(ANN)
    assert (refused.outcome, refused.next_try) == (Outcome.TOO_SOON, CLOSES)
    club.go_to(CLOSES)
    assert club.answer(ANN).outcome is Outcome.CORRECT


def test_deleting_ones_data_shortens_no_wait_but_a_new_grid_does(club, week):
    club.start(ANN)
    until = [club.answer(ANN, miss) for miss in MISSES[:3]][-1].next_try
    club.do(privacy.delete, ANN, club.now)
    refused = club.solve(ANN, 1)
    assert (refused.outcome, refused.next_try) == (Outcome.TOO_SOON, until)
    club.replace(puzzle(fingerprint="mended"))
    assert club.solve(ANN, 1).outcome is Outcome.CORRECT


def test_a_contest_keeps_the_cap_that_it_opened_with(club, week):
    club.load(contest("next"))
    club.configure(max_wrong=4)
    assert [club.contest(slug).terms.max_wrong for slug in ("week-1", "next")] == [10, 4]


@pytest.mark.parametrize(("key", "ranked"), [(MISSES[9], True), (MISSES[10], False)])
def test_a_rejudge_counts_again_and_so_does_its_undo(club, week, key, ranked):
    guess(club, 11)
    ruling = club.rule(rulings.AddKey(key))
    assert club.result(ANN).counts == ranked
    club.undo(ruling)
    assert club.result(ANN).unranked is Unranked.GUESSES


def test_a_replacement_gives_new_tries_but_ranks_no_key_found_in_practice(club, week):
    guess(club, 10, ANN)
    guess(club, 10, BEN)
    club.answer(BEN)
    club.wait(1)
    club.replace(puzzle(fingerprint="mended"))
    club.solve(ANN, 60, typed=KEY)
    assert club.scores() == [(ANN, 100)]


def test_a_time_set_by_an_organiser_lifts_the_cap(club, week):
    guess(club, 10)
    club.rule(rulings.SetTime(20 * MINUTE), player=ANN)
    assert club.scores() == [(ANN, 100)]


def test_running_out_of_tries_does_not_protect_a_rating(club, week):
    guess(club, 10)
    club.solve(BEN, 60)
    club.go_to(CLOSES + DAY)
    [(_, rating)] = club.ask(ANN, progress.stats, ANN).ratings
    assert rating < dict(club.scores("rating"))[BEN]


def test_the_ways_to_divide_a_wrong_entry_are_not_free_guesses(club):
    club.open(puzzles=[pictured("12,3,45")])
    club.start(ANN)
    for typed in ("12345", "1 2345", "123 45", "1234 5", "12345", "123 45"):
        club.answer(ANN, typed)
        club.wait(3600)
    assert club.result(ANN).wrong == 3
