from dataclasses import replace

import pytest

from bot.core.answers import AnswerKey, Shape, Style
from bot.core.errors import RefusedError
from bot.core.judging import practice
from bot.core.playing import unaddressed
from bot.core.playing.verdict import Outcome
from bot.core.record import rulings
from bot.core.times import MINUTE, SECOND
from tests.core.club import ANN, BEN, CLOSES, Club
from tests.core.made_up import KEY, pictured, puzzle


@pytest.fixture
def both(club):
    """Ann has two puzzles running."""
    club.open(puzzles=[puzzle(), pictured("TIME: 5", "tuesday")])
    club.start(ANN)
    club.start(ANN, "tuesday")
    club.wait(40)


def message(club, typed, player=ANN):
    return club.ask(player, unaddressed.answer, typed, guild=None)


def pick(club, held, which="monday", player=ANN):
    return club.ask(player, unaddressed.answer_held, held.event, club.puzzle(which).id, guild=None)


def test_with_nothing_running_nothing_is_judged(club, week):
    with pytest.raises(RefusedError, match="no puzzle running"):
        message(club, KEY)


def test_a_held_answer_keeps_its_time_and_is_used_once(club, both):
    held = message(club, KEY)
    assert [p.slug for p in held.puzzles] == ["monday", "tuesday"]
    club.wait(60)
    with pytest.raises(RefusedError, match="no longer waiting"):
        pick(club, held, player=BEN)
    assert pick(club, held).result.ms == 40 * SECOND
    with pytest.raises(RefusedError, match="no longer waiting"):
        pick(club, held, "tuesday")


def test_a_held_answer_lapses(club, both):
    held = message(club, KEY)
    club.now += unaddressed.HELD_FOR
    with pytest.raises(RefusedError, match="no longer waiting"):
        pick(club, held)


def test_a_guess_held_until_it_is_known_to_be_right_gains_no_time(club, both):
    held = message(club, KEY)
    club.wait(600)
    assert pick(club, held).result.ms == 640 * SECOND


def test_an_answer_held_across_the_close_counts(club, both):
    club.now = CLOSES - 10 * MINUTE
    held = message(club, KEY)
    club.go_to(CLOSES + 30 * MINUTE)
    assert pick(club, held).result.counts


@pytest.mark.parametrize("tried", ["held later", "sent after the close"])
def test_guesses_held_across_the_close_cannot_be_tried_for_free(club, both, tried):
    club.now = CLOSES - 10 * MINUTE
    right, wrong = message(club, KEY), message(club, "1,2")
    club.go_to(CLOSES + 30 * MINUTE)
    miss = pick(club, wrong) if tried == "held later" else club.answer(ANN, "1,2")
    assert miss.outcome is Outcome.WRONG
    club.wait(1)
    assert not pick(club, right).result.counts


def test_a_later_message_does_not_displace_a_held_answer(club, both):
    first = message(club, KEY)
    club.wait(1)
    message(club, "time: 5")
    assert pick(club, first).outcome is Outcome.CORRECT


def test_a_typed_id_says_which_puzzle_is_meant(club, both):
    message(club, KEY)
    club.wait(5)
    assert message(club, "Monday").result.ms == 40 * SECOND


def test_chat_is_not_held_and_an_answer_only_for_a_day(club):
    club.open(puzzles=[puzzle(), puzzle("tuesday")])
    club.start(ANN)
    club.start(ANN, "tuesday")
    message(club, KEY)
    with pytest.raises(RefusedError, match="No penalty"):
        message(club, "hello")
    assert club.db.column("SELECT text FROM held_answers") == [KEY]
    club.go_to(club.now + unaddressed.HELD_FOR)
    assert not club.db.rows("SELECT * FROM held_answers")


def test_an_id_that_two_contests_share_means_the_one_being_solved(club, week):
    club.start(ANN)
    club.open("week-2")
    assert club.answer(ANN).puzzle.path == "week-1/monday"


def test_holding_one_guess_does_not_make_another_free(club, both):
    held = message(club, KEY)
    club.wait(5)
    club.answer(ANN, "1,1")
    club.wait(5)
    assert pick(club, held).result.ms == 50 * SECOND + MINUTE


@pytest.mark.parametrize("label", ["monday", " Monday ", "week-1/monday"])
def test_an_answer_can_name_its_puzzle(club, both, label):
    assert message(club, f"{label}: {KEY}").outcome is Outcome.CORRECT


def test_an_answer_that_names_a_solved_puzzle_is_not_charged_to_another(club, both):
    club.answer(ANN)
    club.wait(1)
    assert message(club, f"monday: {KEY}").outcome is Outcome.ALREADY_SOLVED
    assert message(club, "time: 5").result.ms == 41 * SECOND


def test_an_answer_to_a_void_puzzle_is_not_charged_to_another(club, both):
    club.rule(rulings.Void())
    assert isinstance(message(club, KEY), unaddressed.Unclear)


def test_a_closed_puzzle_gives_way_to_an_open_one(club, week):
    club.start(ANN)
    club.go_to(CLOSES)
    assert message(club, "1,1").puzzle.path == "week-1/monday"
    club.open("week-2")
    club.start(ANN)
    assert message(club, KEY).puzzle.path == "week-2/monday"


def test_a_server_settles_which_puzzle_is_meant_and_a_direct_message_asks(club, week):
    other = Club(club.db, guild=20)
    other.open()
    club.start(ANN)
    other.start(ANN)
    assert isinstance(message(club, KEY), unaddressed.Unclear)
    assert other.ask(ANN, unaddressed.answer, KEY).puzzle.contest.guild == 20


def test_talk_is_no_answer_to_a_free_text_puzzle_until_the_player_says_so(club):
    club.open(puzzles=[pictured("HELP")])
    club.start(ANN)
    club.wait(5)
    for talk in ("good morning", "monday", "help"):
        asked = club.ask(ANN, unaddressed.answer, talk, True, guild=None)
        assert asked.may_be_talk
        club.wait(5)
    assert not club.db.rows("SELECT * FROM entries")
    result = pick(club, asked).result
    assert (result.ms, result.wrong) == (15 * SECOND, 0)


def test_a_message_that_names_its_free_text_puzzle_is_an_answer(club, both):
    judged = club.ask(ANN, unaddressed.answer, "tuesday: time: 5", True, guild=None)
    assert judged.outcome is Outcome.CORRECT


@pytest.mark.parametrize(
    ("text", "is_answer"),
    [("good morning", False), ("thanks: fun", False), ("tuesday: x", True), ("/answer x", True)],
)
def test_talk_in_a_channel_is_not_taken_for_free_text(club, both, text, is_answer):
    assert club.ask(ANN, unaddressed.looks_like_answer, text) is is_answer


@pytest.mark.parametrize("paused", [True, False])
def test_a_key_that_may_be_for_practice_is_not_charged_to_a_ranked_puzzle(club, week, paused):
    club.go_to(CLOSES)
    club.start(ANN)
    if paused:
        club.ask(ANN, practice.pause, "monday")
    club.go_to(club.now + 2 * unaddressed.HELD_FOR)
    club.open("week-2", [puzzle(key="1,1")])
    club.start(ANN)
    for typed in (f"monday: {KEY}", KEY):
        held = message(club, typed)
        assert [p.path for p in held.puzzles] == ["week-2/monday", "week-1/monday"]
    assert message(club, "hello").outcome is Outcome.MALFORMED
    assert pick(club, held, "week-1/monday").outcome is Outcome.CORRECT
    assert club.result(ANN).wrong == 0


def test_a_line_s_label_is_not_taken_for_a_puzzle_s_id(club):
    club.open(puzzles=[puzzle("a"), puzzle("b")])
    club.start(ANN, "b")
    assert message(club, "A: 21 B: 22").outcome is Outcome.CORRECT


def test_a_key_of_letters_in_a_channel_is_taken_for_an_answer(club):
    made, key = puzzle(), AnswerKey(Shape(Style.LETTERS, (3, 3)), ("ABX,BXA",))
    club.open(puzzles=[replace(made, sheet=replace(made.sheet, key=key))])
    club.start(ANN)
    texts = "bax, abx", "monday: BAX,ABX", "good morning"
    assert [club.ask(ANN, unaddressed.looks_like_answer, t) for t in texts] == [True, True, False]
