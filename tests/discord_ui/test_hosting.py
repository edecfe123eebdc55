"""What goes wrong on the host's side still reaches somebody."""

from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from bot import service
from bot.core.errors import RefusedError, StorageError
from bot.core.storage import backups
from bot.core.times import DAY, MINUTE, WEEK
from bot.discord_ui import request
from tests.discord_ui.files import contest_file


async def test_the_organisers_hear_once_that_backups_have_stopped(world, club, monkeypatch):
    await world.go_to(world.now() // WEEK * WEEK + WEEK)
    await world.chores.back_up()
    monkeypatch.setattr(backups, "HEADROOM", 2**62)
    for expected in (0, 1, 1):
        await world.wait(DAY + MINUTE)
        with pytest.raises(StorageError):
            await world.chores.back_up()
        await world.catch_up()
        assert sum("backup" in message for message in club.organiser.inbox) == expected


@pytest.mark.parametrize("takes_messages", [True, False])
async def test_a_load_that_outlasts_its_token_is_reported(world, club, monkeypatch, takes_messages):
    monkeypatch.setattr(request, "_TOKEN_LIFE", -MINUTE)
    if not takes_messages:
        world.fail("POST", "/channels/*/messages", status=403, code=50007, times=None)
    await club.organiser.actor.slash(club.channel, "organise load", file=contest_file())
    if takes_messages:
        assert "First week" in club.organiser.inbox[0]
    else:
        texts = await world.database.read(lambda db: db.column("SELECT text FROM posts"))
        assert sum("took too long for a reply" in text for text in texts) == 1


async def test_commands_are_registered_beside_an_activitys_own(world, monkeypatch):
    launch, tree = {"name": "launch", "type": 4}, world.bot.tree
    refusal = discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": 50240})
    upsert = AsyncMock(side_effect=[refusal, []])
    known = AsyncMock(return_value=[launch, {"name": "old", "type": 1}])
    monkeypatch.setattr(world.bot.http, "bulk_upsert_global_commands", upsert)
    monkeypatch.setattr(world.bot.http, "get_global_commands", known)
    await tree.register()
    names = [command["name"] for command in upsert.call_args.args[1]]
    assert names == ["launch", *(command.name for command in tree.get_commands())]


@pytest.mark.parametrize(("code", "cure"), [(4010, "shard_ids"), (4012, "API"), (4013, "intents")])
async def test_a_connection_closed_for_good_names_its_true_cure(code, cure):
    closed = discord.ConnectionClosed(SimpleNamespace(), shard_id=None, code=code)
    with pytest.raises(RefusedError, match=cure):
        await service._stay_connected(SimpleNamespace(connect=AsyncMock(side_effect=closed)))
