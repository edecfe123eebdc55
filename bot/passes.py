"""Signed links, which Discord's replies hand out and the web pages accept.

A link's pass follows its `#`, which a browser puts in no request line and no referrer.
"""

import hmac
import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from bot.core.errors import RefusedError
from bot.core.times import SECOND, WEEK

LIFETIME = WEEK


class Door(StrEnum):
    """The page that a pass opens, and no other."""

    BOARD = auto()
    REPLAY = auto()
    STANDINGS = auto()
    LOBBY = auto()


@dataclass(frozen=True)
class Pass:
    door: Door
    guild: int
    player: int
    subject: int
    """A puzzle, a contest or a season."""
    scope: str = ""
    series: str = ""
    expires: int = 0
    """In seconds, once it is signed. A link made from this one keeps it, so none renews itself."""


class BadPassError(RefusedError):
    """It is not ours, or not for this page, or too old."""


@dataclass(frozen=True)
class Passes:
    url: str
    key: bytes = field(repr=False)

    def link(self, granted: Pass, now: int) -> str:
        return f"{self.url}/{self.relative_link(granted, now)}"

    def relative_link(self, granted: Pass, now: int) -> str:
        dated = replace(granted, expires=granted.expires or (now + LIFETIME) // SECOND)
        facts = list(vars(dated).values())
        text = _encoded(json.dumps(facts, separators=(",", ":")).encode())
        return f"{granted.door}#{text}.{self._signature(text)}"

    def read(self, token: str, now: int, *doors: Door) -> Pass:
        text, _, signature = token.partition(".")
        if not token.isascii() or not hmac.compare_digest(signature, self._signature(text)):
            raise BadPassError("This link is not complete. Open it from the button in Discord.")
        door, *facts = json.loads(urlsafe_b64decode(text + "=="))
        granted = Pass(Door(door), *facts)
        if door not in doors:
            raise BadPassError("This link is for another page. Open it from its button in Discord.")
        if now >= granted.expires * SECOND:
            raise BadPassError(
                "This link has expired. Ask for it again in Discord: nothing is lost."
            )
        return granted

    def _signature(self, text: str) -> str:
        return _encoded(hmac.digest(self.key, text.encode(), "sha256")[:18])


def _encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
