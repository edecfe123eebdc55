import csv
import io

import pytest

from bot.core.content import Standard
from bot.core.errors import RefusedError
from bot.core.playing import progress
from bot.core.ranking import exports
from bot.core.record import rulings
from tests.core.club import ANN, BEN, CAT, CLOSES, DAN
from tests.core.made_up import puzzle


@pytest.fixture
def pair(club):
    return club.open(puzzles=[puzzle(), puzzle("tuesday", points=40, genre_title="Tapa")])


def test_rank_is_by_points_then_milliseconds_and_ties_share(club, pair):
    club.solve(ANN, 60.002)
    club.solve(BEN, 60.001)
    assert club.solve(CAT, 60.001).rank == (1, 3)
    club.solve(DAN, 700)
    club.solve(DAN, 100, "tuesday")
    rows = [(row.rank, row.player, row.score, row.ms) for row in club.board().rows]
    assert rows == [
        (1, DAN, 160, 800_000),
        (2, BEN, 150, 60_001),
        (2, CAT, 150, 60_001),
        (4, ANN, 150, 60_002),
    ]
    assert [row.player for row in club.board("puzzle", "monday").rows] == [BEN, CAT, ANN, DAN]


def test_a_page_out_of_range_shows_the_nearest(club, week):
    assert club.board(page=7).rows == []
    club.solve(ANN, 60)
    assert [club.board(page=page).page for page in (-1, 7)] == [0, 0]


def test_an_export_has_each_solve(club, pair):
    club.start(ANN, name="Änn")
    club.answer(ANN, "1,1")
    club.wait(90.5)
    club.answer(ANN)
    [row] = found = exports.results_of(club.db, pair, club.now)
    solve = {"puzzle": "monday", "ms": 150_500, "wrong": 1, "standard": "master"}
    assert (row["rank"], row["player"], row["points"], row["solves"]) == (1, "2", 130, [solve])
    lines = exports.as_csv(found).decode("utf-8-sig").splitlines()
    sent = "2027-01-04T18:00:00.000Z 2027-01-04T18:01:30.500Z"
    assert lines[1:] == [f'1,"2","Änn",130,150.5,"monday",150.5,1,"master","","{sent}",""']


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "＝1", "a;=1+1;", 'a;"=1', "a\n=1"]
)
@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_of_an_export_is_a_formula(club, week, name, separator):
    club.start(ANN, name=name)
    club.answer(ANN)
    text = exports.as_csv(exports.results_of(club.db, week, club.now)).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' \t"').startswith(tuple("=+-@＝"))]


def test_statistics(club, pair):
    club.solve(ANN, 100)
    club.solve(ANN, 250, "tuesday")
    club.go_to(CLOSES)
    club.open("week-2")
    club.solve(ANN, 70)
    found = club.ask(BEN, progress.stats, ANN)
    assert (found.solves, found.points, found.streak) == (3, 352, 2)
    assert found.standards == {Standard.GRANDMASTER: 2, Standard.MASTER: 1}
    assert found.bests == [("Cave", 2, 70_000), ("Tapa", 1, 250_000)]
    assert found.ratings == [(CLOSES, 1000)]


def test_a_streak_is_broken_by_a_missed_week_but_not_a_void_or_open_one(club):
    streaks = []
    for n, turn in enumerate(["solve", "void", "solve", "miss", "solve"]):
        opened = club.open(f"week-{n}")
        streaks.append(club.ask(ANN, progress.stats, ANN).streak)
        if turn == "solve":
            club.solve(ANN, 60)
        elif turn == "void":
            club.rule(rulings.Void())
        club.go_to(opened.closes)
    assert streaks == [0, 1, 1, 2, 0]


def test_a_review_waits_for_the_close_and_marks_the_wrong_line(club, week):
    club.start(ANN)
    club.answer(ANN, "21,2")
    club.answer(ANN)
    with pytest.raises(RefusedError, match="once its contest has closed"):
        club.ask(ANN, progress.review, "monday")
    club.go_to(CLOSES)
    review = club.ask(ANN, progress.review, "monday")
    assert [faults for _, faults in review.entries] == [["Part 2 is one digit off."], None]
    assert review.wrong_lines == [1]


def test_a_puzzles_table_goes_by_time_whatever_the_bonuses(club):
    club.configure(grandmaster_bonus=0)
    club.open()
    club.solve(BEN, 250)
    club.solve(ANN, 100)
    assert [(r.rank, r.player) for r in club.board("puzzle", "monday").rows] == [(1, ANN), (2, BEN)]
