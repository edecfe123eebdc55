"""What an unfinished puzzle forces, and finishing it."""

import pytest

from genres import find_genre
from genres.kit.explaining.forcing import forced
from genres.kit.explaining.walk import explain
from genres.kit.notation import read_example, read_puzzle
from genres.kit.solving.completion import finish
from genres.kit.solving.loosening import clue_places, keeping
from genres.kit.solving.outside_clues import every_clue, with_clues
from genres.kit.solving.proof import Verdict, prove, solutions


def draft(genre, rows):
    return read_puzzle(find_genre(genre), "\n".join(map(" ".join, rows.split())))


@pytest.mark.parametrize("name", ["cave", "masyu", "slitherlink", "fillomino", "hashi", "akari"])
def test_what_is_forced_is_what_every_solution_has(name):
    genre = find_genre(name)
    whole = read_example(genre, genre.examples[0])
    places = clue_places(whole)
    looser = (keeping(whole, places[dropped:]) for dropped in range(1, len(places) + 1))
    puzzle = next(each for each in looser if prove(each).verdict is Verdict.MULTIPLE)
    first, *others = solutions(puzzle)
    found = forced(puzzle, first)
    assert found.is_all
    assert all(first[cell] == other[cell] for other in others for cell in found.cells)
    assert {*found.marks} == {*forced(puzzle, others[-1]).marks}
    opening = explain(puzzle, first, until=found.marks)
    assert {*opening.before(len(opening.steps))} >= {*found.marks}


@pytest.mark.parametrize(
    ("genre", "rows"),
    [
        ("cave", "....... .3..5.. ....... ..4.7.. ....... ..6..4. ......."),
        ("masyu", "b...... ...w... ....... .w...w. ....... ...w... ......b"),
        ("yajilin", "...... ...... ...... ...... ...... ......"),
        ("sudoku", "1..... ....3. ...... ...... .4.... .....2"),
    ],
)
def test_finishing_keeps_the_clues_and_their_symmetry(genre, rows):
    puzzle = draft(genre, rows)
    change = finish(puzzle)
    assert change.keys().isdisjoint(puzzle.clues)
    last = puzzle.grid.rows - 1
    assert {(last - row, last - col) for row, col in change} == change.keys()
    assert prove(with_clues(puzzle, change)).verdict is Verdict.UNIQUE


@pytest.mark.parametrize("genre", ["cave", "slitherlink", "sudoku"])
def test_finishing_keeps_to_a_layout(genre):
    puzzle = draft(genre, ".?.?.. ....?. ..?..? ?..?.. .?.... ..?.?.")
    done = with_clues(puzzle, finish(puzzle))
    assert every_clue(done).keys() == puzzle.clues.keys()
    assert "?" not in map(str, done.clues.values())
    assert prove(done).verdict is Verdict.UNIQUE
