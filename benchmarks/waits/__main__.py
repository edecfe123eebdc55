"""Times every command in the terminal, in Discord and on the board, and lists the long waits."""

import asyncio
from typing import Annotated

import typer

from benchmarks.loopback.host import hosting
from benchmarks.waits import server, terminal
from benchmarks.waits.journeys import IN_DISCORD, ON_THE_BOARD
from benchmarks.waits.stopwatch import Stopwatch
from bot.cli.app import COMMANDS
from bot.discord_ui.client import slash_commands
from bot.web.server import ENDPOINTS


def untimed() -> set[str]:
    lines = "run", *terminal.ON_FILES, *terminal.BESIDE_THE_BOT, *terminal.AFTER_THE_BOT
    first_words = {line.removeprefix("--db new.db ").split()[0] for line in lines}
    slashes = {
        f"/{command.qualified_name}"
        for top in slash_commands()
        for command in getattr(top, "commands", [top])
    }
    acts = {act.name for _, journey in IN_DISCORD for act in journey}
    return (
        (COMMANDS.keys() - first_words)
        | (slashes - acts)
        | (ENDPOINTS.keys() - ON_THE_BOARD.keys())
    )


async def measure(watch: Stopwatch) -> None:
    async with hosting() as host:
        await terminal.time_files(watch, host)
    for scene in server.SCENES:
        await server.time_scene(watch, scene)


def main(
    only: Annotated[str, typer.Argument(help="A pattern to find in `COMMAND, INPUT`.")] = "",
    timeout: Annotated[float, typer.Option(max=90, help="Seconds for each wait.")] = 60,
    over: Annotated[float, typer.Option(help="List the waits of more seconds than this.")] = 1,
) -> None:
    if missing := untimed():
        raise SystemExit(f"Add these to benchmarks/waits: {', '.join(sorted(missing))}")
    asyncio.run(measure(watch := Stopwatch(only, timeout)))
    print(watch.table(over))
    if watch.faults:
        raise SystemExit("\n".join(watch.faults))


if __name__ == "__main__":
    typer.run(main)
