"""Many servers whose contests open at the same instant, under Discord's rate limits."""

import asyncio
from dataclasses import replace

import typer

from benchmarks.loopback import club
from benchmarks.loopback.host import hosting, until
from benchmarks.loopback.payloads import now
from bot.core.times import SECOND

LEAD = 30 * SECOND
"""Time to store the contests and start the bot."""


async def openings(servers: int, puzzles: int, shards: int) -> None:
    week = await club.sample_week()
    week = replace(week, puzzles=week.puzzles[:puzzles])
    async with hosting(servers) as host:
        discord, opens = host.discord, now() + LEAD
        host.configure(shard_count=shards if shards > 1 else None)
        with host.editing() as db:
            for guild in discord.guilds:
                club.schedule(db, week, "week", opens, guild=guild)
        bot = await host.start(shards)
        if now() > opens:
            raise RuntimeError("The machine was too busy to be ready for the opening.")
        owed = servers * (1 + len(week.puzzles))
        await until(lambda: sum(map(len, discord.channels.values())) >= owed, 60 + owed / 10)
        await host.caught_up()

        channels = [discord.posts(guild) for guild in discord.guilds]
        first = sorted(posts[0].at - opens / SECOND for posts in channels)
        cards = sorted(card.at - opens / SECOND for posts in channels for card in posts[1:])
        titles = {tuple(post.title for post in posts) for posts in channels}
        print(f"{len(first) + len(cards):,} posts of {owed:,}, in {len(titles)} order(s)")
        print(f"Openings from {first[0]:.1f} s to {first[-1]:.1f} s")
        print(f"Cards from {cards[0]:.1f} s to {cards[-1]:.1f} s")
        print(f"{sum(at < first[-1] for at in cards)} cards came before the last opening")
        print(f"{discord.throttled} requests got a 429; peak memory {bot.peak_mb:.0f} MB")


def main(servers: int = 500, puzzles: int = 7, shards: int = 1) -> None:
    asyncio.run(openings(servers, puzzles, shards))


if __name__ == "__main__":
    typer.run(main)
