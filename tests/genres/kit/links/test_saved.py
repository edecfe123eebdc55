"""Text saved from puzz.link reads as its address does, whatever a solver has added."""

from urllib.parse import quote

import pytest

from genres.kit.links import LinkError
from tests.genres.kit.links.helpers import read

SITE = "https://puzz.link/p?"
SAVED = {
    "cave/3/2/g-10h.3": "pzprv3/cave/2/3/. 16 . /. - 3 /# . + /. . . /",
    "nurikabe/3/1/2h": "pzprv3/nurikabe/1/3/2 + # /",
    "sudoku/4/4/1u": "pzprv3/sudoku/4/1 . . . /" + ". . . . /" * 3 + ". 2 .[3,4,,] . /",
    "slither/2/1/3.": "pzprv3.1/slither/1/2/3 - /0 0 /1 0 -1 /0 0 /0 0 //history:{",
    "mashu/2/2/f9": "pzprv3/mashu/2/2/1 2 /. 1 /1 /0 /0 0 /",
    "yajilin/3/2/11a0.921b": "pzprv3/yajirin/2/3/1,1 . 0,- /4,33 . . /. # . /",
    "tapa/3/1/a7.g": "pzprv3/tapa/1/3/1,1 - # /",
    "lits/3/2/i8": "pzprv3/lits/2/3/2/0 1 1 /0 0 1 /# . . /. . . /",
    "lits/c/3/2/i8": "pzprv3.1/lits/2/3/1 0 /0 1 /0 1 0 /# . . /. . . /",
    "starbattle/3/2/2/i8": "pzprv3/starbattle/2/3/2/2/0 1 1 /0 0 1 /# . . /. . . /",
    "fillomino/2/2/1ig8": "pzprv3/fillomino/2/2/1 . /. . /. 3 /3 3 /X /1 /-1 -X /",
    "norinori/3/2/i8": "pzprv3.1/norinori/2/3/1 0 /0 1 /0 1 0 /# . . /. . . /",
    "ripple/2/1/0g2": "pzprv3/ripple/1/2/0 /. 2 /1 . /",
    "snake/3/2/j22i1": "pzprv3/snake/2/3/. c2 . . /. 6 4 1 /1 8 0 2 /",
    "tents/3/2/g1h0j4": "pzprv3/tents/2/3/. . 1 . /. A - 1 /c0 . . . /0 0 /",
    "nonogram/3/2/2g1112g": "pzprv3/nonogram/2/3/. . 2 . 1 /1 c1 # + # /. 2 . . . /",
    "battleship/3/1/g1hg0.//c": "pzprv3/battleship/1/3/c/. . 1 . /. . 0 - /. . # /",
    "battleship/3/1/j3h/2/11g/21o": "pzprv3/battleship/1/3/2/21o/11g/. . . . /. 3 . . /",
    "skyscrapers/2/2/1h2i2g1h": "pzprv3/building/2/2/. 1 . . /. 2 q1 . /. .[1,,,] . 2 /. . 2 . /",
    "easyasabc/2/2/1/g1li1": "pzprv3/easyasabc/2/2/1/. . 1 . /. + 1 . /. -[1,,,] q1 . /. . . . /",
    "castle/3/1/241a00.": "pzprv3/castle/1/3/4,1,6 0,-1,0 0,-,0 /",
    "balance/3/1/9g0": "pzprv3/balance/1/3/1,4 . 0,-2 /",
}
FORMS = {
    "file": lambda text: text.replace("/", "\n"),
    "from Windows": lambda text: "\ufeff" + text.replace("/", "\r\n"),
    "one line": lambda text: text.replace("/", " "),
    "address": lambda text: SITE + quote(text),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("path", SAVED)
def test_saved_text_is_the_puzzle_of_its_address(path, form):
    assert read(FORMS[form](SAVED[path])) == read(SITE + path)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("pzprv3/mashu/1/2/f/1 . /", "every cell"),
        ("pzprv3/fillomino/1/1/t/. /", "larger than 3"),
        ("v:pairs/pzprv3/nurikabe/1/2/1 . /", "pairs"),
        ("pzprv3/kaero/1/1/. /", "not one of our genres"),
        ("pzprv3/cave/2/2/3 . /", "missing"),
        ("pzprv3/cave/2/2/3 /. . /. . /", "wrong length"),
        ("pzprv3/fillomino/1/2/1 . /", "missing"),
        ("pzprv3/yajilin/1/2/. 0,1 /", "R1C2"),
        ("pzprv3/ripple/1/2/0 /. # /", "cut out"),
        ("pzprv3/battleship/1/1/p/. . /. . /", "not straight"),
        ("pzprv3/balance/1/1/f/. /", "every cell"),
        ("pzprv3/castle/1/2/. 0,1,2 /", "R1C2"),
        ("pzprv3/tents/1/1/. x /. . /", "outside the grid"),
        ("pzprv3/cave/99/1/", "1x1 to 64x64"),
    ],
)
def test_refusals_name_their_reason(text, named):
    with pytest.raises(LinkError, match=named):
        read(text.replace("/", "\n"))
