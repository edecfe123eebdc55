"""What the guard lets by, and what it keeps of a draft."""

from dataclasses import replace

from bot.core.calendar import setters
from bot.core.content import Portrait
from bot.core.judging import guard
from bot.core.playing import privacy
from bot.core.record import likenesses
from bot.core.times import DAY
from tests.core.club import ANN, OLGA, Club
from tests.core.made_up import puzzle


def portrait(name, likeness=None, clues=None):
    view = {"size": "6x6"} | (clues or {f"{name} {n}": str(n) for n in range(9)})
    return Portrait(name, likeness or name, [view, {"size": "6x6"}])


def proved(seen):
    return replace(puzzle(fingerprint=seen.fingerprint), portrait=seen)


def check(club, seen, player=ANN, overlapped=()):
    return club.ask(player, guard.admits, seen, set(overlapped), True)


def test_a_grid_pasted_into_ones_own_puzzle_is_refused(club):
    own, other = portrait("own"), Club(club.db, guild=11)
    club.open(puzzles=[proved(portrait("live"))])
    other.open(puzzles=[proved(own)])
    live = [club.puzzle().id]
    pasted = portrait("pasted", clues=own.views[0] | {"more": "1"})
    assert check(other, pasted, OLGA)
    assert not check(other, pasted, OLGA, live)
    assert check(other, own, OLGA, live)  # It can still be edited.


def test_a_draft_is_forgotten_after_a_year_unless_its_grid_was_kept(club):
    def kept():
        club.do(guard.forget_drafts, club.now)
        noted = {row["grid"] for row in privacy.export(club.db, ANN)["grids_seen"]}
        assert noted == set(club.db.column("SELECT fingerprint FROM likenesses")) - {"upright"}
        return noted

    club.configure(submissions=3)
    for name in ("idle", "again", "sent"):
        check(club, portrait(name))
    check(club, portrait("turned", "upright"))
    assert not club.db.value("SELECT count(view) FROM likenesses")
    club.ask(ANN, setters.submit, proved(portrait("sent")))
    club.now += likenesses.DRAFTS_KEPT - DAY
    check(club, portrait("again"))
    club.open(puzzles=[proved(portrait("upright"))])
    assert kept() == {"idle", "again", "sent", "turned"}
    club.now += 2 * DAY
    assert kept() == {"again", "sent", "turned"}
    assert club.start(ANN).result.unranked
