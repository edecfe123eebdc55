"""Contests and past play to put in a host's database before its bot starts."""

import random
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import as_file, files

from benchmarks.loopback.payloads import GUILD, snowflake
from bot.authoring.reading.uploads import sample_upload, upload_from_path
from bot.authoring.workshop import Workshop
from bot.core.answers import Style
from bot.core.calendar import loading, timeline
from bot.core.content import ProvedContest, ProvedPuzzle, Sheet
from bot.core.judging import results
from bot.core.record import contests, series, servers
from bot.core.record.contests import Contest
from bot.core.settings import Slot
from bot.core.storage.database import Db
from bot.core.times import DAY, MINUTE, WEEK

FIRST_PLAYER = 700_000_000_000_000_000
DAILY = "daily"


async def sample_week() -> ProvedContest:
    """The sample contest, with its real pictures and links."""
    async with Workshop() as workshop:
        return await workshop.prove_contest(sample_upload(), zone="UTC")


async def sample_round() -> ProvedContest:
    with as_file(files("contests") / "round.yaml") as path:
        async with Workshop() as workshop:
            return await workshop.prove_contest(upload_from_path(path), zone="UTC")


def hard_puzzle() -> dict[str, str]:
    """Large islands that nearly fill a large Nurikabe keep the solver busy for minutes."""
    side = range(30)
    rows = [" ".join("75" if r % 10 == c % 10 == 4 else "." for c in side) for r in side]
    return {"genre": "nurikabe", "grid": "\n".join(rows)}


def members(count: int) -> range:
    return range(FIRST_PLAYER, FIRST_PLAYER + count)


def miss(sheet: Sheet) -> str:
    """A well-formed entry that is not the key."""
    shape = sheet.key.shape
    return ",".join("1" * (n if shape.style is Style.CELLS else 1) for n in shape.lengths)


def schedule(
    db: Db, week: ProvedContest, slug: str, opens: int, closes: int = 0, guild: int = GUILD
) -> Contest:
    dated = replace(week, slug=slug, opens=opens, closes=closes or opens + WEEK)
    return loading.load(db, guild, dated, opens - 1).contest


def anew(week: ProvedContest, name: str) -> ProvedContest:
    """As if of other grids, since one whose key has been posted ranks nobody."""
    return replace(week, puzzles=tuple(as_new(puzzle, name) for puzzle in week.puzzles))


def as_new(puzzle: ProvedPuzzle, name: str) -> ProvedPuzzle:
    return replace(puzzle, sheet=replace(puzzle.sheet, fingerprint=f"{name} {puzzle.slug}"))


def daily_series(
    db: Db, week: ProvedContest, opens: int, days: int, players: Sequence[int]
) -> None:
    """A puzzle a day, the last of which `opens`. The players have solved all the earlier ones."""
    puzzle, luck = week.puzzles[0], random.Random(1)
    series.create(db, GUILD, DAILY, Slot.DAILY)
    for ago in range(days, -1, -1):
        begins = opens - ago * DAY
        day = anew(replace(week, puzzles=(puzzle,), series=DAILY), f"{ago} days ago")
        contest = schedule(db, day, f"day-{days - ago}", begins, begins + DAY)
        if ago:
            play_through(db, contest, players, luck)
            catch_up(db, begins)
    catch_up(db, opens - 1)


def play_through(db: Db, contest: Contest, players: Sequence[int], luck: random.Random) -> None:
    """Everyone starts, misses and solves every puzzle, within an hour of the opening."""
    for player in players:
        servers.remember_name(db, contest.guild, player, f"user{player}")
    for puzzle in contests.puzzles_of(db, contest):
        wrong, right = miss(puzzle.sheet), puzzle.sheet.key.canonical
        for player in players:
            began = contest.opens + luck.randrange(30 * MINUTE)
            solved = began + luck.randrange(MINUTE // 2, 20 * MINUTE)
            who = {"puzzle": puzzle.id, "player": player}
            db.insert("starts", **who, event=snowflake(began), at=began)
            for at, text in (((began + solved) // 2, wrong), (solved, right)):
                db.insert("entries", **who, event=snowflake(at), at=at, text=text)
        results.rejudge(db, puzzle)


def catch_up(db: Db, now: int) -> None:
    """As if a bot had been running, and had posted all that it owed."""
    while timeline.tick(db, now):
        pass
    db.change("UPDATE posts SET state = 'sent' WHERE state = 'owed' AND due <= ?", now)
