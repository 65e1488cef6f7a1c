import pytest

from ecsgame import Game, Health, Position, Rotation, Vars, Velocity
from ecsgame.data.finding import find_game
from ecsgame.testing import hold, run_until, tap

pytestmark = pytest.mark.game("asteroids")


def start(game):
    tap(game, "confirm")
    run_until(game, lambda: game.scene == "play" and not game.fade)
    return game.world.tagged("ship")[0]


def sizes(game):
    return sorted(game.world.get(rock, Vars)["size"] for rock in game.world.tagged("rock"))


def shoot_the_nearest_rock(game):
    world = game.world
    for ship in world.tagged("ship") if world.count("rock") else ():
        here = world.get(ship, Position)
        rock = min(world.tagged("rock"), key=lambda rock: (world.get(rock, Position) - here).length)
        apart = world.get(rock, Position) - here
        aim = apart + world.get(rock, Velocity) * (apart.length / 600)
        turn = (aim.angle + 90 - world.get(ship, Rotation).angle + 180) % 360 - 180
        for name, wanted in (("left", turn < -3), ("right", turn > 3), ("confirm", abs(turn) < 20)):
            (game.input.press if wanted else game.input.release)(name)


def test_it_is_one_short_file():
    main = find_game("asteroids")
    assert len(main.read_text("utf-8").splitlines()) < 120
    assert not list(main.parent.glob("*.toml"))


def test_a_player_clears_a_wave_and_a_bigger_one_comes(game):
    start(game)
    assert (game.vars["wave"], sizes(game)) == (1, [3] * 4)
    run_until(game, lambda: game.vars["wave"] == 2, player=lambda: shoot_the_nearest_rock(game))
    assert (game.vars["score"], sizes(game)) == (4 * 20 + 8 * 50 + 16 * 100, [3] * 5)
    assert {"shoot.wav", "explosion.wav", "power_up.wav"} <= set(game.audio.played)


def test_the_ship_thrusts_along_its_nose_and_wraps(game):
    ship = start(game)
    game.world.get(ship, Health).protected = 1000
    hold(game, "up", ticks=105)
    assert game.world.get(ship, Position).x == 400 and game.world.get(ship, Position).y > 400


def test_three_crashes_end_the_game_and_the_best_score_is_kept(game):
    ship = start(game)
    world = game.world
    for lives in (2, 1, 0):
        run_until(game, lambda: not world.get(ship, Health).protected)
        health = world.get(ship, Health)
        world.spawn_prefab("rock", at=ship, let={"size": 1})
        game.step(2)
        assert health.points == lives
        for rock in world.tagged("rock"):
            world.add(rock, Velocity())
    run_until(game, lambda: game.scene == "over" and not game.fade)
    assert game.vars["best"] == game.vars["score"] >= 300
    start(game)
    assert (game.vars["score"], game.vars["wave"], game.vars["best"] >= 300) == (0, 1, True)


def test_a_stored_snapshot_plays_on_the_same(game, tmp_path):
    start(game)
    hold(game, "confirm", "left", ticks=90)
    game.save_snapshot(tmp_path / "game.snapshot")
    other = Game.load("asteroids")
    other.load_snapshot(tmp_path / "game.snapshot")
    for it in (game, other):
        hold(it, "confirm", "right", ticks=90)
    assert other.world.digest() == game.world.digest()
