"""From what a person pasted to the part of the address that holds the puzzle."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from genres.kit.links.errors import LinkError

MAX_LINK_LENGTH = 250_000

# Only what browsers and chat programs escape: `%` also starts a large number in puzz.link.
_ESCAPE = re.compile(r"%(?:25){0,2}(0[9AD]|2[0346ABDEF]|3[ACDEF]|40|5F)", re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_WRAPPING = "<>\"'`|()[]“”‘’"
_PUZZLINK = re.compile(r"[\w+.-]+(?:/|$)|v:", re.ASCII)


@dataclass(frozen=True)
class PenpaData:
    packed: str


@dataclass(frozen=True)
class PuzzLinkPath:
    path: str


def locate(pasted: str) -> PenpaData | PuzzLinkPath:
    """The host is ignored, since both sites have mirrors."""
    if len(pasted) > MAX_LINK_LENGTH:
        raise LinkError(
            f"The link is longer than {MAX_LINK_LENGTH:,} characters. "
            "In Penpa+, share a link for solving, which leaves out the editing history."
        )
    page, *fields = re.split("[?#&]", _tidy(pasted))
    for field in fields:
        if field.startswith("p=") and len(field) > 12 and not field.startswith("p=http"):
            return PenpaData(field[2:])
    for field in fields:
        if "/" in field and _PUZZLINK.match(field):
            return PuzzLinkPath(field.removesuffix("="))  # some sites add `=` to a bare key
    if re.match(r"[\w-]+/(?:[^/]*/){0,2}\d+/\d+", page):
        return PuzzLinkPath(page)
    raise LinkError(
        "This is not a puzz.link or Penpa+ address with a puzzle in it. Links are never fetched: "
        "if it is a short link, open it in a browser and paste the long address that it leads to."
    )


def _tidy(pasted: str) -> str:
    text = _ESCAPE.sub(lambda escape: unquote(f"%{escape[1]}"), _INVISIBLE.sub("", pasted))
    text = "".join(line.strip() for line in text.replace("&amp;", "&").splitlines())
    # The last scheme skips a Markdown label, and a Penpa+ page told to import from puzz.link.
    text = re.split(r"(?:^|(?<=\W))https?://", text, flags=re.IGNORECASE)[-1]
    return re.split(f"[{re.escape(_WRAPPING)}]", text.lstrip(_WRAPPING + " "), maxsplit=1)[0]
