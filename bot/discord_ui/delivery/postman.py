"""Sends what the outbox holds. A post is marked sent only once Discord is known to have it."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from http import HTTPStatus

import discord

from bot.core.calendar import timeline
from bot.core.errors import StorageError
from bot.core.record import outbox, series
from bot.core.record.outbox import Kind, Post, Queue
from bot.core.settings import Settings
from bot.core.times import SECOND, local
from bot.discord_ui.base import NETWORK_ERRORS, Bot, is_refusal
from bot.discord_ui.delivery import rewards
from bot.discord_ui.delivery.compose import compose
from bot.discord_ui.delivery.direct import DirectPace, PausedError
from bot.discord_ui.delivery.pace import Pace
from bot.discord_ui.delivery.refusals import NowhereError, Setback, setback
from bot.discord_ui.delivery.signature import is_signed, signed
from bot.discord_ui.request import describe

_LOOK_BACK = 10 * SECOND
_LOOK_AT = 300
_WAIT_FOR_STORAGE = 5
_REFUSALS = (discord.Forbidden, discord.NotFound)

log = logging.getLogger(__name__)


class Postman:
    def __init__(self, bot: Bot, pace: Pace) -> None:
        self._bot, self._database, self._pace = bot, bot.database, pace
        self._direct = DirectPace(pace, bot.now)
        self._rounds: dict[Queue, asyncio.Task[None]] = {}

    async def set_out(self) -> None:
        """Begin on each queue that has something due. Each goes at its own speed."""
        for queue in await self._database.read(outbox.queues, self._bot.now()):
            # A server's owner, the last resort for an alert, is known only once the bot is ready.
            if queue not in self._rounds and (queue.public or self._bot.is_ready()):
                self._rounds[queue] = asyncio.create_task(self._empty(queue))

    async def finish(self) -> None:
        await asyncio.gather(*self._rounds.values(), return_exceptions=True)

    async def stop(self) -> None:
        for task in self._rounds.values():
            task.cancel()
        await self.finish()

    async def _empty(self, queue: Queue) -> None:
        try:
            while post := await self._database.read(outbox.next_in, queue, self._bot.now()):
                await self._attempt(post)
        except StorageError as error:
            log.error("Posts for server %d have to wait: %s", queue.guild, error)
            await asyncio.sleep(_WAIT_FOR_STORAGE)
        finally:
            del self._rounds[queue]

    async def _attempt(self, post: Post) -> None:
        outcome = Setback()
        try:
            await self._deliver(post)
        except PausedError as error:
            if error.__cause__:
                log.warning("Discord asks for fewer direct messages, so they are paused")
        except (*NETWORK_ERRORS, NowhereError, discord.InvalidData) as error:
            outcome = setback(post, error)
            how = "failed" if outcome == Setback() else "refused"
            log.warning("Server %d: %s %s (%s)", post.guild, post.kind, how, describe(error))
        except StorageError:
            raise
        except Exception:
            log.exception("Server %d: %s failed", post.guild, post.kind)
        else:
            return
        record = outbox.give_up if outcome.final else outbox.failed
        await self._database.write(record, post, self._bot.now(), outcome.cure)

    async def _deliver(self, post: Post) -> None:
        bot, database = self._bot, self._database
        settings = (await database.read(series.of_post, post)).settings
        turn = partial(self._pace.turn, post.kind.urgency)
        message = await self._already_there(post)
        if message is None and not await database.read(timeline.still_owed, post, bot.now()):
            await database.write(outbox.drop, post)
            return
        if post.kind is Kind.ROLES:
            await rewards.update_roles(bot, post, turn)
        elif post.kind is Kind.THREAD:
            await rewards.admit_to_thread(bot, post, _channel(settings), turn)
        elif message is None:
            deliver = self._correct if post.kind in outbox.EDITS else self._send
            message = await deliver(post, settings)
        await database.write(outbox.sent, post, message)

    async def _send(self, post: Post, settings: Settings) -> int | None:
        if post.kind.is_public:
            return await self._send_to(_channel(settings), post, settings)
        if post.kind is Kind.ALERT and settings.organiser_channel:
            with suppress(*_REFUSALS):
                return await self._send_to(settings.organiser_channel, post, settings)
        guild = self._bot.get_guild(post.guild)
        if not (person := post.player or settings.contact or (guild and guild.owner_id)):
            raise NowhereError
        async with self._direct.turn(post.kind.urgency):
            await self._pace.turn(post.kind.urgency)
            direct = await self._bot.create_dm(discord.Object(person))
            return await self._send_to(direct.id, post, settings)

    async def _send_to(self, channel: int, post: Post, settings: Settings) -> int | None:
        posts = await self._database.read(timeline.bundle, post, self._bot.now())
        message = signed(await compose(self._bot, posts, settings), post)
        if role := await self._database.read(series.role_to_ping, post):
            message.content = f"<@&{role}>"
        pings = discord.AllowedMentions(roles=[discord.Object(role)] if role else False)
        await self._pace.turn(post.kind.urgency)
        if not await self._database.write(timeline.begin_post, posts, channel, self._bot.now()):
            # It may be one of the others that is no longer owed.
            return await self._send_to(channel, post, settings) if len(posts) > 1 else None
        sent = await self._bot.get_partial_messageable(channel).send(
            **message.to_send(), nonce=f"{post.reference}-{post.id}", allowed_mentions=pings
        )
        return sent.id

    async def _correct(self, post: Post, settings: Settings) -> int | None:
        barred = []
        for copy in await self._database.read(outbox.copies, post):
            if not (copy.channel and copy.message):
                continue
            posts = await self._database.read(outbox.message_of, copy) or [copy]
            edited = [post if each.id == copy.id else each for each in posts]
            message = signed(await compose(self._bot, edited, settings), posts[0])
            channel = self._bot.get_partial_messageable(copy.channel)
            await self._pace.turn(post.kind.urgency)
            try:
                await channel.get_partial_message(copy.message).edit(**message.to_edit())
            except _REFUSALS as error:  # If it is not found, somebody deleted it.
                barred.append(isinstance(error, discord.Forbidden))
            else:
                barred.append(False)
        if barred and all(barred) and not post.edit_only:
            return await self._send(post, settings)  # The contest has moved to another channel.
        return None

    async def _already_there(self, post: Post) -> int | None:
        """Look for what an earlier try may have posted: a nonce is remembered for minutes only."""
        if post.tried is None or post.channel is None:
            return None
        await self._pace.turn(post.kind.urgency)
        channel = self._bot.get_partial_messageable(post.channel)
        try:
            async for old in channel.history(
                limit=_LOOK_AT, after=local(post.tried - _LOOK_BACK, "UTC")
            ):
                if old.author == self._bot.user and is_signed(old, post):
                    return old.id
        except discord.HTTPException as error:
            # Where looking is not allowed, the nonce has to do.
            if not is_refusal(error) or error.status == HTTPStatus.TOO_MANY_REQUESTS:
                raise
        return None


def _channel(settings: Settings) -> int:
    if not settings.channel:
        raise NowhereError
    return settings.channel
