# cython: infer_types=True
"""Change detection: which colliders and bodies have come, gone or been written to."""

from typing import Any

import cython

from ecsgame.core.columns import Columns
from ecsgame.core.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.core.tags import Tags
from ecsgame.features.characters.components import Character
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.indices import Indices

if not cython.compiled:
    from ecsgame.core.columns import MOVED


class Inbox:
    """What one reader has yet to follow: `entities` whose components came or went, and `slots` written to.

    `marks` holds, by slot, the bits of the components that were.
    """

    def __init__(self) -> None:
        self.entities: list[int] = []
        self.slots = Indices()
        self.marks = Indices()

    def mark(self, slot: cython.int, bits: cython.int) -> None:
        if slot >= len(self.marks.items):
            self.marks.reserve(slot + 1)
        if not self.marks.items[slot]:
            self.slots.append(slot)
        self.marks.items[slot] |= bits

    def last_slot(self) -> cython.int:
        return self.slots.items[self.slots.count - 1]

    def drop_last_slot(self) -> None:
        """Call it once the slot has been read, so that one with a wrong value is refused again."""
        self.marks.items[self.slots.pop()] = 0


class Changes:
    """Copies the world's marks to the `simulation`'s inbox, and to that of `queries` if there is one."""

    def __init__(self, world: Any) -> None:
        optional = (Body, Velocity, Rotation, Acceleration, Tags, Character, Parent)
        self.tables: list[Any] = [
            world.table((Position, Collider), optional=optional),
            world.table((Position, Body), optional=optional, without=(Collider,)),
        ]
        self.store: Any = world._store
        self.columns: Columns = world._store.columns
        self.journal: list[int] = []
        for table in self.tables:
            table.journal = self.journal
        self.simulation = Inbox()
        self.simulation.entities = self.everyone()
        self.queries: Inbox | None = None

    def everyone(self) -> list[int]:
        """Every entity with a Collider or a Body, and some that had one."""
        entities = []
        for table in self.tables:
            table.settle()
            entities += table.ids
        return entities

    def components_of(self, entity: Any) -> dict[Any, Any] | None:
        """None unless the entity is alive, and has a Position with a Collider or a Body."""
        components: dict[Any, Any] | None = self.store.entities.get(entity)
        if components is None or entity in self.store.dying or Position not in components:
            return None
        return components if Collider in components or Body in components else None

    def collect(self) -> None:
        if self.journal:
            self.simulation.entities += self.journal
            if self.queries is not None:
                self.queries.entities += self.journal
                # Starting afresh at the next query, if there ever is one, is cheaper than catching up.
                if len(self.queries.entities) > 4 * self.columns.size + 1024:
                    self.queries = None
            self.journal.clear()
        for i in range(self.columns.marked_count):
            slot = self.columns.marked[i]
            bits = self.columns.marks[slot]
            # The simulation reads whatever has a speed in any case.
            if bits != MOVED:
                self.simulation.mark(slot, bits)
            if self.queries is not None:
                self.queries.mark(slot, bits)
        self.columns.clear_marks()
