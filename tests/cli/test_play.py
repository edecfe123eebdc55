"""The contest in the terminal."""

import subprocess
import sys

import pytest

from tests.discord_ui.files import CAVE_KEY, contest_file


@pytest.fixture
def play(tmp_path):
    def run(typed, *words):
        command = [sys.executable, "-m", "bot", *words]
        done = subprocess.run(command, input=typed, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    (tmp_path / "week.yaml").write_bytes(contest_file()[1])
    return run


def test_the_sample_shows_a_grid_and_ends_cleanly_with_the_input(play, tmp_path):
    shown = play("", "play")
    assert "A →" in shown or "↓" in shown
    assert shown.endswith("Leaderboard\nNo solves yet.\n")
    assert [path.name for path in tmp_path.iterdir()] == ["week.yaml"]


def test_answers_are_judged_and_ranked(play):
    shown = play(f"hello\n1,1\n1,1\n{CAVE_KEY}\n", "play", "week.yaml")
    for words in ("Malformed", "Wrong. That adds 1:00", "tried that already", "1:00 in penalties"):
        assert words in shown
    assert "100 points" in shown.partition("Leaderboard")[2]


def test_hints_are_for_practice(play):
    assert "Hints are for practice" in play("hint\n", "play", "week.yaml")
    shown = play("hint\n" * 4 + f"1,1\n{CAVE_KEY}\n", "play", "week.yaml", "--practice")
    assert (shown.count("Step 1 of"), shown.count("Step 2 of")) == (3, 1)
    assert shown.endswith(", with hints.\n")


def test_a_round_asks_first_and_comes_back_to_a_skipped_puzzle(play, tmp_path):
    (tmp_path / "round.yaml").write_bytes(contest_file(top="limit: 10:00\ntime_bonus: 3")[1])
    assert ".png" not in play("quit\n", "play", "round.yaml")
    shown = play(f"\nskip\n1,1\n{CAVE_KEY}\n", "play", "round.yaml")
    assert "124 points, including a time bonus of 24" in shown


def test_verdicts_at_the_end_come_when_the_game_is_over(play, tmp_path):
    top = "limit: 10:00\nverdicts: at-end"
    (tmp_path / "round.yaml").write_bytes(contest_file(top=top)[1])
    right, wrong = (play(f"\n1: {key}\n", "play", "round.yaml") for key in (CAVE_KEY, "1,1"))
    for shown, verdict in ((right, "100 points"), (wrong, "unsolved")):
        before, _, after = shown.partition("\nVerdicts\n")
        assert before.endswith(
            "Recorded. The verdict comes at the close. Your last entry counts.\n"
        )
        assert verdict in after


def test_a_named_database_keeps_the_game(play):
    play(f"{CAVE_KEY}\n", "--db", "mine.db", "play", "week.yaml")
    assert "Solved already" in play("", "--db", "mine.db", "play", "week.yaml")


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
@pytest.mark.parametrize("closed", ["<&-", "0>/dev/null"])
def test_with_no_input_to_read_it_says_so(tmp_path, closed):
    (tmp_path / "week.yaml").write_bytes(contest_file()[1])
    command = ["sh", "-c", f'"$0" -m bot play week.yaml {closed}', sys.executable]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert "standard input is closed" in done.stderr
    assert "Traceback" not in done.stderr
