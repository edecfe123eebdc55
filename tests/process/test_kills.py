"""One kill of each kind. `python -m benchmarks.kills` makes hundreds."""

import random

import pytest

from benchmarks import kills
from tests.core import made_up


@pytest.mark.parametrize("work", kills.KINDS)
async def test_a_kill_loses_nothing_and_doubles_nothing(host, work):
    await work(kills.Trial(host, made_up.contest(), random.Random(1)))
