"""Confirm checks again."""

import pytest

from bot.core.record import rulings
from bot.core.repairs import proposals
from bot.core.times import DAY, MINUTE
from tests.core.club import ANN, BEN, CAT, CLOSES, OLGA
from tests.core.made_up import puzzle


def stopped(club, shown):
    with pytest.raises(proposals.ChangedError):
        club.confirm(shown)
    return club.ask(OLGA, proposals.preview_again, shown.ruling.id)


def test_an_extension_confirmed_after_the_close_is_shown_again_with_its_warning(club, week):
    club.go_to(CLOSES - MINUTE)
    club.solve(ANN, 1)
    shown = club.propose(rulings.Deadline(CLOSES + DAY), week)
    club.go_to(CLOSES)
    again = stopped(club, shown)
    assert (shown.warning, again.news) == ("", ("The contest has closed.",))
    club.deliver()
    again = stopped(club, again)
    assert again.news == ("The answers have been published.",)
    assert "extra time is practice" in again.warning
    assert club.contest().closes == CLOSES
    club.confirm(again)
    assert club.contest().closes == CLOSES + DAY


def test_new_results_stop_a_ruling_once_and_are_then_reported(club, week):
    club.solve(ANN, 60)
    shown = club.propose(rulings.Void(), club.puzzle())
    club.solve(BEN, 60)
    again = stopped(club, shown)
    assert again.news == ("Its effect on results is different.",)
    assert len(club.scores()) == 2
    club.solve(CAT, 60)
    assert club.ask(OLGA, proposals.confirm, shown.ruling.id).news == again.news
    assert club.scores() == []


def test_a_key_proposed_for_a_grid_that_is_since_replaced_is_shown_again(club, week):
    shown = club.propose(rulings.AddKey("1,1"), club.puzzle())
    club.replace(puzzle(key="2,2"))
    assert stopped(club, shown).news == ("A grid has been replaced.",)


def test_play_that_a_ruling_does_not_touch_does_not_stop_it(club, week):
    shown = club.propose(rulings.AddKey("1,1"), club.puzzle())
    club.solve(ANN, 60)
    assert club.ask(OLGA, proposals.confirm, shown.ruling.id).news == ()


def test_a_preview_counts_the_ranked_solves_that_would_be_lost(club, week):
    club.solve(ANN, 60)
    club.solve(BEN, 60)
    only, also = (club.propose(rulings.AddKey("1,1", o), club.puzzle()) for o in (True, False))
    assert (only.warning, also.warning) == ("This takes away 2 ranked solves.", "")


def test_no_solve_is_taken_unless_a_preview_warned_of_it(club, week):
    shown = club.propose(rulings.AddKey("1,1", only=True), club.puzzle())
    club.solve(ANN, 60, typed="1,1")
    assert stopped(club, shown).warning == ""
    club.solve(BEN, 60)
    assert stopped(club, shown).warning == "This takes away 1 ranked solve."
