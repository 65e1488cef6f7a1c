# cython: infer_types=True
"""One world's physics: its parts, and the stages of a tick in which they run."""

from typing import Any

import cython

from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.changes import Changes
from ecsgame.features.physics.contacts import Contacts
from ecsgame.features.physics.events import Events
from ecsgame.features.physics.islands import Islands
from ecsgame.features.physics.joints import Joints
from ecsgame.features.physics.motion import Motion
from ecsgame.features.physics.queries import Query
from ecsgame.features.physics.sensors import Sensors
from ecsgame.features.physics.shape_index import ShapeIndex
from ecsgame.features.physics.step import PhysicsStep
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.features.physics.contact import contact_of


class Space:
    def __init__(self, world: Any, listeners: Any) -> None:
        self.world = world
        self.listeners = listeners
        self.tables = Tables()
        self.changes = Changes(world)
        self.bodies = Bodies(self.tables, self.changes, BroadPhase())
        self.joints = Joints(self.bodies)
        self.contacts = Contacts(world, self.tables, self.joints)
        self.events = Events(world, listeners, self.contacts, self.bodies.broad_phase)
        self.motion = Motion(self.bodies)
        self.islands = Islands(self.motion, self.contacts)
        self.step = PhysicsStep(self.motion, self.events, self.islands)
        self.sensors = Sensors(self.bodies, self.events)
        self.index = ShapeIndex(world, self.changes)
        self.query = Query(self.index)

    def sync(self) -> None:
        """Gives every collider and body its rows, as each stage does first. Joints need that to be added."""
        try:
            self.step.sync()
        finally:
            self._raise_failure()

    def solve(self, dt: float, driven: Any) -> None:
        """The physics stage. `driven` has the x, y and degrees by which the engine will move each entity."""
        self.motion.driven = driven
        try:
            self.step.sync()
            if self.bodies.by_entity or self.contacts.solid.count:
                self.step.run(dt, self.world.gravity, getattr(self.world, "sleeping", True))
        finally:
            self._raise_failure()

    def report(self, dt: float) -> None:
        """The contacts stage."""
        try:
            self.step.sync()
            self.sensors.run(dt)
        finally:
            self._raise_failure()

    def remove_despawned(self) -> None:
        """The removal stage: ends the contacts of despawned entities while they can still be read."""
        try:
            self.bodies.follow_entities()
            self.step.end_contacts_of_removed()
        finally:
            self._raise_failure()

    def record_move(self, entity: Any, path: Any, skin: float, bumped: Any) -> None:
        """Tells the contacts stage the way that a system has taken an entity, from its start to its end.

        For this tick the entity also touches any solid collider within `skin` of it, and those that it
        `bumped`, even if it ends the tick away from them. Each is an entity, a part and a normal out of that.
        A None in the path is a jump, or at its start the way that the entity has come so far in this tick.
        """
        if path[0] is None and entity in self.sensors.moves:
            earlier, skin, bumped = self.sensors.moves[entity]
            path = earlier[: len(earlier) - 1] + path[1:]
        self.sensors.moves[entity] = (path, skin, bumped)

    def contacts_of(self, entity: Any) -> list[Any]:
        """With the entity as `a`, or everyone's if it is None. Two entities have one, however many shapes."""
        index: cython.int
        found = {}
        for index in self.contacts.sort(self._contact_rows(entity)):
            row = self.tables.contacts[index]
            pair = (row.body_a.entity, row.body_b.entity)
            if pair not in found and self.world.alive(pair[0]) and self.world.alive(pair[1]):
                found[pair] = contact_of(row, pair[1] == entity)
        return list(found.values())

    def has_contact(self, entity: Any, others: Any) -> bool:
        index: cython.int
        for index in self._contact_rows(entity):
            row = self.tables.contacts[index]
            if (row.body_b.entity if row.body_a.entity == entity else row.body_a.entity) in others:
                return bool(self.world.alive(entity))
        return False

    def ignores(self, a: Any, b: Any) -> bool:
        """Whether the two are passing through each other until they separate."""
        index: cython.int
        for index in self._contact_rows(a):
            row = self.tables.contacts[index]
            if row.ignored and (row.body_a.entity == b or row.body_b.entity == b):
                return True
        return False

    def _contact_rows(self, entity: Any) -> list[int]:
        if entity is not None:
            return self.contacts.of_body(self.tables.bodies[self.bodies.by_entity.get(entity, 0)])
        rows = self.contacts.solid.to_list() + self.contacts.overlaps.to_list()
        return [it for it in rows + self.islands.sleeping_contacts() if not self.tables.contacts[it].ended]

    def _raise_failure(self) -> None:
        failure, self.events.failure = self.events.failure, None
        if failure is not None:
            raise failure
