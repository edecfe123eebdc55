"""Seasons, the all-time table, ratings, and the honours of a week."""

import pytest
from openskill.models import PlackettLuce

from bot.core.playing import progress
from bot.core.ranking import rating, rewards
from bot.core.record import rulings
from bot.core.repairs import claims
from bot.core.times import MINUTE, WEEK
from tests.core.club import ANN, BEN, CAT, CLOSES, OLGA, OPENS


def play_week(club, times):
    """`times` holds each player's seconds, or None for a start with no solve."""
    opened = club.open(f"week-{(club.now - OPENS) // WEEK + 1}")
    for player, seconds in times.items():
        club.start(player)
        if seconds:
            club.answer(player, now=club.now + seconds * 1000)
    club.go_to(opened.closes)
    return opened


def ratings_from(*orders):
    """Straight from the library."""
    model, skills = PlackettLuce(), {}
    for order in orders:
        rated = model.rate([[skills.get(player) or model.rating()] for player in order])
        skills |= {player: skill for player, [skill] in zip(order, rated, strict=True)}
    return {player: round(1000 + 40 * skill.ordinal()) for player, skill in skills.items()}


def test_a_season_is_its_best_weeks_and_then_a_new_one_begins(club):
    club.configure(season_weeks=3, season_best=2)
    for times in ({ANN: 60, BEN: 700}, {}, {ANN: 700}, {ANN: 200, BEN: 60}, {BEN: 400}):
        play_week(club, times)
    assert club.scores("season", 1) == [(ANN, 280), (BEN, 250)]
    assert club.scores("season") == [(BEN, 115)]
    assert club.scores("all-time") == [(ANN, 380), (BEN, 365)]
    club.configure(season_best=1)
    assert club.scores("season", 1) == [(ANN, 280), (BEN, 250)]


def test_a_ruling_on_an_old_week_replays_the_later_ones(club):
    first = play_week(club, {ANN: 60, BEN: 70, CAT: 80})
    play_week(club, {BEN: 60, CAT: 70})
    play_week(club, {CAT: 60, ANN: 70, BEN: None})
    later = ([BEN, CAT], [CAT, ANN, BEN])
    before = club.scores("rating")
    assert dict(before) == ratings_from([ANN, BEN, CAT], *later)
    ban = club.rule(rulings.Disqualify(), first, ANN)
    club.go_to(club.now)
    assert dict(club.scores("rating")) == ratings_from([BEN, CAT], *later)
    assert dict(club.scores("all-time"))[ANN] == 150
    club.undo(ban)
    club.go_to(club.now)
    assert club.scores("rating") == before


def test_solving_after_the_close_does_not_wipe_out_a_last_place(club):
    first = play_week(club, {ANN: 60, BEN: None})
    club.answer(BEN)
    club.rule(rulings.SetTime(MINUTE + 1), club.puzzle(), ANN)
    play_week(club, {BEN: 60, ANN: 70})
    assert dict(club.scores("rating")) == ratings_from([ANN, BEN], [BEN, ANN])
    assert club.scores("week", first.slug) == [(ANN, 150)]


def test_play_that_reaches_us_after_the_results_still_counts(club):
    play_week(club, {ANN: 60})
    club.deliver()
    club.start(BEN, now=CLOSES - 2 * MINUTE)
    club.go_to(CLOSES)
    assert club.scores("rating") == [(ANN, ratings_from([ANN, BEN])[ANN])]
    club.answer(BEN, now=CLOSES - MINUTE // 2)
    club.go_to(CLOSES)
    assert club.scores("all-time") == [(ANN, 150), (BEN, 150)]
    assert club.deliver() == ["correction", "roles"]


@pytest.mark.parametrize("players", [rating.HEAT, rating.HEAT + 1, 250])
def test_in_a_large_field_the_top_gains_more_than_the_bottom(club, players):
    play_week(club, {100 + n: 1 + n for n in range(players)})
    skills = club.db.mapping("SELECT player, mu FROM finishes")
    assert len(skills) == players
    assert skills[100] > rating.Skill().mu > skills[99 + players]


def test_roles_pass_to_the_last_week_s_best(club):
    club.configure(winner_role=91, grandmaster_role=92, expert_role=93)
    play_week(club, {ANN: 60, BEN: 70, CAT: 500})
    give, take = rewards.role_changes(club.db, club.guild, club.now)
    assert (give, take) == ({(91, ANN), (92, ANN), (92, BEN), (93, CAT)}, set())
    for grant in give:
        club.do(rewards.note_role, club.guild, grant, held=True)
    play_week(club, {BEN: 60})
    changes = rewards.role_changes(club.db, club.guild, club.now)
    assert changes == ({(91, BEN)}, {(91, ANN), (92, ANN), (93, CAT)})


def test_an_accepted_claim_opens_the_thread_too(club):
    club.configure(threads=True)
    club.open()
    wrong = club.solve(ANN, 60, typed="1,1")
    club.ask(ANN, claims.claim, wrong.puzzle.id, wrong.event)
    club.confirm(club.ask(OLGA, claims.propose_decision, 1, True))
    assert [post["player"] for post in club.owed("thread")] == [ANN]


def test_a_standing_contest_counts_for_nothing_even_when_ended_early(club):
    sample = club.open("sample", closes=OPENS + 100 * WEEK)
    club.solve(ANN, 60)
    assert club.ask(ANN, progress.stats, ANN).streak == 0
    club.rule(rulings.Deadline(club.now + MINUTE), sample)
    club.go_to(club.now + WEEK)
    assert club.scores("season") == club.scores("rating") == []
