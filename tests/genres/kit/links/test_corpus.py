"""Published links and puzzles. They are not ours to ship, so these run where a corpus lies."""

import json
from pathlib import Path

import pytest

from genres import find_genre
from genres.kit.declaring.puzzle import InvalidPuzzleError
from genres.kit.keys import Marks
from genres.kit.links import LinkError, write_links
from genres.kit.notation import puzzle_fields, read_puzzle
from tests.genres.kit.links.helpers import read

CORPUS = Path(__file__).parents[5] / "shared" / "corpus"
PUZZLE_FILES = sorted(set(CORPUS.rglob("*.jsonl")) - {CORPUS / "links.jsonl"})

pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="no corpus beside the checkout")


def cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def comparable(fields):
    rows = {
        name: [row.split() for row in str(value).strip().splitlines()]
        for name, value in fields.items()
    }
    labels = {}
    if "regions" in rows:
        rows["regions"] = [[labels.setdefault(a, len(labels)) for a in r] for r in rows["regions"]]
    return rows


def test_every_link_is_read_or_refused_as_known():
    wrong = {}
    for case in cases(CORPUS / "links.jsonl"):
        try:
            found = comparable(puzzle_fields(read(case["url"], **case.get("hint", {}))))
        except LinkError as refusal:
            if "refuse" not in case:
                wrong[case["id"]] = str(refusal)
        else:
            if "refuse" in case or found != comparable(case["puzzle"]):
                wrong[case["id"]] = case.get("refuse", "another puzzle")
    assert not wrong


@pytest.mark.parametrize("path", PUZZLE_FILES, ids=lambda path: str(path.relative_to(CORPUS)))
def test_every_puzzle_survives_export_and_import(path):
    for case in cases(path):
        fields = case["puzzle"]
        if (genre := find_genre(fields["genre"])) is None:
            assert fields["genre"] == "other"
            continue
        options = {o.name: fields[o.name] for o in genre.options if o.name in fields}
        try:
            puzzle = read_puzzle(genre, fields.get("grid"), fields.get("regions"), options)
        except InvalidPuzzleError:
            assert case["verdict"] == "none", case["id"]
            continue
        links = write_links(puzzle, Marks(genre.key, (0,), (0,)), case["id"])
        assert read(links["penpa"]) == puzzle, case["id"]
        if genre.puzzlink:
            assert read(links["puzzlink"], genre.name) == puzzle, case["id"]
