"""What is particular to the genres of black cells, mines, bridges, towers and circles."""

from itertools import chain
from random import Random

import pytest

from genres import find_genre
from genres.kit.declaring.puzzle import InvalidPuzzleError
from genres.kit.givens.coding.errors import LinkError
from genres.kit.keys import Marks, read_key
from genres.kit.keys.choice import choose_marks
from genres.kit.links import write_links
from genres.kit.notation import read_puzzle
from genres.kit.sat.constraints.totals import grand_total
from genres.kit.sat.model import Model
from genres.kit.sat.search import Search
from genres.kit.solving.proof import Verdict, prove
from tests.genres.kit.links.helpers import Sketch, clues, read


def typed(name, grid, **parts):
    return read_puzzle(find_genre(name), grid, parts=parts)


@pytest.mark.parametrize(
    ("name", "grid", "parts", "cure"),
    [
        ("akari", "3 ./. .", {}, "use 0 to 2"),
        ("minesweeper", "1 .", {"total": "2"}, "from 0 to 1"),
        ("hashi", "9 . 1", {}, "use 1 to 8"),
        ("castle-wall", "w ./. .", {}, "on the edge"),
        ("castle-wall", "1> . ./. . .", {}, "white, black or grey"),
        ("balance-loop", "w3 . ./. . .", {}, "even number"),
    ],
)
def test_a_clue_that_cannot_be_is_refused_with_its_cure(name, grid, parts, cure):
    with pytest.raises(InvalidPuzzleError) as refusal:
        typed(name, grid, **parts)
    assert cure in refusal.value.flaws[0].message


def test_a_total_of_no_mines_is_a_total_and_has_no_puzzlink():
    puzzle = typed("minesweeper", "? . .", total="0")
    assert prove(puzzle).verdict is Verdict.UNIQUE
    links = write_links(puzzle, None, "")
    assert set(links) == {"penpa"}
    assert read(links["penpa"]) == puzzle


def test_a_large_total_is_exact():
    model, rng = Model(), Random(0)
    literals = list(model.vars(600))
    grand_total(model, literals, 200)
    with Search(model) as search:
        for count in (199, 200, 201):
            chosen = set(rng.sample(literals, count))
            found = search.find([lit if lit in chosen else -lit for lit in literals])
            assert (found is not None) is (count == 200)


def test_bridges_are_read_gap_by_gap_and_marked_only_where_there_are_gaps():
    puzzle = typed("hashi", "3 . 2 . 1/. . . . ./3 . 2 . 2/. . . . ./1 . . . 2")
    solution = dict.fromkeys(puzzle.grid.cells, ".")
    texts = ["12", "10", "00", "01", "20", "00", "00", "00"]
    solution |= dict(zip(puzzle.clues, texts, strict=True))
    assert read_key(puzzle, solution, Marks("bridges", (0, 1, 2), (0,))) == "11,0,02,21"

    puzzle = read_puzzle(puzzle.genre, puzzle.genre.examples[0].grid)
    for line in choose_marks(puzzle, prove(puzzle).solutions[0]).lines:
        assert len(puzzle.clues.keys() & line.cells(puzzle.grid)) > 1


def test_penpa_black_cells_and_circles_may_have_white_numbers():
    akari = Sketch(tags=["akari"]).shade(0, 0, 4).number(0, 0, "1", 7).shade(1, 2, 4)
    assert clues(read(akari.url)) == "1 . . / . . #"
    balance = Sketch(tags=["balanceloop"]).symbol(0, 0, 2, "circle_L").number(0, 0, "3", 4)
    assert clues(read(balance.url)) == "b3 . . / . . ."


def test_an_empty_outline_in_penpa_is_a_white_tower():
    drawing = Sketch(3, 3, tags=["castlewall"]).shade(0, 0, 3)
    for ends in chain(*[[((1, n), (2, n)), ((n, 1), (n, 2))] for n in (1, 2)]):
        drawing.line(*ends)
    assert clues(read(drawing.url)) == "g . . / . w . / . . ."


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("balance/f/2/2/0i", "visits every cell"),
        ("balance/2/2/.i", "no colour"),
        ("castle/3/3/201h", "no arrow"),
    ],
)
def test_a_link_that_says_something_else_is_refused(path, reason):
    with pytest.raises(LinkError, match=reason):
        read(f"https://puzz.link/p?{path}")
