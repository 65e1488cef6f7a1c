"""Handing a running world over from a script to its edited successor."""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import MISSING, is_dataclass
from enum import Enum
from functools import partial
from typing import Any

from ecsgame.core.copying import SCALARS, clone, set_field
from ecsgame.core.fields import fields_of, is_built_in
from ecsgame.core.schedule import System
from ecsgame.data.definition import Definition
from ecsgame.data.staging import add_plugins
from ecsgame.features.physics.system import CollisionSystem
from ecsgame.game.live.matching import RestartNeededError
from ecsgame.world import World


class Handover:
    """Makes each object of one of the old script's classes into one of the new class of that name."""

    def __init__(self, old: Definition, new: Definition) -> None:
        self._old, self._new = old, new
        self._files = {str(file) for file in old.files}
        self._successors = {
            kind: new.script.classes.get(name)
            for name, kind in old.script.classes.items()
            if new.script.classes.get(name) is not kind
        }
        # By id. The original is held as well, so that its id cannot come to mean another object.
        self._done: dict[int, tuple[Any, Any]] = {}

    def carry(self, world: World, scene: str, undo: ExitStack) -> None:
        """`undo` is told how to put the old systems back. A snapshot can do the rest."""
        systems = world._schedule.stateful()
        states = {name: it.save_state() for name, it in systems.items() if self._is_old(it)}
        undo.callback(add_plugins, self._old, scene, world)
        world._added_plugins.cancel()
        for callback in self._callbacks(world):
            self._refuse_old_code(callback)
        store = world._store
        for entity, components in list(store.entities.items()):
            for kind, component in list(components.items()):
                if kind in self._successors:
                    world.remove(entity, kind)
                    if self._successors[kind] is not None:
                        world.add(entity, self._renewed(component))
                elif hasattr(component, "__dict__") or not is_built_in(kind):
                    self._renewed(component)
        for part in (world.vars.game, world.vars.scene, *(it.effect for _, _, it in world._clock.pending())):
            self._renewed(part)
        add_plugins(self._new, scene, world)
        for name, system in world._schedule.stateful().items():
            if states.get(name) is not None:
                system.load_state(self._renewed(states[name]))

    def _is_old(self, system: System) -> bool:
        return any(it.target is type(system) for plugin in self._old.registry.added for it in plugin._systems)

    def _callbacks(self, world: World) -> Iterator[Any]:
        yield from (step.system for steps in world._schedule.stages.values() for step in steps)
        yield from (alarm.effect for _, _, alarm in world._clock.pending())
        yield from (it.callback for listeners in world._events.listeners.values() for it in listeners)
        for listener in world.system(CollisionSystem).listeners.in_order:
            yield from (listener.begin, listener.pre_solve, listener.post_solve, listener.separate)
        yield from (hook for hooks in world._store.hooks.values() for hook in hooks)

    def _refuse_old_code(self, callback: Any) -> None:
        """A function that the old script made cannot be matched with one of the new."""
        function = callback.func if isinstance(callback, partial) else callback
        code = getattr(function, "__code__", None)
        if type(function) in self._successors or (code and code.co_filename in self._files):
            name = getattr(function, "__name__", type(function).__name__)
            raise RestartNeededError(f"the old script's {name} was still in use")

    def _renewed(self, value: Any) -> Any:
        """Whatever can be edited and keeps its class is renewed in place."""
        kind = type(value)
        if kind in SCALARS or isinstance(value, World | System):
            return value
        if id(value) not in self._done:
            self._done[id(value)] = (value, value)
            self._done[id(value)] = (value, self._renew(value, kind))
        return self._done[id(value)][1]

    def _renew(self, value: Any, kind: type[Any]) -> Any:
        if kind in self._successors:
            return self._convert(value, self._successors[kind])
        if isinstance(value, list | deque):
            for index, item in enumerate(list(value)):
                value[index] = self._renewed(item)
        elif isinstance(value, dict):
            items = {self._renewed(key): self._renewed(item) for key, item in value.items()}
            for key in value.keys() - items.keys():
                del value[key]
            dict.update(value, items)
        elif kind in (tuple, set, frozenset):
            return kind(map(self._renewed, value))
        elif isinstance(value, type):
            return self._successors.get(value) or value
        elif is_dataclass(kind):
            for name in fields_of(kind):
                if type(part := getattr(value, name, None)) not in SCALARS:
                    set_field(value, name, self._renewed(part))
        else:
            self._refuse_old_code(value)
        return value

    def _convert(self, value: Any, kind: Any) -> Any:
        name = type(value).__name__
        if kind is None or (isinstance(value, Enum) and value.name not in getattr(kind, "__members__", ())):
            raise RestartNeededError(f"a {name} that the script no longer has was still in use")
        if isinstance(value, Enum):
            return kind[value.name]
        if isinstance(value, tuple) and getattr(kind, "_fields", None) == getattr(value, "_fields", ()):
            return kind._make(map(self._renewed, value))
        if not (is_dataclass(kind) and is_dataclass(value)) and type(value).__bases__ != (object,):
            raise RestartNeededError(f"a {name} cannot be carried over to the edited script")
        twin = kind.__new__(kind)
        self._done[id(value)] = (value, twin)
        fields = fields_of(kind) if is_dataclass(kind) else {}
        old_fields = fields_of(type(value)) if is_dataclass(value) else {}
        extras = [key for key in getattr(value, "__dict__", ()) if key not in old_fields]
        for key in [*fields, *extras * hasattr(twin, "__dict__")]:
            if key in old_fields or key in extras:
                set_field(twin, key, self._renewed(getattr(value, key, None)))
            elif fields[key].default is not MISSING:
                set_field(twin, key, clone(fields[key].default, {}))
            else:
                raise RestartNeededError(f"{name}.{key} is new and has no default")
        return twin
