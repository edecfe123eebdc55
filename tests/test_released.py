"""What was written against a release keeps working."""

import pickle
from importlib import import_module
from itertools import groupby, takewhile
from pathlib import Path
from pkgutil import resolve_name

import pytest

from bot.core.judging import referee
from bot.core.ranking.standings import Leaderboard, Scope
from bot.core.record import writes
from tests.surface import arguments, field_names

ROWS = [
    line.split()
    for file in sorted(Path(__file__).parent.glob("fixtures/surface-*.txt"))
    for line in file.read_text().splitlines()
]
MODULES = {name: list(rows) for name, rows in groupby(sorted(ROWS), key=lambda row: row[0])}


def positional(names):
    return [name.rstrip("=") for name in takewhile("*".__ne__, names)]


def takes_every_call(new, old):
    required = {name for name in new if not name.endswith("=")} - {"*"}
    return (
        positional(new)[: len(positional(old))] == positional(old)
        and {name.rstrip("=") for name in old} - {"*"} <= {name.rstrip("=") for name in new}
        and required <= set(old)
    )


@pytest.mark.parametrize("module", MODULES)
def test_every_released_name_is_there_and_takes_the_same_arguments(module):
    import_module(module)
    for _, name, *old in MODULES[module]:
        owner, _, member = name.partition(".")
        if member and member in field_names(resolve_name(f"{module}:{owner}")):
            continue
        new = arguments(resolve_name(f"{module}:{name}")) or []
        assert takes_every_call(new, old), f"{name} took {old}, and now takes {new}"


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        ("a b= * c=", True),
        ("a= b= c= d=", True),
        ("a b * c=", False),
        ("b= a * c=", False),
        ("a b=", False),
        ("a b= * c= d", False),
    ],
)
def test_a_change_of_arguments_is_noticed(new, kept):
    assert takes_every_call(new.split(), ["a", "b=", "*", "c="]) is kept


def test_a_moved_module_is_the_same_module():
    assert import_module("bot.core.attempts") is referee


def test_a_moved_name_is_found_beside_those_that_stayed():
    from bot.core.results import rejudge, unsettle

    assert unsettle is writes.unsettle
    assert rejudge.__module__ == "bot.core.judging.results"
    with pytest.raises(ImportError):
        from bot.core.results import never_there  # noqa: F401


def test_a_pickle_opens_by_the_old_path_and_name():
    board = Leaderboard(next(iter(Scope)), 1, "Week 1")
    old = pickle.dumps(board, 0).replace(b"ranking.", b"").replace(b"Leaderboard", b"Board")
    assert b"bot.core.standings\nBoard" in old
    assert pickle.loads(old) == board
