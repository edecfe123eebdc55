"""`verdicts: at-end`, `wrong_costs` and `best`; a round's bells, and several answers at once."""

from contextlib import suppress
from dataclasses import replace

import pytest

from bot.core.calendar import hints, timeline
from bot.core.errors import RefusedError
from bot.core.judging.referee import Unranked
from bot.core.playing import boards, finishing, privacy, progress, rounds, unaddressed
from bot.core.playing.verdict import Outcome
from bot.core.ranking import exports
from bot.core.record import batches, outbox, rulings
from bot.core.repairs import claims, overview
from bot.core.times import DAY, HOUR, MINUTE, SECOND
from tests.core.club import ANN, BEN, CAT, CLOSES, OLGA, OPENS
from tests.core.made_up import KEY, contest, pictured, puzzle
from tests.core.test_outages import away
from tests.web.test_judging import CAVE, SOLUTION, WRONG

AT_END = {"verdicts": "at-end"}
LIMIT = 30 * MINUTE


def send(club, player, *keys, which="monday"):
    club.start(player, which)
    for key in keys:
        club.wait(60)
        verdict = club.answer(player, key, which)
    return verdict


def table(club):
    return [(row.player, row.score, row.ms // SECOND) for row in club.board().rows]


@pytest.mark.parametrize("limit", [None, LIMIT])
def test_nothing_differs_between_a_right_and_a_wrong_entry_before_the_close(club, limit):
    club.configure(threads=True, max_wrong=2)
    week = club.open(puzzles=[CAVE, puzzle()], limit=limit, wrong_costs=20, **AT_END)
    cave, grid = club.puzzle("cave").id, CAVE.sheet.fingerprint

    def all_that_can_be_seen(key, marks):
        club.now, seen = OPENS, []
        club.start(ANN, event=1)
        club.start(ANN, "cave", event=1)
        for event, typed in enumerate(("1,1", "1,2", "1,3", "1,4", key, key), 2):
            club.wait(1)
            seen.append(replace(club.answer(ANN, typed, event=event), entry=""))
        verdict, sitting = club.ask(ANN, boards.submit, cave, grid, marks, event=9)
        seen += [replace(verdict, entry=""), sitting, club.ask(ANN, boards.resume, cave)[0]]
        for asker, work, *args in [
            (ANN, progress.listing),
            (ANN, progress.stats, ANN),
            (ANN, progress.review, "monday"),
            (ANN, hints.guide, cave),
            (ANN, claims.claim, club.puzzle().id, 7),
            (ANN, finishing.share, "monday"),
            (ANN, finishing.next_puzzle, cave),
            (ANN, unaddressed.running),
            (ANN, rounds.start, "monday"),
            (ANN, finishing.give_up, "monday"),
            (OLGA, overview.overview),
            (OLGA, lambda db, visit: exports.results_of(db, week, visit.now, reveal=True)),
        ]:
            try:
                seen.append(club.ask(asker, work, *args, event=10))
            except RefusedError as error:
                seen.append(str(error))
        seen.append(club.propose(rulings.AddKey("5,5", only=True), club.puzzle()).changes)
        away(club, club.now, club.now + MINUTE)
        seen.append(privacy.export(club.db, ANN) | {"entries": None, "saves": None})
        club.do(privacy.delete, ANN, club.now)
        tables = ("results", "posts", "erased_guesses")
        return seen + [[*map(tuple, club.db.rows(f"SELECT * FROM {name}"))] for name in tables]

    with club.db.savepoint(keep=False):
        right = all_that_can_be_seen(KEY, SOLUTION)
    assert right[0].outcome is Outcome.RECORDED
    assert right == all_that_can_be_seen("5,1", WRONG[0])


def test_the_last_entry_counts_from_when_it_was_first_sent_and_changes_are_free(club):
    club.open(wrong_costs=20, **AT_END)
    send(club, ANN, "1,1", "1,2", KEY, KEY)
    send(club, BEN, KEY, "1,1")
    assert send(club, CAT, KEY, "nonsense").outcome is Outcome.MALFORMED
    assert club.board().hidden_until == CLOSES
    club.go_to(CLOSES)
    assert table(club) == [(CAT, 150, 60), (ANN, 130, 180)]
    assert club.scores("all-time") == club.scores()
    assert not club.owed("notice")
    assert club.answer(BEN).result.unranked is Unranked.LATE


def test_an_entry_after_the_limit_or_after_giving_up_replaces_nothing(club):
    club.open(limit=LIMIT, **AT_END)
    send(club, ANN, KEY)
    send(club, BEN, "1,1")
    send(club, CAT, "1,1")
    club.ask(CAT, finishing.give_up, "monday")
    club.answer(CAT, now=club.now + 1)
    club.wait(3600)
    assert club.answer(ANN, "1,1").cost == ["Unranked: it came after your time was up."]
    club.answer(BEN)
    club.go_to(CLOSES)
    assert club.scores() == [(ANN, 100)]


def test_an_entry_sent_in_time_and_read_late_is_the_last(club):
    club.open(**AT_END)
    send(club, ANN, KEY)
    club.go_to(CLOSES)
    club.answer(ANN, "1,1", now=CLOSES - 1)
    club.go_to(CLOSES)
    assert club.scores() == club.scores("all-time") == []


def test_a_reopening_after_the_verdicts_ranks_no_second_try(club):
    week = club.open(**AT_END)
    send(club, ANN, "1,1")
    club.go_to(CLOSES)
    club.rule(rulings.Deadline(CLOSES + DAY), week)
    assert not send(club, ANN, KEY).result.counts


def test_verdicts_and_practice_wait_for_the_grace(club):
    club.open(**AT_END)
    send(club, ANN, "1,1")
    away(club, CLOSES - MINUTE, CLOSES + MINUTE)
    club.start(BEN)
    with pytest.raises(RefusedError, match="not out yet"):
        club.answer(BEN)
    assert "if it is right it is kept" in club.answer(ANN).amends[0]
    club.go_to(CLOSES + 2 * HOUR)
    assert club.result(ANN).unranked is Unranked.HELD_UP


def test_the_results_wait_until_a_large_field_is_judged(club, monkeypatch):
    monkeypatch.setattr(batches, "RESULTS_A_BATCH", 2)
    club.open(**AT_END)
    for player in range(100, 110):
        send(club, player, KEY)
    club.do(timeline.tick, CLOSES)
    assert not club.owed("results")
    club.go_to(CLOSES + MINUTE)
    club.go_to(CLOSES + 2 * MINUTE)
    assert (len(club.owed("results")), len(club.scores("all-time"))) == (1, 10)


def test_a_tester_and_the_archive_have_their_verdicts_at_once(club):
    club.load(contest(opens=OPENS + DAY, testers=(ANN,), **AT_END))
    assert [send(club, ANN, key).outcome for key in ("1,1", KEY)] == [
        Outcome.WRONG,
        Outcome.CORRECT,
    ]
    club.load(contest("old", [puzzle("past")], opens=OPENS - DAY, closes=OPENS - 1, **AT_END))
    assert send(club, BEN, KEY, which="past").outcome is Outcome.CORRECT


def test_unjudged_entries_are_limited(club):
    club.open(**AT_END)
    with suppress(RefusedError):
        send(club, ANN, *["1,1", "1,2"] * 60)
    assert club.db.value("SELECT count(*) FROM entries") == 100


@pytest.mark.parametrize(("wrong", "points"), [(0, 45), (1, 31), (2, 18), (4, 0)])
def test_each_wrong_entry_takes_its_share_of_the_full_points(club, wrong, points):
    club.configure(wait_after=9)
    club.open(puzzles=[puzzle(points=45)], limit=LIMIT, wrong_costs=30)
    keys = [f"1,{n}" for n in range(1, wrong + 1)]
    if keys:
        cost = send(club, ANN, *keys).cost
        assert f"This puzzle is now worth {points} of its 45 points." in cost
    assert send(club, ANN, *keys[-1:], KEY).result.points == points


@pytest.mark.parametrize(("limit", "line"), [(None, (80, 240)), (LIMIT, (80 + 26, 240))])
def test_only_the_best_puzzles_count(club, limit, line):
    plain = {"standards": replace(puzzle().sheet.standards, times={})}
    puzzles = [puzzle(s, points=p, **plain) for s, p in zip("abcd", (50, 30, 20, 9), strict=True)]
    week = club.open(puzzles=puzzles, best=2, limit=limit, time_bonus=limit and 1)
    send(club, ANN, "1,1", KEY, which="a")
    send(club, ANN, KEY, which="b")
    assert table(club) == [(ANN, *line)]
    send(club, ANN, "1,1", KEY, which="c")
    send(club, ANN, "1,1", which="d")
    club.go_to(CLOSES)
    assert table(club) == [(ANN, *line)]
    assert club.scores("all-time") == [(ANN, club.ask(ANN, progress.stats, ANN).points)]
    [row] = rows = exports.results_of(club.db, week, club.now)
    assert [(s["points"], s["counts"]) for s in row["solves"]] == [(50, 1), (30, 1), (20, 0)]
    assert exports.as_csv(rows).decode().splitlines()[-1].endswith(",20,0")


def rung(club, player):
    """Whether the time is up, for each bell that would be sent now."""
    queue, found = outbox.Queue(club.guild, public=False), []
    while post := outbox.next_in(club.db, queue, club.now):
        if post.player == player and timeline.still_owed(club.db, post, club.now):
            found.append(rounds.at_bell(club.db, post, club.now).is_over(club.now))
        outbox.drop(club.db, post)
    return found


def test_a_round_warns_near_its_limit_and_says_when_time_is_up(club):
    club.open(limit=LIMIT)
    club.start(ANN)
    club.start(ANN)
    heard = []
    for after in (25 * MINUTE - 1, 25 * MINUTE, LIMIT, LIMIT + 1):
        club.now = OPENS + after
        heard.append(rung(club, ANN))
    assert heard == [[], [False], [], [True]]


@pytest.mark.parametrize(
    ("solves", "minutes", "heard"), [(1, 31, []), (0, 31, [True]), (0, 99, [])]
)
def test_no_bell_rings_for_a_finisher_or_too_late(club, solves, minutes, heard):
    club.open(limit=LIMIT)
    send(club, ANN, KEY if solves else "1,1")
    club.now = OPENS + minutes * MINUTE
    assert rung(club, ANN) == heard


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("1: 21,22\n2: 3,3", "CORRECT CORRECT"),
        ("a: 21,22; b:3,3;", "CORRECT CORRECT"),
        ("||A: 21,22, B: 3, 3||", "CORRECT CORRECT"),
        ("```\n1：21,22\r\n\r\n2: 1,1\n3: 2:30\n```", "CORRECT WRONG CORRECT"),
        ("1:\nA: 21\nB: 22\n2: 3,3", None),
        ("1: 21\n2: 3,3", "MALFORMED CORRECT"),
        ("3: 2:30\n7: 1,1\n2: 3,3", "CORRECT refused CORRECT"),
        ("1: 1,1\na: 21,22\n2: 3,3", "refused refused CORRECT"),
    ],
)
def test_several_answers_in_one_message(club, typed, told):
    slugs = "ab" if told else "xy"
    puzzles = [puzzle(slugs[0]), puzzle(slugs[1], key="3,3"), pictured("2:30", "c")]
    club.open(puzzles=puzzles, limit=LIMIT)
    club.start(ANN, "c")
    club.wait(90)
    for _ in ("sent", "delivered again"):
        found = club.ask(ANN, unaddressed.answer, typed, guild=None, event=-1)
        outcomes = ["refused" if isinstance(v, str) else v.outcome.name for _, v in found.answers]
        assert " ".join(outcomes) == (told or "CORRECT CORRECT")
    assert club.result(ANN, slugs[1]).ms in (90 * SECOND, None)


def test_the_labelled_lines_of_one_key_are_not_two_answers(club):
    club.open(puzzles=[puzzle("a"), puzzle("b")], limit=LIMIT)
    club.start(ANN, "a")
    assert isinstance(club.ask(ANN, unaddressed.answer, "A: 21 B: 22"), unaddressed.Unclear)
