"""One world's share of esper. The only module that touches esper's private tables.

esper keeps the current world in module globals and cannot create an entity with a chosen id. A context
owns its tables and lends them to esper while it is active, so worlds never see each other and a dropped
world leaves nothing behind. One thread at a time may have a context active.
"""

import os
from threading import get_ident
from typing import Any

import cython
import esper

from ecsgame.core.handlers import HandlerRegistry
from ecsgame.core.locking import FairLock

# Its globals, which are looked at before nearly every call to a world.
ESPER = vars(esper)
LOCK = FairLock()
# Each context that is active, outermost first, with what `EsperContext.take_back` needs.
LOANS: list[tuple[Any, str, bool]] = []


class EntityIds:
    """Stands in for esper's counter, whose next value cannot be read."""

    __slots__ = ("last",)

    def __init__(self) -> None:
        self.last = 0

    def __next__(self) -> int:
        self.last += 1
        return self.last


class Untouched:
    """A key in esper's cache. Every change made through esper empties the cache, or marks it dirty."""


class TypeIndex(dict[type[Any], set[int]]):
    """esper's entities by component type. A type's set is made when esper first asks, and kept from then on.

    The world's own queries do not need these sets, which would be a third of an entity's memory.
    """

    def __init__(self, entities: dict[int, dict[type[Any], Any]]) -> None:
        self.entities = entities

    def __missing__(self, kind: type[Any]) -> set[int]:
        members = self[kind] = {entity for entity, components in self.entities.items() if kind in components}
        return members

    def __contains__(self, kind: object) -> bool:
        return True

    def get(self, kind: type[Any], default: Any = None) -> set[int]:
        return self[kind]


class EsperContext:
    def __init__(self) -> None:
        self.name = f"ecsgame-{id(self)}"
        self.ids = EntityIds()
        self.entities: dict[int, dict[type[Any], Any]] = {}
        self.by_type = TypeIndex(self.entities)
        self.dead: set[int] = set()
        self.single_cache: dict[type[Any], list[Any]] = {Untouched: []}
        self.joint_cache: dict[tuple[type[Any], ...], list[Any]] = {}
        self.processors: list[esper.Processor] = []
        self.processors_by_type: dict[type[esper.Processor], esper.Processor] = {}
        self.handlers = HandlerRegistry()
        self.lent = False

    def active(self) -> "Loan":
        """Makes esper's functions act on this world, then puts back the one that was current."""
        return Loan(self)

    def lend(self) -> None:
        if not self.lent:
            tables: Any = (
                self.ids, self.by_type, self.entities, self.dead, self.single_cache, self.joint_cache,
                self.processors, self.processors_by_type, False, {}, self.handlers,
            )  # fmt: skip
            esper._context_map[self.name] = tables
        LOANS.append((self, esper.current_world, self.lent))
        self.lent = True
        esper.switch_world(self.name)

    def take_back(self, previous: str, already_lent: bool) -> None:
        if self.changed_directly():
            self.single_cache.clear()
        esper.switch_world(previous)
        self.lent = already_lent
        if not already_lent:
            esper._context_map.pop(self.name, None)

    def changed_directly(self) -> bool:
        """Whether esper's own functions have changed entities since `acknowledge`."""
        if Untouched not in self.single_cache:
            return True
        return bool(ESPER["_cache_dirty"]) and esper.current_world == self.name

    def acknowledge(self) -> None:
        if esper.current_world == self.name:
            esper._cache_dirty = False
            # clear_database() starts a new counter, but ids are never reused.
            esper._entity_count = self.ids  # type: ignore[assignment]
        self.ids.last = max(self.ids.last, max(self.entities, default=0))
        self.drop_caches()

    def drop_caches(self) -> None:
        """Makes esper see a change that was written straight to the tables."""
        self.joint_cache.clear()
        self.single_cache.clear()
        self.single_cache[Untouched] = []


@cython.final
@cython.cclass
class Loan:
    """A class, since a generator's context manager would cost more than an empty tick."""

    context: EsperContext
    is_needless: cython.bint

    def __init__(self, context: EsperContext) -> None:
        self.context = context

    def __enter__(self) -> None:
        self.is_needless = (
            self.context.lent and ESPER["current_world"] is self.context.name and LOCK.owner == get_ident()
        )
        if self.is_needless:
            return
        LOCK.__enter__()
        loans = len(LOANS)
        try:
            self.context.lend()
        except BaseException:
            # Such as Ctrl+C.
            _give_back(len(LOANS) > loans)
            raise

    def __exit__(self, *error: object) -> None:
        if not self.is_needless:
            _give_back(True)


@cython.cfunc
def _give_back(is_lent: cython.bint) -> None:
    try:
        if is_lent:
            context, previous, already_lent = LOANS[len(LOANS) - 1]
            context.take_back(previous, already_lent)
            LOANS.pop()
    finally:
        LOCK.__exit__()


def _reset_after_fork() -> None:
    """A thread that was in mid-tick does not exist in the child, and would never give esper back."""
    LOCK.reset_after_fork()
    while LOANS and not LOCK.depth:
        context, previous, already_lent = LOANS.pop()
        context.take_back(previous, already_lent)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reset_after_fork)
