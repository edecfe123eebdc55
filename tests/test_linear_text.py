"""The work done on anybody's text grows no faster than its length. Counted, never timed."""

import re
import sys
import unicodedata
from contextlib import suppress
from random import Random

import pytest

from bot.authoring.problems import InputError, did_you_mean
from bot.authoring.reading import values
from bot.authoring.reading.document import read_document
from bot.core import answers, letters
from bot.core.answers import AnswerKey, Shape, Style
from bot.core.judging import mistakes
from bot.core.playing import unaddressed
from bot.core.ranking import exports
from bot.discord_ui import text as words
from tests.backtracking import Matcher, worst_case
from tests.patterns import uses_in

SLOW = [
    (r"\d\s*[,;]\s*\d|\d{5}|(^|:\s|\|\||`)[\W\d]*\d[\W\d]*$", "search"),
    (r"<[@#:at][^>]*>", "sub"),
    ("\r*\n|[\r\x85]", "sub"),
    (r"\+?\d*\.?\d+", "fullmatch"),
    (r"""(^|[;\t\r\n])(?=[\s"]*[-=+@])""", "sub"),
    (r"(a+)+b", "match"),
    (r"\[.*?\]", "findall"),
    (r"(\w+ ?)*$", "match"),
    (r"\s++$", "sub"),
]


@pytest.mark.parametrize("package", ["bot", "genres"])
def test_every_regular_expression_is_linear(package):
    uses = list(uses_in(package))
    assert len(uses) > 20
    assert not {use.where: text for use in uses if (text := worst_case(*use[1:]))}


@pytest.mark.parametrize(("pattern", "call"), SLOW)
def test_a_slow_pattern_is_caught(pattern, call):
    assert worst_case(pattern, call=call)


def test_the_counted_matcher_finds_what_re_finds():
    random = Random(1)
    for pattern in [*dict(SLOW), r"""(\*\*|["'])(.+)\1""", r"(?i)(?<!a)\bB{1,2}(?>a|a1)1"]:
        matcher = Matcher(pattern)
        for _ in range(200):
            text = "".join(random.choices("aab11 ,'[]<>\r\n=", k=random.randrange(9)))
            found = re.search(pattern, text)
            assert matcher.run("search", text, 10**5)[0] == ([found.span()] if found else [])


def judged(style):
    key = AnswerKey(Shape(style, (9, 9), 9), ("12,3",))
    return lambda text: answers.judge(key, text)


def diagnosed(text):
    return mistakes.diagnose(AnswerKey(Shape(Style.FREE), (f"{text}xy",)), (), f"{text}z")


READERS = {
    **{f"{style} answer": judged(style) for style in Style},
    "two entries": lambda text: answers.same_entry(f"{text} a", f"{text}a"),
    "diagnosis": diagnosed,
    "channel": unaddressed._ends_in_bare_digits,
    "cell": exports._inert,
    "plain": words.plain,
    "prose": words.prose,
    "code": words.code,
    "lines": lambda text: words.lines_within(list(text), len(text)),
    "value": values.parse_duration,
    "date": lambda text: values.parse_when(text, "UTC"),
    "note": values.prose(4000, lines=True),
    "slip": lambda text: did_you_mean(text, ["cave", "masyu"]),
    "file": lambda text: read_document(text.encode(), "week.yaml", ("grid",)),
}
PIECES = [
    "1",
    "1 ",
    "1,",
    "`7`",
    '"',
    "**",
    "||",
    "A: ",
    "\n",
    "\u0301\u0316",
    "é",
    "a: b\n",
    "[1]",
]


def lines_run(read, text):
    """In any module, so the libraries that we call count too."""
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(ValueError, InputError):
            read(text)
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize("reader", READERS)
def test_loops_over_text_are_linear(reader):
    for piece in PIECES:
        short, long = (lines_run(READERS[reader], piece * n) for n in (100, 200))
        assert long <= 2.3 * short, piece


@pytest.mark.parametrize("form", [letters.composed, letters.folded, letters.narrowed])
def test_unicode_s_quadratic_sort_is_left_no_work(form, monkeypatch):
    normalize, given = unicodedata.normalize, []
    monkeypatch.setattr(unicodedata, "normalize", lambda f, t: given.append(t) or normalize(f, t))
    form("\u0301" * 50 + "\u0316" * 50)
    classes = [unicodedata.combining(mark) for mark in max(given, key=len)]
    assert classes == [220] * 50 + [230] * 50
