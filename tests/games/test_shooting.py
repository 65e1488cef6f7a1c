"""target, shooter and power_up."""

from itertools import pairwise

import pytest

from ecsgame import Background, Position
from ecsgame.testing import run_until, tap


def spawn_ticks(game, tag):
    ticks = []
    game.world.on("spawn", lambda event: ticks.append(game.tick), tag=tag)
    return ticks


@pytest.mark.game("target")
def test_the_target_is_hit_on_tick_173_and_a_key_restarts(game):
    assert run_until(game, lambda: not game.world.tagged("enemy")) == 173
    tap(game, "key.r")
    (bullet,) = game.world.tagged("bullet")
    assert (game.world.count("enemy"), game.world.get(bullet, Position)) == (1, Position(150, 349))


@pytest.mark.game("shooter")
def test_the_shooter_is_short_and_has_no_python(game):
    assert len([line for line in game.definition.path.read_text("utf-8").splitlines() if line.strip()]) <= 60
    assert not list(game.definition.path.parent.glob("*.py"))


@pytest.mark.game("shooter")
def test_the_shooter_keeps_its_rates_and_clears_what_has_left(game):
    world, bullets, enemies = game.world, spawn_ticks(game, "bullet"), spawn_ticks(game, "enemy")
    (player,) = world.tagged("player")
    game.step(30)
    (bullet,) = world.tagged("bullet")
    assert (world.get(player, Position), world.get(bullet, Position)) == (
        Position(200, 200),
        Position(200, 167),
    )
    assert world.draw_index(bullet) < world.draw_index(player)
    game.input.move_pointer(250, 600)
    game.step(1170)
    assert world.get(player, Position) == Position(250, 600)
    assert (bullets, enemies) == (list(range(30, 1201, 30)), list(range(60, 1201, 60)))
    assert [position.y for _, (_, position) in world.query(Background, Position)] == [1200]
    assert world.count("bullet") <= 7 and world.count("enemy") <= 5


@pytest.mark.game("shooter")
@pytest.mark.parametrize(("apart", "score"), [(60, 1), (60.01, 0)])
def test_one_bullet_kills_one_enemy_within_60(game, apart, score):
    world = game.world
    for _ in range(2):
        world.spawn_prefab("bullet", Position(400, 403))
    world.spawn_prefab("enemy", Position(400 + apart, 397))
    game.step(10)
    assert (game.vars["score"], world.count("bullet"), world.count("enemy")) == (score, 2 - score, 1 - score)
    assert list(game.audio.played) == ["explosion.wav"] * score


@pytest.mark.game("power_up")
def test_each_pickup_raises_the_level_and_restarts_the_fire_timer(game):
    world, bullets = game.world, spawn_ticks(game, "bullet")
    falling = lambda event: world.get(event.entity, Position).y < 0  # noqa: E731
    world.on("spawn", lambda event: falling(event) and world.despawn(event.entity), tag="pickup")
    pickups, start = spawn_ticks(game, "pickup"), 0
    for level, rate in [*enumerate([60, 50, 40, 30, 20, 15, 5, 3, 1], 1), (9, 1)]:
        bullets.clear()
        game.step(130)
        assert game.vars["level"] == level
        assert {later - earlier for earlier, later in pairwise([start, *bullets])} == {rate}
        world.spawn_prefab("pickup", Position(250 + 98, 447))
        game.step()
        start = game.tick
    assert set(pickups) >= set(range(180, game.tick, 180))
