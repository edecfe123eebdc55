"""What a walkthrough says, and where it starts. test_explaining.py checks that it is sound."""

from dataclasses import replace

import pytest

from genres import every_genre, find_genre
from genres.kit.explaining.marks import WrongMarksError
from genres.kit.explaining.steps import Between, Fact, Method
from genres.kit.explaining.summary import summarise
from genres.kit.explaining.walk import explain
from genres.kit.generate.difficulty import Difficulty
from genres.kit.generate.making import generate
from genres.kit.givens.clues import Number
from genres.kit.grid import Grid
from genres.kit.notation import read_example, read_puzzle
from genres.kit.solving.proof import Verdict, prove

ARAF = find_genre("araf")
CAVE = find_genre("cave")
FILLOMINO = find_genre("fillomino")
FULL_CAVE = find_genre("full-cave")
MASYU = find_genre("masyu")
SHAKASHAKA = find_genre("shakashaka")
SUDOKU = find_genre("sudoku")
TWILIGHT_CAVE = find_genre("twilight-cave")
WINDDRAUGHTS = find_genre("winddraughts")
YIN_YANG = find_genre("yin-yang")


def solved(genre):
    puzzle = read_example(genre, genre.examples[0])
    return puzzle, prove(puzzle).solutions[0]


def test_a_count_says_which_way_it_would_fail():
    puzzle = read_puzzle(CAVE, "2 . . .")
    (first, *_) = explain(puzzle, prove(puzzle).solutions[0]).steps
    assert (first.cells, first.clues) == ({(0, 1): ".", (0, 2): "#"}, ((0, 0),))
    assert "R1C2 must be unshaded, or the 2 at R1C1 would count too few" in first.text
    assert "R1C3 must be shaded, or it would count too many" in first.text


def test_a_trial_starts_from_the_opposite_and_shows_where_it_breaks():
    steps = explain(*solved(TWILIGHT_CAVE)).steps
    trials = [step for step in steps if step.method in (Method.LOOK_AHEAD, Method.TRIAL)]
    assert trials
    for step in trials:
        assert step.trial[0] == step.facts[0].denied
        assert step.breaks
        assert "If not, " in step.text


@pytest.mark.parametrize("genre", [CAVE, SUDOKU, FILLOMINO], ids=lambda genre: genre.name)
def test_it_goes_on_from_a_players_cells(genre):
    puzzle, solution = solved(genre)
    *marked, last = (cell for cell in puzzle.grid.cells if cell not in puzzle.clues)
    walkthrough = explain(puzzle, solution, [Fact(cell, solution[cell]) for cell in marked])
    assert [cell for step in walkthrough.steps for cell in step.cells if cell == last] == [last]
    assert all(last in fact.cells for step in walkthrough.steps for fact in step.facts)


def test_wrong_marks_are_named():
    puzzle, solution = solved(MASYU)
    right, wrong = (
        Fact((0, 0), Between.LINE, True, (0, 1)),
        Fact((0, 0), Between.LINE, False, (1, 0)),
    )
    with pytest.raises(WrongMarksError) as caught:
        explain(puzzle, solution, [right, wrong], most=1)
    assert caught.value.marks == [wrong]


def test_it_cannot_finish_an_ambiguous_puzzle():
    puzzle = read_puzzle(CAVE, "2 .\n. .")
    with pytest.raises(ValueError, match="one solution"):
        explain(puzzle, prove(puzzle).solutions[0])


def test_the_clues_never_needed_can_all_go():
    puzzle, solution = solved(CAVE)
    puzzle = replace(puzzle, clues=dict(CAVE.true_clues(puzzle, solution)))
    unneeded = summarise(puzzle, explain(puzzle, solution)).unneeded
    assert unneeded
    blanked = replace(puzzle, clues={**puzzle.clues, **dict.fromkeys(unneeded, Number(None))})
    assert prove(blanked).verdict is Verdict.UNIQUE


def test_a_step_names_the_rules_that_its_own_presumes_and_does_not_quote_them():
    steps = explain(*solved(WINDDRAUGHTS)).steps
    step = next(step for step in steps if "making it a centre" in step.text)
    assert {"each white group has a centre", "an arrow points at its group's centre"} <= set(
        step.rules
    )
    assert "An arrow points" in step.why
    assert "has a centre" not in step.why


def test_nothing_is_ruled_out_of_a_cell_that_is_filled_in():
    puzzle = generate(SUDOKU, Grid(6, 6), Difficulty.HARD, 0).puzzle
    filled = set(puzzle.clues)
    for step in explain(puzzle, prove(puzzle).solutions[0]).steps:
        assert filled.isdisjoint(
            fact.cell for fact in (*step.facts, *step.premises) if not fact.holds
        )
        filled.update(step.cells)


@pytest.mark.parametrize(
    ("genre", "words"),
    [
        (WINDDRAUGHTS, "would not be the centre, as its region would turn at"),
        (ARAF, "would have no partner"),
        (SHAKASHAKA, "could neither turn square nor run straight on"),
        (YIN_YANG, "would alternate round the edge"),
    ],
    ids=["winddraughts", "araf", "shakashaka", "yin-yang"],
)
def test_a_genres_snags_say_what_would_break(genre, words):
    text = " ".join(step.text for step in explain(*solved(genre)).steps)
    assert words in text
    assert "a rule would fail" not in text


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("akari", "or one lamp would light another"),
        ("hashi", "would have too few bridges"),
        ("hitori", "would repeat in its row or column"),
        ("tents", "or a tent would have no tree of its own"),
        ("yajilin", "would count too "),
    ],
)
def test_a_condition_says_how_it_would_break(name, words):
    text = " ".join(step.text for step in explain(*solved(every_genre()[name])).steps)
    assert words in text


def test_a_trial_tells_the_shorter_ones_inside_it():
    steps = explain(*solved(FULL_CAVE)).steps
    inside = [step for step in steps if "(by trial)" in step.text]
    assert inside
    assert all(step.trial[0] == step.facts[0].denied and step.breaks for step in inside)


def test_a_rule_is_quoted_once_in_the_text_and_in_each_hint():
    steps = explain(*solved(CAVE)).steps
    counting = [step for step in steps if "A number counts" in step.why]
    assert counting[1:]
    assert [step for step in steps if "A number counts" in step.text] == counting[:1]


def test_lines_that_meet_are_named_as_one():
    ends = [((0, 1), (1, 1)), ((0, 0), (1, 0)), ((3, 3), (3, 4)), ((0, 0), (0, 1))]
    lines = [Fact(a, Between.LINE, True, b) for a, b in ends]
    said = MASYU.form.say_sides(Grid(5, 5), lines, must=False)
    assert said == "a line joins R2C1–R1C1–R1C2–R2C2 and R4C4–R4C5"
