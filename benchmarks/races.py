"""A large race with a kill in the middle, and members' games to run beside the rush."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, cycle

import typer

from benchmarks.loopback import club, traffic
from benchmarks.loopback.host import Host, hosting, until
from benchmarks.loopback.payloads import now
from benchmarks.loopback.player import Player
from bot.core.content import ProvedPuzzle, Standard, Standards
from bot.core.playing.races import COUNTDOWN
from bot.core.record import games
from bot.core.record.games import Variety
from bot.core.times import HOUR

_STOCKED = Variety("cave", "9x9", "medium")
_FIELD = 6
_serial = count()


def stock_up(host: Host, puzzle: ProvedPuzzle, races: int) -> None:
    standards = Standards(dict.fromkeys(Standard, HOUR))
    timed = replace(puzzle, sheet=replace(puzzle.sheet, standards=standards))
    with host.editing() as db:
        for _ in range(races):
            games.add_to_stock(db, str(_STOCKED), club.as_new(timed, f"race {next(_serial)}"))


async def set_off(players: Sequence[Player]) -> None:
    """From the lobby until all have the grid."""
    first, discord = players[0], players[0].discord
    await first.ask("race", genre=_STOCKED.genre, size=_STOCKED.size)
    lobby = discord.posts(first.guild)[-1]
    await traffic.answered([await player.press(lobby, "Join") for player in players])
    await (await first.press(lobby, "Start", now() - COUNTDOWN)).reply()
    await until(lambda: discord.posts(first.guild)[-1].text.count("Started"))
    post = discord.posts(first.guild)[-1]
    for pressed in [await player.press(post, "Play") for player in players]:
        await pressed.reply()


async def beside(host: Host, key: str) -> Iterator[traffic.Action]:
    """Set off a race in each further server. Then, by turns, a finish and a request for a puzzle
    that is not in stock."""
    people = iter(club.members(10**6)[::-1])
    fields = [
        [Player(host.discord, next(people), guild) for _ in range(_FIELD)]
        for guild in host.discord.guilds[1:]
    ]
    await asyncio.gather(*map(set_off, fields))
    racers = [racer for wave in zip(*fields, strict=True) for racer in wave]
    hard = {"genre": "nurikabe", "size": "10", "difficulty": "hard"}
    return (
        action
        for racer in cycle(racers)
        for action in (
            partial(racer.command, "answer", None, answer=key),
            partial(Player(host.discord, next(people)).command, "practice", None, **hard),
        )
    )


async def race_with_a_kill(host: Host, puzzle: ProvedPuzzle, size: int) -> str:
    """Raises if a finish is lost or doubled."""
    stock_up(host, puzzle, 1)
    bot, key = await host.start(), puzzle.sheet.key.canonical
    players = [Player(host.discord, number) for number in club.members(size)]
    await set_off(players)

    sent = [await player.command("answer", answer=key) for player in players[: size // 2]]
    await until(lambda: any(exchange.replies for exchange in sent), every=0.001)
    await bot.kill()
    solved = "SELECT player, ms FROM results WHERE ms AND unranked IS NULL"
    kept = dict(host.rows(solved))
    told = {p.id for p, exchange in zip(players, sent, strict=False) if exchange.replies}
    assert told <= kept.keys(), "A finish was told and then lost"

    await host.start()
    for exchange in [await player.command("answer", answer=key) for player in players]:
        await exchange.reply()
    await until(lambda: "Finished" in host.discord.posts()[0].text)
    finished = dict(host.rows(solved))
    assert len(finished) == size, "A finish is missing"
    assert kept.items() <= finished.items(), "A time has changed"
    assert host.rows("SELECT count(*) FROM race_ratings") == [(size,)]
    assert len(host.discord.posts()) == 1
    return (
        f"{len(told)} were told before the kill, {len(kept)} were stored, and all {size} finished"
    )


async def _run(size: int) -> None:
    week = await club.sample_week()
    async with hosting() as host:
        print(await race_with_a_kill(host, week.puzzles[0], size))


def main(players: int = 200) -> None:
    asyncio.run(_run(players))


if __name__ == "__main__":
    typer.run(main)
