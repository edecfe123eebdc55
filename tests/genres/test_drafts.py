"""What an unfinished puzzle forces, and finishing it."""

import re
from collections import Counter
from itertools import islice

import pytest

from genres import find_genre
from genres.kit.explaining.forcing import forced
from genres.kit.explaining.formula import Formula
from genres.kit.explaining.walk import explain
from genres.kit.finishing import search
from genres.kit.finishing.draft import Draft, pieces_of
from genres.kit.finishing.search import finish
from genres.kit.notation import puzzle_fields, read_example, read_puzzle
from genres.kit.solving.loosening import clue_places, keeping
from genres.kit.solving.proof import Verdict, prove
from tests.genres.cases import SCALE, all_cases


def draft(genre, rows):
    return read_puzzle(find_genre(genre), "\n".join(map(" ".join, rows.split())))


SOME = [cases for cases in all_cases() if "sudoku" not in cases.name][::9]


@pytest.mark.parametrize("cases", all_cases() if SCALE > 1 else SOME, ids=lambda cases: cases.name)
def test_what_is_forced_is_so_by_exhaustive_search(cases):
    puzzles = cases.random_puzzles(cases.rounds * SCALE)
    ambiguous = (each for each in puzzles if prove(each).verdict is Verdict.MULTIPLE)
    for puzzle in islice(ambiguous, SCALE):
        first, *others = cases.search(puzzle)
        found = forced(puzzle, first)
        for other in others[:: 1 + len(others) // (3 * SCALE)]:
            facts = Formula(puzzle, other).facts
            assert {*found.marks} <= {*map(facts.of.get, facts.truths)}, puzzle_fields(puzzle)
        differing = {c for other in others for c in puzzle.form.differences(first, other)}
        assert differing.isdisjoint(found.cells), puzzle_fields(puzzle)
        opening = explain(puzzle, first, until=found.marks)
        assert found.is_all
        assert {*opening.before(len(opening.steps))} >= {*found.marks}


def finished(puzzle, marked=()):
    """Proved, and with all that the setter gave."""
    done = finish(Draft(puzzle, marked)).puzzle
    assert prove(done).verdict is Verdict.UNIQUE
    after = pieces_of(done)
    for slot, piece in pieces_of(puzzle).items():
        assert after[slot] == piece or piece.is_blank or "?" in str(piece.clue)
    return done


def half_turn(row, col):
    return 6 - row, 6 - col


@pytest.mark.parametrize(
    ("genre", "rows", "move"),
    [
        ("cave", "....... .3..5.. ....... ..4.7.. ....... ..6..4. .......", half_turn),
        ("masyu", "b...... ...w... ....... .w...w. ....... ...w... ......b", half_turn),
        ("nurikabe", ".2..... ....... .....3. ....... .4..... ....... .....2.", half_turn),
        ("akari", "....... .1..... ....... ....... ....... .....#. .......", half_turn),
        ("slitherlink", ".3... ....2 ..... 1.... ...3.", lambda row, col: (col, 4 - row)),
        ("slitherlink", ".3.2. ..... ..... ..... .....", lambda row, col: (row, 4 - col)),
        ("sudoku", ".1.... 2..... ...... ...... ...... ......", lambda row, col: (col, row)),
        ("yajilin", "...... ...... ...... ...... ...... ......", lambda r, c: (5 - r, 5 - c)),
    ],
)
def test_finishing_keeps_the_clues_and_their_symmetry(genre, rows, move):
    places = finished(draft(genre, rows)).clues.keys()
    assert {move(*place) for place in places} == places


@pytest.mark.parametrize("genre", ["cave", "slitherlink", "sudoku"])
def test_finishing_keeps_to_a_layout(genre):
    puzzle = draft(genre, ".?.?.. ....?. ..?..? ?..?.. .?.... ..?.?.")
    done = finished(puzzle)
    assert done.clues.keys() == puzzle.clues.keys()
    assert "?" not in map(str, done.clues.values())


def test_a_layout_that_is_too_small_gets_no_clue_elsewhere(monkeypatch):
    monkeypatch.setattr(search, "_ALLOWANCE", 500_000)
    found = finish(Draft(draft("sudoku", "?... .... .... ...?")))
    assert (found.puzzle, bool(found.doubt)) == (None, True)


@pytest.mark.parametrize(
    "name",
    [
        *("coral", "creek", "slant", "kakurasu", "kakuro", "thermometers", "mid-loop"),
        *("futoshiki", "tomtom", "japanese-sums", "skyscrapers", "compass", "nurimaze"),
    ],
)
def test_clues_of_every_sort_are_added(name):
    genre = find_genre(name)
    whole = read_example(genre, genre.examples[0])
    places = sorted(clue_places(whole), key=lambda place: str(whole.clues.get(place)) not in "sg")
    looser = (keeping(whole, places[:kept]) for kept in range(len(places), -1, -1))
    puzzle = next(each for each in looser if prove(each).verdict is Verdict.MULTIPLE)
    assert len(pieces_of(finished(puzzle))) > len(pieces_of(puzzle))


def test_open_lengths_are_filled_in_and_the_others_kept():
    sides = {"top": "? 1,? ? 2", "left": "?,? ? ? 2"}
    puzzle = read_puzzle(find_genre("nonogram"), None, parts={"outside": sides})
    lines = puzzle_fields(finished(puzzle))["outside"]
    assert re.fullmatch(r"\d 1,\d \d 2/\d,\d \d \d 2", "{top}/{left}".format(**lines))


def test_lines_are_added_with_both_their_ends():
    done = finished(draft("numberlink", "1.... ..... .2... ..... ..2.1"))
    assert {*Counter(done.clues.values()).values()} == {2}


def test_cages_with_no_number_are_a_layout():
    cells = "R1C1 R1C2", "R2C1 R2C2 R3C1", "R1C3 R2C3", "R3C2 R3C3"
    cages = [{"clue": "?", "cells": own} for own in cells]
    done = finished(read_puzzle(find_genre("tomtom"), None, parts={"cages": cages}))
    assert (done.clues, all(cage.total for cage in done.parts["cages"].values())) == ({}, True)


def test_regions_alone_leave_nothing_to_add():
    puzzle = read_puzzle(find_genre("norinori"), None, "a a a\na a a")
    found = finish(Draft(puzzle))
    assert (found.puzzle, found.had_room) == (None, False)
