"""Actions that make, change and end entities, and set variables."""

from typing import Any

from ecsgame.core.checks import Outline
from ecsgame.core.kinds import Count, EntityId, Point, PrefabName
from ecsgame.core.parameters import Components, ComponentType, Target
from ecsgame.data.plugin import plugin
from ecsgame.data.scalars import check_for
from ecsgame.errors import InvalidValueError, brief
from ecsgame.world import World


@plugin.action
def set_(world: World, target: Target, *, to: Any) -> None:
    """Sets a variable, an entity's variable or a component's field `to` the value of an expression."""
    target.set(to)


@plugin.action
def spawn(
    world: World, prefab: PrefabName, *, at: Any = None, count: Count = 1, let: dict[str, Any] | None = None
) -> None:
    """Spawns `count` of a prefab, relative to the entity or point `at`. `let` replaces the prefab's own."""
    if isinstance(at, list | tuple):
        at = check_for(Point)(at)
    elif at is not None and type(at) is not int:
        raise InvalidValueError(f"`at` is an entity or a point, not {brief(at)}.")
    world._require_room(count)
    for _ in range(count):
        world.spawn_prefab(prefab, at=at, let=let)


@plugin.action
def despawn(world: World, entity: EntityId) -> None:
    """Ends an entity."""
    world.despawn(entity)


@plugin.action
def add(world: World, components: Components, *, to: EntityId) -> None:
    """Gives components `to` an entity, in place of any of the same types."""
    world.add(to, *components)


@plugin.action
def remove(world: World, kind: ComponentType, *, from_: EntityId) -> None:
    """Takes a component `from` an entity, if it has one."""
    if world.has(from_, kind):
        world.remove(from_, kind)


@plugin.action
def reset(world: World, kind: ComponentType, *, of: EntityId) -> None:
    """Starts the Timer, Spawner or Lifetime `of` an entity from zero."""
    if not hasattr(kind, "reset"):
        raise InvalidValueError(f"a {kind.__name__} cannot be reset.")
    world.get(of, kind).reset()


@plugin.lint
def check_set_and_reset(outline: Outline) -> None:
    for entry in outline.entries(set_):
        path, value = entry.constant("target"), entry.constant("to")
        if "." in path and value is not None:
            with entry.at("to"):
                entry.validate(entry.field(path).annotation, value)
    for entry in outline.entries(reset):
        with entry.at():
            if not hasattr(kind := entry.constant("kind"), "reset"):
                raise InvalidValueError(f"a {kind.__name__} cannot be reset. Set its fields instead.")
