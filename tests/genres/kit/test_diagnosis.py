from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from genres import all_genres
from genres.kit.notation import read_example
from genres.kit.sat.search import GaveUpError
from genres.kit.solving import diagnosis
from genres.kit.solving.budget import Budget
from genres.kit.solving.diagnosis import conflict, suggest_clues, unsettled
from genres.kit.solving.loosening import keeping
from genres.kit.solving.outside_clues import with_clues
from genres.kit.solving.proof import Verdict, prove, solutions
from tests.genres.kit.solved import example, typed

clued_genres = pytest.mark.parametrize(
    "name",
    [
        g.name
        for g in all_genres()
        if g.true_clues and not g.same_as and read_example(g, g.examples[0]).clues
    ],
)


def spoilt(name, verdict, count=3):
    """The genre's example with a clue or two lost, moved or miscopied."""
    puzzle, _ = example(name)
    rng, found = Random(name), []
    for _ in range(200):
        clues = dict(puzzle.clues)
        for _ in range(rng.randint(1, min(2, len(clues)))):
            cell = rng.choice(list(clues))
            if rng.random() < 0.6:
                clues[rng.choice(puzzle.grid.cells)] = clues[cell]
            if rng.random() < 0.7:
                del clues[cell]
        tried = replace(puzzle, clues=dict(sorted(clues.items())))
        valid = not puzzle.genre.validate(tried)
        if valid and prove(tried).verdict is verdict:
            found.append(tried)
            if len(found) == count:
                break
    if not found and verdict is Verdict.MULTIPLE:
        found.append(keeping(puzzle, []))
    assert found
    return found


def with_suggestion(puzzle):
    suggestion = suggest_clues(puzzle)
    return suggestion, with_clues(puzzle, dict(suggestion))


@clued_genres
def test_unsettled_cells_are_those_where_solutions_differ(name):
    for puzzle in spoilt(name, Verdict.MULTIPLE):
        listed = list(islice(solutions(puzzle), 100))
        differing = {c for grid in listed for c in puzzle.genre.form.differences(listed[0], grid)}
        found = unsettled(puzzle)
        assert found
        if len(listed) < 100:
            assert found <= differing
        if not puzzle.genre.form.by_borders:
            assert found >= differing


@clued_genres
def test_suggested_clues_make_the_puzzle_unique(name):
    mended = [with_suggestion(puzzle) for puzzle in spoilt(name, Verdict.MULTIPLE)]
    assert any(suggestion for suggestion, _ in mended)
    for suggestion, puzzle in mended:
        assert (prove(puzzle).verdict is Verdict.UNIQUE) == bool(suggestion)


@clued_genres
def test_a_conflict_is_impossible_and_has_no_clue_to_spare(name):
    for puzzle in spoilt(name, Verdict.NONE):
        cells = set(conflict(puzzle))
        assert prove(keeping(puzzle, cells)).verdict is Verdict.NONE
        if prove(keeping(puzzle, [])).verdict is not Verdict.NONE:
            assert all(prove(keeping(puzzle, cells - {cell})).solutions for cell in cells)


def test_one_clue_is_suggested_where_one_will_do():
    puzzle = typed("sudoku", ". . 3 4 / 3 4 1 2 / . . 4 3 / 4 3 2 1")
    assert unsettled(puzzle) == {(0, 0), (0, 1), (2, 0), (2, 1)}
    assert len(suggest_clues(puzzle)) == 1


def test_a_blank_grid_gets_several_clues():
    suggestion, mended = with_suggestion(typed("sudoku", ". . . . / " * 4))
    assert len(suggestion) >= 4
    assert prove(mended).verdict is Verdict.UNIQUE


def test_a_number_that_takes_over_a_line_lowers_the_old_one():
    puzzle = typed("four-winds", "1 . / . 1")
    suggestion, mended = with_suggestion(puzzle)
    assert [cell in puzzle.clues for cell, _ in suggestion].count(True) == 1
    assert prove(mended).verdict is Verdict.UNIQUE


def test_a_puzzle_that_is_not_ambiguous_needs_nothing():
    for puzzle in (example("cave")[0], typed("cave", "1 . 1")):
        assert unsettled(puzzle) == set()
        assert suggest_clues(puzzle) == []


def test_clues_that_clash_by_their_places_alone_are_named():
    assert conflict(typed("nurikabe", "2 2 . . / . . . . / . . . 3")) == [(0, 0), (0, 1)]


def test_regions_that_clash_are_named():
    puzzle = typed(
        "star-battle", None, "a b c c c / c c c c c / d d d d d / d d e e e / e e e e e", stars=1
    )
    assert conflict(puzzle) == [(0, 0), (0, 1)]


def test_with_no_work_allowed_nothing_untrue_is_said(monkeypatch):
    monkeypatch.setattr(diagnosis, "Budget", lambda: Budget(0))
    impossible, ambiguous = typed("cave", "1 . 1 . 2"), typed("cave", ". 2 .")
    assert conflict(impossible) == list(impossible.clues)
    assert unsettled(ambiguous) == set()
    assert suggest_clues(ambiguous) == []
    with pytest.raises(GaveUpError):
        Budget(0).solutions(ambiguous, 1)
