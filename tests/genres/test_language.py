"""Definitions as a setter writes them."""

import pickle
import re
from pathlib import Path

import pytest
import yaml

from genres import all_genres, find_genre, own_genres
from genres.kit.declaring.encoder import SHADED, UNSHADED
from genres.kit.declaring.puzzle import Regions
from genres.kit.grid import Grid
from genres.kit.language.errors import DefinitionError
from genres.kit.language.manual import phrase_list
from genres.kit.language.phrases import readings
from genres.kit.notation import (
    fingerprint,
    puzzle_fields,
    read_fields,
    read_puzzle,
    read_solution,
    text_rows,
)
from genres.kit.rules.cells import OneClueEach
from genres.kit.rules.crowding import NoRun
from genres.kit.rules.words import RULES, Scene
from genres.kit.solving.proof import Verdict, prove, solutions

DOCS = Path(__file__).parents[2] / "docs"
COOKBOOK = yaml.load((DOCS / "cookbook.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)


def defined(**fields):
    return own_genres({"mine": fields})["mine"]


def refusal(**fields):
    with pytest.raises(DefinitionError) as caught:
        defined(**fields)
    return caught.value.where[1:], str(caught.value)


def count(genre, grid, **fields):
    return len([*solutions(read_fields(genre, {"grid": grid, **fields}))])


@pytest.mark.parametrize(
    "typed",
    [
        "No 5 cells in a line are shaded.",
        "no five  cell in line is all shaded",
        "NO FIVE CELLS IN A LINE ARE ALL SHADED",
    ],
)
def test_case_articles_and_plurals_do_not_matter(typed):
    assert defined(base="cave", rules=[typed]).rules[-1].conditions == (NoRun(SHADED, 5),)


@pytest.mark.parametrize(
    ("fields", "where", "words"),
    [
        (
            {"rules": ["shaded cells are conected"]},
            ("rules", 0),
            "do: “shaded cells are connected”",
        ),
        (
            {"rules": ["clues are shaded", "there is at most one loop"]},
            ("rules", 1),
            "about a loop",
        ),
        ({"rules": ["no two stars touch"]}, ("rules", 0), "no cell is “star” here"),
        ({"rules": ["clues are not shaded"]}, ("rules", 0), "is a rule already"),
        ({"drop": ["no 2x2 block is shaded"]}, ("drop", 0), "it has “at least one cell"),
        ({"base": "nurikab"}, ("base",), "did you mean “nurikabe”"),
        ({"rule": ["clues are shaded"]}, ("rule",), "did you mean `rules`"),
        ({"base": "sudoku", "rules": ["shaded cells are connected"]}, ("rules", 0), "“numbered”"),
        (
            {"base": "battleships", "drop": "no two ship cells meet at a corner"},
            ("base",),
            "add “no two ship",
        ),
        ({"base": "tapa", "borrow": "nurikabe"}, ("rules",), "written alike"),
        (
            {"base": "hitori", "rules": "every number is off by one"},
            ("rules", 0),
            "counts anything",
        ),
        (
            {"base": "slitherlink", "rules": "black cells are holes"},
            ("solution",),
            "cannot have holes",
        ),
        ({"also": "shading"}, ("also",), "stars, tents"),
        ({"key": "loop"}, ("key",), "use shaded or unshaded"),
        (
            {"rules": [f"no {n} cells in a line are shaded" for n in range(2, 32)]},
            ("rules",),
            "30 rules",
        ),
        ({"rules": ["shaded " * 40]}, ("rules", 0), "200 characters"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_cure(fields, where, words):
    place, message = refusal(**{"base": "cave", **fields})
    assert place == where
    assert words in message


def test_a_dropped_rule_takes_its_shortcuts_and_limits_with_it():
    pools = defined(base="nurikabe", drop="each unshaded group holds 1 clue")
    assert not any(OneClueEach(UNSHADED) in each.replaces for each in pools.shortcuts)
    assert (count(find_genre("nurikabe"), "2 2"), count(pools, "2 2")) == (0, 1)
    assert (
        count(defined(base="cave", drop="clues are unshaded", rules="each clue is shaded"), "1 .")
        == 1
    )


def test_a_rewording_holds_only_while_all_its_phrases_do():
    lines = defined(base="cave", drop="at least one cell is unshaded").rule_sentences({})
    assert lines[0] == "Shade some cells. The unshaded cells form one connected area."
    worded = defined(base="cave", reword={"clues are unshaded": "Keep {them} white."})
    assert "Keep {them} white." in worded.rule_sentences({"stars": 1})


def test_the_fingerprint_follows_the_rules_and_not_their_name_or_words():
    def of(name, **fields):
        genre = own_genres({name: {"base": "cave", **fields}})[name]
        return fingerprint(read_puzzle(genre, "2 ."))

    rule = "no two shaded cells touch"
    same = of("a", rules=[rule]), of("b", title="B", rules=[{"No 2 shaded cells touch.": "Apart!"}])
    other = of("a", rules=["no two shaded cells share an edge"])
    assert same[0] == same[1] != other != fingerprint(read_puzzle(find_genre("cave"), "2 ."))
    assert same[0] == "620704416e0b31009bbbd6479c3477e0b7ba2bedd2fa7e611fdfdee593b3dedb"


def test_a_hole_blocks_sight_and_is_an_edge():
    genre = own_genres(COOKBOOK["genres"])["cave-with-holes"]
    assert count(genre, "2 . # .") == 1
    assert count(genre, "4 . # .") == 0
    puzzle = read_puzzle(genre, ". . . . .\n. . # . .\n. . . . .")
    assert not any(genre.check(puzzle, read_solution(". . . . .\n. # . . .\n. . . . .")))
    assert read_fields(genre, puzzle_fields(puzzle)) == puzzle == pickle.loads(pickle.dumps(puzzle))


def test_borrowed_stars_are_a_second_layer_that_tells_solutions_apart():
    genre = defined(
        solution="shading", also="stars", rules=["each cell is shaded", "each row has one star"]
    )
    found = solutions(read_fields(genre, {"grid": ". ."}))
    assert sorted(text_rows(Grid(1, 2), each)[0] for each in found) == ["# #*", "#* #"]
    assert defined(base="nanro", borrow="star-battle").form.states.keys() >= {"star", "numbered"}


def test_a_region_is_the_solvers_where_the_solver_draws_them():
    genre = defined(solution="regions", also="stars", rules="each region holds one star")
    assert genre.regions is Regions.NEVER
    assert count(genre, ". .") == 3


def test_no_phrase_of_ours_can_be_read_in_two_ways():
    for genre in [*all_genres(), *own_genres(COOKBOOK["genres"]).values()]:
        scene = Scene(genre.form)
        for text in (text for rule in genre.rules for text in rule.name.split("; ")):
            assert len({repr(meaning) for meaning, _ in readings(RULES, text, scene)}) == 1, text


def test_every_phrase_that_the_guide_shows_is_one():
    guide = (DOCS / "rules.md").read_text(encoding="utf-8")
    table = guide[guide.index("| To say") : guide.index("Capitals, commas")]
    shown = [text for text in re.findall("`(.+?)`", table) if "..." not in text]
    assert len(shown) > 20
    assert [text for text in shown if not RULES.parses(text)] == []
    for block in re.findall(r"(?s)```yaml\n(.*?)```", guide):
        file = yaml.load(block, yaml.BaseLoader)
        genres = own_genres(file["genres"])
        for fields in file.get("puzzles", ()):
            assert prove(read_fields(genres[fields["genre"]], fields)).verdict is Verdict.UNIQUE


def test_the_list_of_phrases_can_be_narrowed_to_a_word():
    lines = list(phrase_list("knights"))
    assert "  a knight's move apart" in lines
    assert len(lines) < 12 < len(list(phrase_list()))


@pytest.mark.parametrize(
    ("base", "typed", "meant"),
    [
        ("fillomino", "no region is a rectangle", "each region is not a rectangle"),
        ("akari", "lamps do not touch diagonally", "no two lamps meet at a corner"),
        ("lits", "no four shaded cells in a line", "no 4 cells in a line are shaded"),
        (
            "sudoku",
            "numbers that touch are not consecutive",
            "numbers that touch never differ by 1",
        ),
        ("minesweeper", "Mines may not touch each other.", "no two mines touch"),
        ("cave", "shaded cells cannot be adjacent", "no two shaded cells share an edge"),
        ("battleships", "ships cannot be on numbers", "numbers are water"),
        ("tapa", "there are no four consecutive shaded cells", "no 4 cells in a line are shaded"),
        ("tapa", "there must be 2 shaded cells in each row", "each row has two shaded cells"),
        (
            "yajilin",
            "pearls are on the loop",
            "white pearls are on the loop; black pearls are on the loop",
        ),
    ],
)
def test_a_rewording_means_the_same(base, typed, meant):
    one, other = own_genres(
        {name: {"base": base, "rules": rule} for name, rule in (("a", typed), ("b", meant))}
    ).values()
    assert one.conditions == other.conditions


def test_what_may_be_is_not_taken_for_what_is():
    with pytest.raises(DefinitionError):
        own_genres({"a": {"solution": "shading", "rules": "clues may be shaded"}})


def test_in_a_hybrid_each_genre_speaks_of_its_own_clues():
    hybrid = own_genres({"a": {"base": "yajilin", "borrow": "masyu"}})["a"]
    (solution,) = prove(read_puzzle(hybrid, "b . .\n. 0> w\n. . .")).solutions
    assert (solution[0, 0], solution[1, 1]) == ("se", ".")


def test_an_untold_number_still_takes_a_cell_of_a_sum():
    rules = {
        "solution": "shading",
        "rules": ["clues are unshaded", "the numbers in each island add up to its size"],
    }
    genre = own_genres({"a": rules})["a"]
    assert [len(prove(read_puzzle(genre, f"? {n} .")).solutions) for n in (2, 3)] == [1, 0]


def test_a_false_given_may_stand_in_an_empty_cell():
    rules = ["a given number says what its cell holds", "one number is false"]
    genre = own_genres({"a": {"solution": "numbers from 1 to 2 with gaps", "rules": rules}})["a"]
    assert {board[0, 0] for board in prove(read_puzzle(genre, "1")).solutions} == {".", "2"}
