"""Portraits of the grids that an earlier version stored."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.authoring.drafts import Clues
from bot.authoring.proving.freezing import thawed
from bot.authoring.workshop import Workshop
from bot.core.calendar import publicity
from bot.core.content import Portrait
from bot.core.record import likenesses
from bot.core.storage.database import Database
from bot.core.times import Now
from genres.kit.declaring.puzzle import InvalidPuzzleError

_AT_ONCE = 100


async def supply(database: Database, workshop: Workshop, now: Now) -> None:
    """The newest first, since those may be open."""
    lacking = await database.read(likenesses.lacking)
    for start in range(0, len(lacking), _AT_ONCE):
        drawn = await workshop.in_background(partial(_drawn, lacking[start : start + _AT_ONCE]))
        await database.write(publicity.recognise_stored, drawn, now())


def _drawn(stored: Sequence[tuple[str, str]]) -> list[Portrait]:
    found = []
    for fingerprint, source in stored:
        with suppress(InvalidPuzzleError):  # It stays known by its fingerprint alone.
            if solved := thawed(source):
                found.append(Clues(solved.puzzle).portrait._replace(fingerprint=fingerprint))
    return found
