"""Free-text entries in the record, among them those that the first release stored."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.core.answers import typed_key
from bot.core.judging import results
from bot.core.playing import privacy
from bot.core.playing.verdict import Outcome
from bot.core.record.rulings import AddKey
from bot.core.settings import Verdicts
from bot.core.storage.database import connect
from bot.core.times import HOUR, SECOND
from tests.core.club import ANN, BEN, CLOSES, DAN, Club
from tests.core.made_up import pictured, puzzle
from tests.fixtures.make_database import FOLDER


def test_digits_divided_in_another_way_are_another_entry(club):
    club.open(puzzles=[pictured("12 3 45")])
    club.start(ANN)
    outcomes = []
    for typed in ("1 23 4 5", "1,23,4,5", "123 4 5", "12 3 45"):
        club.wait(1)
        outcomes.append(club.answer(ANN, typed).outcome)
    assert outcomes == [Outcome.WRONG, Outcome.REPEATED, Outcome.WRONG, Outcome.CORRECT]
    assert club.result(ANN).wrong == 2


def shaped(key):
    made = pictured(key)
    return replace(made, sheet=replace(made.sheet, key=typed_key((key,), secret_shape=False)))


def send(club, player, *entries):
    """A second apart."""
    club.start(player)
    for typed in entries:
        club.wait(1)
        yield club.answer(player, typed).outcome


@pytest.mark.parametrize(
    "mend",
    [
        lambda club: club.rule(AddKey("12,31", only=True)),
        lambda club: club.replace(shaped("12,31")),
        lambda club: club.replace(puzzle(key="12,31")),
    ],
)
def test_a_malformed_entry_counts_at_its_own_time_once_it_is_right(club, mend):
    club.open(puzzles=[shaped("12,3")])
    assert {*send(club, ANN, "hello", "12 31"), *send(club, BEN, "21,13")} == {Outcome.MALFORMED}
    club.wait(600)
    ruling = mend(club)
    assert (club.result(ANN).ms, club.result(ANN).counts) == (2 * SECOND, True)
    assert (club.result(BEN).ms, club.result(BEN).wrong) == (None, 0)
    club.undo(ruling)
    assert club.result(ANN).ms is None
    club.do(privacy.delete, ANN, club.now)
    assert club.db.column("SELECT player FROM misfits") == [BEN]


def test_malformed_entries_are_no_free_guesses(club):
    club.open(puzzles=[shaped("123")])
    assert {*send(club, ANN, "12", "1111", "1234")} == {Outcome.MALFORMED}
    assert {*send(club, BEN, *map(str, range(1220, 1240)))} == {Outcome.MALFORMED}
    club.rule(AddKey("1234", only=True))
    assert (club.result(ANN).wrong, club.result(ANN).counts) == (1, True)
    assert (club.result(BEN).wrong, club.result(BEN).counts) == (14, False)


def test_where_the_last_entry_counts_it_is_the_last_of_the_true_shape(club):
    club.configure(verdicts=Verdicts.AT_END)
    club.open(puzzles=[shaped("123")])
    assert [*send(club, ANN, "1234", "124")] == [Outcome.MALFORMED, Outcome.RECORDED]
    assert {*send(club, BEN, "1234", "1243")} == {Outcome.MALFORMED}
    club.rule(AddKey("1234", only=True))
    club.go_to(CLOSES + HOUR)
    assert (club.result(ANN).ms, club.result(BEN).ms) == (SECOND, None)


def test_old_entries_keep_their_verdicts_and_new_ones_are_read_strictly(tmp_path):
    path, now = shutil.copy(FOLDER / "first-release.db", tmp_path / "club.db"), CLOSES + HOUR
    with closing(sqlite3.connect(path)) as old, old:
        [(number,)] = old.execute("SELECT id FROM puzzles WHERE slug = 'islands'")
        key = '{"shape": {"style": "free"}, "accepted": ["2³ 45"]}'
        sql = "UPDATE editions SET sheet = json_set(sheet, '$.key', json(?)) WHERE puzzle = ?"
        old.execute(sql, (key, number))
        # Two wrong entries that were one to that release, then the key as it stored it.
        for event, text in enumerate(("1 23", "12 3", "23 45"), 1):
            row = (number, DAN, event, now + event, text)
            old.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", row)
    with closing(connect(path)) as db:
        club = Club(db, now=now + HOUR)
        results.rejudge(db, club.puzzle("islands"))
        kept = club.result(DAN, "islands")
        assert (kept.solved, kept.wrong, kept.counts) == (now + 3, 1, True)
        assert club.solve(BEN, 1, "islands", "23 45").outcome is Outcome.WRONG
        assert club.solve(BEN, 1, "islands", "2³ 45").outcome is Outcome.CORRECT
