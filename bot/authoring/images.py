"""Pictures from setters. Only their pixels are kept, so no metadata can carry a spoiler."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps

from bot.authoring import limits

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_LONGEST_SIDE = 2400
SENT_BYTES = 950_000
"""So that a message with a picture is under 1 MB, which a slow line sends in seconds."""


def check_image(data: bytes) -> None:
    """A quick look at the header. Raises ValueError with the cure."""
    with _opened(data):
        pass


def clean_image(data: bytes) -> bytes:
    """Upright, on white and light: a drawing as PNG, a photograph as JPEG. Raises ValueError."""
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
        page.save(jpeg := io.BytesIO(), "JPEG", quality=85, subsampling="4:4:4")
        page.save(png := io.BytesIO(), "PNG")
        # Flat colour packs about as well without loss; a photograph takes several times the room.
        if png.tell() <= min(SENT_BYTES, 2 * jpeg.tell()):
            return png.getvalue()
        if jpeg.tell() <= SENT_BYTES:
            return jpeg.getvalue()
        side = max(pixels.size) * 3 // 4


def is_jpeg(picture: bytes) -> bool:
    return picture.startswith(b"\xff\xd8\xff")


def as_png(picture: bytes) -> bytes:
    """One of our own pictures, for a file that is promised as a PNG."""
    if not is_jpeg(picture):
        return picture
    Image.open(io.BytesIO(picture)).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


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
