"""The Discord client: which event goes to which handler."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.authoring.workshop import Workshop
from bot.core.record import servers
from bot.core.storage.database import Database
from bot.core.times import Now
from bot.discord_ui import chat, errors, permissions, routes
from bot.discord_ui.base import NETWORK_ERRORS, Bot, Interaction, is_refusal, pauses
from bot.discord_ui.commands import (
    browsing,
    choices,
    finishing,
    games,
    organise,
    personal,
    playing,
    setter,
)
from bot.discord_ui.request import describe
from bot.discord_ui.views.panel import offer

_WAIT_TO_REGISTER = 5
_ENTRY_POINT, _ENTRY_POINT_MISSING = 4, 50240
_NOT_REGISTERED = (
    "Discord refused the slash commands, so they may be missing or out of date; the rest works. "
    "In the Developer Portal, tick Guild Install on the Installation page, then restart the bot. "
    "If it is refused again, restart tomorrow or report this: %s"
)

log = logging.getLogger(__name__)


def slash_commands() -> list[app_commands.Command[Any, ..., None] | app_commands.Group]:
    modules = playing, finishing, games, browsing, personal
    return [*(one for own in modules for one in own.COMMANDS), setter.group(), organise.group()]


class Tree(app_commands.CommandTree["Gridmaster"]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        choices.restore_values(interaction)
        return await self.client.admits(interaction.id)

    def offer(self, command: app_commands.Command[Any, ..., None] | app_commands.Group) -> None:
        """In servers that have the bot and, unless it is `guild_only`, in its direct messages."""
        command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=not command.guild_only, private_channel=False
        )
        self.add_command(command)

    async def register(self) -> None:
        """Tell Discord of the commands. Buttons, posts and older commands work without it."""
        for pause in pauses():
            try:
                await self._sync_beside_activity()
            except NETWORK_ERRORS as error:
                if is_refusal(error):
                    log.error(_NOT_REGISTERED, error)
                    return
                log.warning("Cannot register the commands (%s); trying again", describe(error))
                await asyncio.sleep(pause)
            else:
                return

    async def _sync_beside_activity(self) -> None:
        """Enabling Activities adds a command of Discord's own, which a sync may not remove."""
        try:
            await self.sync()
        except discord.HTTPException as error:
            if error.code != _ENTRY_POINT_MISSING:
                raise
            http, application = self.client.http, self.client.application_id or 0
            known: list[Any] = await http.get_global_commands(application)
            payload = [command for command in known if command["type"] == _ENTRY_POINT]
            payload += [command.to_dict(self) for command in self.get_commands()]
            await http.bulk_upsert_global_commands(application, payload)

    async def on_error(self, interaction: Interaction, error: Exception) -> None:
        await errors.report(interaction, error)


class Gridmaster(Bot):
    def __init__(self, database: Database, workshop: Workshop, now: Now, **options: Any) -> None:
        super().__init__(database, workshop, now, **options)
        self.tree = Tree(self)
        for command in slash_commands():
            self.tree.offer(command)
        self._registering: asyncio.Task[None] | None = None
        self._dropped: set[int] = set(options.get("shard_ids") or range(self.shard_count or 1))
        self.online = asyncio.Event()
        """Set while every shard is connected."""

    async def admits(self, event: int) -> bool:
        """Whether to handle an event. If it ends an outage, that is noted first."""
        # A resume replays events before it reports itself; but one shard says nothing of the rest.
        if self.presence and (self.online.is_set() or (self.shard_count or 1) == 1):
            await self.presence.before_event()
        return self.is_new(event)

    async def setup_hook(self) -> None:
        self._registering = asyncio.create_task(self.tree.register())
        # discord.py sits out a rate limit, and the one on new commands lasts a day.
        await asyncio.wait([self._registering], timeout=_WAIT_TO_REGISTER)
        link = discord.utils.oauth_url(self.application_id or 0, permissions=permissions.TO_INVITE)
        log.info("Invite the bot to a server with %s", link)

    async def close(self) -> None:
        if self._registering:
            self._registering.cancel()
        await super().close()

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))

    async def on_connect(self) -> None:
        self._begin_session(0)

    async def on_resumed(self) -> None:
        self._note_connection(0, up=True)

    async def on_disconnect(self) -> None:
        self._note_connection(0, up=False)

    async def on_interaction(self, interaction: Interaction) -> None:
        self.interactions += 1
        kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in kinds and await self.admits(interaction.id):
            try:
                await routes.dispatch(interaction)
            except Exception as error:
                await errors.report(interaction, error)

    async def on_message(self, message: discord.Message) -> None:
        if await self.admits(message.id):
            await chat.on_message(self, message)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Stop generating and posting for it. Its record stays, in case the bot is invited back."""
        await self.database.write(servers.note_removal, guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        channel = permissions.somewhere_to_post(guild)
        if channel and not (await self.database.read(servers.settings_of, guild.id)).channel:
            with suppress(*NETWORK_ERRORS):  # The panel makes the same offer.
                await channel.send(**offer().to_send())

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """It may have been invited back while it was offline."""
        await self.database.write(servers.note_presence, guild.id)

    def _begin_session(self, shard: int) -> None:
        if self.presence:
            self.presence.begin_session()
        self._note_connection(shard, up=True)

    def _note_connection(self, shard: int, *, up: bool) -> None:
        self._dropped = self._dropped - {shard} if up else self._dropped | {shard}
        if self._dropped:
            self.online.clear()
            if self.presence:
                self.presence.note_cut()
        else:
            self.online.set()


class ShardedGridmaster(Gridmaster, discord.AutoShardedClient):
    async def on_shard_connect(self, shard: int) -> None:
        self._begin_session(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._note_connection(shard, up=True)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._note_connection(shard, up=False)

    async def on_connect(self) -> None:
        """Says nothing of which shard, unlike the events above."""

    on_resumed = on_disconnect = on_connect
