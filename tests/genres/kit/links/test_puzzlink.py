import pytest

from genres import find_genre
from genres.kit.links import LinkError, write_links
from genres.kit.notation import read_puzzle
from tests.genres.kit.links.helpers import clues, read, regions

SITE = "https://puzz.link/p?"

AS_THE_SITE_WRITES = [
    ("cave/3/2/g-10h.3", ". 16 . / . ? 3"),
    ("nurikabe/23/1/zg+12c./", ". " * 21 + "300 ?"),
    ("slither/4/2/bc.d", "1 . . 2 / . . ? 3"),
    ("mashu/2/2/f9", "w b / . w"),
    ("yajilin/3/2/11a0.921b", "1^ . ? / 33> . ."),
    ("tapa/4/2/a7.9gbqcsh", "1,1 ? 1,1,1,1 . / 1,2,2 ?,?,?,? . ."),
]


@pytest.mark.parametrize(("path", "grid"), AS_THE_SITE_WRITES)
def test_bodies_are_read_and_written_as_the_site_does(path, grid):
    puzzle = read(SITE + path)
    assert clues(puzzle) == grid
    assert write_links(puzzle, None)["puzzlink"] == SITE + path


@pytest.mark.parametrize(
    ("path", "grid"),
    [
        ("cave/2/2/3", "3 . / . ."),
        ("cave/2/2/3z", "3 . / . ."),
        ("cave/2/1/3456", "3 4"),
        ("cave/2/1", ". ."),
        ("type=editor&bag_edit/2/1/g2/", ". 2"),
        ("correl_play/2/1/g2", ". 2"),
        ("kurotto/5/1/=001@001%fff*0001$00001", "4097 8193 12287 12241 77777"),
        ("yajirin/b/2/1/3.-2100", "? 256v"),
        ("fillomino01/2/2/1i00", "1 . / . ."),
    ],
)
def test_other_spellings_are_read(path, grid):
    assert clues(read(SITE + path)) == grid


def test_regions_are_what_the_walls_enclose():
    assert regions(read(SITE + "lits/3/2/i8")) == "0 1 1 / 0 0 1"
    assert regions(read(SITE + "lits/c/3/2/i8")) == "0 1 1 / 0 0 1"
    assert regions(read(SITE + "lits/d/3/2/122112")) == "0 1 1 / 0 0 1"


def test_walls_follow_a_fillominos_cells():
    puzzle = read(f"Try {SITE}fillomino/2/2/1ig0, and have fun")
    assert puzzle.parts["walls"] == {((0, 0), (0, 1))}
    assert write_links(puzzle, None)["puzzlink"] == SITE + "fillomino/2/2/1ig0"
    assert not read(f"Try {SITE}fillomino/2/2/1i and have fun").parts


def test_a_loose_wall_means_nothing_to_stars():
    puzzle = read(SITE + "starbattle/3/2/2/g0")
    assert (regions(puzzle), puzzle.options) == ("0 0 0 / 0 0 0", {"stars": 2})


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("cave/v:/2/2/3", "extra rules"),
        ("cave/v:pairs/2/2/3", "pairs"),
        ("v:/cave/2/2/3", "extra rules"),
        ("slither/f/2/2/3", "every dot"),
        ("yajilin/bo/2/2/11", "outside the loop"),
        ("fillomino/t/2/2/3", "larger than 3"),
        ("cave/q/2/2/3", "flag that we do not know"),
        ("fillomino/3/3/3n00 g0", "gap in its walls"),
        ("fillomino/3/3/3n 00g0", "gap in its walls"),
        ("fillomino/3/3/3n00.g0", "gap in its walls"),
        ("slither_play/f/2/2/3", "every dot"),
        ("nanro/3/2/g0", "wall inside a region"),
        ("yajilin/2/2/03", "no arrow"),
        ("sudoku/8/8/1", "no boxes"),
        ("kaero/2/2/3", "'kaero', which is not one of our genres"),
        ("cave/65/2/3", "1x1 to 64x64"),
        ("cave/0/2/3", "1x1 to 64x64"),
        ("cave/2/", "size is missing"),
        ("starbattle/2/2/", "count of stars"),
        ("cave/2/2/3!4", "R1C2"),
        ("cave/2/2/3 12c", "R1C2"),
        ("cave/2/2/g-1", "R1C2"),
        ("slither/2/2/f", "R1C1"),
        ("mashu/2/2/0r", "R2C2"),
        ("tapa/2/2/fz", "R1C1"),
        ("lits/3/2/iw", "walls at R1C1"),
    ],
)
def test_refusals_name_their_reason(path, named):
    with pytest.raises(LinkError, match=named):
        read(SITE + path)


def test_a_genre_that_the_site_lacks_may_borrow_an_editor():
    assert read(SITE + "cave/2/2/3", "twilight-cave").genre.name == "twilight-cave"
    assert read(SITE + "cave/2/2/3", "bag").genre.name == "bag"
    with pytest.raises(LinkError, match="Cave, not Nurikabe"):
        read(SITE + "cave/2/2/3", "nurikabe")
    with pytest.raises(LinkError, match="R1C1"):
        read(SITE + "mashu/2/2/9", "four-winds")


@pytest.mark.parametrize(
    ("genre", "grid", "boxes"),
    [
        ("winddraughts", "2 . .", None),
        ("sudoku", ". . . . . . . .\n" * 8, None),
        ("sudoku", ". . . .\n" * 4, "a a a a\nb b b b\nc c c c\nd d d d"),
    ],
)
def test_no_link_is_written_that_the_site_would_show_differently(genre, grid, boxes):
    assert write_links(read_puzzle(find_genre(genre), grid, boxes), None).keys() == {"penpa"}


def test_a_hashi_with_an_unknown_island_gets_no_link():
    assert "puzzlink" in write_links(read("https://puzz.link/p?hashi/3/1/1g1"), None)
    assert "puzzlink" not in write_links(read("https://puzz.link/p?hashi/3/1/.g1"), None)
