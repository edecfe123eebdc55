"""SIGKILL at random moments of eight kinds of work, and what must hold afterwards."""

import asyncio
import json
import os
import random
import signal
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import typer
from PIL import Image

from benchmarks.loopback import club, traffic
from benchmarks.loopback.exchange import Exchange
from benchmarks.loopback.host import Host, Run, hosting, until
from benchmarks.loopback.payloads import GUILD, OWNER, now
from benchmarks.loopback.player import Player
from bot.core.content import ProvedContest
from bot.core.judging import results
from bot.core.ranking import standings, streaks
from bot.core.record import contests
from bot.core.record.contests import Contest
from bot.core.record.lookup import Visit
from bot.core.settings import Verdicts
from bot.core.storage import backups, schema
from bot.core.storage.database import connect
from bot.core.times import DAY, MINUTE

FIELD = 300
_PLAY = 4 * MINUTE
"""How long ago it began. A press of over 15 minutes ago would get its reply by direct message."""
_NEXT_VERSION = """
from bot.core.storage import schema
known = schema.migrations()
schema.migrations = lambda: [*known, '''
    ALTER TABLE results ADD COLUMN migrated INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE ballast AS SELECT randomblob(100) FROM entries, starts LIMIT 100000;
    UPDATE results SET migrated = migrated + 1;
''']
"""


@dataclass
class Trial:
    host: Host
    week: ProvedContest
    luck: random.Random
    landed: bool = False
    """Whether the process was still there to be killed."""
    mid_write: bool = False
    """Whether the kill fell inside a transaction."""

    async def kill(self, run: Run, when: Callable[[], object], within: float) -> None:
        """At a random instant soon after `when` comes true, or has been missed."""
        with suppress(TimeoutError):
            await until(lambda: when() or not run.is_alive, 60, every=0.001)
        await asyncio.sleep(within * self.luck.random() ** 2)
        with suppress(ProcessLookupError):
            os.kill(run.pid, signal.SIGSTOP)
        self.mid_write = self.host.is_writing()
        self.landed = await run.stop(signal.SIGKILL) == -signal.SIGKILL
        assert self.host.rows("PRAGMA integrity_check") == [("ok",)]
        if self.luck.random() < 0.5:
            self.host.discord.nonces.clear()

    async def kill_amid(self, run: Run, actions: list[traffic.Action]) -> list[Exchange]:
        """Once some of them have had a reply. All of those must be in the record."""
        heard = self.host.discord.exchanges.values()
        replies = len(heard) + self.luck.randrange(1, len(actions))
        playing = asyncio.create_task(traffic.steadily(actions, 300))
        await self.kill(run, lambda: sum(bool(e.replies) for e in heard) >= replies, within=0.02)
        exchanges = await playing
        stored = self.host.rows("SELECT event FROM entries UNION SELECT event FROM starts")
        confirmed = {(int(e.payload["id"]),) for e in exchanges if e.replies}
        assert confirmed <= set(stored), "something that a player was told of was lost"
        return exchanges

    async def repeat(self, exchanges: list[Exchange]) -> None:
        """Restart, and send every event again."""
        await self.host.start()
        self.host.discord.exchanges.clear()
        again = [await self.host.discord.deliver(exchange.payload) for exchange in exchanges]
        await asyncio.gather(*map(Exchange.reply, again))
        await self.host.caught_up()

    def played(self, closes: int) -> Contest:
        with self.host.editing() as db:
            contest = club.schedule(db, self.week, "week", now() - DAY, closes)
            club.play_through(db, contest, club.members(FIELD), self.luck)
            club.catch_up(db, contest.opens)
        return contest

    def count(self, rows: str) -> int:
        return int(self.host.rows(f"SELECT count(*) FROM {rows}")[0][0])

    def check_record(self) -> None:
        backups.check(self.host.database)
        with self.host.editing() as db:
            puzzles = [contests.puzzle_by_id(db, p) for p in db.column("SELECT id FROM puzzles")]
            changes = [c for p in puzzles for c in results.rejudge(db, p)]
        assert not changes, "the results differ from a replay of the record"


async def rush(trial: Trial) -> None:
    host, puzzle, opens = trial.host, trial.week.puzzles[0], now() - _PLAY
    with host.editing() as db:
        club.schedule(db, trial.week, "week", opens)
    players = [Player(host.discord, number) for number in club.members(60)]
    actions: list[traffic.Action] = []
    for player in players:
        actions.append(partial(player.command, "start", opens, puzzle=puzzle.slug))
        for minute, entry in enumerate((club.miss(puzzle.sheet), puzzle.sheet.key.canonical), 1):
            actions.append(partial(player.command, "answer", opens + minute * MINUTE, answer=entry))

    await trial.repeat(await trial.kill_amid(await host.start(), actions))
    assert trial.count(f"results WHERE wrong = 1 AND ms = {3 * MINUTE}") == len(players)
    assert trial.count("entries") == 2 * len(players)
    assert len(host.discord.posts()) == 1 + len(trial.week.puzzles)
    trial.check_record()


async def timed_round(trial: Trial) -> None:
    """Everyone presses Begin, misses one puzzle at a cost in points, and solves one a minute."""
    host, opens, first = trial.host, now() - _PLAY, trial.week.puzzles[0]
    puzzles = [replace(first, slug=slug) for slug in "abc"]
    timed = replace(trial.week, puzzles=tuple(puzzles), limit=10 * MINUTE, time_bonus=1)
    timed = replace(timed, wrong_costs=25, penalty=0)
    with host.editing() as db:
        contest = club.schedule(db, timed, "round", opens)
    bot, key = await host.start(), first.sheet.key.canonical
    question = await Player(host.discord, OWNER).ask("start", puzzle="a")
    players = [Player(host.discord, number) for number in club.members(40)]
    actions: list[traffic.Action] = []
    for player in players:
        actions.append(partial(player.press, question, "Begin (10:00)", opens))
        miss = f"1: {club.miss(first.sheet)}; 2: x"
        actions.append(partial(player.command, "answer", opens + 1, answer=miss))
        for minute, slug in enumerate("abc", 1):
            at = opens + minute * MINUTE
            actions.append(partial(player.command, "answer", at, puzzle=slug, answer=key))

    exchanges = await trial.kill_amid(bot, actions)
    assert not host.rows("SELECT 1 FROM starts GROUP BY player HAVING count(*) != 3")

    await trial.repeat(exchanges)
    with host.editing() as db:
        totals = Counter(standings.totals(db, contest).values())
        points = 11 * contests.puzzles_of(db, contest)[0].points // 4
    assert totals == {standings.Total(points + 7, 3 * MINUTE, 3): len(players)}
    assert len(host.discord.posts()) == 1
    trial.check_record()


async def verdicts_at_end(trial: Trial) -> None:
    """At the close everyone is judged, by the last of two entries, and one puzzle counts."""
    host, closes = trial.host, now()
    trial.week = replace(trial.week, verdicts=Verdicts.AT_END, wrong_costs=20, best=1)
    trial.played(closes)
    assert not trial.count("results WHERE solved OR wrong")
    bot, early = await host.spawn("run"), trial.luck.random() < 0.5
    await trial.kill(
        bot, lambda: trial.count("results WHERE solved") or (early and host.is_writing()), 0.05
    )
    assert not host.discord.posts() or not trial.count("results WHERE solved IS NULL")
    await host.start()
    await host.caught_up()
    assert [post.title.split()[0] for post in host.discord.posts()] == ["Results", "Answers"]
    assert trial.count("careers WHERE solves = 1 AND points >= 100") == FIELD
    trial.check_record()


async def daily_series(trial: Trial) -> None:
    """One day closes and the next opens, while players with a streak of three solve it."""
    host, puzzle, opens = trial.host, trial.week.puzzles[0], now() - 2 * MINUTE
    players = [Player(host.discord, number) for number in club.members(40)]
    with host.editing() as db:
        club.daily_series(db, trial.week, opens, 3, [player.id for player in players])
    actions: list[traffic.Action] = []
    for player in players:
        actions.append(partial(player.command, "start", opens, puzzle=puzzle.slug))
        key = puzzle.sheet.key.canonical
        actions.append(partial(player.command, "answer", opens + MINUTE, answer=key))

    exchanges = await trial.kill_amid(await host.start(), actions)
    await trial.repeat(exchanges)
    with host.editing() as db:
        runs = {streaks.of_days(db, Visit(GUILD, p.id, now()), p.id, club.DAILY) for p in players}
    assert runs == {4}
    assert trial.count(f"results WHERE started = {opens} AND ms = {MINUTE}") == len(players)
    assert trial.count("careers WHERE weeks = 3") == len(players)
    titles = [post.title for post in host.discord.posts()]
    assert len(titles) == 1, "today's card, under yesterday's results"
    trial.check_record()


async def load(trial: Trial) -> None:
    """Of large pictures, so that the write is long enough to be hit."""
    host, puzzles = trial.host, []
    for slug in "abcdef":
        noise = Image.frombytes("L", (900, 900), trial.luck.randbytes(900**2))
        noise.save(host.folder / f"{slug}.png")
        fields = {"genre": "other", "rules": "Look.", "image": f"{slug}.png", "answer": slug}
        puzzles.append({"id": slug, **fields})
    (host.folder / "week.json").write_text(json.dumps({"id": "week", "puzzles": puzzles}))
    host.configure(workers=1)
    connect(host.database).close()
    command = ("load", "week.json", "--guild", str(GUILD))
    await trial.kill(await host.spawn(*command), host.is_writing, within=0.03)
    tables = ("contests", "puzzles", "editions")
    after_kill = [trial.count(table) for table in tables]

    assert await (await host.spawn(*command)).ended() == 0
    whole = [1, len(puzzles), len(puzzles)]
    assert [trial.count(table) for table in tables] == whole
    assert after_kill in ([0, 0, 0], whole), "a part of the contest was stored"
    trial.check_record()


async def close(trial: Trial) -> None:
    host, posts = trial.host, trial.luck.randrange(3)
    trial.played(closes=now())
    await trial.kill(
        await host.spawn("run"),
        (lambda: len(host.discord.posts()) >= posts) if posts else host.is_writing,
        within=0.004 if posts else 0.1,
    )
    await host.start()
    await host.caught_up()
    assert [post.title.split()[0] for post in host.discord.posts()] == ["Results", "Answers"]
    assert trial.count(f"careers WHERE weeks = 1 AND solves = {len(trial.week.puzzles)}") == FIELD
    trial.check_record()


async def rejudge(trial: Trial) -> None:
    """A new key, which ends every player's clock at their miss."""
    host, puzzle = trial.host, trial.week.puzzles[0]
    trial.played(closes=now() + DAY)
    bot, owner = await host.start(), Player(host.discord, OWNER)
    key = club.miss(puzzle.sheet)
    proposal = await (
        await owner.propose("Another key", {"puzzle": puzzle.slug}, key=key, old="")
    ).reply()
    confirming = await owner.press(proposal, "Confirm")
    await trial.kill(bot, lambda: host.is_writing() or confirming.replies, within=0.3)
    done = trial.count("rulings WHERE state = 'active'")
    assert done or not confirming.replies, "a confirmed ruling was lost"
    if not trial.count("rejudgings"):
        assert trial.count("results WHERE wrong = 0") == done * FIELD
        trial.check_record()

    await host.start()
    await (await owner.press(proposal, "Confirm")).reply()
    await until(lambda: not trial.count("rejudgings"))
    assert trial.count("results WHERE wrong = 0") == FIELD
    trial.check_record()
    assert trial.count("posts WHERE kind = 'notice'") == FIELD
    await until(lambda: trial.count("posts WHERE kind = 'notice' AND state = 'sent'") >= 10)
    assert max(len(host.discord.posts(player)) for player in club.members(FIELD)) == 1


async def migration(trial: Trial) -> None:
    host, known = trial.host, len(schema.migrations())
    trial.played(closes=now() + DAY)
    before = host.rows("SELECT * FROM results")
    backup = backups.folder_for(host.database, None) / f"gridmaster-schema-{known}.db"
    host.prelude = _NEXT_VERSION
    moment = trial.luck.choice([backup.parent.exists, host.is_writing, host.is_writing])
    await trial.kill(await host.spawn("run"), moment, within=0.1)

    await host.start()
    assert host.rows("PRAGMA user_version") == [(known + 1,)]
    assert host.rows("SELECT * FROM results") == [(*row, 1) for row in before]
    assert host.rows("PRAGMA integrity_check") == [("ok",)]
    assert backups.check(backup) == known


KINDS = (rush, timed_round, verdicts_at_end, daily_series, load, close, rejudge, migration)


async def kills(count: int, first_seed: int) -> None:
    week = await club.sample_week()
    week = replace(week, puzzles=week.puzzles[:3])
    made, mid_write = Counter[str](), Counter[str]()
    for seed in range(first_seed, first_seed + count):
        kind = KINDS[seed % len(KINDS)]
        print(f"{seed} {kind.__name__}", flush=True)
        luck, landed = random.Random(seed), False
        while not landed:
            async with hosting(patience=3600) as host:
                await kind(trial := Trial(host, week, luck))
            landed = trial.landed
        made[kind.__name__] += 1
        mid_write[kind.__name__] += trial.mid_write
    for name, times in made.items():
        print(f"{name}: {times} kills survived, {mid_write[name]} of them inside a transaction")


def main(count: int = 200, first_seed: int = 0) -> None:
    asyncio.run(kills(count, first_seed))


if __name__ == "__main__":
    typer.run(main)
