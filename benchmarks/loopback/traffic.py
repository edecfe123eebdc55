"""Interactions at a steady rate, whether or not the bot keeps up, and how long they waited."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress

from benchmarks.loopback.exchange import Exchange
from benchmarks.loopback.host import until

Action = Callable[[], Awaitable[Exchange]]


async def steadily(actions: Iterable[Action], rate: float) -> list[Exchange]:
    """Each is timed from when it was due, so that a lag of our own hides none of the bot's."""
    exchanges, began = [], time.time()
    for n, action in enumerate(actions):
        due = began + n / rate
        await asyncio.sleep(due - time.time())
        exchanges.append(await action())
        exchanges[-1].began = due
    return exchanges


async def answered(exchanges: Sequence[Exchange], seconds: float = 30) -> None:
    with suppress(TimeoutError):
        await until(lambda: all(e.replies or e.refusals for e in reversed(exchanges)), seconds)


def percentile(exchanges: Iterable[Exchange], share: float) -> float:
    """Of the time to the first response, in ms. Infinite where there was none in time."""
    delays = sorted(math.inf if e.delay is None else 1000 * e.delay for e in exchanges)
    return delays[math.ceil(share * len(delays)) - 1]


def summary(exchanges: Sequence[Exchange]) -> str:
    median, p99, worst = (percentile(exchanges, share) for share in (0.5, 0.99, 1))
    late = sum(e.delay is None or e.delay > 3 for e in exchanges)
    return (
        f"{len(exchanges):,} interactions: median {median:.0f} ms, p99 {p99:.0f} ms, "
        f"worst {worst:.0f} ms, {late} past 3 s"
    )
