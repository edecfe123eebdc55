"""The longest write and the memory of a ruling on every result, and of a close."""

import asyncio
import resource
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import typer

from benchmarks.loopback import club
from benchmarks.loopback.payloads import GUILD, OWNER
from bot.core.calendar import timeline
from bot.core.content import ProvedContest
from bot.core.ranking import recap, rejudging
from bot.core.record import contests, rulings
from bot.core.record.contests import Contest
from bot.core.record.lookup import Visit
from bot.core.repairs import proposals
from bot.core.storage.database import Database, Db, connect
from bot.core.times import DAY, MINUTE

T = TypeVar("T")

OPENS = 1_800_000_000_000


def played(db: Db, week: ProvedContest, players: int) -> Contest:
    """Everyone has started, missed and solved every puzzle."""
    contest = club.schedule(db, week, "week", OPENS)
    for puzzle in contests.puzzles_of(db, contest):
        db.change(
            f"""WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < ?2)
                INSERT INTO starts SELECT ?1, {club.FIRST_PLAYER} + i, 0, {OPENS} + i, 0 FROM n""",
            *(puzzle.id, players),
        )
        sql = """INSERT INTO entries SELECT puzzle, player, ?2, at + ?2 + player * ?1 % 77777, ?3, 0
                 FROM starts WHERE puzzle = ?1"""
        db.change(sql, puzzle.id, 2 * MINUTE, club.miss(puzzle.sheet))
        db.change(sql, puzzle.id, 5 * MINUTE, puzzle.sheet.key.canonical)
    db.change(
        "INSERT INTO results SELECT puzzle, player, at, NULL, NULL, 0, NULL, 0, NULL FROM starts"
    )
    rejudging.begin(db, rejudging.Job(contest.id), OPENS)
    club.catch_up(db, OPENS + DAY)
    return contest


async def measure(players: int) -> None:
    week, holds = await club.sample_week(), list[float]()

    async def write(work: Callable[[Db], T]) -> T:
        def timed(db: Db) -> T:
            began = time.thread_time()
            try:
                return work(db)
            finally:
                holds.append(time.thread_time() - began)

        return await database.write(timed)

    async def finish(label: str, now: int) -> None:
        while await write(lambda db: timeline.tick(db, now)):
            pass
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        longest = f"the longest {1000 * max(holds):.0f} ms"
        print(f"{label}: {sum(holds):.1f} s of CPU in writes, {longest}; peak {peak:.0f} MB")
        holds.clear()

    with TemporaryDirectory() as folder:
        with closing(connect(path := Path(folder, "field.db"))) as db, db.savepoint():
            contest = played(db, week, players)
        async with Database.open(path) as database:
            await finish("Before", OPENS + DAY)
            visit = Visit(GUILD, OWNER, OPENS + DAY, organising=True)
            every_clock = rulings.Credit(OPENS, OPENS + MINUTE)
            shown = await write(lambda db: proposals.propose(db, visit, contest, every_clock, "x"))
            await write(lambda db: proposals.confirm(db, visit, shown.ruling.id))
            await finish(f"A ruling on {shown.changed:,} results", visit.now)
            await finish("The close", contest.closes)
            await database.read(recap.summary, contest.id)
            await finish("Its post", contest.closes)


def main(players: int = typer.Argument(5000)) -> None:
    asyncio.run(measure(players))


if __name__ == "__main__":
    typer.run(main)
