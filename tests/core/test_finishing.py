"""Giving up, sharing, rating and the next puzzle."""

from dataclasses import replace

import pytest

from bot.core.errors import RefusedError
from bot.core.judging.referee import Unranked
from bot.core.playing import answering, finishing, privacy, progress, unaddressed
from bot.core.record import feedback, rulings
from bot.core.record.feedback import Opinion
from tests.core.club import CLOSES
from tests.core.made_up import KEY, puzzle

ANN, BEN = 2, 3


@pytest.fixture(autouse=True)
def _started(club):
    club.open(puzzles=[puzzle(), puzzle("tuesday"), puzzle("friday")])
    club.start(ANN, "monday")
    club.wait(10)


def give_up(club, slug="monday"):
    club.wait(1)
    club.ask(ANN, finishing.give_up, slug)
    club.wait(1)


def test_after_giving_up_a_solve_is_unranked_and_the_rating_counts_a_last_place(club):
    give_up(club)
    club.start(ANN, "monday")
    assert club.answer(ANN, KEY, "monday").result.unranked is Unranked.GAVE_UP
    club.start(BEN, "monday")
    club.answer(BEN, KEY, "monday")
    assert [row.player for row in club.board("week").rows] == [BEN]
    club.go_to(CLOSES)
    [(_, lost)], [(_, won)] = (club.ask(who, progress.stats, who).ratings for who in (ANN, BEN))
    assert lost < won


def test_an_entry_sent_before_giving_up_can_still_be_ruled_right(club):
    wrong = club.answer(ANN, "1,1", "monday")
    give_up(club)
    club.rule(rulings.Accept(wrong.event), club.puzzle(), ANN)
    assert (club.result(ANN).ms, club.result(ANN).counts) == (10_000, True)


def test_an_answer_that_was_overtaken_by_giving_up_ranks(club):
    sent = club.visit(ANN)
    give_up(club)
    assert club.do(answering.answer, sent, "monday", KEY).result.counts


def test_a_held_answer_that_is_assigned_after_giving_up_does_not(club):
    club.start(ANN, "tuesday")
    held = club.ask(ANN, unaddressed.answer, KEY)
    give_up(club)
    verdict = club.ask(ANN, unaddressed.answer_held, held.event, club.puzzle().id)
    assert verdict.result.unranked is Unranked.GAVE_UP


def test_a_replaced_grid_is_a_new_attempt(club):
    give_up(club)
    club.replace(puzzle(key="1,1"), True, "monday")
    club.wait(1)
    club.start(ANN, "monday")
    assert club.answer(ANN, "1,1", "monday").result.counts


def test_the_same_puzzle_in_newer_words_is_not(club):
    give_up(club)
    club.replace(puzzle(instruction="Count the runs in rows A and B."), False, "monday")
    club.wait(1)
    assert club.answer(ANN, KEY, "monday").result.unranked is Unranked.GAVE_UP


def test_only_a_running_attempt_can_be_given_up(club):
    with pytest.raises(RefusedError, match="Start it first"):
        give_up(club, "tuesday")
    club.answer(ANN, KEY, "monday")
    with pytest.raises(RefusedError, match="solved"):
        give_up(club)
    assert club.result(ANN).counts


def test_the_next_puzzle_goes_round_and_skips_what_is_over(club):
    def after(slug):
        found = club.ask(ANN, finishing.next_puzzle, club.puzzle(slug).id)
        return found and found.slug

    assert [after(slug) for slug in ("monday", "tuesday")] == ["tuesday", "friday"]
    assert after("friday") == "monday"
    give_up(club)
    assert after("friday") == "tuesday"
    club.rule(rulings.Void(), club.puzzle("tuesday"))
    assert after("friday") is None


def test_nothing_is_shared_before_the_end_or_the_opening(club):
    with pytest.raises(RefusedError, match="no result"):
        club.ask(ANN, finishing.share, "monday")
    early = replace(club.visit(ANN), now=club.puzzle().opens - 1, organising=True)
    with pytest.raises(RefusedError, match="not opened"):
        club.do(finishing.share, early, "monday")


def test_a_player_has_one_opinion_of_a_puzzle_that_they_played(club):
    club.ask(ANN, feedback.rate, "monday", 2)
    club.ask(ANN, feedback.comment, "monday", " Neat. ")
    club.ask(ANN, feedback.rate, "monday", 5)
    for player, work, given in [
        (BEN, feedback.rate, 1),
        (ANN, feedback.rate, 6),
        (ANN, feedback.comment, "x" * 501),
    ]:
        with pytest.raises(RefusedError):
            club.ask(player, work, "monday", given)
    assert club.do(feedback.opinions_on, club.puzzle()) == [Opinion(5, "Neat.")]


def test_both_are_exported_and_deleted_which_buys_no_second_try(club):
    give_up(club)
    club.ask(ANN, feedback.comment, "monday", "Too hard")
    data = club.do(privacy.export, ANN)
    assert (len(data["resignations"]), data["opinions"][0]["comment"]) == (1, "Too hard")
    club.do(privacy.delete, ANN, club.now)
    data = club.do(privacy.export, ANN)
    assert data["resignations"] == data["opinions"] == []
    club.start(ANN, "monday")
    assert not club.answer(ANN, KEY, "monday").result.counts
