import asyncio
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from bot.authoring import workers
from bot.authoring.workers import Lane, WorkerError

LONG = 600
"""Stands for for ever."""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc, or caps memory")


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split(") ")[1][0] != "Z"
    except OSError:
        return False


async def gone(pid):
    for _ in range(3000):
        if not is_alive(pid):
            return True
        await asyncio.sleep(0.02)
    return False


@pytest.mark.parametrize(
    ("job", "seconds", "why"),
    [
        (partial(os._exit, 1), LONG, "its process died"),
        # One long call into C, which like the solver never looks at signals.
        (partial(sum, range(10**15)), 0.2, "stopped after 0.2 s"),
        (partial(int, "x"), LONG, r"fault in Gridmaster \(ValueError\)"),
        pytest.param(partial(bytearray, 2**30), LONG, "over 256 MB", marks=linux_only),
    ],
    ids=["crash", "hang", "bug", "memory"],
)
@pytest.mark.parametrize("forked", [False, True])
async def test_a_failed_worker_fails_alone_and_is_replaced(job, seconds, why, forked):
    async with Lane(2, memory_mb=256, forked=forked) as lane:
        neighbour = asyncio.create_task(lane.run(partial(time.sleep, 0.5), LONG))
        with pytest.raises(WorkerError, match=why):
            await lane.run(job, seconds)
        assert await lane.run(partial(abs, -2), LONG) == 2
        assert await neighbour is None


async def test_a_job_whose_worker_dies_is_run_again(tmp_path):
    mark = tmp_path / "died"
    dies_once = f"import os\nif not os.path.exists(m := {str(mark)!r}): os.mkdir(m); os._exit(9)"
    async with Lane(1) as lane:
        await lane.run(partial(exec, dies_once, {}), LONG)
    assert mark.exists()


async def test_a_worker_is_reused_and_one_that_dies_idle_costs_no_job():
    async with Lane(1, nice=3) as lane:
        pid = await lane.run(os.getpid, LONG)
        assert await lane.run(os.getpid, LONG) == pid != os.getpid()
        assert await lane.run(partial(os.nice, 0), LONG) == min(os.nice(0) + 3, 19)
        os.kill(pid, signal.SIGKILL)
        assert await lane.run(os.getpid, LONG) != pid


@linux_only
async def test_a_worker_that_never_takes_its_job_is_killed(monkeypatch):
    async with Lane(1) as lane:
        os.kill(pid := await lane.run(os.getpid, LONG), signal.SIGSTOP)
        monkeypatch.setattr(workers, "_START_SECONDS", 0)
        with pytest.raises(WorkerError, match="stopped after"):
            await lane.run(os.getpid, 0.1)
    assert not is_alive(pid)


async def test_one_owners_endless_jobs_do_not_hold_up_another():
    async with Lane(1) as lane:
        hog = [
            asyncio.create_task(lane.run(partial(time.sleep, LONG), LONG, owner=1))
            for _ in range(5)
        ]
        await asyncio.sleep(0)
        assert await lane.run(partial(abs, -2), LONG, owner=2) == 2
        assert not any(task.done() for task in hog)
        for task in hog:
            task.cancel()


async def test_owners_take_turns_however_much_each_has_queued(monkeypatch):
    order, running, most = [], set(), 0

    async def attempt(_lane, job, _seconds):
        nonlocal most
        order.append(job[0])
        running.add(job)
        most = max(most, len(running))
        await asyncio.sleep(0)
        running.remove(job)

    monkeypatch.setattr(Lane, "_attempt", attempt)
    lane = Lane(1)
    jobs = [(owner, n) for owner in range(4) for n in range(20 if owner == 0 else 2)]
    await asyncio.gather(*(lane.run(job, LONG, owner=job[0]) for job in jobs))
    assert set(order[9:]) == {0}
    assert most == 2


@linux_only
async def test_cancelling_a_job_kills_its_worker_and_frees_its_turn():
    async with Lane(1) as lane:
        pid = await lane.run(os.getpid, LONG)
        tasks = [asyncio.create_task(lane.run(partial(time.sleep, LONG), LONG)) for _ in range(2)]
        await asyncio.sleep(0.1)
        for task in tasks:
            task.cancel()
        assert await gone(pid)
        pid = await lane.run(os.getpid, LONG)
    assert not is_alive(pid)


@linux_only
async def test_an_idle_worker_is_let_go(monkeypatch):
    monkeypatch.setattr(workers, "_IDLE_SECONDS", 0)
    async with Lane(1) as lane:
        assert await gone(await lane.run(os.getpid, LONG))


PARENT = """
import asyncio, os
from functools import partial
from bot.authoring.workers import Lane

async def main():
    lane = Lane(1)
    pid = await lane.run(os.getpid, 600)
    busy = asyncio.create_task(lane.run(partial(sum, range(10**15)), 600))
    await asyncio.sleep(0.2)
    print(pid, flush=True)
    await busy

asyncio.run(main())
"""


@linux_only
async def test_a_busy_worker_dies_with_its_parent():
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", PARENT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    pid = int(await parent.stdout.readline())
    parent.kill()
    died = await gone(pid)
    if not died:
        os.kill(pid, signal.SIGKILL)
    await parent.communicate()
    assert died
