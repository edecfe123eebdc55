"""A round of 30 minutes, cut short by an outage."""

from pathlib import Path

import pytest

from bot.core.calendar import publicity
from bot.core.playing import finishing, play
from bot.core.record import outbox, rulings
from bot.core.repairs import outages, proposals, replay
from bot.core.storage.database import Database
from bot.core.times import DAY, HOUR, MINUTE, SECOND
from tests.core.club import ANN, BEN, CAT, CLOSES, OPENS
from tests.core.made_up import contest
from tests.core.test_outages import away
from tests.core.test_rounds import TERMS, begin, solve, table, trio

GONE, BACK = OPENS + 20 * MINUTE, OPENS + 35 * MINUTE
UNTIL = OPENS + 50 * MINUTE


@pytest.fixture
def timed(club):
    timed = club.open("round", trio(), **TERMS)
    begin(club)
    return timed


def ends(club, player=ANN):
    return play.round_ends(club.db, club.puzzle("a"), player) + 1


def made(club):
    return [ruling for ruling, _ in proposals.log(club.db, club.guild, 5)]


def test_answers_count_for_as_long_as_the_bot_was_away_and_earn_no_bonus(club, timed):
    begin(club, BEN)
    away(club, GONE, BACK)
    told = club.owed("news", "notice")
    assert [post["player"] for post in told] == [None, ANN, BEN]
    assert all(outbox.when(UNTIL) in post["text"] for post in told)
    solve(club, "abc", 0)
    club.now = UNTIL - 2 * SECOND
    solve(club, "ab", 1, BEN)
    assert table(club) == [(ANN, 100, 35 * 60), (BEN, 20, 50 * 60 - 1)]
    assert club.contest().closes == CLOSES


@pytest.mark.parametrize(
    ("gone", "back", "end"),
    [
        (1790, 1820, 1820 + 120),
        (1200, 1799, 1799 + 599),
        (60, 3 * 86_400, 4 * 86_400),
        (60, 600, None),
        (60, 1501, 1501 + 1441),
        (60, 1500, None),
        (1800, 2400, None),
    ],
    ids=["brief", "a second left", "days", "early", "little left", "time enough", "too late"],
)
def test_who_gets_how_long(club, timed, gone, back, end):
    away(club, OPENS + gone * SECOND, OPENS + back * SECOND)
    assert ends(club) == OPENS + (end * SECOND if end else 30 * MINUTE + 1)
    assert len(made(club)) == len(club.owed("notice")) == bool(end)


def test_the_press_that_finds_the_bot_back_gets_the_usual_limit(club, timed):
    away(club, GONE, GONE + 8 * HOUR)
    begin(club, BEN, now=club.now - SECOND)
    assert ends(club, BEN) == club.now - SECOND + 30 * MINUTE + 1


def test_nothing_is_owed_to_those_who_had_finished_or_given_up(club, timed):
    begin(club, BEN)
    solve(club, "abc", 1)
    for slug in "abc":
        club.ask(BEN, finishing.give_up, slug)
    away(club, GONE, BACK)
    assert made(club) == []


def test_what_reached_the_board_in_the_outage_counts_with_its_penalties(club, timed):
    club.now = OPENS + 31 * MINUTE
    club.answer(ANN, "1,1", "a")
    solve(club, "abc", 20)
    assert table(club) == []
    away(club, GONE, BACK)
    assert table(club) == [(ANN, 100, 33 * 60)]


def test_an_undo_takes_it_back(club, timed):
    away(club, GONE, BACK)
    solve(club, "a", 1)
    club.undo(made(club)[0].id)
    assert table(club) == []
    assert "withdrawn" in club.owed("news")[-1]["text"]


@pytest.mark.parametrize("credited", [(GONE, BACK), (OPENS, OPENS + 10 * MINUTE)])
def test_a_later_credit_neither_adds_to_it_nor_takes_it_away(club, timed, credited):
    away(club, GONE, BACK)
    club.rule(rulings.Credit(*credited), timed)
    assert ends(club) == UNTIL


def test_an_outage_in_the_extra_time_is_made_good_too(club, timed):
    away(club, GONE, BACK)
    away(club, UNTIL - MINUTE, UNTIL + 4 * MINUTE)
    assert ends(club) == UNTIL + 9 * MINUTE


@pytest.mark.parametrize("back", [-SECOND, HOUR])
def test_the_close_makes_room_and_an_undo_puts_it_back(club, timed, back):
    club.go_to(CLOSES - 40 * MINUTE)
    begin(club, BEN)
    away(club, CLOSES - 20 * MINUTE, CLOSES + back)
    assert ends(club, BEN) == club.contest().closes == club.now + 20 * MINUTE + back
    assert ends(club, ANN) == OPENS + 30 * MINUTE + 1
    assert "close has moved" in club.owed("news")[0]["text"]
    assert not club.owed("results", "answers")
    [ruling] = made(club)
    club.undo(ruling.id)
    assert club.contest().closes == CLOSES


def test_a_round_with_nobody_in_it_is_reopened_as_a_week_is(club, timed):
    away(club, CLOSES - 10 * MINUTE, CLOSES + 50 * MINUTE)
    assert club.contest().closes == CLOSES + 110 * MINUTE


@pytest.mark.parametrize("in_mid_round", [False, True])
@pytest.mark.parametrize("back", [-20 * MINUTE, HOUR])
def test_the_last_chance_of_a_whole_round_is_given_back(club, timed, back, in_mid_round):
    club.go_to(CLOSES - 50 * MINUTE)
    if in_mid_round:
        begin(club, CAT)
    away(club, CLOSES - 40 * MINUTE, CLOSES + back)
    club.now += 40 * MINUTE + back - 1
    assert begin(club, BEN).scorecard.ends == club.now + 30 * MINUTE == club.contest().closes - 1
    assert "close has moved" in club.owed("news")[0]["text"]


def test_a_live_round_is_not_spent_on_the_minutes_that_an_outage_left(club):
    club.load(contest("live", trio(), opens=OPENS + HOUR, closes=OPENS + 90 * MINUTE, **TERMS))
    away(club, OPENS + 55 * MINUTE, OPENS + 85 * MINUTE)
    assert "opening" in club.deliver()
    assert begin(club).scorecard.ends == club.now + 30 * MINUTE


def test_a_key_published_in_the_extra_time_does_not_rank(club, timed):
    away(club, GONE, BACK)
    club.do(publicity.publish, club.guild, [club.puzzle("a").sheet.fingerprint], club.now)
    solve(club, "ab", 1)
    assert [row[:2] for row in table(club)] == [(ANN, 30)]


def test_a_round_whose_keys_are_out_gets_none(club, timed):
    club.do(publicity.publish_answers, timed, GONE)
    away(club, GONE, BACK)
    assert made(club) == []


async def test_a_large_field_is_ruled_on_in_turns(club, timed, monkeypatch):
    monkeypatch.setattr(replay, "RESULTS_A_TURN", 3)
    club.go_to(CLOSES - 20 * MINUTE)
    for player in (BEN, CAT, *range(100, 110)):
        begin(club, player)
    club.do(outages.beat, club.now)
    async with Database.open(Path(club.db.rows("PRAGMA database_list")[0]["file"])) as database:
        await database.write(outages.beat, CLOSES + 2 * DAY)
    assert (len(made(club)), len(club.owed("notice"))) == (1, 12)
    assert ends(club, CAT) == CLOSES + 3 * DAY
