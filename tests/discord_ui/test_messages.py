"""Text stays text, and messages stay within Discord's limits."""

from dataclasses import replace

import pytest

from bot.core.judging.referee import Result
from bot.core.playing.starting import Started
from bot.core.record.contests import Contest, Origin, Puzzle
from bot.core.settings import Settings
from bot.discord_ui.text import code, lines_within, plain, verbatim
from bot.discord_ui.views import puzzles
from tests.core import made_up

GAP = "\N{ZERO WIDTH SPACE}"


def stored(**sheet):
    contest = Contest(1, 1, "week", "Week", Origin.FILE, Settings(), None, 0, 10**12, 10**12, False)
    made = replace(made_up.puzzle().sheet, **sheet)
    return Puzzle(
        id=1, contest=contest, slug="p", position=0, opens=0, edition=1, voided=False,
        thread=None, sheet=made,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**bold** ||x||", r"\*\*bold\*\* \|\|x\|\|"),
        ("# big\n> quote\n1. list", "\\# big\n\\> quote\n1\\. list"),
        ("<t:0:R> <@1>", rf"\<t:0:R> \<@{GAP}1>"),
        ("@everyone", f"@{GAP}everyone"),
        ("[a](http://b)", rf"\[a\](http:{GAP}//b)"),
        ("Plain words - 2.5 of them", "Plain words - 2.5 of them"),
    ],
)
def test_plain(typed, shown):
    assert plain(typed) == shown


def test_code_cannot_be_broken_out_of():
    assert code("a`b||c\nd") == f"`a'b|{GAP}|c d`"


def test_lines_that_do_not_fit_are_counted():
    assert lines_within(["x" * 10] * 10, 50) == "xxxxxxxxxx\nxxxxxxxxxx\n… and 8 more"


@pytest.mark.parametrize(
    "rules", [("*" * 2500,), ("_",) * 1250, ("`a" * 1250,)], ids=["stars", "lines", "ticks"]
)
def test_the_longest_page_fits_with_nothing_cut_from_its_rules(rules):
    lines = dict.fromkeys(("title", "author", "opus", "theme"), "*" * 100)
    long = {"note": "*" * 1000, "instruction": "*" * 1000, "rules": rules}
    [embed] = puzzles.rules_page(stored(**lines, **long), None, 0).embeds
    assert len(embed) <= 5950
    assert len(embed.description) <= 4096
    assert "\n".join(rules) in embed.description
    assert ["*" * 1000 in field.value for field in embed.fields[:2]] == [True, True]


def test_a_block_cannot_be_broken_out_of():
    assert verbatim("a````b```").count("```") == 2


@pytest.mark.parametrize(("length", "where"), [(512, "button"), (3000, "embed"), (9000, "file")])
def test_a_link_goes_where_its_length_allows(length, where):
    url = "https://example.org/#".ljust(length, "x")
    message = puzzles.grid(Started(stored(links={"penpa": url}), b"png", [], Result(0)))
    found = {
        "button": url in [item.url for item in message.items],
        "embed": url in message.embeds[-1].description,
        "file": url.encode() in message.files.values(),
    }
    assert [place for place, is_there in found.items() if is_there] == [where]
