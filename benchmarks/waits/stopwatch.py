"""Timing one wait, and the table of the long ones."""

import asyncio
import re
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from benchmarks.solve import row


class Wait(NamedTuple):
    seconds: float
    cpu: float
    command: str
    given: str


@dataclass
class Stopwatch:
    only: str
    timeout: float
    waits: list[Wait] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """Commands that did not do what they were timed for."""

    def wants(self, command: str, given: str) -> bool:
        return bool(re.search(self.only, f"{command}, {given}"))

    @asynccontextmanager
    async def timing(
        self, command: str, given: str, cpu: Callable[[], float]
    ) -> AsyncIterator[None]:
        """A block that runs out of time is cancelled, and recorded as endless."""
        began, used = time.monotonic(), cpu()
        try:
            async with asyncio.timeout(self.timeout):
                yield
            seconds = time.monotonic() - began
        except TimeoutError:
            seconds = inf
        if self.wants(command, given):
            self.waits.append(wait := Wait(seconds, cpu() - used, command, given))
            print(self._row(wait), file=sys.stderr)

    def table(self, over: float) -> str:
        long = sorted((wait for wait in self.waits if wait.seconds > over), reverse=True)
        head = row("Command", "Input", "Seconds", "CPU"), "|---|---|--:|--:|"
        count = f"\n{len(long)} of {len(self.waits)} waits are over {over:g} s."
        return "\n".join([*head, *map(self._row, long), count])

    def _row(self, wait: Wait) -> str:
        ended = wait.seconds < inf
        times = (
            (f"{wait.seconds:.2f}", f"{wait.cpu:.2f}") if ended else (f"over {self.timeout:g}", "")
        )
        return row(wait.command, wait.given, *times)
