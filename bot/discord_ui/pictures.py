"""A message's pictures, made fit to upload."""

from contextlib import suppress
from dataclasses import replace

from bot.authoring.images import SENT_BYTES, is_jpeg
from bot.authoring.problems import InputError
from bot.authoring.workshop import Workshop
from bot.discord_ui.message import Message


async def fitted(workshop: Workshop, message: Message) -> Message:
    """Each picture under 1 MB and named for its format. Views call them all `.png`."""
    files, alt, embeds = {}, dict(message.alt), message.embeds
    for name, data in message.files.items():
        if name.endswith(".png") and len(data) > SENT_BYTES:  # The first release stored up to 3 MB.
            with suppress(InputError):  # Better heavy than missing.
                data = await workshop.lightened(data)
        if name.endswith(".png") and is_jpeg(data):
            old, name = name, name.removesuffix(".png") + ".jpg"
            alt[name] = alt.get(old, "")
            embeds = [
                e.copy().set_image(url=f"attachment://{name}")
                if e.image.url == f"attachment://{old}"
                else e
                for e in embeds
            ]
        files[name] = data
    return replace(message, files=files, alt=alt, embeds=embeds)
