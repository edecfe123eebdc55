from dataclasses import replace

import pytest

from genres import all_genres, find_genre
from genres.kit.declaring.forms.key import KeyKind
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.grid import Grid
from genres.kit.keys import (
    CONVENTIONS,
    Marks,
    explain,
    instruction,
    largest_number,
    marks_like,
    read_key,
    read_line,
    slips,
)
from genres.kit.notation import read_example, read_solution
from genres.kit.solving.proof import prove

SHADING = "# # . # / . . . . / # . # #"
LOOP = "se ew sw . / ns . ne sw / ne ew ew nw"


def board(genre, text):
    solution = read_solution(text.replace("/", "\n"))
    rows, cols = max(solution)
    return Puzzle(find_genre(genre), Grid(rows + 1, cols + 1)), solution


@pytest.mark.parametrize(
    ("genre", "text", "marks", "key"),
    [
        ("nurikabe", SHADING, Marks(KeyKind.SHADED, (1, 0)), "21,0"),
        ("cave", SHADING, Marks(KeyKind.UNSHADED, (1,), (1,)), "4,2"),
        ("bag", SHADING, Marks(KeyKind.INSIDE, (0,)), "1"),
        ("slitherlink", SHADING, Marks(KeyKind.INSIDE, (0,)), "21"),
        ("slitherlink", SHADING, Marks(KeyKind.OUTSIDE, (0,)), "1"),
        ("masyu", LOOP, Marks(KeyKind.LOOP, (0, 1), (0, 1)), "2,1,2,0"),
        ("four-winds", ". > ^ / v < .", Marks(KeyKind.CELLS, (0, 1)), "222,222"),
        ("four-winds", ". > > / . < .", Marks(KeyKind.CELLS, (0, 1)), "222,011"),
        ("star-battle", ". * . * / * . * .", Marks(KeyKind.FIRST, (0, 1)), "21"),
    ],
)
def test_keys_are_read_from_the_marked_lines(genre, text, marks, key):
    assert read_key(*board(genre, text), marks) == key


def test_ten_and_more_can_be_written_either_way():
    puzzle, solution = board("nurikabe", "# " * 12 + ". #")
    marks = Marks(KeyKind.SHADED, (0,))
    assert read_key(puzzle, solution, marks) == "121"
    assert read_key(puzzle, solution, marks, last_digits=True) == "21"


def test_the_instruction_names_the_lettered_lines():
    puzzle, _ = board("cave", SHADING)
    text = instruction(puzzle, Marks(KeyKind.UNSHADED, (1,), (3,)))
    assert "A (row 2) and B (column 4)" in text
    assert "rows left to right and columns top down, with a comma" in text


def test_many_lines_are_named_as_a_range():
    puzzle = Puzzle(find_genre("star-battle"), Grid(28, 28))
    text = instruction(puzzle, Marks(KeyKind.FIRST, tuple(range(28))))
    assert "rows A to AB" in text
    assert "comma" not in text


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_public_facts_owe_nothing_to_the_clues(genre):
    puzzle = read_example(genre, genre.examples[0])
    blank, solution = replace(puzzle, clues={}, parts={}), prove(puzzle).solutions[0]
    for kind in genre.form.kinds:
        marks = Marks(kind, tuple(range(puzzle.grid.rows)))
        assert instruction(puzzle, marks) == instruction(blank, marks)
        digits = genre.form.key(kind).style == "digits" and largest_number(blank, kind) <= 9
        assert instruction(puzzle, marks).endswith(CONVENTIONS) != (kind == "letters" or digits)
        entries = [read_line(puzzle, solution, kind, line) for line in marks.lines]
        assert max(map(max, entries)) <= largest_number(blank, kind) == largest_number(puzzle, kind)


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_an_example_is_marked_the_same_way_round_as_its_puzzle(genre):
    puzzle = read_example(genre, genre.examples[0])
    solution = prove(puzzle).solutions[0]
    for rows, columns in [((7, 8, 9), ()), ((), (9,)), ((8,), (8, 9))]:
        marks = marks_like(Marks(genre.key, rows, columns), puzzle, solution)
        assert (bool(marks.rows), bool(marks.columns)) == (bool(rows), bool(columns))
        assert all(line.is_on(puzzle.grid) for line in marks.lines)


def test_an_example_is_explained_line_by_line():
    text = explain(*board("nurikabe", SHADING), Marks(KeyKind.SHADED, (0, 1)))
    assert text == "In the example, A gives 2 1 and B gives 0, so the key is 21,0"


def test_slips_name_what_was_read_instead():
    found = set(slips(*board("nurikabe", SHADING), Marks(KeyKind.SHADED, (1,))))
    assert found == {
        (0, "4", "reads the other colour"),
        (0, "21", "fits row 1, above the marked row"),
        (0, "12", "fits row 3, below the marked row"),
        (0, "1", "fits column 2, not row 2"),
    }


def test_a_slip_that_changes_nothing_is_left_out():
    found = slips(*board("nurikabe", "# . / # ."), Marks(KeyKind.SHADED, (0,)))
    assert [text for _, text, _ in found] == ["2"]


def test_loops_and_stars_have_slips_of_their_own():
    loop = slips(*board("masyu", LOOP), Marks(KeyKind.LOOP, (0,)))
    assert (0, "3", "counts cells, not steps") in loop
    stars = slips(*board("star-battle", ". * . / . . * / * . ."), Marks(KeyKind.FIRST, (0, 1, 2)))
    assert list(stars) == [(0, "312", "mixes up rows and columns")]
