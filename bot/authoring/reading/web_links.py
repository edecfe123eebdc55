"""The link of a puzzle on another site. It is never fetched."""

import re
from functools import lru_cache
from urllib.parse import quote, urlsplit

from bot.authoring import limits
from bot.authoring.problems import InputError
from bot.authoring.reading.saved_text import decode
from bot.core.content import Sheet

_HOST = re.compile(r"(?:[a-z0-9_-]{1,63}\.){1,20}[a-z][a-z0-9-]{1,62}")
_NOT_A_LINK = "this is not a web address; paste a whole one, which starts with https://"


def parse_web_link(text: str) -> str:
    """In a form that Discord takes for a button. No message repeats it: it is a secret."""
    link = text.strip().strip("<>|`")
    if len(link) > limits.LINK_LENGTH:
        raise ValueError(f"this is over {limits.LINK_LENGTH:,} characters; use a short link")
    if not link.isprintable() or " " in link:
        raise ValueError("this has a blank or a line break in it; paste the link alone")
    try:
        parts = urlsplit(link)
        host = (parts.hostname or "")[:300].encode("idna").decode()
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        raise ValueError(_NOT_A_LINK) from None
    if parts.scheme != "https" or not _HOST.fullmatch(host):
        raise ValueError(_NOT_A_LINK)
    if "@" in parts.netloc:
        raise ValueError("a name before @ hides where a link leads; remove it")
    rest = link[len(f"https://{parts.netloc}") :]
    return f"https://{host}{port}" + quote(rest, safe="%/:?#[]@!$&'()*+,;=")


def is_web_link(text: str) -> bool:
    try:
        parse_web_link(text)
    except ValueError:
        return False
    return True


def players_links(sheet: Sheet) -> dict[str, str]:
    """Before `as_set`, a setter's link was stored as it came, with any solution in it."""
    if sheet.as_set or "web" not in sheet.links:
        return sheet.links
    return {"web": link} if (link := _without_solution(sheet.links["web"])) else {}


@lru_cache(maxsize=64)
def _without_solution(url: str) -> str | None:
    from genres.kit.links import LinkError
    from genres.kit.links.carried import players_link

    try:
        return players_link(url)
    except LinkError:
        return None


def text_in_file(data: bytes) -> str:
    """A link or a grid that is too long to paste. Raises InputError."""
    try:
        if len(data) > limits.FILE_BYTES:
            raise ValueError("this file is too large to hold just a link")
        text = decode(data).strip()
    except ValueError as error:
        raise InputError(str(error)) from None
    # An editor may have wrapped it.
    return "".join(text.split()) if text.lower().startswith("http") else text
