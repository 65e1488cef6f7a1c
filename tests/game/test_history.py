import gc
import tracemalloc
from random import Random

import pytest

from ecsgame import Game
from ecsgame.game.history import History
from tests.arena import play_at_random, state_of, write_arena

CROWD = "[[entity]]\ncount = {}\nPosition = {{}}\nVelocity = {{ x = 1 }}\nTimer = {{ duration = 99 }}"


def follow(history, game, ticks):
    for _ in range(ticks):
        history.follow(game)
        game.step()


def test_rewinding_passes_back_through_what_was_played(write_game):
    game, history, chance, states = Game.load(write_arena(write_game)), History(), Random(2), {}
    for _ in range(90):
        history.follow(game)
        states[game.tick] = state_of(game)
        play_at_random(game, 1, chance)
    visited = []
    while history.rewind(game):
        assert state_of(game) == states[game.tick]
        visited.append(game.tick)
    assert visited == sorted(set(visited), reverse=True)
    assert len(visited) == 90
    assert (game.tick, history.used) == (0, 0)


@pytest.mark.compiled_only
@pytest.mark.parametrize("count", [1, 200])
def test_the_memory_really_held_stays_within_the_budget(load, count):
    game, history = load(CROWD.format(count)), History(budget=1_000_000)
    tracemalloc.start()
    follow(history, game, 150)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    kept = history.ticks_kept(game)
    history.clear()
    held -= tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert history.budget / 2 < held <= history.budget
    assert 0 < kept < 150


def test_a_world_too_large_for_the_budget_keeps_nothing(load):
    game, history = load(CROWD.format(100)), History(budget=1000)
    follow(history, game, 3)
    assert not history.rewind(game)
    assert game.tick == 3
