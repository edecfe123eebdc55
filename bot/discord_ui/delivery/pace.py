"""Keeping under Discord's global rate limit, with the most urgent request first."""

import asyncio
import heapq
from itertools import count

REQUESTS_A_SECOND = 40
"""Of Discord's 50, so that replies to direct messages have room."""


class Pace:
    def __init__(self, rate: float = REQUESTS_A_SECOND) -> None:
        self.rate, self._gap = rate, 1 / rate
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._order = count()
        self._resting = False

    async def turn(self, urgency: int) -> None:
        """Wait for leave to make one request. Lower goes first."""
        leave = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (urgency, next(self._order), leave))
        if not self._resting:
            self._release()
        await leave

    def _release(self) -> None:
        self._resting = False
        while self._waiting and not self._resting:
            *_, leave = heapq.heappop(self._waiting)
            if not leave.cancelled():
                leave.set_result(None)
                self._resting = True
                asyncio.get_running_loop().call_later(self._gap, self._release)
