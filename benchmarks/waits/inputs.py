"""Puzzles, small and large. Those in puzzles.jsonl are ours, kept so that runs can be compared."""

import json
import random
from pathlib import Path

from benchmarks.corpus import Case, cases_in
from genres.kit.grid import Grid, block_round

KEPT = {case["id"]: case for case in cases_in(Path(__file__).with_name("puzzles.jsonl"))}
TWENTY = [*KEPT.values()][:20]
"""Of as many genres, and about 10x10."""


def contest(puzzles: list[Case], slug: str = "week") -> bytes:
    return json.dumps({"id": slug, "title": slug.title(), "puzzles": puzzles}).encode()


def minesweeper(side: int, seed: int = 1) -> Case:
    """Every cell without a mine has its number, so that there are many steps, all easy."""
    luck, cells = random.Random(seed), Grid(side, side).cells
    mines = set(luck.sample(cells, len(cells) // 5))
    tokens = {cell: str(len(mines.intersection(block_round(cell)))) for cell in cells}
    return _case("minesweeper", side, tokens | dict.fromkeys(mines, "."))


def sparse_aqre(side: int) -> Case:
    """A draft with three numbers, and so with many solutions."""
    cells = Grid(side, side).cells
    rooms = {(row, col): str(row // 3 * side + col // 3) for row, col in cells}
    clues = dict.fromkeys(cells, ".") | {(0, 0): "4", (9, 12): "5", (21, 6): "3"}
    return {**_case("aqre", side, clues), "regions": _case("", side, rooms)["grid"]}


def _case(genre: str, side: int, tokens: dict[tuple[int, int], str]) -> Case:
    rows = (" ".join(tokens[row, col] for col in range(side)) for row in range(side))
    return {"id": genre, "genre": genre, "grid": "\n".join(rows)}


FILES = {
    "10x10 Cave": [KEPT["cave"]],
    "20x20 Cave": [KEPT["cave-20"]],
    "30x30 Minesweeper": [minesweeper(30)],
    "64x64 Minesweeper": [minesweeper(64)],
    "20 puzzles": TWENTY,
    "10x10 Compass": [KEPT["compass"]],
    "ciphered killer": [KEPT["cipher"]],
    "sparse 30x30 Aqre": [sparse_aqre(30)],
}
