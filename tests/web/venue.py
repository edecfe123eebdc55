"""The real server on loopback, over a real database, with a clock that a test can move on."""

from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache
from itertools import count

from bot.authoring.proving.freezing import board_of
from bot.authoring.proving.solving import examples_of
from bot.authoring.tutor import Tutor
from bot.authoring.workshop import Workshop
from bot.core.calendar import loading, publicity
from bot.core.judging import results
from bot.core.playing import rounds
from bot.core.record import contests
from bot.core.record.lookup import Visit
from bot.core.repairs import proposals
from bot.core.storage import installation
from bot.core.storage.database import Database
from bot.core.times import DAY, SECOND
from bot.passes import Door, Pass, Passes
from bot.system_time import system_time
from bot.web.calls import Site
from bot.web.server import serving
from genres import every_genre
from genres.kit.drawing.playable import entered
from genres.kit.solving.proof import prove
from tests.core import made_up

GUILD = 10
OLGA, ANN, BEN = 1, 2, 3
"""Olga is the organiser."""
_events = count(2**60)


@cache
def example(genre):
    return solved(examples_of(every_genre()[genre])[0])


def solved(puzzle, solution=None):
    """Frozen with its real board, and the marks that solve it. Its typed key is `made_up.KEY`."""
    solution = solution or prove(puzzle).solutions[0]
    board, grid = board_of(puzzle, solution)
    words = {"genre_title": puzzle.genre.title, "title": "", "rules": tuple(puzzle.rules)}
    made = made_up.puzzle(puzzle.genre.name, board=board, fingerprint=board[-40:], **words)
    sheet = replace(made.sheet, key=replace(made.sheet.key, grid=grid))
    return replace(made, sheet=sheet), entered(puzzle, solution)


class Venue:
    def __init__(self, database, workshop, clock):
        self.database, self.clock, self.ahead = database, clock, 0
        self.passes, self.tutor = None, Tutor(database, workshop, self.now)

    def now(self):
        return self.clock() + self.ahead

    def wait(self, seconds):
        self.ahead += round(seconds * SECOND)

    def close(self):
        self.ahead += DAY

    async def post_answers(self, puzzle):
        self.close()
        await self.database.write(publicity.publish_answers, puzzle.contest, self.now())

    async def ask(self, player, work, *args, name=None):
        visit = Visit(
            GUILD, player, self.now(), next(_events), name or f"P{player}", player == OLGA
        )
        return await self.database.write(work, visit, *args)

    async def open(self, *proved, slug="week-1", **fields):
        """A contest that runs for a day from now. Gives its puzzles."""
        dates = {"opens": self.now(), "closes": self.now() + DAY}
        contest = made_up.contest(slug, proved, **dates | fields)
        loaded = await self.database.write(loading.load, GUILD, contest, self.now())
        return await self.database.read(contests.puzzles_of, loaded.contest)

    async def start(self, player, puzzle, name=None):
        """Gives the link that Discord would show."""
        if isinstance(
            await self.ask(player, rounds.start, puzzle.id, name=name), rounds.Invitation
        ):
            await self.ask(player, rounds.begin, puzzle.id, name=name)
        return self.link(Door.BOARD, player, puzzle.id)

    def link(self, door, player, subject, scope=""):
        return self.passes.link(Pass(door, GUILD, player, subject, scope), self.now())

    async def result(self, player, puzzle):
        return await self.database.read(results.result_of, puzzle, player)

    async def rule(self, puzzle, action):
        effect = await self.ask(OLGA, proposals.propose, puzzle, action, "A reason")
        await self.ask(OLGA, proposals.confirm, effect.ruling.id)

    async def replace(self, puzzle, proved):
        effect = await self.ask(
            OLGA, proposals.propose_replacement, puzzle, proved, False, "A slip"
        )
        await self.ask(OLGA, proposals.confirm, effect.ruling.id)


@asynccontextmanager
async def open_venue(path, clock=system_time):
    async with Database.open(path) as database, Workshop(1, forked=True) as workshop:
        venue, key = Venue(database, workshop, clock), await database.read(installation.link_key)
        site = Site(database, Passes("", key), venue.now, venue.tutor)
        async with serving(site, "127.0.0.1", 0) as port:
            venue.passes = Passes(f"http://127.0.0.1:{port}", key)
            yield venue
