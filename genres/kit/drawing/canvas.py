"""A sheet of paper. Boxes fall on whole pixels to stay sharp; all else is antialiased."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from itertools import chain
from math import ceil, dist, floor
from typing import cast

from PIL import Image, ImageDraw, ImageFont

from genres.kit.drawing.typeface import CAP_HEIGHT, Weight, runs

Colour = tuple[int, int, int]
Point = tuple[float, float]

# Opaque paper reads alike on light and dark themes.
PAPER: Colour = (255, 255, 255)
INK: Colour = (17, 17, 17)
SHADE: Colour = (68, 72, 80)
MUTED: Colour = (96, 100, 108)
LIGHT_SHADE: Colour = (160, 165, 174)
RULE: Colour = (128, 132, 138)
TINT: Colour = (214, 217, 222)
PEN: Colour = (21, 88, 190)
PEN_TINT: Colour = (222, 234, 252)
ALARM: Colour = (222, 40, 32)
ALARM_SHADE: Colour = (112, 28, 28)
ALARM_TINT: Colour = (255, 222, 216)
AMBER: Colour = (240, 160, 0)
GREY_WASH: Colour = (232, 233, 236)
GREEN_TINT: Colour = (140, 224, 150)
BLUE_TINT: Colour = (150, 218, 250)
PURPLE_TINT: Colour = (226, 178, 244)
ORANGE_TINT: Colour = (255, 204, 160)

_OVERSAMPLING = 4
# Eight steps of coverage look smooth, and keep a picture within a small palette.
_STEPS = [round(level * 7 / 255) * 255 // 7 for level in range(256)]


class Canvas:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = round(width), round(height)
        self._image = Image.new("RGB", (self.width, self.height), PAPER)

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        self._image.paste(colour, (_pixel(left), _pixel(top), _pixel(right), _pixel(bottom)))

    def frame(self, corner: Point, opposite: Point, width: int, colour: Colour) -> None:
        """A box's outline, drawn inwards."""
        (left, top), (right, bottom) = corner, opposite
        ImageDraw.Draw(self._image).rectangle(
            (round(left), round(top), round(right) - 1, round(bottom) - 1), None, colour, width
        )

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        mask = _disc(max(1, round(radius)))
        self._stamp(mask, centre[0] - mask.width / 2, centre[1] - mask.height / 2, colour)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        left, top, shape = _from_corner(points, 0)
        self._stamp(_polygon(shape), left, top, colour)

    def path(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        left, top, shape = _from_corner(points, width)
        self._stamp(_path(shape, width), left, top, colour)

    def dashes(self, a: Point, b: Point, width: int, pitch: int, colour: Colour) -> None:
        """Upright or level. On a grid line, they meet in a cross at every corner."""
        left, top, shape = _from_corner((a, b), width)
        self._stamp(_dashes(shape[0], shape[1], width, pitch), left, top, colour)

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        colour: Colour = INK,
        *,
        weight: Weight = Weight.REGULAR,
        align: float = 0.5,
        room: float | None = None,
    ) -> None:
        """Capitals are centred on `at`'s height. `align` runs from 0, left, to 1, right.

        Text wider than `room` is set smaller.
        """
        width = text_width(text, size, weight)
        if room is not None and width > room:
            size *= room / width
            width = text_width(text, size, weight)
        left, baseline = at[0] - width * align, at[1] + _whole(size) * CAP_HEIGHT / 2
        for run, face in runs(text, _whole(size), weight):
            mask, (dx, dy) = _lettering(run, face)
            self._stamp(mask, left + dx, baseline + dy, colour)
            left += face.getlength(run)

    def paste(self, other: "Canvas", left: float, top: float) -> None:
        self._image.paste(other._image, (round(left), round(top)))

    def png(self) -> bytes:
        """With a palette and no metadata."""
        out = BytesIO()
        _paletted(self._image).save(out, "PNG")
        return out.getvalue()

    def _stamp(self, mask: Image.Image, left: float, top: float, colour: Colour) -> None:
        self._image.paste(colour, (_pixel(left), _pixel(top)), mask)


def text_width(text: str, size: float, weight: Weight = Weight.REGULAR) -> float:
    return sum(face.getlength(run) for run, face in runs(text, _whole(size), weight))


def bar_between(start: Point, end: Point, width: int) -> tuple[float, float, float, float]:
    """The box of an upright or level line with square ends."""
    (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
    return left - width / 2, top - width / 2, right + width / 2, bottom + width / 2


def _paletted(image: Image.Image) -> Image.Image:
    """Exactly, and several times as quickly as by having Pillow choose the colours.

    It looks one up by six bits of each channel, so each channel's levels are first spaced out.
    """
    colours = [cast("Colour", colour) for _, colour in image.getcolors(256) or ()]
    levels = [sorted(set(channel)) for channel in zip(*colours, strict=True)]
    if not colours or max(map(len, levels)) > 64:
        return image.quantize(256, dither=Image.Dither.NONE)
    spaced = [[4 * bisect_left(own, level) % 256 for level in range(256)] for own in levels]
    palette = Image.new("P", (1, 1))
    palette.putpalette([spaced[n][level] for colour in colours for n, level in enumerate(colour)])
    mapped = image.point([*chain(*spaced)]).quantize(palette=palette, dither=Image.Dither.NONE)
    mapped.putpalette([*chain(*colours)])
    return mapped


def _pixel(position: float) -> int:
    """Halves go up. `round` sends them to the even side, which would make equal lines unequal."""
    return floor(position + 0.5)


def _whole(size: float) -> int:
    return max(4, round(size))


@lru_cache(maxsize=512)
def _lettering(text: str, face: ImageFont.FreeTypeFont) -> tuple[Image.Image, Point]:
    """The text's mask, and its corner's offset from the start of the baseline."""
    left, top, right, bottom = face.getbbox(text, anchor="ls")
    mask = Image.new("L", (ceil(right - left) + 1, ceil(bottom - top) + 1))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor="ls")
    return mask.point(_STEPS), (left, top)


@lru_cache(maxsize=64)
def _disc(radius: int) -> Image.Image:
    side = 2 * radius * _OVERSAMPLING
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), 255)
    return _smoothed(mask)


@lru_cache(maxsize=64)
def _polygon(shape: tuple[Point, ...]) -> Image.Image:
    mask = _blank(shape, 0)
    ImageDraw.Draw(mask).polygon(_enlarged(shape), 255)
    return _smoothed(mask)


@lru_cache(maxsize=64)
def _path(shape: tuple[Point, ...], width: float) -> Image.Image:
    mask = _blank(shape, width)
    ImageDraw.Draw(mask).line(_enlarged(shape), 255, round(width * _OVERSAMPLING), "curve")
    return _smoothed(mask)


@lru_cache(maxsize=64)
def _dashes(a: Point, b: Point, width: int, pitch: int) -> Image.Image:
    length = round(dist(a, b))
    mask = Image.new("L", (ceil(max(a[0], b[0])) + width, ceil(max(a[1], b[1])) + width))

    def along(pixels: int) -> Point:
        gone = min(max(pixels, 0), length)
        return a[0] + (b[0] - a[0]) * gone / length, a[1] + (b[1] - a[1]) * gone / length

    for n in range(0, length + 1, pitch):
        box = bar_between(along(n - pitch // 4), along(n + pitch // 4), width)
        left, top, right, bottom = map(_pixel, box)
        mask.paste(255, (left, top, right, bottom))
    return mask


def _from_corner(points: Sequence[Point], pad: float) -> tuple[int, int, tuple[Point, ...]]:
    """A shape's top left pixel and its points from there, so that copies share one mask."""
    left = floor(min(x for x, _ in points) - pad)
    top = floor(min(y for _, y in points) - pad)
    return left, top, tuple((round(x - left, 2), round(y - top, 2)) for x, y in points)


def _blank(shape: Sequence[Point], pad: float) -> Image.Image:
    width, height = (ceil(max(axis) + pad) + 1 for axis in zip(*shape, strict=True))
    return Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))


def _enlarged(shape: Sequence[Point]) -> list[Point]:
    return [(x * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in shape]


def _smoothed(mask: Image.Image) -> Image.Image:
    return mask.reduce(_OVERSAMPLING).point(_STEPS)
