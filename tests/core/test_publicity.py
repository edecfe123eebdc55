"""A public key never ranks."""

import pytest

from bot.core.calendar import loading, publicity, schedule
from bot.core.errors import RefusedError
from bot.core.judging.referee import Unranked
from bot.core.playing import progress, starting, unaddressed
from bot.core.playing.verdict import Outcome
from bot.core.record import rulings
from bot.core.times import DAY, MINUTE, WEEK
from tests.core.club import ANN, BEN, CAT, CLOSES, OLGA, OPENS
from tests.core.made_up import KEY, contest, puzzle

GRIDS = [puzzle(), puzzle("tuesday", "1,1")]


@pytest.fixture
def week(club):
    opened = club.open(puzzles=GRIDS)
    club.deliver()
    return opened


def post_answers(club):
    club.go_to(CLOSES)
    assert "answers" in club.deliver()
    club.wait(10)


def hold_guesses(club):
    """Gives the event of the right one."""
    for slug in ("monday", "tuesday"):
        club.start(ANN, slug)
    club.go_to(CLOSES - 30_000)
    return [club.ask(ANN, unaddressed.answer, key).event for key in ("1,2", KEY, "1,3")][1]


@pytest.mark.parametrize("seconds_later", [0, 3600])
def test_a_held_answer_assigned_after_the_keys_are_posted_is_unranked(club, week, seconds_later):
    event = hold_guesses(club)
    post_answers(club)
    club.wait(seconds_later)
    verdict = club.ask(ANN, unaddressed.answer_held, event, club.puzzle().id)
    assert (verdict.outcome, verdict.result.counts) == (Outcome.CORRECT, False)
    club.rule(rulings.Deadline(CLOSES + DAY), week)
    assert club.scores() == []


@pytest.mark.parametrize(("reviewed", "scores"), [(False, [(ANN, 100)]), (True, [])])
def test_before_they_are_posted_it_ranks_unless_its_sender_has_looked(club, week, reviewed, scores):
    event = hold_guesses(club)
    club.go_to(CLOSES + 1000)
    if reviewed:
        club.ask(ANN, progress.review, "monday")
    club.ask(ANN, unaddressed.answer_held, event, club.puzzle().id)
    assert club.scores() == scores


def test_an_answer_sent_in_time_ranks_however_late_it_reaches_us(club, week):
    club.start(ANN)
    post_answers(club)
    assert club.answer(ANN, now=CLOSES - 1).result.counts


def test_a_reopening_after_the_answers_is_practice_and_says_so(club, week):
    club.solve(ANN, 60)
    club.start(BEN)
    post_answers(club)
    shown = club.propose(rulings.Deadline(CLOSES + DAY), week)
    assert "extra time is practice" in shown.warning
    club.confirm(shown)
    assert "unranked" in club.owed("news")[-1]["text"]
    assert club.answer(BEN).result.unranked is Unranked.LATE
    assert club.solve(CAT, 60).result.unranked is Unranked.PUBLIC
    club.go_to(CLOSES + DAY)
    assert club.scores() == [(ANN, 150)]
    rated = [p for p in (ANN, BEN, CAT) if club.ask(p, progress.stats, p).ratings]
    assert rated == [ANN, BEN]


def test_an_organiser_can_still_set_a_time(club, week):
    post_answers(club)
    club.rule(rulings.Deadline(CLOSES + DAY), week)
    club.rule(rulings.SetTime(MINUTE), player=ANN)
    assert club.scores() == [(ANN, 150)]


@pytest.mark.parametrize("posted", [True, False])
def test_a_closed_contest_loaded_again_is_practice_until_an_organiser_insists(club, week, posted):
    club.solve(ANN, 60)
    post_answers(club) if posted else club.go_to(CLOSES)
    again = club.open("again", [puzzle(title="Renamed"), puzzle("new", "2,2")])
    assert list(loading.reused_grids(club.db, again)) == ["monday"]
    assert "are practice: monday." in club.owed("alert")[-1]["text"]
    assert club.solve(BEN, 60).result.unranked is Unranked.PUBLIC
    assert club.solve(BEN, 60, "new", "2,2").result.counts

    club.ask(OLGA, publicity.insist, "again")
    assert club.solve(CAT, 60).result.counts
    assert club.scores("week", "week-1") == [(ANN, 150)]


def test_insisting_does_not_outlast_the_contests_own_answers(club, week):
    post_answers(club)
    again = club.load(contest("again", GRIDS, opens=club.now, closes=CLOSES + DAY), ranked=True)
    assert club.solve(ANN, 60).result.counts
    club.go_to(again.closes)
    club.deliver()
    club.rule(rulings.Deadline(CLOSES + WEEK), again)
    with pytest.raises(RefusedError, match="has had its close"):
        club.ask(OLGA, publicity.insist, "again")
    assert not club.solve(BEN, 60).result.counts


def test_a_published_grid_is_known_after_its_contest_is_removed_but_not_elsewhere(club, week):
    post_answers(club)
    club.ask(OLGA, schedule.remove, "week-1")
    assert club.ask(OLGA, loading.add_puzzle, puzzle(), None).public is not None
    club.guild += 1
    club.open(puzzles=GRIDS)
    assert club.solve(ANN, 60).result.counts


def test_a_grid_in_two_contests_ranks_until_the_first_posts_its_answers(club, week):
    club.open("longer", [puzzle()], closes=OPENS + 2 * WEEK)
    club.solve(ANN, 60, "longer/monday")
    post_answers(club)
    assert "longer/monday is practice" in club.owed("alert")[-1]["text"]
    club.solve(BEN, 60, "longer/monday")
    assert club.scores("week", "longer") == [(ANN, 150)]


def test_a_replacement_with_a_published_grid_keeps_earlier_solves_only(club, week):
    post_answers(club)
    club.open("next", [puzzle(key="2,2")])
    club.solve(ANN, 60, typed="2,2")
    club.wait(1)
    club.replace(puzzle())
    club.solve(BEN, 60)
    assert club.scores() == [(ANN, 150)]


@pytest.mark.parametrize("look", [progress.review, starting.start])
def test_a_closed_contest_is_no_way_to_the_key_of_an_open_one(club, week, look):
    club.open("longer", [puzzle()], closes=OPENS + 2 * WEEK)
    club.go_to(CLOSES)  # Its answers are not posted, as when the channel refuses them.
    club.ask(ANN, look, "week-1/monday")
    assert club.solve(ANN, 60, "longer/monday").result.unranked is Unranked.EXPOSED
    assert club.solve(BEN, 60, "longer/monday").result.counts
