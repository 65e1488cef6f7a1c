import subprocess
import sys
from dataclasses import dataclass
from functools import wraps

import esper
import pytest

from ecsgame import EcsGameError, Game, Position, System, Timer, World, system, systems
from ecsgame.systems import MovementSystem, TimerSystem
from ecsgame.testing import tap
from tests.work import lines_run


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

    for function in (waiting, yielding):
        with pytest.raises(TypeError, match="cannot be async or a generator"):
            World(systems=[function])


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


@pytest.mark.parametrize("sample", ["breakout", "platformer"])
def test_skipping_idle_systems_changes_no_result(sample, monkeypatch):
    """So a game's own systems, which are never skipped, lack nothing."""

    def play():
        game = Game.load(sample, seed=1)
        tap(game, "confirm")
        game.step(45)
        return game.world.digest()

    usual = play()
    for name in systems.__all__:
        monkeypatch.setattr(getattr(systems, name), "_awaits", ())
        monkeypatch.setattr(getattr(systems, name), "_works_on", ())
    assert play() == usual


@pytest.mark.compiled_only
def test_the_standard_systems_run_little_python_on_a_tick_with_nothing_to_do():
    world = World()
    world.step()
    assert lines_run(world.step) < 80


def test_a_games_system_may_count_before_anything_else_in_a_tick():
    world, stages = World(), []
    for stage in ("input", "counting"):
        world.add_system(lambda world, dt, stage=stage: stages.append(stage), stage)
    world.step()
    assert stages == ["counting", "input"]


def test_a_subclass_of_a_standard_system_runs_without_its_component():
    class Counting(TimerSystem):
        calls = 0

        def process(self, dt):
            self.calls += 1

    system = Counting()
    World(systems=[system]).step(3)
    assert system.calls == 3


def passing_on(method):
    return wraps(method)(lambda *arguments: method(*arguments))


@pytest.mark.parametrize("base", [esper.Processor, System])
@pytest.mark.parametrize("decorate", [lambda method: method, passing_on])
def test_a_processor_need_not_take_dt(base, decorate):
    class Drift(base):
        @decorate
        def process(self):
            for _, position in esper.get_component(Position):
                position.x += 1

    world = World(systems=[])
    with world.active():
        entity = esper.create_entity(Position())
        esper.add_processor(Drift(), priority=2)
    world.add_system(system(Drift)())
    world.step(3)
    assert world.get(entity, Position).x == 6


def test_a_processor_that_needs_more_than_dt_is_refused_when_added():
    class Greedy(esper.Processor):
        def process(self, dt, screen):
            pass

    with pytest.raises(TypeError, match=r"Greedy.process must take \(self, dt\) or \(self\)"):
        World().add_system(Greedy())


class Tally(System):
    calls = attached = 0

    def attach(self, world):
        self.attached += 1

    def process(self, dt):
        self.calls += 1

    def count(self, world, dt):
        self.calls += 1


def test_a_system_is_removed_by_instance_class_function_or_method():
    first, second, third, owner, calls = Tally(), Tally(), Tally(), Tally(), []

    def function(world, dt):
        calls.append(world.tick)

    world = World(systems=[first, second, third, owner.count, function])
    for gone in (first, Tally, owner.count, function):
        world.step()
        world.remove_system(gone)
        world.remove_system(gone)
    world.step()
    assert (first.calls, second.calls, third.calls, owner.calls, calls) == (1, 2, 2, 3, [1, 2, 3, 4])
    with pytest.raises(TypeError, match="expected a system"):
        world.remove_system("Tally")


def test_a_system_removed_in_mid_tick_stops_at_once_and_may_come_back():
    def remover(world, dt):
        world.remove_system(remover)
        world.remove_system(doomed)

    doomed, spared = Tally(), Tally()
    world = World(systems=[remover, doomed, spared])
    world.step(2)
    world.add_system(doomed)
    world.step()
    assert (doomed.calls, doomed.attached, spared.calls) == (1, 1, 3)
