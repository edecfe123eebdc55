from dataclasses import replace

import pytest

from bot.core.calendar import loading, setters
from bot.core.errors import RefusedError
from bot.core.judging.referee import Unranked
from bot.core.playing import finishing, progress, rounds, starting, unaddressed
from bot.core.ranking import exports
from bot.core.record import printouts, rulings
from bot.core.record.insiders import Role
from bot.core.settings import Release
from bot.core.times import DAY, MINUTE, WEEK
from tests.core.club import ANN, BEN, CAT, CLOSES, OLGA, OPENS
from tests.core.made_up import KEY, contest, pictured, puzzle

TERMS = {"limit": 30 * MINUTE, "time_bonus": 10}


def trio():
    return [puzzle(slug, points=points) for slug, points in zip("abc", (20, 30, 50), strict=True)]


@pytest.fixture
def timed(club):
    return club.open("round", trio(), **TERMS)


def begin(club, player=ANN, **changes):
    return club.ask(player, rounds.begin, "a", **changes)


def solve(club, slugs, seconds, player=ANN):
    for slug in slugs:
        club.wait(seconds)
        verdict = club.answer(player, KEY, slug)
    return verdict


def table(club, scope="week"):
    return [(row.player, row.score, row.ms / 1000) for row in club.board(scope).rows]


def test_nothing_is_shown_or_judged_before_begin(club, timed):
    assert isinstance(club.ask(ANN, rounds.start, "b"), rounds.Invitation)
    for attempt in (lambda: club.ask(ANN, starting.start, "b"), lambda: club.answer(ANN, KEY, "b")):
        with pytest.raises(RefusedError, match=r"Begin the round|Start that"):
            attempt()
    assert club.result(ANN, "b") is None


def test_one_clock_whatever_is_pressed_again(club, timed):
    assert [grid.puzzle.slug for grid in begin(club).grids] == ["a", "b", "c"]
    club.wait(60)
    assert begin(club).began == club.ask(ANN, rounds.start, "c").began == OPENS
    verdict = solve(club, "cab", 460)
    assert (verdict.scorecard.bonus, verdict.result.standard) == (60, None)
    assert table(club) == [(ANN, 160, 24 * 60)]


def test_penalties_come_off_the_bonus_but_not_off_the_limit(club, timed):
    begin(club), begin(club, BEN)
    for player in (ANN, BEN):
        club.answer(player, "1,1", "a"), club.answer(player, "1,2", "c")
    solve(club, "abc", 201)
    assert table(club) == [(ANN, 100 + 170, 603 + 120)]
    club.now = OPENS + 30 * MINUTE
    solve(club, "abc", 0, BEN)
    assert table(club)[1] == (BEN, 100, 32 * 60)


def test_an_unsolved_puzzle_keeps_its_penalties_and_nothing_counts_after_the_limit(club, timed):
    begin(club)
    club.answer(ANN, "1,1", "b")
    solve(club, "a", 100)
    club.now = OPENS + 30 * MINUTE + 1
    club.answer(ANN, "1,2", "b")
    assert solve(club, "bc", 0).result.unranked is Unranked.LATE
    assert table(club) == [(ANN, 20, 160)]


def test_the_close_cuts_it_short_and_an_extension_gives_back_no_more_than_the_limit(club, timed):
    club.now = CLOSES - 10 * MINUTE
    assert begin(club).scorecard.ends == CLOSES - 1
    club.rule(rulings.Deadline(CLOSES + DAY), timed)
    solve(club, "ab", 1000)
    assert table(club) == [(ANN, 20, 1000)]


def test_a_credited_outage_lengthens_the_limit(club, timed):
    begin(club)
    solve(club, "abc", 700)
    assert table(club) == [(ANN, 50, 1400)]
    credit = club.rule(rulings.Credit(OPENS + 25 * MINUTE, OPENS + 33 * MINUTE), timed)
    assert table(club) == [(ANN, 130, 2100 - 480)]
    club.undo(credit)
    assert table(club) == [(ANN, 50, 1400)]


def test_voiding_the_last_puzzle_earns_the_bonus_and_forgives_its_penalties(club, timed):
    begin(club)
    club.answer(ANN, "1,1", "c")
    solve(club, "ab", 300)
    effect = club.propose(rulings.Void(), club.puzzle("c"))
    assert [(was.score, now.score) for was, now in effect.moves] == [(50, 250)]
    club.confirm(effect)
    assert table(club) == [(ANN, 250, 600)]


def test_a_set_time_is_read_on_the_rounds_clock(club, timed):
    begin(club)
    solve(club, "ab", 300)
    club.wait(3600)
    club.rule(rulings.SetTime(20 * MINUTE), club.puzzle("c"), ANN)
    assert table(club) == [(ANN, 200, 1200)]


def test_a_replacement_keeps_the_clock_and_is_printed_afresh(club, timed):
    [puzzles] = printouts.wanted(club.db, club.now)
    club.do(printouts.keep, printouts.copy_of(club.db, puzzles), b"old")
    assert (begin(club).pdf, printouts.wanted(club.db, club.now)) == (b"old", [])
    club.wait(100)
    with pytest.raises(RefusedError, match="one clock"):
        club.replace(puzzle(key="1,1"), True, "b")
    club.replace(puzzle(key="1,1"), False, "b")
    again = club.ask(ANN, rounds.start, "b")
    assert (again.began, again.pdf) == (OPENS, None)
    assert club.answer(ANN, "1,1", "b").result.ms == 100_000


def test_a_begin_that_was_never_shown_is_taken_back_whole(club, timed):
    visit = club.visit(ANN)
    club.do(starting.withdraw, visit, club.do(rounds.begin, visit, "a").puzzle)
    assert [club.result(ANN, slug) for slug in "abc"] == [None] * 3
    club.wait(50)
    visit = club.visit(ANN)
    club.do(starting.shown_late, visit, club.do(rounds.begin, visit, "a").puzzle, 5000)
    assert {club.result(ANN, slug).started for slug in "abc"} == {OPENS + 55_000}


def test_a_tester_plays_early_and_unranked(club):
    club.load(contest("round", trio(), opens=OPENS + DAY, testers=(CAT,), **TERMS))
    with pytest.raises(RefusedError, match="no such puzzle"):
        begin(club)
    begin(club, CAT)
    assert solve(club, "abc", 60, CAT).scorecard.points == 0
    club.go_to(OPENS + DAY)
    assert table(club) == []


def test_seasons_ratings_and_practice_after_the_close(club, timed):
    for player in (ANN, BEN, CAT):
        begin(club, player)
    solve(club, "abc", 100)
    solve(club, "c", 100, BEN)
    club.go_to(CLOSES)
    assert table(club, "season") == table(club, "all-time") == [(ANN, 350, 300), (BEN, 50, 400)]
    finishes = club.db.column("SELECT player FROM finishes ORDER BY mu DESC")
    assert finishes == [ANN, BEN, CAT]
    stats = club.ask(ANN, progress.stats, ANN)
    assert (stats.points, stats.bests) == (350, [])
    with pytest.raises(RefusedError, match="closed"):
        begin(club, OLGA)
    assert club.ask(BEN, rounds.start, "a").practice_ms == 0
    assert solve(club, "a", 30, BEN).result.ms == 30_000
    assert table(club)[1] == (BEN, 50, 400)


def test_typed_answers_go_by_id_or_number_or_else_wait_and_keep_their_time(club, timed):
    begin(club)
    assert club.ask(ANN, unaddressed.answer, f"2: {KEY}").puzzle.slug == "b"
    club.now = OPENS + 30 * MINUTE - 1000
    held = [club.ask(ANN, unaddressed.answer, text) for text in (KEY, "1,1", "1,2", "1,3")]
    club.wait(20)
    verdict = club.ask(ANN, unaddressed.answer_held, held[0].event, club.puzzle("c").id)
    assert (verdict.result.ms, verdict.result.counts) == (30 * MINUTE - 1000, True)


def test_a_spent_round_does_not_catch_answers_to_other_puzzles(club, timed):
    club.open()
    begin(club)
    club.wait(31 * 60)
    club.start(ANN)
    assert club.ask(ANN, unaddressed.answer, KEY).puzzle.slug == "monday"


def test_a_servers_daily_release_does_not_split_a_round(club):
    club.configure(release=Release.DAILY)
    club.open("round", trio(), **TERMS)
    assert club.puzzle("c").opens == OPENS


def test_the_instructions_are_owed_ahead_and_again_if_they_change(club):
    proved = contest("round", trio(), opens=OPENS + 2 * WEEK, **TERMS)
    club.load(proved)
    club.go_to(OPENS + WEEK - 1)
    assert club.deliver() == []
    club.go_to(OPENS + WEEK)
    assert club.deliver() == ["instructions"]
    club.do(
        loading.load, club.guild, replace(proved, digest="", limit=MINUTE), club.now, replacing=True
    )
    club.go_to(OPENS + 2 * WEEK)
    assert club.deliver() == ["instructions", "opening"]


def test_exports_carry_each_entrys_time_but_not_its_text(club, timed):
    begin(club)
    club.wait(5.25)
    club.answer(ANN, "1,1", "c")
    solve(club, "a", 10)
    [row] = exports.results_of(club.db, timed, club.now)
    assert (row["ms"], row["time_bonus"]) == (75_250, 0)
    assert row["entries"] == [
        {"puzzle": "c", "at": "2027-01-04T18:00:05.250Z", "ms": 5250, "correct": False},
        {"puzzle": "a", "at": "2027-01-04T18:00:15.250Z", "ms": 15_250, "correct": True},
    ]
    assert b'"2027-01-04T18:00:15.250Z","c@2027-01-04T18:00:05.250Z"' in exports.as_csv([row])


def test_the_next_puzzle_is_not_one_whose_time_is_up(club, timed):
    club.open()
    begin(club)
    solved = solve(club, "a", 10).puzzle.id
    assert club.ask(ANN, finishing.next_puzzle, solved).slug == "b"
    club.wait(30 * 60)
    assert club.ask(ANN, finishing.next_puzzle, solved).slug == "monday"


@pytest.mark.parametrize("typed", ["1: ABC,DEF", "1:ABC,DEF"])
def test_a_number_names_a_puzzle_whose_key_is_any_text(club, typed):
    club.open("round", [pictured("ABC,DEF", "1"), pictured("1:30", "2")], **TERMS)
    club.start(ANN, "1")
    assert club.ask(ANN, unaddressed.answer, typed).result.counts
    club.wait(1)
    verdict = club.ask(ANN, unaddressed.answer, "1:30")
    assert (verdict.puzzle.slug, verdict.result.counts, verdict.result.wrong) == ("2", True, 0)


def test_a_number_that_is_another_puzzles_id_is_asked_about(club):
    club.open("round", [puzzle("2", key="1,1"), puzzle("3")], **TERMS)
    club.start(ANN, "2")
    asked = club.ask(ANN, unaddressed.answer, f"2: {KEY}")
    assert [one.slug for one in asked.puzzles] == ["2", "3"]
    assert club.ask(ANN, unaddressed.answer_held, asked.event, asked.puzzles[1].id).result.counts
    assert club.result(ANN, "2").wrong == 0


def test_giving_up_one_puzzle_keeps_its_penalties_even_if_its_grid_is_sent_in(club, timed):
    begin(club)
    club.answer(ANN, "1,1", "c")
    club.wait(1)
    club.ask(ANN, finishing.give_up, "c")
    with pytest.raises(RefusedError, match="grid of round/c"):
        club.ask(ANN, setters.submit, trio()[2])
    card = solve(club, "abc", 100).scorecard
    assert (card.unsolved, card.bonus) == (0, 0)
    assert table(club) == [(ANN, 50, 201 + 60)]


def test_a_tester_of_one_puzzle_names_it_by_the_number_on_their_screen(club):
    club.load(contest("round", trio(), opens=OPENS + DAY, **TERMS))
    club.ask(OLGA, setters.name, "c", club.visit(CAT), Role.TESTER)
    club.start(CAT, "c")
    assert club.ask(CAT, unaddressed.answer, f"1: {KEY}", guild=None).puzzle.slug == "c"
