"""Work is counted in steps of SQLite's virtual machine, which no busy host can change."""

from contextlib import contextmanager
from itertools import count

from bot.core.judging import results
from bot.core.record import outbox, rulings
from bot.core.record.outbox import Kind, Queue
from tests.core.club import ANN, BEN, CAT


@contextmanager
def counting(db):
    steps = []
    db.set_progress_handler(lambda: steps.append(None), 1)
    try:
        yield steps
    finally:
        db.set_progress_handler(None, 1)


def test_an_answer_costs_the_same_however_many_rulings_there_are(club, week):
    def work_of_a_solve(player):
        club.start(player)
        club.wait(100)
        with counting(club.db) as steps:
            assert club.answer(player).result.counts
        return len(steps)

    few = work_of_a_solve(ANN)
    puzzle = club.puzzle()
    for n in range(50):
        club.rule(rulings.Erratum(f"Number {n}"), puzzle)
        club.rule(rulings.Disqualify(), week, player=100 + n)
    assert work_of_a_solve(BEN) < 1.1 * few
    assert results.referee_for(club.db, club.puzzle()) is results.referee_for(club.db, puzzle)


def test_a_ruling_that_is_rolled_back_judges_nothing(club, week):
    club.start(CAT)
    with club.db.savepoint(keep=False):
        club.rule(rulings.AddKey("1,1"))
        assert club.answer(CAT, "1,1").result.counts
    club.rule(rulings.AddKey("2,2"))
    assert not club.answer(CAT, "1,1").result.counts


def test_the_outbox_drains_in_linear_time(club, week):
    db, queue, keys = club.db, Queue(club.guild, public=False), count()

    def work_to_drain(posts):
        for player in range(posts):
            outbox.owe(db, week, Kind.NOTICE, next(keys), club.now, player=player)
        with counting(db) as steps:
            for player in range(posts):
                assert queue in outbox.queues(db, club.now)
                post = outbox.next_in(db, queue, club.now)
                assert post.player == player
                if player % 2:
                    outbox.sent(db, post, 1)
                else:
                    outbox.failed(db, post, club.now)
        assert queue not in outbox.queues(db, club.now)
        return len(steps)

    assert work_to_drain(20) * 11 > work_to_drain(200)
