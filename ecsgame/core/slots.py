"""Gives entities their slots in a world's columns, and attaches and detaches their components."""

from typing import Any

import cython

from ecsgame.core.columns import Columns
from ecsgame.core.motion import Numbers
from ecsgame.core.watched import Attached, Watched

if not cython.compiled:
    from ecsgame.core.columns import COLLIDER

KINDS = cython.declare(tuple, (1, 2, 4, 8, 16))


class Slots:
    """An entity has a slot while it has a Position, Velocity, Rotation or Body. A Collider may be shared.

    `held[kind][slot]` is the component that is attached there. esper's own functions drop components
    unannounced, and these must still be given their values.
    """

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.kinds: dict[type[Any], int] = {}
        self.held: list[Any] = [[] if kind in KINDS else None for kind in range(max(KINDS) + 1)]

    def __del__(self) -> None:
        # A Collider that outlives its worlds must not gather their columns.
        slot: cython.Py_ssize_t
        for slot in range(len(self.held[COLLIDER])):
            self.detach(slot, COLLIDER)

    def kind_of(self, component_type: Any) -> cython.int:
        """Its bit in the columns, or 0. A subclass is another component, and has none."""
        kind = self.kinds.get(component_type)
        if kind is None:
            attaches = isinstance(component_type, type) and issubclass(component_type, Attached)
            kind = self.kinds[component_type] = vars(component_type).get("_KIND", 0) if attaches else 0
        return kind

    def find(self, components: dict[Any, Any]) -> cython.Py_ssize_t:
        """The slot of the entity that has these, or -1."""
        attached: Attached
        for component_type, component in components.items():
            if isinstance(component, Attached) and self.kind_of(component_type) & ~COLLIDER:
                attached = component
                if attached._kind and attached._columns is self.columns:
                    return attached._slot
        return -1

    def follow(self, entity: Any, components: dict[Any, Any], slot: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Brings an entity's slot, or -1, into line with its components. Returns the slot it now has."""
        kind: cython.int
        present: cython.int = 0
        for component_type, component in components.items():
            if isinstance(component, Attached):
                kind = self.kind_of(component_type)
                if kind:
                    if slot < 0:
                        slot = self.columns.allocate(entity)
                    present |= kind
                    self.attach(slot, kind, component)
        if slot < 0:
            return -1
        if not present & ~COLLIDER:
            self.release(slot)
            return -1
        if self.columns.has[slot] != present:
            for kind in KINDS:
                if not present & kind:
                    self.detach(slot, kind)
        return slot

    def release(self, slot: cython.Py_ssize_t) -> cython.int:
        _detach_all(self, slot)
        return self.columns.release(slot)

    def release_all(self) -> cython.int:
        slot: cython.Py_ssize_t
        for slot in range(self.columns.size):
            _detach_all(self, slot)
            self.columns.entity[slot] = 0
        return self.columns.clear()

    def attach(self, slot: cython.Py_ssize_t, kind: cython.int, component: Attached) -> cython.int:
        numbers: Numbers
        watched: Watched
        held: list[Any] = self.held[kind]
        while len(held) <= slot:
            held.append(None)
        if held[slot] is component:
            return 0
        self.detach(slot, kind)
        if component._kind and kind != COLLIDER:
            _take_from_owner(component)
        held[slot] = component
        self.columns.has[slot] |= kind
        if isinstance(component, Numbers):
            numbers = component
            self.columns.put(slot, kind, numbers._first, numbers._second)
        else:
            watched = component  # type: ignore[assignment]
            self.columns.mark(slot, self.columns.has[slot])
            if not watched._kind:
                watched._sharers = None
            else:
                watched._sharers = watched._sharers or set()
                watched._sharers.add((self.columns, slot))
                return 0
        component._columns, component._slot = self.columns, slot
        component._kind = kind
        return 0

    def detach(self, slot: cython.Py_ssize_t, kind: cython.int) -> cython.int:
        if self.columns.has[slot] & kind:
            held: list[Any] = self.held[kind]
            component, held[slot] = held[slot], None
            if isinstance(component, Numbers):
                _let_go(component)
                self.columns.put(slot, kind, 0.0, 0.0)
            else:
                self.columns.mark(slot, kind)
                _stop_watching(component, self.columns, slot)
            self.columns.has[slot] &= ~kind
        return 0


@cython.cfunc
def _detach_all(slots: Slots, slot: cython.Py_ssize_t) -> cython.int:
    kind: cython.int = 1
    while slots.columns.has[slot]:
        slots.detach(slot, kind)
        kind *= 2
    return 0


@cython.cfunc
def _take_from_owner(component: Attached) -> cython.int:
    """Its entity, which is dying or in another world, is left with a copy."""
    store = component._columns.store()
    if store is not None:
        store.disown(component, component._slot, component._kind)
    elif isinstance(component, Numbers):
        _let_go(component)
    else:
        component._kind = 0
    return 0


@cython.cfunc
def _let_go(numbers: Numbers) -> cython.int:
    numbers._first = numbers._columns.first(numbers._slot, numbers._kind)
    numbers._second = numbers._columns.second(numbers._slot, numbers._kind)
    numbers._kind = 0
    numbers._columns = None  # type: ignore[assignment]
    return 0


@cython.cfunc
def _stop_watching(watched: Watched, columns: Columns, slot: cython.Py_ssize_t) -> cython.int:
    kind: cython.int = watched._kind
    watched._kind = 0
    if watched._columns is not columns or watched._slot != slot:
        watched._sharers.remove((columns, slot))
    elif watched._sharers:
        watched._columns, watched._slot = watched._sharers.pop()
    else:
        watched._columns, kind = None, 0  # type: ignore[assignment]
    watched._kind = kind
    return 0
