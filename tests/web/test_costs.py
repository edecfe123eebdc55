"""Discord, the board and the terminal tell a player the same of what an entry cost."""

import pytest

from bot.cli.play import _words
from bot.core.record import rulings
from bot.core.times import MINUTE
from bot.discord_ui.views import verdicts
from bot.web import words
from tests.core.club import ANN, Club, open_database
from tests.core.made_up import KEY


@pytest.fixture
def club(tmp_path):
    db = open_database(tmp_path / "club.db")
    yield Club(db)
    db.close()


def told(club, typed):
    judged = club.answer(ANN, typed)
    return [
        verdicts.verdict(judged, club.visit(ANN)).embeds[0].description,
        " ".join(words.verdict(judged)["lines"]),
        _words(judged),
    ]


def test_the_stated_penalty_is_the_one_charged(club):
    club.open(penalty=3 * MINUTE)
    club.start(ANN)
    for typed, said in [
        ("1,1", "That adds 3:00, and"),
        ("1,2", "That adds 3:00 (6:00 in all), and"),
        ("1,2", "No further penalty."),
        (KEY, " 6:00 "),
    ]:
        assert [text for text in told(club, typed) if said not in text] == []
    assert club.result(ANN).ms == 6 * MINUTE


@pytest.mark.parametrize("typed", ["1,1", KEY])
def test_a_disqualified_player_is_told_so_and_of_no_penalty(club, typed):
    week = club.open()
    club.start(ANN)
    club.rule(rulings.Disqualify(), week, ANN)
    for text in told(club, typed):
        assert "an organiser has disqualified you" in text
        assert "adds" not in text
