import pytest

from genres import find_genre
from genres.kit.declaring.puzzle import Genre
from genres.kit.notation import read_puzzle
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.model import Model
from genres.kit.sat.search import GaveUpError, Search
from genres.kit.solving.proof import EncodingError, Verdict, prove

CAVE = find_genre("cave")
SIGHT = CAVE.rules[3]


@pytest.mark.parametrize(
    ("genre", "grid", "verdict"),
    [
        ("cave", "2 . .", Verdict.UNIQUE),
        ("cave", ". 2 .", Verdict.MULTIPLE),
        ("cave", "2 . 2", Verdict.NONE),
        ("cave", "3 . .", Verdict.UNIQUE),  # needs no shaded cell
        ("kuromasu", "3 . .", Verdict.NONE),  # needs one
        ("slitherlink", "0 0", Verdict.NONE),  # drawing nothing is no loop
        ("slitherlink", "0 . .", Verdict.UNIQUE),
        ("masyu", ". .\n. .", Verdict.UNIQUE),
        ("yajilin", "1> .", Verdict.UNIQUE),  # no cell is left for a loop
    ],
)
def test_verdicts(genre, grid, verdict):
    assert prove(read_puzzle(find_genre(genre), grid)).verdict is verdict


def test_an_ambiguous_puzzle_comes_with_two_different_solutions():
    first, second = prove(read_puzzle(CAVE, ". . .")).solutions
    assert first != second


def test_no_verdict_comes_of_a_solution_that_the_checker_rejects(monkeypatch):
    monkeypatch.setattr(Genre, "check", lambda *_: [SIGHT])
    with pytest.raises(EncodingError, match="sees"):
        prove(read_puzzle(CAVE, "2 . ."))


def test_running_out_of_conflicts_is_not_taken_for_no_solution():
    model = Model()
    pigeons = [model.vars(7) for _ in range(8)]
    model.clauses += pigeons
    for hole in zip(*pigeons, strict=True):
        at_most_one(model, hole)
    with Search(model) as search:
        with pytest.raises(GaveUpError):
            search.find(conflicts=1)
        assert search.find() is None


def test_a_large_draft_with_no_clues_takes_few_guesses(monkeypatch):
    guesses, solve = iter(range(300)), Search._solve
    monkeypatch.setattr(Search, "_solve", lambda *args: next(guesses) >= 0 and solve(*args))
    regions = "\n".join(" ".join(f"{r // 3}-{c // 3}" for c in range(30)) for r in range(30))
    draft = read_puzzle(find_genre("aqre"), "\n".join([". " * 30] * 30), regions)
    assert prove(draft).verdict is Verdict.MULTIPLE
