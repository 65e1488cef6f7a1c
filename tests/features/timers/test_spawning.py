import pytest

from ecsgame import Aim, EcsGameError, Game, Position, Rotation, Spawner, Tags, Velocity, World
from ecsgame.systems import SpawnSystem


def shot():
    return [Tags("shot"), Velocity(0, -100)]


@pytest.fixture
def world():
    return World(systems=[SpawnSystem()])


def firing_ticks(world):
    ticks = []
    world.on("spawn", lambda event: ticks.append(world.tick), tag="shot")
    return ticks


def vectors(world, kind):
    return [(round(it.x, 6), round(it.y, 6)) for it in (world.get(e, kind) for e in world.tagged("shot"))]


def test_it_fires_after_each_interval_from_its_offset_up_to_its_limit(world):
    ticks = firing_ticks(world)
    world.spawn(Position(100, 200), Spawner(shot, "30 ticks", offset=(0, -30), limit=2))
    world.step(200)
    assert (ticks, vectors(world, Position)) == ([30, 60], [(100, 170)] * 2)


def test_the_interval_is_worked_out_again_at_each_firing_and_reset(world):
    ticks, intervals = firing_ticks(world), iter([2, 5, 50, 3, 99])
    spawner = Spawner(shot, lambda: f"{next(intervals)} ticks")
    world.spawn(spawner)
    world.step(10)
    spawner.reset()
    world.step(10)
    assert ticks == [2, 7, 13]


def test_an_interval_shorter_than_a_tick_keeps_its_rate(world):
    world.spawn(Spawner(shot, "4 ms"))
    world.step(60)
    assert world.count("shot") == 250


@pytest.mark.parametrize(
    ("burst", "spread", "velocities"),
    [(3, 180, [(-100, 0), (0, -100), (100, 0)]), (4, 360, [(0, -100), (100, 0), (0, 100), (-100, 0)])],
)
def test_a_burst_fans_out(world, burst, spread, velocities):
    world.spawn(Spawner(shot, "1 tick", burst=burst, spread=spread))
    world.step()
    assert vectors(world, Velocity) == velocities


def test_the_spawners_rotation_turns_offset_and_velocity(world):
    world.spawn(Position(), Rotation(90), Spawner(shot, "1 tick", offset=(0, -10)))
    world.step()
    assert (vectors(world, Position), vectors(world, Velocity)) == ([(10, 0)], [(100, 0)])


def test_a_trigger_fires_at_once_but_no_faster_than_the_interval(world):
    ticks = firing_ticks(world)
    world.spawn(Spawner(shot, "10 ticks", trigger="key.space"))
    for feed, length in [("release", 20), ("press", 12), ("release", 1), ("press", 10)]:
        getattr(world.input, feed)("key.space")
        world.step(length)
    assert ticks == [21, 31, 41]


def test_a_spawner_that_spawns_itself_ends_in_a_message():
    world = World(systems=[SpawnSystem()], max_entities=1000)
    world.prefabs["rabbit"] = lambda: [Spawner("rabbit", "1 tick")]
    world.spawn_prefab("rabbit")
    with pytest.raises(EcsGameError, match="spawns without end"):
        world.step(100)


def test_a_spawner_that_needs_a_target_fires_as_one_comes_in_range():
    world = World()
    ticks, place = firing_ticks(world), Position(500, 0)
    world.spawn(place, Tags("rat"))
    world.spawn(Position(), Aim("rat", range=100), Spawner(shot, "10 ticks", needs_target=True))
    for place.x, span in ((500, 25), (0, 12), (500, 3), (90, 6)):
        world.step(span)
    assert ticks == [26, 36, 46]


def test_a_spawner_that_needs_a_target_needs_an_aim(world, write_game):
    world.spawn(Spawner(shot, 1, needs_target=True))
    with pytest.raises(EcsGameError, match="must have an Aim"):
        world.step()
    folder = write_game(
        'prefab.a = {}\nentity = [{ Spawner = { prefab = "a", every = 1, needs_target = true } }]'
    )
    with pytest.raises(EcsGameError, match="Aim"):
        Game.load(folder).step()
