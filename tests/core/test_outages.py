"""No clock stops and no deadline moves; evidence counts from its time; a grace keeps the rest."""

import pytest

from bot.core.calendar import publicity
from bot.core.errors import RefusedError
from bot.core.judging.referee import Unranked
from bot.core.playing import boards, privacy, progress, unaddressed
from bot.core.playing.verdict import Outcome
from bot.core.ranking import streaks
from bot.core.record import conversations, outbox
from bot.core.record.outages import SHORTEST_GRACE
from bot.core.record.rulings import SetTime
from bot.core.repairs import heartbeat
from bot.core.times import DAY, HOUR, MINUTE, SECOND
from tests.core.club import ANN, BEN, CAT, CLOSES, DAN, OPENS
from tests.core.made_up import KEY, contest, puzzle
from tests.web.test_judging import CAVE, LAYOUT, SOLUTION, WRONG

LIMIT = 30 * MINUTE
CHANNEL = 77


def leave(club, began):
    club.go_to(began)
    club.deliver()
    club.db.change("UPDATE installation SET heartbeat = ?", began)


def come_back(club, ended, **how):
    club.do(heartbeat.beat, ended, **how or {"lost": True})
    club.db.change("UPDATE installation SET heartbeat = NULL")  # Or any wait is a silence.
    club.go_to(ended)


def away(club, began, ended, **how):
    leave(club, began)
    come_back(club, ended, **how)


def save(club, player, marks):
    move = (club.now, {str(spot): mark for spot, mark in marks.items()})
    club.ask(player, boards.save, club.puzzle("cave").id, CAVE.sheet.fingerprint, 0, [move])


def submit(club, player, marks=SOLUTION):
    return club.ask(player, boards.submit, club.puzzle("cave").id, CAVE.sheet.fingerprint, marks)[0]


def told(club):
    return {post["player"]: post["text"] for post in club.owed("notice", "news")}


def skills(club):
    return club.db.mapping("SELECT player, mu FROM finishes")


def talk(club, player):
    club.ask(player, conversations.hear, CHANNEL + player, guild=None)


@pytest.mark.parametrize(("limit", "seconds"), [(LIMIT, 16), (None, 29), (None, 1)])
def test_a_grid_saved_in_time_outlives_a_short_restart_over_the_end(club, limit, seconds):
    club.open(puzzles=[CAVE], limit=limit, closes=OPENS + (HOUR if limit else LIMIT))
    club.start(ANN, "cave")
    club.now = OPENS + LIMIT - 3 * SECOND
    save(club, ANN, SOLUTION)
    away(club, OPENS + LIMIT - 500, OPENS + LIMIT - 500 + seconds * SECOND)
    assert ANN in told(club)
    assert "answers" not in club.deliver()
    club.wait(20)
    verdict = submit(club, ANN)
    assert (verdict.result.ms, verdict.result.counts) == (LIMIT - 3 * SECOND, True)
    assert "from when your grid was saved" in verdict.amends[0]
    club.go_to(OPENS + 2 * HOUR)
    assert "answers" in club.deliver()


def test_ten_minutes_away_cost_evidence_nothing_and_give_nobody_a_head_start(club):
    club.open(puzzles=[CAVE])
    for player in (ANN, BEN, CAT, DAN):
        club.start(player, "cave")
    leave(club, OPENS + 5 * SECOND)
    club.now = OPENS + 90 * SECOND
    save(club, ANN, SOLUTION)
    club.now = OPENS + 545 * SECOND
    save(club, ANN, {"p9": "12"})  # A pencil mark changes nothing.
    submit(club, BEN)
    come_back(club, OPENS + 690 * SECOND)
    submit(club, ANN)
    assert "cannot lower your rating" in club.answer(CAT, which="cave").amends[0]
    club.wait(3600)
    assert not club.answer(DAN, which="cave").amends
    times = [(row.player, row.ms // SECOND) for row in club.board().rows]
    assert times == [(ANN, 90), (BEN, 545), (CAT, 690), (DAN, 4290)]
    assert not club.owed("alert")
    club.go_to(CLOSES)
    assert skills(club)[DAN] < 25


def test_a_solve_that_was_held_up_lowers_no_rating(club, week):
    club.solve(BEN, 200)
    club.start(ANN)
    away(club, club.now + MINUTE, club.now + 11 * MINUTE)
    club.answer(ANN)
    club.go_to(CLOSES)
    assert skills(club)[ANN] == 25 < skills(club)[BEN]


def test_eight_hours_with_the_grids_pass_nobody_but_keep_the_streak_and_the_rating(club):
    club.open(puzzles=[puzzle("a"), puzzle("b")], limit=LIMIT, closes=OPENS + HOUR)
    club.start(ANN, "a")
    club.solve(BEN, 600, "a")
    away(club, OPENS + LIMIT - 2 * SECOND, OPENS + LIMIT + 8 * HOUR)
    club.wait(3600)
    assert club.start(ANN, "a").practice_ms is None  # To see the grid again.
    for slug in "ab":
        verdict = club.ask(ANN, unaddressed.answer, f"{slug}: {KEY}", guild=None)
        assert verdict.cost[0].startswith("Kept, without points")
    club.go_to(club.now + 8 * HOUR)
    assert "answers" in club.deliver()
    assert club.scores() == club.scores("all-time") == [(BEN, 100)]
    assert club.ask(ANN, streaks.of_contests, ANN, "main") == 1
    assert club.ask(ANN, progress.stats, ANN).solves == 2
    assert skills(club)[ANN] == 25


def test_whoever_loses_most_of_a_round_is_told(club):
    club.open(limit=LIMIT)
    club.start(ANN)
    club.solve(BEN, 30)
    away(club, OPENS + MINUTE, OPENS + 24 * MINUTE)
    assert set(told(club)) == {None, ANN}
    assert "away for 23:00" in told(club)[ANN]
    assert outbox.when(OPENS + 47 * MINUTE) in told(club)[ANN]


def test_a_blink_or_a_puzzle_put_aside_brings_no_message(club, week):
    club.start(ANN)
    away(club, OPENS + MINUTE, OPENS + MINUTE + SECOND, cut=True)
    away(club, OPENS + DAY, OPENS + DAY + HOUR)
    assert not told(club)
    assert club.answer(ANN).held_up


@pytest.mark.parametrize(
    "spoil",
    [
        lambda club: submit(club, ANN, WRONG[0]),
        lambda club: club.answer(ANN, "1,1", "cave"),
        lambda club: club.do(publicity.publish_answers, club.contest(), club.now),
    ],
    ids=["another grid first", "a key first", "the key is out"],
)
def test_a_save_is_evidence_only_for_the_first_thing_sent(club, spoil):
    club.open(puzzles=[CAVE])
    club.start(ANN, "cave")
    save(club, ANN, SOLUTION)
    away(club, OPENS + MINUTE, OPENS + 2 * MINUTE)
    spoil(club)
    club.wait(1)
    assert submit(club, ANN).result.solved == club.now


def test_a_save_is_no_evidence_for_dots_that_came_later(club):
    club.open(puzzles=[CAVE])
    club.start(ANN, "cave")
    save(club, ANN, wall := {min(SOLUTION): "#"})
    away(club, OPENS + MINUTE, OPENS + 2 * MINUTE)
    club.wait(1)
    cave = dict.fromkeys(LAYOUT.free - SOLUTION.keys(), ".")
    assert submit(club, ANN, cave | wall).result.solved == club.now


def test_a_save_is_no_evidence_without_an_outage_or_once_changed_or_from_after_it(club):
    club.open(puzzles=[CAVE])
    for player in (ANN, BEN, CAT):
        club.start(player, "cave")
    save(club, ANN, SOLUTION)
    save(club, BEN, SOLUTION)
    club.wait(5)
    assert submit(club, ANN).result.solved == club.now
    save(club, BEN, {f"t{min(SOLUTION)}": "_"})
    away(club, OPENS + MINUTE, OPENS + 2 * MINUTE)
    club.wait(1)
    save(club, CAT, SOLUTION)
    club.wait(1)
    assert {submit(club, player).result.solved for player in (BEN, CAT)} == {club.now}


@pytest.mark.parametrize(("seconds", "restarted"), [(3, True), (60, False)])
def test_a_save_counts_even_before_discord_is_reached_again(club, seconds, restarted):
    club.open(puzzles=[CAVE])
    club.start(ANN, "cave")
    leave(club, OPENS + MINUTE)
    save(club, ANN, SOLUTION)
    club.wait(seconds)
    if restarted:
        club.do(heartbeat.wake, club.now)
    assert submit(club, ANN).result.ms == MINUTE


def test_a_late_grid_that_came_in_the_outage_is_kept_on_the_return(club):
    club.open(puzzles=[CAVE], limit=LIMIT)
    club.start(ANN, "cave")
    leave(club, OPENS + MINUTE)
    club.wait(3600)
    assert submit(club, ANN).result.unranked is Unranked.LATE
    come_back(club, club.now + SECOND)
    assert "kept without points" in told(club)[ANN]


def test_the_grace_ends_and_a_second_outage_lengthens_it(club):
    club.open(limit=LIMIT)
    club.start(ANN)
    club.start(BEN)
    away(club, OPENS + LIMIT - SECOND, OPENS + LIMIT + SECOND)
    away(club, club.now + MINUTE, club.now + 2 * MINUTE)
    club.now += SHORTEST_GRACE
    assert club.answer(ANN).result.unranked is Unranked.HELD_UP
    club.now += 1
    assert club.answer(BEN).result.unranked is Unranked.LATE


def test_the_waits_between_guesses_hold_in_the_grace(club, week):
    club.start(ANN)
    away(club, CLOSES - MINUTE, CLOSES + MINUTE)
    outcomes = [club.answer(ANN, key).outcome for key in ("1,1", "1,2", "1,3", KEY)]
    assert outcomes[-1] is Outcome.TOO_SOON


def test_results_wait_only_for_somebody(club, week):
    club.solve(ANN, 60)
    away(club, CLOSES - HOUR, CLOSES + HOUR)
    assert club.deliver() == ["results", "answers", "roles"]


def test_a_contest_missed_whole_is_kept_fresh(club):
    club.load(contest(opens=OPENS + DAY, closes=OPENS + 2 * DAY))
    away(club, OPENS, OPENS + 3 * DAY)
    assert club.contest("week-1").withheld


@pytest.mark.parametrize(("minutes", "withheld"), [(14, False), (16, True)])
def test_a_live_round_that_could_not_open_for_half_its_time_is_kept_fresh(club, minutes, withheld):
    club.load(contest(opens=OPENS + DAY, closes=OPENS + DAY + LIMIT, limit=LIMIT))
    away(club, OPENS, OPENS + DAY + minutes * MINUTE)
    assert club.contest("week-1").withheld == withheld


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


def test_a_first_message_is_read_once_the_notice_has_found_the_channel(club, week):
    club.start(ANN)
    away(club, OPENS + MINUTE, OPENS + 2 * MINUTE)
    assert not conversations.unread(club.db, club.now)
    club.db.change("UPDATE posts SET channel = ? WHERE kind = 'notice'", CHANNEL)
    assert [found.channel for found in conversations.unread(club.db, club.now)] == [CHANNEL]


def test_a_notice_begins_a_conversation(club, week):
    club.start(ANN)
    club.undo(club.rule(SetTime(MINUTE), player=ANN))
    club.db.change("UPDATE posts SET channel = ? WHERE kind = 'notice'", CHANNEL)
    away(club, OPENS + DAY, OPENS + 2 * DAY)
    assert [found.channel for found in conversations.unread(club.db, club.now)] == [CHANNEL]


@pytest.fixture
def unread(club, week):
    """Ann's conversation, once the grace is over."""
    club.start(ANN)
    talk(club, ANN)
    away(club, CLOSES - 5 * SECOND, CLOSES + 5 * SECOND)
    club.deliver()
    club.go_to(club.now + SHORTEST_GRACE + 1)
    return conversations.unread(club.db, club.now)[0]


def test_keys_wait_for_what_is_unread(club, unread):
    assert not club.deliver()
    with pytest.raises(RefusedError, match="still taking"):
        club.ask(BEN, progress.review, "monday")
    club.do(conversations.mark_read, unread, unread.heard)
    club.go_to(club.now + SECOND)
    assert "answers" in club.deliver()


def test_keys_do_not_wait_for_ever(club, unread):
    club.go_to(club.now + conversations.PATIENCE)
    assert "answers" in club.deliver()


def test_a_new_message_or_absence_hides_nothing_unread(club, unread):
    talk(club, ANN)
    club.do(conversations.miss, CLOSES, club.now)
    club.do(conversations.mark_read, unread, unread.heard)
    [still] = conversations.unread(club.db, club.now)
    assert (still.heard, still.missed_from) == (unread.heard, unread.missed_from)
