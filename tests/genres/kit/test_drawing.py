from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from genres import all_genres, find_genre
from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.drawing import draw, draw_ambiguity, draw_example
from genres.kit.drawing.canvas import ALARM, AMBER, INK, PAPER, PEN, PEN_TINT, SHADE, TINT, Canvas
from genres.kit.drawing.plate import cell_size
from genres.kit.drawing.typeface import MISSING, printable
from genres.kit.givens.clues import Arrow, Count, Mark, Number, Runs
from genres.kit.grid import Direction, Grid
from genres.kit.keys import Marks
from genres.kit.notation import read_example, read_solution
from genres.kit.solving.proof import prove

every_genre = pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)


@cache
def solved_example(genre):
    puzzle = read_example(genre, genre.examples[0])
    return puzzle, prove(puzzle).solutions[0]


def board(name, rows, cols, clues=None):
    return Puzzle(find_genre(name), Grid(rows, cols), clues or {})


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def where(image, colour):
    """A mask of the pixels of exactly this colour."""
    red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, colour)).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda v: 255 * (v == 0))


class Print:
    """A picture read as a solver reads it: the grid is found by its black frame or dots."""

    def __init__(self, puzzle, **options):
        self.grid, self.side = puzzle.grid, cell_size(puzzle.grid)
        self.image = opened(draw(puzzle, **options))
        left, top, right, bottom = where(self.image, INK).getbbox()
        self.left = (left + right - self.grid.cols * self.side) / 2
        self.top = (top + bottom - self.grid.rows * self.side) / 2

    def at(self, row, col):
        """Whole numbers are the centres of cells."""
        x, y = self.left + (col + 0.5) * self.side, self.top + (row + 0.5) * self.side
        return self.image.getpixel((int(x), int(y))) if min(x, y) >= 0 else PAPER

    def cells(self, colour, offset=0.3):
        return {(r, c) for r, c in self.grid.cells if self.at(r + offset, c + offset) == colour}

    def arrows(self, colour):
        rows = tuple(r for r in range(self.grid.rows) if self.at(r, -0.85) == colour)
        return rows, tuple(c for c in range(self.grid.cols) if self.at(-0.85, c) == colour)


@pytest.mark.parametrize(
    ("size", "rows", "columns"),
    [
        ((1, 1), (0,), (0,)),
        ((6, 9), (1, 4), ()),
        ((9, 6), (), (0, 5)),
        ((17, 17), (0, 1, 16), (8,)),
        ((64, 64), tuple(range(0, 64, 2)), (63,)),
    ],
)
def test_arrows_point_at_the_marked_lines_and_no_others(size, rows, columns):
    puzzle = board("cave", *size)
    picture = Print(puzzle, marks=Marks(puzzle.genre.key, rows, columns))
    assert picture.arrows(PEN) == (rows, columns)


def test_a_wrong_line_is_red_and_boxed():
    puzzle = board("nurikabe", 5, 5)
    picture = Print(puzzle, marks=Marks(puzzle.genre.key, (3, 1), (2,)), wrong_lines=[1])
    assert picture.arrows(ALARM) == ((3,), ())
    assert picture.arrows(PEN) == ((1,), (2,))
    assert [row for row in range(5) if picture.at(row + 0.42, 0) == ALARM] == [3]


@every_genre
def test_a_puzzle_is_drawn_without_solving_it(genre, monkeypatch):
    puzzle, solution = solved_example(genre)
    unsolvable = replace(puzzle, genre=replace(genre, name="unknown"))
    monkeypatch.delattr(Genre, "encode")
    monkeypatch.delattr(Genre, "check")
    before = draw(puzzle)
    assert draw(puzzle, solution=solution) != before
    assert draw(unsolvable) == before == draw(puzzle)
    assert not {PEN, PEN_TINT} & {colour for _, colour in opened(before).getcolors()}


@every_genre
def test_an_example_starts_with_the_bare_puzzle_and_stays_on_the_paper(genre):
    puzzle, solution = solved_example(genre)
    marks = Marks(genre.key, (0, 2), (0, 1, puzzle.grid.cols - 1))
    example, bare = opened(draw_example(puzzle, solution, marks)), opened(draw(puzzle, marks=marks))
    assert bare.tobytes() in example.crop((0, 0, bare.width, example.height)).tobytes()
    left, top, right, bottom = ImageChops.invert(example).getbbox()
    assert min(left, top, example.width - right, example.height - bottom) > 4


def test_a_picture_is_small_opaque_and_holds_only_pixels():
    clues = {(r, c): Number(r * 3 + c) for r, c in Grid(10, 10).cells if (r + c) % 3 == 0}
    puzzle = board("cave", 10, 10, clues)
    png = draw(puzzle, marks=Marks(puzzle.genre.key, (2, 7)))
    image = Image.open(BytesIO(png))
    image.load()
    assert len(png) < 25_000
    assert (image.mode, image.info) == ("P", {})


def test_no_two_clues_look_alike_and_none_leaves_its_cell():
    clues = [
        *(Number(n) for n in (None, 0, 1, 7, 17, 71, 128, 4096)),
        *map(Arrow, Direction),
        *(Count(n, direction) for n in (2, 31) for direction in Direction),
        *map(Runs, [(1, 3), (1, None), (1, 1, 3), (1, 1, 1, 1)]),
        *(Mark.WHITE_PEARL, Mark.BLACK_PEARL),
    ]
    empty = Print(board("masyu", 3, 3))
    images = [opened(draw(board("masyu", 3, 3, {(1, 1): clue}))) for clue in clues]
    assert all(one != other for one, other in combinations(images, 2))
    for image in images:
        left, top, right, bottom = ImageChops.difference(image, empty.image).getbbox()
        assert empty.side < left - empty.left < right - empty.left < 2 * empty.side
        assert empty.side < top - empty.top < bottom - empty.top < 2 * empty.side


def test_an_arrow_clue_points_its_way():
    for direction in Direction:
        picture = Print(board("winddraughts", 1, 1, {(0, 0): Arrow(direction)}))
        down, right = direction.step
        barb = [picture.at(s * down + 0.1 * right, s * right + 0.1 * down) for s in (0.1, -0.1)]
        assert barb == [INK, PAPER]


def test_shaded_cells_are_dark_and_their_numbers_white():
    puzzle = board("twilight-cave", 2, 2, {(0, 0): Number(2)})
    picture = Print(puzzle, solution=read_solution("# #\n. ."))
    assert picture.cells(SHADE) == {(0, 0), (0, 1)}
    assert PAPER in {picture.at(step / 50, 0) for step in range(-15, 15)}


@pytest.mark.parametrize(("name", "text"), [("slitherlink", "# .\n. ."), ("bag", ". #\n# #")])
def test_a_loop_on_the_lines_goes_round_the_inside(name, text):
    image = opened(draw(board(name, 2, 2), solution=read_solution(text)))
    left, top, right, bottom = where(image, PEN).getbbox()
    assert max(right, bottom) < image.width * 0.55
    assert image.getpixel(((left + right) // 2, (top + bottom) // 2)) == PEN_TINT


def test_a_loop_through_centres_crosses_only_the_sides_it_names():
    picture = Print(board("yajilin", 2, 3), solution=read_solution("se sw #\nne nw ."))
    assert [picture.at(0, 0.5), picture.at(1, 0.5), picture.at(0.5, 0)] == [PEN] * 3
    assert PEN not in (picture.at(0, 1.4), picture.at(-0.3, 0), picture.at(1, 2))
    assert picture.cells(SHADE) == {(0, 2)}


def test_checkered_regions_alternate_and_have_borders():
    solution = read_solution("1 2 2\n3 3 3")
    plain = Print(board("fillomino", 2, 3), solution=solution)
    assert [plain.at(0, 0.5) == INK, plain.at(0, 1.5) == INK] == [True, False]
    assert not plain.cells(TINT)
    picture = Print(board("checkered-fillomino", 2, 3), solution=read_solution("1 4 1\n4 4 4"))
    assert picture.cells(TINT) == {(0, 0), (0, 2)}


def test_the_count_of_stars_is_part_of_the_picture():
    puzzle, _ = solved_example(find_genre("star-battle"))
    assert draw(replace(puzzle, options={"stars": 2})) != draw(
        replace(puzzle, options={"stars": 1})
    )


def test_highlighted_cells_are_boxed():
    picture = Print(board("nurikabe", 4, 4), highlight=[(1, 2), (2, 1)])
    assert picture.cells(ALARM, offset=0.42) == {(1, 2), (2, 1)}


def test_an_ambiguity_boxes_the_differing_cell_in_both_solutions():
    puzzle = board("nurikabe", 3, 3)
    first, second = read_solution("# # #\n# . #\n# # #"), read_solution("# # #\n# # #\n# # #")
    image = opened(draw_ambiguity(puzzle, first, second))
    for start in (0, image.width // 2):
        half = image.crop((start, 0, start + image.width // 2, image.height))
        left, top, right, bottom = where(half, ALARM).getbbox()
        assert right - left == bottom - top < cell_size(puzzle.grid)
    assert not where(image, AMBER).getbbox()
    assert where(opened(draw_ambiguity(puzzle, first, second, [(0, 0)])), AMBER).getbbox()


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Žižka Việt Ελλάς Привет", "Žižka Việt Ελλάς Привет"),
        ("Cafe\u0301 Ｎｏ①", "Café No1"),
        ("a\x00\u202e\ud800b\n\tc", "ab c"),
        ("山田 ぱずる㈱ 2→", "山田 ぱずる㈱ 2>"),
        ("🧩ก", MISSING * 2),
    ],
)
def test_any_text_becomes_something_the_font_has(text, printed):
    assert printable(text) == printed


def test_a_picture_keeps_colours_that_are_nearly_the_same_apart():
    sheet = Canvas(40, 40)
    sheet.box(0, 0, 20, 20, PEN_TINT)
    sheet.box(30, 30, 32, 32, (252, 252, 252))
    image = Image.open(BytesIO(sheet.png())).convert("RGB")
    assert [image.getpixel((n, n)) for n in (5, 25, 30)] == [PEN_TINT, PAPER, (252, 252, 252)]
