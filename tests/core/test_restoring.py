"""A restore loses no play that can still be read, and promotes nobody."""

import sqlite3
from contextlib import closing

import pytest

from bot.core.calendar import loading, recovery, restoring
from bot.core.judging.referee import Unranked
from bot.core.playing import privacy
from bot.core.record import contests
from bot.core.storage import backups, installation
from bot.core.times import DAY, HOUR, MINUTE, WEEK
from tests.core.club import ANN, BEN, CAT, OLGA, OPENS, open_database
from tests.core.made_up import contest, puzzle

ONLY_PRACTISED = 77


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.db"


@pytest.fixture
def restore(club, week, path):
    """Ben solves in 10:00 and Cat starts; then comes the backup, and Ann solves in 15:00."""
    club.solve(BEN, 600)
    club.start(CAT)
    club.open("round", [puzzle("one")], limit=HOUR)
    club.load(contest("next", [puzzle("kept"), puzzle("cut")], opens=OPENS + WEEK))
    club.deliver()
    club.db.change("INSERT INTO best_times VALUES (?, 'cave', 1)", ONLY_PRACTISED)
    installation.note_beat(club.db, club.now, 0)
    backups.copy(path, backup := path.with_name("backup.db"))
    club.solve(ANN, 900, "week-1/monday")

    def run(mishap=lambda: None, **how):
        installation.note_beat(club.db, club.now, 0)
        club.db.close()
        mishap()
        club.now += HOUR
        done = restoring.restore(backup, path, club.now, **how)
        club.db = open_database(path)
        club.do(recovery.resume, club.now)
        return done.whole

    yield run
    club.db.close()


def wreck(path, table):
    with closing(sqlite3.connect(path)) as db:
        sql = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = db.execute(sql, [table]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.mark.parametrize("damaged", [None, "results", "saves", "results_by_time"])
def test_what_the_replaced_database_holds_is_carried_over(club, path, restore, damaged):
    club.open("later", [puzzle("new")])
    club.solve(CAT, 5, "new")
    club.deliver()
    assert restore(lambda: damaged and wreck(path, damaged))
    assert club.solve(ANN, 35, "week-1/monday").result.ms == 15 * MINUTE
    assert club.result(CAT, "new").counts
    assert not club.owed("news", "notice", "card")
    assert backups.check(path)


def test_what_was_deleted_on_purpose_stays_deleted(club, restore):
    club.do(privacy.delete, BEN, club.now)
    club.do(privacy.delete, ONLY_PRACTISED, club.now)
    club.ask(OLGA, loading.remove_puzzle, "next/cut")
    assert restore()
    assert not privacy.export(club.db, ONLY_PRACTISED)["best_times"]
    assert [player for player, _ in club.scores("week", "week-1")] == [ANN]
    assert [p.slug for p in contests.puzzles_of(club.db, club.contest("next"))] == ["kept"]


@pytest.mark.parametrize("mishap", ["deleted", "rubble", "another", "garbled", "starts", "puzzles"])
def test_where_play_is_lost_all_are_told_and_a_second_look_is_no_new_start(
    club, path, restore, mishap
):
    club.open("later", [puzzle("new")])
    club.solve(CAT, 5, "new")
    mishaps = {
        "deleted": path.unlink,
        "rubble": lambda: path.write_bytes(b"rubble" * 1000),
        "garbled": lambda: path.write_bytes(path.read_bytes().replace(b"expert", b"e%pert")),
        "another": lambda: (path.unlink(), open_database(path).close()),
    }
    assert not restore(mishaps.get(mishap, lambda: wreck(path, mishap)))
    assert CAT in [post["player"] for post in club.owed("notice")]
    assert {post["kind"] for post in club.owed() if "a backup" in post["text"]} >= {"news", "alert"}
    assert club.solve(ANN, 35, "week-1/monday").result.ms >= 15 * MINUTE
    assert [player for player, _ in club.scores("week", "week-1")] == [BEN, ANN]
    assert club.solve(ANN, 35, "one").result.unranked is Unranked.EXPOSED
    club.go_to(OPENS + WEEK + DAY)
    assert club.solve(ANN, 35, "kept").result.ms == 35_000
    assert backups.check(path)


def test_a_move_to_another_machine_costs_nobody_anything(club, path, restore):
    assert restore(path.unlink, nothing_lost=True)
    assert club.solve(OLGA, 35, "week-1/monday").result.ms == 35_000
