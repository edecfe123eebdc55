"""From what a person pasted to the part of the address that holds the puzzle."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from genres.kit.givens.coding.errors import LinkError, marked_variant

MAX_LINK_LENGTH = 250_000

# Only what browsers and chat programs escape: `%` also starts a large number in puzz.link.
_ESCAPE = re.compile(r"%(?:25){0,2}(0[9AD]|2[0346ABDEF]|3[ACDEF]|40|5F)", re.IGNORECASE)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_SAVED = re.compile(r"(?<![\w+])pzprv3(\.[0-9]{1,2})?(?=[\s/\\_])")
_WRAPPING = "<>\"'`|()[]“”‘’"


@dataclass(frozen=True)
class PenpaData:
    packed: str


@dataclass(frozen=True)
class PuzzLinkPath:
    path: str


@dataclass(frozen=True)
class SavedFile:
    text: str


def locate(pasted: str) -> PenpaData | PuzzLinkPath | SavedFile:
    """The host is ignored, since both sites have mirrors."""
    if len(pasted) > MAX_LINK_LENGTH:
        raise LinkError(
            f"The link is longer than {MAX_LINK_LENGTH:,} characters. "
            "In Penpa+, share a link for solving, which leaves out the editing history."
        )
    text = unquote(_INVISIBLE.sub("", pasted))
    if saved := _SAVED.search(text):
        if marked := re.search(r"(?<!\w)v:([^\n/]*)", text[: saved.start()]):
            raise marked_variant(marked[1])
        # In an address, `/` ends a line and `_` may stand for a blank.
        return SavedFile(text[saved.start() :].replace("_", " ").rstrip(_WRAPPING))
    # From the last, to pass over a Markdown label, or a Penpa+ page told to import from puzz.link.
    for address in reversed(_addresses(pasted)):
        if found := _puzzle_part(address):
            return found
    raise LinkError(
        "This is not a puzz.link or Penpa+ address with a puzzle in it. Links are never fetched: "
        "if it is a short link, open it in a browser and paste the long address that it leads to."
    )


def _addresses(pasted: str) -> list[str]:
    text = _ESCAPE.sub(lambda escape: unquote(f"%{escape[1]}"), _INVISIBLE.sub("", pasted))
    text = "".join(line.strip() for line in text.replace("&amp;", "&").splitlines())
    pieces = re.split(f"(?i)https?://|[{re.escape(_WRAPPING)}]", text)
    return [piece.strip() for piece in pieces]


def _puzzle_part(address: str) -> PenpaData | PuzzLinkPath | None:
    page, *fields = re.split("[?#&]", address)
    for field in fields:
        if re.match(r"p=[\w+/ -]{12}", field):
            return PenpaData(field[2:])
    for field in fields:
        if re.match(r"[\w.-]+/|v:", field):
            return PuzzLinkPath(field.removesuffix("="))  # some sites add `=` to a bare key
    return PuzzLinkPath(page) if re.match(r"[\w-]+/([^/]*/){0,2}\d+/\d+", page) else None
