"""One interaction: who asks, their rights, their calls to the core, and the private reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import aiohttp
import discord

from bot.authoring import workshop
from bot.core.errors import RefusedError
from bot.core.judging import guard
from bot.core.record import kept_genres, outbox, series, servers
from bot.core.record.kept_genres import KeptGenre
from bot.core.record.lookup import Visit
from bot.core.settings import Settings
from bot.core.storage.database import Db
from bot.core.times import MINUTE
from bot.discord_ui.base import NETWORK_ERRORS, Interaction, sent_at
from bot.discord_ui.message import Message
from bot.discord_ui.pictures import fitted

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE = 1.5
"""Seconds of work before we defer; Discord waits 3 for a first response."""
QUICK_UPLOAD = 64_000
"""Bytes of files that a first response may carry: a second's worth at half a megabit."""
ALREADY_ACKNOWLEDGED = 40060
_TOKEN_LIFE = 14 * MINUTE
"""Discord takes replies for 15, and an upload takes time."""

log = logging.getLogger(__name__)


class Request:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.bot = interaction, interaction.client
        user = interaction.user
        at = sent_at(interaction.id)
        roles = {r.id: r.name for r in user.roles} if isinstance(user, discord.Member) else {}
        self.visit = Visit(
            interaction.guild_id, user.id, at, interaction.id, user.display_name, roles=roles
        )
        interaction.extras.setdefault("arrived", self.bot.now())
        self.was_repeated = False
        """A reply was sent again, after a first try that may have arrived."""
        self._defer_at = asyncio.get_running_loop().time() + PATIENCE
        self._deferral: asyncio.Task[None] | None = None
        self._gave_way = False
        secrets = partial(self.read, guard.secrets)
        workshop.guard.set(workshop.Guard(secrets, lambda *asked: self.write(guard.admits, *asked)))

    @classmethod
    async def of_organiser(cls, interaction: Interaction) -> "Request":
        """The only way to an organiser's view. Admins can open any command to anyone."""
        request = cls(interaction)
        role = (await request.settings()).organiser_role
        user = interaction.user
        has_role = role and isinstance(user, discord.Member) and user.get_role(role)
        if not has_role and not request.manages_server:
            raise RefusedError(
                "That is for organisers: members with the organiser role or Manage Server."
            )
        request.visit = replace(request.visit, organising=True)
        return request

    @property
    def manages_server(self) -> bool:
        granted = self.interaction.permissions
        return granted.manage_guild or granted.administrator

    @property
    def is_deferred(self) -> bool:
        """Discord is known to have taken a deferral as the first response."""
        kind = self.interaction.response.type
        return kind is discord.InteractionResponseType.deferred_channel_message

    def catch_up(self) -> None:
        """Before a change to what has not opened: it may have opened since the command was sent."""
        self.visit = replace(self.visit, now=max(self.visit.now, self.bot.now()))

    async def settings(self, name: str | None = None) -> Settings:
        """The server's, or those of the series with this name."""
        read, guild = self.bot.database.read, self.visit.server
        if name:
            return (await self.wait(read(series.named, guild, name))).settings
        return await self.wait(read(servers.settings_of, guild))

    async def kept_genres(self) -> list[KeptGenre]:
        return await self.query(kept_genres.of, self.visit.guild)

    async def read(
        self, work: Callable[Concatenate[Db, Visit, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.wait(self.bot.database.read(work, self.visit, *args, **kwargs))

    async def query(
        self, work: Callable[Concatenate[Db, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `read`, for what takes no Visit."""
        return await self.wait(self.bot.database.read(work, *args, **kwargs))

    async def write(
        self, work: Callable[Concatenate[Db, Visit, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def bound(db: Db) -> T:
            return work(db, self.visit, *args, **kwargs)

        return await self.wait(self.bot.database.write_in_turns(bound, self._begin_deferral))

    async def write_small(
        self, work: Callable[Concatenate[Db, Visit, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.wait(self.bot.database.write_small(work, self.visit, *args, **kwargs))

    async def wait(self, work: Awaitable[T]) -> T:
        """Await something, and keep the interaction alive if it is slow."""
        timer = asyncio.get_running_loop().call_at(self._defer_at, self._begin_deferral)
        try:
            return await work
        finally:
            timer.cancel()
            if self._deferral:
                await self._deferral

    async def defer(self) -> None:
        await self._begin_deferral()

    async def before_upload(self, size: int) -> None:
        """A heavy reply follows a deferral, and other people's first responses."""
        if size > QUICK_UPLOAD and not self._gave_way:
            await self.defer()
            await self.bot.give_way()
            self._gave_way = True

    async def send(self, message: Message) -> None:
        """Raises if Discord does not take it."""
        await self.before_upload(sum(map(len, message.files.values())))
        self._gave_way = False
        message = await fitted(self.bot.workshop, message)
        try:
            await self._send(message)
        except aiohttp.ClientConnectionError:
            # Discord takes one first response, so a second try cannot double it.
            self.was_repeated = True
            await self._send(message)

    async def reply(self, *messages: Message | str) -> None:
        """What was stored stays stored if the reply is lost: asking again shows it."""
        try:
            for message in messages:
                await self.send(Message(message) if isinstance(message, str) else message)
        except NETWORK_ERRORS as error:
            log.warning("A reply was not delivered: %s", describe(error))

    async def update(self, message: Message) -> None:
        """Replace the private message whose button was pressed. A public one is left alone."""
        pressed = self.interaction.message
        answered = self._deferral or self.interaction.response.is_done()
        if answered or not pressed or not pressed.flags.ephemeral:
            await self.reply(message)
        else:
            message = await fitted(self.bot.workshop, message)
            await self.interaction.response.edit_message(**message.to_edit())

    def _begin_deferral(self) -> asyncio.Task[None]:
        self._deferral = self._deferral or asyncio.create_task(self._defer())
        return self._deferral

    async def _defer(self) -> None:
        autocomplete = self.interaction.type is discord.InteractionType.autocomplete
        if not self.interaction.response.is_done() and not autocomplete:
            with suppress(*NETWORK_ERRORS):
                await self.interaction.response.defer(ephemeral=True, thinking=True)

    async def _send(self, message: Message) -> None:
        interaction = self.interaction
        # Noted on the interaction, as an error is reported through a new Request.
        replied = interaction.extras.get("replied")
        if self.bot.now() - interaction.extras["arrived"] > _TOKEN_LIFE:
            await self._send_late(message)
        elif replied or (interaction.response.is_done() and not self.is_deferred):
            await interaction.followup.send(**message.to_send(), ephemeral=True)
        elif self.is_deferred or not await self._respond(message):
            await interaction.edit_original_response(**message.to_edit())
        interaction.extras["replied"] = True

    async def _send_late(self, message: Message) -> None:
        """As a direct message, without its controls, which work only in the server."""
        user, guild = self.interaction.user, self.visit.guild
        try:
            await user.send(**replace(message, items=()).to_send())
        except discord.Forbidden:
            if guild:  # The report itself may hold keys.
                text = (
                    f"A command of {user.display_name} took too long for a reply, and they take no "
                    "direct messages. It has finished: look at the queue for what it did."
                )
                key = f"late:{self.visit.event}"
                await self.bot.database.write(outbox.alert, guild, key, text, self.bot.now())

    async def _respond(self, message: Message) -> bool:
        """As the first response. False if a deferral got there first."""
        sending = self.interaction.response.send_message(**message.to_send(), ephemeral=True)
        try:
            # Even a small upload can stall, and then a deferral overtakes it.
            await (self.wait(sending) if message.files else sending)
        except discord.HTTPException as error:
            # A deferral can arrive although its reply is lost.
            if self.is_deferred or (self._deferral and error.code == ALREADY_ACKNOWLEDGED):
                return False
            raise
        return True


def describe(error: BaseException) -> str:
    """For the log. aiohttp's messages hold the address, and with it the interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"{error.status}, code {error.code}"
    return type(error).__name__
