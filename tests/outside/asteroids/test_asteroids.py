from math import atan2, degrees

from ecsgame import Health, Position, Rotation, Vars
from ecsgame.testing import hold, run_until, tap


def sizes(game):
    return sorted(game.world.get(rock, Vars)["size"] for rock in game.world.tagged("rock"))


def shoot_at_the_nearest_rock(game):
    world = game.world
    (ship,) = world.tagged("ship")
    x, y = position = world.get(ship, Position)
    game.input.press("key.space")
    if rock := world.nearest(position, tag="rock"):
        bearing = degrees(atan2(rock.point[0] - x, y - rock.point[1]))
        turn = (bearing - world.get(ship, Rotation).angle + 180) % 360 - 180
        (game.input.press if turn > 3 else game.input.release)("right")
        (game.input.press if turn < -3 else game.input.release)("left")


def test_thrust_carries_the_ship_off_one_side_and_in_at_the_other(game):
    position = game.world.get(game.world.tagged("ship")[0], Position)
    hold(game, "right", ticks=23)
    hold(game, "up", ticks=90)
    assert position.x > 650
    run_until(game, lambda: position.x < 0, limit=60)
    assert 300 < position.y < 320


def test_rocks_split_until_the_wave_is_cleared_and_a_bigger_one_comes(game):
    def play_until(condition):
        run_until(game, condition, player=lambda: shoot_at_the_nearest_rock(game))

    game.step()
    assert sizes(game) == [3, 3, 3]
    assert game.world.get(game.world.tagged("rock")[0], game.script.Splits).pieces == 2
    play_until(lambda: game.vars["score"])
    assert sizes(game) == [2, 2, 3, 3]
    play_until(lambda: game.vars["wave"] == 2)
    assert sizes(game) == [3, 3, 3, 3]
    assert game.vars["score"] == 3 * (20 + 2 * 50 + 4 * 100)


def test_three_crashes_end_the_game_and_it_starts_again(game):
    game.input.press("up")
    game.input.press("key.space")
    run_until(game, lambda: game.scene == "over", limit=20_000)
    assert game.audio.played.count("hurt.wav") == 3
    assert game.world.count("rock") == 0
    score = game.vars["score"]
    game.input.release("key.space")
    game.step(60)
    tap(game, "confirm")
    assert (game.scene, game.vars["score"], game.vars["wave"]) == ("main", 0, 1)
    assert game.vars["best"] == score > 0
    assert game.world.get(game.world.tagged("ship")[0], Health).points == 3
