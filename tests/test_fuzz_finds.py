"""Inputs that once broke a parser, replayed through the fuzz targets. atheris is not needed."""

import json

import pytest

from fuzz.seeds import seeds
from fuzz.targets import TARGETS
from genres.kit.links import LinkError
from tests.genres.kit.links.helpers import Sketch, read

FINDS = {
    "a Star Battle with no stars": ("address", b"https://puzz.link/p?starbattle/1/1/0/"),
}


@pytest.mark.parametrize("find", FINDS)
def test_a_find_stays_fixed(find):
    target, data = FINDS[find]
    TARGETS[target](data)  # asserts for itself


def test_every_target_has_seeds_and_passes_them():
    seeded = set()
    for target, data in seeds():
        TARGETS[target](data)
        seeded.add(target)
    assert seeded == TARGETS.keys()


def test_paths_count_towards_the_cap_on_marks():
    # Two million points off the board packed into 6 kB, and took seconds to pass over.
    sketch = Sketch(tags=["cave"])
    sketch.lines[3] = json.dumps({"thermo": [[1] * 10_000] * 3})
    with pytest.raises(LinkError, match="marks of one kind"):
        read(sketch.url)
