import pytest

from ecsgame import EcsGameError, hit_stop, set_time_scale
from ecsgame.game.session import Session


def play(session, seconds):
    for _ in range(round(seconds * 64)):
        session.advance(1 / 64)


@pytest.mark.parametrize(("scale", "ticks"), [(0.25, 15), (1, 60), (2, 120), (16, 960)])
def test_the_scale_sets_how_many_ticks_a_second_holds(load, scale, ticks):
    session = Session(load(f'[[rule]]\non = "start"\ndo = {{ set_time_scale = {scale} }}'))
    play(session, 1)
    assert session.game.tick == ticks


def test_slow_motion_lasts_for_the_players_seconds_and_is_in_snapshots(load, tmp_path):
    game = load("")
    session = Session(game)
    game.world.time_scale = 2
    set_time_scale(game.world, 0.25, duration=1)
    play(session, 0.5)
    game.save_snapshot(tmp_path / "state")
    play(session, 0.5)
    assert (game.tick, game.world.time_scale) == (15, 2)
    game.load_snapshot(tmp_path / "state")
    assert game.world.time_scale == 0.25
    game.step(8)
    assert game.world.time_scale == 2


def test_a_hit_stop_holds_the_tick_that_asked_for_it(load):
    session = Session(load(""))
    world = session.game.world
    world.after("2 ticks", lambda: hit_stop(world, 0.5))
    session.advance(0.1)
    play(session, 0.5)
    assert world.tick == 2
    play(session, 0.5)
    assert world.tick == 32


@pytest.mark.parametrize("scale", [0, -1, 17, float("nan")])
def test_a_scale_that_would_stall_the_game_is_refused(world, scale):
    with pytest.raises(EcsGameError, match="a time scale is from"):
        world.time_scale = scale
