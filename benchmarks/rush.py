"""The opening rush: every player starts, then every player misses, then every player solves."""

import asyncio
import gc
import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from typing import Annotated

import aiohttp
import typer

from benchmarks import races
from benchmarks.loopback import boards, club, traffic
from benchmarks.loopback.exchange import Sent
from benchmarks.loopback.host import Host, hosting, until
from benchmarks.loopback.payloads import OWNER, now
from benchmarks.loopback.player import Player
from bot.core.content import ProvedPuzzle
from bot.core.times import DAY, clock_text

BOARDS_A_SECOND = 25
GAMES_A_SECOND = 20


async def rush(
    size: int, rate: float, busy: bool, open_boards: int = 0, days: int = 0, race_count: int = 0
) -> None:
    week = await club.sample_week()
    nth, puzzle = max(enumerate(week.puzzles), key=lambda p: len(p[1].pictures.puzzle))
    async with hosting(1 + race_count) as host, _browsers() as session:
        with host.editing() as db:
            if days:
                nth, week = 0, replace(week, puzzles=(puzzle,))
                club.daily_series(db, week, now(), days, club.members(size))
            else:
                club.schedule(db, week, "week", now())
        races.stock_up(host, puzzle, race_count)
        config = _set_hard_puzzle(host) if busy else {}
        host.configure(**config, stock=True, web=boards.free_address() if open_boards else None)
        bot = await host.start()
        await until(lambda: len(_cards(host)) == len(week.puzzles))
        await host.caught_up()
        players = [Player(host.discord, number) for number in club.members(size)]
        card, tester = _cards(host)[nth], Player(host.discord, OWNER)
        grid = await (await tester.press(card, "Start")).reply()
        form = await (await tester.press(grid, "Submit")).reply()
        wrong, right = club.miss(puzzle.sheet), puzzle.sheet.key.canonical
        actions: list[traffic.Action] = [
            *(partial(player.press, card, "Start") for player in players),
            *(partial(player.command, "answer", answer=wrong) for player in players),
            *(partial(player.fill_in, form, answer=right) for player in players),
        ]
        reads = islice(_boards(players, puzzle), int(busy * BOARDS_A_SECOND * len(actions) / rate))

        others = club.members(size + open_boards)[size:]
        tabs = [await _open_board(Player(host.discord, n), card, session) for n in others]

        games = await races.beside(host, right) if race_count else iter(())

        cpu = bot.cpu_seconds
        played, read, gamed, _ = await asyncio.gather(
            traffic.steadily(actions, rate),
            traffic.steadily(reads, BOARDS_A_SECOND),
            traffic.steadily(
                islice(games, int(GAMES_A_SECOND * len(actions) / rate)), GAMES_A_SECOND
            ),
            boards.save_for(tabs, len(actions) / rate),
        )
        await traffic.answered(played + read)
        cpu, peak = bot.cpu_seconds - cpu, bot.peak_mb
        if busy and host.rows("SELECT 1 FROM seen_files"):
            raise RuntimeError("The hard puzzle was settled before the rush was over.")
        await bot.kill()

        told = sum(e.replies[0].title.startswith("Correct") for e in played if e.replies)
        today = "puzzle IN (SELECT id FROM puzzles WHERE opens > ?)"
        [(stored,)] = host.rows(
            f"SELECT count(ms) FROM results WHERE wrong = 1 AND {today}", now() - DAY
        )
        print(f"Play at {rate:g} a second, {traffic.summary(played)}")
        if days:
            shown = sum(f"{days + 1} days" in e.replies[0].text for e in played if e.replies)
            print(f"{shown:,} were shown their streak of {days + 1} days")
        if read:
            print(f"Leaderboards at {BOARDS_A_SECOND} a second, {traffic.summary(read)}")
        if gamed:
            print(f"Beside {race_count} races and a full queue of practice requests")
        if tabs:
            print(f"{len(tabs):,} open boards made {boards.summary(tabs)}")
        print(f"Of {size:,} players, {told:,} were told correct and {stored:,} outlived a kill")
        print(f"Peak memory {peak:.0f} MB; {1000 * cpu / len(played):.2f} ms of CPU an interaction")
        print(f"The reply to Start is {grid.size:,} bytes")


async def start_and_begin(size: int, rate: float) -> None:
    """The same players press Start on a puzzle, then Begin on a round, in one run of the bot."""
    week, timed = await club.sample_week(), await club.sample_round()
    puzzle = max(week.puzzles, key=lambda each: len(each.pictures.puzzle))
    async with hosting() as host:
        with host.editing() as db:
            club.schedule(db, replace(week, puzzles=(puzzle,)), "week", now())
            club.schedule(db, timed, "round", now())
        bot, tester = await host.start(), Player(host.discord, OWNER)
        await host.caught_up()
        await until(lambda: host.rows("SELECT 1 FROM printouts"))
        card = next(post for post in host.discord.posts() if puzzle.sheet.title in post.title)
        question = await tester.ask("start", puzzle=timed.puzzles[0].slug)
        players = [Player(host.discord, number) for number in club.members(size)]
        for on, label in ((card, "Start"), (question, f"Begin ({clock_text(timed.limit or 0)})")):
            cpu = bot.cpu_seconds
            played = await traffic.steadily([partial(p.press, on, label) for p in players], rate)
            await traffic.answered(played)
            shown = [e for e in played if e.replies and e.replies[0].files]
            print(f"{label} at {rate:g} a second, {traffic.summary(played)}")
            weight = max((e.replies[0].size for e in shown), default=0)
            slowest = max((e.replies[0].at - e.began for e in shown), default=0)
            print(
                f"  {len(shown):,} got {weight:,} bytes, the last after {1000 * slowest:.0f} ms; "
                f"{1000 * (bot.cpu_seconds - cpu) / size:.2f} ms of CPU each"
            )


def _cards(host: Host) -> list[Sent]:
    return [post for post in host.discord.posts() if '"start:' in json.dumps(post.body)]


def _boards(players: list[Player], puzzle: ProvedPuzzle) -> Iterator[traffic.Action]:
    for player in cycle(players):
        yield partial(player.command, "leaderboard")
        yield partial(player.command, "leaderboard", puzzle=puzzle.slug)


def _browsers() -> aiohttp.ClientSession:
    """A connection for each request at once, as behind a proxy."""
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


async def _open_board(player: Player, card: Sent, session: aiohttp.ClientSession) -> boards.Tab:
    tab = boards.Tab(boards.link_in(await (await player.press(card, "Start")).reply()), session)
    await tab.open()
    return tab


def _set_hard_puzzle(host: Host) -> dict[str, object]:
    """Gives the config for it."""
    puzzle = {"id": "hard", **club.hard_puzzle()}
    (folder := host.folder / "contests").mkdir()
    (folder / "hard.json").write_text(json.dumps({"id": "hard", "puzzles": [puzzle]}))
    return {"contest_folder": folder.name, "solver_timeout": 3600}


def main(
    players: int = 5000,
    rate: Annotated[float, typer.Option(help="Interactions a second.")] = 500,
    busy: Annotated[bool, typer.Option(help="With a proof and leaderboard reads.")] = False,
    begin: Annotated[bool, typer.Option(help="Compare a round's Begin with Start.")] = False,
    boards: Annotated[int, typer.Option(help="Further players, who save on the board.")] = 0,
    daily: Annotated[int, typer.Option(help="In a daily series, after a streak this long.")] = 0,
    races: Annotated[int, typer.Option(help="In other servers, with practice requests.")] = 0,
) -> None:
    gc.disable()  # Its pauses in this process would be put down to the bot.
    asyncio.run(
        start_and_begin(players, rate) if begin else rush(players, rate, busy, boards, daily, races)
    )


if __name__ == "__main__":
    typer.run(main)
