"""Free-text entries in the record, among them those that the first release stored."""

import shutil
import sqlite3
from contextlib import closing

from bot.core.judging import results
from bot.core.playing.verdict import Outcome
from bot.core.storage.database import connect
from bot.core.times import HOUR
from tests.core.club import ANN, BEN, CLOSES, DAN, Club
from tests.core.made_up import pictured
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


def test_old_entries_keep_their_verdicts_and_new_ones_are_read_strictly(tmp_path):
    path, now = shutil.copy(FOLDER / "first-release.db", tmp_path / "club.db"), CLOSES + HOUR
    with closing(sqlite3.connect(path)) as old, old:
        [(puzzle,)] = old.execute("SELECT id FROM puzzles WHERE slug = 'islands'")
        key = '{"shape": {"style": "free"}, "accepted": ["2³ 45"]}'
        sql = "UPDATE editions SET sheet = json_set(sheet, '$.key', json(?)) WHERE puzzle = ?"
        old.execute(sql, (key, puzzle))
        # Two wrong entries that were one to that release, then the key as it stored it.
        for event, text in enumerate(("1 23", "12 3", "23 45"), 1):
            row = (puzzle, DAN, event, now + event, text)
            old.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", row)
    with closing(connect(path)) as db:
        club = Club(db, now=now + HOUR)
        results.rejudge(db, club.puzzle("islands"))
        kept = club.result(DAN, "islands")
        assert (kept.solved, kept.wrong, kept.counts) == (now + 3, 1, True)
        assert club.solve(BEN, 1, "islands", "23 45").outcome is Outcome.WRONG
        assert club.solve(BEN, 1, "islands", "2³ 45").outcome is Outcome.CORRECT
