"""Our own fonts, so that pictures and booklets look the same on every machine."""

import unicodedata
from enum import Enum
from functools import lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO
from itertools import groupby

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


def japanese_file() -> str:
    """Noto Sans CJK, in one weight. It has Chinese and Korean too."""
    return str(files("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf")


@lru_cache(maxsize=16)
def _japanese(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(japanese_file(), size, layout_engine=ImageFont.Layout.BASIC)


def is_japanese(character: str) -> bool:
    """Whether it takes the second font."""
    return not (character.isascii() or _has(character)) and _draws(_japanese(24), character)


def runs(text: str, size: int, weight: Weight) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """The text in pieces, each with the font that draws it."""
    return [
        ("".join(run), _japanese(size) if japanese else font(size, weight))
        for japanese, run in groupby(text, is_japanese)
    ]


def printable(text: str) -> str:
    """One line of `text` in characters that the fonts have, with `MISSING` for other scripts."""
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
    if not all(map(_has, plain)) and is_japanese(character):
        return character
    return "".join(filter(_has, plain)) or MISSING


def _has(character: str) -> bool:
    return _draws(font(24, Weight.REGULAR), character)


@lru_cache(maxsize=8192)
def _draws(face: ImageFont.FreeTypeFont, character: str) -> bool:
    """A font draws everything it lacks alike, and no font has U+FFFF."""
    return bytes(face.getmask(character)) != bytes(face.getmask("\uffff"))
