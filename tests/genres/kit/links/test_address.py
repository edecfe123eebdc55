from urllib.parse import quote

import pytest

from genres.kit.links import LinkError
from genres.kit.links.address import MAX_LINK_LENGTH
from genres.kit.links.penpa.packing import MAX_INFLATED_BYTES
from tests.genres.kit.links.helpers import PENPA, Sketch, clues, deflated, read

PUZZLINK = "https://puzz.link/p?nurikabe/3/2/+12ci.g"
SKETCHES = (Sketch(tags=["nurikabe"], title=f"No. {7**n}") for n in range(99))
DRAWINGS = (sketch.number(0, 0, 300).number(1, 1, "?").url for sketch in SKETCHES)
DRAWING = next(url for url in DRAWINGS if "+" in url[:-20])  # which a form would turn to a blank
GRID = "300 . . / . ? ."

PASTINGS = {
    "angle brackets": lambda url: f"<{url}>",
    "blanks": lambda url: f" \t{url}\u200b\r\n",
    "a spoiler": lambda url: f"||`{url}`||",
    "markdown": lambda url: f"[https://label.example]({url})",
    "a sentence": lambda url: f"Try this: {url}. Good luck!",
    "wrapped": lambda url: f"{url[:-5]}\n  {url[-5:]}",
    "escaped": lambda url: quote(url, safe=""),
    "escaped twice": lambda url: quote(quote(url, safe=""), safe=""),
    "tracked": lambda url: f"{url}&utm_source=a/b",
    "from HTML": lambda url: url.replace("&", "&amp;"),
    "no scheme": lambda url: url.removeprefix("https://"),
    "old style": lambda url: url.replace("https", "http").replace("#", "?"),
}


@pytest.mark.parametrize("url", [PUZZLINK, DRAWING], ids=["puzzlink", "penpa"])
@pytest.mark.parametrize("pasting", PASTINGS)
def test_links_are_read_as_people_paste_them(url, pasting):
    assert clues(read(PASTINGS[pasting](url))) == GRID


@pytest.mark.parametrize(
    "url",
    [
        "nurikabe/3/2/+12ci.g",
        "http://pzv.jp/p.html?fbclid=Iw-1&nurikabe%2F3%2F2%2F%2B12ci.g=",
        PENPA + PUZZLINK,
        DRAWING.rstrip("="),
        DRAWING.replace("+", " "),
        f"{DRAWING[:-20]} {DRAWING[-20:]}",
        f"{PUZZLINK}&from=https://blog.example/post",
    ],
    ids=range(7),
)
def test_what_other_sites_do_to_a_link_is_undone(url):
    assert clues(read(url)) == GRID


@pytest.mark.parametrize("url", ["https://tinyurl.com/2p8abcde", "git.io/JabC1", "", PENPA])
def test_a_link_with_no_puzzle_gets_the_cure(url):
    with pytest.raises(LinkError, match="paste the long address"):
        read(url)


def test_a_link_cut_short_is_not_read_in_part():
    with pytest.raises(LinkError, match="cut short"):
        read(DRAWING[:-12])


def test_length_and_inflation_are_capped():
    with pytest.raises(LinkError, match="longer than"):
        read(PUZZLINK + "g" * MAX_LINK_LENGTH)
    with pytest.raises(LinkError, match="unpacks to more than"):
        read(PENPA + deflated("s" * (MAX_INFLATED_BYTES + 1)))
