"""What grows within one contest: the field under a ruling, the rulings, and the outbox."""

import asyncio
import gc
import random
import time
from collections.abc import Awaitable, Callable

import typer

from benchmarks.history import MEMBERS, beside, done, settled
from benchmarks.loopback import club, traffic
from benchmarks.loopback.exchange import Exchange, Sent
from benchmarks.loopback.host import Host, hosting
from benchmarks.loopback.payloads import GUILD, OWNER, now
from benchmarks.loopback.player import Player
from bot.core.content import ProvedContest
from bot.core.playing import answering, starting
from bot.core.record import contests, outbox, rulings
from bot.core.record.lookup import Visit
from bot.core.repairs import proposals
from bot.core.storage.database import Db
from bot.core.times import DAY, MINUTE, WEEK, local

ANSWERS = 200


async def growth(field: int) -> None:
    week = await club.sample_week()
    async with hosting(patience=60) as host:
        with host.editing() as db, db.savepoint(keep=False):
            _answers(db, week)
            _outbox(db)
        await _rulings(host, week, field)


def _answers(db: Db, week: ProvedContest) -> None:
    """The rulings are of four kinds, all on the puzzle that is answered."""
    contest = club.schedule(db, week, "ruled", now() - DAY)
    puzzle = contests.puzzles_of(db, contest)[0]
    organiser = Visit(GUILD, OWNER, now(), organising=True)
    players, made = iter(club.members(MEMBERS)), 0
    for wanted in (0, 100, 1000):
        for n in range(made, wanted):
            action, player = (
                (rulings.Erratum(f"Number {n}"), None),
                (rulings.Deadline(contest.closes + n), None),
                (rulings.SetTime(MINUTE), n),
                (rulings.Accept(n), n),
            )[n % 4]
            proposal = proposals.propose(db, organiser, puzzle, action, "A test", player)
            proposals.confirm(db, organiser, proposal.ruling.id)
        made, spent = wanted, 0.0
        for _ in range(ANSWERS):
            visit = Visit(GUILD, next(players), now())
            starting.start(db, visit, puzzle.id)
            began = time.process_time()
            answering.answer(db, visit, puzzle.id, club.miss(puzzle.sheet))
            spent += time.process_time() - began
        print(f"After {made:,} rulings, an answer takes {1000 * spent / ANSWERS:.2f} ms of CPU")


def _outbox(db: Db) -> None:
    queue = outbox.Queue(GUILD, public=False)
    for posts in (500, 5000, 50_000):
        db.change("DELETE FROM posts")
        for player in range(posts):
            outbox.owe(db, GUILD, outbox.Kind.NOTICE, posts, 0, player=player)
        began = time.process_time()
        while outbox.queues(db, 0) and (post := outbox.next_in(db, queue, 0)):
            outbox.sent(db, post, None)
        each = (time.process_time() - began) / posts
        print(f"Draining {posts:,} posts takes {1000 * each:.2f} ms of CPU for each")


async def _rulings(host: Host, week: ProvedContest, field: int) -> None:
    opens, puzzle = now() - DAY, week.puzzles[0]
    with host.editing() as db:
        contest = club.schedule(db, week, "now", opens)
        club.play_through(db, contest, club.members(field), random.Random(1))
        club.schedule(db, week, "late", opens - 1, opens + WEEK)
        club.catch_up(db, now())
    gc.disable()  # Its pauses in this process would be put down to the bot.
    await host.start()
    owner = Player(host.discord, OWNER)
    await owner.ask("leaderboard")
    own: list[Exchange] = []

    made: list[Sent] = []

    async def confirm(asking: Awaitable[Exchange]) -> None:
        own.append(await done(asking))
        # Answers to the other contest change nothing here, so one Confirm is enough.
        own.append(await done(owner.press(own[-1].replies[0], "Confirm")))
        made.append(own[-1].replies[0])
        await settled(host)

    async def undo() -> None:
        form = await (await owner.press(made[-1], "Undo")).reply()
        await confirm(owner.fill_in(form, why="A test"))

    def move_close(to: str) -> Awaitable[None]:
        return confirm(owner.propose("Move the close", {"contest": "now"}, closes=to))

    on_puzzle, later = {"puzzle": f"now/{puzzle.slug}"}, local(opens + 2 * WEEK, "UTC")
    key = club.miss(puzzle.sheet)
    jobs: dict[str, Callable[[], Awaitable[None]]] = {
        "extension": lambda: move_close(f"{later:%Y-%m-%d %H:%M}"),
        "new key": lambda: confirm(owner.propose("Another key", on_puzzle, key=key, old="")),
        "void": lambda: confirm(owner.propose("Void", on_puzzle)),
        "undo of the void": undo,
        "close": lambda: move_close("now"),
        "undo of the close": undo,
    }
    for label, job in jobs.items():
        own.clear()
        began = time.monotonic()
        others = await beside(host, puzzle, job())
        print(
            f"{label:<18} {time.monotonic() - began:4.1f} s; the organiser's worst "
            f"{traffic.percentile(own, 1):.0f} ms; {traffic.summary(others)}"
        )


def main(field: int = 5000) -> None:
    """`field` members have solved each of seven puzzles."""
    asyncio.run(growth(field))


if __name__ == "__main__":
    typer.run(main)
