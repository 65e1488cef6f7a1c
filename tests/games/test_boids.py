import numpy as np
import pytest

from ecsgame import Position, Velocity, neighbors
from ecsgame.testing import tap

pytestmark = pytest.mark.game("boids")


def agreement(game):
    """The mean cosine between the headings of neighbours: 0 by chance, and 1 in step."""
    with game.world.arrays(Position, Velocity) as (_, (position, velocity)):
        i, j = neighbors(position, 25)
        heading = np.arctan2(velocity.y, velocity.x)
    return np.cos(heading[i] - heading[j]).mean()


def near_the_hawk(game, radius=60):
    hawk = game.world.get(game.world.tagged("hawk")[0], Position)
    return sum((game.world.get(boid, Position) - hawk).length < radius for boid in game.world.tagged("boid"))


@pytest.mark.compiled_only
def test_they_flock_and_keep_clear_of_the_hawk_until_it_lures_them(game):
    game.step()
    assert abs(agreement(game)) < 0.1 and near_the_hawk(game) > 10
    game.step(240)
    assert agreement(game) > 0.6 and near_the_hawk(game) < 3
    assert near_the_hawk(game, 400) < 1100
    game.input.press("mouse.left")
    game.step(240)
    assert near_the_hawk(game, 400) > 1350


def test_up_adds_more(game):
    tap(game, "key.up")
    assert game.world.count("boid") == 2250
