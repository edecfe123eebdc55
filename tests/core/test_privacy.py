"""A player's own data, and what one server can reach of another's."""

import json

import pytest

from bot.core.calendar import loading, schedule
from bot.core.errors import RefusedError
from bot.core.judging.referee import Unranked
from bot.core.playing import answering, privacy, progress, starting
from bot.core.ranking import standings
from bot.core.record import lookup, rulings
from bot.core.repairs import claims, overview, proposals
from bot.core.times import MINUTE, WEEK
from tests.core.club import ANN, BEN, CLOSES, OLGA, Club
from tests.core.made_up import KEY, contest, puzzle

EVE = 987_654_321_987_654_321


@pytest.fixture
def busy(club):
    """Eve has a claim, a ruling and a solve, and tests the next contest."""
    club.configure(threads=True)
    club.open(puzzles=[puzzle(), puzzle("tuesday")])
    club.load(contest("next", [puzzle("later")], testers=(EVE,)))
    wrong = club.solve(EVE, 40, typed="1,1")
    club.ask(EVE, claims.claim, wrong.puzzle.id, wrong.event)
    club.answer(EVE)
    club.solve(BEN, 400)
    club.rule(rulings.SetTime(MINUTE), player=EVE)


def test_an_export_is_all_of_ones_own_and_nobody_else_s(club, busy):
    data = json.loads(json.dumps(privacy.export(club.db, EVE)))
    assert [entry["text"] for entry in data["entries"]] == ["1,1", KEY]
    assert [len(data[part]) for part in ("starts", "claims", "results", "rulings")] == [1] * 4
    rows = [row for part in data.values() if isinstance(part, list) for row in part]
    assert {row["player"] for row in rows if "player" in row} == {str(EVE)}


def test_deletion_leaves_no_trace_of_the_id_and_mends_the_history(club, busy):
    club.go_to(CLOSES)
    club.start(EVE, "week-1/tuesday")
    club.deliver()
    club.do(privacy.delete, EVE, club.now)
    club.go_to(club.now)
    assert not [line for line in club.db.iterdump() if str(EVE) in line]
    assert (club.scores("all-time"), club.scores("rating")) == ([(BEN, 115)], [(BEN, 1000)])
    assert "correction" in club.deliver()
    assert club.solve(EVE, 60, "later").result.unranked is Unranked.EXPOSED


def test_a_long_record_deleted_in_shares_leaves_what_one_write_does(club, monkeypatch):
    monkeypatch.setattr(privacy, "CONTESTS_A_WRITE", 2)
    for week in range(6):
        club.go_to(club.now + WEEK)
        club.deliver()
        club.open(f"week-{week}")
        for player in (EVE, BEN):
            club.solve(player, 60, typed="1,1")
            club.answer(player)

    def delete():
        club.do(privacy.delete, EVE, club.now)
        club.go_to(club.now)
        tables = ("results", "entries", "exposures", "erased_guesses", "finishes", "careers")
        rows = [sorted(map(tuple, club.db.rows(f"SELECT * FROM {table}"))) for table in tables]
        return rows, sorted(post["key"] for post in club.owed())

    with club.db.savepoint(keep=False):
        at_once = delete()
    left = []
    while club.do(privacy.delete_oldest, EVE, club.now):
        club.go_to(club.now)
        left.append(len(privacy.export(club.db, EVE)["results"]))
    assert (left, delete()) == ([4, 2], at_once)


@pytest.mark.parametrize(("banned", "scores"), [(False, [(ANN, 150)]), (True, [])])
def test_deletion_buys_no_second_try_and_lifts_no_ban(club, banned, scores):
    opened = club.open(puzzles=[puzzle(), puzzle("tuesday")])
    club.start(ANN)
    if banned:
        club.rule(rulings.Disqualify(), opened, ANN)
    club.do(privacy.delete, ANN, club.now)
    club.solve(ANN, 60)
    club.solve(ANN, 60, "tuesday")
    assert club.scores() == scores


def test_an_organiser_elsewhere_can_see_and_change_nothing(club, busy):
    other = Club(club.db, guild=20, now=club.now)
    monday, week = club.puzzle(), club.contest("week-1")
    proposal = club.propose(rulings.Void(), monday).ruling.id
    before = list(club.db.iterdump())
    for work, *args in [
        (starting.start, monday.id),
        (answering.answer, monday.path, KEY),
        (loading.preview, monday.id),
        (loading.remove_puzzle, club.puzzle("later").id),
        (standings.board, standings.Scope.WEEK, week.id),
        (standings.board, standings.Scope.PUZZLE, monday.id),
        (schedule.remove, club.contest("next").id),
        (schedule.move, "next", 1),
        (claims.examine, 1),
        (claims.propose_decision, 1, True),
        (proposals.propose, monday, rulings.Void(), "Why"),
        (proposals.propose_replacement, monday, puzzle(), False, "Why"),
        (proposals.propose_undo, 1, "Why"),
        (proposals.confirm, proposal),
        (proposals.cancel, proposal),
    ]:
        with pytest.raises(RefusedError, match=r"no such|no longer waiting"):
            other.ask(OLGA, work, *args)
    assert list(club.db.iterdump()) == before

    club.go_to(CLOSES)
    other.now = CLOSES
    seen = other.ask(OLGA, overview.overview)
    assert not any([seen.contests, seen.claims, seen.alerts, seen.suspicious])
    assert not any(other.scores(scope) for scope in ("season", "all-time", "rating"))
    assert proposals.log(club.db, other.guild, 9) == []
    assert other.ask(OLGA, lookup.suggest_puzzles, "", 25) == []
    assert other.ask(OLGA, progress.stats, EVE).solves == 0


def test_a_direct_message_reaches_only_puzzles_that_its_sender_has_met(club, busy):
    for which in (club.puzzle().id, "monday"):
        with pytest.raises(RefusedError, match="no such puzzle"):
            club.start(ANN, which, guild=None)


def test_a_malformed_answer_is_exported_and_deleted_though_its_start_was_withdrawn(club):
    club.open("week-9")
    press = club.visit(ANN)
    started = club.do(starting.start, press, "monday")
    club.answer(ANN, "no key")
    club.do(starting.withdraw, press, started.puzzle)
    assert [row["text"] for row in privacy.export(club.db, ANN)["misfits"]] == ["no key"]
    club.do(privacy.delete, ANN, club.now)
    assert not club.db.rows("SELECT * FROM misfits")
