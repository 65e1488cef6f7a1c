"""Damaged and forged files give an EcsGameError or load whole. A crash of compiled code would end the run."""

import json
import os
from contextlib import suppress
from random import Random

import pytest

from ecsgame import EcsGameError, Game
from ecsgame.core.stored.files import check
from ecsgame.game.recorder import Recorder
from ecsgame.game.recordings import read_recording
from ecsgame.game.replay import Replay
from ecsgame.render.renderer import Renderer
from tests.arena import play_at_random, state_of, write_arena

pytestmark = pytest.mark.compiled_only

ROUNDS = int(os.environ.get("ECSGAME_FUZZ_ROUNDS", 200))
ODD = [
    None,
    True,
    0,
    1,
    2,
    -1,
    5,
    2**31,
    2**64,
    0.5,
    -1e300,
    1e300,
    "",
    "x",
    "key.a",
    "\0",
    [],
    [[]],
    [1],
    {},
]
ODD += [{"$float": "nan"}, {"$float": "inf"}, {"$same": 9}, {"$tuple": []}, {"$fraction": [1, 0]}]
ODD += [{"$array": ["b", 1]}, {"$ecsgame.Position": {}}, {"$ecsgame.Circle": [0]}, {"$game.Purse": {}}]


def spots(data):
    """Each (container, key) in the data, but for the generator's long, dull list."""
    for key in data if isinstance(data, dict) else range(len(data) if len(data) < 600 else 1):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from spots(data[key])


def mutate(data, chance):
    everywhere = list(spots(data))
    (container, key), (other, other_key) = chance.choice(everywhere), chance.choice(everywhere)
    roll = chance.random()
    if roll < 0.15:
        del container[key]
    else:
        container[key] = json.loads(json.dumps(other[other_key] if roll < 0.4 else chance.choice(ODD)))


def scramble(content, chance):
    at = chance.randrange(len(content))
    return (
        content[:at] + chance.randbytes(chance.randrange(3)) + content[at + chance.choice([0, 1, 9, 10**6]) :]
    )


def test_snapshots(write_game, tmp_path):
    game, path, chance = Game.load(write_arena(write_game)), tmp_path / "saved", Random(1)
    game.step(45)
    game.input.press("jump")
    game.step(3)
    game.save_snapshot(path)
    content, refused, renderer = path.read_bytes(), 0, Renderer()
    game.step(2)
    start, before = game.snapshot(), state_of(game)
    for round_ in range(ROUNDS):
        document = json.loads(content)
        mutate(document["state"], chance)
        forged = json.dumps(document | {"check": check(document["state"])}).encode()
        path.write_bytes(forged if round_ % 10 else scramble(content, chance))
        try:
            game.load_snapshot(path)
        except EcsGameError:
            refused += 1
            assert state_of(game) == before
            continue
        # What is missing from a forged world may upset the game's own script, but not the engine.
        try:
            game.step(3)
            renderer.render(game)
        except EcsGameError:
            pass
        except Exception as error:
            assert "game.py" in str(pytest.ExceptionInfo.from_exception(error).traceback[-1].path)
        game.restore(start)
    assert ROUNDS / 4 < refused < ROUNDS


def test_recordings(write_game, tmp_path):
    folder = write_game(
        "[saved]\nbest = 0\n[[entity]]\nPosition = {}\nSteering = { speed = 9 }\nFollowPointer = {}"
    )
    game, path, chance = Game.load(folder), tmp_path / "run.replay", Random(2)
    recorder, start = Recorder(game, path), game.snapshot()
    for between in (game.restart, lambda: game.restore(start), recorder.close):
        game.input.move_axis("pad.left_x", 0.7)
        game.input.resize(300, 200)
        play_at_random(game, 3, chance)
        between()
    content, played = path.read_bytes(), 0
    for round_ in range(ROUNDS):
        lines = [json.loads(line) for line in content.splitlines()]
        mutate(lines, chance)
        forged = "\n".join(map(json.dumps, lines)).encode()
        path.write_bytes(forged if round_ % 4 else scramble(content, chance))
        with suppress(EcsGameError):
            recording = read_recording(path)
            replay = Replay(recording, recording.find_game())
            while not replay.finished:
                replay.step()
            played += 1
    assert 0 < played < ROUNDS
