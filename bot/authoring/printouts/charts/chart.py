"""What the charts share. Lengths are in pixels."""

from bisect import bisect
from dataclasses import dataclass

from genres.kit.drawing.canvas import Canvas, text_width
from genres.kit.drawing.typeface import Weight, printable

MAX_ALT = 1024
"""Discord's limit on an attachment's description."""

WIDTH = 900
MARGIN = 32
# A phone shows WIDTH in about 360 points, which makes these 16, 13 and 11.
TITLE_SIZE = 40
LABEL_SIZE = 32
SMALL_SIZE = 27


@dataclass(frozen=True)
class Chart:
    png: bytes
    alt: str


def titled(title: str, height: float) -> Canvas:
    canvas = Canvas(WIDTH, height)
    text = fitted(title, TITLE_SIZE, WIDTH - 2 * MARGIN)
    canvas.text((MARGIN, 50), text, TITLE_SIZE, weight=Weight.BOLD, align=0)
    return canvas


def fitted(text: str, size: int, room: float) -> str:
    """Anyone's text as one bold line, cut short to fit."""
    text = printable(text)
    if text_width(text, size, Weight.BOLD) <= room:
        return text
    ends = range(1, len(text))
    end = bisect(ends, room, key=lambda n: text_width(text[:n] + "…", size, Weight.BOLD))
    return text[:end].rstrip() + "…"


def shortened(text: str, length: int) -> str:
    """Anyone's text as one line of alt text."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
