"""Numbers that belong to rooms, in files and in links."""

import pytest

from genres import find_genre
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.errors import LinkError
from genres.kit.givens.given import InvalidPuzzleError
from genres.kit.links import write_links
from genres.kit.notation import fingerprint, read_puzzle
from genres.kit.solving.diagnosis import conflict, suggest_clues
from tests.genres.kit.links.helpers import Sketch, clues, read, regions

SITE = "https://puzz.link/p?"
ROOMS = "A B B\nA B B"


def heyawake(grid, rooms=ROOMS):
    return read_puzzle(find_genre("heyawake"), grid, rooms)


def drawn(tag="heyawake"):
    return Sketch(tags=[tag]).line((0, 1), (2, 1))


def in_corner(sketch, row, col, text):
    return sketch.put("numberS", 4 * (sketch.block + sketch.at(row, col)), [text, 1])


def test_a_number_may_be_typed_anywhere_in_its_room():
    typed = heyawake(". . .\n0 . 1")
    assert clues(typed) == "0 1 . / . . ."
    assert fingerprint(typed) == fingerprint(heyawake("0 1 .\n. . ."))


@pytest.mark.parametrize(
    ("grid", "cell", "said"),
    [(". 1 .\n. . 1", (1, 2), "at R1C2 too"), (". . .\n3 . .", (1, 0), "use 0 to 2")],
)
def test_a_faulty_number_is_named_where_it_was_typed(grid, cell, said):
    with pytest.raises(InvalidPuzzleError) as refusal:
        heyawake(grid)
    (flaw,) = refusal.value.flaws
    assert flaw.cell == cell
    assert said in flaw.message


def test_an_address_has_one_place_for_each_room():
    puzzle = read(f"{SITE}heyawake/3/2/k0g1")
    assert (regions(puzzle), clues(puzzle)) == ("0 1 1 / 0 1 1", ". 1 . / . . .")
    assert write_links(puzzle, None, "")["puzzlink"] == f"{SITE}heyawake/3/2/k0g1"


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("aqre/b/3/2/k0g1", "flag 'b'"),
        ("country/e/3/2/k0g1", "flag 'e'"),
        ("heyawake/3/2/k0g-1", "number of a region"),
    ],
)
def test_an_address_that_means_something_else_is_refused(address, said):
    with pytest.raises(LinkError, match=said):
        read(SITE + address)


@pytest.mark.parametrize(
    "start",
    [
        "pzprv3/heyawake/2/3/2/0 1 1/0 1 1",
        "pzprv3.1/aqre/2/3/1 0/1 0/0 0 0",
        "pzprv3.1/country/2/3/2/0 1 1/0 1 1",
        "pzprv3.2/country/2/3/1 0/1 0/0 0 0",
    ],
)
def test_saved_files_are_read_by_their_version(start):
    puzzle = read(f"{start}/. 1 ./. . .".replace("/", "\n"))
    assert (regions(puzzle), clues(puzzle)) == ("0 1 1 / 0 1 1", ". 1 . / . . .")


@pytest.mark.parametrize("tag", ["heyawake", "aqre", "country road"])
def test_a_drawing_may_have_numbers_in_corners(tag):
    assert clues(read(in_corner(drawn(tag), 0, 1, "2").number(0, 0, "1").url)) == "1 2 . / . . ."


def test_a_corner_number_is_never_passed_over():
    with pytest.raises(LinkError, match="second or hidden number at R1C2"):
        read(in_corner(drawn(), 0, 1, "2").number(0, 1, "1").url)
    with pytest.raises(LinkError, match="small numbers"):
        read(in_corner(Sketch(tags=["hitori"]), 0, 1, "2").url)


def test_evidence_speaks_of_rooms():
    assert conflict(heyawake("0 3 .\n. . .")) == [(0, 1)]
    suggested = suggest_clues(heyawake(". . .\n. . .", "A B B\nB B B"))
    assert suggested == [((0, 1), Number(0))]
