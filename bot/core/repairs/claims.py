"""A player's claim that a wrong entry deserved better, and the organisers' queue of them."""

from dataclasses import dataclass

from bot.core.errors import RefusedError
from bot.core.judging import results
from bot.core.judging.mistakes import diagnose
from bot.core.judging.referee import Entry
from bot.core.record import contests, lookup, outbox, rulings, servers
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.repairs import proposals
from bot.core.storage.database import Db
from bot.core.times import DAY, HOUR

MOST_ON_A_PUZZLE = 3
CLAIMS_LAST = 28 * DAY
"""After the close."""


@dataclass(frozen=True)
class Claim:
    id: int
    puzzle: Puzzle
    player: int
    name: str
    entry: Entry


def claim(db: Db, visit: Visit, which: int, event: int) -> None:
    puzzle = lookup.puzzle_for(db, visit, which)
    if puzzle.contest.is_sealed:
        raise RefusedError("There is no verdict to dispute until the close.")
    who = (puzzle.id, visit.player)
    claimed = db.column("SELECT event FROM claims WHERE puzzle = ? AND player = ?", *who)
    entry = entry_of(db, puzzle, visit.player, event)
    if results.referee_for(db, puzzle).is_right(visit.player, entry):
        raise RefusedError("That entry now counts as correct.")
    if event in claimed:
        raise RefusedError("You have claimed that entry already.")
    if len(claimed) >= MOST_ON_A_PUZZLE or visit.now > puzzle.contest.closes + CLAIMS_LAST:
        raise RefusedError("No more claims are taken from you on this puzzle. Ask an organiser.")
    db.insert("claims", puzzle=puzzle.id, player=visit.player, event=event, at=visit.now)
    text = f"A claim on {puzzle.path} is waiting."
    outbox.alert(
        db, puzzle.contest.guild, f"claim:{puzzle.id}:{visit.now // HOUR}", text, visit.now
    )


def waiting(db: Db, visit: Visit) -> list[Claim]:
    """Oldest first: those not rejected, and not made right by any ruling."""
    found = []
    for puzzle in contests.claimed(db, visit.server, visit.now - 2 * CLAIMS_LAST):
        referee = results.referee_for(db, puzzle)
        ruled = [(r.puzzle, r.player, r.action) for r in rulings.in_force(db, puzzle.contest.id)]
        rows = db.rows("SELECT id, player, event FROM claims WHERE puzzle = ?", puzzle.id)
        for number, player, event in rows:
            entry = entry_of(db, puzzle, player, event)
            rejected = (puzzle.id, player, rulings.Reject(event)) in ruled
            if not rejected and not referee.is_right(player, entry):
                name = servers.name_of(db, visit.server, player)
                found.append(Claim(number, puzzle, player, name, entry))
    return sorted(found, key=lambda one: one.id)


def examine(db: Db, visit: Visit, number: int) -> tuple[Claim, str, list[str]]:
    """A claim with the key and the diagnosis, which unrank an organiser who has yet to solve."""
    found = _waiting_claim(db, visit, number)
    results.show_to_organiser(db, visit, [found.puzzle.sheet.fingerprint])
    key = results.referee_for(db, found.puzzle).key
    return found, key.canonical, diagnose(key, found.puzzle.sheet.near_misses, found.entry.text)


def propose_decision(db: Db, visit: Visit, number: int, accept: bool) -> proposals.Effect:
    found = _waiting_claim(db, visit, number)
    action = rulings.Accept(found.entry.event) if accept else rulings.Reject(found.entry.event)
    return proposals.propose(db, visit, found.puzzle, action, f"Claim {number}", found.player)


def entries_for_organiser(db: Db, visit: Visit, puzzle: Puzzle, player: int) -> list[Entry]:
    """A player's wrong entries, to choose one to accept."""
    results.show_to_organiser(db, visit, [puzzle.sheet.fingerprint])
    referee = results.referee_for(db, puzzle)
    entries = results.record_of(db, puzzle, player).entries
    return [entry for entry in entries if not referee.is_right(player, entry)]


def entry_of(db: Db, puzzle: Puzzle, player: int, event: int) -> Entry:
    sql = """SELECT at, event, text, decided FROM entries
             WHERE puzzle = ? AND player = ? AND event = ?"""
    if found := db.rows(sql, puzzle.id, player, event):
        return Entry(*found[0])
    raise RefusedError("There is no such entry.")


def _waiting_claim(db: Db, visit: Visit, number: int) -> Claim:
    if found := next((one for one in waiting(db, visit) if one.id == number), None):
        return found
    raise RefusedError("That claim is no longer waiting.")
