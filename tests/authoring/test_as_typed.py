"""A puzzle typed as it is printed or passed round reads as its clean form, or is refused."""

import pytest

from tests.authoring.files import problems, read
from tests.genres.kit.links.helpers import Sketch

SKY = "genre: skyscrapers\n"
SKY_CLEAN = SKY + "outside: {top: 2 1 ., bottom: 1 . ., left: 2 . 1, right: . 1 .}"
NONO = "genre: nonogram\n"
NONO_CLEAN = NONO + "outside: {top: [[2], [1], [1]], left: [[1, 1], [2]]}"
TENTS = "genre: tents\n"
TENTS_CLEAN = TENTS + "grid: . t . / . . .\noutside: {top: 1 0 0, left: 1 0}"
KILLER = "genre: sudoku\ngrid: . . . . / . . . . / . . . . / . . . 1\n"
SHIPS = "genre: battleships\ngrid: . . . / . . . / . . .\n"


def puzzle(text):
    body = read(text, to_play=False).puzzles[0].body
    assert hasattr(body, "puzzle"), body
    return body.puzzle


def block(name, *rows):
    return f"{name}: |\n" + "".join(f"  {row}\n" for row in rows)


def grid(*rows):
    return block("grid", *rows)


LATIN = grid(". 1 2 3 4", "1 2 3 4 .", "2 3 4 . .", "3 4 . . .", "4 . . . .")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (
            KILLER + "cages: [{sum: 3, cells: R1C1, R1C2}]",
            KILLER + "cages: [{sum: 3, cells: R1C1 R1C2}]",
        ),
        (
            KILLER + block("cages", "aa..", "...b", "...b", "....", "a=3"),
            KILLER + "cages: [{sum: 3, cells: R1C1 R1C2}, {cells: R2C4 R3C4, sum: }]",
        ),
        (
            KILLER + "thermometers:\n  R1C1 R1C2\n  R2C2 R2C3",
            KILLER + "thermometers: [R1C1 R1C2, R2C2 R2C3]",
        ),
        (
            SKY + "outside:\n  top: 3,,2,1\n  left: 3,2,,1",
            SKY + "outside: {top: 3 . 2 1, left: 3 2 . 1}",
        ),
        (SKY + "outside:\n  top: 3\t\t2\t1", SKY + "outside: {top: 3.21}"),
        (SKY + grid("  2 1 .", "2 . . . .", ". . . . 1", "1 . . . .", "  1 . ."), SKY_CLEAN),
        (SKY + grid(". 2 1 . .", "2 . . . .", ". . . . 1", "1 . . . .", ". 1 . . ."), SKY_CLEAN),
        (
            SKY
            + grid("2 1 -", "+-----+", "2|- - -|-", "-|- - -|1", "1|- - -|-", "+-----+", "1 - -"),
            SKY_CLEAN,
        ),
        (
            SKY + grid(". 2 1 . .", "2 . . . .", ". . 1 . .", ". . . . .", ". . . . ."),
            SKY + "grid: . . . / . 1 . / . . .\noutside: {top: 2 1 ., left: 2 . .}",
        ),
        (
            SKY + grid(". 4 3 . 1", "4 . . . .", ". . . . .", ". . . 1 .", "1 . . . ."),
            SKY + "grid: .... / .... / ..1. / ....\noutside: {top: 4 3 . 1, left: 4 . . 1}",
        ),
        (SKY + LATIN, SKY + LATIN + "outside: {top: . . . . .}"),
        (
            "genre: easy-as-abc\nletters: 2\n" + grid("A . B", "B . . .", ". . . .", "A . . ."),
            "genre: easy-as-abc\nletters: 2\noutside: {top: A . B, left: B . A}",
        ),
        (TENTS + grid(". t . 1", ". . . 0", "1 0 0"), TENTS_CLEAN),
        (TENTS + grid("2 3", ". 1 0 0", "1 . t .", "0 . . ."), TENTS_CLEAN),
        (NONO + "outside:\n  top:\n    2\n    1\n    1\n  left:\n    1 1\n    2", NONO_CLEAN),
        (NONO + "outside:\n  top: >\n    2\n    1\n    1\n  left: 1,1 2", NONO_CLEAN),
        (
            NONO + "outside:\n  top: 1,1 1\n    1\n  left: 2 1 1",
            NONO + "outside:\n  top: 1,1 1 1\n  left: 2 1 1",
        ),
        (NONO + grid("2 3", 2, 1, 1, "1 1", 2), NONO_CLEAN),
        (NONO + grid('title "A"', "width 3", "rows", "1,1", 2, "", "columns", 2, 1, 1), NONO_CLEAN),
        (
            "genre: kakuro\n" + grid("3 3", "- 3, 4,", ",3 0 0", ",4 0 0"),
            "genre: kakuro\n" + grid("# 3\\ 4\\", "\\3 . .", "\\4 . ."),
        ),
        ("genre: yajilin\ngrid: 0s . 1W / . . .", "genre: yajilin\ngrid: 0v . 1< / . . ."),
        ("genre: akari\ngrid: x . 1", "genre: akari\ngrid: '# . 1'"),
        (SHIPS + "fleet: 112", SHIPS + "fleet: 2 1 1"),
        (
            "genre: minesweeper\n" + grid("2 4 3", ". 2 . .", ". . . 1"),
            "genre: minesweeper\ntotal: 3\n" + grid(". 2 . .", ". . . 1"),
        ),
    ],
)
def test_it_reads_as_its_clean_form(typed, clean):
    assert puzzle(typed) == puzzle(clean)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (KILLER + "cages: [{cells: [R1C1], R1C2}]", "write each cage as in"),
        (KILLER + block("cages", "aa..", "....", "....", "....", "a=3 b=4"), "a sum but no cell"),
        (
            SKY + grid("....", "...1", "..13", ".2.."),
            "may be 3x3 with clues outside (bottom, right)",
        ),
        (SKY + grid(". 2 3 .", *[". . . ."] * 3), "move the clues round it to `outside`"),
        (SKY + grid(". 2 . . .", ". . 1 . .", *[". . . . ."] * 3), "`outside: {top: . . . . .}`"),
        (SKY + "outside: {top: [1, 2], 3}", "“3” is not a side"),
        (NONO + grid("height 3", "rows", "1,1", 2, "columns", 2, 1, 1), "2 rows are listed"),
        (NONO + grid("color a #f00", "rows", 1, "columns", 1), "black and white"),
        ("genre: spiral-galaxies\n" + grid("3x3", "o . .", ". . ."), "reads as the size 3x3"),
        ("genre: sudoku\n" + grid("anti-knight", "1...", "....", "....", "...."), "anti"),
    ],
)
def test_what_is_not_understood_is_not_dropped(typed, cause):
    found = problems("id: a\npuzzles:\n- " + typed.replace("\n", "\n  "))
    assert cause in "\n".join(found)


def test_a_grid_of_givens_beside_its_own_outside_is_no_frame():
    rows = grid(". 2 1 . .", "2 . . . .", ". . . . 2", "1 . . . .", ". . . 1 .")
    assert puzzle(SKY + rows + "outside: {top: . . . . .}").grid.rows == 5


def test_a_backing_behind_every_number_is_a_manner_of_printing():
    circles = Sketch(tags=["shikaku"]).number(0, 0, 3, style=7).number(1, 0, 3, style=7)
    assert puzzle(f"url: {circles.url}") == puzzle("genre: shikaku\ngrid: 3 . . / 3 . .")
    grey = Sketch(tags=["hashi"]).number(0, 0, 1, 4).number(0, 2, 1, 4).shade(0, 0, 1)
    assert "Hashi does not have" in problems(f"url: {grey.number(0, 2, 1).url}")[-1]
    assert puzzle(f"url: {grey.shade(0, 2, 1).url}") == puzzle("genre: hashi\ngrid: 1 . 1 / . . .")
