"""Carrying an edit of a prefab function over to the entities that it has made."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from types import CodeType
from typing import Any

from ecsgame.core.describing import describe
from ecsgame.core.entity_vars import Vars
from ecsgame.core.fields import fields_of
from ecsgame.core.motion import Position
from ecsgame.core.prefabs import FunctionPrefab, Parts
from ecsgame.game.live.edits import with_fields
from ecsgame.game.live.matching import RestartNeededError
from ecsgame.world import World


def is_edited(old: Callable[..., Any], new: Callable[..., Any]) -> bool:
    """Whether its code or a constant that it names differs. Moving it within its file is no edit."""
    return _essence(old.__code__, old.__globals__) != _essence(new.__code__, new.__globals__)


def update_prefabs(world: World, before: Mapping[str, Any]) -> None:
    """Each edited one is built both ways from the same random numbers, and what differs is carried over."""
    generator = world.random.getstate()
    for name, old in before.items():
        new = world.prefabs.get(name)
        if isinstance(old, FunctionPrefab) and isinstance(new, FunctionPrefab):
            for entity in world.tagged(name) if is_edited(old.function, new.function) else ():
                own = (world.try_get(entity, Vars) or Vars()).values
                start = world.random.getstate()
                was = old.build({key: own[key] for key in old.variables() if key in own})
                world.random.setstate(start)
                _apply(
                    world, entity, was, new.build({key: own[key] for key in new.variables() if key in own})
                )
    world.random.setstate(generator)


def _apply(world: World, entity: int, old: Parts, new: Parts) -> None:
    was = {kind.__name__: part for kind, part in old.items()}
    for component in world.components(entity):
        if type(component).__name__ in was.keys() - {kind.__name__ for kind in new} - {"Position"}:
            world.remove(entity, type(component))
    for kind, part in new.items():
        before, live = was.get(kind.__name__), world.try_get(entity, kind)
        if before is not None and describe(before) == describe(part):
            continue
        spec = world.registry.specs.get(kind)
        if spec and spec.builds:
            raise RestartNeededError(f"{kind.__name__} was edited")
        if kind is Position and live is not None:
            # A prefab's Position is relative to wherever it was spawned.
            origin = before or Position()
            live.x, live.y = live.x + part.x - origin.x, live.y + part.y - origin.y
        elif before is None or not is_dataclass(kind):
            world.add(entity, part)
        elif live is not None:
            old_fields, new_fields = describe(before), describe(part)
            names = [name for name in fields_of(kind) if old_fields.get(name) != new_fields[name]]
            names += [derived for name, derived in spec.derived.items() if name in names] if spec else []
            world.add(entity, with_fields(live, part, names))


def _essence(code: CodeType, namespace: dict[str, Any]) -> tuple[Any, ...]:
    constants = [_essence(it, namespace) if isinstance(it, CodeType) else it for it in code.co_consts]
    named = [
        repr(it) for it in map(namespace.get, code.co_names) if isinstance(it, int | float | str | tuple)
    ]
    return code.co_code, code.co_names, constants, named
