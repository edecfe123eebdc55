"""Who may do what, and servers kept apart."""

import discord
import pytest
from discord import AppCommandOptionType as Option

from bot.discord_ui import routes
from bot.discord_ui.commands import organise
from tests.core.made_up import KEY, contest, puzzle

REFUSAL = "That is for organisers"
COMMANDS = [c for c in organise.group().walk_commands() if hasattr(c, "parameters")]
PLAYERS_ROUTES = {
    *("start", "card", "pick", "submit", "answer", "held", "pause", "claim", "list", "board"),
    *("page", "review", "help", "mydata", "forget", "forgotten", "remind"),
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
    assert size(organise.group().to_dict(tree)) <= 8000
    for command in COMMANDS:
        # discord.py would cut a longer one short.
        assert not any(item.description.endswith("…") for item in (command, *command.parameters))


async def test_a_button_checks_the_right_when_it_is_pressed(world, club):
    role = club.guild.create_role("Setters")
    sam = club.join("Sam", role)
    await club.organiser.run("organise setup", organiser_role=role)
    await club.store(contest())
    question = await sam.run("organise remove", contest="week-1")
    await club.organiser.run("organise setup", organiser_role=club.guild.create_role("Others"))
    assert REFUSAL in await sam.press(question, "Remove")
    assert await sam.suggestions("organise remove", "contest") == []
    assert "week-1" in await club.organiser.run("organise queue")


async def test_the_bot_is_no_way_to_hand_out_rights(club):
    role = club.guild.create_role("Setters")
    mods = club.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    sam = club.join("Sam", role)
    await club.organiser.run("organise setup", organiser_role=role)
    assert "Manage Server" in await sam.run("organise setup", organiser_role=mods)
    assert "Manage Server" in await sam.run("organise roles", winner=mods)
    for powerful in (mods, role):
        assert "not a role" in await club.organiser.run("organise roles", reminder=powerful)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("organise preview", {"puzzle": "week-1/monday"}),
        ("organise export", {"contest": "week-1"}),
        ("organise remove", {"contest": "week-1"}),
        ("organise repair void", {"puzzle": "monday", "why": "x"}),
        ("organise repair undo", {"ruling": 1, "why": "x"}),
        ("start", {"puzzle": "monday"}),
    ],
)
async def test_another_servers_things_are_not_there(world, club, command, options):
    await world.go_to((await club.store(contest())).opens)
    void = await club.organiser.run("organise repair void", puzzle="monday", why="x")
    await club.organiser.press(void, "Confirm")
    stranger = (await world.server("Elsewhere")).organiser
    assert "no such" in await stranger.run(command, **options)


async def test_the_same_ids_in_two_servers(world, club):
    other = await world.server("Elsewhere")
    await other.store(contest(puzzles=[puzzle(key="1,1")]))
    await world.go_to((await club.store(contest())).opens)
    assert "Correct" in await club.join("Ann").solve("monday", KEY, 60)
    assert "Wrong" in await other.join("Ben").solve("monday", KEY, 60)
    assert "Ann" not in await other.organiser.run("leaderboard")


async def test_a_role_that_players_can_take_cannot_become_the_organisers(club):
    role = club.guild.create_role("Ping")
    await club.organiser.run("organise roles", reminder=role)
    assert "gives this role" in await club.organiser.run("organise setup", organiser_role=role)
    ben = club.join("Ben")
    await ben.run("remind")
    assert REFUSAL in await ben.run("organise queue")
