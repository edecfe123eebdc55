"""A database that has forgotten things: a restored backup, or the first release's."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.core.calendar import publicity, recovery, restoring, schedule
from bot.core.calendar.recovery import Sighting
from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.record import contests, rulings
from bot.core.storage import backups
from bot.core.times import DAY, HOUR, WEEK
from tests.core.club import ANN, BEN, CLOSES, OLGA, OPENS, open_database
from tests.core.made_up import contest
from tests.fixtures.make_database import FOLDER


@pytest.fixture
def back_up(club, tmp_path):
    """Takes a backup, and gives the function that restores it."""
    path, backup = tmp_path / "club.db", tmp_path / "backup.db"

    def restore(by_hand=False):
        club.db.close()
        path.unlink()
        shutil.copy(backup, path) if by_hand else restoring.restore(backup, path, club.now)
        club.db = open_database(path)
        club.do(recovery.resume, club.now)

    def take():
        backups.copy(path, backup)
        return restore

    yield take
    club.db.close()


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_week_that_passed_since_the_backup_is_held(club, back_up, by_hand):
    club.now = OPENS - DAY
    club.load(contest())
    restore = back_up()
    club.now = CLOSES + DAY
    restore(by_hand)
    club.go_to(club.now)
    assert club.queue() == []
    assert [post["kind"] for post in club.owed()] == ["alert"]

    club.ask(OLGA, schedule.reschedule, "week-1", club.now, None)
    assert not club.solve(ANN, 60).result.counts
    club.ask(OLGA, publicity.insist, "week-1")
    assert club.solve(BEN, 60).result.counts


def test_a_close_since_the_backup_is_not_reopened_for_ranks(club, week, back_up):
    club.solve(ANN, 60)
    restore = back_up()
    club.now = CLOSES + HOUR
    restore()
    club.rule(rulings.Deadline(CLOSES + DAY), week)
    club.solve(BEN, 60)
    assert club.scores() == [(ANN, 150)]


def test_a_week_that_is_still_open_plays_on(club, week, back_up):
    back_up()()
    assert club.solve(ANN, 60).result.counts


def test_answers_found_in_the_channel_end_the_week_when_they_were_posted(club, week, back_up):
    club.deliver()
    club.solve(ANN, 60)
    restore = back_up()
    club.now = OPENS + 2 * DAY
    restore()
    club.solve(BEN, 60)  # Before the channel could be read.
    club.do(recovery.notice, club.guild, [Sighting(OPENS + DAY, club.puzzle().id, True)], club.now)
    club.go_to(CLOSES)
    assert club.contest().closes == OPENS + DAY
    assert club.scores() == club.scores("all-time") == [(ANN, 150)]
    assert set(club.deliver()) == {"alert", "news", "notice"}


@pytest.mark.parametrize("by_hand", [False, True])
def test_ids_are_never_used_again(club, week, back_up, by_hand):
    restore, used = back_up(), []
    for slug in ("lost", "also-lost", "new"):
        made = club.open(slug, closes=club.now + WEEK)
        puzzle = club.puzzle(f"{slug}/monday")
        used.append((made.id, puzzle.id))
        club.wait(1)
        restore(by_hand)
        with pytest.raises(RefusedError, match="no such puzzle"):
            club.start(ANN, puzzle.id)
    assert all(len(set(ids)) == 3 for ids in zip(*used, strict=True))
    assert club.start(ANN, 1).puzzle.path == "week-1/monday"


def test_a_rulings_number_is_not_used_again(club, week, back_up):
    restore = back_up()
    lost = club.rule(rulings.Void())
    restore()
    assert club.rule(rulings.Erratum("R1C1 is a 3")) != lost


def test_results_that_the_first_release_gave_on_public_keys_stand(tmp_path):
    path = shutil.copy(FOLDER / "first-release.db", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as old, old:
        assert old.execute("UPDATE posts SET tried = ? WHERE kind = 'answers'", (OPENS,)).rowcount
    with closing(open_database(path)) as db:
        first, second = contests.unclosed(db, db.value("SELECT guild FROM contests"), 0)
        assert [publicity.is_public(db, week) for week in (first, second)] == [True, False]
        assert not any(results.rejudge(db, p) for p in contests.puzzles_of(db, first))
