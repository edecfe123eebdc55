"""The examples in docs/adding-a-genre.md work, each from its own file and no other change."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHARED_TESTS = [
    *(f"tests/genres/test_{name}.py" for name in ("exhaustive", "planted", "rules", "explaining")),
    "tests/genres/kit/links/test_round_trip.py",
    "tests/genres/kit/test_drawing.py",
]


def test_the_guides_examples_pass_the_shared_tests(tmp_path):
    for folder in ("genres", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("bot", "benchmarks", "contests", "pyproject.toml"):
        (tmp_path / name).symlink_to(ROOT / name)
    guide = (ROOT / "docs/adding-a-genre.md").read_text(encoding="utf-8")
    for path, code in re.findall(r"(?s)`([\w/]+\.py)`:\n\n```python\n(.*?)```", guide):
        assert not (tmp_path / path).exists()
        (tmp_path / path).write_text(code, encoding="utf-8")

    chosen = "canal-view or lonely or pebbles or has_cases"
    command = [sys.executable, "-m", "pytest", "-v", "--assert=plain", "-k", chosen, *SHARED_TESTS]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout
    for name in ("canal-view", "cave+lonely", "pebbles"):
        assert f"search_does[{name}] PASSED" in run.stdout
        assert f"last_cell[{name}] PASSED" in run.stdout
