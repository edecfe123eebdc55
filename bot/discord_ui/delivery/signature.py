"""A post's reference, written into its footer in characters that take no room."""

import discord

from bot.core.record.outbox import Post
from bot.discord_ui.message import Message

_BITS = str.maketrans("01", "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NON-JOINER}")


def signed(message: Message, post: Post) -> Message:
    first = message.embeds[0]
    first.set_footer(text=(first.footer.text or "") + _unseen(post))
    return message


def is_signed(message: discord.Message, post: Post) -> bool:
    footer = message.embeds[0].footer.text if message.embeds else None
    # The first release printed the reference.
    return (footer or "").endswith((_unseen(post), f"ref {post.reference}"))


def _unseen(post: Post) -> str:
    return f"{int(post.reference, 16):032b}".translate(_BITS)
