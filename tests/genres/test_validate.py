"""Clues that a genre cannot have are refused, with the place."""

import pytest

from genres import find_genre
from genres.kit.declaring.puzzle import InvalidPuzzleError
from genres.kit.notation import read_puzzle


def flaws(genre, *fields):
    with pytest.raises(InvalidPuzzleError) as refusal:
        read_puzzle(find_genre(genre), *fields)
    return refusal.value.flaws


@pytest.mark.parametrize(
    ("genre", "clue"),
    [
        ("cave", "0"),
        ("cave", "8"),
        ("kuromasu", "8"),
        ("winddraughts", "0"),
        ("winddraughts", "17"),
        ("winddraughts", "^"),
        ("four-winds", "7"),
        ("slitherlink", "5"),
        ("slitherlink-cave", "8"),
        ("tapa", "4,4"),
        ("tapa", "0,1"),
        ("yajilin", "2<"),
        ("sudoku", "5"),
    ],
)
def test_an_impossible_clue_is_refused_by_its_cell(genre, clue):
    (flaw,) = flaws(genre, f". {clue} . .\n" + ". . . .\n" * 3)
    assert flaw.cell == (0, 1)
    assert clue in flaw.message


@pytest.mark.parametrize(
    ("genre", "fields", "words"),
    [
        ("lits", (None, "A A A B\nA A B B"), "too small"),
        ("star-battle", (None, "A A\nA A", {"stars": 1}), "as many of each"),
        ("star-battle", (None, "A A\nB B", {"stars": 2}), "`stars`"),
        ("star-battle", (None, "A", {"stars": 0}), "stars"),
        ("sudoku", (". .",), "square"),
        ("sudoku", (". .\n. .",), "`regions`"),
        ("sudoku", (". .\n. .", "A A\nA B"), "give every region 2"),
    ],
)
def test_an_impossible_layout_is_refused_with_the_cure(genre, fields, words):
    assert words in flaws(genre, *fields)[0].message
