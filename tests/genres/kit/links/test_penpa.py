import json

import pytest

from genres import find_genre
from genres.kit.declaring.forms.key import KeyKind
from genres.kit.keys import Marks
from genres.kit.links import GenreNeededError, LinkError, write_links
from genres.kit.links.penpa.packing import unpack
from genres.kit.notation import read_puzzle
from tests.genres.kit.links.helpers import PENPA, Sketch, clues, deflated, read, regions

EDGE_LEFT = [0, 0, 1, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("genre", "sketch", "grid"),
    [
        ("cave", Sketch().number(0, 0, 3).number(0, 1, " 12 ", 3, "6"), "3 12 . / . . ."),
        ("cave", Sketch().number(0, 0, " ").number(1, 2, "？").shade(0, 1, 0), ". . . / . . ?"),
        ("cave", Sketch().number(0, 0, 3, 6).number(0, 1, " ", 6), "3 ? . / . . ."),
        ("kurotto", Sketch().symbol(0, 0, 1, "circle_L").number(1, 0, 0, 6), "? . . / 0 . ."),
        ("kurotto", Sketch().symbol(0, 0, 8, "circle_M").number(0, 0, 2), "2 . . / . . ."),
        ("masyu", Sketch().symbol(0, 0, 8, "circle_S").number(0, 1, "", 7), "w b . / . . ."),
        ("tapa", Sketch().number(0, 0, "1?3", 1, "4").number(0, 1, 2), "1,?,3 2 . / . . ."),
        ("yajilin", Sketch().number(0, 0, "1_3", 1, "2").shade(0, 2, 3), "1v . ? / . . ."),
        ("yajilin", Sketch().number(0, 0, "_2", 1, "2").line((0, 1), (1, 1)), "? . . / . . ."),
        (
            "yajilin",
            Sketch().number(0, 2, 1).symbol(0, 2, EDGE_LEFT, "arrow_fouredge_B"),
            ". . 1< / . . .",
        ),
        ("winddraughts", Sketch().symbol(0, 0, 7, "arrow_S").shade(0, 1, 1), "v # . / . . ."),
        ("winddraughts", Sketch().number(0, 0, "→").number(0, 1, "_1", 1, "2"), "> < . / . . ."),
    ],
)
def test_clues_are_read_however_they_are_drawn(genre, sketch, grid):
    assert clues(read(sketch.url, genre)) == grid


def test_decoration_off_the_board_and_marks_that_draw_nothing_are_passed_over():
    sketch = Sketch().number(0, 0, 3).number(0, -1, "A").symbol(1, -1, 5, "arrow_N_B")
    sketch.shade(-1, 0, 5).line((0, 0), (0, 3)).symbol(1, 1, 0, "square_L")
    sketch.put("number", "NaN", [1, 1, "1"]).layers |= {"thermo": [[]], "killercages": [[], []]}
    assert clues(read(sketch.url, "cave")) == "3 . . / . . ."


@pytest.mark.parametrize(
    ("view", "grid"),
    [
        ("90,1,1", ". 1v / . . / . ."),
        ("180,1,1", ". . . / . . 1<"),
        ("270,1,1", ". . / . . / 1^ ."),
        ("0,-1,1", ". . 1< / . . ."),
        ("0,1,-1", ". . . / 1> . ."),
        ("90,-1,1", "1v . / . . / . ."),
    ],
)
def test_a_turned_drawing_is_read_as_it_is_seen(view, grid):
    assert clues(read(Sketch(view=view).number(0, 0, "1_2", 1, "2").url, "yajilin")) == grid


def test_long_walls_of_old_links_are_split():
    sketch = Sketch().line((0, 1), (2, 1), layer="freelineE").line((1, 1), (1, 3), 21)
    old = PENPA + deflated("\n".join(sketch.text.split("\n")[:6]))
    assert regions(read(old, "lits")) == "0 1 1 / 0 2 2"


def holed():
    sketch = Sketch()
    del sketch.cells[1]
    return sketch


def layered(name):
    sketch = Sketch()
    sketch.layers[name] = [[sketch.at(0, 0), sketch.at(0, 1)]]
    return sketch


def diagonal_sudoku():
    sketch = Sketch(4, 4)
    sketch.header = sketch.header.replace("0,Title", "1,Title")
    return sketch


def rows_as_regions(**details):
    return Sketch(4, 4, **details).line((1, 0), (1, 4)).line((2, 0), (2, 4)).line((3, 0), (3, 4))


@pytest.mark.parametrize(
    ("genre", "sketch", "named"),
    [
        ("cave", Sketch(grid="hex"), "'hex' grid"),
        ("cave", Sketch(view="45,1,1"), "slant"),
        ("cave", Sketch(65, 1), "1x1 to 64x64"),
        ("cave", holed(), "not a full rectangle"),
        ("cave", layered("thermo"), "thermometers"),
        ("cave", layered("novelty"), "do not know"),
        ("cave", Sketch().put("numberS", 4 * Sketch().block + 4 * 30, ["5", 1]), "small numbers"),
        ("cave", Sketch().put("line", "30,31", 3), "lines through cells"),
        ("cave", Sketch().put("number", "30E", [1, 1, "1"]), "corners or sides"),
        ("cave", Sketch().put("symbol", Sketch().corner(1, 1), [1, "circle_SS", 1]), "corners"),
        ("cave", Sketch().put("lineE", 2 * Sketch().block + 30, 98), "crosses"),
        ("cave", Sketch().line((0, 0), (1, 1)), "diagonal lines"),
        ("cave", Sketch().line((0, 1), (1, 1), 1, "deletelineE"), "merged"),
        ("cave", Sketch().number(-1, 0, 4), "numbers outside"),
        ("cave", Sketch().number(0, 1, "S"), "letters or signs at R1C2"),
        ("cave", Sketch().number(0, 0, 3, 4), "white ink"),
        ("cave", Sketch().number(0, 0, [1, 0, 1], 1, "7"), "pencil marks"),
        ("cave", Sketch().number(0, 0, "13", 1, "4"), "R1C1"),
        ("cave", Sketch().number(0, 0, 3, 6).number(0, 1, 3), "a circle"),
        ("cave", Sketch().shade(0, 0, 1), "shading"),
        ("cave", Sketch().shade(0, 0, 5), "coloured"),
        ("cave", Sketch().symbol(0, 0, 1, "square_L"), "square_L"),
        ("cave", Sketch(tags=["nurikabe"]), "Nurikabe, not Cave"),
        ("cave", Sketch(title="Twilight Cave"), "Twilight Cave, not Cave"),
        ("cave", Sketch(title="Cave (Product)"), "title says “Cave .Product.”"),
        ("cave", Sketch(rules="Standard Cave rules. Also, no 2x2."), "Also, no 2x2"),
        ("kurotto", Sketch().number(0, 0, 3, 7), "a circle"),
        ("masyu", Sketch().symbol(0, 0, 5, "circle_L"), "circle_L"),
        ("masyu", Sketch().number(0, 0, 3, 6), "a number"),
        ("yajilin", Sketch().number(0, 0, 3), "a number"),
        ("yajilin", Sketch().number(0, 0, "3_5", 1, "2"), "diagonal arrow"),
        ("yajilin", Sketch().line((0, 1), (2, 1)), "given walls"),
        ("fillomino", Sketch().line((0, 1), (1, 1)).line((0, 2), (1, 2), 12), "several kinds"),
        ("nanro", Sketch().line((0, 1), (1, 1)), "inside a region"),
        ("lits", Sketch().line((0, 1), (2, 1)).line((0, 2), (2, 2), 12), "several kinds"),
        ("sudoku", Sketch(4, 4, title="Anti-Knight Sudoku"), "Anti-Knight"),
        ("sudoku", Sketch(4, 4, tags=["classic", "kropki"]), "Kropki"),
        ("sudoku", Sketch(4, 4, tags=["classic", "killer"]), "no cages"),
        ("cave", Sketch(tags=["cave", "nonconsecutive"]), "not a variant of Cave"),
        ("sudoku", diagonal_sudoku(), "diagonals"),
        ("sudoku", rows_as_regions(), "jigsaw"),
        ("sudoku", Sketch(5, 5), "no usual boxes"),
        ("star-battle", Sketch(rules="No two stars touch."), "how many stars"),
        (None, Sketch(tags=["kaero"]), "not one of our genres"),
    ],
)
def test_refusals_name_their_reason(genre, sketch, named):
    with pytest.raises(LinkError, match=named):
        read(sketch.url, genre)


def test_a_jigsaw_is_read_once_it_is_tagged():
    puzzle = read(rows_as_regions(tags=["classic", "irregular"]).url)
    assert regions(puzzle) == "0 0 0 0 / 1 1 1 1 / 2 2 2 2 / 3 3 3 3"


@pytest.mark.parametrize(
    ("details", "genre"),
    [
        ({"tags": ["kurodoko"], "title": "Cave of wonders"}, "kuromasu"),
        ({"tags": ["cave"], "title": "Twilight Cave"}, "twilight-cave"),
        ({"title": "My first NURIKABE, by me"}, "nurikabe"),
        ({"title": "Slitherlink Cave 3"}, "slitherlink-cave"),
        ({"title": "Fillomino (Checkered)"}, "checkered-fillomino"),
        ({"title": 'Tapa ("Full Cave")'}, "tapa"),
        ({"title": "Bag"}, "bag"),
    ],
)
def test_the_genre_comes_from_the_tag_or_the_title(details, genre):
    assert read(Sketch(**details).url).genre.name == genre


@pytest.mark.parametrize(
    "details",
    [
        {},
        {"title": "Cabbage"},
        {"title": "Tapa and Masyu"},
        {"tags": ["cave", "slitherlink"]},
    ],
)
def test_a_doubtful_genre_is_asked_for(details):
    with pytest.raises(GenreNeededError):
        read(Sketch(**details).url)


@pytest.mark.parametrize(
    "sketch",
    [
        Sketch().number(-1, 0, 2).symbol(-1, 1, 2, "star"),
        Sketch().number(-1, 0, "2★"),
        Sketch(title="Star Battle, 2 stars"),
        Sketch(title="No. 3 Star Battle", rules="Two stars per row. No two stars touch."),
    ],
)
def test_the_count_of_stars_is_found(sketch):
    assert read(sketch.url, "star-battle").options == {"stars": 2}
    assert read(sketch.url, "star-battle", stars=1).options == {"stars": 1}


@pytest.mark.parametrize(
    "details",
    [
        {"title": "Toroidal Twilight Cave", "tags": ["cave"]},
        {"title": "Twilight Cave", "rules": "Also, the grid wraps."},
        {"title": "Checkered Fillomino (Non-consecutive)", "tags": ["fillomino"]},
        {"title": "Cave [Product]", "tags": ["cave"]},
        {"title": "Cave - Product", "tags": ["cave"]},
    ],
)
def test_a_variant_of_any_genre_is_refused_however_it_is_titled(details):
    with pytest.raises(LinkError, match="looks like a variant"):
        read(Sketch(**details).url)


@pytest.mark.parametrize(
    ("details", "genre"),
    [
        ({"title": "Cave: Double Trouble"}, "cave"),
        ({"title": "Cave (Easy)"}, "cave"),
        ({"title": "Cave (Twilight)", "rules": "A Twilight Cave variant."}, "twilight-cave"),
    ],
)
def test_wording_that_only_resembles_a_variant_passes(details, genre):
    assert read(Sketch(**details).url).genre.name == genre


def test_the_first_format_is_refused():
    with pytest.raises(LinkError, match="2019"):
        read(PENPA + deflated("10,10,38\n" * 6), "cave")


def test_the_solution_in_a_link_is_never_read_or_passed_on():
    plain, solved = Sketch().number(0, 0, 3), Sketch().number(0, 0, 3)
    solved.layers["command_undo"] = {"__a": [["surface", 31, "SECRET"]]}
    solved.lines |= {4: '{"surface":{"31":1},"SECRET', 15: "SECRET", 18: "SECRET"}
    url = f"{solved.url}&a={deflated('SECRET')}&l=solvedup"
    assert write_links(read(url, "cave"), None) == write_links(read(plain.url, "cave"), None)
    with pytest.raises(LinkError) as refusal:
        read(url, "masyu")
    assert "SECRET" not in str(refusal.value)


def written_lines(marks=None, title=""):
    puzzle = read_puzzle(find_genre("cave"), "3 . .\n. . .")
    return unpack(write_links(puzzle, marks, title)["penpa"].partition("&p=")[2])


def test_marked_lines_get_lettered_arrows_in_the_margin():
    lines = written_lines(Marks(KeyKind.UNSHADED, rows=(1,), columns=(2,)))
    layers = json.loads(lines[3])
    assert lines[0].startswith("square,4,3,38,0,1,1,190,152,195,195,")
    assert {at: number[0] for at, number in layers["number"].items()} == {
        "21": "B",
        "27": "3",
        "34": "A",
    }
    assert {at: symbol[0] for at, symbol in layers["symbol"].items()} == {"21": 7, "34": 5}


def test_a_title_stays_text():
    header = written_lines(title='<b>a</b>,\n"z" %2C')[0].split(",")
    assert header[15:17] == ["Title: Cave \"&lt;b&gt;a&lt;/b&gt;%2C 'z' &#37;2C\"", "Author: "]
