import pytest
from pytest import approx

from ecsgame import Collider, Figure, Position, SpeedLimit, Text, Velocity
from ecsgame.testing import click, tap

pytestmark = pytest.mark.game("masks", seed=1)

LIT = "#7ee787"


def masks(game, kind):
    colliders = [game.world.get(body, Collider) for body in game.world.tagged(f"kind{kind}")]
    (shared,) = {(it.category, it.collision, it.contact) for it in colliders}
    return shared


def lit_keys(game):
    switches = game.world.tagged("switch")
    return "".join(game.world.get(it, Text).text for it in switches if game.world.get(it, Figure).fill == LIT)


def collide(game, first, second):
    """Sends one body at 100 pixels a second into another at rest, and returns their speeds afterwards."""
    world = game.world
    pair = world.tagged(f"kind{first}")[0], world.tagged(f"kind{second}")[1]
    for index, body in enumerate(world.tagged("body")):
        world.remove(body, SpeedLimit)
        world.add(body, Position(34 + 64 * index, 560), Velocity())
    world.add(pair[0], Position(100, 200), Velocity(100, 0))
    world.add(pair[1], Position(200, 200))
    game.step(60)
    return tuple(world.get(body, Velocity).x for body in pair)


def test_it_opens_with_three_labelled_kinds_and_their_matrix(game):
    game.step()
    assert [masks(game, kind) for kind in (1, 2, 3)] == [(1, 3, 1), (2, 1, 3), (4, 6, 2)]
    labels = [game.world.show(game.world.get(it, Text).text, it) for it in game.world.tagged("body")]
    assert "".join(labels) == "111222333"
    assert lit_keys(game) == "QWRAFGXCB"
    assert game.vars["reported"] == "1-1  1-2  2-2  2-3  3-3"


@pytest.mark.parametrize(
    ("first", "second", "speeds", "logged"),
    [
        (1, 1, (0, 100), "1-1  begin:  both are pushed"),
        (1, 2, (0, 100), "1-2  begin:  both are pushed"),
        (3, 3, (0, 100), "3-3  begin:  both are pushed"),
        (2, 2, (100, 0), "2-2  begin:  they pass through"),
        (2, 3, (100, 200), "2-3  begin:  only 3 is pushed"),
        (1, 3, (100, 0), ""),
    ],
)
def test_each_pair_meets_as_the_matrix_says(game, first, second, speeds, logged):
    assert collide(game, first, second) == approx(speeds, abs=0.5)
    oldest = game.vars["log"].rpartition("\n")[2]
    assert oldest.partition(" s    ")[2] == logged


def test_a_key_or_a_click_switches_a_bit(game):
    tap(game, "key.e")
    click(game, 916, 100)
    tap(game, "key.a")
    assert [masks(game, kind) for kind in (1, 2, 3)] == [(1, 7, 3), (2, 0, 3), (4, 6, 2)]
    assert lit_keys(game) == "QWERTFGXCB"
    assert collide(game, 1, 3) == approx((-100, 0), abs=0.5)
    assert "1-3  begin:  only 1 is pushed" in game.vars["log"]


def test_the_bodies_keep_moving_in_their_arena_and_the_log_stays_short(game):
    game.step(1200)
    for body in game.world.tagged("body"):
        position, velocity = game.world.get(body, Position), game.world.get(body, Velocity)
        assert 30 <= position.x <= 550
        assert 30 <= position.y <= 570
        assert 1 < abs(complex(velocity.x, velocity.y)) < 600
    assert len(game.vars["log"].splitlines()) == 11
