"""Entities and components. They live in esper's tables; this keeps the Tables and Columns in step."""

from collections.abc import Callable
from copy import copy
from numbers import Integral
from operator import index
from types import FunctionType
from typing import Any
from weakref import ref

import cython

from ecsgame.core.columns import Columns
from ecsgame.core.context import EsperContext
from ecsgame.core.exclusive import Exclusive
from ecsgame.core.slots import Slots
from ecsgame.core.tables import Table
from ecsgame.core.tags import Tags
from ecsgame.core.watched import Attached
from ecsgame.errors import EcsGameError, InvalidValueError, NotFoundError

if not cython.compiled:
    from ecsgame.core.columns import COLLIDER

Hook = Callable[[int, Any], None]


class Archetype:
    """Where the entities with one combination of component types are listed."""

    def __init__(self, tables: list[Table], hooks: list[Any]) -> None:
        self.tables = tables
        self.hooks = hooks
        self.checked = False


class Store:
    def __init__(self, most_entities: int, announce: Callable[[str, int], None]) -> None:
        self.context = EsperContext()
        self.entities = self.context.entities
        self.by_type = self.context.by_type
        self.dead = self.context.dead
        self.ids = self.context.ids
        self.single_cache = self.context.single_cache
        self.joint_cache = self.context.joint_cache
        self.most_entities = most_entities
        self.columns = Columns(ref(self))
        self.slots = Slots(self.columns)
        self.restores = 0
        # Despawned but still readable, in order of despawning.
        self.dying: dict[int, None] = {}
        self.by_tag: dict[str, set[int]] = {}
        self.tables: dict[Any, Table] = {}
        self.archetypes: dict[tuple[Any, ...], Archetype] = {}
        # Every type that an entity has had, which spares most new tables a search.
        self.kinds: dict[type[Any], None] = {}
        self.hooks: dict[type[Any], list[Hook]] = {}
        self.announce = announce
        self.announcing = False

    def spawn(self, parts: Any) -> Any:
        components: dict[Any, Any] = {type(part): part for part in parts}
        if len(components) != len(parts):
            _refuse_repeats(parts)
        return _enter(self, components)

    def spawn_all(self, crowd: list[dict[Any, Any]]) -> list[int]:
        """Keeps the very dicts, which hold components by their classes."""
        return [_enter(self, components) for components in crowd]

    def despawn(self, entity: Any) -> None:
        table: Table
        self.sync()
        components: Any = self.entities.get(entity)
        if components is None or entity in self.dying:
            return
        entity = index(entity)  # which may be NumPy's
        self.dying[entity] = None
        self.dead.add(entity)
        for table in self.archetype(tuple(components)).tables:
            table.vacate(entity)
        self.untag(entity, components.get(Tags))
        if self.announcing:
            self.announce("despawn", entity)

    def reap(self, entities: list[int]) -> None:
        """Forgets despawned entities for good."""
        table: Table
        self.sync()
        for entity in entities:
            if entity in self.dying:
                del self.dying[entity]
                self.dead.discard(entity)
                components = self.entities.pop(entity)
                slot = self.slots.find(components)
                if slot >= 0:
                    self.slots.release(slot)
                if self.by_type:
                    self._unindex(entity, components)
                self.changed()
        for table in self.tables.values():
            if table.vacant > 16 + len(table.ids) // 4:
                table.compact()
                # One a tick, so that tables which empty at the same rate do not add up to a hitch.
                break

    def add(self, entity: Any, component: Any) -> None:
        components = self.components(entity)
        entity, kind = index(entity), type(component)
        check_kind(kind)
        self.claim(component, entity)
        replaced = components.get(kind)
        slot = self.slots.find(components)
        components[kind] = component
        self.slots.follow(entity, components, slot)
        self.kinds[kind] = None
        self._index(entity, (kind,))
        self._follow(entity, kind, replaced, component)
        if entity not in self.dying:
            for hook in self.hooks.get(kind, ()):
                hook(entity, component)

    def remove(self, entity: Any, kind: Any) -> Any:
        removed, entity = self.get(entity, kind), index(entity)
        components = self.entities[entity]
        slot = self.slots.find(components)
        del components[kind]
        self.slots.follow(entity, components, slot)
        self._unindex(entity, (kind,))
        self._follow(entity, kind, removed, None)
        return removed

    def get(self, entity: Any, kind: Any) -> Any:
        components = self.components(entity)
        component = components.get(kind)
        if component is None:
            if not isinstance(kind, type):
                raise TypeError(f"expected a component class such as Position, not {kind!r}")
            names = [other.__name__ for other in components]
            if kind.__name__ in names:
                raise NotFoundError(
                    f"entity {entity} has a {kind.__name__}, but of another class of that name. "
                    f"For one from a game's script, use game.script.{kind.__name__} and do not import it."
                )
            present = ", ".join(names) or "no components"
            raise NotFoundError(f"entity {entity} has no {kind.__name__}. It has {present}.")
        return component

    def components(self, entity: Any) -> dict[Any, Any]:
        self.sync()
        components: Any = self.entities.get(entity)
        if components is None:
            once = isinstance(entity, Integral) and 0 < int(entity) <= self.ids.last
            raise NotFoundError(
                f"entity {entity} was despawned." if once else f"there is no entity {entity!r}."
            )
        return components  # type: ignore[no-any-return]

    def alive(self, entity: Any) -> bool:
        self.sync()
        return entity in self.entities and entity not in self.dying

    def tagged(self, tag: Any) -> list[int]:
        self.sync()
        return sorted(self.by_tag.get(tag, ()))

    def slot_of(self, entity: Any) -> cython.Py_ssize_t:
        """Where its numbers are in `columns`, or -1."""
        components: Any = self.entities.get(entity)
        return -1 if components is None else self.slots.find(components)

    def disown(self, component: Any, slot: cython.Py_ssize_t, kind: cython.int) -> None:
        """Gives up a component that another entity is taking, and leaves a copy in its place."""
        entity = self.columns.entity[slot]
        components: Any = self.entities.get(entity, {})
        if components.get(type(component)) is component:
            twin = components[type(component)] = copy(component)
            self.slots.attach(slot, kind, twin)
            self._follow(entity, type(component), component, twin)
        else:
            self.slots.detach(slot, kind)

    def table(
        self, required: Any, optional: Any, without: Any, packed: bool, sparse: Any = (), unlisted: Any = ()
    ) -> Table:
        self.sync()
        key = (required, optional, without, sparse, unlisted, packed)
        if key not in self.tables:
            if not required or not all(isinstance(kind, type) for kind in required + optional + without):
                raise TypeError(
                    "a query takes one or more component classes, as in query(Position, Velocity)"
                )
            table = self.tables[key] = Table(self.entities, *key)
            if self.kinds.keys() >= set(required):
                table.fill(self._living_with(required[0]))
            self.archetypes.clear()
        return self.tables[key]

    def when_added(self, kind: Any, hook: Hook) -> None:
        self.hooks.setdefault(kind, []).append(hook)
        self.archetypes.clear()
        self._run_hook(kind, hook)

    def sync(self) -> None:
        """Catches up with whatever was done through esper's own functions."""
        if not self.context.lent:
            return
        if self.context.changed_directly():
            misfits = self.reindex()
            for kind, hooks in list(self.hooks.items()):
                for hook in hooks:
                    self._run_hook(kind, hook)
            for entity, kind in misfits:
                raise InvalidValueError(
                    f"entity {entity}: only a {kind.__name__} can have the type_alias {kind.__name__}."
                )
        if len(self.dead) != len(self.dying):
            deleted = sorted(self.dead.difference(self.dying))
            self.dead.difference_update(deleted)
            for entity in deleted:
                self.despawn(entity)

    def replace_all(self, entities: dict[int, dict[Any, Any]], dying: Any, last_id: int) -> None:
        self.restores += 1
        self.slots.release_all()
        self.entities.clear()
        self.entities.update(entities)
        self.dying = dict.fromkeys(dying)
        self.dead.clear()
        self.ids.last = last_id
        self.reindex()

    def reindex(self) -> list[tuple[int, Any]]:
        """Also drops and returns what is filed under an engine type that it is not, for loops trust that."""
        table: Table
        misfits: list[tuple[int, Any]] = []
        # Dropped, since esper.add_component on a missing entity leaves its index wrong.
        self.by_type.clear()
        self.by_tag.clear()
        self.dying = {entity: None for entity in self.dying if entity in self.entities}
        self.dead.update(self.dying)
        slots = {self.columns.entity[slot]: slot for slot in range(self.columns.size)}
        for entity, slot in slots.items():
            if entity and entity not in self.entities:
                self.slots.release(slot)
        ascending = sorted(self.entities)
        for entity in ascending:
            components: dict[Any, Any] = self.entities[entity]
            known: cython.Py_ssize_t = len(misfits)
            for kind, component in components.items():
                if type(component) is not kind and _is_misfit(component, kind):
                    misfits.append((entity, kind))
                elif isinstance(component, Exclusive):
                    cython.cast(Exclusive, component)._owner = entity
            while known < len(misfits):
                del components[misfits[known][1]]
                known += 1
            self.slots.follow(entity, components, slots.get(entity, -1))
        for table in self.tables.values():
            table.fill(())
        kinds: tuple[Any, ...] = ()
        tables: list[Any] = []
        for entity in ascending:
            components = self.entities[entity]
            if entity not in self.dying:
                if not _has_just(components, kinds):
                    kinds = tuple(components)
                    tables = self.archetype(kinds).tables
                if _is_among(Tags, kinds):
                    self.tag(entity, components[Tags])
                for table in tables:
                    table.append(entity, components)
        self.context.acknowledge()
        return misfits

    def changed(self) -> None:
        if len(self.single_cache) > 1 or self.joint_cache:
            self.context.drop_caches()

    def archetype(self, kinds: tuple[Any, ...]) -> Archetype:
        found = self.archetypes.get(kinds)
        if found is None:
            present = dict.fromkeys(kinds)
            self.kinds.update(present)
            found = self.archetypes[kinds] = Archetype(
                [table for table in self.tables.values() if table.accepts(present)],
                [(kind, hook) for kind in self.hooks if kind in present for hook in self.hooks[kind]],
            )
        return found

    def claim(self, component: Any, entity: Any) -> None:
        """Refuses a component that the engine writes into, if it is another living entity's."""
        owner: cython.longlong = 0
        if isinstance(component, Attached):
            attached: Attached = component
            if attached._kind & ~COLLIDER and attached._columns is self.columns:
                owner = self.columns.entity[attached._slot]
        elif isinstance(component, Exclusive):
            owner = cython.cast(Exclusive, component)._owner
        if owner and owner != entity and owner not in self.dying:
            kind = type(component)
            if owner in self.entities and self.entities[owner].get(kind) is component:
                raise InvalidValueError(
                    f"this {kind.__name__} already belongs to entity {owner}. Give each entity its own."
                )
        if isinstance(component, Exclusive):
            cython.cast(Exclusive, component)._owner = entity

    def tag(self, entity: Any, tags: Any) -> None:
        if tags is not None:
            for name in tags.names:
                if name not in self.by_tag:
                    self.by_tag[name] = set()
                self.by_tag[name].add(entity)

    def untag(self, entity: Any, tags: Any) -> None:
        if tags is not None:
            for name in tags.names:
                self.by_tag[name].discard(entity)

    def _follow(self, entity: int, kind: Any, before: Any, after: Any) -> None:
        table: Table
        self.changed()
        if entity in self.dying:
            return
        if kind is Tags:
            self.untag(entity, before)
            self.tag(entity, after)
        for table in self.tables.values():
            if _is_among(kind, table.types) or _is_among(kind, table.without):
                table.update(entity, self.entities[entity])

    def _index(self, entity: int, kinds: Any) -> None:
        for kind in kinds:
            if dict.__contains__(self.by_type, kind):
                self.by_type[kind].add(entity)

    def _unindex(self, entity: int, kinds: Any) -> None:
        for kind in kinds:
            if dict.__contains__(self.by_type, kind):
                self.by_type[kind].discard(entity)

    def _living_with(self, kind: Any) -> list[int]:
        return [entity for entity, has in self.entities.items() if kind in has and entity not in self.dying]

    def _run_hook(self, kind: Any, hook: Hook) -> None:
        for entity in sorted(self._living_with(kind)) if kind in self.kinds else ():
            if kind in self.entities[entity]:
                hook(entity, self.entities[entity][kind])


@cython.cfunc
def _enter(store: Store, components: dict[Any, Any]) -> Any:
    table: Table
    store.sync()
    if len(store.entities) >= store.most_entities:
        raise EcsGameError(
            f"the world is at its limit of {store.most_entities:,} entities. Look for something that "
            "spawns without end, or raise max_entities."
        )
    archetype = store.archetype(tuple(components))
    if not archetype.checked:
        for kind in components:
            check_kind(kind)
        archetype.checked = True
    entity = store.ids.last + 1
    for part in components.values():
        store.claim(part, entity)
    store.ids.last = entity
    store.entities[entity] = components
    store.slots.follow(entity, components, -1)
    if store.by_type:
        store._index(entity, components)
    for table in archetype.tables:
        table.append(entity, components)
    store.tag(entity, components.get(Tags))
    store.changed()
    for kind, hook in archetype.hooks:
        if kind in components:
            hook(entity, components[kind])
    if store.announcing:
        store.announce("spawn", entity)
    return entity


@cython.cfunc
@cython.inline
def _is_among(kind: Any, kinds: tuple[Any, ...]) -> cython.bint:
    """Quicker than `in`, which asks each of the others whether it is equal."""
    for other in kinds:  # noqa: SIM110 - compiled functions cannot hold generators
        if other is kind:
            return True
    return False


@cython.cfunc
def _has_just(components: dict[Any, Any], kinds: tuple[Any, ...]) -> cython.bint:
    """Quicker than making a tuple of its keys and looking that up."""
    at: cython.Py_ssize_t = 0
    if len(components) != len(kinds):
        return False
    for kind in components:
        if kind is not kinds[at]:
            return False
        at += 1  # noqa: SIM113 - enumerate would stop the dict's loop from being compiled
    return True


def check_kind(kind: Any) -> None:
    if issubclass(kind, type):
        raise TypeError("a component must be an instance: write Position(), not Position")
    if kind is FunctionType:
        raise TypeError("a function is not a component. If it is a prefab, use spawn_prefab.")
    if kind in (type(None), list, tuple):
        raise TypeError(f"a {kind.__name__} is not a component. Pass each component as its own argument.")


def _is_misfit(component: Any, kind: Any) -> bool:
    return kind.__module__.startswith("ecsgame.") and not issubclass(type(component), kind)


def _refuse_repeats(parts: Any) -> None:
    kinds = [type(part) for part in parts]
    for kind in kinds:
        check_kind(kind)
        if kinds.count(kind) > 1:
            raise InvalidValueError(f"an entity can have only one {kind.__name__}.")
