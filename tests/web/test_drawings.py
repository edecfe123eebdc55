"""Each way to draw a solution is right, what can be no solution is free, and the rest is wrong."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from bot.authoring.proving.freezing import board_of
from bot.core import grids
from bot.core.answers import MalformedError
from bot.core.drawings import IncompleteError, read_grid, read_solution
from genres import every_genre
from genres.kit.notation import read_fields
from tests.web.venue import example

FIRST = json.loads((Path(__file__).parents[1] / "fixtures/first-boards.json").read_bytes())
"""As 2c43965 stored them, with the entry that it took as right."""
WALLED = {"grid": "3 . .\n. . .\n. 4 2", "walls": "R1C1-R2C1 R1C2-R2C2 R1C3-R2C3"}
NAMES = [*every_genre(), "fillomino with walls", *(f"stored {name}" for name in FIRST)]


@cache
def case(name):
    """The layout, the marks of the solution, and the right entry."""
    if name.startswith("stored "):
        board, entry, marks = FIRST[name.removeprefix("stored ")].values()
        return grids.layout_of(board), {int(spot): text for spot, text in marks.items()}, entry
    if name == "fillomino with walls":
        puzzle = read_fields(every_genre()["fillomino"], WALLED)
        board, entry = board_of(puzzle, dict(zip(puzzle.grid.cells, "333442442", strict=True)))
        return grids.layout_of(board), case(f"stored {name}")[1], entry
    proved, marks = example(name)
    return grids.layout_of(proved.sheet.board), marks, proved.sheet.key.grid


def verdict(name, marks):
    layout, _, right = case(name)
    try:
        return "right" if right in grids.grids_in(read_grid(layout, marks)) else "wrong"
    except MalformedError:
        return "free"


def some(dice, spots, text):
    share = dice.random()
    return {spot: text for spot in sorted(spots) if dice.random() < share}


def styles(layout, marks, dice):
    """Whole drawings of a solution, by the name of their style."""
    empty, unlined = layout.free - marks.keys(), layout.sides - marks.keys()
    yield "plain", marks
    if layout.sizes:
        whole = layout.fixed | marks
        borders = {s for s in layout.sides if len({whole[c] for c in layout.beside(s)}) > 1}
        drawn = dict.fromkeys(borders - layout.walls, "1")
        yield "borders", drawn
        yield "borders and numbers", drawn | {c: marks[c] for c in some(dice, marks, "")}
        yield "joins", dict.fromkeys(layout.sides - borders, ".")
        return
    yield "with notes", marks | some(dice, empty | unlined, ".")
    if layout.lines == "borders":
        yield "joins", dict.fromkeys(unlined, ".")
        yield "joins that just reach", spanning(layout, unlined, dice)
        if layout.seeds:
            yield "joins and borders", dict.fromkeys(unlined, ".") | some(dice, marks, "1")
    elif layout.lines in ("loop", "outline"):
        yield "crosses", dict.fromkeys(unlined, ".")
        if layout.signs:
            lines = {spot: text for spot, text in marks.items() if spot in layout.sides}
            yield "only the line", lines
            yield "shading under the line", marks | some(dice, empty, "#")
        if layout.stand_in:
            outside = outside_of(layout, marks)
            yield "shading", dict.fromkeys(outside, "#") | some(dice, marks, "1")
            yield "dots", dict.fromkeys(layout.free - outside, ".")
    elif layout.rooms:
        yield "circles", marks | some(dice, marks, layout.stand_in.text)
        yield "crosses", dict.fromkeys(empty, ".")
        firsts = (min(cells) for room in layout.rooms if (cells := room & marks.keys()))
        yield (
            "crosses and a number a room",
            dict.fromkeys(empty, ".") | {c: marks[c] for c in firsts},
        )
    elif layout.lines == "none" and len(layout.texts | {"."}) == 2:
        yield "dots", {cell: "." for cell in layout.free if marks.get(cell, ".") == "."}
        if not layout.full:
            yield (
                "dots and some signs",
                dict.fromkeys(empty, ".") | {cell: marks[cell] for cell in some(dice, marks, "")},
            )
        if layout.full:
            for whole in sorted(layout.texts):
                kept = some(dice, marks, "").keys() | {c for c in marks if marks[c] == whole}
                yield f"every {whole} and some others", {cell: marks[cell] for cell in kept}
        yield "no dots", {cell: text for cell, text in marks.items() if text != "."}


def spanning(layout, sides, dice):
    home, joins = {cell: {cell} for cell in layout.cells}, {}
    for side in dice.sample(sorted(sides), len(sides)):
        one, other = (home[cell] for cell in layout.beside(side))
        if one is not other:
            joins[side] = "."
            home |= dict.fromkeys(one | other, one | other)
    return joins


def outside_of(layout, lines):
    def crossed(cell):
        return sum(side in lines for side in range(cell - cell % layout.width, cell))

    return {cell for cell in layout.cells if crossed(cell) % 2 == 0}


@pytest.mark.parametrize("name", NAMES)
def test_a_solution_is_right_in_every_style(name):
    layout, marks, _ = case(name)
    for seed in range(8):
        for style, drawn in styles(layout, marks, random.Random(seed)):
            assert verdict(name, drawn) == "right", (style, seed)


@pytest.mark.parametrize("name", NAMES)
def test_one_note_is_free_wherever_it_is(name):
    layout = case(name)[0]
    assert {verdict(name, {spot: "."}) for spot in layout.free | layout.sides} == {"free"}


@pytest.mark.parametrize("name", NAMES)
def test_a_line_more_or_less_is_free_where_no_solution_could_have_it(name):
    layout, marks, _ = case(name)
    if layout.lines in ("loop", "outline", "rays"):
        for side in layout.sides:
            if not layout.meets.keys() >= set(layout.ends(side)):  # Else it may be a whole line.
                assert verdict(name, marks | {side: "." if side in marks else "1"}) == "free"


@pytest.mark.parametrize("name", FIRST)
def test_an_entry_that_was_stored_as_right_is_still_the_right_one(name):
    assert case(name)[2] == case(f"stored {name}")[2]


def drawn(layout, *paths):
    """Lines through these places, in cells from the top left corner."""
    spots = [[round(2 * y * layout.width + 2 * x) for x, y in path] for path in paths]
    return {(a + b) // 2: "1" for path in spots for a, b in pairwise(path)}


def square(x, y):
    return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)


@pytest.mark.parametrize(("name", "at"), [("slitherlink", 0), ("masyu", 0.5)])
def test_a_four_way_junction_is_free_and_a_whole_loop_is_not(name, at):
    layout = case(name)[0]
    assert verdict(name, drawn(layout, square(at, at))) == "wrong"
    with pytest.raises(IncompleteError, match="fork") as caught:
        read_grid(layout, drawn(layout, square(at, at), square(at + 1, at + 1)))
    assert caught.value.spots == [round((2 * at + 2) * (layout.width + 1))]


def test_a_ray_that_bends_is_free_though_it_fills_the_grid():
    clue = 6
    layout = replace(case("four-winds")[0], rows=2, cols=2, fixed={clue: "."})
    with pytest.raises(IncompleteError, match="straight"):
        read_grid(layout, drawn(layout, square(0.5, 0.5)[:4]))


def test_a_border_that_dangles_is_free_in_a_grid_that_is_otherwise_right():
    layout, marks, _ = case("shikaku")
    within = [side for side in layout.sides - marks.keys() if not splits(layout, marks, side)]
    assert within
    for side in within:
        with pytest.raises(IncompleteError, match="does not divide") as caught:
            read_grid(layout, marks | {side: "1"})
        assert caught.value.spots == [side]


def splits(layout, lines, side):
    pieces = layout.pieces(layout.cells, lambda each: each != side and each not in lines)
    return not any(set(layout.beside(side)) <= set(piece) for piece in pieces)


def test_a_bridge_that_stops_short_is_free():
    layout, marks, _ = case("hashi")
    over_water = next(side for side in marks if layout.free.intersection(layout.beside(side)))
    assert verdict("hashi", marks | {over_water: "."}) == "free"


def test_dots_that_leave_another_shading_are_wrong():
    layout, marks, _ = case("cave")
    dots = dict.fromkeys(layout.free - marks.keys(), ".")
    assert {verdict("cave", dots | {cell: "."}) for cell in marks} == {"wrong"}


def test_many_dots_are_free_where_the_rest_could_not_be_the_shading():
    free = sorted(case("hitori")[0].free)
    assert verdict("hitori", dict.fromkeys(free[: len(free) // 2], ".")) == "free"


def test_stones_that_neither_colour_settles_are_wrong_and_no_free_check():
    _, marks, _ = case("yin-yang")
    one_of_each = {text: cell for cell, text in marks.items()}.values()
    assert verdict("yin-yang", {c: marks[c] for c in marks.keys() - one_of_each}) == "wrong"
    assert verdict("yin-yang", {c: marks[c] for c in one_of_each}) == "free"


def test_a_doppelblock_that_lacks_a_number_is_free():
    marks = case("doppelblock")[1]
    assert verdict("doppelblock", marks | {min(marks): "."}) == "free"


def test_a_second_layer_is_read_beside_dots_and_must_have_its_count():
    plain, marks, _ = case("cave")
    layout = replace(plain, upper=case("star-battle")[0].signs[0], upper_total=1)
    dots, shaded = dict.fromkeys(layout.free - marks.keys(), "."), min(marks)
    right = read_solution(layout, marks | {shaded: "#*"})
    assert right in grids.grids_in(read_grid(layout, dots | {shaded: "#*"}))
    with pytest.raises(IncompleteError, match="0 cells have a star, and the rules ask for 1"):
        read_grid(layout, marks)


def test_a_path_has_its_ends_where_the_pad_says():
    layout = replace(case("masyu")[0], rows=1, cols=3, meets={8: {1}, 12: {1}})
    assert read_grid(layout, {9: "1", 11: "1"})
    with pytest.raises(IncompleteError, match="loose end"):
        read_grid(layout, {9: "1"})


def test_a_second_layer_counts_on_given_cells_too_and_a_hole_takes_nothing():
    plain, marks, right = case("sudoku")
    layout = replace(plain, upper=case("star-battle")[0].signs[0])
    free, given = min(marks), min(layout.fixed)
    starred = [marks, marks | {free: marks[free] + "*"}, marks | {given: "*"}]
    entries = [read_grid(layout, each) for each in starred]
    assert (entries[0], len(set(entries))) == (right, 3)
    assert [read_solution(layout, each) for each in starred] == entries
    holed = replace(plain, holes=frozenset([free]))
    assert read_grid(holed, {spot: text for spot, text in marks.items() if spot != free})
    with pytest.raises(MalformedError, match="cannot take"):
        read_grid(holed, marks)
