"""Setters' pictures reach players light, and in a format that suits them."""

import io
import random
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from bot.authoring.images import as_png, clean_image
from bot.core.content import Pictures
from tests.core.made_up import contest, puzzle


def saved(image, kind):
    image.save(out := io.BytesIO(), kind)
    return out.getvalue()


def photograph(side):
    return Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side**2))


@pytest.mark.parametrize("side", [300, 1000])
def test_a_photograph_is_a_jpeg_under_a_megabyte(side):
    cleaned = clean_image(saved(photograph(side), "JPEG"))
    assert len(cleaned) < 10**6
    assert Image.open(io.BytesIO(cleaned)).format == "JPEG"
    assert Image.open(io.BytesIO(as_png(cleaned))).format == "PNG"


def test_a_drawing_loses_nothing():
    drawing = Image.new("RGB", (600, 600), "white")
    for at in range(0, 600, 50):
        ImageDraw.Draw(drawing).line([(at, 0), (at, 600), (0, at), (600, at)], "red")
    assert Image.open(io.BytesIO(clean_image(saved(drawing, "PNG")))).tobytes() == drawing.tobytes()


async def test_a_heavy_picture_from_the_first_release_is_sent_light(world, club):
    heavy = saved(photograph(700), "PNG")
    assert len(heavy) > 10**6
    week = await club.store(contest(puzzles=[replace(puzzle(), pictures=Pictures(heavy, heavy))]))
    await world.go_to(week.opens)
    grid = await club.join("Ann").run("start", puzzle="monday")
    await world.go_to(week.closes)
    assert "puzzle.jpg" in grid.embeds[0].image.url
    for file in (grid.files["puzzle.jpg"], club.post("Answers").files["SPOILER_monday.jpg"]):
        sent = await file.read()
        assert len(sent) < 10**6
        assert Image.open(io.BytesIO(sent)).size == (700, 700)
