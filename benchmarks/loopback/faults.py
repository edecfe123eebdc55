"""Discord's rate limits, and the faults that can be laid in a request's way."""

import re
import time
from collections import deque
from dataclasses import dataclass


class Window:
    """At most `limit` requests in any span of `seconds`: the strictest reading of a rate limit."""

    def __init__(self, limit: int, seconds: float) -> None:
        self._limit, self._seconds = limit, seconds
        self._taken: deque[float] = deque()

    def take(self) -> float:
        """0 if the request may go ahead, or else the seconds to wait."""
        now = time.monotonic()
        while self._taken and self._taken[0] <= now - self._seconds:
            self._taken.popleft()
        if len(self._taken) >= self._limit:
            return self._taken[0] + self._seconds - now
        self._taken.append(now)
        return 0

    def headers(self) -> dict[str, str]:
        reset = self._taken[-1] + self._seconds - time.monotonic()
        return {
            "X-RateLimit-Limit": str(self._limit),
            "X-RateLimit-Remaining": str(self._limit - len(self._taken)),
            "X-RateLimit-Reset-After": f"{reset + 0.001:.3f}",
            "X-RateLimit-Bucket": "messages",
        }


@dataclass
class Fault:
    request: str
    """A pattern to look for in `METHOD /path`."""
    status: int | None = None
    """None cuts the connection in place of a reply."""
    takes_effect: bool = False
    times: int = 1
    code: int = 0
    delay: float = 0
    """If set, the request only arrives this many seconds late."""

    def strikes(self, method: str, path: str) -> bool:
        if self.times and re.search(self.request, f"{method} {path}"):
            self.times -= 1
            return True
        return False
