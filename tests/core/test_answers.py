from itertools import groupby, pairwise
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import letters
from bot.core.answers import MAX_LENGTH, AnswerKey, Judgement, Shape, Style, judge

RUNS = AnswerKey(Shape(Style.RUNS, (6, 6)), ("21,22",))
FREE = AnswerKey(Shape(Style.FREE), ("ABC,DEF", "other way"))
STARS = AnswerKey(Shape(Style.POSITIONS, (12, 12, 12)), ("3121", "321"))
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)


@pytest.mark.parametrize(
    "typed",
    [
        *("21,22", " 21 , 22 ", "21;22", "21\n22", "21\r\n22\r\n", "21 22", "2 1, 2 2", "21,22,"),
        *("２１，２２", "21、22", "٢١،٢٢", "21\u00a022", "\ufeff21,\u200b22", "21\t22", "21,22."),
        *("||21,22||", "||21||,||22||", "`21,22`", "```\n21 22\n```", "**21,22**", "> 21\n> 22"),
        *('"21,22"', "(21, 22)", "2\ufe0f\u20e31\ufe0f\u20e3,22"),
        *("A: 21 B: 22", "A: 21, B: 22", "a=2 1\nb=2,2", "B:22 A:21", "A) 21 B) 22", "Ａ：21B：22"),
    ],
)
def test_ways_of_typing_the_key(typed):
    assert judge(RUNS, typed) == (Judgement.CORRECT, "")


@pytest.mark.parametrize("typed", ["22,21", "12,22", "0,0", "6,111"])
def test_a_possible_key_that_differs_is_wrong(typed):
    assert judge(RUNS, typed) == (Judgement.WRONG, "")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "empty"),
        ("|| ||", "empty"),
        ("2122", "2 parts"),
        ("2 1 2 2", "has 4"),
        ("21,22,1", "has 3"),
        ("A21,B22", "only digits"),
        ("-21,22", "only digits"),
        ("A: 21 A: 22", "only digits"),
        ("A: 21 C: 22", "only digits"),
        ("2¹,22", "only digits"),
        ("21,33", "Part 2 of your answer does not fit"),
        ("7,1", "Part 1"),
        ("1" * (MAX_LENGTH + 1), "at most"),
    ],
    ids=lambda text: text[:12],
)
def test_a_malformed_entry_is_told_why(typed, why):
    verdict, reason = judge(RUNS, typed)
    assert verdict is Judgement.MALFORMED
    assert why in reason


@pytest.mark.parametrize("typed", ["3121", "321", "3,12,1", "3 2 1", "3\n12\n1"])
def test_positions_are_one_line_whatever_separates_them(typed):
    assert judge(STARS, typed)[0] is Judgement.CORRECT


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        *((text, "correct") for text in ("abc, def", "ABC DEF", "a b c;d e f", "||ＡＢＣ\nDEF||")),
        *((text, "correct") for text in ("Other  Way", "otherway", '"other way"')),
        *((text, "wrong") for text in ("ABC", "ABCDEF", "AB,CDEF", "DEF,ABC", "?!")),
        (" ", "malformed"),
    ],
)
def test_free_text(typed, verdict):
    assert judge(FREE, typed)[0] == verdict


def free_verdict(key, typed):
    return judge(AnswerKey(Shape(Style.FREE), (key,)), typed)[0]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("12 3 45", "1 23 4 5"), ("12 3 45", "1 2 3 4 5"), ("1 23,4", "12 3,4")),
        *(("2³", "23"), ("H₂", "H²"), ("1½", "11⁄2"), ("①2", "12"), ("now here", "no where")),
        *(("-||-", "--"), ("|||", "|"), ("A\U0001fa77", "A\U0001fa75"), ("é", "e")),
    ],
)
def test_leniency_never_merges_two_keys(one, other):
    assert free_verdict(one, other) == free_verdict(other, one) == "wrong"
    assert free_verdict(one, f"||{one}||") == free_verdict(other, other) == "correct"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("İZMİR", "izmir"), ("ISPARTA", "ısparta"), ("STRAẞE", "straße"), ("é", "E\u0301")),
        *(("12 3 45", "12,3,45"), ("12 3 45", "12345"), ("123 456", "1 2 3, 4 5 6")),
        *(("R1C1 R2C2", "r1 c1 r2 c2"), ("AB CD", "a b c d"), ("ガ", "ｶﾞ"), ("A,B", "||a||,||b||")),
    ],
)
def test_one_key_written_in_two_ways(one, other):
    assert free_verdict(one, other) == free_verdict(other, one) == "correct"


@seeded
@given(st.text("aeİﬁ²ｶﾞ각\u1100\u1161\u0301\u0316\u0323\u0344\u0f73") | st.text())
def test_the_normal_forms_are_unicode_s(text):
    assert letters.composed(text) == normalize("NFC", text)
    assert letters.folded(text) == normalize("NFKC", text)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("2,10,0", "correct"), ("2 10 0", "correct"), ("200", "correct"), ("210", "wrong")]
    + [(typed, "malformed") for typed in ("2100", "2,13,0", "2,10")],
)
def test_counts_have_commas_which_single_digits_can_do_without(typed, verdict):
    key = AnswerKey(Shape(Style.COUNTS, (12,) * 3), ("2,10,0", "2,0,0"))
    assert judge(key, typed)[0] == verdict


@st.composite
def true_keys(draw, shape):
    """Read from a random solution, with numbers in full and by their last digits."""
    if shape.style is Style.LETTERS:
        texts = [draw(st.text("ABCWX", min_size=n, max_size=n)) for n in shape.lengths]
        return AnswerKey(shape, (",".join(texts),))
    lines = []
    for cells in shape.lengths:
        if shape.style in (Style.POSITIONS, Style.COUNTS):
            lines.append([draw(st.integers(0, cells))])
        elif shape.style is Style.GAPS:
            lines.append(draw(st.lists(st.integers(0, 2), max_size=cells - 1)) or [0])
        elif shape.style is Style.DIGITS:
            lines.append(draw(st.lists(st.integers(1, 9), max_size=cells)) or [0])
        elif shape.style is Style.WIDTHS:
            ends = sorted({0, cells, *draw(st.sets(st.integers(0, cells)))})
            lines.append([end - start for start, end in pairwise(ends)])
        elif shape.style in (Style.CELLS, Style.SPARSE):
            lines.append(
                draw(st.lists(st.integers(0, shape.largest), min_size=cells, max_size=cells))
            )
        else:
            places = cells - (shape.style is Style.STEPS)
            gaps = draw(st.sets(st.integers(0, places)))
            runs = groupby(place not in gaps for place in range(places))
            lines.append([len(list(run)) for counted, run in runs if counted] or [0])
    between = "" if shape.style is Style.POSITIONS else ","
    empty = "X" if shape.style is Style.SPARSE else "0"
    written = (
        between.join("".join(str(n % modulus) if n else empty for n in line) for line in lines)
        for modulus in (10_000, 10)
    )
    return AnswerKey(shape, tuple(written))


def shapes(style):
    lengths = st.lists(st.integers(1, 64), min_size=1, max_size=3).map(tuple)
    return st.builds(Shape, st.just(style), lengths, st.integers(1, 4096))


@pytest.mark.parametrize("style", [style for style in Style if style is not Style.FREE])
@seeded
@given(st.data())
def test_a_true_key_is_never_malformed_and_malformed_never_depends_on_the_key(style, data):
    shape = data.draw(shapes(style))
    one, other = data.draw(true_keys(shape)), data.draw(true_keys(shape))
    for typed in one.accepted:
        assert judge(one, typed)[0] is Judgement.CORRECT
        assert judge(other, typed)[0] is not Judgement.MALFORMED
    cut = data.draw(st.integers(0, len(one.canonical)))
    slip = (
        one.canonical[:cut] + data.draw(st.text("0129, x", max_size=2)) + one.canonical[cut + 1 :]
    )
    assert judge(one, slip)[1] == judge(other, slip)[1]


@pytest.mark.parametrize(
    ("style", "key", "right", "wrong", "malformed"),
    [
        (Style.WIDTHS, "112", "1 12", "913 49 3", "11 55 99 0 1X2"),
        (Style.DIGITS, "2154", "2 1 5 4", "21 0", "2104 21X4 12345678912345"),
        (Style.SPARSE, "2X66XXXXXXX12", "2-66xxxxxxx 1 2", "2X66XXXXXXX11", "2X66 2Y66XXXXXXX12"),
    ],
)
def test_a_key_is_malformed_only_if_no_line_of_that_length_gives_it(
    style, key, right, wrong, malformed
):
    key = AnswerKey(Shape(style, (13,), 99), (key,))
    assert judge(key, right)[0] is Judgement.CORRECT
    assert {judge(key, typed)[0] for typed in wrong.split()} == {Judgement.WRONG}
    assert {judge(key, typed)[0] for typed in malformed.split()} == {Judgement.MALFORMED}


@pytest.mark.parametrize("style", [Style.RUNS, Style.STEPS])
def test_every_tight_pair_of_long_runs_fits(style):
    for first in range(1, 32):
        for second in range(1, 32):
            shape = Shape(style, (first + second + 1 + (style is Style.STEPS),))
            for typed in (f"{first}{second}", f"{first % 10}{second % 10}"):
                assert judge(AnswerKey(shape, (typed,)), typed)[0] is Judgement.CORRECT


@seeded
@given(st.text(), st.text())
def test_free_text_matches_itself_and_is_malformed_whatever_the_key(key, typed):
    own = AnswerKey(Shape(Style.FREE), (key,))
    assert judge(own, key)[0] is not Judgement.WRONG
    assert judge(own, typed)[1] == judge(FREE, typed)[1]


@pytest.mark.parametrize(
    ("verdict", "entries"),
    [
        (
            "correct",
            ["ABX,BXA", "abx bxa", "A B X, B X A", "AB-;B×A", "B: BXA A: ABX"],
        ),
        ("wrong", ["BXA,ABX", "A X B, B X A"]),
        ("malformed", ["AB,BA", "ABX", "120,201", "ABZ,BXA"]),
    ],
)
def test_a_key_of_letters(verdict, entries):
    key = AnswerKey(Shape(Style.LETTERS, (3, 3)), ("ABX,BXA",))
    assert {judge(key, typed)[0] for typed in entries} == {verdict}
