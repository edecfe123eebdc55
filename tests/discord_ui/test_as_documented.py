"""What Discord's documentation says of clients, commands, replies and refusals."""

import asyncio

import discord
import pytest

from bot.core.times import DAY, MINUTE, SECOND
from bot.discord_ui.delivery.direct import DirectPace
from bot.discord_ui.delivery.pace import Pace
from tests.core.made_up import KEY, contest
from tests.discord_ui.driver import Reply, Server


@pytest.fixture
async def week(world, club):
    stored = await club.store(contest())
    await world.go_to(stored.opens)
    return stored


def requests(world, method, ending):
    return [r for r in world.env.http_requests if r.method == method and r.path.endswith(ending)]


async def rule(club, command, **options):
    proposal = await club.organiser.propose(command, why="x", **options)
    return await club.organiser.press(proposal, "Confirm")


async def test_every_autocomplete_takes_its_labels_for_its_values(world, club, week, monkeypatch):
    given, tried = {}, 0

    async def note_options(interaction, **options):
        given.update(options)
        await interaction.response.defer()

    actor, others = club.organiser.actor, {3: "x: y", 4: 1, 6: club.organiser.actor}
    for command in world.bot.tree.walk_commands():
        for option in [p for p in getattr(command, "parameters", ()) if p.autocomplete]:
            monkeypatch.setattr(command, "_callback", note_options)
            name = command.qualified_name
            offered = (await actor.autocomplete(club.channel, name, option.name, ""))[-1]
            assert offered["name"].partition(": ")[0] == str(offered["value"])
            if option.type is discord.AppCommandOptionType.string:  # Discord checks a number.
                rest = {p.name: others[p.type.value] for p in command.parameters if p.required}
                await actor.slash(club.channel, name, **rest | {option.name: offered["name"]})
                assert given[option.name] == offered["value"], name
                assert given.get("why", "x: y") == "x: y"
                tried += 1
    assert tried > 15


async def test_a_player_solves_by_a_label(club, week):
    assert "Correct" in await club.join("Ann").solve("monday: Monday (Cave)", KEY, 60)


async def test_each_command_says_where_it_is_offered(world):
    [sync] = requests(world, "PUT", "/commands")
    assert all(command["integration_types"] == [0] for command in sync.json)
    contexts = {command["name"]: command["contexts"] for command in sync.json}
    direct = {"answer", "rules", "help", "privacy"}
    assert contexts == {name: [0, 1] if name in direct else [0] for name in contexts}


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (403, 50001)])
async def test_the_bot_runs_though_its_commands_are_refused(
    world, club, week, caplog, status, code
):
    world.fail("PUT", "/applications/*/commands", status=status, code=code)
    await world.restart()
    assert "Developer Portal" in caplog.text
    assert (await club.join("Ann").press(club.post("Monday"), "Start")).files


async def test_the_first_message_after_a_deferral_edits_it(world, club):
    added = await club.organiser.run("organise generate", genre="cave", size="7x7")
    sent = [r.method for r in world.env.http_requests if r.path.startswith("/webhooks/")]
    assert sent == ["PATCH"]
    assert added.title.startswith("Added")


async def test_a_forms_inputs_sit_in_labels(club):
    form = await club.organiser.run("organise add", genre="cave")
    boxes = form.modal["components"]
    assert {box["type"] for box in boxes} == {discord.ComponentType.label.value}
    assert not any(box["component"].get("label") for box in boxes)


async def test_the_log_names_organisers_and_mentions_nobody(club, week):
    await rule(club, "void", puzzle="monday")
    other = club.join("Otto", club.guild.roles["Admins"])
    log = await other.panel("Rulings")
    assert "Olga" in log
    assert "<@" not in log


async def test_the_card_says_how_to_get_a_lost_grid_back(club, week):
    assert "Start shows it again, on the same clock" in club.post("Monday")


async def test_setup_in_a_thread_takes_and_checks_its_channel(world):
    server = Server(world, "New")
    await world.env.settle()
    parent = world.bot.get_channel(server.channel.id)
    await parent.create_thread(name="Talk", type=discord.ChannelType.public_thread)
    await world.env.settle()
    [thread] = server.channel.threads
    offer = Reply(await server.organiser.actor.slash(thread, "organise panel"))
    reply = await server.organiser.retype(offer, "Weekly contest")
    assert f"<#{server.channel.id}>" in reply
    assert "Needs attention" not in reply


async def test_an_announcement_channel_has_no_threads_and_says_so(world, club):
    news = club.guild.create_news_channel("news")
    await world.env.settle()
    setup = await club.organiser.set(channel=news, threads="on")
    assert "ordinary text channel" in await club.organiser.press(setup, "Back")
    await world.go_to((await club.store(contest())).opens)
    await club.join("Ann").solve("monday", KEY, 100)
    await world.catch_up()
    assert "ordinary text channel" in club.organiser.inbox[-1]
    assert not requests(world, "POST", "/threads")


async def test_a_full_thread_is_tried_once_and_reported(world, club):
    await club.organiser.configure(threads=True)
    await world.go_to((await club.store(contest())).opens)
    world.fail("PUT", "/channels/*/thread-members/*", status=400, code=30033, times=None)
    ann = club.join("Ann")
    await ann.solve("monday", KEY, 100)
    await world.catch_up()
    await world.go_to(world.now() + DAY)
    assert len(requests(world, "PUT", f"/thread-members/{ann.id}")) == 1
    assert sum("1,000 members" in alert for alert in club.organiser.inbox) == 1


async def test_a_post_that_discord_will_never_take_holds_up_no_other(world, club):
    week = await club.store(contest())
    world.fail("POST", f"/channels/{club.channel.id}/messages", status=400, code=200000)
    await world.go_to(week.opens)
    await world.go_to(week.opens + MINUTE)
    assert ["Monday" in post.title for post in club.posts] == [True]
    assert "error 200000" in club.organiser.inbox[-1]


@pytest.mark.parametrize("status", [400, 403])
async def test_direct_messages_pause_when_discord_finds_them_too_fast(world, club, week, status):
    players = [club.join(name) for name in ("Ann", "Ben", "Cat")]
    for player in players:
        await player.run("start", puzzle="monday")
    await rule(club, "erratum", puzzle="monday", text="R1C1 is a 3")
    before = len(requests(world, "POST", "/users/@me/channels"))
    world.fail("POST", "/users/@me/channels", status=status, code=40003)
    await world.catch_up()
    await world.go_to(world.now() + 30 * SECOND)
    assert len(requests(world, "POST", "/users/@me/channels")) == before + 1
    await world.go_to(world.now() + MINUTE)
    assert [sum("R1C1" in message for message in p.inbox) for p in players] == [1, 1, 1]


async def test_direct_messages_wait_where_other_requests_would_not():
    pace, sent = DirectPace(Pace(), lambda: 0), []

    async def send(number):
        async with pace.turn(0):
            sent.append(number)

    _, [waiting] = await asyncio.wait([asyncio.create_task(send(n)) for n in (1, 2)], timeout=0.2)
    waiting.cancel()
    assert sent == [1]
