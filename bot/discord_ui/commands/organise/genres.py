"""A server's own genres."""

from bot.authoring.reading import keeping
from bot.core.errors import RefusedError
from bot.core.record import kept_genres
from bot.core.record.contests import Puzzle
from bot.discord_ui.commands.organise.panel import action
from bot.discord_ui.forms import ask, confirm
from bot.discord_ui.message import BOX_ROOM, RED, Box, Message, note
from bot.discord_ui.request import Request
from bot.discord_ui.text import plain
from bot.discord_ui.views import genres as views
from bot.discord_ui.views.panel import act

_NAME = Box("name", "Name", "nurikabe-no-five", required=True, longest=40)
_DEFINITION = Box(
    "definition",
    "Definition",
    "base: nurikabe\nrules:\n- no 5 cells in a line are all shaded",
    required=True,
    long=True,
    about="As under `genres` in a contest file. Every member can read its rules",
)


@action("genres")
async def on_genres(request: Request, _: None, name: str = "") -> Message:
    kept = await request.kept_genres()
    return views.genre(one) if (one := keeping.named(kept, name)) else views.listing(kept)


@action("define")
async def on_define(request: Request, source: Puzzle | None, name: str = "") -> Message:
    """A new one, one that is kept, or a puzzle's own."""
    kept, guild = await request.kept_genres(), request.visit.server
    old = keeping.named(kept, name)
    definition = keeping.definition_in(source.sheet) if source else old.definition if old else "{}"
    text = keeping.as_text(definition or "{}")
    if len(text) > BOX_ROOM:
        raise RefusedError("That definition is too long for a form. Give it in a contest file.")
    typed = ask(
        request,
        "A genre of your own",
        _NAME.filled(source.sheet.genre if source else name),
        _DEFINITION.filled(text),
    )
    reading = request.bot.workshop.read_genre(typed["name"], typed["definition"], kept, guild)
    genre = await request.wait(reading)
    await request.wait(request.bot.database.write(kept_genres.keep, guild, genre))
    return views.genre(genre)


@action("undefine")
async def on_undefine(request: Request, _: None, name: str) -> Message:
    question = note(f"Remove {plain(name)}?", "Puzzles that you have added keep their rules.", RED)
    confirm(request, question, "Remove", act("Back", "genres", None, name))
    await request.wait(request.bot.database.write(kept_genres.remove, request.visit.server, name))
    return views.listing(await request.kept_genres())
