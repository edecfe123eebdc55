"""What the commands that use the database share."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from bot.config import Config
from bot.core.storage import backups
from bot.core.storage.database import Db
from bot.core.times import clock_text

P = ParamSpec("P")
T = TypeVar("T")


def read(
    config: Config, work: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """From a database that exists already."""

    async def once() -> T:
        async with config.open_database() as database:
            return await database.read(work, *args, **kwargs)

    backups.refuse_if_missing(config.database)
    return asyncio.run(once())


def table_line(rank: int, name: str, points: int, ms: int) -> str:
    printable = "".join(filter(str.isprintable, name))
    return f"{rank:>4}  {printable:<32} {points:>6} points {clock_text(ms):>9}"
