"""The bundled font, so that pictures and booklets look the same on every machine."""

import unicodedata
from enum import Enum
from functools import lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO

from PIL import ImageFont

MISSING = "\N{REPLACEMENT CHARACTER}"
CAP_HEIGHT = 0.711
"""The height of capitals and digits, as a share of the font's size."""

# Signs that setters use and the font lacks.
_STAND_INS = str.maketrans(
    {"←": "<", "→": ">", "↑": "^", "↓": "v", "★": "*", "☆": "*", "●": "•", "○": "o", "■": "#"}
)


class Weight(Enum):
    REGULAR = "Roboto-Regular.ttf"
    BOLD = "Roboto-Medium.ttf"

    @property
    def file(self) -> Traversable:
        return files(__package__) / "fonts" / self.value


@lru_cache(maxsize=64)
def font(size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so layout does not vary with the host.
    return ImageFont.truetype(
        BytesIO(weight.file.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC
    )


def printable(text: str) -> str:
    """One line of `text` in characters that the font has, with `MISSING` for other scripts."""
    composed = unicodedata.normalize("NFC", text).translate(_STAND_INS)
    return " ".join("".join(map(_nearest, composed)).split())


@lru_cache(maxsize=4096)
def _nearest(character: str) -> str:
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Mn", "Me"):
        return ""
    if _has(character):
        return character
    # Full-width, circled and mathematical letters have plain forms.
    plain = unicodedata.normalize("NFKD", character)
    return "".join(filter(_has, plain)) or MISSING


def _has(character: str) -> bool:
    """A font draws everything it lacks alike, and no font has U+FFFF."""
    face = font(24, Weight.REGULAR)
    return bytes(face.getmask(character)) != bytes(face.getmask("\uffff"))
