"""Worker processes that can be killed, shared fairly between the servers that need them."""

import asyncio
import ctypes
import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Self, TypeVar

from pebble import CONSTS, ProcessExpired, ProcessPool

from bot.authoring import limits
from bot.authoring.problems import InputError

T = TypeVar("T")
U = TypeVar("U")
Progress = Callable[[int, int], None]
"""Is told how many are done, and of how many."""

log = logging.getLogger(__name__)

_START_SECONDS = 60
_IDLE_SECONDS = 120
_PR_SET_PDEATHSIG = 1
CONSTS.sleep_unit = 0.025  # How often Pebble looks at its pools; every command waits once for it.


class WorkerError(InputError):
    """A job gave no result, which proves nothing about its input."""

    @property
    def reason(self) -> str:
        return self.problems[0].message


class BreakdownError(WorkerError):
    """The worker failed, and did not merely run out of time."""

    @property
    def apology(self) -> str:
        return f"a worker failed, since {self.reason}. The fault is ours, not yours; try again"


class Lane:
    """Runs jobs in at most `width` processes, and one spare.

    Owners take turns, and the spare is kept for an owner with nothing running, so that a server
    with one quick job need not wait for the slow ones of another.

    Each process is a Pebble pool of one: a pool starts all its workers at once and is broken by
    the death of an idle one, whereas these start when needed and fail alone.

    A `forked` worker is ready at once, where a spawned one imports everything again. That is for
    the terminal: a copy of the bot would hold its token, sockets and locks.
    """

    def __init__(
        self,
        width: int | None = None,
        memory_mb: int = limits.SOLVER_MEMORY_MB,
        nice: int = 0,
        *,
        forked: bool = False,
    ) -> None:
        self._forked = forked and sys.platform == "linux"  # Elsewhere it is missing, or unsafe.
        self._width, self._memory_mb, self._nice = width or _cores(), memory_mb, nice
        self._running: Counter[int] = Counter()
        self._waiting: dict[int, deque[asyncio.Future[None]]] = {}
        self._idle: dict[ProcessPool, asyncio.TimerHandle] = {}
        self._busy: dict[ProcessPool, asyncio.Future[Any]] = {}
        self._stopping: set[asyncio.Future[None]] = set()
        self._closed = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def is_idle(self) -> bool:
        return not self._running

    async def close(self) -> None:
        self._closed = True
        for result in self._busy.values():
            result.cancel()
        for pool in [*self._idle, *self._busy]:
            self._retire(pool)
        await asyncio.gather(*self._stopping)

    async def run(self, job: Callable[[], T], seconds: float, owner: int = 0) -> T:
        """The result of a picklable job. Raises its InputError, or a WorkerError."""
        async with self._turn(owner):
            try:
                try:
                    return await self._attempt(job, seconds)
                except (BrokenProcessPool, ProcessExpired):  # It may have been killed from outside.
                    return await self._attempt(job, seconds)
            except InputError:
                raise
            except TimeoutError:
                raise WorkerError(f"it was stopped after {seconds:g} s") from None
            except (MemoryError, ProcessExpired, BrokenProcessPool):
                message = f"its process died, perhaps for needing over {self._memory_mb:,} MB"
                raise BreakdownError(message) from None
            except Exception as error:
                log.exception("A worker's job failed")
                message = f"it met a fault in Gridmaster ({type(error).__name__}); please report it"
                raise BreakdownError(message) from None

    async def run_or(
        self, fallback: U, job: Callable[[], T], seconds: float, owner: int = 0
    ) -> T | U:
        """For an extra that can be done without."""
        try:
            return await self.run(job, seconds, owner)
        except WorkerError:
            return fallback

    @asynccontextmanager
    async def each(
        self, work: Callable[[U], Awaitable[T]], items: Sequence[U], progress: Progress | None
    ) -> AsyncIterator[list[asyncio.Task[T]]]:
        """A task for each item, a lane's width at a time, with none left running afterwards."""
        room, done = asyncio.Semaphore(self._width), count(1)
        tell = progress or (lambda _done, _total: None)

        async def one(item: U) -> T:
            async with room:
                result = await work(item)
            tell(next(done), len(items))
            return result

        tell(0, len(items))
        tasks = [asyncio.create_task(one(item)) for item in items]
        try:
            yield tasks
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _attempt(self, job: Callable[[], T], seconds: float) -> T:
        if self._closed:
            raise BreakdownError("Gridmaster is shutting down; try again shortly")
        pool = self._pool()
        reusable = False
        try:
            self._busy[pool] = result = asyncio.wrap_future(pool.schedule(job, timeout=seconds))
            # Pebble's clock starts when the worker takes the job, which a stuck one never does.
            value: T = await asyncio.wait_for(result, seconds + _START_SECONDS)
            reusable = True
            return value
        except InputError:
            reusable = True
            raise
        finally:
            if reusable and not self._closed:
                del self._busy[pool]
                loop = asyncio.get_running_loop()
                self._idle[pool] = loop.call_later(_IDLE_SECONDS, self._retire, pool)
            elif pool in self._busy:
                self._retire(pool)

    def _pool(self) -> ProcessPool:
        while self._idle:
            pool, timer = self._idle.popitem()
            timer.cancel()
            if pool.active:
                return pool
            self._retire(pool)
        context = multiprocessing.get_context("fork" if self._forked else "spawn")
        setup = self._memory_mb, self._nice, os.getpid(), self._forked
        return ProcessPool(1, 0, _prepare, setup, context)

    def _retire(self, pool: ProcessPool) -> None:
        self._busy.pop(pool, None)
        if timer := self._idle.pop(pool, None):
            timer.cancel()
        pool.stop()  # type: ignore[no-untyped-call]
        stopping = asyncio.get_running_loop().run_in_executor(None, pool.join)
        self._stopping.add(stopping)
        stopping.add_done_callback(self._stopping.discard)

    @asynccontextmanager
    async def _turn(self, owner: int) -> AsyncIterator[None]:
        ticket: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(owner, deque()).append(ticket)
        self._admit()
        try:
            await ticket
            yield
        finally:
            if ticket.done() and not ticket.cancelled():
                self._running -= Counter([owner])
                self._admit()

    def _admit(self) -> None:
        while self._waiting:
            # Of the owners with fewest jobs running, the one that has waited longest.
            owner = min(self._waiting, key=self._running.__getitem__)
            if self._running.total() >= self._width + (not self._running[owner]):
                return
            tickets = self._waiting.pop(owner)
            if not (ticket := tickets.popleft()).cancelled():
                self._running[owner] += 1
                ticket.set_result(None)
            if tickets:
                self._waiting[owner] = tickets


def give_way() -> None:
    """Leave the running workers only the time that nothing else wants, for as long as they live.

    Linux lets a worker that is merely nice keep a core while the bot queues for another. They do
    not start like this, because on a host with other work they would hardly run.
    """
    if sys.platform == "linux":
        for worker in multiprocessing.active_children():
            with suppress(OSError):  # It has just ended.
                if worker.pid:
                    os.sched_setscheduler(worker.pid, os.SCHED_IDLE, os.sched_param(0))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _prepare(memory_mb: int, nice: int, parent: int, forked: bool) -> None:
    """Runs first in each worker."""
    # The solver never returns to Python to run a handler, so let the signal itself end it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.environ.pop("DISCORD_TOKEN", None)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    else:
        threading.Thread(target=_follow_parent, daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(nice)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        most = memory_mb * limits.MB
        if forked:  # It is not charged for what it inherits, such as each thread's heap.
            gc.freeze()
            most += int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        with suppress(ValueError, OSError):  # The host's own cap is lower, or it has no such cap.
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
