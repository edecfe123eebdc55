"""Shared constraints at sizes that the tiny boards do not reach."""

from itertools import compress, product
from random import Random

import pytest

from genres.kit.declaring.checks import is_connected, sight
from genres.kit.grid import Grid
from genres.kit.sat.constraints import connectivity
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.choices import one_pattern
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.shading import new_layer
from genres.kit.sat.constraints.sight import sees, sees_among
from genres.kit.sat.model import Model
from genres.kit.sat.search import Search


def allows(search, literals, values):
    fixed = [
        literal if value else -literal for literal, value in zip(literals, values, strict=True)
    ]
    return search.find(fixed) is not None


@pytest.mark.parametrize("size", [0, 1, 4, 7, 10, 15, 31])
def test_exactly_allows_its_count_and_no_other(size):
    rng = Random(size)
    for count in range(size + 2):
        model = Model()
        literals = model.vars(size)
        exactly(model, literals, count)
        with Search(model) as search:
            for held in [*range(size + 1)] * 3:
                values = rng.sample([n < held for n in range(size)], size)
                assert allows(search, literals, values) == (held == count)


@pytest.mark.parametrize(("size", "count"), [(3, 1), (3, 4), (12, 1), (12, 5)])
def test_a_guarded_count_binds_only_under_its_guard(size, count):
    model = Model()
    literals = model.vars(size + 1)
    exactly(model, literals[1:], count, when=literals[0])
    with Search(model) as search:
        for guard, held in product((False, True), range(size + 1)):
            values = [guard, *[n < held for n in range(size)]]
            assert allows(search, literals, values) == (not guard or held == count)


@pytest.mark.parametrize("sure", [None, 0.2, 0.9])
def test_sees_agrees_with_looking(sure):
    rng = Random(1)
    for _ in range(40):
        grid = Grid(rng.randint(1, 14), rng.randint(1, 14))
        cell = rng.choice(grid.cells)
        cells = {cell} | {other for other in grid.cells if rng.random() < 0.85}
        known = {cell} | {other for other in sorted(cells) if sure and rng.random() < sure}
        for count in range(grid.rows + grid.cols + 1):
            model = Model()
            layer = new_layer(model, grid)
            if sure is None:
                sees(model, grid, layer, cell, count)
            else:
                sees_among(model, grid, layer, cell, count, known)
            with Search(model) as search:
                allowed = allows(search, layer.values(), [other in cells for other in layer])
            assert allowed == (count == sight(grid, cells, cell))


@pytest.mark.parametrize("how_many", [0, 1, 5, 40, 200, 256])
def test_one_pattern_allows_just_its_patterns(how_many):
    every = ["".join(marks) for marks in product(".#", repeat=8)]
    patterns = frozenset(Random(how_many).sample(every, how_many))
    model = Model()
    literals = model.vars(8)
    one_pattern(model, literals, patterns)
    with Search(model) as search:
        assert {p for p in every if allows(search, literals, [m == "#" for m in p])} == patterns


@pytest.mark.parametrize("stalled", [0, 16])
def test_connected_allows_just_the_connected_layers(stalled, monkeypatch):
    monkeypatch.setattr(connectivity, "STALLED", stalled)
    grid, model, found = Grid(3, 4), Model(), set()
    layer = new_layer(model, grid)
    connectivity.connected(model, grid, layer)
    with Search(model) as search:
        while holds := search.find():
            found.add(tuple(cell for cell in layer if layer[cell] in holds))
            search.add([[-literal if literal in holds else literal for literal in layer.values()]])
    every = [tuple(compress(grid.cells, picks)) for picks in product((0, 1), repeat=12)]
    assert found == {cells for cells in every if len(grid.groups(cells)) <= 1}
    assert found == {cells for cells in every if is_connected(grid, cells)}


def test_bitboard_groups_are_the_grid_s_groups():
    rng = Random(2)
    for _ in range(200):
        grid = Grid(rng.randint(1, 12), rng.randint(1, 12))
        board, cells = bitboard(grid), [cell for cell in grid.cells if rng.random() < 0.6]
        assert set(board.groups(board.of(cells))) == set(map(board.of, grid.groups(cells)))
