"""What a setter's link says in words, which no proof has taken into account."""

from bot.authoring.problems import DoubtError
from bot.core.content import Sheet
from bot.discord_ui.message import AMBER, Item, Message, note
from bot.discord_ui.text import plain

USUAL = "No, the usual rules"


def question(error: DoubtError, usual: Item) -> Message:
    cure = "If it is one, I cannot prove it, but it can run unproved, by its link."
    return note(
        "Is this a variant?",
        f"{plain(error.problems[0].doubt)}\n\n{cure}",
        AMBER,
        items=[usual],
    )


def quotation(sheet: Sheet) -> list[Message]:
    """For a preview. Empty unless the puzzle came from a link with a title or rules text."""
    if not sheet.link_text:
        return []
    caution = {"Check": f"It was proved under the usual {sheet.genre_title} rules alone."}
    return [note("The link says", plain(sheet.link_text), AMBER, caution)]
