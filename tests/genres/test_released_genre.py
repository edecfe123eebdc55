"""Genres written for the first release, and the fingerprints that it stored."""

from dataclasses import replace
from pathlib import Path
from runpy import run_path

import pytest

from genres import all_genres, cave, find_genre
from genres.kit import genre as declared
from genres.kit.diagnosis import conflict, suggest_clues
from genres.kit.drawing import as_text, draw
from genres.kit.generate.difficulty import standard_seconds
from genres.kit.keys import read_key
from genres.kit.keys.choice import choose_marks
from genres.kit.links import read_link, write_links
from genres.kit.notation import FINGERPRINT_VERSION, fingerprint, read_example, read_puzzle
from genres.kit.proof import Verdict, prove

GUIDE = Path(__file__).parents[1] / "fixtures/canal-view-d8895d6.txt"
"""The genre in that release's docs/adding-a-genre.md, word for word."""
CANAL_VIEW = run_path(str(GUIDE))["CANAL_VIEW"]
EXAMPLE = read_example(CANAL_VIEW, CANAL_VIEW.examples[0])


def test_the_guides_genre_is_proved_keyed_and_drawn():
    (solution,) = prove(EXAMPLE).solutions
    assert read_key(EXAMPLE, solution, choose_marks(EXAMPLE, solution))
    as_nurikabe = replace(EXAMPLE, genre=find_genre("nurikabe"))
    assert draw(EXAMPLE, solution=solution) == draw(as_nurikabe, solution=solution) != draw(EXAMPLE)
    assert "█" in as_text(EXAMPLE, solution=solution)


def test_it_gets_standards_though_it_has_no_walkthrough():
    grandmaster, master, expert = standard_seconds(EXAMPLE)
    assert 0 < grandmaster < master < expert


def test_its_faults_are_diagnosed():
    assert suggest_clues(read_puzzle(CANAL_VIEW, "2 . .\n. . .\n. . ."))
    assert conflict(read_puzzle(CANAL_VIEW, "1 . 0\n0 . .")) == [(0, 0), (0, 2), (1, 0)]


def test_it_comes_back_from_its_links():
    genre = replace(CANAL_VIEW, puzzlink=declared.PuzzLink(("canal",), declared.Body.NUMBERS))
    puzzle = replace(EXAMPLE, genre=genre)
    links = write_links(puzzle, None)
    assert links["puzzlink"] == "https://puzz.link/p?canal/4/4/3k3k2h5"
    assert [read_link(link, [*all_genres(), genre]) for link in links.values()] == [puzzle] * 2


@pytest.mark.parametrize("base", [cave, cave.CAVE], ids=["module", "genre"])
def test_a_genre_with_rules_of_its_own_may_build_on_ours(base):
    rules = (declared.Rule("all", "As in Cave."),)
    genre = replace(CANAL_VIEW, rules=rules, encode=lambda *a: base.encode(*a), check=lambda *_: ())
    assert prove(read_puzzle(genre, "2 . .")).verdict is Verdict.UNIQUE
    broken = base.check(read_puzzle(genre, "2 ."), {(0, 0): ".", (0, 1): "#"})
    assert list(broken) == [cave.SIGHT]


def test_a_rule_that_nothing_would_enforce_is_refused():
    with pytest.raises(TypeError, match="without conditions"):
        replace(cave.CAVE, rules=(*cave.CAVE.rules, declared.Rule("more", "And more.")))


def test_a_board_is_painted_the_released_way():
    from genres.kit.drawing.board import Board, Margins
    from genres.kit.drawing.figure import figure_of
    from genres.kit.drawing.painting import paint

    (solution,) = prove(EXAMPLE).solutions
    paint(board := Board(EXAMPLE.grid, Margins(*[0.4] * 4)), EXAMPLE, solution)
    assert board.canvas.png() == draw(EXAMPLE, solution=solution)
    assert figure_of(EXAMPLE, solution).shaded == {c for c in solution if solution[c] == "#"}


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("cave", "64fcc03f237c47b71981b8a0939c592a317cb558c1cc01d15b39022ad2a282e0"),
        ("bag", "64fcc03f237c47b71981b8a0939c592a317cb558c1cc01d15b39022ad2a282e0"),
        ("star-battle", "53e7ba2c2962f0f42f98c8860a14cbe4c99a3fff48edeafd20904e909f79369d"),
        ("sudoku", "7d4d5a6dd656b888ff02cb1addcc4164ff67496b0454be2f6307227354da9f50"),
        ("tapa", "066cc60548be9b61d727020a01acc4d61ec1f177babe42a2dfa6b817b4e249b9"),
        ("yajilin", "309fa10cafcf75117bef372bed58effab9dfab6995883f340e8367a2502ff80f"),
    ],
)
def test_an_example_has_the_fingerprint_that_was_stored(name, stored):
    genre = find_genre(name)
    assert (FINGERPRINT_VERSION, fingerprint(read_example(genre, genre.examples[0]))) == (1, stored)
