import numpy as np
import pytest

import ecsgame.geometry.neighbors
from ecsgame import EcsGameError, Position, World, neighbors


def within(points, others, radius):
    across, down = (np.subtract.outer(a, b) for a, b in zip(points, others, strict=True))
    return {(int(i), int(j)) for i, j in np.argwhere(across * across + down * down <= radius * radius)}


@pytest.mark.parametrize("seed", range(24))
def test_it_finds_what_comparing_every_pair_finds(seed):
    chance = np.random.default_rng(seed)
    spread, radius = chance.choice([5, 100, 3000]), chance.choice([0, 1, 5, 40])
    # Whole numbers put many pairs exactly at the radius.
    points, others = (
        tuple(
            chance.integers(-spread, spread, (2, chance.integers(120)))
            + chance.choice([0, 1e12]) * (seed % 2)
        )
        for _ in range(2)
    )
    for among in (None, others):
        i, j = neighbors(points, radius, among=among)
        right = within(points, among or points, radius)
        assert sorted(zip(i, j, strict=True)) == sorted(it for it in right if among or it[0] != it[1])
        assert (np.diff(i) >= 0).all()


def test_it_takes_the_arrays_of_a_position():
    world = World()
    world.spawn_many(3, Position(), each={"Position.x": [0, 500, 30]})
    with world.arrays(Position) as (entities, (position,)):
        i, j = neighbors(position, 30)
    assert (entities[i].tolist(), entities[j].tolist()) == ([1, 3], [3, 1])


def test_no_points_give_no_pairs():
    assert [len(rows) for rows in neighbors(([], []), 5)] == [0, 0]
    assert [len(rows) for rows in neighbors(([1], [1]), 5, among=([], []))] == [0, 0]


@pytest.mark.parametrize(
    ("points", "radius", "message"),
    [
        (([0, np.nan], [0, 0]), 1, "row 1 is"),
        (([0, 1], [0]), 1, "a y for each x"),
        (([0], [0]), -1, "zero or more"),
        (([0], [0]), np.nan, "finite"),
        (([0] * 99, [0] * 99), 1, "limit of 5,000 pairs"),
    ],
)
def test_what_has_no_answer_is_refused(points, radius, message, monkeypatch):
    monkeypatch.setattr(ecsgame.geometry.neighbors, "MOST_PAIRS", 5000)
    with pytest.raises(EcsGameError, match=message):
        neighbors(points, radius)
