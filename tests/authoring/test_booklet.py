import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from bot.authoring.printouts.booklet import make_booklet
from bot.core.answers import AnswerKey, Shape, Style
from bot.core.content import Pictures, ProvedPuzzle, Sheet, Standard, Standards

GRID, SOLUTION, EXAMPLE = (300, 300), (310, 310), (400, 200)
"""The pictures are told apart by their sizes."""


def png(image):
    out = BytesIO()
    image.save(out, "PNG", compress_level=1)
    return out.getvalue()


def puzzle(pictures=None, **fields):
    sheet = Sheet(
        genre="cave",
        genre_title="Cave",
        title="Small start",
        author="Žofie Παππάς Иванова",
        size="10x10",
        rules=("Shade some cells.", "Clues are never shaded."),
        instruction="Give the runs in rows A and B.",
        example="In the example the key is 12,3",
        standards=Standards({Standard.GRANDMASTER: 285_000, Standard.EXPERT: 960_000}),
        fingerprint="f",
        key=AnswerKey(Shape(Style.RUNS, (10, 10)), ("10,421", "0,421")),
        solution_text="SOLUTION TEXT",
        source="SOURCE",
    )
    drawn = Pictures(*(png(Image.new("P", size)) for size in (GRID, SOLUTION, EXAMPLE)))
    return ProvedPuzzle("monday", replace(sheet, **fields), pictures or drawn)


def other(image, **fields):
    key = AnswerKey(Shape(Style.FREE), ("ABC,DEF",))
    return puzzle(Pictures(png(image)), genre="other", size="", example="", key=key, **fields)


def read(puzzles, *, solutions, title="First week"):
    return PdfReader(BytesIO(make_booklet(title, puzzles, solutions=solutions)))


def words(pdf):
    return " ".join(" ".join(page.extract_text() for page in pdf.pages).split())


def picture_sizes(pdf):
    return {found.image.size for page in pdf.pages for found in page.images}


def test_a_puzzle_has_one_page_with_all_that_a_solver_needs():
    pdf = read([puzzle()], solutions=False)
    assert len(pdf.pages) == 2
    assert picture_sizes(pdf) == {GRID, EXAMPLE}
    for wanted in (
        "1. Small start",
        "by Žofie Παππάς Иванова",
        "Clues are never shaded.",
        "Give the runs in rows A and B.",
        "In the example the key is 12,3",
        "Grandmaster 4:45 · Expert 16:00",
        "Key A B Time",
    ):
        assert wanted in words(pdf)


def test_the_booklet_has_each_puzzles_points():
    assert "37 points" in words(read([puzzle(points=37)], solutions=False))


def test_the_puzzle_booklet_is_the_same_whatever_the_answers():
    def contents(proved):
        pdf = read([proved], solutions=False)
        return words(pdf), picture_sizes(pdf), [p.get_contents().get_data() for p in pdf.pages]

    one = puzzle()
    key = replace(one.sheet.key, accepted=("3,3",))
    two = puzzle(replace(one.pictures, solution=None), key=key, solution_text="", source="")
    assert contents(one) == contents(two)


def test_the_answers_have_solutions_and_every_accepted_key():
    pdf = read([puzzle()], solutions=True)
    assert picture_sizes(pdf) == {SOLUTION}
    assert "Key: 10,421 Also accepted: 0,421" in words(pdf)


@pytest.mark.parametrize("solutions", [False, True])
def test_text_stays_text(solutions):
    text = "**a** __b__ [c](d) <b>e</b> {nb} (f\\"
    pdf = read([puzzle(title=text)], solutions=solutions, title=text)
    assert words(pdf).startswith(text)
    assert f"1. {text}" in words(pdf)
    assert not any(page.annotations for page in pdf.pages)


def test_japanese_is_printed():
    text = words(read([puzzle(title="ましゅ", author="山田")], solutions=False, title="第1週"))
    text = text.replace("\0", "")  # pypdf reads this font's codes a byte at a time.
    assert all(wanted in text for wanted in ("第1週", "1. ましゅ", "by 山田"))
    assert "cannot print" not in text


def test_latin_lines_between_japanese_ones_keep_their_letters_from_page_to_page():
    note = "".join(f"山田\n{'田' * (n % 2)}line{n}\n" for n in range(150))
    text = words(read([puzzle(note=note)], solutions=False, title="週"))
    assert all(f"line{n}" in text for n in range(150))


def test_a_script_that_the_font_lacks_is_owned_up_to():
    assert "cannot print" in words(read([puzzle(author="山田 🧩\x00")], solutions=True))
    assert "cannot print" not in words(read([puzzle()], solutions=True))


def test_long_text_runs_on_and_loses_nothing():
    rules = (" ".join(f"word{n}" for n in range(1500)), "z" * 900)
    pdf = read([puzzle(rules=rules, title="long " * 200)], solutions=False)
    assert set(rules[0].split()) <= set(words(pdf).split())
    assert words(pdf).count("z") >= 900
    assert picture_sizes(pdf) == {GRID, EXAMPLE}


def test_a_big_grid_gets_a_page_of_its_own():
    pdf = read([puzzle(size="40x40", note="line\n" * 12)], solutions=False)
    assert [found.image.size for found in pdf.pages[2].images] == [GRID]


@pytest.mark.parametrize("solutions", [False, True])
def test_a_setters_own_picture_is_printed_on_white(solutions):
    pdf = read([other(Image.new("RGBA", (50, 900)))], solutions=solutions)
    assert pdf.pages[-1].images[0].image.getpixel((5, 5)) == (255, 255, 255)
    assert ("ABC,DEF" in words(pdf)) == solutions


def test_photographs_are_cut_down_to_fit_discords_limit():
    rng = random.Random(1)
    photos = [Image.frombytes("L", (1500, 1500), rng.randbytes(1500**2)) for _ in range(8)]
    assert len(make_booklet("Week", list(map(other, photos)), solutions=True)) < 10 * 2**20


@pytest.mark.parametrize("solutions", [False, True])
def test_a_hundred_puzzles_are_all_there_and_bookmarked(solutions):
    pdf = read([puzzle(title=f"No {n}") for n in range(1, 101)], solutions=solutions)
    assert [mark.title for mark in pdf.outline] == [f"{n}. No {n}" for n in range(1, 101)]
    assert "100. No 100" in pdf.pages[-1].extract_text()
