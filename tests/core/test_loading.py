"""Storing contests, and who is unranked for having seen them."""

import pytest

from bot.core.calendar import loading, schedule
from bot.core.errors import RefusedError
from bot.core.judging.referee import Unranked
from bot.core.playing import progress
from bot.core.record import rulings
from bot.core.times import DAY, WEEK
from tests.core.club import ANN, BEN, CLOSES, OLGA, OPENS
from tests.core.made_up import contest, puzzle


def test_loading_again_changes_nothing(club):
    club.load(contest())
    before = list(club.db.iterdump())
    again = club.do(loading.load, club.guild, contest(), club.now + DAY)
    assert again.effect is loading.LoadEffect.UNCHANGED
    assert list(club.db.iterdump()) == before


def test_a_changed_contest_replaces_only_when_asked_and_keeps_its_place(club):
    club.load(contest("a"))
    club.load(contest("b"))
    before, changed = club.queue(), contest("a", title="Better")
    with pytest.raises(RefusedError, match="as a replacement"):
        club.load(changed)
    assert club.load(changed, replacing=True).title == "Better"
    assert club.queue() == before


def test_a_played_contest_is_never_replaced(club, week):
    club.start(ANN)
    with pytest.raises(RefusedError, match="already been played"):
        club.load(contest(title="Other"), replacing=True)


def test_a_contest_dated_in_the_past_is_quiet_and_can_be_loaded_again_undated(club):
    club.load(contest(opens=OPENS - 2 * WEEK))
    club.go_to(OPENS)
    assert club.owed() == []
    assert club.load(contest(), replacing=True).opens == CLOSES


def test_the_queue_has_a_limit(club, monkeypatch):
    monkeypatch.setattr(loading, "MAX_QUEUED", 1)
    club.load(contest("a"))
    with pytest.raises(RefusedError, match="Remove one first"):
        club.load(contest("b"))


def test_puzzles_added_in_chat_fill_one_week_after_another(club):
    added = [club.ask(OLGA, loading.add_puzzle, puzzle(f"p{n}"), None) for n in range(8)]
    assert [p.path for p in added[-2:]] == ["week-1/cave-7", "week-2/cave-1"]
    club.ask(OLGA, loading.remove_puzzle, added[-1].id)
    assert club.queue() == [("week-1", CLOSES)]


def test_the_loader_and_testers_play_early_and_unranked(club):
    club.load(contest(testers=(ANN,)), loader=OLGA)
    assert club.solve(ANN, 60).result.unranked is Unranked.EXPOSED
    with pytest.raises(RefusedError, match="no such puzzle"):
        club.start(BEN)
    club.go_to(CLOSES)
    for player in (OLGA, BEN):
        club.solve(player, 60)
    assert club.scores() == [(BEN, 150)]


def test_a_tester_stays_unranked_when_the_grid_is_changed(club):
    club.load(contest(), loader=ANN)
    club.load(contest(puzzles=[puzzle(fingerprint="new")]), replacing=True)
    club.go_to(CLOSES)
    assert club.solve(ANN, 60).result.unranked is Unranked.EXPOSED


def test_a_preview_unranks_before_a_solve_and_not_after(club):
    club.open(puzzles=[puzzle(), puzzle("tuesday")])
    club.solve(OLGA, 60)
    club.start(OLGA, "tuesday")
    club.wait(1)
    for which in ("monday", "tuesday"):
        club.ask(OLGA, loading.preview, which)
    assert club.answer(OLGA, which="tuesday").result.unranked is Unranked.EXPOSED
    assert club.scores() == [(OLGA, 150)]


def test_a_preview_that_is_stored_after_the_answer_it_led_to_still_unranks(club, week):
    club.solve(OLGA, 60)
    club.ask(OLGA, loading.preview, "monday", now=club.now - 1)
    assert club.scores() == []


def test_merely_proposing_a_key_unranks(club, week):
    club.propose(rulings.AddKey("1,1"), club.puzzle())
    assert club.solve(OLGA, 60).result.unranked is Unranked.EXPOSED


def test_removing_and_loading_again_clears_nobody(club):
    puzzles = [puzzle()]
    club.load(contest("slip", puzzles, opens=OPENS - 2 * WEEK), loader=OLGA)
    club.ask(ANN, progress.review, "monday")
    club.ask(OLGA, schedule.remove, "slip")
    club.open("again", puzzles)
    for player in (OLGA, ANN, BEN):
        club.solve(player, 60)
    assert club.scores() == [(BEN, 150)]


def test_a_preview_outlasts_a_touched_up_reload(club):
    club.load(contest())
    club.ask(ANN, loading.preview, "monday", organising=True)
    club.load(contest(puzzles=[puzzle(fingerprint="one clue more")]), replacing=True)
    club.go_to(club.contest("week-1").opens)
    assert club.solve(ANN, 20).result.unranked is Unranked.EXPOSED
