"""puzzlekit as a peer for `benchmarks.solve`. It finds one solution, and proves nothing more.

python -m benchmarks.solve_puzzlekit FILE
"""

import json
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from time import process_time
from typing import Any

SECONDS = 5
GENRES = {
    *("cave", "kuromasu", "kurotto", "lits", "masyu"),
    *("nurikabe", "slitherlink", "star-battle", "sudoku", "yajilin"),
}
NOTATION = {".": "-", "^": "n", "v": "s", "<": "w", ">": "e"}
UNKNOWN_CLUE = {"kurotto": "o", "yajilin": "@"}


def main(file: Path) -> None:
    if file.stem not in GENRES:
        return
    puzzlekit = import_module("puzzlekit")
    for case in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        try:
            solver = puzzlekit.solver(file.stem.replace("-", ""), arguments(case["puzzle"]))
        except ValueError:
            continue  # A clue that it does not know, such as `?` in Nurikabe.
        started = process_time()
        with redirect_stdout(sys.stderr):
            result = solver.solve({"time_limit_sec": SECONDS, "num_search_workers": 1})
        ms = (process_time() - started) * 1000
        late = result.solution_data["status"] in ("Timeout", "Unknown")
        if result.is_solved or late:
            verdict = "timeout" if late else "solved"
            print(json.dumps({"id": case["id"], "ms": ms, "verdict": verdict}), flush=True)


def arguments(puzzle: Mapping[str, Any]) -> dict[str, object]:
    """A puzzle as puzzlekit's solvers take it."""
    text = puzzle.get("grid") or puzzle["regions"]
    table = str.maketrans({**NOTATION, "?": UNKNOWN_CLUE.get(puzzle["genre"], "?")})
    rows = [line.split() for line in text.translate(table).splitlines()]
    found: dict[str, object] = {"num_rows": len(rows), "num_cols": len(rows[0]), "grid": rows}
    if "grid" not in puzzle:
        found |= {"region_grid": rows, "grid": [["-"] * len(row) for row in rows]}
    if "stars" in puzzle:
        found["num_stars"] = puzzle["stars"]
    return found


if __name__ == "__main__":
    main(Path(sys.argv[1]))
