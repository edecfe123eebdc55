"""The one place that knows simcord: a bot in a simulated Discord, on virtual time."""

import json
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord
import simcord

from bot.config import SETTING_READERS, Config
from bot.core.calendar import loading, schedule
from bot.core.record import lookup
from bot.core.record.lookup import Visit
from bot.core.settings import MAIN, SERVER_WIDE
from bot.core.storage.database import Database, Presets
from bot.core.times import SECOND, instant
from bot.discord_ui.chores import Chores
from bot.discord_ui.client import Gridmaster
from bot.discord_ui.delivery.pace import Pace
from bot.discord_ui.presence import Presence
from bot.discord_ui.views.settings import PAGES

_ONE_VALUE = (discord.ComponentType.text_input.value, discord.ComponentType.file_upload.value)
REPAIRS = {
    "accept": "Accept an entry",
    "key": "Another key",
    "replace": "Correct the grid",
    "void": "Void",
    "erratum": "Erratum",
    "time": "Set the time",
    "extend": "Move the close",
    "disqualify": "Disqualify",
    "reinstate": "Reinstate",
}


class Seen:
    """A message as its reader sees it. Making one checks the limits that simcord lets pass."""

    def __init__(self, raw):
        self.raw = raw
        self.message = getattr(raw, "message", raw)
        self.embeds = self.message.embeds
        self.files = {file.filename: file for file in self.message.attachments}
        self.controls = [c for row in self.message.components for c in row.children]
        assert len(self.files) <= 10
        assert sum(map(len, self.embeds)) <= 6000

    @property
    def title(self):
        return self.embeds[0].title

    @property
    def text(self):
        parts = [self.message.content]
        for embed in self.embeds:
            parts += [embed.title, embed.description]
            parts += [f"{field.name}: {field.value}" for field in embed.fields]
            parts.append(embed.footer.text)
        return "\n".join(filter(None, parts))

    @property
    def labels(self):
        return [control.label for control in self.controls if hasattr(control, "label")]

    @property
    def options(self):
        return [option for c in self.controls for option in getattr(c, "options", ())]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"Seen({self.text!r}, files={list(self.files)}, labels={self.labels})"


class Reply(Seen):
    """The first message of a reply, with any later ones in `more`. All must be private."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result
        messages = [
            m for m in (result.response, *result.followups) if m and (m.content or m.embeds)
        ]
        assert all(m.ephemeral or m.message.guild is None for m in messages)
        first, *rest = messages
        super().__init__(first)
        self.more = [Seen(message) for message in rest]
        self.all = [self, *self.more]
        self.last = self.all[-1]


class Person:
    def __init__(self, server, actor):
        self.server, self.actor, self.id = server, actor, actor.id

    async def run(self, command, **options):
        """A slash command. Gives the reply, or the form that opened."""
        options = {name: getattr(value, "actor", value) for name, value in options.items()}
        return _outcome(await self.actor.slash(self.server.channel, command, **options))

    async def suggestions(self, command, option, typed=""):
        found = await self.actor.autocomplete(self.server.channel, command, option, typed)
        assert len(found) <= 25
        return [choice["value"] for choice in found]

    async def press(self, seen, label):
        return _outcome(await self._in(seen).click(seen.raw, label=label))

    async def choose(self, seen, words):
        offered = ((c, option) for c in seen.controls for option in getattr(c, "options", ()))
        menu, value = next((c.custom_id, o.value) for c, o in offered if words in o.label)
        return _outcome(await self._in(seen).select(seen.raw, [value], custom_id=menu))

    async def pick(self, seen, person):
        return Reply(await self.actor.select(seen.raw, [person.actor], custom_id=_user_menu(seen)))

    async def fill(self, form, **boxes):
        """A box that is not named is sent as the form showed it."""
        guild = self.server.guild
        known = {str(h.id): h for h in (*guild.channels.values(), *guild.roles.values())}
        known |= {str(p.id): p.actor for p in self.server.people}
        given = {
            n: known.get(v, v) if isinstance(v, str) else v
            for n, v in (boxes_of(form) | boxes).items()
            if v
        }
        typed = {name: getattr(value, "actor", value) for name, value in given.items()}
        for box in (label["component"] for label in form.modal["components"]):
            if box["custom_id"] in typed and box["type"] not in _ONE_VALUE:
                picked = typed[box["custom_id"]]
                typed[box["custom_id"]] = picked if isinstance(picked, list) else [picked]
        return Reply(await self.actor.submit_modal(form, typed))

    async def retype(self, seen, label, **boxes):
        """Press, and fill the form that opens. A function is given what its box showed."""
        form = await self.press(seen, label)
        typed = {n: v(boxes_of(form)[n]) if callable(v) else v for n, v in boxes.items()}
        return await self.fill(form, **typed)

    async def panel(self, *steps, **options):
        """Open the panel, then take each step: a button's label, or words in a menu."""
        return await self.follow(await self.run("organise panel", **options), *steps)

    async def follow(self, seen, *steps):
        for step in steps:
            label = next((x for x in seen.labels if x.partition(" (")[0] == step), None)
            seen = await (self.press(seen, label) if label else self.choose(seen, step))
        return seen

    async def set(self, series="main", **settings):
        """Change one page of settings, through the panel."""
        [page] = [name for name, page in PAGES.items() if page.keys() >= settings.keys()]
        await self.server.world.env.settle()
        if settings.keys() <= {*SERVER_WIDE}:
            label = "Change" if page == "Server" else page
            return await self.retype(await self.panel("Settings"), label, **settings)
        return await self.retype(
            await self.panel(f"Series: {series}", "Settings"), page, **settings
        )

    async def configure(self, series=None, **settings):
        """A quick way round the panel, by the config file's names. A new series is made."""
        chosen = {
            name: SETTING_READERS[name](str(getattr(value, "id", value)))
            for name, value in settings.items()
        }
        world = self.server.world
        visit = Visit(self.server.id, self.id, world.now(), organising=True)
        await world.database.write(schedule.set_up_series, visit, series or MAIN, chosen)

    async def propose(
        self, repair, why="A test", *, contest=None, puzzle=None, player=None, **boxes
    ):
        """Gives a repair's preview."""
        if repair == "undo":
            return await self.fill(await self.panel("Rulings", f"#{boxes['ruling']} "), why=why)
        where = {"contest": contest, "puzzle": puzzle, "player": player}
        if not (where := {name: value for name, value in where.items() if value}):
            visit = Visit(self.server.id, self.id, self.server.world.now())
            where["contest"] = (
                await self.server.world.database.read(lookup.contest_for, visit)
            ).slug
        form = await self.panel(REPAIRS[repair], **where)
        if repair == "accept":
            form = await self.choose(form, boxes.pop("entry", ""))
        return await self.fill(form, why=why, **boxes)

    async def rule(self, repair, **options):
        done = await self.press(await self.propose(repair, **options), "Confirm")
        await self.server.world.catch_up()
        return done

    async def say(self, text):
        return await self.actor.send(self.server.channel, text)

    async def tell_bot(self, text):
        await self.actor.send_dm(text)
        return self.inbox[-1]

    @property
    def roles(self):
        backend = self.server.world.env.backend.get_guild(self.server.id)
        return sorted(backend.roles[role].name for role in backend.members[self.id].role_ids)

    @property
    def inbox(self):
        return [Seen(m) for m in self.actor.user.dm_channel.history() if m.author.bot]

    async def solve(self, puzzle, key, seconds):
        await self.run("start", puzzle=puzzle)
        await self.server.world.wait(seconds * SECOND)
        return await self.run("answer", answer=key, puzzle=puzzle)

    def _in(self, seen):
        return self.actor.user if seen.message.guild is None else self.actor


class Server:
    def __init__(self, world, name):
        self.world = world
        self.guild = world.env.create_guild(name)
        self.id = self.guild.id
        self.channel = self.guild.create_text_channel("puzzles")
        admins = self.guild.create_role(
            "Admins", permissions=discord.Permissions(manage_guild=True)
        )
        self.people = []
        self.organiser = self.join("Olga", admins)

    def join(self, name, *roles):
        user = self.world.env.create_user(name)
        self.people.append(Person(self, self.guild.add_member(user, roles=roles)))
        return self.people[-1]

    async def store(self, proved):
        """Load a contest as the command line would, with nobody shown it."""
        return (
            await self.world.database.write(loading.load, self.id, proved, self.world.now())
        ).contest

    @property
    def posts(self):
        return [Seen(m) for m in self.channel.history() if m.author.bot and not m.flags.ephemeral]

    @property
    def threads(self):
        """The people in each thread, by its name."""
        channels, bot = self.world.env.backend.channels, self.world.bot.user.id
        return {t.name: set(channels[t.id].thread_members) - {bot} for t in self.channel.threads}

    def post(self, words):
        """The one public post whose title has these words."""
        [found] = [post for post in self.posts if post.embeds and words in post.title]
        return found


class World:
    def __init__(self, database, workshop, config):
        self.database, self.workshop, self.config = database, workshop, config

    def new_bot(self):
        self.bot = Gridmaster(self.database, self.workshop, self.now)
        self.chores = Chores(self.bot, self.config, Pace(rate=10_000))
        return self.bot

    def now(self):
        return instant(self.env.now())

    async def server(self, name="Puzzle Club", **setup):
        """A server that its organiser has set up."""
        server = Server(self, name)
        await self.env.settle()
        olga = server.organiser
        await olga.configure(**{"channel": server.channel, "contact": olga, **setup})
        return server

    async def wait(self, ms):
        """Time passes, and the bot does nothing by itself until `catch_up`."""
        await self.env.advance_time(ms / SECOND)

    async def go_to(self, at):
        await self.wait(max(0, at - self.now()))
        await self.catch_up()

    async def catch_up(self):
        await self.chores.tick()
        await self.chores.print_rounds()
        await self.chores.postman.set_out()
        await self.chores.postman.finish()
        await self.env.settle()

    async def restart(self):
        await self.env.restart_bot(self.new_bot())

    async def come_back(self):
        """A restart, after which the bot keeps a heartbeat: a bare `wait` is then an outage."""
        bot = self.new_bot()
        bot.presence = Presence(self.database, self.now, bot.online, self.chores.recall.wait)
        await self.env.restart_bot(bot)
        await bot.presence.beat()
        await self.chores.read_backlog()
        await self.catch_up()

    async def stay_up_until(self, at):
        await self.wait(max(0, at - self.now()))
        await self.database.write(lambda db: db.change("UPDATE installation SET heartbeat = ?", at))
        await self.catch_up()

    def miss(self, person, text):
        """A direct message that no gateway delivers. Gives a function that edits it."""
        backend = self.env.backend
        channel = backend.get_dm_channel(person.id).id
        with patch.object(backend, "subscribers", []):
            message = backend.create_message(channel, person.id, text).id
        return lambda edited: backend.edit_message(channel, message, {"content": edited})

    async def screenshot(self, server, viewer, seen, path):
        async with self.env.preview(server.channel, viewers=[viewer.actor]) as preview:
            how = {
                "target": getattr(seen, "raw", seen),
                "viewport": (400, 1400),
                "allow_incomplete": True,
            }
            await preview.screenshot(path, **how)

    def fail(self, method, path, **how):
        self.env.inject_error(method, path, **how)

    def all_sent(self):
        """Every request body that the bot has sent, as text."""
        return [json.dumps(request.json, default=str) for request in self.env.http_requests]


@asynccontextmanager
async def simulated(folder, workshop):
    config = Config(database=folder / "bot.db", contest_folder=folder / "contests")
    async with Database.open(config.database, Presets()) as database:
        world = World(database, workshop, config)
        # Not `simcord.run`, which must end in the task that began it; a fixture does not.
        world.env = simcord.Env(world.new_bot(), settle_timeout=90)
        await world.env.start()
        try:
            yield world
        finally:
            await world.env.shutdown()


def boxes_of(form):
    """What a form comes filled with."""
    found = {}
    for box in (label["component"] for label in form.modal["components"]):
        chosen = [option["value"] for option in box.get("options", ()) if option.get("default")]
        chosen += [str(default["id"]) for default in box.get("default_values") or ()]
        found[box["custom_id"]] = box.get("value") or "".join(chosen)
    return found


def _user_menu(seen):
    return next(c.custom_id for c in seen.controls if c.type is discord.ComponentType.user_select)


def _outcome(result):
    return result if result.modal else Reply(result)
