from math import hypot

import pytest

from ecsgame import Collider, Game, Health, Position, Sprite, Velocity
from ecsgame.testing import click, hold, run_until, tap
from tests.games.players import play_breakout

pytestmark = pytest.mark.game("breakout")


def start(game):
    tap(game, "key.enter")
    run_until(game, lambda: game.scene == "play" and game.fade == 0)
    return game.world


def the(world, tag, kind):
    (entity,) = world.tagged(tag)
    return world.get(entity, kind)


def speed_of_ball(world):
    velocity = the(world, "ball", Velocity)
    return hypot(velocity.x, velocity.y)


def catch(game, power):
    paddle = the(game.world, "paddle", Position)
    game.world.spawn_prefab("capsule", at=(paddle.x, paddle.y), let={"power": power})
    game.step(12)


def test_it_is_short_and_has_no_python(game):
    (file,) = game.definition.files
    lines = [line for line in file.read_text("utf-8").splitlines() if line.strip()]
    assert len(lines) <= 150
    assert max(map(len, lines)) <= 110


@pytest.mark.compiled_only
def test_a_player_clears_three_walls_and_the_score_is_kept(tmp_path):
    game = Game.load("breakout", seed=1, saves=tmp_path)
    start(game)
    run_until(game, lambda: game.scene != "play", limit=36_000, player=lambda: play_breakout(game))
    assert (game.scene, game.vars["level"], game.audio.played[-1]) == ("won", 3, "win.wav")
    game.save()
    assert Game.load("breakout", saves=tmp_path).vars["best"] == game.vars["score"] > 2_000


def test_missing_four_balls_loses_and_the_next_game_starts_afresh(game):
    world = start(game)

    def serve_and_dodge():
        game.input.press("key.space")
        game.input.release("key.space")
        for ball in world.tagged("ball"):
            game.input.move_pointer(750 if world.get(ball, Position).x < 400 else 50, 560)

    run_until(game, lambda: game.scene != "play", player=serve_and_dodge)
    score = game.vars["score"]
    assert (game.scene, game.vars["lives"], game.audio.played[-1]) == ("lost", 0, "lose.wav")
    tap(game, "key.enter")
    start(game)
    assert (game.vars["score"], game.vars["lives"], game.vars["best"]) == (0, 4, score)


def test_the_ball_rides_the_paddle_until_it_is_served(game):
    world = start(game)
    hold(game, "key.left", ticks=60)
    assert the(world, "new_ball", Position).x == the(world, "paddle", Position).x == 52
    click(game, 300, 300)
    assert the(world, "ball", Velocity).y < 0
    assert world.count("new_ball") == 0


def test_pausing_stops_the_ball(game):
    world = start(game)
    tap(game, "key.space")
    tap(game, "key.p")
    height = the(world, "ball", Position).y
    game.step(30)
    assert (game.scene, the(world, "ball", Position).y) == ("pause", height)
    tap(game, "key.escape")
    assert game.scene == "play"
    assert the(world, "ball", Position).y < height


@pytest.mark.parametrize(("offset", "heading"), [(-40, -1), (40, 1)])
def test_the_paddle_steers_the_ball(game, offset, heading):
    world = start(game)
    world.spawn_prefab("ball", Velocity(0, 300), at=(400 + offset, 500))
    game.step(20)
    velocity = the(world, "ball", Velocity)
    assert velocity.x * heading > 150
    assert velocity.y < -150


@pytest.mark.parametrize(("kind", "image"), [("brick", None), ("tough", "brick_cracked.png")])
def test_a_brick_turns_the_ball_back_whether_it_breaks_or_cracks(game, kind, image):
    world = start(game)
    brick = world.spawn_prefab(kind, at=(400, 350))
    world.spawn_prefab("ball", Velocity(0, -300), at=(400, 420))
    game.step(15)
    assert the(world, "ball", Velocity).y > 300
    assert (world.get(brick, Sprite).image if world.alive(brick) else None) == image
    assert game.vars["score"] == 10


def test_the_wide_paddle_wears_off(game):
    world = start(game)
    catch(game, "wide")
    assert the(world, "paddle", Collider).shape.width == 156
    game.step(15 * 60)
    assert the(world, "paddle", Collider).shape.width == 104


def test_the_slow_multi_and_life_capsules(game):
    world = start(game)
    tap(game, "key.space")
    catch(game, "slow")
    assert speed_of_ball(world) == pytest.approx(350 * 0.7, abs=1)
    catch(game, "multi")
    catch(game, "life")
    assert (world.count("ball"), game.vars["lives"]) == (3, 5)


def test_the_laser_fires_for_a_while_and_breaks_bricks(game):
    world = start(game)
    game.input.move_pointer(150, 560)
    game.step()
    before = sum(health.points for _, (health,) in world.query(Health))
    catch(game, "laser")
    run_until(game, lambda: not world.count("laser") and world.tick > 300)
    assert sum(health.points for _, (health,) in world.query(Health)) <= before - 5


def test_two_last_bricks_that_break_together_clear_one_wall(game):
    game.vars["level"] = 2
    world = start(game)
    for brick in world.tagged("brick"):
        world.despawn(brick)
    for x in (200, 600):
        world.spawn_prefab("brick", at=(x, 350))
        world.spawn_prefab("ball", Velocity(0, -300), at=(x, 400))
    run_until(game, lambda: game.world is not world)
    assert (game.scene, game.vars["level"]) == ("play", 3)


def test_two_last_balls_that_fall_together_cost_one_life(game):
    world = start(game)
    world.despawn(world.tagged("new_ball")[0])
    for x in (100, 700):
        world.spawn_prefab("ball", Velocity(0, 300), at=(x, 590))
    game.step(20)
    assert (game.vars["lives"], world.count("new_ball")) == (3, 1)
