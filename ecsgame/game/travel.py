"""Taking entities out of one world and putting them into another."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, is_dataclass
from typing import Any

from ecsgame.core.copying import clone, set_field
from ecsgame.core.fields import Field, fields_of, is_built_in
from ecsgame.core.kinds import Kind
from ecsgame.core.motion import Position
from ecsgame.core.plugin import ComponentSpec
from ecsgame.core.prefabs import Parts
from ecsgame.core.tags import Tags
from ecsgame.errors import NotFoundError, suggest
from ecsgame.world import World

# Copies of the components of entities that left one world together, by the ids that they had there.
Party = dict[int, Parts]


def depart(world: World, tags: Collection[str]) -> Party:
    """Takes out the entities with these tags, and what hangs on them alone, such as children and joints."""
    with world.active():
        for entity in _travellers(world, tags):
            world.emit("carried_out", entity)
    copies: dict[int, Any] = {}
    party = {
        entity: {type(part): clone(part, copies) for part in world.components(entity)}
        for entity in _travellers(world, tags)
    }
    with _unannounced(world):
        for entity in party:
            world.despawn(entity)
    return party


def arrive(
    world: World, parties: Iterable[Party], tags: Collection[str], door: str | None, fresh: bool
) -> None:
    """The first of a party is put at the door, and the rest keep their places around it.

    In a `fresh` scene, they take the place of any entities with their tags that it has just spawned.
    """
    for party in filter(None, parties):
        carried = [tag for tag in tags if any(tag in parts.get(Tags, ()) for parts in party.values())]
        stand_ins = _travellers(world, carried) if fresh else []
        marks = (
            _doors(world, door) if door is not None else [it for tag in carried for it in world.tagged(tag)]
        )
        goal = next((world.get(it, Position) for it in marks if world.has(it, Position)), None)
        _move(party, goal if door is not None or fresh else None, world.registry.specs)
        with _unannounced(world):
            for entity in stand_ins:
                world.despawn(entity)
            ids = {entity: world.spawn() for entity in party}
            for entity, parts in party.items():
                world.add(ids[entity], *(_renumbered(part, ids) for part in parts.values()))


def _travellers(world: World, tags: Collection[str]) -> list[int]:
    found = dict.fromkeys(entity for tag in tags for entity in world.tagged(tag))
    if not found:
        return []
    # By entity: those that the engine's components tie it to.
    ties: dict[int, set[int]] = {}
    for kind in filter(is_built_in, world.registry.specs):
        names = [field.name for field in _entity_fields(kind) if field.settable]
        for entity, (component,) in world.query(kind) if names else ():
            ties.setdefault(entity, set()).update(
                it for name in names if type(it := getattr(component, name)) is int
            )
    hanging: dict[int, list[int]] = {}
    for entity, others in sorted(ties.items()):
        for other in others:
            hanging.setdefault(other, []).append(entity)
    order = list(found)
    for entity in order:
        for follower in hanging.get(entity, ()):
            if follower not in found and all(other in found for other in ties[follower]):
                found[follower] = None
                order.append(follower)
    return order


def _doors(world: World, door: str) -> list[int]:
    found = [entity for entity in world.tagged(door) if world.has(entity, Position)]
    if not found:
        hint = suggest(door, [tag for tag in world._store.by_tag if world.count(tag)])
        raise NotFoundError(
            f"there is no door to arrive at: nothing with a Position is tagged {door!r}.{hint}"
        )
    return found


def _move(party: Party, goal: Position | None, specs: dict[type[Any], ComponentSpec]) -> None:
    places = [parts[Position] for parts in party.values() if Position in parts]
    if goal is None or not places:
        return
    across, down = goal.x - places[0].x, goal.y - places[0].y
    for position in places:
        position.x, position.y = position.x + across, position.y + down
    for component in (part for parts in party.values() for part in parts.values() if type(part) in specs):
        for name in specs[type(component)].anchors:
            if point := getattr(component, name):
                set_field(component, name, (point[0] + across, point[1] + down, *point[2:]))


def _renumbered(component: Any, ids: dict[int, int]) -> Any:
    """A field that names an entity which stayed behind starts afresh, or else names none."""
    for field in _entity_fields(type(component)):
        value = getattr(component, field.name)
        if type(value) is int:
            fallback = 0 if field.default is MISSING else field.default
            set_field(component, field.name, ids.get(value, fallback))
        elif type(value) in (tuple, list):
            set_field(component, field.name, type(value)(ids.get(it, 0) for it in value))
    return component


def _entity_fields(kind: type[Any]) -> list[Field]:
    return [it for it in fields_of(kind).values() if it.hint.holds(Kind.ENTITY)] if is_dataclass(kind) else []


@contextmanager
def _unannounced(world: World) -> Iterator[None]:
    """Travelling is neither a birth nor a death, so rules on those must not hear of it."""
    store = world._store
    announcing, store.announcing = store.announcing, False
    try:
        yield
    finally:
        store.announcing |= announcing
