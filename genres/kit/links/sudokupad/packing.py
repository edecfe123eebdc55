"""Between a long link and its data."""

import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from genres.kit.givens.coding.errors import LinkError, damaged
from genres.kit.links.sudokupad.lzstring import compress, decompress

MAX_UNPACKED_BYTES = 4 * 2**20

Data = dict[str, Any]

# Whatever starts with a brace is packed to N4, which tells the data from a puzzle's short name.
_PACKED = re.compile(r"[/=?&](load=|fpuzzles|fpuz|scl|ctc)(N4[A-Za-z0-9+/]{16,})")
_TOKEN = re.compile(r"'(?:[^'\\]|\\.)*'?|[^,:{}\[\]']+|.", re.DOTALL)
_KEYS = {
    "ce": "cells", "ca": "cages", "re": "regions", "v": "value", "l": "lines", "a": "arrows",
    "o": "overlays", "u": "underlays", "t": "title", "te": "text", "c": "color", "ct": "center",
    "w": "width", "h": "height", "c1": "borderColor", "c2": "backgroundColor", "r": "rounded",
    "cs": "cellSize", "fs": "fontSize", "th": "thickness", "wp": "wayPoints", "hl": "headLength",
    "vd": "videos", "d": "duration", "d2": "d",
}  # fmt: skip
_VALUES = {"t": "true", "f": "false", "#0": '"#000000"', "#F": '"#FFFFFF"'}


@dataclass(frozen=True)
class PadLink:
    page: str
    prefix: str
    data: Data
    """As it came, so nothing in it is sure to have its usual type."""
    settings: tuple[str, ...] = ()

    @property
    def is_drawing(self) -> bool:
        """SudokuPad's own format, which has shapes where f-puzzles' has constraints."""
        return self.prefix in ("scl", "ctc")


def unpack(url: str) -> PadLink | None:
    """None for any other link. Raises LinkError."""
    if not (found := _PACKED.search(text := unquote(url))):
        return None
    try:
        written = decompress(found[2], MAX_UNPACKED_BYTES)
        data = json.loads(written if written.startswith('{"') else _lengthened(written))
    except OverflowError:
        raise LinkError(f"The link unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB.") from None
    except (ValueError, RecursionError):
        raise damaged("its data is cut short or altered") from None
    settings = re.findall(r"[?&](setting-[\w=.-]{1,80})", text[found.end() :])
    return PadLink(text[: found.start(1)], found[1], data, tuple(settings))


def pack(link: PadLink) -> str:
    packed = compress(json.dumps(link.data, separators=(",", ":"), ensure_ascii=False))
    # A path may lose one of two slashes. f-puzzles' own links are not encoded.
    url = link.page + link.prefix + (packed if link.prefix == "load=" else quote(packed, safe=""))
    return url + ("&" if "?" in url else "?") * bool(link.settings) + "&".join(link.settings)


def _lengthened(short: str) -> str:
    """JSON, from SudokuPad's shorthand for it."""
    tokens, parts = _TOKEN.findall(short), []
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token.startswith("'"):
            token = '"' + re.sub(r'\\.|"', _requoted, token[1:-1]) + '"'
        elif after == ":":
            token = json.dumps(_KEYS.get(token, token))
        elif before == ":" and re.fullmatch("[0-9a-fA-F]{6}", token):
            token = f'"#{token}"'
        elif before == ":":
            token = _VALUES.get(token, token)
        elif before + token in ("[,", ",,", ",]"):
            token = "{}" + token
        parts.append(token)
    return "".join(parts)


def _requoted(found: re.Match[str]) -> str:
    return {"\\'": "'", '"': '\\"'}.get(found[0], found[0])
