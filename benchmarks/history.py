"""A server with years behind it: start-up, each kind of reply, and its largest writes."""

import asyncio
import gc
import random
import time
from collections.abc import Awaitable
from functools import partial
from itertools import cycle, takewhile

import typer

from benchmarks.loopback import club, traffic
from benchmarks.loopback.exchange import Exchange
from benchmarks.loopback.host import Host, hosting, until
from benchmarks.loopback.payloads import OWNER, now
from benchmarks.loopback.player import Player
from bot.core.content import ProvedContest, ProvedPuzzle
from bot.core.ranking.standings import Scope
from bot.core.times import DAY, WEEK

MEMBERS = 5000
SAMPLES = 100
ANSWERS_A_SECOND = 100


async def history(weeks: int, weekly: int, in_hand: int) -> None:
    week = await club.sample_week()
    async with hosting(patience=60) as host:
        _fill(host, week, weeks, weekly, in_hand)
        [(entries,)] = host.rows("SELECT count(*) FROM entries")
        size = host.database.stat().st_size / 1e6
        print(f"{weeks} past contests and {in_hand:,} players in the open one")
        print(f"{entries:,} entries, {size:.0f} MB")

        gc.disable()  # Its pauses in this process would be put down to the bot.
        began = time.monotonic()
        bot = await host.start()
        await Player(host.discord, OWNER).ask("leaderboard")
        print(f"Start-up to the first reply: {time.monotonic() - began:.2f} s")
        await _replies(host, week.puzzles[0])
        print(f"Peak memory {bot.peak_mb:.0f} MB")
        await _large_writes(host, week.puzzles[0])
        print(f"Peak memory {bot.peak_mb:.0f} MB")


def _fill(host: Host, week: ProvedContest, weeks: int, weekly: int, in_hand: int) -> None:
    luck, opens = random.Random(1), now() - DAY
    regular, *others = club.members(MEMBERS)
    for ago in range(weeks, 0, -1):
        with host.editing() as db:
            slug = f"past-{ago}"
            contest = club.schedule(db, club.anew(week, slug), slug, opens - ago * WEEK)
            club.play_through(db, contest, [regular, *luck.sample(others, weekly - 1)], luck)
            club.catch_up(db, contest.closes)
    with host.editing() as db:
        club.play_through(db, club.schedule(db, week, "now", opens), club.members(in_hand), luck)
        # Left for `_replies` to play.
        club.schedule(db, club.anew(week, "late"), "late", opens - 1, opens + WEEK)
        club.catch_up(db, now())


async def _replies(host: Host, puzzle: ProvedPuzzle) -> None:
    """One at a time, by the members with the longest records."""
    players = [Player(host.discord, number) for number in club.members(SAMPLES)]
    late = f"late/{puzzle.slug}"
    for label, name, options in (
        ("start", "start", {"puzzle": late}),
        ("wrong", "answer", {"answer": club.miss(puzzle.sheet)}),
        ("correct", "answer", {"answer": puzzle.sheet.key.canonical}),
        ("puzzles", "puzzles", {}),
    ):
        _report(label, [await done(player.command(name, None, **options)) for player in players])
    for scope in Scope:
        options = {"view": scope.value, "puzzle": f"now/{puzzle.slug}"}
        if scope is Scope.SEASON:  # The last that is complete.
            options["season"] = str(host.rows("SELECT max(season) - 1 FROM contests")[0][0] or 1)
        pages = [await done(players[0].command("leaderboard", None, **options))]
        while len(pages) < SAMPLES:
            pages.append(await done(players[0].press(pages[-1].replies[0], "Next")))
        _report(f"{scope} board", pages)


async def _large_writes(host: Host, puzzle: ProvedPuzzle) -> None:
    """How long other players wait while the writer is busy with a whole field or history."""
    owner, regular = Player(host.discord, OWNER), Player(host.discord, club.FIRST_PLAYER)

    async def rule(repair: str, where: dict[str, str], **boxes: str) -> None:
        proposal = await (await owner.propose(repair, where, **boxes)).reply()
        await done(owner.press(proposal, "Confirm"))

    async def close() -> None:
        await rule("Move the close", {"contest": "now"}, closes="now")
        await settled(host)

    async def delete() -> None:
        asking = await done(regular.press(await regular.ask("privacy"), "Delete my data"))
        await done(regular.press(asking.replies[0], "Delete everything"))
        await settled(host)

    rekey = partial(
        rule, "Another key", {"puzzle": f"now/{puzzle.slug}"}, key=club.miss(puzzle.sheet), old=""
    )
    for label, job in (("rejudge", rekey), ("close", close), ("deletion", delete)):
        print(f"During a {label}, {traffic.summary(await beside(host, puzzle, job()))}")


async def beside(host: Host, puzzle: ProvedPuzzle, job: Awaitable[None]) -> list[Exchange]:
    running = asyncio.ensure_future(job)
    players = (Player(host.discord, number) for number in cycle(club.members(MEMBERS)[SAMPLES:]))
    starts = (partial(p.command, "start", puzzle=f"late/{puzzle.slug}") for p in players)
    others = await traffic.steadily(
        takewhile(lambda _: not running.done(), starts), ANSWERS_A_SECOND
    )
    await running
    await traffic.answered(others)
    return others


async def settled(host: Host) -> None:
    sql = """SELECT 1 FROM contests WHERE NOT settled AND closes <= ?
             UNION ALL SELECT 1 FROM rejudgings UNION ALL SELECT 1 FROM settlements"""
    await until(lambda: not host.rows(sql, now()), 600)


async def done(action: Awaitable[Exchange]) -> Exchange:
    exchange = await action
    await exchange.reply()
    return exchange


def _report(label: str, exchanges: list[Exchange]) -> None:
    title = exchanges[-1].replies[0].text.partition("\n")[0]
    print(f"{label:<15} {traffic.summary(exchanges)}  ({title})")


def main(weeks: int = 260, weekly: int = 275, in_hand: int = 5000) -> None:
    """`weekly` members play each past contest, and `in-hand` members the open one."""
    asyncio.run(history(weeks, weekly, in_hand))


if __name__ == "__main__":
    typer.run(main)
