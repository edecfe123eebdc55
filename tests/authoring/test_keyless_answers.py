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
async def test_lines_are_found_that_give_its_answer(name):
    _, outcome = await loaded(name)
    assert outcome.problem is None
    assert outcome.solved.key.canonical == CASES[name]["puzzle"]["answer"]


@pytest.mark.parametrize(
    "answer", ["23461758 48152376", "A: 23461758 B: 48152376", "23461758;\n4815 2376"]
)
async def test_only_its_own_lines_give_a_long_answer_however_it_is_typed(answer):
    _, outcome = await loaded("sudoku", answer=answer)
    assert (outcome.problem, list(outcome.solved.marks.rows)) == (None, CASES["sudoku"]["rows"])


@pytest.mark.parametrize("answer", ["1,0,1", "101"])
async def test_counts_are_found_though_the_choice_is_now_of_another_kind(answer):
    _, outcome = await loaded(
        "cave", genre="minesweeper", grid=". 1 0\n1 2 1\n0 1 .", answer=answer
    )
    assert (outcome.problem, outcome.solved.key.canonical) == (None, "1,0,1")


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
