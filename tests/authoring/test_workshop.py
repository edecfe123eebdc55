import re
from pathlib import Path

import pytest
import pytest_asyncio

from bot.authoring.problems import InputError, UnsoundError
from bot.authoring.proving import generating, solving
from bot.authoring.proving.evidence import refusal
from bot.authoring.proving.solving import PUBLIC_EXAMPLE, Bench, solve
from bot.authoring.proving.unproved import UNPROVED
from bot.authoring.workers import BreakdownError, Lane, WorkerError
from bot.authoring.workshop import Workshop
from bot.core.answers import Judgement, judge
from bot.core.calendar.autopilot import Vacancy
from bot.core.record.series import Series
from bot.core.settings import Settings
from genres import all_genres, find_genre
from genres.kit.generate.difficulty import Difficulty
from genres.kit.solving import diagnosis
from genres.kit.solving.proof import Verdict
from tests.authoring import files
from tests.authoring.files import AMBIGUOUS, CONTEST, IMPOSSIBLE, OTHER, UNIQUE, contest_of

pytestmark = pytest.mark.asyncio(loop_scope="module")
PNG = b"\x89PNG"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def workshop():
    async with Workshop(workers=2) as workshop:
        yield workshop


async def prove(workshop, text, extras=None, **how):
    return await workshop.prove_contest(files.upload(text, extras), zone="UTC", **how)


async def test_a_contest_is_frozen_with_all_that_play_needs(workshop):
    counts = []
    contest = await prove(workshop, CONTEST, progress=lambda *count: counts.append(count))
    (puzzle,) = contest.puzzles
    sheet = puzzle.sheet
    assert (contest.slug, contest.digest) == ("week-1", files.read(CONTEST).digest)
    assert (puzzle.slug, sheet.size, sheet.opus) == ("monday", "6x6", "0123")
    assert sheet.key.accepted == ("6,5",)
    assert sheet.key.shape.lengths == (6, 6)
    assert "A (row 2) and B (row 4)" in sheet.instruction
    assert sheet.near_misses
    assert "penpa" in sheet.links
    assert all(png.startswith(PNG) for png in vars(puzzle.pictures).values())
    assert counts == [(0, 1), (1, 1)]

    marked = await workshop.marked_solution(sheet, [1])
    assert await workshop.marked_solution(sheet, []) == puzzle.pictures.solution != marked


async def test_both_ways_to_write_two_digits_are_accepted(workshop):
    fields = {"genre": "cave", "grid": "12" + " ." * 11, "key": {"rows": "1"}}
    assert (await workshop.prove_puzzle(fields)).sheet.key.accepted == ("12", "2")


async def test_the_worked_example_follows_the_kind_of_key_and_not_the_puzzle(workshop):
    usual, shaded = UNIQUE + "key: {rows: [2]}", UNIQUE + "key: {kind: shaded, rows: [2]}"
    another = "genre: cave\ngrid: 2 .\nkey: {rows: [1]}"
    contest = await prove(workshop, contest_of(usual, another, shaded))
    first, second, third = (puzzle.pictures.example for puzzle in contest.puzzles)
    assert first == second != third
    assert contest.puzzles[0].sheet.fingerprint == contest.puzzles[2].sheet.fingerprint


async def test_every_broken_puzzle_is_refused_with_its_evidence(workshop):
    mismatch = UNIQUE + "key: {rows: [2]}\nanswer: 1"
    with pytest.raises(UnsoundError) as refused:
        await prove(workshop, contest_of(AMBIGUOUS, UNIQUE, IMPOSSIBLE, mismatch))
    ambiguous, impossible, wrong = map(str, refused.value.problems)
    assert (
        "line 4, puzzle 1: it has more than one solution; unsettled cells include R1C2;"
        in ambiguous
    )
    assert "makes it unique" in ambiguous
    assert "puzzle 3: it has no solution; the clues at R1C1, R4C1 conflict" in impossible
    assert "line 12, puzzle 4: `answer` is “1”, but the solution's key is 3" in wrong
    assert [shown.name for shown in refused.value.evidence] == ["1", "3", "4"]
    assert all(shown.png.startswith(PNG) for shown in refused.value.evidence)


async def test_an_answer_typed_as_a_list_is_explained(workshop):
    with pytest.raises(UnsoundError, match="a list gives alternatives"):
        await prove(workshop, CONTEST.replace("6,5", "[6, 5]"))


class Impatient(Lane):
    """Runs jobs here and now, but has no time for those of the given functions."""

    def __init__(self, *too_slow):
        self.too_slow = too_slow

    async def run(self, job, seconds, owner=0):
        if job.func in self.too_slow:
            raise WorkerError("it was stopped after 1 s")
        return job()


@pytest.mark.parametrize(
    ("text", "why"), [(AMBIGUOUS, "more than one solution.*R1C2"), (IMPOSSIBLE, "no solution")]
)
async def test_a_diagnosis_that_runs_out_of_time_keeps_the_verdict(text, why):
    bench = Bench(Impatient(diagnosis.unsettled, diagnosis.suggest_clues, diagnosis.conflict), 1)
    (draft,) = files.read(contest_of(text)).puzzles
    with pytest.raises(UnsoundError, match=why) as refused:
        raise await refusal(bench, draft, draft.body, await solve(bench, draft, draft.body))
    assert refused.value.evidence[0].png.startswith(PNG)


async def test_a_key_choice_that_runs_out_of_time_still_gives_a_key():
    (draft,) = files.read(contest_of(UNIQUE)).puzzles
    outcome = await solve(Bench(Impatient(solving.chosen_marks), 1), draft, draft.body)
    assert outcome.solved.key.canonical == "3,11"


async def test_a_worker_s_death_in_a_proof_is_not_blamed_on_the_puzzle(workshop, monkeypatch):
    async def die(*_):
        raise BreakdownError("its process died")

    monkeypatch.setattr(workshop._proofs, "run", die)
    with pytest.raises(WorkerError, match="fault is ours") as failure:
        await prove(workshop, CONTEST)
    assert "add clues" not in str(failure.value)


async def test_a_proof_that_runs_out_of_time_proves_nothing():
    (draft,) = files.read(contest_of(UNIQUE)).puzzles
    outcome = await solve(Bench(Impatient(solving._timed), 1), draft, draft.body)
    assert (outcome.proof.verdict, outcome.solved) == (Verdict.TIMEOUT, None)
    assert "not proved, since it was stopped" in str(outcome.problem)


async def test_warnings_for_a_weak_key_and_for_the_public_example(workshop):
    example = find_genre("cave").examples[0].grid
    assert (
        PUBLIC_EXAMPLE in (await workshop.prove_puzzle({"genre": "bag", "grid": example})).warnings
    )
    weak = CONTEST.replace("[2, 4]", "[2]").replace("6,5", "6")
    assert "The key is weak" in (await prove(workshop, weak)).puzzles[0].warnings[0]


async def test_other_is_taken_on_trust_and_labelled(workshop):
    text = contest_of(OTHER.replace("ABC,DEF", '["ABC,DEF", XYZ]') + "solution: done.jpg")
    extras = {"words.png": files.picture(), "done.jpg": files.picture(kind="JPEG")}
    (puzzle,) = (await prove(workshop, text, extras)).puzzles
    assert (puzzle.sheet.proved, puzzle.warnings) == (False, (UNPROVED,))
    assert puzzle.pictures.solution.startswith(PNG)
    verdicts = [judge(puzzle.sheet.key, typed)[0] for typed in ("abc, def", "xyz", "ABC")]
    assert verdicts == [Judgement.CORRECT, Judgement.CORRECT, Judgement.WRONG]
    assert await workshop.marked_solution(puzzle.sheet, [0]) is None


async def test_a_picture_that_breaks_off_is_refused_at_its_line(workshop):
    with pytest.raises(InputError, match="line 5, puzzle 1: `image`"):
        await prove(workshop, contest_of(OTHER), {"words.png": files.picture((400, 400))[:200]})


async def test_an_attached_picture_needs_no_name(workshop):
    fields = {"id": "extra", "genre": "other", "rules": "One.\nTwo.", "answer": "7"}
    puzzle = await workshop.prove_puzzle(fields | {"image": files.picture()})
    assert (puzzle.slug, puzzle.sheet.rules) == ("extra", ("One.", "Two."))


@pytest.mark.parametrize("genre", [genre.name for genre in all_genres()])
async def test_each_genres_example_accepts_the_key_that_it_explains(workshop, genre):
    sheet = (await workshop.genre_rules(genre)).sheet
    (key,) = re.findall(r"the key is (\S+)\.", sheet.example)
    assert judge(sheet.key, key)[0] is Judgement.CORRECT


async def test_a_generated_puzzle_is_labelled_and_repeats_from_its_seed(workshop):
    first, again = [await workshop.generate("Cave", "7×7", "EASY", seed=1) for _ in range(2)]
    assert first == again
    assert (first.sheet.difficulty, first.sheet.standards.estimated) == ("easy", True)


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (("cvae", "5x5", "easy"), "did you mean `cave`"),
        (("cave", "big", "easy"), "rows by columns"),
        (("cave", "5x5", "harder"), "did you mean `hard`"),
        (("sudoku", "5x5", "easy"), "9"),
        (("sudoku", "4x4", "easy"), "could be guessed"),
    ],
)
async def test_an_order_that_cannot_be_met(workshop, order, why):
    with pytest.raises(InputError, match=why):
        await workshop.generate(*order)


async def test_a_week_rises_and_has_genres_to_spare():
    levels = [list(Difficulty).index(day.difficulty) for day in generating.WEEK]
    assert levels == sorted(levels)
    assert len(set(generating.shuffled_genres())) > len(levels) == 7


async def test_a_size_left_out_is_one_that_the_genre_comes_in():
    sides = [generating.read_order(name, "", "easy").grid.rows for name in ("cave", "araf")]
    assert sides == [9, 6]


async def test_a_week_is_new_each_time_and_passes_over_a_genre_that_fails(workshop, monkeypatch):
    names = ("sudoku", "four-winds", "yin-yang")
    monkeypatch.setattr(generating, "shuffled_genres", lambda: list(map(find_genre, names)))
    monkeypatch.setattr(generating, "WEEK", [generating.Day(6, Difficulty.EASY)] * 2)
    week = Vacancy(Series(1, "main", Settings()), 0, None, ())
    puzzles = await workshop.generate_for(week) + await workshop.generate_for(week)
    assert sorted(puzzle.slug for puzzle in puzzles[:2]) == ["four-winds", "sudoku"]
    assert len({puzzle.sheet.fingerprint for puzzle in puzzles}) == 4


async def test_drawing_runs_any_function_elsewhere(workshop):
    assert await workshop.draw(sorted, [1, 2], reverse=True) == [2, 1]


async def test_the_manuals_example_loads(workshop):
    page = (Path(__file__).parents[2] / "docs" / "contest-file.md").read_text("utf-8")
    first, *more = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    text = first + "".join(block for block in more if block.startswith("  - "))
    extras = dict.fromkeys(("wednesday.png", "wednesday-solved.png"), files.picture())
    contest = await prove(workshop, text, extras)
    days = ["monday", "tuesday", "friday", "saturday", "wednesday", "6"]
    assert [puzzle.slug for puzzle in contest.puzzles] == days
