"""`world.arrays`: components' numeric fields as NumPy arrays. This module is imported on first use."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Annotated, Any, get_args, get_origin

import numpy as np

from ecsgame.core import gathering
from ecsgame.core.fields import fields_of, is_record
from ecsgame.core.store import Store
from ecsgame.core.tables import HANDLES, Table
from ecsgame.errors import EcsGameError, InvalidValueError, suggest

# Annotations that could not be looked up are still text.
DTYPES = {name: kind for kind in (float, int, bool) for name in (kind, kind.__name__)}


class Fields:
    """One component's arrays, as attributes. Assigning to one fills it."""

    def __init__(self, kind: type[Any], arrays: dict[str, Any]) -> None:
        vars(self).update(arrays, __kind__=kind)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        kind = vars(self)["__kind__"]
        hint = suggest(name, numeric_fields(kind))
        if name in getattr(kind, "__dataclass_fields__", ()):
            hint = " Only a field declared as a float, an int or a bool has an array."
        raise AttributeError(f"{kind.__name__} has no numeric field {name!r}.{hint}")

    def __setattr__(self, name: str, values: Any) -> None:
        if values is not getattr(self, name):
            np.copyto(getattr(self, name), values)


class Gathered:
    """One component's arrays, with their values as gathered, so that only changes are written back."""

    def __init__(self, rows: "Rows", kind: Any, spare: Iterator[Any]) -> None:
        self.rows = rows
        self.kind = kind
        self.now: dict[str, Any] = {}
        self.before: dict[str, Any] = {}
        self.components = [] if kind in HANDLES else rows.components(kind)
        for name, declared in numeric_fields(kind).items():
            if kind in HANDLES:
                self.now[name], self.before[name] = next(spare), next(spare)
                self._copy_column(gathering.gather_column, name, rows.slots)
            else:
                self.now[name] = self._gather(name, declared, next(spare))
                self.before[name] = self.now[name].copy()
            self.now[name].flags.writeable = not kind.__dataclass_params__.frozen

    def changed(self) -> list[str]:
        """The fields that have been written to. It refuses a NaN, and an infinity where that is no place."""
        names = [name for name in self.now if self._any_differs(name)]
        for name in names:
            now, before = self.now[name], self.before[name]
            if not np.isfinite(now).all():
                wrong = ~np.isfinite(now) if self.kind in HANDLES else np.isnan(now)
                for row in np.flatnonzero(wrong & self._differs(now, before))[:1]:
                    raise InvalidValueError(
                        f"entity {self.rows.ids[row]}: {self.kind.__name__}.{name} cannot be set to "
                        f"{now[row]}. Nothing was written. Look for a division by zero."
                    )
        return names

    def scatter(self, name: str) -> None:
        rows, now, before = self.rows, self.now[name], self.before[name]
        if self.kind in HANDLES:
            self._copy_column(gathering.scatter_column, name, rows.slots_left(self.kind))
            return
        if rows.changes != rows.table.changes:
            entities = rows.store.entities
            self.components = [entities.get(entity, {}).get(self.kind) for entity in rows.ids.tolist()]
        changed = np.flatnonzero(self._differs(now, before))
        gathering.scatter_fields(self.components, name, changed.tolist(), now[changed].tolist())

    def _any_differs(self, name: str) -> Any:
        now, before = self.now[name], self.before[name]
        return gathering.differ(now.data, before.data) if self.kind in HANDLES else (now != before).any()

    def _copy_column(self, copy: Callable[..., object], name: str, slots: Any) -> None:
        is_second = name == self.kind.__match_args__[1]
        copy(
            self.rows.store.columns,
            self.kind._KIND,
            is_second,
            slots,
            self.now[name].data,
            self.before[name].data,
        )

    def _gather(self, name: str, kind: type[Any], room: Any) -> Any:
        values = room.view(np.int64) if kind is int else room
        gather = gathering.gather_ints if kind is int else gathering.gather_floats
        row = gather(self.components, name, values.data)
        if row < len(values):
            raise InvalidValueError(
                f"entity {self.rows.ids[row]}: {self.kind.__name__}.{name} is declared as {kind.__name__}, "
                f"and an array of those cannot hold {getattr(self.components[row], name, None)!r}."
            )
        return values != 0 if kind is bool else values

    @staticmethod
    def _differs(now: Any, before: Any) -> Any:
        return (now != before) & ((now == now) | (before == before))


class Rows:
    """The entities of a table and their slots, which are good until the table changes."""

    def __init__(self, store: Store, table: Table) -> None:
        table.settle()
        self.store = store
        self.table = table
        self.changes = table.changes
        self.ids = np.empty(len(table), np.int64)
        self.slots = np.empty(len(table), np.intc).data
        gathering.list_rows(table, self.ids.data, self.slots)

    def slots_left(self, kind: Any) -> Any:
        if self.changes == self.table.changes:
            return self.slots
        left = np.empty(len(self.ids), np.intc).data
        gathering.surviving(self.store.columns, kind._KIND, self.ids.data, self.slots, left)
        return left

    def components(self, kind: type[Any]) -> list[Any]:
        cells = self.table.columns[self.table.required.index(kind)]
        return [cell for cell in cells if cell is not None] if self.table.vacant else cells[:]


@contextmanager
def arrays(
    store: Store, find_table: Callable[[], Table], known: dict[Table, Any]
) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    """`known` keeps each table's Rows from one call to the next."""
    table = find_table()
    _keep_freed_memory()
    if table not in known or known[table].changes != table.changes:
        known[table] = Rows(store, table)
    rows, restores = known[table], store.restores
    kinds: tuple[Any, ...] = table.required
    count = sum(4 if kind in HANDLES else len(numeric_fields(kind)) for kind in kinds)
    spare = iter(np.empty((count, len(rows.ids))))
    gathered = [Gathered(rows, kind, spare) for kind in kinds]
    entities = rows.ids.view()
    entities.flags.writeable = False
    yield entities, tuple(Fields(it.kind, it.now) for it in gathered)
    store.sync()
    changes = [(it, name) for it in gathered for name in it.changed()]
    if changes and store.restores != restores:
        raise EcsGameError("the world was restored inside `with world.arrays`, so nothing was written back.")
    for it, name in changes:
        it.scatter(name)
    for it in gathered:
        for values in it.now.values():
            # A later write would be lost.
            values.flags.writeable = False


@cache
def _keep_freed_memory() -> None:
    """glibc keeps twice the largest block that it has seen freed, and returns the rest to the system.

    Faulting NumPy's temporary arrays in again each tick would take nearly as long as the arithmetic.
    """
    np.empty(16 * 2**20, np.uint8)


@lru_cache(maxsize=1024)
def numeric_fields(kind: Any) -> dict[str, type[Any]]:
    """Each field that is declared as a float, an int or a bool, with which it is."""
    found = {}
    for name, field in fields_of(kind).items() if is_record(kind) else ():
        declared = field.annotation
        declared = get_args(declared)[0] if get_origin(declared) is Annotated else declared
        declared = kind.__dataclass_fields__[name].type if declared is Any else declared
        if isinstance(declared, type | str) and declared in DTYPES:
            found[name] = DTYPES[declared]
    return found
