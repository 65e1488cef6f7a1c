"""A flat dataclass as a tuple of its values, and back. It is far quicker than a deep copy, and smaller."""

from dataclasses import MISSING, fields
from enum import Enum
from operator import attrgetter
from typing import Any

import cython

from ecsgame.core.copying import SCALARS
from ecsgame.core.exclusive import Exclusive
from ecsgame.core.fields import is_built_in, is_record
from ecsgame.core.watched import Watched
from ecsgame.geometry.shapes import Shape
from ecsgame.geometry.vec import Vec

if not cython.compiled:
    from math import copysign

    set_attribute = object.__setattr__

    def same_bytes(a: object, b: object, start: int) -> bool:
        """Compiled, whether two objects of one class are alike from byte `start`. It only saves work."""
        return False


# How many different looks a crowd may have, and still be read once for each.
RECENT = cython.declare(cython.Py_ssize_t, 8)


class Reader:
    """For one class. It remembers the last few records, so it must not outlast a change to any."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self.names = tuple([field.name for field in fields(kind)]) if is_record(kind) else ()
        self.allowed = frozenset(self.names)
        self.get_all = attrgetter(*self.names) if len(self.names) > 1 else None
        self.has_dict = kind.__dictoffset__ != 0
        self.recent: list[Any] = []
        self.recent_values: list[Any] = []
        self.unchanging: set[int] = set()
        self.turn = 0
        self.new = kind.__new__
        # What these bases hold says whose it is, and is no part of its value.
        self.start = max([it.__basicsize__ for it in (Watched, Exclusive, object) if issubclass(kind, it)])
        self.blank: tuple[Any, ...] | None = None
        if not is_record(kind):
            self.kind = None

    def values_of(self, record: Any) -> tuple[Any, ...] | None:
        """None unless the fields are all that it holds, and none of their values can change."""
        i: cython.Py_ssize_t
        values: tuple[Any, ...]
        if self.kind is None or (self.has_dict and not self.allowed.issuperset(record.__dict__)):
            return None
        for i in range(len(self.recent)):
            if same_bytes(record, self.recent[i], self.start):
                return self.recent_values[i]  # type: ignore[no-any-return]
        try:
            if self.get_all is None:
                values = tuple([getattr(record, name) for name in self.names])
            else:
                values = self.get_all(record)
        except AttributeError:
            return None
        for value in values:
            if not (value is None or value is False or type(value) is float or self._is_immutable(value)):
                return None
        if not self.has_dict:
            if len(self.recent) < RECENT:
                self.recent.append(record)
                self.recent_values.append(values)
            else:
                self.recent[self.turn], self.recent_values[self.turn] = record, values
                self.turn = (self.turn + 1) % RECENT
        return values

    def make(self, values: tuple[Any, ...]) -> Any:
        i: cython.Py_ssize_t
        record = self.new(self.kind)
        if self.blank is None:
            self.blank = tuple(
                [MISSING if self.has_dict else getattr(record, it, MISSING) for it in self.names]
            )
        for i in range(len(self.names)):
            # A compiled class starts with None, False or 0 in each field, and most still hold that.
            if values[i] is not self.blank[i] and not _are_zeros(values[i], self.blank[i]):
                set_attribute(record, self.names[i], values[i])
        return record

    def _is_immutable(self, value: Any) -> cython.bint:
        kind: Any = type(value)
        if kind is int or kind is str or kind in SCALARS or isinstance(value, Shape):
            return True
        if id(value) in self.unchanging or isinstance(value, Enum):
            return True
        if kind is tuple or kind is Vec:
            parts = value
        elif is_record(kind) and is_built_in(kind) and kind.__dataclass_params__.frozen:
            parts = [getattr(value, field.name) for field in fields(kind)]
        else:
            return False
        for part in parts:
            if not self._is_immutable(part):
                return False
        self.unchanging.add(id(value))
        return True


@cython.cfunc
@cython.inline
def _are_zeros(value: Any, blank: Any) -> cython.bint:
    if type(value) is not float or type(blank) is not float:
        return False
    number: float = value
    start: float = blank
    return number == 0.0 == start and copysign(1.0, number) > 0.0
