"""The solver's benchmark reports what it finds, a wrong verdict included."""

import json
import shlex
import sys

import pytest

from benchmarks.solve import main


def write(file, *lines):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(json.dumps(line) + "\n" for line in lines))


def case(name, grid, verdict, **more):
    return {"id": name, "puzzle": {"genre": "fillomino", "grid": grid}, "verdict": verdict, **more}


def test_it_names_wrong_verdicts_and_solutions(tmp_path, capsys):
    write(
        tmp_path / "fillomino.jsonl",
        case("right", "2 .", "unique", solution=["2 2"]),
        case("invalid", "9 .", "none"),
        case("verdict", ". . .", "unique"),
        case("solution", "2 .", "unique", solution=["1 1"]),
    )
    assert main([str(tmp_path)]) == 1
    printed = capsys.readouterr()
    assert "| fillomino | 2/4 |" in printed.out
    assert printed.err == "verdict: multiple, not unique\nsolution: a different solution\n"


def test_peers_come_from_a_folder_or_a_command(tmp_path, capsys):
    corpus, saved = tmp_path / "corpus", tmp_path / "saved"
    write(corpus / "large/fillomino.jsonl", case("a", "2 .", "unique"), case("b", "1", "unique"))
    write(saved / "large/fillomino.jsonl", {"id": "a", "ms": 5000, "verdict": "timeout"})
    line = json.dumps({"id": "b", "ms": 70, "verdict": "unique"})
    command = shlex.join([sys.executable, "-c", f"print({line!r})"])

    assert main([str(corpus), "--peer", f"saved={saved}", "--peer", f"run={command}"]) == 0
    *_, row, _, by_saved, _, by_run = capsys.readouterr().out.splitlines()
    assert by_saved.startswith("saved: ")
    assert by_run.endswith("x as the geometric mean of 1. We are slower on: none.")
    assert row.startswith("| large/fillomino | 2/2 |")
    assert "| 5,000 / 5,000 (" in row
    assert "on 1, 1 timed out) | 70 / 70 (" in row


def test_the_hard_file_mixes_genres_and_links(tmp_path, capsys):
    link = {"url": "https://puzz.link/p?nurikabe/2/1/1g"}
    linked = {"id": "b", "puzzle": link, "verdict": "unique", "solution": [". #"]}
    write(tmp_path / "hard.jsonl", case("a", "2 .", "unique"), linked)
    assert main([str(tmp_path)]) == 0
    assert "| hard | 2/2 |" in capsys.readouterr().out


def test_a_folder_without_puzzles_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path)])
    assert "cave.jsonl" in capsys.readouterr().err
