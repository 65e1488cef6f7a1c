"""Whatever has a duration ends on the tick that a callback of that duration is called."""

from math import ceil

import pytest

from ecsgame import Animation, Lifetime, Position, Spawner, Sprite, Tags, Timer, Tween, World, tween
from ecsgame.core.schedule import STAGES

SECONDS = 0.4


def start_everything(world, ends, fresh):
    """On entities that are `fresh`, or else were there before."""

    def give(entity, component):
        return world.spawn(Position(), component) if fresh else world.add(entity, component)

    world.after(SECONDS, lambda: ends.setdefault("callback", world.tick))
    give(1, Timer(SECONDS, event="timer"))
    give(1, Tween("Position.x", to=1, duration=SECONDS, event="tween"))
    tween(world, 1, "Position.y", to=1, duration=SECONDS, event="tweens")
    tween(world, None, "score", to=1, duration=SECONDS, event="variable")
    give(2, Animation("coin.png", "all", grid=(24, 24), clips={"all": (0, 1, 2, 3)}, loop=False))
    give(3, Lifetime(SECONDS))
    give(4, Spawner(lambda: [Tags("made")], SECONDS))


@pytest.mark.parametrize("tick_rate", [60, 144])
@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize("stage", [None, *STAGES])
def test_they_end_together_wherever_in_a_tick_they_start(stage, fresh, tick_rate):
    world, ends = World(tick_rate=tick_rate), {}
    world.vars["score"] = 0
    for _ in range(4):
        world.spawn(Position())
    names = ["timer", "tween", "tweens", "variable", "animation_end", "despawn", "spawn"]
    for name in names:
        tag = "made" if name == "spawn" else None
        world.on(name, lambda event: ends.setdefault(event.name, world.tick), tag=tag)
    if stage:
        world.add_system(lambda world, dt: world.tick == 2 and start_everything(world, ends, fresh), stage)
    world.step(2)
    if not stage:
        start_everything(world, ends, fresh)
    world.step(tick_rate // 2)
    assert ends == dict.fromkeys([*names, "callback"], 2 + ceil(SECONDS * tick_rate))


def test_a_tween_shows_its_start_on_the_tick_in_which_it_starts():
    world = World()
    ghost = world.spawn(Sprite("bat.png"))
    world.after("1 tick", lambda: tween(world, ghost, "Sprite.alpha", start=0, to=1, duration="2 ticks"))
    assert [world.step() or world.get(ghost, Sprite).alpha for _ in range(3)] == [0, 0.5, 1]


def test_a_lifetime_renewed_on_its_last_tick_goes_on():
    world = World()
    spark = world.spawn(Lifetime("2 ticks"))
    world.add_system(lambda world, dt: world.tick == 2 and world.add(spark, Lifetime("2 ticks")), "input")
    assert [world.step() or world.alive(spark) for _ in range(4)] == [True, True, True, False]


@pytest.mark.parametrize("duration", [0.5, "0.5s", "500 ms", "15 ticks"])
def test_fades_and_rumbles_take_any_duration(load, duration):
    for world in (World(tick_rate=30), load("", "tick_rate = 30").world):
        world.audio.play_music("music_space.ogg", fade=duration)
        world.input.rumble(duration=duration)
        assert (world.audio._fade, world.input.rumbles[-1].duration) == (0.5, 0.5)
