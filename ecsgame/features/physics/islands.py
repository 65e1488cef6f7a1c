# cython: infer_types=True
"""Puts bodies that touch or are joined to sleep together, and wakes them together."""

from typing import Any

import cython

from ecsgame.features.physics.bodies import Bodies, Source
from ecsgame.features.physics.contacts import Contacts
from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.joints import Joint
from ecsgame.features.physics.motion import Motion
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.features.physics.rows import BodyRow

# Seconds that every body of an island must have rested.
TIME_TO_SLEEP = 0.5


class Island:
    """The rows of bodies that sleep, and of their contacts in the order in which they were solved."""

    def __init__(self) -> None:
        self.bodies: list[int] = []
        self.contacts: list[int] = []


class Islands:
    """`woken` lists the bodies that have woken and have yet to be activated.

    `parents` is a union-find forest over the rows of the body table. The root of a set is its lowest row.
    """

    def __init__(self, motion: Motion, contacts: Contacts) -> None:
        self.motion = motion
        self.bodies: Bodies = motion.bodies
        self.tables: Tables = motion.tables
        self.contacts = contacts
        self.asleep: dict[int, Island] = {}
        self.woken: list[int] = []
        self.parents = Indices()

    def add(self, island: Island) -> None:
        """Its number is the row of its first body."""
        index: cython.int
        self.asleep[island.bodies[0]] = island
        for index in island.bodies:
            self.tables.bodies[index].island = island.bodies[0]

    def wake(self, number: cython.int) -> Island:
        """Returns the island, with just those bodies that are still dynamic."""
        index: cython.int
        source: Source
        island: Island = self.asleep.pop(number)
        members, island.bodies = island.bodies, []
        for index in island.contacts:
            self.contacts.solid.append(index)
        for index in members:
            body, source = self.tables.bodies[index], self.bodies.sources[index]
            body.island = 0
            if source.body is not None and not body.gone:
                source.body.asleep, source.body.rest, body.rest, body.forced = False, 0.0, 0.0, True
                island.bodies.append(index)
        self.woken += island.bodies
        return island

    def wake_around(self, indices: list[Any]) -> None:
        """Wakes those bodies, and whatever rests on them or is joined to them, in order of entity id."""
        index: cython.int
        other: cython.int
        joint: Joint
        touched = []
        for index in indices:
            body = self.tables.bodies[index]
            touched.append(index)
            for other in self.contacts.of_body(body) if body.solid_count else ():
                contact = self.tables.contacts[other]
                if contact.solid:
                    touched += [contact.body_a.index, contact.body_b.index]
            for joint in self.contacts.joints.of_body[index] if body.joint_count else ():
                touched += [joint.row_a, joint.row_b]
        sleepers = [(self.tables.bodies[it].entity, it) for it in touched if self.tables.bodies[it].island]
        for _, index in sorted(sleepers):
            if self.tables.bodies[index].island:
                self.wake(self.tables.bodies[index].island)

    def activate_woken(self) -> None:
        index: cython.int
        for index in self.woken:
            if not self.tables.bodies[index].gone:
                self.bodies.activate(self.tables.bodies[index])
        self.woken = []

    def activate_sleepers(self) -> None:
        """Has the next tick look at each of them, to see whether it has a reason to wake."""
        index: cython.int
        island: Island
        for island in self.asleep.values():
            for index in island.bodies:
                self.bodies.activate(self.tables.bodies[index])

    def sleeping_contacts(self) -> list[int]:
        island: Island
        found = []
        for island in self.asleep.values():
            found += island.contacts
        return found

    def put_to_sleep(self) -> None:
        """Does so to each island whose bodies have all rested long enough."""
        index: cython.int
        island: Island
        if self.motion.longest_rest < TIME_TO_SLEEP:
            return
        self._unite()
        islands: dict[int, Any] = {}
        for i in range(self.bodies.active.count):
            body = self.tables.bodies[self.bodies.active.items[i]]
            root = self.parents.root(body.index) if body.awake else 0
            if root:
                if root not in islands:
                    islands[root] = Island()
                island = islands[root]
                island.bodies.append(body.index)
        if islands:
            self._take_contacts(islands)
        for island in islands.values():
            self.add(island)
            for index in island.bodies:
                self.motion.stop(self.tables.bodies[index])

    def _take_contacts(self, islands: dict[int, Any]) -> None:
        island: Island
        solid: Indices = self.contacts.solid
        count, solid.count = solid.count, 0
        for i in range(count):
            contact = self.tables.contacts[solid.items[i]]
            root = self.parents.root(contact.body_a.index if contact.body_a.awake else contact.body_b.index)
            if root:
                island = islands[root]
                island.contacts.append(contact.index)
            else:
                solid.append(contact.index)

    def _unite(self) -> None:
        """Joins awake bodies that touch or share a joint. What must stay awake is joined to the ground."""
        joint: Joint
        self.parents.reserve(self.tables.body_pool.size)
        for i in range(self.bodies.active.count):
            body = self.tables.bodies[self.bodies.active.items[i]]
            self.parents.items[body.index] = body.index if body.awake and body.rest >= TIME_TO_SLEEP else 0
        for i in range(self.contacts.solid.count):
            contact = self.tables.contacts[self.contacts.solid.items[i]]
            self._join(contact.body_a, contact.body_b)
            if contact.surface_speed != 0:
                self._merge(contact.body_a.index if contact.body_a.awake else contact.body_b.index, 0)
        for joint in self.contacts.joints.in_order():
            self._join(self.tables.bodies[joint.row_a], self.tables.bodies[joint.row_b])

    def _join(self, a: BodyRow, b: BodyRow) -> None:
        """What stands still joins nothing, and a kinematic body that moves keeps the other awake."""
        if (a.awake or a.moving) and (b.awake or b.moving):
            self._merge(a.index, b.index)

    def _merge(self, first: cython.int, second: cython.int) -> None:
        first, second = self.parents.root(first), self.parents.root(second)
        self.parents.items[max(first, second)] = min(first, second)
