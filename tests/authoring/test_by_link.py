"""`genre: other` with a link."""

import json

import pytest

from bot.authoring.printouts.booklet import make_booklet
from bot.authoring.problems import InputError
from bot.authoring.proving.unproved import freeze_pictured
from bot.authoring.reading.contest_file import read_contest
from bot.authoring.reading.uploads import Upload
from tests.core.made_up import tiny_png

LINK = "https://example.org/s3cret?id=1#x"


def frozen(**fields):
    puzzle = {"genre": "other", "name": "Arrow Sudoku", "url": LINK, "answer": "1,2"} | fields
    data = json.dumps({"id": "w", "puzzles": [puzzle]}, ensure_ascii=False).encode()
    [draft] = read_contest(Upload("w.json", data, {"p.png": tiny_png("")}), "UTC").puzzles
    return freeze_pictured(draft, draft.body)


@pytest.mark.parametrize("image", [None, "p.png"])
def test_only_the_puzzles_booklet_has_the_link(image):
    made = frozen(image=image)
    assert (made.sheet.genre_title, made.sheet.links) == ("Arrow Sudoku", {"web": LINK})
    assert bool(made.pictures.puzzle) == bool(image)
    assert b"s3cret" in make_booklet("Week", [made], solutions=False)
    assert b"s3cret" not in make_booklet("Week", [made], solutions=True)


def test_each_link_is_another_puzzle():
    assert frozen().sheet.fingerprint != frozen(url=LINK + "y").sheet.fingerprint
    assert frozen().sheet.fingerprint == frozen(name="Other", url=f"<{LINK}>").sheet.fingerprint


def test_a_link_is_made_fit_for_a_button():
    link = frozen(url='HTTPS://Bücher.example/é"?a=%2F+b').sheet.links["web"]
    assert link == "https://xn--bcher-kva.example/%C3%A9%22?a=%2F+b"


@pytest.mark.parametrize(
    "url",
    [
        *("http://example.org/s3cret", "javascript:s3cret", "example.org/s3cret", "https://s3cret"),
        *("https://a.org@example.org/s3cret", "https://example.org/s3cret x", "https://[s3cret"),
        *("https://example.org:s3cret/", "https://a..org/s3cret"),
    ],
)
def test_a_bad_link_is_refused_and_not_repeated(url):
    with pytest.raises(InputError, match="`url`") as refusal:
        frozen(url=url)
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize("field", ["rules", "note", "title", "instruction"])
def test_the_link_cannot_stand_on_the_card(field):
    with pytest.raises(InputError, match=f"`{field}` is public"):
        frozen(**{field: f"See {LINK}"})
