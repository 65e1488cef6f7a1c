import pytest

from ecsgame import EcsGameError, Lifetime, Spawner, Timer, World
from ecsgame.systems import LifetimeSystem, TimerSystem


def timed(timer, event="timer"):
    world, ticks = World(systems=[TimerSystem()]), []
    world.on(event, lambda event: ticks.append(world.tick))
    world.spawn(timer)
    return world, ticks


def test_a_one_shot_timer_fires_once_until_it_is_reset():
    timer = Timer(0.5, event="ring")
    world, ticks = timed(timer, "ring")
    world.step(100)
    assert timer.finished
    timer.reset()
    world.step(100)
    assert ticks == [30, 130]


def test_a_repeating_timer_does_not_drift():
    world, ticks = timed(Timer(0.025, repeat=True))
    world.step(3600)
    assert len(ticks) == 2400


def test_a_paused_timer_keeps_its_place():
    timer = Timer("10 ticks")
    world, ticks = timed(timer)
    for timer.paused in (False, True, False):
        world.step(6)
    assert ticks == [16]


def test_a_timer_that_is_cut_short_does_not_make_up_for_lost_firings():
    timer = Timer("100 ticks", repeat=True)
    world, ticks = timed(timer)
    world.step(90)
    timer.duration = "5 ticks"
    world.step(5)
    assert ticks == [91, 95]


def test_a_timer_cannot_repeat_in_no_time():
    world, _ = timed(Timer(0, repeat=True))
    with pytest.raises(EcsGameError, match="entity 1: Timer: nothing can repeat"):
        world.step()


@pytest.mark.parametrize(("duration", "ticks"), [(0.5, 30), ("3 ticks", 3), ("20 ms", 2)])
def test_a_lifetime_ends_on_its_tick(duration, ticks):
    world = World(systems=[LifetimeSystem()])
    other, spark = world.spawn(Lifetime(10)), world.spawn(Lifetime(duration))
    world.step(ticks - 1)
    assert world.alive(spark)
    world.step()
    assert world.entities() == [other]


@pytest.mark.parametrize("stage", ["input", "callback", "update", "late"])
@pytest.mark.parametrize(
    "timed", [lambda: Timer(0.5), lambda: Lifetime(0.5), lambda: Spawner(lambda: [], 0.5, limit=1)]
)
def test_wherever_in_a_tick_it_is_spawned_it_waits_a_whole_period(timed, stage):
    world, ticks = World(), []
    for event in ("timer", "despawn", "spawn"):
        world.on(event, lambda event: ticks.append(world.tick))
    if stage == "callback":
        world.after("10 ticks", lambda: world.spawn(timed()))
    else:
        world.add_system(lambda world, dt: world.tick == 10 and world.spawn(timed()), stage)
    world.step(60)
    assert ticks == [10, 40]


def test_a_timer_that_a_callback_resets_waits_a_whole_period():
    timer = Timer(0.5)
    world, ticks = timed(timer)
    world.after("10 ticks", timer.reset)
    world.step(60)
    assert ticks == [40]


@pytest.mark.parametrize(
    "wrong", [float("nan"), float("inf"), float("-inf"), 1e308, -1e308, -(10**9), 10**30]
)
@pytest.mark.parametrize("name", ["fired", "elapsed", "wait", "burst"])
def test_an_impossible_count_is_refused_before_anything_happens(name, wrong):
    world = World()
    component = Timer("1 tick") if hasattr(Timer, name) else Spawner(list, "1 tick")
    setattr(component, name, wrong)
    world.spawn(component)
    with pytest.raises(EcsGameError, match=f"entity 1: .*{name}"):
        world.step(2)
    assert world.count() == 1
