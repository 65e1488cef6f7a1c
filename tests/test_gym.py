import pickle
import runpy
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv

from ecsgame import EcsGameError, Game
from ecsgame.data.finding import bundled_games
from ecsgame.gym import GameEnv

BREAKOUT = partial(GameEnv, "breakout", actions=["left", "right", "confirm"], reward="score", frame_skip=4)
COUNTER = """
[vars]
score = 0
[scene.main]
entity = [{ tags = ["dot"], Position = { x = "random(0, 100)", y = 7 } }]
rule = [
  { on = "input", input = "key.a", do = { set = "score", to = "score + 5" } },
  { on = "input", input = "key.b", do = { despawn = "first('dot')" } },
  { on = "input", input = "key.r", do = { restart = true } },
  { on = "input", input = "key.q", do = { quit = true } },
]
"""


@pytest.fixture
def counter(write_game):
    keys = ["key.a", "key.r", "key.q", ("key.a", "key.b")]
    defaults = {"actions": keys, "reward": "score", "observe": ["score", "first('dot').y"], "frame_skip": 3}
    return lambda **options: GameEnv(write_game(COUNTER), **defaults | options)


@pytest.mark.parametrize("view", [{"size": (84, 60)}, {"observe": ["first('ball').x", "lives"]}], ids=str)
def test_gymnasium_accepts_it(view):
    env = BREAKOUT(**view, render_mode="rgb_array")
    check_env(env, skip_render_check=True)
    assert env.observation_space.shape == ((60, 84, 3) if "size" in view else (2,))
    assert env.render().shape == (600, 800, 3)


@pytest.mark.compiled_only
def test_random_play_gets_past_the_title_and_scores_differently_by_seed():
    env = BREAKOUT(observe="first('ball').x")

    def play(seed):
        env.reset(seed=seed)
        env.action_space.seed(0)
        return [(float(it[0][0]), it[1]) for it in (env.step(env.action_space.sample()) for _ in range(120))]

    first = play(1)
    assert sum(reward for _, reward in first) == env.game.vars["score"] > 0
    assert play(2) != first == play(1)


@pytest.mark.compiled_only
@pytest.mark.parametrize("name", bundled_games())
def test_a_reset_is_the_same_as_a_new_game(name):
    env, fresh = GameEnv(name, actions=["confirm"], observe="tick", frame_skip=20), Game.load(name, seed=9)
    for seed in (3, 9):
        env.reset(seed=seed)
        env.step(1)
        env.step(0)
    fresh.input.press("confirm")
    fresh.step(20)
    fresh.input.release("confirm")
    fresh.step(20)
    assert (env.game.scene, env.game.world.digest()) == (fresh.scene, fresh.world.digest())


def test_a_scene_laid_out_by_chance_differs_from_episode_to_episode(counter):
    env = counter(observe="first('dot').x")
    assert len({float(env.reset(seed=seed)[0][0]) for seed in (1, 2, None, None)}) == 4


def test_an_action_is_held_until_another_is_chosen(counter):
    env = counter()
    env.reset()
    assert [env.step(action)[1] for action in (1, 1, 0, 1)] == [5, 0, 0, 5]
    assert list(env.step(4)[0]) == [10, 0]


@pytest.mark.parametrize("ending", [2, 3], ids=["restart", "quit"])
def test_an_episode_ends_with_the_game_and_costs_nothing(counter, ending):
    env = counter()
    env.reset()
    assert env.step(1)[1:4] == (5, False, False)
    assert env.step(ending)[1:4] == (0, True, False)
    with pytest.raises(EcsGameError, match="Call reset"):
        env.step(0)
    assert (list(env.reset()[0]), env.step(1)[1]) == ([0, 7], 5)


def test_functions_serve_in_place_of_expressions(counter):
    env = counter(reward=lambda it: -it.tick, until=lambda it: it.tick == 5, observe=lambda it: (it.tick, 1))
    env.reset()
    assert [(list(seen), *rest[:2]) for seen, *rest in (env.step(0), env.step(0))] == [
        ([3, 1], -3, False),
        ([5, 1], -2, True),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"actions": ["lfet"]}, "Did you mean left"),
        ({"reward": "scor"}, "Did you mean score"),
        ({"until": "scor > 1"}, "Did you mean score"),
        ({"observe": ["scene"]}, "a number is needed"),
        ({"scene": "mian"}, "Did you mean main"),
        ({"size": (8, 8)}, "not both"),
        ({"frame_skip": 0}, "at least 1"),
    ],
)
def test_mistakes_are_named_at_once(counter, options, message):
    with pytest.raises(EcsGameError, match=message):
        counter(**options)


def test_it_pickles(counter):
    assert list(pickle.loads(pickle.dumps(counter())).reset()[0]) == [0, 7]


@pytest.mark.compiled_only
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_play_as_one_does(method):
    makers = [partial(BREAKOUT, size=(84, 84), scene="play")] * 2
    results = []
    for envs in (SyncVectorEnv(makers), AsyncVectorEnv(makers, context=method)):
        envs.reset(seed=5)
        results.append([envs.step(np.array([3, 3]))[0] for _ in range(12)][-1])
        envs.close()
    assert np.array_equal(*results)
    assert not np.array_equal(*results[0])


@pytest.mark.compiled_only
def test_the_example_learns_to_beat_random_play(capsys):
    runpy.run_path(str(Path(__file__).parent.parent / "examples" / "learn_breakout.py"), run_name="__main__")
    scores = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    assert float(scores["learnt"]) > 2 * float(scores["random"])
