"""A timed round's fields, and its booklets."""

from dataclasses import replace
from importlib.resources import files

import pytest

from bot.authoring.printouts.booklet import make_booklet, make_instructions
from bot.authoring.problems import InputError
from bot.authoring.reading.contest_file import read_contest
from bot.authoring.reading.uploads import Upload
from bot.core.content import Pictures
from bot.core.settings import Settings
from bot.core.times import MINUTE
from tests.core.made_up import puzzle
from tests.discord_ui.files import contest_file


@pytest.mark.parametrize(("typed", "shown"), [("3", "★★★"), ("2,5 stars", "★★½"), ("⭐⭐", "★★")])
def test_the_scoring_and_a_difficulty_are_read(typed, shown):
    text = f"""{{id: a, verdicts: At end, wrong_costs: 20 %, best: 10,
                puzzles: [{{genre: cave, grid: "2 .", difficulty: "{typed}"}}]}}"""
    draft = read_contest(Upload("a.yaml", text.encode()), "UTC")
    assert (draft.verdicts, draft.wrong_costs, draft.best) == ("at-end", 20, 10)
    assert puzzle(difficulty=draft.puzzles[0].billing.difficulty).sheet.grade == shown


def test_the_sample_is_a_round():
    sample = (files("contests") / "round.yaml").read_bytes()
    draft = read_contest(Upload("round.yaml", sample), "UTC")
    assert (draft.limit, draft.time_bonus) == (20 * MINUTE, 5)


@pytest.mark.parametrize(
    ("top", "extra", "cure"),
    [
        ("time_bonus: 10", "", "add a `limit`"),
        ("limit: 0", "", "not between"),
        ("verdicts: later", "", "not a choice"),
        ("wrong_costs: 0.2", "", "such as 20%"),
        ("best: -1", "", "whole number"),
        ("limit: 1:30:00\nrelease: daily", "", "open together"),
        ("limit: 1:30:00\nopens: 2027-01-04 18:00", "opens: 2027-01-05 18:00", "open together"),
    ],
)
def test_what_cannot_be_a_round_is_refused(top, extra, cure):
    with pytest.raises(InputError, match=cure):
        read_contest(Upload(*contest_file(top=top, extra=extra)), "UTC")


def test_the_instructions_read_nothing_that_is_secret():
    made, terms = puzzle(), Settings(limit=MINUTE)
    shape_alone = replace(made.sheet.key, accepted=None)
    blind = replace(
        made,
        sheet=replace(made.sheet, key=shape_alone, links=None, grid_text=None, source=None),
        pictures=Pictures(b"no picture", b"no picture", made.pictures.example),
    )
    assert make_instructions("Round", [blind], terms).startswith(b"%PDF")
    with pytest.raises((OSError, TypeError, AttributeError)):
        make_booklet("Round", [blind], solutions=False, terms=terms)
