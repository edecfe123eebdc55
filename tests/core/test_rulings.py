from dataclasses import replace

import pytest

from bot.core.calendar import loading
from bot.core.errors import RefusedError
from bot.core.judging.referee import Unranked
from bot.core.playing import progress
from bot.core.playing.verdict import Outcome
from bot.core.record import contests, rulings
from bot.core.repairs import proposals
from bot.core.times import DAY, HOUR, MINUTE, SECOND
from tests.core.club import ANN, BEN, CAT, CLOSES, DAN, OLGA, OPENS
from tests.core.made_up import KEY, contest, pictured, puzzle

NEW_KEY = "4,4"
CORRECTED = puzzle(key=NEW_KEY, title="")
ANNS_SLIP = 777_000_000
PLAYED = [(BEN, 150, 100), (ANN, 130, 260)]


@pytest.fixture
def played(club, week):
    """Ann slips at 0:50 and solves at 3:20, Ben solves at 1:40, and Cat tries 4,4 at 5:00."""
    for player in (ANN, BEN, CAT):
        club.start(player)
    club.answer(ANN, "1,1", now=OPENS + 50 * SECOND, event=ANNS_SLIP)
    club.answer(BEN, now=OPENS + 100 * SECOND)
    club.answer(ANN, now=OPENS + 200 * SECOND)
    club.answer(CAT, NEW_KEY, now=OPENS + 300 * SECOND)
    club.deliver()
    club.now = OPENS + DAY


def table(club):
    return [(row.player, row.score, row.ms / SECOND) for row in club.board().rows]


def all_results(club):
    return [tuple(row) for row in club.db.rows("SELECT * FROM results")]


@pytest.mark.parametrize(
    ("action", "player", "expected"),
    [
        (rulings.Accept(ANNS_SLIP), ANN, [(ANN, 150, 50), (BEN, 150, 100)]),
        (rulings.Reject(ANNS_SLIP), ANN, PLAYED),
        (rulings.AddKey("4 4"), None, [*PLAYED, (CAT, 130, 300)]),
        (rulings.AddKey("4 4", only=True), None, [(CAT, 130, 300)]),
        (rulings.Void(), None, []),
        (rulings.Erratum("R1C1 is a 3"), None, PLAYED),
        (rulings.SetTime(500_000), BEN, [(ANN, 130, 260), (BEN, 115, 500)]),
        (rulings.SetTime(500_000), DAN, [*PLAYED, (DAN, 115, 500)]),
        (rulings.Credit(OPENS + 60_000, OPENS + HOUR), None, [(BEN, 150, 60), (ANN, 150, 120)]),
        (rulings.Disqualify(), BEN, [(ANN, 130, 260)]),
    ],
    ids=lambda value: type(value).__name__,
)
@pytest.mark.parametrize("closed", [False, True])
def test_a_ruling_is_shown_then_made_then_undone(club, played, action, player, expected, closed):
    club.go_to(CLOSES if closed else club.now)
    before = all_results(club)
    whole = isinstance(action, rulings.Credit | rulings.Disqualify)
    shown = club.propose(action, club.contest() if whole else club.puzzle(), player)
    assert all_results(club) == before
    assert club.ask(OLGA, proposals.confirm, shown.ruling.id) == shown
    assert table(club) == expected
    assert {c.player for c in shown.changes} <= {post["player"] for post in club.owed("notice")}

    undo = club.undo(shown.ruling.id)
    assert all_results(club) == before
    logged = [(r.id, r.state, r.organiser, r.why) for r, _ in proposals.log(club.db, club.guild, 9)]
    assert logged == [
        (undo, "active", OLGA, "A slip"),
        (shown.ruling.id, "undone", OLGA, "A reason"),
    ]


def test_undoing_one_ruling_leaves_the_others(club, played):
    only = club.rule(rulings.AddKey(NEW_KEY, only=True))
    club.rule(rulings.Accept(ANNS_SLIP), player=ANN)
    void = club.rule(rulings.Void())
    club.rule(rulings.Disqualify(), club.contest(), CAT)
    club.undo(void)
    assert table(club) == [(ANN, 150, 50)]
    club.undo(only)
    assert table(club) == [(ANN, 150, 50), (BEN, 150, 100)]


def test_reinstating_and_its_undo(club, played):
    club.rule(rulings.Disqualify(), club.contest(), BEN)
    back = club.rule(rulings.Reinstate(), club.contest(), BEN)
    assert table(club) == PLAYED
    club.undo(back)
    assert club.result(BEN).unranked is Unranked.DISQUALIFIED


def test_overlapping_outages_are_credited_once(club, played):
    for began, ended in ((10, 40), (30, 50)):
        club.rule(rulings.Credit(OPENS + began * SECOND, OPENS + ended * SECOND), club.contest())
    assert club.result(BEN).ms == 60 * SECOND


def test_a_time_set_for_a_tester_stays_unranked_through_later_rulings(club):
    club.open(testers=(DAN,))
    club.rule(rulings.SetTime(MINUTE), player=DAN)
    club.rule(rulings.Erratum("Nothing much"))
    assert table(club) == []


def test_a_replacement_keeps_solves_forgives_penalties_and_can_be_undone(club, played):
    before = all_results(club)
    ruling = club.replace(CORRECTED)
    assert table(club) == [(BEN, 150, 100), (ANN, 130, 200), (CAT, 130, 300)]
    assert club.puzzle().title == "Monday"
    assert club.start(DAN).picture == CORRECTED.pictures.puzzle
    assert club.answer(DAN, KEY).outcome is Outcome.WRONG
    club.undo(ruling)
    assert all_results(club)[:3] == before
    assert club.start(DAN).picture.endswith(b"grid of week-1/monday")


@pytest.mark.parametrize(("restart_clocks", "seconds"), [(False, 1130), (True, 30)])
def test_a_replaced_grid_must_be_seen_before_it_is_answered(club, week, restart_clocks, seconds):
    club.start(ANN)
    club.wait(1000)
    club.replace(CORRECTED, restart_clocks)
    club.wait(100)
    with pytest.raises(RefusedError, match="has been corrected"):
        club.answer(ANN)
    assert club.solve(ANN, 30, typed=NEW_KEY).result.ms == seconds * SECOND


def test_whoever_holds_a_withdrawn_replacement_starts_again_at_no_cost(club, week):
    club.start(ANN)
    club.start(BEN)
    club.wait(10)
    ruling = club.replace(CORRECTED)
    club.wait(10)
    club.start(BEN)
    club.wait(10)
    assert "earlier grid" in club.ask(OLGA, proposals.propose_undo, ruling, "A slip").warning
    club.undo(ruling)
    club.wait(10)
    assert club.answer(ANN).outcome is Outcome.CORRECT
    with pytest.raises(RefusedError, match="Start it again to see"):
        club.answer(BEN, NEW_KEY)
    assert club.solve(BEN, 20).result.ms == MINUTE


def test_a_second_restart_leaves_a_solve_on_the_clock_of_the_first(club, week):
    club.start(ANN)
    club.wait(1000)
    club.replace(CORRECTED, restart_clocks=True)
    club.solve(ANN, 30, typed=NEW_KEY)
    club.wait(1000)
    club.replace(puzzle(key="5,5"), restart_clocks=True)
    assert club.result(ANN).ms == 30 * SECOND


def test_an_answer_overtaken_by_a_replacement_is_judged_on_the_grid_it_was_for(club, week):
    club.start(ANN)
    club.wait(61)
    club.replace(CORRECTED, restart_clocks=True)
    assert club.answer(ANN, now=OPENS + MINUTE).result.ms == MINUTE


def test_a_cancelled_replacement_leaves_nothing(club, week):
    shown = club.ask(OLGA, proposals.propose_replacement, club.puzzle(), CORRECTED, False, "Why")
    club.ask(OLGA, proposals.cancel, shown.ruling.id)
    assert club.db.value("SELECT count(*) FROM editions") == 1
    with pytest.raises(RefusedError, match="no such ruling"):
        club.confirm(shown)


def test_reopening_ranks_late_answers_but_not_those_who_reviewed(club, played):
    club.start(DAN)
    club.go_to(CLOSES + MINUTE)
    club.ask(DAN, progress.review, "monday")
    for player in (CAT, DAN):
        club.answer(player)
    shown = club.propose(rulings.Deadline(CLOSES + DAY), club.contest())
    assert "answers are public" in shown.warning
    club.confirm(shown)
    assert club.scores() == [(BEN, 150), (ANN, 130), (CAT, 100)]
    assert club.scores("all-time") == []
    club.undo(shown.ruling.id)
    club.go_to(club.now)
    assert club.scores() == club.scores("all-time") == [(BEN, 150), (ANN, 130)]


def test_results_are_corrected_when_a_reopening_is_undone(club, played):
    club.go_to(CLOSES)
    club.deliver()
    extension = club.rule(rulings.Deadline(CLOSES + DAY), club.contest())
    club.rule(rulings.Disqualify(), club.contest(), BEN)
    club.deliver()
    club.undo(extension)
    club.go_to(club.now)
    assert club.deliver() == ["news", "correction", "roles"]


def test_closing_now_loses_no_solve_made_before_the_confirmation(club, week):
    shown = club.propose(rulings.Deadline(club.now), week)
    club.solve(ANN, 60)
    club.wait(1)
    club.confirm(shown)
    assert club.contest().closes == club.now
    assert club.scores() == [(ANN, 150)]


def test_an_early_close_opens_unreleased_puzzles_for_review(club):
    daily = club.open(puzzles=[puzzle(), puzzle("tuesday")], release="daily")
    club.rule(rulings.Deadline(OPENS + HOUR), daily)
    club.go_to(OPENS + HOUR)
    assert club.ask(ANN, progress.review, "tuesday").key == KEY


def test_an_erratum_is_never_public(club, played):
    club.rule(rulings.Erratum("R1C1 is a 3"))
    told = {post["player"] for post in club.owed() if "R1C1" in post["text"]}
    assert told == {ANN, BEN, CAT}
    assert club.start(DAN).errata == ["R1C1 is a 3"]
    assert "R1C1" not in proposals.log(club.db, club.guild, 1)[0][1]


def test_a_proposal_is_confirmed_once_by_its_author_while_fresh(club, played):
    shown = club.propose(rulings.Void(), club.puzzle())
    twin = club.propose(rulings.Void(), club.puzzle())
    for who, when in ((ANN, club.now), (OLGA, club.now + 2 * HOUR)):
        with pytest.raises(RefusedError, match="lapsed"):
            club.ask(who, proposals.confirm, shown.ruling.id, now=when, organising=True)
    club.confirm(shown)
    for again in (shown, twin):
        with pytest.raises(RefusedError, match="already"):
            club.confirm(again)
    undo = club.undo(shown.ruling.id)
    for spent in (shown.ruling.id, undo):
        with pytest.raises(RefusedError, match="in force can be undone"):
            club.undo(spent)


@pytest.mark.parametrize(
    ("action", "slug", "why"),
    [
        (rulings.AddKey("9,9"), "week-1", "No player could enter"),
        (rulings.Deadline(OPENS - 1), "week-1", "not be in the past"),
        (rulings.Reinstate(), "week-1", "not disqualified"),
        (rulings.Deadline(CLOSES), "later", "has not opened"),
        (rulings.SetTime(MINUTE), "later", "has not opened"),
    ],
)
def test_senseless_rulings_are_refused(club, week, action, slug, why):
    club.load(contest("later"))
    with pytest.raises(RefusedError, match=why):
        club.propose(action, club.puzzle(f"{slug}/monday"), ANN)


def test_a_preview_shows_the_key_as_ruled(club, week):
    club.rule(rulings.AddKey(NEW_KEY, only=True))
    puzzle, proved = club.ask(OLGA, loading.preview, "monday")
    assert proved.sheet.key.accepted == (NEW_KEY,)
    assert proved.pictures == contests.pictures_of(club.db, puzzle)


def test_quick_guesses_after_the_close_are_judged_but_never_ranked(club, week):
    club.start(ANN)
    club.go_to(CLOSES)
    assert [club.answer(ANN, f"1,{n}").next_try for n in range(1, 6)] == [0] * 5
    assert club.answer(ANN).outcome is Outcome.CORRECT
    club.rule(rulings.Deadline(CLOSES + DAY), week)
    assert club.scores() == []


@pytest.mark.parametrize(("now", "notes"), [(CLOSES - 1, 0), (CLOSES, 1)])
def test_a_new_key_is_news_only_once_the_old_one_is_public(club, week, now, notes):
    club.go_to(now)
    club.rule(rulings.AddKey(NEW_KEY, only=True))
    assert len(club.owed("news")) == notes


def test_a_key_sent_while_a_mistaken_ruling_stood_counts_once_it_is_undone(club, week):
    club.start(ANN)
    ruling = club.rule(rulings.SetTime(HOUR), player=ANN)
    club.wait(100)
    for _ in range(2):
        assert club.answer(ANN, event=-1).outcome is Outcome.ALREADY_SOLVED
    club.wait(1000)
    club.undo(ruling)
    assert club.result(ANN).ms == 100 * SECOND


def test_entries_after_a_solve_cost_nothing_and_only_a_few_are_kept(club, week):
    solved = club.solve(ANN, 100).result
    for n in range(1, 6):
        club.wait(1)
        assert club.answer(ANN, f"1,{n}").outcome is Outcome.ALREADY_SOLVED
    assert club.result(ANN) == solved
    assert club.db.column("SELECT text FROM entries ORDER BY at") == [KEY, "1,1", "1,2", "1,3"]


def test_a_wrong_key_is_struck_out_for_the_time_before_a_replacement_too(club):
    club.open(puzzles=[first := pictured("WRONG")])
    club.solve(ANN, 60, typed="WRONG")
    club.solve(BEN, 60, typed="RIGHT")
    club.wait(1)
    club.replace(replace(first, sheet=replace(first.sheet, fingerprint="a sharper picture")))
    club.rule(rulings.AddKey("RIGHT", only=True))
    assert club.scores() == [(BEN, 150)]


def test_a_late_entry_delivered_twice_does_not_unrank_a_time_set_meanwhile(club, week):
    club.start(ANN)
    club.now = CLOSES + 1000
    sent = {"now": club.now, "event": 7}
    club.answer(ANN, **sent)
    club.wait(1)
    club.rule(rulings.SetTime(MINUTE), player=ANN)
    club.answer(ANN, **sent)
    club.rule(rulings.Deadline(CLOSES + HOUR), week)
    assert club.result(ANN).counts
