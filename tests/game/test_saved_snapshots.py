from random import Random

import pytest

from ecsgame import EcsGameError, Game
from ecsgame.data.finding import bundled_games
from ecsgame.testing import tap
from tests.arena import play_at_random, state_of, write_arena


def assert_same_future(game, other):
    assert state_of(other) == state_of(game)
    for each in (game, other):
        play_at_random(each, 60, Random(1))
        each.restart()
        each.step(5)
    assert state_of(other) == state_of(game)


@pytest.mark.parametrize("ticks", [0, 33, 70, 150])
def test_another_run_of_the_game_takes_up_a_saved_snapshot(write_game, tmp_path, ticks):
    folder = write_arena(write_game)
    game, other = Game.load(folder, seed=3), Game.load(folder, seed=8)
    play_at_random(game, ticks, Random(ticks))
    game.save_snapshot(tmp_path / "saved")
    other.load_snapshot(tmp_path / "saved")
    assert_same_future(game, other)


@pytest.mark.compiled_only
@pytest.mark.parametrize("name", bundled_games())
def test_every_sample_can_be_saved(name, tmp_path):
    game, other = Game.load(name, seed=3), Game.load(name)
    tap(game, "confirm")
    game.step(70)
    game.save_snapshot(tmp_path / "saved")
    other.load_snapshot(tmp_path / "saved")
    assert_same_future(game, other)


def test_a_fade_under_way_is_saved(write_game, tmp_path):
    game, other = (Game.load(write_arena(write_game)) for _ in range(2))
    tap(game, "key.m")
    game.step(2)
    game.save_snapshot(tmp_path / "saved")
    other.load_snapshot(tmp_path / "saved")
    assert other.fade > 0
    other.step(20)
    assert other.scene == "menu"


def test_a_variable_added_since_starts_as_the_file_says(load, tmp_path):
    load("[vars]\nscore = 1").save_snapshot(tmp_path / "saved")
    game = load("[vars]\nscore = 2\nlives = 3")
    game.load_snapshot(tmp_path / "saved")
    assert dict(game.vars) == {"score": 1, "lives": 3}


def test_a_snapshot_of_another_game_is_refused(load, tmp_path):
    load("", 'title = "One"').save_snapshot(tmp_path / "saved")
    with pytest.raises(EcsGameError, match="of the game 'One', not of 'Two'"):
        load("", 'title = "Two"').load_snapshot(tmp_path / "saved")


def test_a_refusal_names_the_scene(load, tmp_path):
    game = load("")
    game.vars["rule"] = len
    with pytest.raises(EcsGameError, match="in the scene main, the variable rule holds"):
        game.save_snapshot(tmp_path / "saved")


def test_going_back_to_an_ended_scene_brings_back_its_listeners(load):
    game, heard = load("[scene.main]\n[scene.next]"), []
    game.world.on("ping", heard.append)
    before = game.snapshot()
    game.world.scenes.switch("next")
    game.step()
    game.restore(before)
    game.world.emit("ping")
    assert len(heard) == 1
