"""What holds of the puzzle model, whatever the genre."""

import json
import pickle
from dataclasses import replace
from graphlib import TopologicalSorter
from types import SimpleNamespace

import grimp
import pytest
from pysat.solvers import Glucose4

from genres import find_genre
from genres.kit.drawing.playable import describe
from genres.kit.grid import Grid
from genres.kit.notation import read_puzzle
from genres.kit.sat import search
from genres.kit.sat.model import Model
from genres.kit.solving.proof import Verdict, prove
from tests.genres.kit.solved import every_genre, example

CAVE = find_genre("cave")


def test_a_changed_genre_is_not_passed_off_as_the_usual_one():
    with pytest.raises(pickle.PicklingError):
        pickle.dumps(replace(CAVE, rules=CAVE.rules[1:]))


def test_clauses_load_without_pysats_private_parts(monkeypatch):
    monkeypatch.setattr(search, "solvers", SimpleNamespace(Glucose4=Glucose4))
    assert prove(read_puzzle(CAVE, "2 . .")).verdict is Verdict.UNIQUE


def test_an_assumption_may_be_repeated():
    model = Model()
    a, b, c, d = model.vars(4)
    model.clauses += [(x, y, z) for x in (b, -b) for y in (c, -c) for z in (d, -d)]
    with search.Search(model) as found:
        assert found.find([a] * 1_000_000) is None


@every_genre
def test_a_picture_is_described_in_json_and_stays_within_its_margins(name):
    puzzle, _ = example(name)
    bare = json.loads(json.dumps(describe(puzzle), allow_nan=False))
    assert Grid(bare["rows"], bare["cols"]) == puzzle.grid
    left, top, right, bottom = bare["margins"]
    for x, y in (shape["at"] for shape in bare["shapes"] if "at" in shape):
        assert -left <= x <= bare["cols"] + right
        assert -top <= y <= bare["rows"] + bottom


def test_no_import_goes_in_a_circle():
    graph = grimp.build_graph("genres", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules
