"""Hints, a walkthrough's pages, and what it tells a setter."""

from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.authoring.proving.hinting import CELLS, WHERE, Leaf
from bot.discord_ui.message import EMBED_TOTAL, Box, Message, button, form, note
from bot.discord_ui.text import plain

PATH = "Solving path"
_PRIMARY = ButtonStyle.primary


def hint(puzzle: int, leaf: Leaf, stage: int) -> Message:
    if stage == CELLS:
        onward, to = "Next hint", (leaf.index + 1, WHERE)
    else:
        onward, to = "Why?" if stage == WHERE else "Show me", (leaf.index, stage + 1)
    items = [
        button(onward, "hinted", puzzle, *to, style=_PRIMARY, disabled=to[0] == leaf.count),
        button("Go to…", "seek", puzzle, "hint"),
        button("Submit", "submit", puzzle),
    ]
    footer = leaf.legend if stage == CELLS else "Further on than this picture? Go to any cell."
    return _shown("Hint", leaf, footer, items)


def page(puzzle: int, leaf: Leaf) -> Message:
    before, after = leaf.index - 1, leaf.index + 1
    items = [
        button("Back", "walked", puzzle, before, disabled=before < 0),
        button("Next", "walked", puzzle, after, style=_PRIMARY, disabled=after == leaf.count),
        button("Go to…", "seek", puzzle, "page"),
    ]
    return _shown("Walkthrough", leaf, leaf.legend, items)


def seeking(puzzle: int, kind: str) -> ui.Modal:
    box = Box("place", "A cell, or a step's number", "R3C4", required=True, longest=12)
    return form("Go to", [box], "sought", puzzle, kind)


def add_path(message: Message, summary: Sequence[str]) -> bool:
    """False if there is no room for all of it, as beside long links."""
    text = _lines(summary)
    if fits := len(text) <= min(1024, EMBED_TOTAL - sum(map(len, message.embeds)) - len(PATH)):
        message.embeds[0].add_field(name=PATH, value=text, inline=False)
    return fits


def path(title: str, summary: Sequence[str]) -> Message:
    return note(f"{PATH} · {plain(title)}", _lines(summary))


def _lines(summary: Sequence[str]) -> str:
    return "\n".join(map(plain, summary))


def _shown(kind: str, leaf: Leaf, footer: str, items: Sequence[ui.Item[ui.View]]) -> Message:
    message = note(f"{kind} · step {leaf.index + 1} of {leaf.count}", plain(leaf.text), items=items)
    message.embeds[0].set_footer(text=footer)
    return message.show("step.png", leaf.png, f"The grid at step {leaf.index + 1}")
