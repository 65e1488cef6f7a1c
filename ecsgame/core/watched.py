"""The bases of components whose writes mark their entity's slot in its world's columns."""

from typing import TYPE_CHECKING, Any

import cython

from ecsgame.core.columns import Columns

if TYPE_CHECKING:
    from cython import cclass as no_gc  # pyright loses a class's type under the real one
else:
    from cython import no_gc

if not cython.compiled:
    set_attribute = object.__setattr__


@no_gc
@cython.cclass
class Attached:
    """In a world, it has that world's `_columns`, its entity's `_slot`, and its class's `_KIND` as `_kind`.

    Outside one, `_kind` is 0. These are no part of its value, so copies leave them out.
    """

    if not cython.compiled:
        __slots__ = ("_columns", "_kind", "_slot")
        _columns: Columns
        _slot: int
        _kind: int

        def __new__(cls, *values: Any, **named: Any) -> Any:
            blank = object.__new__(cls)
            set_attribute(blank, "_kind", 0)
            return blank


@no_gc
@cython.cclass
class Watched(Attached):
    """Keeps its own fields. `_sharers` holds the columns and slot of each further entity that has it."""

    if not cython.compiled:
        _sharers: Any
        __slots__ = ("_sharers",)

    if not TYPE_CHECKING:  # which would let any name be assigned

        def __setattr__(self, name, value):
            columns: Columns
            set_attribute(self, name, value)
            if self._kind:
                self._columns.mark(self._slot, self._kind)
                if self._sharers:
                    for columns, slot in self._sharers:
                        columns.mark(slot, self._kind)
