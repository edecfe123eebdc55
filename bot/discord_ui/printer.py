"""Rounds' printable sets, drawn in a worker and kept in the database."""

import asyncio
import logging
from collections.abc import Sequence

from bot.authoring.printouts.booklet import make_booklet
from bot.authoring.problems import InputError
from bot.authoring.workshop import Workshop
from bot.core.record import printouts
from bot.core.record.contests import Puzzle
from bot.core.record.printouts import Copy
from bot.core.storage.database import Database

log = logging.getLogger(__name__)


class Printer:
    def __init__(self, database: Database, workshop: Workshop) -> None:
        self._database, self._workshop = database, workshop
        self._jobs: dict[str, asyncio.Task[bytes | None]] = {}

    async def catch_up(self, now: int) -> None:
        """Print each round that has been loaded or changed."""
        for puzzles in await self._database.read(printouts.wanted, now):
            copy = await self._database.read(printouts.copy_of, puzzles)
            if pdf := await self._shared(copy):
                await self._database.write(printouts.keep, copy, pdf)

    async def pdf_of(self, puzzles: Sequence[Puzzle]) -> bytes | None:
        """For a Begin that comes before `catch_up` is done. None if it cannot be drawn."""
        read = self._database.read
        if job := self._jobs.get(await read(printouts.basis, puzzles)):
            return await asyncio.shield(job)
        kept = await read(printouts.ready, puzzles)
        return kept or await self._shared(await read(printouts.copy_of, puzzles))

    async def _shared(self, copy: Copy) -> bytes | None:
        if copy.basis not in self._jobs:
            self._jobs[copy.basis] = asyncio.create_task(self._print(copy))
        return await asyncio.shield(self._jobs[copy.basis])

    async def _print(self, copy: Copy) -> bytes | None:
        contest = copy.contest
        try:
            return await self._workshop.draw(
                make_booklet, contest.title, copy.puzzles, solutions=False, terms=contest.terms
            )
        except InputError as error:
            log.warning("Server %d: a round could not be printed: %s", contest.guild, error)
            return None
        finally:
            del self._jobs[copy.basis]
