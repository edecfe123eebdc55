"""Loops and lines: what the shared tests are too small or too general to see."""

from random import Random

import pytest

from genres import own_genres
from genres.kit.declaring.encoding import encode
from genres.kit.givens.given import InvalidPuzzleError
from genres.kit.grid import Grid
from genres.kit.keys import Marks, read_key
from genres.kit.links import LinkError, read_link, write_links
from genres.kit.notation import fingerprint, read_puzzle, settled
from genres.kit.sat.model import Model
from genres.kit.sat.search import Search
from genres.kit.solving.loosening import keeping
from genres.kit.solving.proof import Verdict, prove, solutions
from tests.genres.cases import SCALE, loops, numberlink, shadings
from tests.genres.kit.links.helpers import clues, read
from tests.genres.kit.solved import solved, typed
from tests.genres.test_exhaustive import listed
from tests.genres.tracks import cut_up, full_loop

THROUGH, ALONG = "a loop", "a loop along the grid lines"


@pytest.mark.parametrize(
    ("solution", "rule", "parts", "count"),
    [
        (THROUGH, "the loop is 4 steps long", {}, 4),
        (THROUGH, "the loop is at least 7 steps long", {}, 5),
        (THROUGH, "each segment is 2 steps long", {}, 1),
        (THROUGH, "no segment is 1 step long", {}, 1),
        (THROUGH, "each segment is at most 1 step long", {}, 4),
        (THROUGH, "the loop crosses every wall", {"walls": "R1C1-R1C2 R3C2-R3C3"}, 3),
        (THROUGH, "the loop crosses no wall", {"walls": "R1C1-R1C2"}, 6),
        (THROUGH, "the loop follows every given line", {"lines": "R1C1-R1C2 R1C2-R2C2"}, 3),
        (ALONG, "the loop is 4 steps long", {}, 9),
        (ALONG, "the loop visits every grid point", {}, 6),
        (ALONG, "each segment is at least 3 steps long", {}, 1),
        (
            ALONG,
            "the loop follows every wall",
            {"walls": "R1C2-R2C2 R2C1-R2C2 R2C2-R2C3 R2C2-R3C2"},
            1,
        ),
    ],
)
def test_a_word_for_loops_leaves_so_many_on_a_small_grid(solution, rule, parts, count):
    fields = {"solution": solution, "clues": "crosses", "rules": ["there is one loop", rule]}
    genre = own_genres({"mine": fields})["mine"]
    puzzle = read_puzzle(genre, ". . .\n" * 3, parts=parts)
    boards = loops(puzzle) if solution == THROUGH else shadings(puzzle)
    allowed = [board for board in boards if not any(genre.check(puzzle, board))]
    assert listed(puzzle, solutions(puzzle)) == listed(puzzle, allowed)
    assert len(allowed) == count


def test_given_lines_come_back_from_penpa():
    fields = {"base": "simple-loop", "rules": "the loop follows every given line"}
    genre = own_genres({"mine": fields})["mine"]
    puzzle = read_puzzle(genre, ". . .\n. . .", parts={"lines": "R1C1-R1C2 R2C3-R1C3"})
    link = write_links(puzzle, None)["penpa"]
    assert read_link(link, [genre], genre=genre, plain=True) == puzzle


def plainly(puzzle):
    model = Model()
    visible = encode(model, puzzle, puzzle.form, puzzle.in_force, ())
    with Search(model) as search:
        while (holds := search.find()) is not None:
            yield visible.read(holds)
            search.add([[-lit if lit in holds else lit for lit in visible.literals]])


def test_pulling_lines_taut_loses_no_solution():
    rng, counts = Random(0), set()
    for _ in range(30 * SCALE):
        grid = Grid(*rng.choice([(4, 6), (6, 4)]))
        lines = cut_up(rng, full_loop(rng, grid), rng.randint(4, 8), least=2)[rng.randrange(2) :]
        puzzle = numberlink.joining(grid, lines)
        expected = listed(puzzle, plainly(puzzle))
        assert listed(puzzle, solutions(puzzle)) == expected, clues(puzzle)
        counts.add(min(len(expected), 2))
    assert counts == {1, 2}


def test_a_line_with_room_for_a_needless_bend_is_ambiguous():
    assert prove(typed("numberlink", "1 1 / . .")).verdict is Verdict.MULTIPLE


def test_a_numberlinks_key_gives_each_cell_the_number_of_its_line():
    puzzle, solution = solved(typed("numberlink", "12 . 12 3 / . 7 7 3"))
    assert read_key(puzzle, solution, Marks("cells", (0, 1))) == "1212123,X773"


@pytest.mark.parametrize(
    ("grid", "words"),
    [("1 . 2 1", "2 is there only once"), ("1 1 1 1", "4 times"), ("? . ?", "needs its number")],
)
def test_a_numberlink_needs_its_numbers_in_pairs(grid, words):
    with pytest.raises(InvalidPuzzleError, match=words):
        typed("numberlink", grid)


def test_a_black_cell_parts_a_region_however_it_is_written():
    by_regions = typed("double-back", None, "A # B / C C C")
    by_grid = typed("double-back", ". # . / . . .", "A A A / C C C")
    by_link = settled(read("https://puzz.link/p?doubleback/3/2/0s80"))
    assert fingerprint(by_regions) == fingerprint(by_grid) == fingerprint(by_link)


def test_setting_clues_aside_leaves_moons_and_fireflies_as_they_are():
    assert clues(keeping(typed("firefly", "3> . / . <"), ())) == "> . / . <"
    assert clues(keeping(typed("moon-or-sun", "s m", "A B"), ())) == "s m"


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("firefly/2/2/01c", "firefly with no dot"),
        ("firefly/2/2/0.c", "firefly with no dot"),
        ("koburin/m/2/2/j", "all eight cells"),
        ("midloop/f/2/2/o", "visits every cell"),
        ("arukone/2/2/1h1", "arukone"),
        ("detour/2/2/g0g", "a wall inside a region"),
    ],
)
def test_a_link_to_other_rules_is_refused_by_name(path, words):
    with pytest.raises(LinkError, match=words):
        read(f"https://puzz.link/p?{path}")


@pytest.mark.parametrize(
    ("genre", "grid", "path"),
    [
        ("tapa-like-loop", "1,1 1,1,1 2,2,2,2 ?", "tapaloop/4/1/a9+2l-fe./"),
        ("firefly", "^ 0v . 3>", "firefly/4/1/1.20a43"),
        ("mid-loop", "o > .", "midloop/3/1/53"),
        ("simple-loop", "# . . / . . #", "simpleloop/3/2/gg"),
    ],
)
def test_links_are_spelt_as_the_site_does(genre, grid, path):
    puzzle = typed(genre, grid)
    assert write_links(puzzle, None)["puzzlink"] == f"https://puzz.link/p?{path}"
    assert read(f"https://puzz.link/p?{path}") == puzzle
