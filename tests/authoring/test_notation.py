import pytest

from genres import all_genres, find_genre
from genres.kit.declaring.puzzle import InvalidPuzzleError
from genres.kit.notation import puzzle_fields, read_example, read_fields, read_puzzle


def grid_of(genre, text):
    return puzzle_fields(read_puzzle(find_genre(genre), text))["grid"]


def flaws(genre, grid, regions=None):
    with pytest.raises(InvalidPuzzleError) as refusal:
        read_puzzle(find_genre(genre), grid, regions)
    return [(flaw.cell, flaw.message) for flaw in refusal.value.flaws]


@pytest.mark.parametrize(
    "typed",
    [
        "v . 3\n. # .\n. . <",
        "V\t-\t3\r\n_\t#\t-\r\n-\t-\t<\r\n",
        "\n  ↓\u00a0·\u3000３\n\n  – ■ ・\n  ． . ⬅️\u200b\n",
        "v . 3 / . # . / . . <",
        "v . 3; . # .; . . <",
        "v\t\t3\n\t#\t\n\t\t<",
        "\tv\t.\t3\t\n\t.\t#\t.\t\n\t.\t.\t<\t",
        "v,,3\n,#,\n,,<",
        "v, ., 3\n., #, .\n., ., <",
        "v.3\n.#.\n..<",
    ],
)
def test_layouts_read_alike(typed):
    assert grid_of("winddraughts", typed) == "v . 3\n. # .\n. . <"


@pytest.mark.parametrize(
    ("genre", "typed", "clean"),
    [
        ("masyu", "○ . B\n. . .", "w . b\n. . ."),
        ("yajilin", "→1 . .\n. . .\n0↑ . .", "1> . .\n. . .\n0^ . ."),
        ("tapa", ". . .\n. 1，3 .\n. . .", ". . .\n. 1,3 .\n. . ."),
        ("cave", "2\t\t\n\t\t\n\t\t3", "2 . .\n. . .\n. . 3"),
        ("sudoku", "12..\n..1.\n....\n...4", "1 2 . .\n. . 1 .\n. . . .\n. . . 4"),
        ("cave", "02\n02", "2\n2"),
        ("full-cave", "532\n453\n235", "5 3 2\n4 5 3\n2 3 5"),
    ],
)
def test_clues_as_people_type_them(genre, typed, clean):
    assert grid_of(genre, typed) == clean


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_what_is_written_reads_back(genre):
    puzzle = read_example(genre, genre.examples[0])
    assert read_fields(genre, puzzle_fields(puzzle)) == puzzle


@pytest.mark.parametrize(
    "typed",
    [
        "3.4..........2.1",
        "3040000000000201",
        "3-4----------2-1",
        "3x4xxxxxxxxxx2x1",
        "3040 0000 0000 0201",
        "3,0,4,0,0,0,0,0,0,0,0,0,0,2,0,1",
        "3040\n0000\n0000\n0201",
        "3 0 4 0\n0 0 0 0\n0 0 0 0\n0 2 0 1",
        "3 - 4 -\n- - - -\n- - - -\n- 2 - 1",
        "3. 4.\n.. ..\n\n.. ..\n.2 .1",
        "3.|4.\n..|..\n----\n..|..\n.2|.1",
        "3 - | 4 -\n- - | - -\n----+----\n- - | - -\n- 2 | - 1",
        "3 - | 4 -\n- - | - -\n---------\n- - | - -\n- 2 | - 1",
        "*-----*\n|3.|4.|\n|..|..|\n|--+--|\n|..|..|\n|.2|.1|\n*-----*",
        "┌──┬──┐\n│3·│4·│\n│··│··│\n├──┼──┤\n│··│··│\n│·2│·1│\n└──┴──┘",
        "|3| |4| |\n|-|-|-|-|\n| | | | |\n| | | | |\n| |2| |1|",
        "3\t\t4\t\n\t\t\t\n\t\t\t\n\t2\t\t1",
        "4\n3040\n0000\n0000\n0201",
        "4x4\n3.4..........2.1",
        "4 4\n3.|4.\n..|..\n--+--\n..|..\n.2|.1",
    ],
)
def test_a_sudoku_is_read_as_people_paste_it(typed):
    assert grid_of("sudoku", typed) == "3 . 4 .\n. . . .\n. . . .\n. 2 . 1"


@pytest.mark.parametrize(
    "typed",
    [
        "3.4..........2.",
        "3.4..........2.1.",
        "3.4.\n.0..\n....\n.2.1",
        "3.|4.\n..|..\n----\n.2|.1",
        "3.7.9...8\n" * 4,
    ],
)
def test_a_sudoku_that_is_cut_short_or_counts_from_zero_is_not_guessed(typed):
    assert flaws("sudoku", typed)


@pytest.mark.parametrize("size", ["2 3", "3 2", "2x3", "2 × 3", "2,3", "2\t3", "２Ｘ３"])
@pytest.mark.parametrize("rows", ["2 . .\n. . 3", "2..\n..3", "2\t\t\n\t\t3"])
def test_a_size_line_is_passed_over(size, rows):
    assert grid_of("cave", f"{size}\n{rows}") == "2 . .\n. . 3"


def test_a_size_line_that_could_be_a_row_of_clues_is_one():
    assert grid_of("fillomino", "2 2\n. .\n. .") == "2 2\n. .\n. ."
    assert grid_of("fillomino", "2x2\n. .\n. .") == ". .\n. ."


def test_a_size_line_must_be_true():
    assert "size 3x3, but the rows below it are 2x3" in flaws("cave", "3 3\n2 . .\n. . 3")[0][1]


def test_every_flaw_is_named_with_its_cell():
    found = flaws("cave", ". x .\n. .\n< . .")
    assert [cell for cell, _ in found] == [(1, 2), (0, 1), (2, 0)]
    assert "row 2 of `grid` has 2 cells and row 1 has 3" in found[0][1]


def test_a_label_in_two_places_is_refused_at_the_smaller_piece():
    [(cell, message)] = flaws("lits", None, "a a b b\na a b b\nb a a a")
    assert cell == (2, 0)
    assert "not in one piece" in message


def test_digits_that_may_be_one_number_or_two_are_not_guessed():
    assert "with spaces between cells" in flaws("cave", ".12.\n....")[0][1]


@pytest.mark.parametrize(
    ("genre", "grid", "regions", "why"),
    [
        ("cave", None, None, "there is no grid"),
        ("cave", ". " * 65, None, "at most 64 by 64"),
        ("cave", ".\n" * 65, None, "at most 64 by 64"),
        ("cave", "9" * 5000 + " .", None, "is not a Cave clue"),
        ("cave", ". .", "a b", "has no regions"),
        ("lits", None, None, "needs `regions`"),
        ("sudoku", ". . . .\n" * 4, "a a\nb b", "they must match"),
    ],
)
def test_shapes_that_cannot_be(genre, grid, regions, why):
    assert why in flaws(genre, grid, regions)[0][1]


def test_the_largest_and_smallest_grids_are_read():
    assert grid_of("cave", (". " * 64 + "\n") * 64).count(".") == 64 * 64
    assert grid_of("cave", "1") == "1"
