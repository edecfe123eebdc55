"""A grid that the board had saved before an outage ended counts from when it was saved."""

from bot.core import drawings, grids
from bot.core.answers import MalformedError
from bot.core.judging import guesses, results
from bot.core.record import outages, saves
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db


def had_since(db: Db, visit: Visit, puzzle: Puzzle, marks: grids.Marks) -> int:
    """When a submitted grid counts from. Only the first that is sent after a save can go back.

    A save is timed by its arrival, since a page can put any time on its moves.
    """
    referee, record = results.referee_for(db, puzzle), results.record_of(db, puzzle, visit.player)
    back = visit.now if outages.is_under_way(db, visit.now) else outages.last_return(db)
    since = max([referee.grid_since(), *record.starts[:1], *(e.at + 1 for e in record.entries)])
    if back < since or puzzle.public is not None or record.exposed is not None:
        return visit.now
    layout = grids.layout_of(puzzle.sheet.board)
    found, sent = visit.now, _read(layout, marks)
    for at, saved in saves.grids_until(db, puzzle.id, visit.player, puzzle.sheet.fingerprint, back):
        if at < since or not sent or not sent <= _read(layout, saved):
            break
        found = at if referee.has_grid(record, at) else found
    charged = referee.charged(visit.player, record.entries)
    allowed = guesses.allowed_from(db, referee, visit.player, record, charged)
    return min(max(found, allowed), visit.now)


def _read(layout: grids.Layout, marks: grids.Marks) -> set[str]:
    try:
        return set(grids.grids_in(drawings.read_grid(layout, marks)))
    except MalformedError:
        return set()
