"""Kakuro and Spiral Galaxies, whose `grid` is a part, and cells cut out of a link's grid."""

import pytest

from genres import find_genre
from genres.kit.declaring.parts.run_sums import BLOCKS
from genres.kit.declaring.puzzle import InvalidPuzzleError, Puzzle
from genres.kit.givens.coding.errors import LinkError
from genres.kit.givens.coding.stamps import Stamp, centre
from genres.kit.grid import Grid
from genres.kit.links import write_links
from genres.kit.links.assembly import assemble
from genres.kit.notation import read_fields, read_puzzle
from genres.kit.solving.diagnosis import conflict
from genres.kit.solving.proof import prove
from tests.genres.kit.links.helpers import read

SITE = "https://puzz.link/p?"
SMALL = r"# 3\ 21\ / \4 . . / \11 . . / # \9 ."


def typed(genre, grid):
    return read_puzzle(find_genre(genre), grid)


@pytest.mark.parametrize(
    ("genre", "grid", "cell", "words"),
    [
        ("kakuro", ". . / . .", (0, 0), "black row and column"),
        ("kakuro", r"# # # / 4\ . .", (1, 0), r"down\across"),
        ("kakuro", r"# # # / \18 . .", (1, 0), "use 3 to 17"),
        ("kakuro", r"# # # / \4 . 3", (1, 2), "cannot be read"),
        ("kakuro", r"# # # / \4o . .", (1, 0), "cannot be read"),
        ("kakuro", "# # # / # . . / # .", (2, 2), "has 2 cells"),
        ("kakuro", None, None, "no grid"),
        ("spiral-galaxies", ". > / o .", (0, 1), "edge of the grid"),
        ("spiral-galaxies", "> o / . .", (0, 1), "two dots"),
        ("spiral-galaxies", ". . / . .", None, "no dots"),
    ],
)
def test_a_slip_is_refused_where_it_was_typed(genre, grid, cell, words):
    with pytest.raises(InvalidPuzzleError) as refusal:
        typed(genre, grid)
    assert refusal.value.flaws[0].cell == cell
    assert words in refusal.value.flaws[0].message


@pytest.mark.parametrize(
    ("link", "genre", "grid"),
    [
        (SITE + "kakuro/2/3/n-9k3B4b", "kakuro", SMALL),
        (SITE + "kakuro/2/3/n59k3B4b", "kakuro", SMALL),
        ("pzprv3/kakuro/3/2/0 3 21/4 . ./11 . ./0 9,0 ./", "kakuro", SMALL),
    ],
)
def test_links_and_saved_files_read_as_the_typed_grid(link, genre, grid):
    assert read(link) == typed(genre, grid)


def test_the_colour_of_a_dot_is_dropped():
    white, black = (read(f"{SITE}tentaisho/2/2/g{dot}e") for dot in "ab")
    assert white == black == typed("spiral-galaxies", "> . / > .")
    assert white == read("pzprv3/tentaisho/2/2/.2./.../.1./")


@pytest.mark.parametrize("whole", ["tentaisho/2/2/gae", "ripple/2/2/00j"])
def test_cells_cut_out_are_refused_by_name(whole):
    assert read(f"{SITE}{whole}0") == read(SITE + whole)
    with pytest.raises(LinkError, match="cut out"):
        read(f"{SITE}{whole}2")


@pytest.mark.parametrize(("variant", "total"), [("cipher", "A"), ("off-by-one", "0")])
def test_no_sum_of_a_variant_is_dropped(variant, total):
    fields = {"variants": [variant], "grid": rf"# {total}\ / # ."}
    puzzle = read_fields(find_genre("kakuro"), fields)
    assert str(BLOCKS.of(puzzle)[-1, 0].down) == total
    assert read(write_links(puzzle, None)["penpa"]) == puzzle


def test_a_drawn_sum_that_is_no_number_is_refused():
    puzzle = typed("kakuro", SMALL)
    stamps = [*BLOCKS.to_penpa(BLOCKS.of(puzzle), puzzle)]
    stamps.append(Stamp("numberS", (centre((2, -1)),), ["A", 4], 1))
    with pytest.raises(LinkError, match="cipher"):
        BLOCKS.from_penpa(stamps, puzzle)


def test_a_drawn_kakuro_may_have_its_border_on_the_board():
    puzzle = typed("kakuro", SMALL)
    stamps = [
        stamp._replace(spots=tuple((down + 2, right + 2) for down, right in stamp.spots))
        for stamp in BLOCKS.to_penpa(BLOCKS.of(puzzle), puzzle)
    ]
    stray = Stamp("numberS", (centre((1, 1)),), ["5", 1], 1)
    stamps.append(stray)
    blocks = BLOCKS.from_penpa(stamps, Puzzle(puzzle.genre, Grid(4, 3)))
    assert assemble(puzzle.genre, Grid(4, 3), {}, set(), {}, {"grid": blocks}) == puzzle
    assert stamps == [stray]


def test_sums_that_clash_are_named():
    assert conflict(typed("kakuro", r"# 17\ # / \3 . . / # . .")) == [(-1, 0), (0, -1)]


@pytest.mark.parametrize(
    ("genre", "grid", "words"),
    [
        ("kakuro", r"# 3\ 4\ / \3 . . / \5 . .", "8, and those down to 7"),
        ("spiral-galaxies", "o . / . o", "R1C2"),
    ],
)
def test_a_plain_impossibility_is_said_in_words(genre, grid, words):
    assert words in prove(typed(genre, grid)).reason
