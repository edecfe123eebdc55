import pytest

from genres import all_genres, find_genre
from genres.kit.declaring.forms.key import KeyKind
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.drawing import as_text
from genres.kit.givens.clues import Count, Mark, Number
from genres.kit.grid import Direction, Grid
from genres.kit.keys import Marks
from genres.kit.notation import read_example, read_solution
from genres.kit.solving.proof import prove


def test_marked_lines_are_lettered():
    puzzle = Puzzle(find_genre("cave"), Grid(2, 3), {(0, 0): Number(4), (1, 2): Number(None)})
    assert as_text(puzzle, marks=Marks(KeyKind.UNSHADED, (1,), (2,))).splitlines() == [
        "              B",
        "              ↓",
        "    ┌───────────┐",
        "    │ 4   ·   · │",
        "A → │ ·   ·   ? │",
        "    └───────────┘",
    ]


def test_a_loop_through_centres_is_joined_up():
    clues = {(0, 0): Mark.BLACK_PEARL, (1, 2): Count(1, Direction.UP)}
    puzzle = Puzzle(find_genre("yajilin"), Grid(2, 3), clues)
    assert as_text(puzzle, solution=read_solution("se sw #\nne nw .")).splitlines()[1:3] == [
        "│ ●───┐  ███│",
        "│ └───┘   1↑│",
    ]


def test_a_loop_on_the_lines_runs_between_dots():
    puzzle = Puzzle(find_genre("slitherlink"), Grid(1, 2), {(0, 1): Number(1)})
    assert as_text(puzzle, solution=read_solution("# .")).splitlines() == [
        "┌───┐   ·",
        "│   │ 1",
        "└───┘   ·",
    ]


def test_regions_are_walled():
    regions = {(0, 0): 0, (0, 1): 1, (1, 0): 1, (1, 1): 1}
    puzzle = Puzzle(find_genre("star-battle"), Grid(2, 2), {}, regions, {"stars": 1})
    assert as_text(puzzle).splitlines() == [
        "1 ★",
        "┌───┬───┐",
        "│ · │ · │",
        "├───┘   │",
        "│ ·   · │",
        "└───────┘",
    ]


def test_wide_numbers_keep_the_columns_straight():
    puzzle = Puzzle(find_genre("fillomino"), Grid(2, 2), {(0, 0): Number(1024)})
    assert len({len(line) for line in as_text(puzzle).splitlines()}) == 1


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_a_solution_adds_to_the_puzzle_and_keeps_its_numbers(genre):
    puzzle = read_example(genre, genre.examples[0])
    bare, solved = as_text(puzzle), as_text(puzzle, solution=prove(puzzle).solutions[0])
    assert bare != solved
    assert all(solved.count(digit) >= bare.count(digit) for digit in "0123456789")
