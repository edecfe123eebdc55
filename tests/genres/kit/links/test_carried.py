"""A solution is read from each place where a link keeps one, and players get none of them."""

import json
from random import Random

import pytest

from genres.kit.keys import Marks
from genres.kit.links import LinkError
from genres.kit.links.carried import players_link, solution_in
from genres.kit.links.penpa.contents import stamps_of
from genres.kit.links.penpa.document import read_document
from genres.kit.links.penpa.packing import unpack as penpa_lines
from genres.kit.links.sudokupad.lzstring import compress, decompress
from genres.kit.links.sudokupad.packing import unpack
from genres.kit.notation import text_rows
from tests.genres.kit.links.helpers import Sketch, checked, pad_link

S = Sketch()
LOOP = [(S.at(0, 0), S.at(0, 1)), (S.at(0, 1), S.at(1, 1)), (S.at(1, 0), S.at(1, 1))]
LOOP += [(S.at(0, 0), S.at(1, 0))]
BOX = [((0, 1), (0, 2)), ((0, 1), (1, 1)), ((1, 1), (1, 2)), ((0, 2), (1, 2))]
BOX = [(S.corner(*one), S.corner(*other)) for one, other in BOX]
CUT = [(S.corner(0, 1), S.corner(1, 1)), (S.corner(1, 1), S.corner(2, 1))]


def solved(url):
    found = solution_in(url)
    return found and " / ".join(text_rows(found.grid, found.solution))


def drawn(pairs):
    return [f"{one},{other},1" for one, other in pairs]


def answered(**layers):
    sketch = Sketch()
    sketch.lines[4] = json.dumps(layers)
    return sketch.url


@pytest.mark.parametrize(
    ("url", "solution"),
    [
        (checked(S, shaded=[S.at(0, 1)]), ". # . / . . ."),
        (checked(S, shaded=[[S.at(0, 1), 1]]), ". # . / . . ."),
        (checked(Sketch(view="90,1,1"), shaded=[S.at(0, 0)]), ". # / . . / . ."),
        (checked(S, lines=drawn(LOOP), shaded=[S.at(0, 2)]), "se sw # / ne nw ."),
        (checked(S, edges=drawn(BOX)), ". # . / . . ."),
        (checked(S, edges=drawn(CUT)), "1 2 2 / 1 2 2"),
        (checked(Sketch().line((1, 1), (2, 1)), edges=drawn(CUT[:1])), "1 2 2 / 1 2 2"),
        (checked(Sketch().number(0, 0, 7), numbers=[f"{S.at(1, 2)},12"]), "7 . . / . . 12"),
        (checked(S, symbols=[f"{S.at(1, 0)},1E"]), ". . . / * . ."),
        (answered(surface={S.at(0, 0): 1, S.at(0, 1): 2}), "# . . / . . ."),
        (answered(number={S.at(0, 0): ["3", 2, "1"], S.at(0, 1): ["4", 1, "1"]}), "3 . . / . . ."),
        (answered(line={f"{a},{b}": 3 for a, b in LOOP}), "se sw . / ne nw ."),
        (answered(surface={S.at(0, 0): 2}), None),
        (S.url, None),
        ("https://example.org/?p=123456789012345", None),
    ],
)
def test_a_penpa_solution_is_read_in_its_form(url, solution):
    assert solved(url) == solution
    assert solved(players_link(url)) is None


def test_any_list_of_an_or_check_is_enough():
    sketch = Sketch()
    sketch.header += ",OFF,true"
    sketch.lines[16] = json.dumps({"sol_or_star": True, "sol_or_circle": True, "sol_or_tri": False})
    assert solved(checked(sketch, [["1"], [str(S.at(0, 2))]])) == ". . * / . . ."
    assert penpa_lines(players_link(sketch.url).partition("&p=")[2])[0].endswith(",OFF,false")


@pytest.mark.parametrize(
    "url",
    [
        checked(S, lines=drawn(LOOP[:3])),
        checked(S, lines=drawn(LOOP), shaded=[S.at(0, 0)]),
        checked(S, edges=drawn(CUT[:1])),
        checked(S, shaded=[S.at(-1, 0)]),
        checked(S, shaded=[S.at(0, 0)], numbers=[f"{S.at(1, 2)},1"]),
        checked(S, numbers=[f"{S.at(1, 2)},A"]),
        checked(S, [[], 7]),
        checked(S, shaded=[S.at(0, 0)])[:-6],
    ],
)
def test_marks_of_no_known_form_give_no_solution(url):
    with pytest.raises(LinkError):
        solution_in(url)


def test_players_get_the_drawing_and_nothing_else():
    sketch, history = Sketch(grid="hex").number(0, 0, 3), {"command_replay": {"__a": ["s3cret"]}}
    sketch.layers |= history | {"command_undo": ["s3cret"], "command_redo": ["s3cret"]}
    tools = {"grid": ["1", "2", "1"], "pu_a": {"edit_mode": "surface", "surface": ["", 1]}}
    sketch.lines |= dict.fromkeys((4, 7, 8, 15, 16, 18), '{"s3cret": 1}')
    sketch.lines |= {2: json.dumps(tools), 14: json.dumps(history)}
    address, _, packed = players_link(f"{sketch.url}&a=s3cret&r=s3cret&q=s3cret").partition("&p=")
    lines = penpa_lines(packed)
    assert address.endswith("#m=solve")
    assert "s3cret" not in "".join([packed, *lines])
    assert lines[2] == '["1","2","1"]~"surface"~["",1]'
    assert json.loads(lines[3]) == {"number": {str(sketch.at(0, 0)): [3, 1, "1"]}}


@pytest.mark.parametrize("view", ["0,1,1", "90,1,1", "180,-1,1", "270,1,-1"])
def test_lines_are_marked_as_seen_and_beyond_outside_clues(view):
    sketch = Sketch(3, 3, view=view)
    for row, col in (1, -1), (1, 3):
        sketch.number(row, col, 5).number(col, row, 5)
    marked = read_document(players_link(sketch.url, Marks("", (1,), (2,))).partition("&p=")[2])
    said = {stamp.value[0]: stamp.spots[0] for stamp in stamps_of(marked).values()}
    assert (said["A"], said["B"]) == ((3, -3), (-3, 5))


def test_a_saved_file_is_not_passed_on():
    with pytest.raises(LinkError, match="Export URL"):
        players_link("https://puzz.link/p?pzprv3/nurikabe/1/2/1_#_/")


GRID = [[{"value": 1, "given": True}, {}], [{}, {}]]
FILLED = [[GRID[0][0], {"value": 2}], [{"value": 2}, {"value": 1, "candidates": [1]}]]


@pytest.mark.parametrize(
    "place",
    [
        {"solution": [1, 2, 2, 1]},
        {"solution": "1,2,2,1", "successMessage": "1221"},
        {"solution": "0000", "metaData": {"solution": "1221", "msgcorrect": "1221"}},
        {"cage": [{"value": "solution: 1221"}, {"value": "msgcorrect: 1221"}]},
        {"grid": FILLED},
    ],
)
def test_an_fpuzzles_solution_is_read_and_removed(place):
    url = pad_link({"size": 2, "grid": GRID, "title": "Ré→"} | place) + "?setting-nogrid=1"
    assert solved(url) == "1 2 / 2 1"
    left = unpack(players_link(url))
    assert {n: v for n, v in left.data.items() if v} == {"size": 2, "grid": GRID, "title": "Ré→"}
    assert left.settings == ("setting-nogrid=1",)


def test_sudokupads_shorthand_is_read():
    short = r"{ce:[[{v:1},],[,]],ca:[{v:'solution: 2112'}],metadata:{solution:1221,t:'A\'s "
    url = pad_link(short + '"b"\'},o:[{ct:[0.5,-0.5],c:#0,c1:00ff00,r:t}]}', "scl")
    assert solved(url) == "1 2 / 2 1"
    left = unpack(players_link(url, Marks("", (0,)))).data
    own, label = left.pop("overlays")
    assert own == {
        "center": [0.5, -0.5],
        "color": "#000000",
        "borderColor": "#00ff00",
        "rounded": True,
    }
    assert (label["text"], label["center"]) == ("A→", [0.5, -1.5])
    cells = [[{"value": 1}, {}], [{}, {}]]
    assert left == {"cells": cells, "cages": [], "metadata": {"title": 'A\'s "b"'}}


def test_lz_string_is_the_libraries_own():
    assert compress('{"a":"aaaa→"}') == "N4IghiBc5rhJhCAvkA=="
    random = Random(1)
    for size in range(1, 200):
        text = "".join(random.choices("ab{é→🧩"[: size % 6 + 1], k=size))
        assert decompress(compress(text), 1000) == text


def test_what_unpacks_too_far_or_not_at_all_is_refused():
    with pytest.raises(OverflowError):
        decompress(compress("a" * 2000), 1000)
    with pytest.raises(LinkError, match="damaged"):
        players_link(pad_link({"grid": GRID, "solution": "1221"})[:-20])
    assert players_link("https://sudokupad.app/ctcfan") == "https://sudokupad.app/ctcfan"
