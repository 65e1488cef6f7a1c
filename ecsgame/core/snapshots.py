"""A world's whole state at one moment: taking it, going back to it, and its digest."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from ecsgame.core.clock import Pending
from ecsgame.core.collector import collector_paused
from ecsgame.core.copying import clone
from ecsgame.core.describing import describe
from ecsgame.core.packing import Packed, pack, unpack
from ecsgame.core.simulation import Simulation
from ecsgame.core.view import View
from ecsgame.errors import EcsGameError


@dataclass(frozen=True)
class WorldSnapshot:
    """Holds state, not code: systems, listeners and prefabs are those of the world that restores it."""

    tick_rate: int
    tick: int
    last_entity: int
    entities: Packed
    dying: list[int]
    random: tuple[Any, ...]
    alarms_set: int
    alarms: list[Pending]
    systems: dict[str, Any]
    game_vars: dict[str, Any]
    scene_vars: dict[str, Any]
    input: dict[str, Any]
    view: View
    size: tuple[float, float]
    gravity: tuple[float, float]


def take(world: Simulation) -> WorldSnapshot:
    store, copies = world._store, dict[int, Any]()
    store.sync()
    # Held until the end, so that no id in `copies` can come to mean another object.
    states = {name: system.save_state() for name, system in world._schedule.stateful().items()}
    return WorldSnapshot(
        tick_rate=world.tick_rate,
        tick=world.tick,
        last_entity=store.context.ids.last,
        dying=list(store.dying),
        random=world.random.getstate(),
        alarms_set=world._clock.alarms_set,
        alarms=world._clock.pending(),
        systems={name: clone(state, copies) for name, state in states.items()},
        game_vars=clone(world.vars.game, copies),
        scene_vars=clone(world.vars.scene, copies),
        input=world.input.save_state() | _missed_input(world),
        view=clone(world.view, copies),
        size=world.size,
        gravity=world.gravity,
        entities=pack(store.entities, copies),
    )


def restore(world: Simulation, snapshot: WorldSnapshot) -> None:
    with world.vars.restoring(), collector_paused():
        _restore(world, snapshot)


def _restore(world: Simulation, snapshot: WorldSnapshot) -> None:
    copies: dict[int, Any] = {}
    if snapshot.tick_rate != world.tick_rate:
        raise EcsGameError(f"the snapshot's tick_rate is {snapshot.tick_rate}, not {world.tick_rate}.")
    systems = world._schedule.stateful()
    for name, state in snapshot.systems.items():
        if state is not None and name not in systems:
            raise EcsGameError(f"the snapshot holds the state of a {name}, and this world has none.")
    world._store.replace_all(unpack(snapshot.entities, copies), snapshot.dying, snapshot.last_entity)
    world._events.queue.clear()
    world._clock.reset_to(snapshot.tick, snapshot.alarms_set, snapshot.alarms)
    world.random.setstate(snapshot.random)
    for scope, saved in ((world.vars.game, snapshot.game_vars), (world.vars.scene, snapshot.scene_vars)):
        scope.clear()
        scope.update(clone(saved, copies))
    world.input.load_state(snapshot.input)
    world._last_held = set(snapshot.input.get("last_held", world.input._down()))
    world.view, world.size, world.gravity = clone(snapshot.view, copies), snapshot.size, snapshot.gravity
    world.scenes.requested.clear()
    for name, system in systems.items():
        if name in snapshot.systems:
            system.load_state(clone(snapshot.systems[name], copies))


def digest(world: Simulation) -> str:
    """Covers the tick, the generator, variables, pending alarms, and every field of every living entity."""
    alarms = [(due, alarm.period, alarm.effect) for due, _, alarm in world._clock.pending()]
    state = (world.tick, world._store.context.ids.last, dict(world.vars), alarms, world.view)
    hasher = hashlib.sha256(json.dumps([describe(state), world.random.getstate()], sort_keys=True).encode())
    for entity in world.entities():
        parts = {type(part).__name__: describe(part) for part in world.components(entity)}
        hasher.update(json.dumps([entity, parts], sort_keys=True).encode())
    return hasher.hexdigest()


def _missed_input(world: Simulation) -> dict[str, Any]:
    """Nothing, unless keys have moved while the world stood still."""
    return {} if world._last_held == world.input._down() else {"last_held": sorted(world._last_held)}
