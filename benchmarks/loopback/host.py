"""The machine that the bot runs on: its folder, its processes and a look into its database."""

import asyncio
import json
import os
import signal
import sqlite3
import sys
import tempfile
from asyncio.subprocess import DEVNULL, PIPE, STDOUT, Process
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from benchmarks.loopback.payloads import channel_of, now
from benchmarks.loopback.server import Discord
from bot.core.storage.database import Db, connect

_ROOT = Path(__file__).parents[2]
_PATIENCE = 90


async def until(
    condition: Callable[[], object], seconds: float = _PATIENCE, every: float = 0.01
) -> None:
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 - another process brings it about
            await asyncio.sleep(every)


class Run:
    """One `gridmaster` process."""

    def __init__(self, process: Process) -> None:
        self._process, self.pid, self.log = process, process.pid, ""
        self._reading = asyncio.create_task(self._read())

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None

    async def ended(self) -> int:
        """Its exit status."""
        async with asyncio.timeout(_PATIENCE):
            await asyncio.shield(self._reading)  # So that one can give up waiting, and kill it.
            return await self._process.wait()

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        if self.is_alive:
            with suppress(ProcessLookupError):
                os.kill(self.pid, how)
        return await self.ended()

    async def kill(self) -> None:
        await self.stop(signal.SIGKILL)

    @property
    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    @property
    def cpu_seconds(self) -> float:
        return _cpu_seconds(self.pid, 2)

    @property
    def cpu_seconds_with_workers(self) -> float:
        return sum(_cpu_seconds(pid, 4) for pid in (self.pid, *self.workers))

    @property
    def workers(self) -> list[int]:
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                is_child = f"PPid:\t{self.pid}\n" in (process / "status").read_text()
                if is_child and b"spawn_main" in (process / "cmdline").read_bytes():
                    found.append(int(process.name))
        return found

    async def _read(self) -> None:
        while self._process.stdout and (chunk := await self._process.stdout.read(2**16)):
            self.log += chunk.decode(errors="replace")


def _cpu_seconds(pid: int, kinds: int) -> float:
    """The first two kinds are its own time, and the next two that of children that have ended."""
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11 : 11 + kinds])) / os.sysconf("SC_CLK_TCK")
    return 0


class Host:
    def __init__(self, folder: Path, discord: Discord) -> None:
        self.folder, self.discord = folder, discord
        self.database = folder / "data" / "gridmaster.db"
        self.runs: list[Run] = []
        self.prelude = ""
        """Python that each process runs first, to stand for another machine or version."""
        self.configure()

    def configure(self, **fields: object) -> None:
        servers = {guild: {"channel": channel_of(guild)} for guild in self.discord.guilds}
        config = {"servers": servers, "stock": False, **fields}
        (self.folder / "config.yaml").write_text(json.dumps(config))

    async def spawn(self, *words: str, **environment: str) -> Run:
        script = f"{self.prelude}\nfrom bot.__main__ import main\nmain()"
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, *(("-c", script) if self.prelude else ("-m", "bot")), *words),
            cwd=self.folder,
            env={name: text for name, text in os.environ.items() if "GRIDMASTER" not in name}
            | {"PYTHONPATH": str(_ROOT), **self.discord.environment, **environment},
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=STDOUT,
        )
        self.runs.append(Run(process))
        return self.runs[-1]

    async def start(self, shards: int = 1) -> Run:
        """`gridmaster run`, once it is on the gateway."""
        sessions = self.discord.gateway.sessions
        sessions.clear()
        run = await self.spawn("run")
        await until(lambda: len(sessions) == shards or not run.is_alive)
        if not run.is_alive:
            raise RuntimeError(f"The bot ended with {await run.ended()}:\n{run.log}")
        return run

    @contextmanager
    def editing(self) -> Iterator[Db]:
        """A transaction of our own, which locks the bot out for as long as it lasts."""
        with closing(connect(self.database)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with closing(sqlite3.connect(self.database, timeout=_PATIENCE)) as db:
            return db.execute(sql, parameters).fetchall()

    def is_writing(self) -> bool:
        """Whether a process is in the middle of a transaction."""
        with closing(sqlite3.connect(self.database, timeout=0)) as db:
            try:
                db.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return True
        return False

    async def caught_up(self) -> None:
        """Wait until the bot has nothing left to post, to settle or to wake for."""
        sql = """SELECT 1 FROM posts WHERE state = 'owed' AND due < ?1 UNION ALL
                 SELECT 1 FROM rejudgings UNION ALL SELECT 1 FROM settlements UNION ALL
                 SELECT 1 FROM contests WHERE wake < ?1 OR NOT settled AND closes < ?1"""
        await until(lambda: not self.rows(sql, now()))


@asynccontextmanager
async def hosting(guilds: int = 1, patience: float = 3) -> AsyncIterator[Host]:
    """A new folder and a new Discord. No process outlives the block."""
    with tempfile.TemporaryDirectory(prefix="gridmaster-") as folder:
        async with Discord(guilds, patience).serving() as discord:
            host = Host(Path(folder), discord)
            try:
                yield host
            finally:
                for run in host.runs:
                    await run.kill()
