from itertools import pairwise

import pytest

from ecsgame import Game, Health, Position, Sprite
from ecsgame.testing import run_until, tap
from tests.games.players import play_sky_raid

pytestmark = pytest.mark.game("sky_raid")

BOSS_WAVE = 9


def start(game):
    tap(game, "key.enter")
    run_until(game, lambda: game.scene == "raid")
    game.step(20)
    return game.world, game.world.tagged("player")[0]


def drop_on_player(game, prefab):
    position = game.world.get(game.world.tagged("player")[0], Position)
    game.world.spawn_prefab(prefab, Position(position.x, position.y))
    game.step(2)


def meet_the_boss(game):
    world, player = start(game)
    game.vars["wave"] = BOSS_WAVE - 1
    run_until(game, lambda: world.count("boss"))
    return world, player, world.tagged("boss")[0]


@pytest.mark.compiled_only
def test_a_player_survives_every_wave_and_the_score_is_kept(tmp_path):
    game = Game.load("sky_raid", seed=1, saves=tmp_path)
    world, _ = start(game)
    run_until(game, lambda: game.scene != "raid", limit=36_000, player=lambda: play_sky_raid(game))
    assert (game.scene, world.vars["wave"], game.audio.played[-1]) == ("won", BOSS_WAVE, "win.wav")
    game.save()
    assert Game.load("sky_raid", saves=tmp_path).vars["best"] == game.vars["score"] > 10_000


def test_a_player_who_hides_in_a_corner_loses_and_can_play_again(game):
    start(game)
    game.input.move_pointer(0, 760)
    run_until(game, lambda: game.scene != "raid", limit=18_000)
    assert (game.scene, game.audio.played[-1]) == ("lost", "lose.wav")
    world, player = start(game)
    assert (game.vars["score"], game.vars["wave"], world.get(player, Health).points) == (0, 0, 5)


def test_pausing_stops_the_raid(game):
    world, _ = start(game)
    tap(game, "key.p")
    tick = world.tick
    game.step(30)
    assert (game.scene, world.tick) == ("pause", tick)
    tap(game, "key.enter")
    assert game.scene == "raid"


@pytest.mark.parametrize(("pickups", "rate"), list(enumerate([60, 50, 40, 30, 20, 15, 5, 3, 1, 1])))
def test_pickups_raise_the_fire_level_to_nine(game, pickups, rate):
    world, _ = start(game)
    for _ in range(pickups):
        drop_on_player(game, "pickup")
    fired = []
    world.on("spawn", lambda _: fired.append(world.tick), tag="bullet")
    run_until(game, lambda: len(fired) == 3)
    assert [later - earlier for earlier, later in pairwise(fired)] == [rate, rate]


def test_a_hit_costs_one_heart_and_one_level_and_a_repair_gives_the_heart_back(game):
    world, player = start(game)
    game.vars["level"] = 4
    drop_on_player(game, "shot")
    drop_on_player(game, "shot")
    game.step(6)
    assert (world.get(player, Health).points, game.vars["level"]) == (4, 3)
    assert [world.get(heart, Sprite).alpha for heart in world.tagged("heart")] == [1, 1, 1, 1, 0.2]
    drop_on_player(game, "repair")
    assert world.get(player, Health).points == 5


def test_a_kill_scores_and_explodes(game):
    world, _ = start(game)
    world.spawn_prefab("dart", Position(300, 400))
    run_until(game, lambda: world.count("explosion"), limit=60)
    assert (game.vars["score"], game.audio.played[-1]) == (50, "explosion.wav")


@pytest.mark.parametrize(("share", "volley"), [(1, 7), (0.6, 4), (0.3, 24)])
def test_the_boss_changes_its_pattern_as_it_weakens(game, share, volley):
    world, _, boss = meet_the_boss(game)
    world.get(boss, Health).points *= share
    run_until(game, lambda: world.count("shot"))
    assert world.count("shot") == volley


def test_there_is_no_shelter_inside_the_boss(game):
    world, player, boss = meet_the_boss(game)

    def hide():
        position = world.get(boss, Position)
        game.input.move_pointer(position.x + 100, position.y)
        for shot in world.tagged("shot"):
            world.despawn(shot)

    run_until(game, lambda: not world.alive(player), limit=900, player=hide)
    assert world.alive(boss)
