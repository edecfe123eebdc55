"""How often one player may call. It goes by the pass, since a proxy hides addresses."""

from asyncio import Lock
from weakref import WeakValueDictionary

from bot.core.errors import RefusedError
from bot.core.times import SECOND

BURST = 60 * SECOND
"""Each call books some of its player's time, and they may be this far ahead."""
_BYTES_A_SECOND = 100_000
_PRUNE_FROM = 10_000


class TooOftenError(RefusedError):
    def __init__(self, seconds: int) -> None:
        super().__init__(
            f"Too many requests. Nothing was lost or judged; try again in {seconds} s."
        )
        self.seconds = seconds


class Throttle:
    def __init__(self) -> None:
        self._booked: dict[object, int] = {}
        self._prune_at = _PRUNE_FROM
        self._turns: WeakValueDictionary[object, Lock] = WeakValueDictionary()

    def turn(self, who: object) -> Lock:
        """One call at a time, or a burst would all be served before the first was charged."""
        return self._turns.setdefault(who, Lock())

    def charge(self, who: object, size: int, now: int) -> None:
        """For the bytes of a call that has been served: a long one holds up everybody."""
        self._booked[who] = max(now, self._booked.get(who, now)) + size * SECOND // _BYTES_A_SECOND

    def admit(self, who: object, cost: int, now: int) -> None:
        until = max(now, self._booked.get(who, now)) + cost
        if until > now + BURST:
            raise TooOftenError((until - now - BURST) // SECOND + 1)
        self._booked[who] = until
        if len(self._booked) > self._prune_at:
            self._booked = {who: at for who, at in self._booked.items() if at > now}
            self._prune_at = _PRUNE_FROM + 2 * len(self._booked)
