"""A title or rules text that may declare a variant is put to the setter. Harmless words pass."""

import re

import pytest

from genres import all_genres
from genres.kit.links import WordingError, link_text, read_link
from genres.kit.links.penpa.doubts import in_rules
from tests.genres.kit.links.helpers import Sketch, read

NURIKABE = "Paint cells to make one connected sea. Each island has one number, its area."
MASYU = "Draw a loop through all the circles. It turns on black and goes straight on white."


def drawing(tag, **words):
    return Sketch(4, 4, tags=[tag] * bool(tag), **words).number(-1, 0, "1★" * ("star" in tag)).url


@pytest.mark.parametrize(
    ("tag", "title"),
    [
        ("cave", "Cave (Knight Sight)"),
        ("cave", "Cave #3 - Bats (Mirrors)"),
        ("cave", "Wobbly Bag"),
        ("cave", "Myopic-Cave"),
        ("cave", "Kuromasu"),
        ("tapa", "Tapa [Sparse Rows]"),
        ("tapa", "Tapa Borders"),
        ("masyu", "Wraparound Masyu"),
        ("masyu", "Masyu 12: a toroidal one"),
        ("nurikabe", "Nurikabe / Heyawake"),
        ("nurikabe", "Nurikabe - Tapa"),
        ("classic", "Sudoku X"),
        ("", "Slitherlink + Kaero"),
        ("", "Nurikabe (Pairs)"),
        ("", "Four Winds with Parks"),
    ],
)
def test_a_doubtful_title_is_quoted(tag, title):
    with pytest.raises(WordingError) as doubt:
        read(drawing(tag, title=title))
    assert f"“{title}”" in str(doubt.value)


@pytest.mark.parametrize(
    ("tag", "title"),
    [
        ("cave", "Cave (Easy)"),
        ("cave", "Cave of Wonders"),
        ("cave", "Corral no. 4 (very hard)"),
        ("tapa", "Tapa (2)"),
        ("tapa", "Anna's Sunday Tapa by Ben"),
        ("nurikabe", "Nurikabe #14 - Islands"),
        ("nurikabe", "Archipelago"),
        ("yajilin", "Yajilin (Theme - Stairs)"),
        ("yajilin", "2027-01-04 Yajilin (10×10)"),
        ("", "Masyu [6x6]"),
    ],
)
def test_a_harmless_title_passes(tag, title):
    assert read(drawing(tag, title=title)).grid.rows == 4


@pytest.mark.parametrize(
    ("tag", "before", "sentence"),
    [
        ("nurikabe", NURIKABE, "Additionally, no island may be a straight line."),
        ("nurikabe", NURIKABE, "Also, no 2x2 block is all unshaded."),
        ("nurikabe", NURIKABE, "Each row has three shaded cells."),
        ("nurikabe", "Standard rules.", "Clues may be shaded."),
        ("nurikabe", "Standard Nurikabe.", "Islands have at most three cells."),
        ("masyu", MASYU, "The loop must visit every cell."),
        ("tapa", "", "Variation of standard Tapa."),
        ("cave", "Usual Cave rules apply.", "All shaded cells are connected."),
        ("nurikabe", "Nurikabe rules.", "Islands come in pairs."),
        ("slitherlink", "", "Draw two loops."),
        ("fillomino", "Divide the grid.", "Also, no region is a square."),
        ("cave", "", "No 2x2 block is shaded."),
        ("kuromasu", "Normal Kuromasu rules apply.", "Exactly one number in each row is false."),
        ("slitherlink", "", "The usual rules, with one twist: it is short."),
        ("classic", "Put 1 to 4 once in each row.", "Extra rule: ask me."),
        ("classic", "Fill in the grid.", "Adjacent digits are never 1 and 4."),
        ("cave", "", "Every clue is off by 1."),
        ("cave", "Shade some cells.", "Each number is doubled."),
        ("cave", "Shade some cells.", "Clues are shaded."),
        ("cave", "Shade some cells.", "All the shaded cells are connected."),
        ("cave", "Standard rules.", "Enjoy, but the 3s lie."),
        ("cave", "", "Hint: every number is too big."),
        ("cave", "Shade some cells.", "A number does not count its own cell."),
        ("nurikabe", NURIKABE, "Clues can be shaded."),
        ("fillomino", "Standard rules.", "Every region contains a given."),
        ("fillomino", "Divide the grid.", "Each region holds exactly one clue."),
        ("classic", "", "Fill each row with 0 to 3."),
        ("cave", "Shade some cells.", "A number counts the shaded cells that it sees."),
        ("cave", "Shade some cells.", "A number never counts the unshaded cells that it sees."),
        ("nurikabe", "Shade some cells.", "Each shaded group holds exactly one number."),
        ("nurikabe", "Shade some cells.", "No 2x2 block is all one colour."),
        ("masyu", "Draw a loop.", "It turns on white and goes straight on black."),
        ("masyu", "Draw a loop.", "The loop does not pass through the circles."),
        ("slitherlink", "Draw a loop.", "A number tells how many edges are not on the loop."),
        ("starbattle", "Place stars.", "No two stars touch, even at an edge."),
        ("tapa", "", "Colorea celdas."),
        ("fillomino", "", "同じ形のブロックは使えません。"),
    ],
)
def test_a_doubtful_sentence_is_quoted(tag, before, sentence):
    with pytest.raises(WordingError) as doubt:
        read(drawing(tag, rules=f"{before} {sentence}"))
    assert f"“{sentence}”" in str(doubt.value)


@pytest.mark.parametrize(
    ("tag", "rules"),
    [
        ("nurikabe", f"{NURIKABE} Additionally, no 2x2 square may be all sea."),
        ("masyu", f"Standard Masyu rules apply. {MASYU}"),
        ("masyu", f"Normal rules: {MASYU} Answer key: the loop's lengths in the marked rows."),
        ("kuromasu", "Standard Kuromasu rules apply. Thanks for testing, and have fun!"),
        ("slitherlink", "Standard Slitherlink rules. Also, thank you to everyone!"),
        ("slitherlink", "Draw a loop. Also, the loop may not cross or touch itself."),
        ("slitherlink", "Draw a loop. In addition, a number tells how many edges are on it."),
        ("tapa", "Shade some cells. Additionally, the wall cannot contain a 2x2 square."),
        ("kuromasu", "Shade some cells. Also, black cells cannot be adjacent."),
        ("classic", "Each row, column and 2x2 box must hold the digits 1 to 4."),
        ("starbattle", "Standard Star Battle rules. 1 star per row, column and region."),
        ("cave", "Draw a loop round the numbers. Each counts the cells it sees in its row."),
    ],
)
def test_harmless_rules_pass(tag, rules):
    assert read(drawing(tag, rules=rules)).grid.rows == 4


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_a_genres_own_rules_pass(genre):
    options = genre.examples[0].options or {o.name: o.default for o in genre.options}
    rules = " ".join(["Standard rules apply.", *genre.rule_sentences(options)])
    assert read(Sketch(4, 4, title=genre.title, rules=rules).url, **options).genre is genre


SWAPS = {"shaded": "unshaded", "white": "black", "inside": "outside", "same": "different"}
SWAPS |= {b: a for a, b in SWAPS.items()} | {"counts": "never counts", "never": "", "no": ""}


def test_no_genres_own_rule_passes_with_a_word_turned_round():
    for genre in all_genres():
        options = genre.examples[0].options or {o.name: o.default for o in genre.options}
        rules = genre.rule_sentences(options)
        text = " ".join(rules).lower()
        for word in re.finditer(rf"\b({'|'.join(SWAPS)})\b", text):
            turned = text[: word.start()] + SWAPS[word[0]] + text[word.end() :]
            assert in_rules(turned, genre.name, rules, 4), turned


def killer(**words):
    sketch = Sketch(4, 4, **{"tags": ["killer"], **words})
    sketch.layers["killercages"] = [[sketch.at(0, 0), sketch.at(0, 1)]]
    return sketch.url


def test_the_tag_killer_names_sudoku():
    assert read(killer()).title == read(killer(), "sudoku").title == "Killer Sudoku"


@pytest.mark.parametrize(
    "sentence",
    ["Extra rule: no 1 is above a 2.", "A 1 is never above a 2.", "Digits may repeat in a cage."],
)
def test_a_known_variant_excuses_only_its_own_rules(sentence):
    rules = "Normal Sudoku rules apply. A killer variant. Also, digits must not repeat in cages."
    assert read(killer(rules=rules)).title == "Killer Sudoku"
    with pytest.raises(WordingError, match=sentence):
        read(killer(rules=f"{rules} {sentence}"))


def test_the_setter_has_the_last_word():
    url = drawing("cave", title="Wobbly Cave", rules="With a twist.")
    assert read_link(url, all_genres(), plain=True).genre.name == "cave"
    assert link_text(url) == "Wobbly Cave\nWith a twist."
