import pytest

from bot.core.answers import AnswerKey, Shape, Style
from bot.core.content import NearMiss
from bot.core.errors import RefusedError
from bot.core.judging.mistakes import diagnose, wrong_lines
from bot.core.judging.referee import Unranked
from bot.core.record import rulings
from bot.core.repairs import claims
from tests.core.club import ANN, BEN, OLGA

RUNS = AnswerKey(Shape(Style.RUNS, (20, 20)), ("123,314", "23,34"))
STARS = AnswerKey(Shape(Style.POSITIONS, (12,) * 4), ("31257", "3257"))


def claim(club, player, typed):
    club.start(player)
    club.wait(60)
    verdict = club.answer(player, typed)
    club.ask(player, claims.claim, verdict.puzzle.id, verdict.event)
    return verdict


def waiting(club):
    return [one.entry.text for one in club.ask(OLGA, claims.waiting)]


@pytest.mark.parametrize(("accept", "scores"), [(True, [(ANN, 150)]), (False, [])])
def test_a_decision_clears_the_claim_tells_the_player_and_can_be_undone(club, week, accept, scores):
    claim(club, ANN, "3,22")
    assert len(club.owed("alert")) == 1
    ruling = club.confirm(club.ask(OLGA, claims.propose_decision, 1, accept))
    assert (waiting(club), club.scores()) == ([], scores)
    [notice] = club.owed("notice")
    assert notice["player"] == ANN
    assert "row 1" not in notice["text"]
    club.undo(ruling)
    assert waiting(club) == ["3,22"]


def test_a_new_key_settles_every_claim_that_it_fits(club, week):
    claim(club, ANN, "3,22")
    claim(club, BEN, "1,1")
    club.rule(rulings.AddKey("3,22"))
    assert waiting(club) == ["1,1"]


def test_examining_a_claim_unranks_an_organiser_who_has_yet_to_solve(club, week):
    claim(club, ANN, "3,22")
    club.ask(OLGA, claims.examine, 1)
    assert club.solve(OLGA, 60).result.unranked is Unranked.EXPOSED


def test_claims_are_of_ones_own_entries_once_each_and_few(club, week):
    first = claim(club, ANN, "1,1")
    for player, why in ((ANN, "already"), (BEN, "no such entry")):
        with pytest.raises(RefusedError, match=why):
            club.ask(player, claims.claim, first.puzzle.id, first.event)
    claim(club, ANN, "1,2")
    claim(club, ANN, "1,3")
    with pytest.raises(RefusedError, match="No more claims"):
        claim(club, ANN, "1,4")


@pytest.mark.parametrize(
    ("key", "entry", "words", "lines"),
    [
        (RUNS, "77,314", ["Part 1 reads the other colour."], [0]),
        (RUNS, "314,123", ["The right lines, swapped."], [0, 1]),
        (RUNS, "321,314", ["Part 1 is reversed."], [0]),
        (RUNS, "23,35", ["Part 2 is one digit off."], [1]),
        (RUNS, "28,84", ["Part 1 is one digit off.", "Part 2 is one digit off."], [0, 1]),
        (RUNS, "123,9", ["Part 2 matches no usual slip."], [1]),
        (STARS, "8642", ["It mixes up rows and columns."], [0, 1, 2, 3]),
        (STARS, "7523", ["It is reversed."], [0, 1, 2, 3]),
        (STARS, "3258", ["It is one digit off."], [3]),
        (STARS, "31258", ["It is one digit off."], []),
    ],
)
def test_diagnosis(key, entry, words, lines):
    slips = [
        NearMiss(0, "77", "reads the other colour"),
        NearMiss(0, "8642", "mixes up rows and columns"),
    ]
    assert diagnose(key, slips, entry) == words
    assert wrong_lines(key, entry) == lines
