"""A NumPy scalar is stored as the plain value that it stands for."""

import json

import numpy as np
import pytest

from ecsgame import Event, Game, Health, Layer, Position, Sprite, Vars, boost, tween
from ecsgame.game.dumps import dump
from ecsgame.game.recorder import Recorder
from ecsgame.game.recordings import read_recording
from ecsgame.game.replay import Replay

NUMBERS = [np.float16, np.float32, np.float64, np.longdouble, np.int8, np.int64, np.uint32]
SCALARS = [
    *((kind(3), 3.0 if "." in str(kind(3)) else 3) for kind in NUMBERS),
    (np.True_, True),
    (np.str_("a"), "a"),
]


@pytest.mark.parametrize(("scalar", "value"), SCALARS)
def test_in_variables(write_game, tmp_path, scalar, value):
    folder = write_game("[saved]\nbest = 0\nall = []")
    game, plain = Game.load(folder, saves=tmp_path / "saves"), Game.load(folder)
    game.vars.update(best=scalar, all=[{"a": scalar}])
    plain.vars.update(best=value, all=[{"a": value}])
    assert json.dumps(dump(game)) == json.dumps(dump(plain))
    assert game.world.show("{best} {all[0].a}") == plain.world.show("{best} {all[0].a}")
    game.save()
    game.save_snapshot(tmp_path / "snapshot")
    loaded = Game.load(folder)
    loaded.load_snapshot(tmp_path / "snapshot")
    assert repr(loaded.vars) == repr(Game.load(folder, saves=tmp_path / "saves").vars) == repr(plain.vars)


@pytest.mark.parametrize("kind", NUMBERS)
def test_in_components_events_and_effects(write_game, tmp_path, kind):
    folder, three = write_game("[vars]\nlevel = 1"), kind(3)
    game, loaded = Game.load(folder), Game.load(folder)
    world = game.world
    hero = world.spawn(
        Position(three, three),
        Health(three),
        Layer(three),
        Sprite("star.png", size=(three, three), scale=three),
        Vars(by_key={three: {three}}),
    )
    world.after(1, Event("later", data={"amount": three}))
    boost(world, None, "level", by=three, duration=1)
    tween(world, hero, "Sprite.alpha", to=kind(0), duration=1)
    game.step()
    game.save_snapshot(tmp_path / "snapshot")
    loaded.load_snapshot(tmp_path / "snapshot")
    assert json.dumps(dump(loaded)) == json.dumps(dump(game))


def test_in_recordings(write_game, tmp_path):
    folder, path = write_game("[saved]\nbest = 0"), tmp_path / "run.replay"
    game = Game.load(folder, seed=np.int64(4))
    recorder = Recorder(game, path)
    game.input.move_pointer(np.float32(1.5), np.int64(2))
    game.input.move_axis("pad.left_x", np.float32(0.5))
    game.input.resize(np.int64(300), np.int32(200))
    game.input.press(np.str_("key.a"))
    game.step(np.int64(2))
    recorder.close()
    replay = Replay(read_recording(path), folder)
    while not replay.finished:
        replay.step()
    assert (replay.difference, replay.game.input.pointer) == (None, (1.5, 2))
