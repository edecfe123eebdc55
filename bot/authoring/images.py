"""Pictures from setters. Only their pixels are kept, so no metadata can carry a spoiler."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps

from bot.authoring import limits

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_LONGEST_SIDE = 2400
_STORED_BYTES = 3 * limits.MB
"""So that a puzzle and its solution fit in one Discord message."""


def check_image(data: bytes) -> None:
    """A quick look at the header. Raises ValueError with the cure."""
    with _opened(data):
        pass


def clean_image(data: bytes) -> bytes:
    """A fresh PNG: upright, on white and no larger than a screen needs. Raises ValueError."""
    with _opened(data) as sent:
        upright = ImageOps.exif_transpose(sent)
        if upright.mode.startswith("I"):  # 16-bit greys would all be clipped to white
            upright = upright.convert("I").point(lambda level: level / 256).convert("L")
        pixels = upright.convert("RGBA")
    side = _LONGEST_SIDE
    while True:
        pixels.thumbnail((side, side))
        # Black lines on nothing would vanish in a dark theme.
        page = Image.new("RGB", pixels.size, "white")
        page.paste(pixels, mask=pixels)
        page.save(png := io.BytesIO(), "PNG")
        if png.tell() <= _STORED_BYTES:
            return png.getvalue()
        side = max(pixels.size) * 3 // 4


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    if len(data) > limits.IMAGE_BYTES:
        raise ValueError(f"the picture is over {limits.IMAGE_BYTES // limits.MB} MB; shrink it")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > limits.IMAGE_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        megapixels = limits.IMAGE_PIXELS // 10**6
        raise ValueError(f"the picture is over {megapixels} megapixels; shrink it") from None
    except (OSError, SyntaxError, EOFError, ValueError):
        raise ValueError("this is not a whole PNG, JPEG, GIF or WebP; save it again") from None
