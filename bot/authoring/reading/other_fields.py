"""The fields of `genre: other`: a puzzle that is taken on trust, as a picture or a link."""

from dataclasses import replace

from bot.authoring import limits
from bot.authoring.drafts import Pictured
from bot.authoring.reading.clue_fields import BLOCKS
from bot.authoring.reading.section import Section
from bot.authoring.reading.values import Reader, one_of, parse_flag, prose
from bot.authoring.reading.web_links import parse_web_link

ONLY_OTHER = ("name", "rules", "instruction", "image", "solution", "example", "shape")
_RULES_BY_LINK = ("The rules come with the puzzle.",)


def read_other(section: Section, read_image: Reader[bytes]) -> Pictured | None:
    """None if a problem, which is noted, leaves no puzzle to speak of."""
    sources = f"`image` or {section.place.called('url')}"
    for field in BLOCKS if "url" in section else (*BLOCKS, "key"):
        section.forbid(field, f"`genre: other` has no `{field}`; it takes {sources}")
    if "image" not in section and "url" not in section:
        section.place.note(f"`genre: other` needs {sources}; add one", section.line_of("image"))
    for field in () if "url" in section else ("rules", "answer"):
        if field not in section:
            section.note(field, f"`genre: other` needs `{field}`; add it")
    paragraphs = section.take_all("rules", prose(limits.RULES_LENGTH, lines=True), limits.RULES)
    rules = tuple(line for text in paragraphs for line in text.splitlines() if line)
    if len(paragraphs) > 1 and len("\n".join(rules)) > limits.RULES_LENGTH:
        section.note("rules", f"`rules` may be {limits.RULES_LENGTH:,} characters in all; cut them")
    instruction = section.take("instruction", prose(limits.NOTE_LENGTH))
    body = Pictured(
        rules=rules or _RULES_BY_LINK,
        instruction=instruction or "Give the answer as the rules say.",
        image=section.take("image", read_image) or b"",
        solution=section.take("solution", read_image),
        example=section.take("example", read_image),
        url=section.take("url", parse_web_link) or "",
        name=section.take("name", prose(limits.NAME_LENGTH)) or "",
        secret_shape=section.take("shape", one_of(("public", "secret"))) == "secret",
        pencil_marks=bool(section.take("pencil_marks", parse_flag)),
    )
    if not body.url:
        section.node("key")
        return body if body.image else None
    # Slow to import, and most files have no link.
    from bot.authoring.reading.carried_keys import read_link_of

    return replace(body, link=read_link_of(section, body))
