"""Walkthroughs, worked out in the background and stored, and the hints that players ask for."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.authoring.problems import InputError
from bot.authoring.proving import hinting
from bot.authoring.proving.hinting import Leaf, Prompt
from bot.authoring.workers import WorkerError
from bot.authoring.workshop import Workshop
from bot.core.calendar import hints
from bot.core.errors import RefusedError
from bot.core.record import walkthroughs
from bot.core.record.contests import Puzzle
from bot.core.record.lookup import Visit
from bot.core.record.walkthroughs import Explanation
from bot.core.storage.database import Database
from bot.core.times import Now

T = TypeVar("T")
Listener = Callable[[Sequence[str]], Awaitable[None]]

MOST_WAITING = 8
"""Players whose hints are being made at once."""

log = logging.getLogger(__name__)


class Tutor:
    def __init__(self, database: Database, workshop: Workshop, now: Now) -> None:
        self._database, self._workshop, self._now = database, workshop, now
        self._listeners: dict[int, list[Listener]] = {}
        self._waiting: set[int] = set()

    async def catch_up(self) -> None:
        """Work out every walkthrough that is wanted, one at a time."""
        read = self._database.read
        while wanted := await read(walkthroughs.next_wanted, awaited := [*self._listeners]):
            await self._work_out(wanted)
        for removed in awaited:
            self._listeners.pop(removed, None)

    async def work_out_now(self, puzzle: Puzzle) -> None:
        """For a front end that does nothing in the background."""
        found = await self._database.read(walkthroughs.of, puzzle)
        if found and found.is_coming:
            await self._work_out(found)

    async def when_ready(self, awaited: Explanation, listener: Listener) -> None:
        """It goes to the head of the queue, and the listener gets its summary later."""
        self._listeners.setdefault(awaited.id, []).append(listener)
        found = await self._database.read(walkthroughs.find, awaited.id)
        if found and found.steps is not None:
            await self._tell(found.id, found.summary)

    async def hint(self, visit: Visit, which: int, at: int | str | None, stage: int) -> Leaf:
        """Along the walkthrough. With no `at`, from where the player last got to."""
        guide = await self._database.read(hints.guide, visit, which)
        leaf = await self._leaf(visit, guide, guide.reached if at is None else at, stage, png=True)
        await self._give(visit, guide, leaf.index + (stage == hinting.CELLS))
        return leaf

    async def page(self, visit: Visit, which: int, at: int | str, *, png: bool) -> Leaf:
        """One whole step of the walkthrough."""
        guide = await self._database.read(hints.guide, visit, which)
        leaf = await self._leaf(visit, guide, at, hinting.CELLS, png=png)
        await self._give(visit, guide)
        return leaf

    async def from_marks(
        self, visit: Visit, which: int, grid: str, marks: Sequence[tuple[int, str]]
    ) -> list[Prompt]:
        """`grid` is the fingerprint of the one on the player's screen."""
        guide = await self._database.read(hints.guide, visit, which)
        sheet = guide.puzzle.sheet
        if sheet.fingerprint != grid or not sheet.board:
            raise RefusedError("This puzzle has been corrected. Reload the page.")
        prompts = await self._run(visit, partial(hinting.from_marks, sheet.source, marks))
        await self._give(visit, guide)
        return prompts

    async def _work_out(self, wanted: Explanation) -> None:
        await self._database.write(walkthroughs.count_try, wanted)
        try:
            job = partial(hinting.work_out, wanted.source)
            steps, summary = await self._workshop.in_background(job)
        except InputError as error:
            log.warning("Walkthrough %d was not made: %s", wanted.id, error)
            self._listeners.pop(wanted.id, None)
            return
        await self._database.write(walkthroughs.keep, wanted, steps, summary)
        await self._tell(wanted.id, summary)

    async def _leaf(
        self, visit: Visit, guide: hints.Guide, at: int | str, stage: int, *, png: bool
    ) -> Leaf:
        stored = guide.puzzle.sheet.source, guide.walkthrough
        return await self._run(visit, partial(hinting.leaf, *stored, at, stage, png=png))

    async def _run(self, visit: Visit, job: Callable[[], T]) -> T:
        """One at a time for each player, so that they take turns."""
        if visit.player in self._waiting:
            raise RefusedError("Your last hint is still on its way.")
        if len(self._waiting) >= MOST_WAITING:
            raise RefusedError("Many are asking for hints. Try again in a moment.")
        self._waiting.add(visit.player)
        try:
            return await self._workshop.for_hint(job, visit.player)
        except WorkerError:
            raise RefusedError("That took too long. Try again, or try the walkthrough.") from None
        except InputError as error:
            raise RefusedError(str(error)) from None
        finally:
            self._waiting.remove(visit.player)

    async def _give(self, visit: Visit, guide: hints.Guide, step: int | None = None) -> None:
        later = replace(visit, now=max(visit.now, self._now()))
        await self._database.write(hints.give, later, guide, step)

    async def _tell(self, number: int, summary: Sequence[str]) -> None:
        for listener in self._listeners.pop(number, ()):
            await listener(summary)
