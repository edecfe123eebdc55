"""When hints are given, what they cost, and the queue of walkthroughs."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.authoring.proving import hinting
from bot.core.calendar import hints, schedule, setters
from bot.core.errors import RefusedError
from bot.core.playing import privacy
from bot.core.record import conversations, rulings, walkthroughs, writes
from bot.core.times import DAY, MINUTE
from tests.core.club import ANN, BEN, CLOSES, OLGA, Club, open_database
from tests.core.made_up import contest, puzzle

GRID = puzzle(source="first")


def hint(club, player=ANN, which="week-1/monday", step=None):
    club.ask(player, hints.give, club.ask(player, hints.guide, club.puzzle(which).id), step)


def refused(club, player=ANN):
    with pytest.raises(RefusedError, match="Hints come once"):
        hint(club, player)
    return True


def finish(club):
    club.go_to(CLOSES)
    club.deliver()


@pytest.fixture
def week(club):
    return club.open(puzzles=[GRID])


def test_a_hint_for_a_grid_that_has_since_been_corrected_is_not_shown(club, week):
    finish(club)
    guide = club.ask(ANN, hints.guide, club.puzzle().id)
    club.replace(puzzle(key="3,3", source="second"))
    with pytest.raises(RefusedError, match="has been corrected"):
        club.ask(ANN, hints.give, guide)


def test_not_until_the_answers_are_posted(club, week):
    club.solve(ANN, 100)
    assert refused(club)
    assert refused(club, OLGA)
    club.go_to(CLOSES)
    assert refused(club)
    club.deliver()
    hint(club)


def test_not_while_the_close_is_held(club, week):
    club.start(BEN)
    club.ask(BEN, conversations.hear, 7)
    finish(club)
    club.do(conversations.miss, CLOSES - MINUTE, club.now)
    assert refused(club)


@pytest.mark.parametrize("guild", [10, 11], ids=["here", "in another server"])
@pytest.mark.parametrize("ahead", [0, DAY], ids=["open", "queued"])
def test_not_while_the_grid_is_set_again(club, week, guild, ahead):
    finish(club)
    other = Club(club.db, guild, club.now)
    again = other.load(contest("again", [GRID], opens=club.now + ahead, closes=club.now + 2 * DAY))
    assert refused(club)
    club.go_to(again.closes)
    hint(club)


def test_a_reopening_stops_a_hint_that_is_on_its_way(club, week):
    finish(club)
    guide = club.ask(ANN, hints.guide, club.puzzle().id)
    club.rule(rulings.Deadline(club.now + DAY), club.contest())
    with pytest.raises(RefusedError):
        club.ask(ANN, hints.give, guide)


def test_a_hinted_solve_is_marked_and_meets_no_standard(club, week):
    finish(club)
    hint(club)
    helped, alone = club.solve(ANN, 10), club.solve(BEN, 10)
    assert (helped.hinted, helped.result.standard) == (True, None)
    assert (alone.hinted, alone.result.standard) == (False, "grandmaster")


def test_an_answer_sent_in_time_owes_a_later_hint_nothing(club, week):
    club.start(ANN)
    finish(club)
    hint(club)
    assert club.answer(ANN, now=CLOSES - 1).result.counts


def test_whoever_had_a_hint_never_ranks_on_that_puzzle(club, week):
    finish(club)
    hint(club)
    club.rule(rulings.Deadline(club.now + DAY), club.contest())
    assert club.solve(ANN, 10).hinted
    assert club.result(ANN).ms is None
    club.do(privacy.delete, ANN, club.now)
    club.do(writes.make_secret, club.contest())
    assert not club.solve(ANN, 10).result.counts


def test_hints_are_exported_and_deleted(club, week):
    finish(club)
    hint(club, step=4)
    [row] = privacy.export(club.db, ANN)["hints"]
    assert (row["path"], row["at"], row["step"]) == ("week-1/monday", club.now, 4)
    club.do(privacy.delete, ANN, club.now)
    assert privacy.export(club.db, ANN)["hints"] == []


def test_a_walkthrough_follows_the_grid(club, week):
    walkthroughs.keep(club.db, walkthroughs.next_wanted(club.db), b"steps", ["Easy."])
    assert walkthroughs.next_wanted(club.db) is None
    ruling = club.replace(puzzle(key="1,1", source="second"))
    assert walkthroughs.of(club.db, club.puzzle()).steps is None
    assert walkthroughs.next_wanted(club.db).source == "second"
    club.undo(ruling)
    assert walkthroughs.of(club.db, club.puzzle()).summary == ["Easy."]
    club.do(schedule.delete, week)
    assert not club.db.rows("SELECT * FROM walkthroughs")


def test_tries_come_to_an_end_and_hold_up_no_first_try(club):
    club.open(puzzles=[puzzle("a", source="a"), puzzle("b", source="b"), puzzle("pictured")])
    tried = []
    while wanted := walkthroughs.next_wanted(club.db):
        walkthroughs.count_try(club.db, wanted)
        tried.append(wanted.source)
    assert tried == ["b", "a"] * walkthroughs.TRIES


def test_a_submission_has_one_while_it_waits(club, week):
    sent = club.ask(ANN, setters.submit, puzzle(key="1,1", source="sent"))
    awaited = walkthroughs.of(club.db, club.puzzle())
    assert walkthroughs.next_wanted(club.db).source == "sent"
    assert walkthroughs.next_wanted(club.db, [awaited.id]) == awaited
    club.ask(ANN, setters.withdraw, sent.id)
    assert walkthroughs.of(club.db, sent) is None


def test_what_the_release_stored_gets_one(tmp_path):
    path = shutil.copy(Path(__file__).parent.parent / "fixtures/first-release.db", tmp_path)
    with closing(open_database(Path(path))) as db:
        sql = "SELECT count(*) FROM editions WHERE json_extract(sheet, '$.proved')"
        assert db.value("SELECT count(*) FROM walkthroughs") == db.value(sql) > 0
        steps, summary = hinting.work_out(walkthroughs.next_wanted(db).source)
    assert hinting.unpack(steps).steps
    assert summary
