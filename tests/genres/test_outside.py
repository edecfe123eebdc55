"""Clues beside the grid, and the fleet: as setters type them, and as links hold them."""

import pytest

from genres import find_genre
from genres.kit.declaring.parts.outside import place_name
from genres.kit.declaring.puzzle import InvalidPuzzleError
from genres.kit.keys import Marks
from genres.kit.keys.choice import choose_marks, weaknesses
from genres.kit.links import LinkError, write_links
from genres.kit.notation import fingerprint, puzzle_fields, read_fields
from genres.kit.solving.diagnosis import conflict, suggest_clues
from genres.kit.solving.proof import prove
from tests.genres.kit.links.helpers import Sketch, clues, read
from tests.genres.kit.solved import solved

SITE = "https://puzz.link/p?"


def typed(name, **fields):
    return read_fields(find_genre(name), fields)


def outside(puzzle):
    return puzzle_fields(puzzle)["outside"]


@pytest.mark.parametrize(
    "left",
    ["1,2 0 3", "1 2 / . / 3", "1 2, 0, 3", "1 2\n-\n3\n", ["1 2", "", "3"], [["1", "2"], [], "3"]],
)
def test_runs_are_read_however_they_are_parted(left):
    puzzle = typed("nonogram", outside={"columns": "1,1 1 1,1 1", "rows": left})
    assert outside(puzzle) == {"top": "1,1 1 1,1 1", "left": "1,2 0 3"}


def test_totals_at_either_end_are_one_puzzle():
    near = typed("snake", outside={"top": "1 . 2", "left": "３, -"})
    far = typed("snake", outside={"bottom": ["1", "", "2"], "right": "3 ."})
    assert fingerprint(near) == fingerprint(far)


@pytest.mark.parametrize(
    ("name", "fields", "words"),
    [
        ("skyscrapers", {"outside": "1 2"}, "give each side a line"),
        ("skyscrapers", {"outside": {"up": "1 2"}}, "“up” is not a side"),
        ("skyscrapers", {"outside": {"top": "1 2 .", "left": "1 2"}}, "2 for the 3 rows"),
        ("skyscrapers", {"outside": {"right": ". q"}}, "“q” at the right of row 2"),
        ("skyscrapers", {"outside": {"bottom": "3 ."}}, "bottom of column 1; use 1 to 2"),
        ("skyscrapers", {"outside": {"top": ". " * 65}}, "at most 64"),
        ("snake", {"outside": {"top": "1 1", "left": "2", "right": "1"}}, "the other end"),
        ("easy-as-abc", {"letters": 2, "outside": {"top": "c . ."}}, "use A to B"),
        ("easy-as-abc", {"letters": 4, "outside": {"top": "a . ."}}, "1 to 3 letters"),
        ("nonogram", {"outside": {"top": "1 1", "left": "1,1"}}, "need 3 cells, and it has 2"),
        ("nonogram", {"outside": {"top": "1 1"}}, "give just `top`"),
        ("battleships", {"grid": ". ."}, "there is no fleet"),
        ("battleships", {"grid": ". .", "fleet": "2x1"}, "“2x1” is not a ship"),
    ],
)
def test_a_mistake_is_named(name, fields, words):
    with pytest.raises(InvalidPuzzleError) as caught:
        typed(name, **fields)
    assert words in caught.value.flaws[0].message


def test_totals_that_disagree_need_no_search():
    puzzle = typed("snake", outside={"top": "1 2", "left": "2 2"})
    assert (
        prove(puzzle).reason == "the numbers of its rows add up to 4, but its columns add up to 3"
    )


def test_a_conflict_names_outside_clues():
    puzzle = typed("skyscrapers", outside={"left": "3 . .", "right": "2 . .", "top": ". 2 ."})
    names = [place_name(puzzle.grid, place) for place in conflict(puzzle)]
    assert names == ["the left of row 1", "the right of row 1"]


def test_an_outside_clue_is_suggested_where_no_cell_can_hold_one():
    puzzle = typed("tents", grid=". t .")
    ((place, _),) = suggest_clues(puzzle)
    assert place not in puzzle.grid


def test_a_line_that_its_runs_fill_is_not_marked():
    runs = {"top": "1,1 2,1 2 1,1 3", "left": "2,2 2,1 1,1,1 1,1"}
    puzzle, solution = solved(typed("nonogram", outside=runs))
    assert not {0, 2} & set(choose_marks(puzzle, solution).rows)
    assert "row 1 and row 3 can be" in weaknesses(puzzle, solution, Marks("unshaded", (0, 2)))[0]


@pytest.mark.parametrize(
    ("address", "fields"),
    [
        ("building/2/2/1m", {"grid": ". .\n. .", "outside": {"top": "1 ."}}),
        ("skyscrapers/2/2/m2g1h).", {"grid": ". 1\n. .", "outside": {"right": ". 2"}}),
        ("easyasabc/2/2/1/i1j1", {"letters": 1, "grid": "A .\n. .", "outside": {"bottom": ". A"}}),
        ("nonogram/4/1/1g1121", {"outside": {"top": "1 0 1 1", "left": "1,2"}}),
        ("tents/3/1/1ii1", {"grid": ". t .", "outside": {"top": "1 . ."}}),
        ("battleship/4/1/k3.0g/2/12o/11g", {"grid": "< ? ~ .", "fleet": "2 1"}),
        ("battleship/3/1///c", {"grid": ". . .", "fleet": "3 2 2 1 1 1"}),
    ],
)
def test_an_address_is_read(address, fields):
    puzzle = read(SITE + address)
    assert puzzle_fields(puzzle) == {"genre": puzzle.genre.name, **fields}


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("battleship/2/2/jj//p", "not straight"),
        ("battleship/2/2/jj/1/22u", "not straight"),
        ("battleship/2/2/jj/1/31k", "not straight"),
        ("battleship/2/2/j7i//c", "not straight at R1C1"),
        ("battleship/2/2/jj/2/11g", "cut short"),
        ("battleship/2/2/jj", "fleet is missing"),
        ("easyasabc/2/2/1/0m", "outside the grid cannot be read"),
        ("tents/2/2/1!", "outside the grid cannot be read"),
    ],
)
def test_an_address_is_refused_by_name(address, words):
    with pytest.raises(LinkError, match=words):
        read(SITE + address)


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("nonogram", {"outside": {"top": "? 1", "left": "2"}}),
        ("easy-as-abc", {"letters": 1, "grid": "x .\n. ."}),
    ],
)
def test_no_address_is_written_that_the_site_would_check_otherwise(name, fields):
    assert set(write_links(typed(name, **fields), None, "")) == {"penpa"}


def test_a_drawing_gives_its_range_of_letters_and_not_the_letters_of_its_key():
    sketch = Sketch(3, 3, tags=["easy as abc"]).number(-1, 0, "B").number(-1, 3, "(A-B)", kind="8")
    puzzle = read(sketch.number(1, -1, "A").symbol(1, -1, 5, "arrow_B_G").url)
    assert (puzzle.options, outside(puzzle)) == ({"letters": 2}, {"top": "B . ."})


@pytest.mark.parametrize(("tag", "row"), [("skyscrapers", 1), ("tents", 1), ("nonogram", 0)])
def test_a_letter_in_the_place_of_a_number_is_not_passed_over(tag, row):
    sketch = Sketch(2, 2, tags=[tag]).number(0, -1, "1")
    with pytest.raises(LinkError, match="cipher"):
        read(sketch.number(row, row - 2, "A").url)


def test_a_nonograms_guide_lines_are_no_walls():
    sketch = Sketch(1, 6, tags=["nonogram"]).number(0, -1, "1").number(-1, 5, "1")
    assert outside(read(sketch.line((0, 5), (1, 5), 13).url))["top"] == "0 0 0 0 0 1"
    with pytest.raises(LinkError, match="given walls"):
        read(sketch.line((0, 2), (1, 2)).url)


def test_ships_turn_with_their_drawing():
    sketch = Sketch(2, 3, tags=["battleships"], view="90,1,1").symbol(0, 0, 3, "battleship_B")
    for col, style in enumerate((3, 2, 5, 1)):
        sketch.symbol(2, col, style, "battleship_B")
    puzzle = read(sketch.url)
    assert (clues(puzzle), puzzle.parts["fleet"]) == (". ^ / . . / . .", (3, 1))


def test_a_circled_number_outside_is_a_variant():
    with pytest.raises(LinkError, match="numbers outside the grid"):
        read(Sketch(2, 2, tags=["skyscrapers"]).number(-1, 0, "2", style=6).url)
