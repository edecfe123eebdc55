"""Work on a whole field goes in batches, with others' writes between them."""

import asyncio
from dataclasses import replace
from pathlib import Path

import pytest

from bot.core.calendar import timeline
from bot.core.judging import results
from bot.core.ranking import history, standings
from bot.core.record import batches, contests, rulings
from bot.core.repairs import forecast, proposals
from bot.core.storage.database import Database
from bot.core.times import HOUR, MINUTE
from tests.core.club import CLOSES, OLGA, OPENS, Club
from tests.core.made_up import KEY, puzzle
from tests.core.test_growth import counting

FIELD = range(100, 160)
FIRST, NEWCOMER = FIELD[0], 7
MISS = "1,1"


@pytest.fixture
def week(club):
    week = club.open(puzzles=[puzzle(), puzzle("tuesday")])
    for player in FIELD:
        club.solve(player, player, "tuesday")
        club.solve(player, 60, typed=MISS if player == FIRST or player % 2 else KEY)
    return week


@pytest.fixture
async def database(club, week, monkeypatch):
    monkeypatch.setattr(batches, "RESULTS_A_BATCH", 10)
    monkeypatch.setattr(history, "HEATS_A_BATCH", 1)
    async with Database.open(Path(club.db.rows("PRAGMA database_list")[0]["file"])) as opened:
        yield opened


def assert_replayed(club, week):
    club.go_to(club.now)
    for each in contests.puzzles_of(club.db, week):
        assert not results.rejudge(club.db, each)


async def confirm_beside(club, database, proposal, other, own_connection):
    """`other` is a write made after the second turn."""
    visit, turns, writes = club.visit(OLGA), [], []
    club.ask(OLGA, proposals.preview_again, proposal.ruling.id)  # So that a new result may differ.

    def write(db):
        mine, club.db = club.db, db
        club.wait(1)
        other()
        club.db = mine

    def on_delay():
        turns.append(None)
        if len(turns) == 2 and own_connection:
            write(club.db)
        elif len(turns) == 2:
            writes.append(database._enqueue(write, small=True))

    def confirm(db):
        return proposals.confirm(db, visit, proposal.ruling.id)

    await database.write_in_turns(confirm, on_delay)
    await asyncio.gather(*writes)
    assert len(turns) > 2


async def test_turns_give_the_same_effect_and_results_then_follow_it(club, week, database):
    whole = club.propose(rulings.Credit(OPENS, club.now - HOUR), week)
    before, seen = standings.table(club.db, week), []
    visit = club.visit(OLGA)
    effect = await database.write_in_turns(
        lambda db: proposals.confirm(db, visit, whole.ruling.id),
        lambda: seen.append(
            (standings.table(club.db, week), rulings.made(club.db, week.id), club.owed("notice"))
        ),
    )
    assert seen == [(before, [], [])] * 11
    assert effect == replace(whole, ruling=effect.ruling)
    assert len(effect.changes) == forecast.SHOWN < effect.changed
    assert len(club.owed("notice")) == 5
    assert_replayed(club, week)
    assert len(club.owed("notice")) > 30
    after = {row.player: row for row in standings.table(club.db, week)}
    assert len(effect.moves) >= forecast.SHOWN
    for was, now in effect.moves:
        assert [was.rank] == [row.rank for row in before if row.player == was.player]
        assert replace(now, position=0) == replace(after[now.player], position=0)


def longest_write(club, players, slug):
    """In steps of SQLite's machine, over a ruling on every result, a close and a reopening."""
    week, work = club.open(slug, [puzzle(slug)]), []
    for player in players:
        club.solve(player, 1, slug)
    for action in (rulings.AddKey("1,1", only=True), None, rulings.Deadline(week.closes + HOUR)):
        if action:
            club.rule(action, club.puzzle(slug) if isinstance(action, rulings.AddKey) else week)
        else:
            club.now = week.closes
        while timeline.has_work(club.db, club.now):
            with counting(club.db) as steps:
                club.do(timeline.tick, club.now)
            work.append(len(steps))
        played = club.db.value("SELECT count(*) FROM finishes WHERE contest = ?", week.id)
        assert played == (0 if action else len(players))
    return max(work)


def test_no_write_grows_with_the_field(club, monkeypatch):
    monkeypatch.setattr(batches, "RESULTS_A_BATCH", 10)
    monkeypatch.setattr(history, "HEATS_A_BATCH", 1)
    small = longest_write(club, range(100, 180), "small")
    assert longest_write(Club(club.db, guild=11), range(200, 520), "large") < 1.2 * small


async def test_results_are_posted_only_once_they_follow_the_rulings(club, week, database):
    club.now = CLOSES - 1
    club.rule(rulings.Void(), club.puzzle())
    club.do(timeline.tick, CLOSES)
    assert not club.owed("results")
    club.go_to(CLOSES)
    club.go_to(CLOSES + MINUTE)
    assert club.owed("results")


async def test_no_turn_of_a_preview_does_more_than_a_share_of_it(club, week, database):
    visit, work = club.visit(OLGA), []
    with counting(club.db) as whole:
        club.propose(rulings.Credit(OPENS, club.now), week)

    def propose(db):
        with counting(db) as steps:
            work.append(steps)
            proposals.propose(db, visit, week, rulings.Credit(OPENS, club.now), "A reason")

    await database.write(propose)
    assert max(map(len, work)) < len(whole) / 3


async def test_a_write_is_committed_without_waiting_for_the_next_turn(club, week, database):
    visit, log = club.visit(OLGA), []
    await database.write(lambda db: db.set_trace_callback(log.append))

    def propose(db):
        log.append("turn")
        proposals.propose(db, visit, week, rulings.Credit(OPENS, club.now), "A reason")

    def on_delay():
        database._enqueue(lambda _: log.append("player"), small=True)

    await database.write_in_turns(propose, on_delay)
    order = [word for word in log if word in ("turn", "player", "COMMIT")]
    assert order[1:7] == ["turn", "COMMIT", "player", "COMMIT", "turn", "COMMIT"]


@pytest.mark.parametrize("own_connection", [False, True])
@pytest.mark.parametrize("meanwhile", ["answer", "newcomer", "ruling", "exposure"])
async def test_what_happens_between_turns_is_ruled_on(
    club, week, database, meanwhile, own_connection
):
    def expose():
        results.show_to_organiser(club.db, club.visit(FIRST), [club.puzzle().sheet.fingerprint])

    other = {
        "answer": lambda: club.answer(FIRST, "2,2"),
        "newcomer": lambda: club.solve(NEWCOMER, 60),
        "ruling": lambda: club.rule(rulings.SetTime(MINUTE), player=FIRST),
        "exposure": expose,
    }[meanwhile]
    proposal = club.propose(rulings.Void(), club.puzzle())
    await confirm_beside(club, database, proposal, other, own_connection)
    assert club.result(FIRST).unranked == "void"
    assert_replayed(club, week)


async def test_a_grid_shown_between_turns_can_still_be_answered(club, week, database):
    proposal = club.ask(
        OLGA, proposals.propose_replacement, club.puzzle(), puzzle(key="3,3"), False, "A misprint"
    )
    await confirm_beside(club, database, proposal, lambda: club.solve(NEWCOMER, 60), False)
    assert club.puzzle().sheet.key.canonical == "3,3"
    assert club.result(NEWCOMER).counts


def test_an_extension_judges_only_those_who_had_not_solved(club, week, monkeypatch):
    judged, review = set(), results.review
    monkeypatch.setattr(results, "review", lambda *args: judged.update(args[2]) or review(*args))
    club.rule(rulings.Deadline(CLOSES + HOUR), week)
    assert judged == {FIRST, *FIELD[1::2]}


def test_ratings_worked_out_in_batches_are_the_same(club, week, monkeypatch):
    sql = "SELECT player, rating FROM careers"
    with club.db.savepoint(keep=False):
        club.go_to(CLOSES)
        whole = club.db.mapping(sql)
    monkeypatch.setattr(batches, "RESULTS_A_BATCH", 7)
    monkeypatch.setattr(history, "HEATS_A_BATCH", 1)
    club.now = CLOSES
    ban = club.rule(rulings.Disqualify(), week, FIRST)
    for _ in range(5):
        club.do(timeline.tick, CLOSES)
    club.undo(ban)  # While the field is half gathered.
    club.go_to(CLOSES)
    assert club.db.mapping(sql) == whole
    assert len(whole) == len(FIELD)
