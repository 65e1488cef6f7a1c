"""The part of a world's interface that makes, finds and changes entities."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from operator import index
from typing import Any, TypeVar, overload

from ecsgame.core.collector import collector_paused
from ecsgame.core.crowds import build_crowd
from ecsgame.core.faults import clarify
from ecsgame.core.motion import Position
from ecsgame.core.naming import Named, name_of
from ecsgame.core.points import PointLike, as_point
from ecsgame.core.prefabs import PrefabFunction, Prefabs, shift
from ecsgame.core.queries import Query
from ecsgame.core.scalars import plain
from ecsgame.core.store import Store, check_kind
from ecsgame.core.tables import Table
from ecsgame.core.tags import Tags
from ecsgame.errors import InvalidValueError

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
Kinds = Iterable[type[Any]]


class Entities:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._entities = store.entities
        self._queries: dict[Any, Query[Any]] = {}
        self._array_rows: dict[Table, Any] = {}
        self.prefabs = Prefabs()

    def spawn(self, *components: object) -> int:
        """Makes an entity and returns its id, which is never used again."""
        try:
            entity: int = self._store.spawn(components)
        except InvalidValueError as error:
            clarify(error, self._entities)
            raise
        return entity

    def spawn_prefab(
        self,
        prefab: str | PrefabFunction,
        *components: object,
        at: PointLike | int | None = None,
        let: Mapping[str, Any] | None = None,
    ) -> int:
        """Spawns a prefab, placed relative to the point or entity `at`. `components` replace its own.

        Each of `let` replaces the prefab's own of that name, or sets a field such as "Velocity.x".
        """
        if let:
            self.prefabs.check_let(prefab, let)
        parts = self.prefabs.build(prefab, let)
        for component in components:
            parts[type(component)] = component
        if at is not None:
            at = plain(at)
            shift(parts, *as_point(self.get(at, Position) if isinstance(at, int) else at))
        return self.spawn(*parts.values())

    def spawn_many(
        self,
        count: int,
        *components: object,
        prefab: str | PrefabFunction | None = None,
        each: Mapping[str, Any] | None = None,
    ) -> list[int]:
        """Spawns `count` entities with their own copies of `components`, which replace any of a `prefab`'s.

        `each` gives fields a value for each entity, from lists or NumPy arrays: `{"Position.x": xs}`.
        """
        self._require_room(count)
        for component in components:
            check_kind(type(component))
        build = None if prefab is None else partial(self.prefabs.build, prefab)
        with collector_paused():
            return self._store.spawn_all(build_crowd(index(count), components, build, each or {}))

    def _require_room(self, count: int) -> None:
        store = self._store
        store.sync()
        if not 0 <= index(count) <= store.most_entities - len(store.entities):
            raise InvalidValueError(
                f"cannot spawn {count:,} entities in a world that has {len(store.entities):,} "
                f"and whose max_entities is {store.most_entities:,}."
            )

    def despawn(self, entity: int) -> None:
        """Ends an entity at once, though `get` works until the removal stage. Safe anywhere, and twice."""
        self._store.despawn(entity)

    def alive(self, entity: int) -> bool:
        return self._store.alive(entity)

    def get(self, entity: int, kind: type[A]) -> A:
        component: A = self._store.get(entity, kind)
        return component

    def try_get(self, entity: int, kind: type[A]) -> A | None:
        """The component, or None if the entity lacks it or is gone."""
        components = self._entities.get(entity)
        return None if components is None else components.get(kind)

    def has(self, entity: int, kind: type[Any]) -> bool:
        return kind in self._entities.get(entity, ())

    def components(self, entity: int) -> tuple[Any, ...]:
        return tuple(self._store.components(entity).values())

    def add(self, entity: int, *components: object) -> None:
        """Gives the entity components, in place of any of the same types."""
        try:
            for component in components:
                self._store.add(entity, component)
        except InvalidValueError as error:
            clarify(error, self._entities)
            raise

    def remove(self, entity: int, kind: type[A]) -> A:
        """Takes a component away and returns it."""
        component: A = self._store.remove(entity, kind)
        return component

    def entities(self) -> list[int]:
        """Every living entity, in ascending id."""
        self._store.sync()
        return sorted(self._store.entities.keys() - self._store.dying.keys())

    def despawned(self) -> list[int]:
        """The entities that await the removal stage, in order of despawning."""
        self._store.sync()
        return list(self._store.dying)

    def tagged(self, tag: Named) -> list[int]:
        """The living entities with `tag`, in ascending id."""
        return self._store.tagged(tag if type(tag) is str else name_of(tag))

    def count(self, tag: Named | None = None) -> int:
        """How many living entities have `tag`, or how many there are."""
        store = self._store
        store.sync()
        if tag is None:
            return len(store.entities) - len(store.dying)
        return len(store.by_tag.get(name_of(tag), ()))

    def tags(self, entity: int) -> Collection[str]:
        tags = self.try_get(entity, Tags)
        return () if tags is None else tags.names

    @overload
    def query(self, a: type[A], /, *, without: Kinds = ()) -> Query[tuple[A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /, *, without: Kinds = ()) -> Query[tuple[A, B]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Kinds = ()
    ) -> Query[tuple[A, B, C]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Kinds = ()
    ) -> Query[tuple[A, B, C, D]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /, *, without: Kinds = ()
    ) -> Query[tuple[A, B, C, D, E]]: ...
    @overload
    def query(self, *kinds: type[Any], without: Kinds = ()) -> Query[tuple[Any, ...]]: ...
    def query(self, *kinds: type[Any], without: Kinds = ()) -> Query[Any]:
        """`(entity, components)` for each entity that has all of `kinds` and none of `without`."""
        if type(without) is not tuple:
            without = (without,) if isinstance(without, type) else tuple(without)
        key = (kinds, without) if without else kinds
        query = self._queries.get(key)
        if query is None:
            query = self._queries[key] = Query(self._store, kinds, without)
        return query

    def arrays(
        self, *kinds: type[Any], without: Kinds = ()
    ) -> AbstractContextManager[tuple[Any, tuple[Any, ...]]]:
        """A query for NumPy: `with world.arrays(Position, Velocity) as (entities, (position, velocity))`.

        Each numeric field is an array, with rows in ascending id. What changed is written back on leaving.
        """
        from ecsgame.core.arrays import arrays

        excluded = (without,) if isinstance(without, type) else without
        return arrays(self._store, partial(self.table, kinds, (), tuple(excluded)), self._array_rows)

    def table(
        self,
        required: Kinds,
        optional: Kinds = (),
        without: Kinds = (),
        *,
        sparse: Kinds = (),
        unlisted: Kinds = (),
    ) -> Table:
        """The same as columns, for the engine's compiled loops. Not part of the public interface."""
        return self._store.table(
            tuple(required), tuple(optional), tuple(without), False, tuple(sparse), tuple(unlisted)
        )

    def when_added(self, kind: type[A], hook: Callable[[int, A], None]) -> None:
        """Calls `hook(entity, component)` as soon as an entity gains a `kind`, and for those that have one.

        It is called for them all again after a direct esper call, so it must be safe to repeat.
        """
        self._store.when_added(kind, hook)

    def require(self, kind: type[Any], *needed: type[Any]) -> None:
        """Gives every entity that gains a `kind` a default of each `needed` component that it lacks."""

        def complete(entity: int, _: object) -> None:
            self.add(entity, *(other() for other in needed if not self.has(entity, other)))

        self.when_added(kind, complete)
