"""What the shared tests do not reach of the shading genres: typing, links and rare shapes."""

import pytest

from genres import find_genre
from genres.kit.declaring.parts.bank import BANK
from genres.kit.givens.coding.errors import LinkError
from genres.kit.givens.given import InvalidPuzzleError
from genres.kit.links.puzzlink import SITE, write_puzzlink
from genres.kit.notation import puzzle_fields, read_solution
from genres.kit.solving.proof import prove, solutions
from genres.kit.solving.typed import read_typed
from tests.genres.kit.links.helpers import read

SQUARE = {"top": "1 3", "left": "2 3"}


def typed(name, grid=None, regions=None, **parts):
    return read_typed(find_genre(name), grid, regions, {}, parts)


@pytest.mark.parametrize(
    ("name", "printed", "clean"),
    [
        ("binairo", "1.\n.0", "b .\n. w"),
        ("nurimaze", "S ○\n△ G", "s w\nt g"),
        ("pentopia", "→↓ .\nur ?", "v> .\n^> ?"),
    ],
)
def test_clues_are_read_as_they_are_printed(name, printed, clean):
    regions = "A A\nA A" if name == "nurimaze" else None
    parts = {"shapes": "#"} if name == "pentopia" else {}
    assert puzzle_fields(typed(name, printed, regions, **parts))["grid"] == clean


def test_the_numbers_of_a_creek_may_be_its_grid():
    assert puzzle_fields(typed("creek", "1 . .\n. 1 ."))["corners"] == "1 . .\n. 1 ."


@pytest.mark.parametrize(
    "outside",
    [
        {**SQUARE, "bottom": "1 2", "right": "1 2"},
        {"top": "1 2", "left": "1 2", "bottom": "1 3", "right": "2 3"},
    ],
)
def test_the_weights_of_a_kakurasu_may_be_copied_in(outside):
    assert puzzle_fields(typed("kakurasu", outside=outside))["outside"] == SQUARE


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [
        ("creek", {"grid": ". .\n. 2"}, "at the bottom right of R1C1.*use 0 to 1"),
        ("nurimaze", {"grid": "s .", "regions": "A B"}, "one S and one G"),
        ("binairo", {"grid": ". . .\n. . ."}, "even number"),
        ("statue-park", {"grid": "w ."}, "no bank"),
        ("coral", {"outside": {"top": "* 1", "left": "1"}}, "is not a clue"),
        ("thermometers", {"thermometers": ["R1C1 R1C2 R2C2"]}, "R2C1 is in no thermometers"),
    ],
)
def test_a_slip_is_named(name, fields, message):
    with pytest.raises(InvalidPuzzleError, match=message):
        typed(name, **fields)


@pytest.mark.parametrize(
    "path",
    [
        "aquarium/r/2/1/g/1g1",
        "statuepark/3/2/i1/2/21o/22s",
        "statuepark/3/1/i//d",
        "cts/3/1/0.10g",
        "coral/3/1/1h11",
        "box/2/1/102",
        "tilepaint/2/1/gh1.1",
        "nurimaze/4/1/s1342",
    ],
)
def test_an_address_is_written_as_it_was_read(path):
    assert write_puzzlink(read(SITE + path)) == SITE + path


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("pentopia/t/2/1/8g//p", "shapes may cover|shapes that may cover"),
        ("statuepark/2/1/0/1/22i", "not one piece"),
        ("statuepark/2/1/0/2/21o", "cut short"),
        ("tilepaint/2/1/g11g111", "clues inside its grid"),
        ("box/2/2/12", "cut short"),
        ("aquarium/2/2/g0/j", "a wall inside a region"),
    ],
)
def test_an_address_that_we_cannot_prove_is_refused_by_name(path, message):
    with pytest.raises(LinkError, match=message):
        read(SITE + path)


def test_a_saved_bank_is_no_flag():
    puzzle = read("pzprv3/pentopia/1/2/t/8 . /. . /0 0 0 0 0 /")
    assert BANK.of(puzzle) == BANK.read("tetrominoes", puzzle)


def test_the_site_is_given_no_column_sum_that_it_would_misread():
    tall = typed("tilepaint", None, "A B\n" * 16, outside={"top": "16 0"})
    assert write_puzzlink(tall) is None


def test_a_shape_may_meet_itself_at_a_corner_but_no_other():
    puzzle = typed("pentopia", ". . . .\n" * 4, shapes="##./#.#/### #")
    found = list(solutions(puzzle))
    assert read_solution(". . . .\n. # # .\n. # . #\n. # # #") in found
    assert read_solution("# . . .\n. # # .\n. # . #\n. # # #") not in found
    assert read_solution(". . . #\n# # . .\n# . # .\n# # # .") in found


def test_an_arrow_that_points_out_of_the_grid_leaves_no_solution():
    assert "R1C1 points out" in prove(typed("pentopia", "< .", shapes="#")).reason
