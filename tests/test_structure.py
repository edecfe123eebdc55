"""Rules of the source's shape that import-linter cannot state."""

import ast
import re
from collections import defaultdict
from contextlib import closing
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

from benchmarks.waits.__main__ import untimed
from bot.core.storage.database import connect

WRITE = re.compile(r"\b(INTO|DELETE FROM|(?<!DO )UPDATE(?: OR \w+)?)\s+(?!ON\b|OF\b)(\w+|$)")
COMMAND = re.compile(r"(^|[\s`])/[a-z]{4}")
ERASER = ("core/playing/privacy.py", "DELETE FROM")
"""Erasing a player reaches into every table."""


def nodes(package):
    root = Path(__file__).parent.parent / package
    for file in sorted(root.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            yield file.relative_to(root).as_posix(), node


def writes():
    """The file, the verb and the table, which is empty if the statement does not spell it out."""
    for file, node in nodes("bot"):
        match node:
            case ast.Constant(str(text)):
                yield from ((file, *found) for found in WRITE.findall(text))
            case ast.Call(ast.Attribute(attr="insert"), [ast.Constant(str(table))]):
                yield file, "INTO", table


def test_each_table_has_one_module_that_writes_it(tmp_path):
    writers = defaultdict(set)
    for file, verb, table in writes():
        if (file, verb) != ERASER:
            writers[table].add(file)
    assert writers.pop("") == {"core/storage/database.py", "core/storage/salvage.py"}  # Any table
    with closing(connect(tmp_path / "test.db")) as db:
        assert set(writers) == set(db.column("SELECT name FROM sqlite_master WHERE type = 'table'"))
    assert {table: files for table, files in writers.items() if len(files) > 1} == {}


@pytest.mark.parametrize("package", ["bot", "genres"])
def test_no_two_public_classes_share_a_name(package):
    homes = defaultdict(list)
    for file, node in nodes(package):
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            homes[node.name].append(file)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


@pytest.mark.parametrize(
    ("package", "bottom", "top"),
    [
        ("bot", "bot.core.errors", "bot.service"),
        ("genres", "genres.kit.grid", "genres.kit.language.catalogue"),
    ],
)
def test_there_is_no_import_circle(package, bottom, top):
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # Raises, and names the circle.
    assert order.index(bottom) < order.index(top)


def test_the_core_names_no_command():
    texts = [(file, getattr(node, "value", None)) for file, node in nodes("bot/core")]
    assert not [each for each in texts if isinstance(each[1], str) and COMMAND.search(each[1])]


def test_every_command_is_timed():
    assert not untimed()
