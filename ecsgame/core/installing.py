"""Putting plugins to work in one world."""

from collections.abc import Collection, Iterable
from contextlib import ExitStack
from functools import partial
from typing import Any

from ecsgame.core.durations import Ticks, times_due
from ecsgame.core.events import Event
from ecsgame.core.handles import Handle
from ecsgame.core.players import input_of
from ecsgame.core.plugin import ListenerSpec, Plugin
from ecsgame.core.prefabs import FunctionPrefab
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError, suggest


def install(world: Simulation, plugins: Iterable[Plugin], scenes: Collection[str] = ()) -> Handle:
    """Adds their prefabs, systems, listeners and draw functions, all or none. `scenes` name the world."""

    def belongs(wanted: tuple[str, ...] | None) -> bool:
        return wanted is None or any(scene in scenes for scene in wanted)

    plugins = list(plugins)
    with ExitStack() as undo:
        draws = [draw for plugin in plugins for draw in plugin._draws if belongs(draw.scenes)]
        undo.callback(setattr, world, "draws", world.draws)
        world.draws = [*world.draws, *draws]
        for name, function in (it for plugin in plugins for it in plugin._prefabs.items()):
            world.prefabs[name] = FunctionPrefab(name, function, world)
            undo.callback(_remove_prefab, world, name)
        for plugin in plugins:
            for spec in (spec for spec in plugin._systems if belongs(spec.scenes)):
                system = spec.target() if isinstance(spec.target, type) else spec.target
                undo.callback(world.remove_system, system)
                world.add_system(system, spec.stage)
            for listener in (it for it in plugin._listeners if belongs(it.scenes)):
                undo.callback(_listen(world, listener).cancel)
        return Handle(undo.pop_all().close)


def _remove_prefab(world: Simulation, name: str) -> None:
    """Unless a game file has since defined one of that name."""
    if isinstance(world.prefabs.get(name), FunctionPrefab):
        del world.prefabs[name]


def _listen(world: Simulation, spec: ListenerSpec) -> Handle:
    callback, event = partial(spec.function, world), world.registry.events.get(spec.event)
    listen = event and event.listen
    if spec.tag if listen else spec.between:
        remedy = 'between=("one", "other")' if listen else 'tag="name"'
        hint = "" if event else suggest(spec.event, world.registry.events)
        raise InvalidValueError(f"{spec.function.__name__}: the event {spec.event!r} takes {remedy}.{hint}")
    if spec.input is not None:
        return _poll(world, spec, "input", partial(_hear_input, spec))
    if spec.every is not None or spec.after is not None:
        period = world.ticks(spec.every or spec.after or 0) or 1
        return _poll(world, spec, "timers", partial(_keep_time, spec, period))
    return listen(world, callback, spec.between) if listen else world.on(spec.event, callback, tag=spec.tag)


def _poll(world: Simulation, spec: ListenerSpec, stage: str, system: Any) -> Handle:
    """Inputs and the clock emit nothing, so they are asked on each tick. That leaves no state to store."""
    system.__name__ = spec.function.__name__
    world.add_system(system, stage)
    return Handle(lambda: world.remove_system(system))


def _hear_input(spec: ListenerSpec, world: Simulation, dt: float) -> None:
    for entity in _subjects(world, spec):
        if getattr(world.input if entity is None else input_of(world, entity), spec.when)(spec.input):
            spec.function(world, Event("input", entity))


def _keep_time(spec: ListenerSpec, period: Ticks, world: Simulation, dt: float) -> None:
    for _ in range(times_due(world.tick, period, spec.every is not None)):
        for entity in _subjects(world, spec):
            spec.function(world, Event("timer", entity))


def _subjects(world: Simulation, spec: ListenerSpec) -> Iterable[int | None]:
    return [None] if spec.tag is None else (it for it in world.tagged(spec.tag) if world.alive(it))
