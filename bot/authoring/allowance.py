"""How much proving a member who is no organiser may ask for."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.core.errors import RefusedError
from bot.core.record.outbox import when
from bot.core.times import DAY

PROOFS_A_DAY = 20
CHECKS_A_DAY = 300
"""Of drafts. They have a worker of their own, so no proof waits for one."""
_STILL_PROVING = "I am still proving your last puzzle. Send this one after it."


class Allowance:
    """One proof at a time for each member, in all servers, so that members wait in turn."""

    def __init__(self, most: int | None = None, if_busy: str = _STILL_PROVING) -> None:
        self._most, self._if_busy = most, if_busy
        self._asked: dict[int, list[int]] = {}
        self._busy: set[int] = set()

    @contextmanager
    def proof(self, member: int, now: int) -> Iterator[None]:
        self._asked = {who: times for who, times in self._asked.items() if times[-1] > now - DAY}
        today = [at for at in self._asked.get(member, ()) if at > now - DAY]
        if member in self._busy:
            raise RefusedError(self._if_busy)
        if len(today) >= (self._most or PROOFS_A_DAY):
            raise RefusedError(
                f"That makes {len(today)} tries in a day. Try again {when(today[0] + DAY)}."
            )
        self._asked[member] = [*today, now]
        self._busy.add(member)
        try:
            yield
        finally:
            self._busy.remove(member)


def members_of(guild: int) -> int:
    """The owner of members' jobs. They share one turn at the workers, apart from organisers."""
    return -guild
