"""A server's own genres."""

from collections.abc import Sequence

from bot.core.record.kept_genres import KeptGenre
from bot.discord_ui.message import Message, menus, note, rows
from bot.discord_ui.text import clip, plain
from bot.discord_ui.views.panel import HOME, act


def listing(kept: Sequence[KeptGenre]) -> Message:
    lines = [f"`{one.name}` {plain(clip(one.title, 50))}" for one in kept]
    text = "\n".join(lines) or "Define one here, and any puzzle in this server can name it."
    items = rows(
        menus("Open a genre", [(one.name, one.title) for one in kept], "genres", HOME),
        [act("Add a genre", "define", None, main=True), act("Back", "settings", None)],
    )
    return note("Your genres", text, items=items)


def rules(one: KeptGenre) -> Message:
    return note(plain(one.title), "**Rules**\n" + "\n".join(f"- {plain(r)}" for r in one.rules))


def genre(one: KeptGenre) -> Message:
    message = rules(one)
    message.content = f"Puzzles can name `{one.name}`. Players will read:"
    message.items = [
        act("Edit", "define", None, one.name, main=True),
        act("Remove", "undefine", None, one.name),
        act("Back", "genres", None),
    ]
    return message
