import pytest

from bot.core.calendar import publicity
from bot.core.errors import RefusedError
from bot.core.playing import privacy, progress
from bot.core.record import conversations, outbox
from bot.core.record.rulings import SetTime
from bot.core.repairs import outages, proposals
from bot.core.times import DAY, HOUR, MINUTE, SECOND, WEEK
from tests.core.club import ANN, BEN, CAT, CLOSES, OPENS
from tests.core.made_up import contest

CHANNEL = 77


def away(club, began, ended):
    club.go_to(began)
    club.deliver()
    club.db.change("UPDATE installation SET heartbeat = ?", began)
    club.do(outages.beat, ended, missed=True)
    club.go_to(ended)


def talk(club, player):
    club.ask(player, conversations.hear, CHANNEL + player, guild=None)


@pytest.mark.parametrize(
    ("before", "after", "reopening"),
    [
        (10 * SECOND, 20 * SECOND, 30 * SECOND),
        (HOUR, 2 * HOUR, 3 * HOUR),
        (HOUR, WEEK, DAY),
    ],
)
def test_an_outage_over_the_close_reopens_for_as_long(club, week, before, after, reopening):
    away(club, CLOSES - before, CLOSES + after)
    closes = CLOSES + after + reopening
    assert club.contest().closes == closes
    [news] = club.owed("news")
    assert "away" in news["text"]
    assert outbox.when(closes) in news["text"]
    assert not club.owed("results", "answers")
    assert club.solve(ANN, 20).result.counts
    club.go_to(closes)
    assert club.deliver()[-3:] == ["results", "answers", "roles"]
    assert [player for player, _ in club.scores("all-time")] == [ANN]


@pytest.mark.parametrize(
    ("began", "ended"),
    [(-10 * SECOND, 20 * SECOND - 1), (-HOUR, -1), (0, HOUR)],
    ids=["short", "before", "after"],
)
def test_other_outages_leave_the_close(club, week, began, ended):
    away(club, CLOSES + began, CLOSES + ended)
    assert club.contest().closes == CLOSES


def test_a_reopening_can_be_reopened_and_puts_off_no_other_week(club, week):
    club.load(contest("next"))
    away(club, CLOSES - HOUR, CLOSES)
    away(club, CLOSES + 50 * MINUTE, CLOSES + 70 * MINUTE)
    assert club.contest("week-1").closes == CLOSES + 90 * MINUTE
    assert club.contest("next").opens == CLOSES


def test_an_organiser_can_undo_a_reopening(club, week):
    away(club, CLOSES - HOUR, CLOSES + HOUR)
    [(ruling, _)] = proposals.log(club.db, club.guild, 5)
    club.undo(ruling.id)
    assert club.contest().closes == CLOSES


def test_a_contest_whose_keys_are_out_is_not_reopened(club, week):
    club.do(publicity.publish_answers, week, CLOSES)
    away(club, CLOSES - HOUR, CLOSES + HOUR)
    assert club.contest().closes == CLOSES


def test_a_contest_missed_whole_is_kept_fresh_and_not_reopened(club):
    club.load(contest(opens=OPENS + DAY, closes=OPENS + 2 * DAY))
    away(club, OPENS, OPENS + 3 * DAY)
    assert club.contest("week-1").withheld


def test_only_conversations_with_a_clock_running_are_read(club, week):
    club.start(ANN)
    club.solve(BEN, 60)
    club.start(CAT)
    talk(club, ANN)
    talk(club, BEN)
    away(club, OPENS + HOUR, OPENS + HOUR + SECOND)
    assert [found.player for found in conversations.unread(club.db, club.now)] == [ANN]
    club.do(privacy.delete, ANN, club.now)
    assert not conversations.unread(club.db, club.now)


def test_a_notice_begins_a_conversation(club, week):
    club.start(ANN)
    club.undo(club.rule(SetTime(MINUTE), player=ANN))
    club.db.change("UPDATE posts SET channel = ? WHERE kind = 'notice'", CHANNEL)
    away(club, OPENS + HOUR, OPENS + 2 * HOUR)
    assert [found.channel for found in conversations.unread(club.db, club.now)] == [CHANNEL]


@pytest.fixture
def unread(club, week):
    """Ann's conversation, after an absence too short to reopen the week."""
    club.start(ANN)
    talk(club, ANN)
    away(club, CLOSES - 5 * SECOND, CLOSES + 5 * SECOND)
    return conversations.unread(club.db, club.now)[0]


def test_keys_wait_for_what_is_unread(club, unread):
    assert not club.deliver()
    with pytest.raises(RefusedError, match="still reading"):
        club.ask(BEN, progress.review, "monday")
    club.do(conversations.mark_read, unread, unread.heard)
    club.go_to(club.now + SECOND)
    assert "answers" in club.deliver()


def test_keys_do_not_wait_for_ever(club, unread):
    club.go_to(club.now + conversations.PATIENCE)
    assert "answers" in club.deliver()


def test_a_new_message_or_absence_hides_nothing_unread(club, unread):
    talk(club, ANN)
    away(club, club.now, club.now + SECOND)
    club.do(conversations.mark_read, unread, unread.heard)
    [still] = conversations.unread(club.db, club.now)
    assert (still.heard, still.missed_from) == (unread.heard, unread.missed_from)
