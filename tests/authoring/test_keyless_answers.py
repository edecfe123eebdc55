"""A file with `answer` and no `key`. The fixture has the lines that the first release chose."""

import json
from pathlib import Path

import pytest

from bot.authoring.proving.solving import Bench, solve, warnings_for
from tests.authoring.files import read

FIXTURE = Path(__file__).parents[1] / "fixtures" / "keyless-d8895d6.jsonl"
CASES = {
    case["puzzle"]["genre"]: case for case in map(json.loads, FIXTURE.read_text().splitlines())
}
SMALL_CAVE = ". . 3 . 3 .\n. 7 . . . .\n. . . . 4 .\n. 2 . . . .\n. . . . 4 .\n. 2 . 6 . ."


class Inline:
    async def run(self, job, *_):
        return job()

    async def run_or(self, _fallback, job, *_):
        return job()


BENCH = Bench(Inline(), 60)


async def loaded(name, **changes):
    fields = {field: value for field, value in (CASES[name]["puzzle"] | changes).items() if value}
    (draft,) = read(json.dumps({"id": "old", "title": "Old", "puzzles": [fields]})).puzzles
    return draft.body, await solve(BENCH, draft, draft.body)


@pytest.mark.parametrize("name", CASES)
async def test_it_keeps_the_lines_that_it_had(name):
    _, outcome = await loaded(name)
    marks, case = outcome.solved.marks, CASES[name]
    assert outcome.problem is None
    assert (list(marks.rows), list(marks.columns)) == (case["rows"], case["columns"])


async def test_the_lines_are_found_though_the_search_for_wrong_grids_has_changed(monkeypatch):
    monkeypatch.setattr("genres.kit.keys.choice_v1._SEARCH", 30_000)
    for name in ("cave", "masyu", "nurikabe", "slitherlink"):
        assert (await loaded(name))[1].problem is None


async def test_a_long_answer_is_found_though_its_lines_no_longer_come_close(monkeypatch):
    monkeypatch.setattr("genres.kit.keys.choice_v1._LEEWAY", 2)
    _, outcome = await loaded("sudoku")
    assert list(outcome.solved.marks.rows) == CASES["sudoku"]["rows"]
    assert outcome.problem is None


async def test_weak_old_lines_are_warned_of():
    clues, outcome = await loaded("cave", grid=SMALL_CAVE, answer="21,11")
    (warning,) = await warnings_for(BENCH, clues, outcome.solved)
    assert "Better lines are key:" in warning


async def test_the_key_that_solve_prints_can_be_pasted_in():
    _, bare = await loaded("cave", answer=None)
    _, pasted = await loaded("cave", answer=bare.solved.key.canonical)
    assert (pasted.problem, pasted.solved.marks) == (None, bare.solved.marks)


async def test_an_answer_that_fits_no_choice_is_an_error():
    _, outcome = await loaded("cave", answer="8,8,8")
    assert "name your own in `key`" in str(outcome.problem)
