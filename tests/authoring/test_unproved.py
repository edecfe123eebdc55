"""`genre: other`: the shape of a typed key, and a key from the solution in a link."""

from dataclasses import replace

import pytest

from bot.authoring.printouts.booklet import make_booklet
from bot.authoring.problems import InputError
from bot.authoring.proving.unproved import CARRIED, UNPROVED, freeze_pictured
from bot.authoring.reading.contest_file import read_lone_puzzle
from bot.authoring.reading.typed_fields import puzzle_as_fields
from bot.authoring.reading.web_links import players_links, text_in_file
from bot.core.answers import judge
from bot.core.storage import json_columns
from genres.kit.links.carried import solution_in
from genres.kit.links.sudokupad.packing import unpack
from tests.authoring.files import picture
from tests.genres.kit.links.helpers import Sketch, checked, pad_link

GRID = Sketch(4, 4)
SHADED = checked(GRID, shaded=[GRID.at(*at) for at in ((0, 0), (1, 0), (1, 2), (2, 1), (2, 2))])
SUDOKU = {"size": 4, "grid": [[{}] * 4] * 4, "solution": "1234341221434321"}


def frozen(**fields):
    draft = read_lone_puzzle({"genre": "other", "url": "https://example.org/a", **fields})
    return freeze_pictured(draft, draft.body)


def verdicts(sheet, *entries):
    key = json_columns.load(type(sheet), json_columns.dump(sheet)).key
    return [judge(key, entry)[0] for entry in entries]


@pytest.mark.parametrize(
    ("answer", "stated", "correct", "wrong", "free"),
    [
        (
            "123,456",
            "2 parts of 3 digits",
            "123 456",
            "123,465",
            ["123,45", "123", "123456", "12o,456"],
        ),
        ("CAVE,LOOPS", "2 parts of 4 and 5 letters", "cave; loops", "cave,lamps", ["loops,cave"]),
        (["A,BC", "BC,A"], "2 parts of letters", "bc,a", "abc,d", ["abc"]),
        ("12 3A", "4 characters, not counting spaces", "12,3a", "1 23a", ["123"]),
    ],
)
def test_an_entry_of_another_shape_is_free(answer, stated, correct, wrong, free):
    sheet = frozen(answer=answer).sheet
    assert stated in sheet.how_to_answer
    assert verdicts(sheet, correct, wrong, *free) == [
        "correct",
        "wrong",
        *["malformed"] * len(free),
    ]


def test_a_secret_shape_stays_secret_through_an_edit():
    sheet = frozen(**puzzle_as_fields(frozen(answer="123,456", shape="secret").sheet)).sheet
    assert sheet.how_to_answer == sheet.instruction
    assert verdicts(sheet, "123") == ["wrong"]


def test_a_key_of_another_shape_that_is_accepted_later_can_be_sent():
    key = frozen(answer="123").sheet.key
    assert judge(replace(key, accepted=("123", "12,34")), "12,34")[0] == "correct"


def test_the_key_comes_from_the_link_and_players_get_only_its_lines():
    made = frozen(url=SHADED, key={"rows": [2, 3]})
    assert made.warnings == (UNPROVED, CARRIED)
    assert not made.sheet.proved
    assert made.pictures.solution
    assert "A (row 2) and B (row 3)" in made.sheet.instruction
    assert verdicts(made.sheet, "B: 2 A: 1 1", "11,1", "11") == ["correct", "wrong", "malformed"]
    assert solution_in(made.sheet.links["web"]) is None
    assert made.sheet.links != frozen(url=SHADED, answer="1").sheet.links


def test_lines_are_chosen_that_are_neither_given_nor_blank():
    given = [[{"value": n, "given": True} for n in (3, 4, 1, 2)]]
    sheet = frozen(url=pad_link(SUDOKU | {"grid": [[{}] * 4, *given, [{}] * 4, [{}] * 4]})).sheet
    assert sheet.key.canonical.startswith("1234,")
    assert verdicts(sheet, sheet.key.canonical + "1") == ["malformed"]
    assert "row 4" not in frozen(url=SHADED).sheet.instruction


@pytest.mark.parametrize("fields", [{}, {"answer": "abc"}])
def test_an_edit_keeps_the_key_and_the_fingerprint(fields):
    sheet = frozen(url=SHADED, **fields).sheet
    assert frozen(**puzzle_as_fields(sheet)).sheet == sheet


@pytest.mark.parametrize(
    ("fields", "cure"),
    [
        ({"url": GRID.url}, "holds none; give the `answer`"),
        ({"url": checked(GRID, lines=[f"{GRID.at(0, 0)},{GRID.at(0, 1)},1"])}, "unfinished"),
        ({"url": SHADED, "key": {"rows": 2}, "answer": "2"}, "solution gives 11"),
        ({"url": pad_link(SUDOKU | {"foglight": ["R1C1"]}), "answer": "1"}, "fog"),
        ({"url": SHADED.partition("&a=")[0][:-30], "answer": "1"}, "text file"),
    ],
)
def test_a_link_that_cannot_serve_is_refused(fields, cure):
    with pytest.raises(InputError, match=cure):
        frozen(**fields)


def test_pencil_marks_reach_players_only_on_the_setters_word():
    url = pad_link(SUDOKU | {"grid": [[{"centerPencilMarks": [1]}] * 4] * 4})
    removed, kept = frozen(url=url), frozen(url=url, pencil_marks=True)
    assert "`pencil_marks: true`" in removed.warnings[-1]
    assert unpack(removed.sheet.links["web"]).data["grid"][0][0] == {}
    assert unpack(kept.sheet.links["web"]).data["grid"][0][0] == {"centerPencilMarks": [1]}


def test_a_link_that_a_release_stored_loses_its_solution():
    made = frozen(answer="1")
    old = replace(made.sheet, links={"web": SHADED}, as_set="")
    assert solution_in(players_links(old)["web"]) is None
    printed = make_booklet("Week", [replace(made, sheet=old)], solutions=False)
    assert b"m=solve" in printed
    assert b"&a=" not in printed


def test_an_example_is_a_picture_of_its_own():
    assert frozen(answer="1", example=picture()).pictures.example.startswith(b"\x89PNG")


def test_a_link_may_come_wrapped_in_a_text_file():
    assert text_in_file(f"{SHADED[:80]}\r\n{SHADED[80:]}\r\n".encode("utf-16")) == SHADED
    with pytest.raises(InputError, match="a picture"):
        text_in_file(picture())


def test_lone_shaded_cells_are_keyed_by_their_gaps_and_dark_givens_are_explained():
    url = checked(Sketch(4, 4).shade(0, 0, 4), shaded=[GRID.at(1, 1), GRID.at(2, 3)])
    instruction = frozen(url=url).sheet.instruction
    assert "unshaded cells" in instruction
    assert "dark at the start" in instruction
