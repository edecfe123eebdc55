"""A server with a contest behind it and one open, played through the real process."""

import asyncio
import json
import random
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import aiohttp

from benchmarks.corpus import Case
from benchmarks.history import settled
from benchmarks.loopback import boards, club
from benchmarks.loopback.exchange import Exchange, Sent
from benchmarks.loopback.host import Host, hosting, until
from benchmarks.loopback.payloads import GUILD, OWNER, now
from benchmarks.loopback.player import Player
from benchmarks.waits import inputs, terminal
from benchmarks.waits.journeys import IN_DISCORD, ON_THE_BOARD, Act, Who
from benchmarks.waits.stopwatch import Stopwatch
from bot.authoring.reading.uploads import Upload
from bot.authoring.workshop import Workshop
from bot.core import grids
from bot.core.calendar import publicity
from bot.core.record import contests
from bot.core.storage import installation
from bot.core.times import DAY, WEEK
from bot.passes import Pass, Passes

_PEOPLE = {Who.NEWCOMER: 1, Who.REGULAR: club.FIRST_PLAYER, Who.ORGANISER: OWNER}
_ON_THE_BOARD = 2


@dataclass(frozen=True)
class Scene:
    title: str
    players: int
    past: list[Case]
    open: list[Case]
    """The first of each contest is the one that is played."""
    draft: Case
    fresh: list[Case]
    """A contest to load."""
    size: str
    """To generate."""


_CAVE, _MASYU, _TAPA, _AKARI = (inputs.KEPT[name] for name in ("cave", "masyu", "tapa", "akari"))
_mines = inputs.minesweeper
_LONG_WEEK = [_mines(64, 2), *({**_mines(10, n), "id": f"small-{n}"} for n in range(19))]
SCENES = (
    Scene("small server", 10, [_MASYU], [_CAVE], _TAPA, [_AKARI], "10x10"),
    Scene("large server", 5000, [_mines(64)], _LONG_WEEK, _mines(30), inputs.TWENTY, "20x20"),
)


async def time_scene(watch: Stopwatch, scene: Scene) -> None:
    def wants(*commands: str) -> bool:
        return any(watch.wants(command, scene.title) for command in commands)

    journeys = [(who, acts) for who, acts in IN_DISCORD if wants(*_names(acts))]
    commands = "run", *terminal.BESIDE_THE_BOT, *terminal.AFTER_THE_BOT
    in_terminal, on_board = wants(*map(terminal.named, commands)), wants(*map(_call, ON_THE_BOARD))
    if not (journeys or in_terminal or on_board):
        return
    async with hosting(patience=watch.timeout) as host:
        server = _Server(watch, scene, host)
        await server.start()
        if on_board:
            await server.use_the_board()
        for command in terminal.BESIDE_THE_BOT * in_terminal:
            await terminal.time_command(watch, host, command, scene.title)
        for who, acts in journeys:
            await server.follow(Player(host.discord, _PEOPLE[who]), acts)
        await host.runs[0].stop()
        for command in terminal.AFTER_THE_BOT * in_terminal:
            await terminal.time_command(watch, host, command, scene.title)


class _Server:
    def __init__(self, watch: Stopwatch, scene: Scene, host: Host) -> None:
        self.watch, self.scene, self.host = watch, scene, host
        self.web = boards.free_address()

    async def start(self) -> None:
        host, scene = self.host, self.scene
        host.configure(web=self.web)
        async with Workshop(forked=True) as workshop:
            weeks = [
                await workshop.prove_contest(Upload("w.yaml", inputs.contest(*own)), zone="UTC")
                for own in ((scene.past, "past"), (scene.open, "now"))
            ]
        with host.editing() as db:
            self.contests, self.puzzles = {}, {}
            for name, week, ago in ("PAST", weeks[0], 2 * WEEK), ("OPEN", weeks[1], DAY):
                made = club.schedule(db, week, week.slug, now() - ago)
                club.play_through(db, made, club.members(scene.players), random.Random(1))
                club.catch_up(db, now())
                self.contests[made.slug] = made
                self.puzzles[name] = contests.puzzles_of(db, made)[0]
            publicity.publish_answers(db, self.contests["past"], self.contests["past"].closes)
            self.passes = Passes(self.web["url"], installation.link_key(db))
        async with self._timing(terminal.named("run")):
            await host.start()
            await Player(host.discord, OWNER).ask("help")
        async with self._timing("Hints for every puzzle, after a load"):
            await until(
                lambda: not host.rows("SELECT 1 FROM walkthroughs WHERE steps IS NULL"), every=0.1
            )

    async def follow(self, player: Player, acts: list[Act]) -> None:
        last = Sent({}, 0)
        for name, act in zip(_names(acts), acts, strict=True):
            found = exchange = None
            async with self._timing(name):
                exchange = await self._begin(player, act, last)
                while not (found := _answer(exchange, act)):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
                if act.name == "Confirm":  # A ruling's wait ends when the leaderboards show it.
                    await settled(self.host)
            if not found:
                if exchange and exchange.replies and "Proving" not in exchange.replies[-1].text:
                    self.watch.faults.append(f"{name} was answered: {exchange.replies[-1].body}")
                return
            last = found
        await settled(self.host)

    async def use_the_board(self) -> None:
        past, played = self.puzzles["PAST"], self.puzzles["OPEN"]
        subjects = {"now": self.contests["now"].id, "OPEN": played.id, "PAST": past.id}
        layout = grids.layout_of(played.sheet.board)
        marks = dict.fromkeys(layout.free, layout.signs[0].text)
        values: dict[str, object] = {
            **subjects,
            "GRID": played.sheet.fingerprint,
            "PAST GRID": past.sheet.fingerprint,
            "MARKS": marks,
            "MOVES": [[now(), marks]],
        }
        async with aiohttp.ClientSession() as session:
            for name, (door, subject, body) in ON_THE_BOARD.items():
                player = club.FIRST_PLAYER if subject == "PAST" else _ON_THE_BOARD
                link = self.passes.link(Pass(door, GUILD, player, subjects[subject], "week"), now())
                sent = {key: values.get(str(value), value) for key, value in body.items()}
                async with self._timing(_call(name)):
                    await boards.Tab(link, session).call(name, **sent)

    async def _begin(self, player: Player, act: Act, last: Sent) -> Exchange:
        sheet, scene = self.puzzles["OPEN"].sheet, self.scene
        values = {name: puzzle.path for name, puzzle in self.puzzles.items()}
        values |= {"KEY": sheet.key.canonical, "MISS": club.miss(sheet), "SIZE": scene.size}
        typed: dict[str, Any] = {name: values.get(text, text) for name, text in act.typed.items()}
        if file := typed.get("file"):
            draft = "\n".join(f"{k}: {json.dumps(v)}" for k, v in scene.draft.items() if k != "id")
            data = draft.encode() if file == "DRAFT" else inputs.contest(scene.fresh, "fresh")
            return await player.upload(act.name[1:], "sent.yaml", data)
        if act.name.startswith("/"):
            return await player.command(act.name[1:], **typed)
        return await (
            player.fill_in(last, **typed) if act.name.islower() else player.press(last, act.name)
        )

    @asynccontextmanager
    async def _timing(self, name: str) -> AsyncIterator[None]:
        async with self.watch.timing(name, self.scene.title, self._cpu):
            yield

    def _cpu(self) -> float:
        return self.host.runs[0].cpu_seconds_with_workers if self.host.runs else 0


def _answer(exchange: Exchange, act: Act) -> Sent | None:
    return next((s for s in exchange.replies if re.search(act.answer, json.dumps(s.body))), None)


def _names(acts: list[Act]) -> list[str]:
    """Each with the way to it from the last command."""
    names: list[str] = []
    for act in acts:
        options = (text if name == "view" else name for name, text in act.typed.items())
        command = f"`{' '.join([act.name, *options])}`"
        names.append(command if act.name.startswith("/") else f"{names[-1]} > {act.name}")
    return names


def _call(name: str) -> str:
    return f"The board's `{name}`"
