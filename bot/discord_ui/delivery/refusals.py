"""What becomes of a post that Discord refuses, and what the organisers are told."""

from dataclasses import dataclass
from http import HTTPStatus

import discord

from bot.core.record.outbox import Kind, Post
from bot.discord_ui.permissions import NO_PRIVATE_THREADS

_PERMANENT = (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
_TOO_MANY_EDITS = 30046
_UNFIT_CHANNEL = (50008, 50024, 50083)
"""Not a text channel, the wrong type of channel, and an archived thread."""

_CANNOT_POST = (
    "I cannot post in the contest channel: it is gone, not set, or I lack a permission. "
    "/organise panel says which. Posts wait until then, and /puzzles still works."
)
_MENDABLE = {
    Kind.THREAD: "I cannot open the solvers' thread. /organise panel says what is missing.",
    Kind.ROLES: "I cannot give out the week's roles. /organise panel says what is missing.",
}
_THREAD_CURES = {
    30033: (
        "A solvers' thread has reached Discord's limit of 1,000 members, so later solvers are left "
        "out. Discuss that puzzle in a channel after the close, or turn threads off in "
        "the series' Settings."
    ),
    50024: NO_PRIVATE_THREADS,
    160006: (
        "This server has as many active threads as Discord allows, so solvers are left out of "
        "theirs. Close some threads, or turn them off in the series' Settings."
    ),
}


class NowhereError(Exception):
    """No channel or person is known to send it to."""


@dataclass(frozen=True)
class Setback:
    final: bool = False
    """Sending it again would not help."""
    cure: str | None = None


def setback(post: Post, error: Exception) -> Setback:
    status, code = getattr(error, "status", 0), getattr(error, "code", 0)
    permanent = status in _PERMANENT and code != _TOO_MANY_EDITS
    barred = status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
    if not (permanent or barred or isinstance(error, NowhereError | discord.InvalidData)):
        return Setback()
    if not post.kind.is_public and post.kind not in _MENDABLE:
        return Setback(final=True)  # Closed direct messages. /organise panel still shows an alert.
    if post.kind is Kind.THREAD and isinstance(error, discord.InvalidData):
        return Setback(final=True, cure=NO_PRIVATE_THREADS)
    if post.kind is Kind.THREAD and code in _THREAD_CURES:
        return Setback(final=True, cure=_THREAD_CURES[code])
    if not permanent or (post.kind.is_public and code in _UNFIT_CHANNEL):
        return Setback(cure=_MENDABLE.get(post.kind, _CANNOT_POST))
    return Setback(
        final=True,
        cure=(
            f"Discord would not take one of my posts ({post.kind}, error {code}), so I dropped it. "
            "/puzzles, /leaderboard and /review still work. Check whether AutoMod blocks me, and "
            "otherwise give that number to whoever hosts the bot."
        ),
    )
