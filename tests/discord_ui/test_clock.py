import pytest

from bot.core.times import DAY, SECOND
from bot.discord_ui import clock as module
from tests.core.made_up import at

TRUE = at("2027-01-04 18:00")


@pytest.fixture
def machine(monkeypatch):
    clocks = {"system": TRUE, "steady": 0}
    monkeypatch.setattr(module, "system_time", lambda: clocks["system"])
    monkeypatch.setattr(module, "_steady", lambda: clocks["steady"])
    return clocks


def test_a_system_clock_that_agrees_with_discord_is_used_to_the_millisecond(machine):
    machine["system"] += 789
    clock = module.Clock()
    clock.observe(TRUE, took=50)
    assert (clock.now(), clock.error) == (TRUE + 789, 0)


@pytest.mark.parametrize("error", [-DAY, -3 * SECOND, 3 * SECOND, DAY])
def test_a_wrong_one_gives_way_to_discords(machine, error):
    machine["system"] += error
    clock = module.Clock()
    clock.observe(TRUE, took=50)
    assert TRUE <= clock.now() < TRUE + SECOND
    assert not clock.has_jumped


def test_a_slow_reply_does_not_set_the_clock_back(machine):
    clock = module.Clock()
    machine.update(system=TRUE + 20 * SECOND, steady=20 * SECOND)
    clock.observe(TRUE, took=20 * SECOND)
    assert clock.now() == TRUE + 20 * SECOND


def test_a_jump_counts_only_once_discord_confirms_it(machine):
    clock = module.Clock()
    machine["system"] += DAY
    assert clock.has_jumped
    assert clock.now() == TRUE
    clock.observe(TRUE + DAY, took=50)  # The machine had been asleep.
    assert (clock.now(), clock.has_jumped) == (TRUE + DAY, False)
