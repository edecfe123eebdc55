"""Links and grids as setters write them, from the file's fields to what is stored."""

import pytest

from bot.authoring.problems import InputError
from bot.authoring.reading.contest_file import read_contest, read_lone_puzzle
from bot.authoring.reading.export import as_yaml, fields_of_link
from bot.authoring.reading.uploads import Upload
from genres.kit.notation import puzzle_fields
from tests.genres.kit.links.helpers import Sketch

WALLED = "https://puzz.link/p?fillomino/3/3/15g55j0g1g"
WOBBLY = Sketch(title="Wobbly Cave", rules="Have fun!").number(0, 0, 3).url


def clues_in(text):
    contest = read_contest(Upload("week.yaml", text.encode()), "UTC", to_play=False)
    return contest.puzzles[0].body


def test_a_doubt_quotes_the_words_and_costs_one_field():
    with pytest.raises(InputError, match=r"line 1.*“Wobbly Cave”.*add `plain: true`"):
        clues_in(f"url: {WOBBLY}")
    assert clues_in(f"url: {WOBBLY}\nplain: true").link_text == "Wobbly Cave\nHave fun!"


def test_a_label_of_several_words_survives_a_file():
    marks = "arrows: [{R1C1 R1C2: R1C1 R2C1}]\nquadruples: [{1 2: R2C2 R2C3 R3C2 R3C3}]"
    fields = puzzle_fields(clues_in(f"genre: sudoku\ngrid: {'.' * 16}\n{marks}").puzzle)
    assert fields["arrows"] == [{"R1C1 R1C2": "R1C1 R2C1"}]
    assert puzzle_fields(clues_in(as_yaml(fields)).puzzle) == fields


def test_a_doubt_costs_one_flag_on_import():
    with pytest.raises(InputError, match="add --plain"):
        fields_of_link(WOBBLY, {})
    assert fields_of_link(WOBBLY, {"plain": "true"})["genre"] == "cave"


def test_walls_pass_from_a_link_to_a_file_and_into_the_fingerprint():
    linked, text = clues_in(f"url: {WALLED}"), as_yaml(fields_of_link(WALLED, {}))
    assert linked.puzzle.parts["walls"]
    assert clues_in(text).puzzle == linked.puzzle
    assert clues_in(text.partition("walls:")[0]).fingerprint != linked.fingerprint


def test_walls_may_be_a_list():
    found = clues_in("genre: fillomino\ngrid: . . .\nwalls: [R1C1-R1C2, R1C2-R1C3]")
    assert len(found.puzzle.parts["walls"]) == 2


def test_saved_text_may_stand_for_a_grid():
    found = read_lone_puzzle({"genre": "nurikabe", "grid": "pzprv3\nnurikabe\n1\n3\n2 + #\n"}).body
    assert found.puzzle == clues_in("genre: nurikabe\ngrid: 2 . .").puzzle


def test_a_file_names_its_variants_in_any_order_and_they_join_the_fingerprint():
    plain, one, both, swapped = (
        clues_in(f"genre: cave\ngrid: 2 . .\nvariants: {names}")
        for names in (
            "[]",
            "no-shaded-2x2",
            "[no-shaded-2x2, no-unshaded-2x2]",
            "no-unshaded-2x2, no-shaded-2x2",
        )
    )
    assert both.puzzle == swapped.puzzle
    assert len({clues.fingerprint for clues in (plain, one, both)}) == 3
    assert clues_in(as_yaml(puzzle_fields(both.puzzle))).puzzle == both.puzzle


def test_a_variant_that_does_not_fit_is_refused():
    with pytest.raises(InputError, match="not a variant of Masyu"):
        clues_in("genre: masyu\ngrid: w . .\nvariants: [no-shaded-2x2]")
