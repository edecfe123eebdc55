"""Who may do what, and servers kept apart."""

import re
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import groupby, product

import discord
import pytest
from discord import AppCommandOptionType as Option

from bot.core.playing import races
from bot.core.record import games
from bot.core.record.lookup import Visit
from bot.discord_ui import routes
from bot.discord_ui.commands import organise
from bot.discord_ui.views import races as race_views
from tests.core.made_up import KEY, contest, puzzle
from tests.discord_ui.driver import Person
from tests.discord_ui.files import CAVE_LINK, worded_link
from tests.discord_ui.test_games import post_of, stock_up

UNPROVED = "Use the link, unproved"
REFUSAL = "That is for organisers"
COMMANDS = [c for c in organise.group().walk_commands() if hasattr(c, "parameters")]
PLAYERS_ROUTES = {
    *("start", "card", "pick", "submit", "answer", "held", "pause", "claim", "list", "board"),
    *(
        "page",
        "review",
        "help",
        "mydata",
        "forget",
        "forgotten",
        "subscribe",
        "unsubscribe",
        "remind",
        "ping",
    ),
    *("resign", "resigned", "next", "share", "post", "rate", "stars", "comment", "commented"),
    *(f"setter-{name}" for name in ("add", "unproved", "check")),
    *("setter-withdraw", "setter-report", "begin", "grid", "clock", "submit-all", "answer-all"),
    *("hint", "hinted", "walk", "walked", "seek", "sought"),
    *("practice", "race", "race-join", "race-leave", "race-start", "race-play"),
    *("race-show", "replays"),
}
ABOUT_THE_SERVER = {
    *("log", "new", "warnings", "settings", "set", "series", "round", "load", "sample"),
    *("genres", "define", "undefine", "unproved", "setter-add", "setter-unproved", "setter-check"),
    *("practice", "race"),
}


async def test_every_organise_command_checks_the_right(club):
    ann = club.join("Ann")
    values = {Option.string: "x", Option.integer: 1, Option.user: ann}
    for command in COMMANDS:
        options = {p.name: values[p.type] for p in command.parameters if p.required}
        assert REFUSAL in await ann.run(command.qualified_name, **options), command.name


def test_every_other_button_is_for_organisers():
    open_to_all = {name for name, (_, organisers) in routes._handlers.items() if not organisers}
    assert open_to_all == PLAYERS_ROUTES


def test_the_commands_fit_discords_limits():
    def size(entry):
        own = (
            len(entry["name"])
            + len(entry.get("description", ""))
            + len(str(entry.get("value", "")))
        )
        return own + sum(map(size, [*entry.get("options", ()), *entry.get("choices", ())]))

    tree = discord.app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    assert len(COMMANDS) <= 8
    assert sum(len(command.parameters) for command in COMMANDS) <= 30
    assert size(organise.group().to_dict(tree)) <= 8000
    for command in COMMANDS:
        # discord.py would cut a longer one short.
        assert not any(item.description.endswith("…") for item in (command, *command.parameters))


async def test_a_button_checks_the_right_when_it_is_pressed(world, club):
    role = club.guild.create_role("Setters")
    sam = club.join("Sam", role)
    await club.organiser.configure(organiser_role=role)
    await club.store(contest())
    question = await sam.panel("Remove", contest="week-1")
    await club.organiser.configure(organiser_role=club.guild.create_role("Others"))
    assert REFUSAL in await sam.press(question, "Remove")
    assert await sam.suggestions("organise panel", "contest") == []
    assert "Week-1" in await club.organiser.panel()


async def test_the_bot_is_no_way_to_hand_out_rights(club):
    role = club.guild.create_role("Setters")
    mods = club.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    sam = club.join("Sam", role)
    await club.organiser.configure(organiser_role=role)
    assert "Manage Server" in await sam.set(organiser_role=mods)
    assert "Manage Server" in await sam.set(winner_role=mods)
    for powerful in (mods, role):
        assert "not a role" in await club.organiser.set(reminder_role=powerful)


@pytest.fixture
async def busy(world, club):
    """A server with a closed, an open and a queued week, in which every control has been shown."""
    olga, ann = club.organiser, club.join("Ann")
    sources = {"a1": (await world.workshop.genre_rules("cave")).sheet.source}
    weeks = [
        await club.store(
            contest(
                f"week-{n}",
                puzzles=[
                    puzzle(slug, title=f"Secret {slug}", source=sources.get(slug, ""))
                    for slug in (f"a{n}", f"b{n}")
                ],
                title="Secret week",
            )
        )
        for n in (1, 2, 3)
    ]
    await olga.configure("main", ping_role=club.guild.create_role("Pinged"))
    await world.go_to(weeks[0].opens)
    for n in range(11):  # Enough for a second page
        await club.join(f"Secret {n}").solve("a1", KEY, 200)
    await world.go_to(weeks[1].opens)
    timed = [puzzle("r", title="Secret r")]
    await club.store(
        contest("round", timed, limit=60_000, opens=world.now(), closes=weeks[1].closes)
    )
    await ann.press(await ann.run("start", puzzle="r"), "Begin (1:00)")
    await ann.run("leaderboard", contest="week-1")
    await ann.run("puzzles")
    await ann.run("start", puzzle="a2")
    await ann.press(await ann.run("start", puzzle="b2"), "Submit")
    await ann.run("answer", answer="1,1")
    for guess in ("1,2", "1,3"):
        wrong = await ann.run("answer", puzzle="a2", answer=guess)
    await ann.press(wrong, "Claim")
    ben = club.join("Ben")
    await ben.press(await ben.run("start", puzzle="b2"), "Give up")
    correct = await ben.solve("b2", KEY, 200)
    await ben.press(correct, "Share")
    await ben.press(await ben.press(correct, "Rate"), "Comment")
    await world.chores.explain_puzzles()
    await ann.press(await ann.press(await ann.run("start", puzzle="week-1/a1"), "Hint"), "Go to…")
    await ann.press(await ann.run("review", puzzle="week-1/a1"), "Walkthrough")
    await show_repairs(olga, ann)
    await olga.panel("Make a tester", contest="week-3", player=ann)
    await ann.solve("a3", KEY, 100)
    await olga.panel(puzzle="a3")
    await show_setting(olga, ann)
    await show_race(ann, ben)
    return ann


async def show_race(ann, ben):
    world = ann.server.world
    await stock_up(world)
    for player in (ann, ben):
        await player.run("race")
    [game] = await world.database.read(games.unclosed_races, ann.server.id, world.now())
    visit = Visit(ann.server.id, ann.id, world.now())
    await world.database.write(races.start, visit, game.puzzle.contest.id)
    started = await post_of(world, ann.server)
    await world.wait(races.COUNTDOWN)
    await ann.retype(await ann.press(started, "Play"), "Submit", answer=KEY)
    # The race must stay on, or its buttons would be refused for that alone.
    race = await world.database.read(races.standing, game.puzzle.contest.id, world.now())
    over = race_views.post(replace(race, phase=races.Phase.OVER), has_replays=True)
    await world.bot.get_channel(ann.server.channel.id).send(**over.to_send())


async def show_repairs(olga, ann):
    await olga.panel("Claims", "Ann")
    await olga.propose("accept", puzzle="a2", player=ann, why="Secret")
    await olga.panel("Correct the grid", puzzle="a2")
    await olga.panel(contest="week-2")
    await olga.press(await olga.rule("void", puzzle="week-1/b1", why="Secret"), "Undo")
    await olga.propose("void", puzzle="b2", why="Secret")
    await olga.rule("disqualify", contest="week-1", player=ann)
    await olga.panel(contest="week-1", player=ann)


async def show_setting(olga, sue):
    for who, command in ((olga, "organise add"), (sue, "setter submit")):
        await who.press(await who.run(command, link=worded_link("Wobbly Cave")), UNPROVED)
    for name in ("Secret one", "Secret two"):
        await sue.run(
            "setter submit", link=f"https://example.org/{name[-1]}", name=name, answer=KEY
        )
    await olga.choose((await olga.panel("Submissions", "Secret one")).last, "week-3")
    await olga.panel("Submissions", "Secret two")
    await sue.run("setter puzzles")
    await olga.configure(release="daily")
    await olga.panel("Remove", puzzle="b3")
    await olga.panel("Remove", contest="week-3")
    await olga.server.store(contest("again", [puzzle("a1")], title="Secret again"))
    await olga.panel("Rank it", contest="again")
    draft = await olga.fill(await olga.panel("New…", "Timed round"), title="Secret round")
    await olga.retype(draft, "Add a puzzle", grid=CAVE_LINK)


@pytest.fixture
async def strangers(world, busy):
    """Two organisers of another server, of whom the second plays in the busy one."""
    server = await world.server("Elsewhere")
    member = server.guild.add_member(busy.actor.user, roles=[server.guild.roles["Admins"]])
    return server.organiser, Person(server, member)


def controls(sent):
    """What Discord would send for each button, menu choice and form in a request's body."""
    if isinstance(sent, list):
        return [data for part in sent for data in controls(part)]
    if not isinstance(sent, dict):
        return []
    if "custom_id" not in sent:
        return controls(list(sent.values()))
    data = {"custom_id": sent["custom_id"]}
    if sent.get("type") == discord.ComponentType.user_select.value:
        return [data | {"values": ["1"]}]
    if "title" in sent:
        boxes = [{"custom_id": b["custom_id"], "value": KEY} for b in controls(sent["components"])]
        return [data | {"components": boxes}]
    return [data | {"values": [o["value"]]} for o in sent.get("options", ())] or [data]


def ends(items):
    return items if len(items) <= 8 else items[:4] + items[-4:]


def names_nothing(data):
    route = data["custom_id"]
    return route.split(":")[0] in ABOUT_THE_SERVER or not ("values" in data or ":" in route)


@asynccontextmanager
async def nothing_reached(world):
    """Nothing in the block changes a contest's record, or shows a word of it."""

    def record(db):
        tables = db.column("SELECT name FROM sqlite_master WHERE type = 'table'")
        kept = set(tables) - {"names"}
        return {name: [tuple(row) for row in db.rows(f"SELECT * FROM {name}")] for name in kept}

    before, sent = await world.database.read(record), len(world.all_sent())
    yield
    assert await world.database.read(record) == before
    for body in world.all_sent()[sent:]:
        assert not re.search(f"Secret|{KEY}|attachments.: \\[{{", body), body


async def test_no_command_reaches_another_servers_contests(world, strangers):
    stranger, ann = strangers
    fill = {Option.string: "now", Option.integer: 1, Option.user: ann}
    # These write only what is the server's own.
    skipped = {f"organise {name}" for name in ("add", "generate")} | {"practice", "race"}
    commands = [c for c in world.bot.tree.walk_commands() if hasattr(c, "parameters")]
    async with nothing_reached(world):
        for command, n in product(commands, (1, 2, 3)):
            theirs = {"puzzle": f"week-{n}/a{n}", "contest": f"week-{n}", "time": "1:00"}
            name, taken = command.qualified_name, {p.name for p in command.parameters}
            if name in skipped or (n > 1 and taken.isdisjoint(theirs)):
                continue
            options = {p.name: fill[p.type] for p in command.parameters if p.required}
            await stranger.run(name, **options | {k: theirs[k] for k in taken & theirs.keys()})
            for option in taken & {"puzzle", "contest"}:
                assert await stranger.suggestions(name, option) == []


async def test_no_button_menu_or_form_reaches_another_servers_contests(
    world, strangers, monkeypatch
):
    shown = controls([request.json for request in world.env.http_requests])
    theirs = {str(d): d for d in shown if not names_nothing(d)}.values()
    # The rest name nothing that is stored, or only what is the presser's own server's.
    unnamed = {"list", "help", "mydata", "forget", "forgotten", "remind", *ABOUT_THE_SERVER}
    unnamed |= {"submit-all", "answer-all", "subscribe", "unsubscribe"}
    assert {data["custom_id"].split(":")[0] for data in theirs} >= routes._handlers.keys() - unnamed

    by_route = groupby(sorted(theirs, key=str), lambda data: data["custom_id"].split(":")[0])
    # From each end, since the panel shows the same controls for many contests and puzzles.
    theirs = [data for _, group in by_route for data in ends([*group])]
    dispatch = routes.dispatch
    async with nothing_reached(world):
        for who, data in product(strangers, theirs):

            async def forged(interaction, data=data):
                interaction.data = data
                await dispatch(interaction)

            monkeypatch.setattr(routes, "dispatch", forged)
            await who.press(await who.run("privacy"), "Export my data")


async def test_adding_to_another_servers_contest_makes_one_here(world, club):
    await club.store(contest())
    stranger = (await world.server("Elsewhere")).organiser
    assert "Added" in await stranger.run("organise add", link=CAVE_LINK, contest="week-1")
    assert await club.organiser.suggestions("organise panel", "puzzle") == ["monday"]


async def test_the_same_ids_in_two_servers(world, club):
    other = await world.server("Elsewhere")
    await other.store(contest(puzzles=[puzzle(key="1,1")]))
    await world.go_to((await club.store(contest())).opens)
    assert "Correct" in await club.join("Ann").solve("monday", KEY, 60)
    assert "Wrong" in await other.join("Ben").solve("monday", KEY, 60)
    assert "Ann" not in await other.organiser.run("leaderboard")


async def test_a_role_that_players_can_take_cannot_become_the_organisers(club):
    role = club.guild.create_role("Ping")
    await club.organiser.set(reminder_role=role)
    assert "gives this role" in await club.organiser.set(organiser_role=role)
    ben = club.join("Ben")
    await ben.run("remind")
    assert REFUSAL in await ben.panel()
