import pytest

from bot.core.calendar import schedule, timeline
from bot.core.errors import RefusedError
from bot.core.playing import progress
from bot.core.record import lookup, outbox, rulings
from bot.core.times import DAY, HOUR, MINUTE, WEEK
from tests.core.club import ANN, CLOSES, OLGA, OPENS
from tests.core.made_up import contest, puzzle

AT_THE_CLOSE = ["results", "answers", "roles"]


def posts_at(club, now):
    club.go_to(now)
    return club.deliver()


def test_each_post_is_owed_once_at_its_time(club):
    club.now = OPENS - DAY
    club.load(contest(puzzles=[puzzle(), puzzle("tuesday")], release="daily"))
    for at, kinds in [
        (OPENS, ["opening", "card"]),
        (OPENS + DAY, ["card"]),
        (CLOSES - DAY, ["reminder"]),
        (CLOSES, AT_THE_CLOSE),
    ]:
        assert posts_at(club, at - 1) == []
        assert posts_at(club, at) == kinds
        club.do(schedule.arrange, club.guild, at)
        assert posts_at(club, at) == []


@pytest.mark.parametrize(
    ("back", "kinds"),
    [(CLOSES - 5 * HOUR, ["reminder"]), (CLOSES - MINUTE, []), (CLOSES + WEEK, AT_THE_CLOSE)],
)
def test_catching_up_skips_what_is_stale(club, week, back, kinds):
    club.deliver()
    assert posts_at(club, back) == kinds


def test_weeks_that_pass_unseen_go_back_in_the_queue(club):
    for slug in "abcd":
        club.load(contest(slug))
    club.ask(OLGA, schedule.move, "b", 1)
    assert posts_at(club, OPENS + 3 * WEEK + DAY) == ["alert", "alert", "opening", "card"]
    assert club.queue() == [(slug, OPENS + n * WEEK) for n, slug in enumerate("cbad", 3)]
    with pytest.raises(RefusedError, match="no such puzzle"):
        club.ask(ANN, progress.review, "a/monday")
    assert posts_at(club, OPENS + 4 * WEEK) == [*AT_THE_CLOSE, "opening", "card"]


def test_a_dated_contest_that_passes_unseen_can_be_given_new_dates(club):
    club.load(contest(opens=OPENS + DAY))
    assert posts_at(club, OPENS + 2 * WEEK) == ["alert"]
    club.ask(OLGA, schedule.reschedule, "week-1", club.now, None)
    assert posts_at(club, club.now) == ["opening", "card"]
    club.solve(ANN, 60)
    club.go_to(club.contest().closes)
    assert club.scores("all-time") == [(ANN, 150)]


def test_an_extension_moves_the_reminder_and_the_results(club, week):
    club.deliver()
    club.rule(rulings.Deadline(CLOSES + 2 * DAY), week)
    assert posts_at(club, CLOSES) == ["news"]
    assert posts_at(club, CLOSES + DAY) == ["reminder"]
    assert posts_at(club, CLOSES + 2 * DAY) == AT_THE_CLOSE


def test_undoing_an_extension_that_has_run_out_keeps_the_week_in_the_season(club, week):
    club.solve(ANN, 10)
    extension = club.rule(rulings.Deadline(CLOSES + DAY), week)
    club.go_to(CLOSES + 2 * DAY)
    club.undo(extension)
    club.go_to(club.now)
    assert club.scores("season") == club.scores("week", week.slug) == [(ANN, 150)]


def test_reopening_takes_back_answers_that_are_not_yet_out(club, week):
    club.deliver()
    club.go_to(CLOSES)
    club.rule(rulings.Deadline(CLOSES + HOUR), week)
    assert posts_at(club, CLOSES) == ["news"]


def test_a_void_puzzle_gets_its_card_only_if_it_counts_again(club):
    club.open(puzzles=[puzzle(), puzzle("tuesday")], release="daily")
    club.deliver()
    void = club.rule(rulings.Void(), club.puzzle("tuesday"))
    assert posts_at(club, OPENS + DAY) == []
    club.undo(void)
    assert posts_at(club, OPENS + DAY) == ["news", "card"]


def test_organisers_are_warned_once_ahead_of_an_empty_week(club, week):
    club.configure(channel=1)
    assert timeline.empty_weeks(club.db, CLOSES - 4 * DAY) == {}
    for now in (CLOSES - 3 * DAY, CLOSES - DAY):
        club.do(timeline.warn_of_empty_weeks, timeline.empty_weeks(club.db, now), now)
    assert len(club.owed("alert")) == 1
    club.load(contest("next"))
    assert timeline.empty_weeks(club.db, CLOSES - DAY) == {}


def test_a_missed_contest_is_secret_until_it_is_revived(club):
    club.load(contest(opens=OPENS + DAY, closes=OPENS + 2 * DAY))
    club.go_to(CLOSES)
    assert club.ask(ANN, progress.listing) == []
    assert club.ask(ANN, lookup.suggest_puzzles, "", 25) == []
    assert club.ask(ANN, lookup.suggest_contests, "", 25) == []
    for which in ("monday", club.puzzle().id):
        with pytest.raises(RefusedError, match="no such puzzle"):
            club.ask(ANN, progress.review, which)
    club.ask(OLGA, schedule.reschedule, "week-1", club.now, None)
    assert club.solve(ANN, 60).result.counts


def test_a_queued_contest_is_not_spent_on_its_last_minutes(club):
    club.now = OPENS - DAY
    club.load(contest())
    assert posts_at(club, CLOSES - MINUTE) == ["alert"]
    assert club.queue() == [("week-1", CLOSES)]


def test_results_being_drawn_are_drawn_again_when_a_late_delivery_changes_them(club, week):
    club.deliver()
    club.start(ANN)
    club.go_to(CLOSES)
    drawing = outbox.next_in(club.db, outbox.Queue(club.guild, public=True), club.now)
    assert drawing.kind == "results"
    club.answer(ANN, now=CLOSES - 1)
    assert not club.do(timeline.begin_post, [drawing], 1, club.now)
    assert sorted(posts_at(club, CLOSES + 1)) == ["answers", "results", "roles", "roles"]


def test_a_review_means_last_weeks_puzzle_of_that_id(club, week):
    club.go_to(CLOSES)
    club.open("week-2")
    assert club.ask(ANN, progress.review, "monday").puzzle.path == "week-1/monday"
