"""Files of puzzles with known answers. docs/solver-speed.md has the format."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from genres import all_genres, every_genre
from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.links import read_link
from genres.kit.notation import read_fields

Case = Mapping[str, Any]
"""A line of a corpus file."""


def cases_in(path: Path) -> list[Case]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def puzzle_of(case: Case, genres: Mapping[str, Genre] | None = None) -> Puzzle:
    fields = case["puzzle"]
    genre = (genres or every_genre())[fields["genre"]] if "genre" in fields else None
    if genre and "url" not in fields:
        return read_fields(genre, fields)
    return read_link(fields["url"], all_genres(), genre=genre)
