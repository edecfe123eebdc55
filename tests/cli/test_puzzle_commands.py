"""The commands that only look at puzzles, through the entry point that users run."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from pypdf import PdfReader

from bot.cli import app, meter
from tests.authoring.files import (
    AMBIGUOUS,
    CONTEST,
    IMPOSSIBLE,
    INVALID,
    OTHER,
    UNIQUE,
    contest_of,
    picture,
)
from tests.genres.kit.links.helpers import Sketch


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def gridmaster(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(meter, "QUIET_SECONDS", 600)

    def run(*words, file=None):
        if file is not None:
            Path("week.yaml").write_text(file, "utf-8")
        monkeypatch.setattr(sys, "argv", ["gridmaster", *words])
        with pytest.raises(SystemExit) as ended:
            app.main()
        return Run(ended.value.code, *capsys.readouterr())

    return run


def test_solve_json_has_a_line_for_every_puzzle_in_order(gridmaster):
    file = contest_of(AMBIGUOUS, INVALID, UNIQUE + "key: {rows: [2, 4]}", IMPOSSIBLE, header="")
    run = gridmaster("solve", "week.yaml", "--json", file=file)
    verdicts = [(line["id"], line["verdict"]) for line in run.lines]
    assert verdicts == [("1", "multiple"), ("2", "invalid"), ("3", "unique"), ("4", "none")]
    unique = run.lines[2]
    assert unique["solution"] == ["# # #", ". . .", ". # .", ". # ."]
    assert unique["answer"] == "3,11"
    assert unique["puzzlink"].startswith("https://puzz.link/p?cave/3/4/")
    assert unique["ms"] >= 0
    assert not {"solution", "answer"} & set(run.lines[0])
    assert run.status == 2
    assert "week.yaml, line 5, puzzle 2, R2C2: “x” is not a Cave clue" in run.err


def test_solve_shows_the_key(gridmaster):
    run = gridmaster("solve", "week.yaml", file=CONTEST)
    assert run.status == 0
    assert run.out.startswith("monday: unique")
    assert "Key: 6,5" in run.out


def test_solve_shows_both_solutions_of_an_ambiguous_puzzle(gridmaster):
    run = gridmaster("solve", "week.yaml", file=AMBIGUOUS)
    assert run.status == 1
    assert all(words in run.err for words in ("R1C2", "One solution", "Another"))


def test_a_time_out_is_its_own_verdict(gridmaster):
    rows = "\n".join(["  " + ". " * 64] * 64)
    file = f"genre: fillomino\ngrid: |\n{rows}"
    run = gridmaster("solve", "week.yaml", "--json", "--timeout", "0.001", file=file)
    assert (run.status, run.lines[0]["verdict"]) == (1, "timeout")


@pytest.mark.parametrize(
    ("answer", "verdict", "status"),
    [("||６ ５||", "correct", 0), ("5,6", "wrong", 1), ("-6,5", "malformed", 1)],
)
def test_judge_gives_the_verdict_as_its_first_word(gridmaster, answer, verdict, status):
    run = gridmaster("judge", "week.yaml", answer, "--puzzle", "Monday", file=CONTEST)
    assert (run.out.split()[0], run.status) == (verdict, status)


def test_judge_gives_no_verdict_on_an_ambiguous_puzzle(gridmaster):
    run = gridmaster("judge", "week.yaml", "3,11", file=AMBIGUOUS)
    assert (run.out, run.status) == ("", 1)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("solve", "weak.yaml"), "did you mean `week.yaml`"),
        (("slove", "week.yaml"), "did you mean `solve`"),
        (("judge", "week.yaml", "1"), "name one, as in --puzzle 1"),
        (("judge", "week.yaml", "1", "--puzzle", "[red]x[/]"), "no puzzle “[red]x[/]”"),
        (("--config", "week.yaml", "solve", "week.yaml"), "not a field of the config"),
        (("import", "no link"), "link"),
        (("import", "no link", "--genre", "cvae"), "did you mean `cave`"),
        (("generate", "cave", "--size", "0x5"), "choose another size"),
        (("render", "week.yaml", "--out", "week.yaml"), "cannot write here"),
    ],
)
def test_input_that_cannot_be_used_exits_with_2(gridmaster, words, why):
    run = gridmaster(*words, file=contest_of(UNIQUE, UNIQUE))
    assert (run.status, run.out) == (2, "")
    assert why in run.err


def test_render_writes_pictures_and_evidence(gridmaster):
    run = gridmaster("render", "week.yaml", "--out", "a/b", file=contest_of(UNIQUE, AMBIGUOUS))
    written = sorted(path.name for path in Path("a/b").iterdir())
    assert written == ["1-example.png", "1-puzzle.png", "1-solution.png", "2-evidence.png"]
    assert run.status == 1


def test_only_the_answers_booklet_has_the_key(gridmaster):
    def text(*flags):
        assert (
            gridmaster("booklet", "week.yaml", "--out", "w.pdf", *flags, file=CONTEST).status == 0
        )
        return "".join(page.extract_text() for page in PdfReader("w.pdf").pages)

    assert "6,5" not in text()
    assert "6,5" in text("--solutions")


def test_generate_takes_a_files_own_genre_with_a_variant(gridmaster):
    file = "genres:\n  thin-cave:\n    base: cave\n    rules: [no 2x2 block is all shaded]\n"
    order = ("Thin Cave", "--size", "5x5", "--seed", "1", "--variants", "product")
    made = gridmaster("generate", *order, "--define", "week.yaml", file=file).out
    assert "no 2x2 block" in made
    assert "product" in made
    (solved,) = gridmaster("solve", "week.yaml", "--json", file=made).lines
    assert solved["verdict"] == "unique"


def test_what_generate_and_import_print_loads(gridmaster):
    order = ("generate", "cave", "--size", "4x6", "--seed", "7", "--difficulty", "easy")
    (made,) = gridmaster(*order, "--json").lines
    (solved,) = gridmaster("solve", "week.yaml", "--json", file=gridmaster(*order).out).lines
    assert [len(row.split()) for row in solved["solution"]] == [6] * 4
    assert gridmaster("import", solved["puzzlink"], "--json").lines == [made]
    imported = gridmaster("import", solved["penpa"]).out
    assert gridmaster("judge", "week.yaml", solved["answer"], file=imported).out == "correct\n"


def test_the_progress_bar_takes_its_label_as_text(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    with meter.bar("[/bold] week") as update:
        update(1, 3)
    out, err = capsys.readouterr()
    assert (out, "[/bold] week" in err, "1/3" in err) == ("", True, True)


def test_starting_up_imports_nothing_slow():
    code = "import sys, bot.cli.app, bot.cli.solving, bot.cli.making; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, check=True, text=True
    )
    assert not {"discord", "fpdf", "PIL", "pysat", "openskill"} & set(loaded.stdout.split())


def test_help_lists_every_command(gridmaster):
    run = gridmaster("--help")
    assert [name for name in app.COMMANDS if f"\n  {name} " not in run.out] == []


def test_a_booklet_is_not_written_over_its_own_contest(gridmaster):
    assert gridmaster("booklet", "week.yaml", "--out", "week.yaml", file=CONTEST).status == 2
    assert Path("week.yaml").read_text("utf-8") == CONTEST


def test_solve_refuses_a_picture_that_loading_would(gridmaster):
    Path("words.png").write_bytes(picture()[:-30])
    assert gridmaster("solve", "week.yaml", file=contest_of(OTHER)).status == 2


def test_explain_gives_a_line_for_every_puzzle(gridmaster):
    run = gridmaster("explain", "week.yaml", "--json", file=contest_of(UNIQUE, AMBIGUOUS))
    unique, ambiguous = run.lines
    assert (run.status, ambiguous["steps"]) == (1, [])
    assert "more than one solution" in run.err
    assert unique["ms"] > 0
    assert unique["steps"]
    assert all(step.keys() >= {"cells", "clues", "text"} for step in unique["steps"])


@pytest.mark.parametrize("words", [["explain"], ["booklet", "--walkthroughs"]])
def test_a_walkthrough_is_printed(gridmaster, words):
    run = gridmaster(*words, "week.yaml", "--out", "steps.pdf", file=contest_of(UNIQUE))
    assert run.status == 0
    assert "Rule: " in " ".join(page.extract_text() for page in PdfReader("steps.pdf").pages)


def test_import_takes_the_count_of_letters_that_it_asks_for(gridmaster):
    url = Sketch(3, 3, tags=["easy as abc"]).url
    assert "'letters'" in gridmaster("import", url).err
    assert gridmaster("import", url, "--letters", "2", "--json").lines[0]["letters"] == 2
