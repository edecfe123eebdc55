"""Contests made by hand, for tests that need no solver."""

import io
from dataclasses import replace
from datetime import datetime
from hashlib import sha256
from zoneinfo import ZoneInfo

from PIL import Image

from bot.core.answers import AnswerKey, Shape, Style
from bot.core.content import (
    NearMiss,
    Pictures,
    ProvedContest,
    ProvedPuzzle,
    Sheet,
    Standard,
    Standards,
)
from bot.core.times import MINUTE, instant

KEY = "21,22"
STANDARDS = Standards(dict(zip(Standard, (2 * MINUTE, 5 * MINUTE, 10 * MINUTE), strict=True)))


def at(text, zone="UTC"):
    return instant(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)))


def tiny_png(words):
    out = io.BytesIO()
    Image.new("L", (60, 60), 255).save(out, "PNG")
    return out.getvalue() + words.encode()


def puzzle(slug="monday", key=KEY, opens=None, **sheet):
    """Two marked lines of six cells. Its pictures hold its fingerprint, so they can be traced."""
    fields = {
        "genre": "cave",
        "genre_title": "Cave",
        "title": slug.title(),
        "size": "6x6",
        "rules": ("Shade some cells.",),
        "instruction": "Give the runs in rows A and B.",
        "standards": STANDARDS,
        "fingerprint": f"{slug} {key}",
        "key": AnswerKey(Shape(Style.RUNS, (6, 6)), (key,)),
        "near_misses": (NearMiss(0, "3", "fits row 1, above the marked row"),),
    } | sheet
    pictures = (tiny_png(f"{kind} of {fields['fingerprint']}") for kind in ("grid", "solution"))
    return ProvedPuzzle(slug, Sheet(**fields), Pictures(*pictures, tiny_png("example")), opens)


def pictured(key, slug="monday"):
    """Of `genre: other`: its key is free text."""
    made = puzzle(slug, genre="other", proved=False, near_misses=())
    return replace(made, sheet=replace(made.sheet, key=AnswerKey(Shape(Style.FREE), (key,))))


def contest(slug="week-1", puzzles=None, **fields):
    puzzles = tuple(puzzles or [puzzle(fingerprint=f"{slug}/monday")])
    digest = sha256(repr((puzzles, fields)).encode()).hexdigest()
    fields = {"title": slug.title(), "digest": digest} | fields
    return ProvedContest(slug=slug, puzzles=puzzles, **fields)
