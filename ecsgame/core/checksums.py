"""A check of a world that is cheap enough for every tick of a recording, where a digest is not.

It covers every variable, the generator and every Position, and all the components of up to MOST_IN_FULL
entities, taken in turn. Recordings store it, so what it yields for a given world must never change. It leaves
out the engine's run-time fields and fields at their defaults, so that a release may add either.
"""

import json
from array import array
from dataclasses import MISSING, is_dataclass
from math import isfinite
from typing import Any
from zlib import crc32

import cython

from ecsgame.core.describing import describe
from ecsgame.core.fields import fields_of, is_built_in
from ecsgame.core.motion import Position
from ecsgame.core.scalars import TracedInt
from ecsgame.core.stored.encoding import COMPARABLE
from ecsgame.geometry.shapes import Shape
from ecsgame.geometry.vec import Vec

if not cython.compiled:
    from ecsgame.core.columns import Columns
    from ecsgame.core.tables import Table

PARTS = ("variables", "random numbers", "entities")
MOST_IN_FULL = 400
DEEPEST = 8
FEW_ITEMS = 16
MOST_WORDS = 10_000
# Stand-ins, as NaN has many bit patterns and None has none.
NOT_FINITE = 1.25e300
NOTHING = 2.5e300


class Flattener:
    """Values as a run of doubles, alike for 1 and 1.0, since only compiled fields convert what they get."""

    def __init__(self) -> None:
        self.numbers: list[Any] = []
        self.plans: dict[Any, Any] = {}
        self.words: dict[str, int] = {}
        self.visited: set[int] = set()

    def checksums(self, world: Any) -> tuple[int, int, int]:
        """One for each of PARTS."""
        self.numbers, self.visited = [], set()
        for name, value in sorted(world.vars.items()):
            self.add(name, 0)
            self.add(value, 0)
        variables = crc32(array("d", self.numbers))
        entities = world._store.entities
        self.numbers = [world.tick, len(entities), world._store.context.ids.last]
        turns = len(entities) // (MOST_IN_FULL + 1) + 1
        for entity in sorted(list(entities)[world.tick % turns :: turns]):
            components = entities[entity]
            self.numbers.append(entity)
            for kind, code, plan in self.plan_for(tuple(components)):
                self.numbers.append(code)
                if plan is None:
                    self.add(components[kind], 1)
                else:
                    self.add_fields(components[kind], plan, 1)
        positions = _of_positions(world.table((Position,)), world._store.columns)
        generator = crc32(array("Q", world.random.getstate()[1]))
        return variables, generator, crc32(array("d", self.numbers), positions)

    def plan_for(self, kinds: Any) -> Any:
        """Each class in order of name, with its name's number and its fields if it has any."""
        if kinds not in self.plans:
            named = sorted([(kind.__name__, place) for place, kind in enumerate(kinds)])
            self.plans[kinds] = [
                (kinds[place], self.word(name), _fields(kinds[place])) for name, place in named
            ]
        return self.plans[kinds]

    def add_fields(self, record: Any, plan: list[Any], depth: cython.int) -> Any:
        for name, code, default in plan:
            value = getattr(record, name, None)
            if value is not default and not (type(value) in COMPARABLE and value == default):
                self.numbers.append(code)
                self.add(value, depth)

    def add(self, value: Any, depth: cython.int) -> Any:
        kind = type(value)
        if isinstance(value, float):
            self.numbers.append(value + 0.0 if isfinite(value) else NOT_FINITE)
        elif kind is str:
            self.numbers.append(self.word(value))
        elif kind is bool or ((kind is int or kind is TracedInt) and value.bit_length() < 1000):
            self.numbers.append(value)
        elif value is None or depth > DEEPEST or self.met_before(value):
            self.numbers.append(NOTHING)
        elif kind is tuple or kind is Vec or kind is list or kind is dict:
            self.numbers.append(len(value))
            for item in value.items() if kind is dict else value:
                self.add(item, depth + 1)
        elif isinstance(value, Shape):
            self.add(value.arguments(), depth)
        elif hasattr(kind, "__dataclass_fields__"):
            self.add_fields(value, self.plan_for((kind,))[0][2], depth + 1)
        elif hasattr(value, "tobytes"):
            self.numbers.append(crc32(value.tobytes()))
        else:
            self.numbers.append(crc32(json.dumps(describe(value), sort_keys=True).encode()))

    def met_before(self, value: Any) -> Any:
        """A long list that many entities share, or a web of the game's own objects, is gone through once."""
        kind = type(value)
        if kind is list or kind is dict:
            if len(value) <= FEW_ITEMS:
                return False
        elif not hasattr(kind, "__dataclass_fields__") or is_built_in(kind):
            return False
        met = id(value) in self.visited
        self.visited.add(id(value))
        return met

    def word(self, text: Any) -> Any:
        if text not in self.words:
            if len(self.words) > MOST_WORDS:
                self.words.clear()
            self.words[text] = crc32(text.encode("utf-8", "surrogatepass"))
        return self.words[text]


def _fields(kind: Any) -> Any:
    if not is_dataclass(kind):
        return None
    built_in = is_built_in(kind)  # type: ignore[arg-type]
    return [
        (name, crc32(name.encode()), field.default if built_in else MISSING)
        for name, field in sorted(fields_of(kind).items())
        if field.settable or not built_in
    ]


def _of_positions(table: Table, columns: Columns) -> Any:
    table.settle()
    buffer = array("d", [0.0]) * (2 * len(table.ids) + 1)
    numbers = buffer
    at = 0
    for row in range(len(table.ids)):
        slot = table.slots[row]
        if slot >= 0:
            x, y = columns.x[slot], columns.y[slot]
            # A difference from itself is zero only for a finite number.
            numbers[at] = x + 0.0 if x - x == 0.0 else 0.0
            numbers[at + 1] = y + 0.0 if y - y == 0.0 else 0.0
            at += 2
    return crc32(memoryview(buffer)[:at])
