"""One grid in two contests that are open together."""

from dataclasses import replace

import pytest

from bot.core.calendar import loading
from bot.core.content import Portrait
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.referee import Unranked
from bot.core.playing import finishing, privacy, starting
from bot.core.playing.verdict import Outcome
from bot.core.record import rulings
from bot.core.times import DAY, MINUTE, WEEK
from tests.core.club import ANN, BEN, CLOSES, OLGA, OPENS, Club
from tests.core.made_up import puzzle

ONE, TWO = "one/monday", "two/monday"


@pytest.fixture(autouse=True)
def one(club):
    yield club.open("one", [puzzle()])
    assert not results.rejudge(club.db, club.puzzle(ONE))


@pytest.fixture
def two(club):
    return club.open("two", [puzzle()], closes=OPENS + 2 * WEEK)


@pytest.mark.parametrize("terms", [{}, {"series": "daily"}, {"limit": 30 * MINUTE}])
@pytest.mark.parametrize("deleting", [False, True])
def test_a_grid_started_in_one_contest_never_ranks_in_a_later_one(club, terms, deleting):
    assert club.solve(ANN, 600, ONE).result.counts
    if deleting:
        club.do(privacy.delete, ANN, club.now)
    club.open("two", [puzzle()], **terms)
    assert club.solve(ANN, 5, TWO).result.unranked is Unranked.EXPOSED
    assert club.solve(BEN, 5, TWO).result.counts
    assert bool(club.scores("week", "one")) != deleting


def test_the_second_start_costs_the_first_nothing_and_gives_no_free_guess(club, two):
    club.start(ANN, ONE)
    club.wait(60)
    assert club.start(ANN, TWO).result.unranked is Unranked.EXPOSED
    with pytest.raises(RefusedError, match="runs on one/monday"):
        club.answer(ANN, "1,1", TWO)
    assert club.solve(ANN, 60, ONE).result.ms == 2 * MINUTE
    assert club.answer(ANN, which=TWO).outcome is Outcome.CORRECT
    assert club.result(ANN, ONE).counts


def test_giving_up_the_first_frees_the_second_for_practice(club, two):
    club.start(ANN, ONE)
    club.ask(ANN, finishing.give_up, ONE)
    club.wait(1)
    assert club.solve(ANN, 5, TWO).result.unranked is Unranked.EXPOSED


def test_an_extension_ranks_no_key_that_was_tried_in_the_other(club, one, two):
    club.start(ANN, ONE)
    club.now = CLOSES
    club.solve(ANN, 5, TWO)
    club.wait(1)
    club.rule(rulings.Deadline(CLOSES + DAY), one)
    assert club.answer(ANN, which=ONE).result.unranked is Unranked.EXPOSED


def test_the_earlier_press_is_the_ranked_one_whichever_arrives_first(club, two):
    club.start(ANN, ONE, now=OPENS + 9)
    club.start(ANN, TWO)
    assert [club.result(ANN, p).unranked for p in (ONE, TWO)] == [Unranked.EXPOSED, None]


def test_a_press_that_showed_nothing_does_not_count(club, two):
    visit = club.visit(ANN)
    club.do(starting.withdraw, visit, club.do(starting.start, visit, ONE).puzzle)
    club.wait(1)
    assert club.solve(ANN, 60, TWO).result.counts


def test_a_replacement_that_makes_twins_goes_by_who_has_seen_which(club):
    club.open("two", [puzzle(fingerprint="another")])
    for player in (ANN, BEN):
        club.start(player, TWO)
    club.solve(ANN, 60, ONE)
    club.replace(puzzle(), restart_clocks=True, which=TWO)
    club.wait(1)
    assert club.solve(ANN, 5, TWO).result.unranked is Unranked.EXPOSED
    assert club.solve(BEN, 60, ONE).result.counts


@pytest.fixture
def elsewhere(club):
    """Another server, which closes the same grid tomorrow, upside down."""
    other = Club(club.db, guild=20)
    turned = replace(
        puzzle(fingerprint="turned"), portrait=Portrait("turned", "monday 21,22", [{}])
    )
    other.open("one", [turned], closes=OPENS + DAY)
    return other


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("deleting", [False, True])
def test_a_grid_started_in_one_server_never_ranks_in_another(club, elsewhere, closed, deleting):
    assert elsewhere.solve(ANN, 60).result.counts
    if closed:
        elsewhere.go_to(OPENS + DAY)
        elsewhere.deliver()
    club.now = elsewhere.now + 1
    if deleting:
        club.do(privacy.delete, ANN, club.now)
    assert club.solve(ANN, 5).result.unranked is Unranked.EXPOSED
    assert club.solve(BEN, 5).result.counts


def test_practice_in_one_server_unranks_in_another_now_or_later(club, elsewhere):
    club.start(ANN)
    club.now = elsewhere.now = OPENS + DAY
    elsewhere.start(ANN)
    elsewhere.start(BEN)
    assert club.answer(ANN).result.unranked is Unranked.EXPOSED
    third = Club(club.db, guild=30, now=club.now + 1)
    third.open("one", [puzzle()])
    assert third.solve(BEN, 5).result.unranked is Unranked.EXPOSED


def test_a_preview_unranks_everywhere_but_nobody_can_unrank_a_rival(club, elsewhere):
    elsewhere.ask(OLGA, loading.preview, "monday")
    elsewhere.do(loading.add_tester, elsewhere.visit(ANN), elsewhere.contest())
    assert club.solve(OLGA, 5).result.unranked is Unranked.EXPOSED
    assert club.solve(ANN, 5).result.counts
