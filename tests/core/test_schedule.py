import subprocess
import sys
from dataclasses import dataclass

import esper
import pytest

from ecsgame import EcsGameError, Timer, World
from ecsgame.systems import MovementSystem, TimerSystem


def test_systems_run_by_stage_then_priority_then_order_added():
    calls = []

    class Urgent(esper.Processor):
        priority = 5

        def process(self, dt):
            calls.append("urgent")

    world = World(systems=[])
    for name, stage in [("late", "late"), ("first", "update"), ("second", "update"), ("input", "input")]:
        world.add_system(lambda world, dt, name=name: calls.append(name), stage=stage)
    world.add_system(Urgent())
    world.step()
    assert calls == ["input", "urgent", "first", "second", "late"]


def test_a_system_may_remove_itself_without_skipping_the_next():
    world, calls = World(systems=[]), []
    handle = world.add_system(lambda world, dt: (calls.append("once"), handle.cancel()))
    world.add_system(lambda world, dt: calls.append(dt))
    world.step(2)
    assert calls == ["once", 1 / 60, 1 / 60]


def test_a_wrong_stage_gets_the_nearest():
    with pytest.raises(EcsGameError, match="Did you mean update"):
        World().add_system(print, stage="updat")


def test_a_system_object_serves_one_world():
    movement = MovementSystem()
    World(systems=[movement])
    with pytest.raises(EcsGameError, match="already in a world"):
        World(systems=[movement])


@pytest.mark.parametrize("method", ["step", "snapshot"])
def test_a_world_is_usable_after_a_system_raises(method):
    world = World()
    handle = world.add_system(lambda world, dt: getattr(world, method)())
    with pytest.raises(EcsGameError, match="during a tick"):
        world.step(5)
    handle.cancel()
    world.step()
    assert (world.tick, esper.current_world) == (2, "default")


@pytest.mark.parametrize(
    "options", [{"size": (0, 5)}, {"size": (1,)}, {"gravity": (0, float("nan"))}, {"tick_rate": 0}]
)
def test_senseless_settings_are_refused(options):
    with pytest.raises(EcsGameError, match=next(iter(options))):
        World(**options)


def test_importing_and_stepping_never_loads_pyglet():
    code = "import sys; from ecsgame import *; World().step(); assert 'pyglet' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_two_equal_processors_both_run():
    calls = []

    @dataclass
    class Wind(esper.Processor):
        strength: int = 1

        def process(self, dt):
            calls.append(self.strength)

    World(systems=[Wind(), Wind()]).step(2)
    assert calls == [1] * 4


def test_a_system_that_would_never_run_is_refused():
    async def waiting(world, dt):
        pass

    def yielding(world, dt):
        yield

    for system in (waiting, yielding):
        with pytest.raises(TypeError, match="cannot be async or a generator"):
            World(systems=[system])


def test_a_standard_system_waits_for_its_component_however_that_arrives():
    def add_directly(world, dt):
        if world.tick == 2:
            esper.create_entity(Timer("1 tick", event="ring"))

    world, rings = World(), []
    world.timings = {}
    world.on("ring", rings.append)
    world.add_system(add_directly)
    world.step(2)
    assert "TimerSystem" not in world.timings
    world.step()
    assert len(rings) == 1


def test_a_subclass_of_a_standard_system_runs_without_its_component():
    class Counting(TimerSystem):
        calls = 0

        def process(self, dt):
            self.calls += 1

    system = Counting()
    World(systems=[system]).step(3)
    assert system.calls == 3
