# cython: infer_types=True
"""The contacts stage: pairs that are reported but do not push, tested after everything has moved."""

from typing import Any

import cython

from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.contacts import Contacts
from ecsgame.features.physics.events import Events
from ecsgame.features.physics.family import body_of_limb
from ecsgame.features.physics.impact_queue import ImpactQueue
from ecsgame.features.physics.pairs import Pairs
from ecsgame.features.physics.sweeps import Sweeps
from ecsgame.features.physics.tables import Tables
from ecsgame.geometry.manifold import Manifold

if not cython.compiled:
    from ecsgame.features.physics.cache import fetch_bodies, fetch_pairs, fetch_shape
    from ecsgame.features.physics.limits import MOST_CONTACTS
    from ecsgame.features.physics.narrow_phase import copy_points
    from ecsgame.features.physics.rows import ContactRow, ShapeRow
    from ecsgame.geometry.gap import MISS


class Sensors:
    """`moves` holds what `record_move` was told in this tick, by entity.

    `bumps` holds the normal of each pair of shapes that such a move brought together, by their two rows.
    """

    def __init__(self, bodies: Bodies, events: Events) -> None:
        self.bodies = bodies
        self.events = events
        self.tables: Tables = bodies.tables
        self.broad_phase: BroadPhase = bodies.broad_phase
        self.contacts: Contacts = events.contacts
        self.sweeps = Sweeps(bodies)
        self.queue = ImpactQueue(self.tables)
        self.manifold = Manifold()
        self.box = Aabb()
        self.moves: dict[int, Any] = {}
        self.bumps: dict[Any, Any] = {}

    def run(self, dt: float) -> None:
        """The tables must have been synced with the world."""
        moves, self.moves = self.moves, {}
        if self.contacts.overlaps.count or self.broad_phase.has_sensing():
            self._cover_active(dt, moves)
            self._queue_new_pairs()
            self._queue_bumps(moves)
            self._update_overlaps()
            self._begin_queued()

    def _cover_active(self, dt: float, moves: dict[int, Any]) -> None:
        self.broad_phase.clear_sensed()
        for i in range(self.bodies.active.count):
            fetch_bodies(self.tables, self.bodies.active, i, 1, 4)
            body = self.tables.bodies[self.bodies.active.items[i]]
            self.sweeps.trace(body, dt, moves.get(body.entity) if moves else None)
            part = body.first_shape
            while part:
                shape = self.tables.shapes[part]
                self.sweeps.cover(shape, self.box)
                self.broad_phase.cover_sensed(shape, self.box)
                part = shape.next

    def _queue_new_pairs(self) -> None:
        pairs: Pairs = self.broad_phase.find_sensed()
        self.queue.clear()
        most = MOST_CONTACTS * self.broad_phase.most_sensed * self.broad_phase.most_sensed
        may_be_heaped: cython.bint = 2 * pairs.count > MOST_CONTACTS * MOST_CONTACTS
        for i in range(pairs.count):
            fetch_pairs(self.tables, pairs, i, 4)
            a, b = self.tables.shapes[pairs.items[2 * i]], self.tables.shapes[pairs.items[2 * i + 1]]
            if a.body is not b.body and not (may_be_heaped and min(a.crowd, b.crowd) > most):
                if a.body.entity < b.body.entity:
                    self._test(a, b)
                else:
                    self._test(b, a)
        self.events.fail(self.queue.drop_heaps(most))

    def _test(self, a: ShapeRow, b: ShapeRow) -> None:
        touching = self.sweeps.touching(a, b)
        if touching or a.body.fast or b.body.fast:
            index = self.contacts.find(a, b)
            contact = self.tables.contacts[index]
            if index and touching and not contact.solid:
                contact.seen = True
                self._mark(contact, 1.0)
            elif not index and self._wanted(a, b):
                time = self.sweeps.first_touch(a, b)
                if touching or time != MISS:
                    self.queue.add(a, b, min(time, 1.0))
                    a.crowd += touching
                    b.crowd += touching

    def _wanted(self, a: ShapeRow, b: ShapeRow) -> bool:
        if a.body.has_parent and b.body.dynamic and _is_part(self.events.world, a.body.entity, b.body.entity):
            return False
        if b.body.has_parent and a.body.dynamic and _is_part(self.events.world, b.body.entity, a.body.entity):
            return False
        return not self.contacts.either_pushed(a, b) and self.events.asked(a, b)

    def _queue_bumps(self, moves: dict[int, Any]) -> None:
        x: float
        y: float
        self.bumps = {}
        for entity, (_, _, bumped) in moves.items():
            for other, part, (x, y) in bumped:
                a, b = self.bodies.shape_of(entity, 0), self.bodies.shape_of(other, part)
                if a.index and b.index and a.body is not b.body:
                    if other < entity:
                        a, b, x, y = b, a, -x, -y
                    self.bumps.setdefault((a.index, b.index), (-x, -y))
                    if not self.contacts.find(a, b) and self._wanted(a, b):
                        self.queue.add(a, b, 1.0)

    def _together(self, a: ShapeRow, b: ShapeRow) -> bool:
        return self.sweeps.touching(a, b) or (len(self.bumps) > 0 and (a.index, b.index) in self.bumps)

    def _update_overlaps(self) -> None:
        """Ends those that have come apart, and tells new listeners of the others."""
        index: cython.int
        ended: list[int] = []
        strangers = []
        for i in range(self.contacts.overlaps.count - 1, -1, -1):
            contact = self.tables.contacts[self.contacts.overlaps.items[i]]
            if not self._lasts(contact):
                self.events.end(contact, ended)
                self.contacts.release(contact)
            elif contact.version != self.events.version:
                strangers.append(contact.index)
        self.events.separate(ended)
        for index in self.contacts.sort(strangers):
            self.events.begin(self.tables.contacts[index])

    def _lasts(self, contact: ContactRow) -> bool:
        seen, contact.seen = contact.seen, False
        if contact.version != self.events.version and not self.events.asked(contact.a, contact.b):
            return False
        if seen or (contact.body_a.active_index < 0 and contact.body_b.active_index < 0):
            return True
        if self._together(contact.a, contact.b):
            self._mark(contact, 1.0)
            return True
        return False

    def _begin_queued(self) -> None:
        """Those that have passed clean through each other then separate again."""
        index: cython.int
        passed = []
        while self.queue.advance():
            a, b = self.tables.shapes[self.queue.a], self.tables.shapes[self.queue.b]
            fetch_shape(a)
            fetch_shape(b)
            if self.events.both_alive(a, b) and not self.contacts.find(a, b) and self.events.have_room(a, b):
                contact = self.contacts.add(a, b)
                self.contacts.make_overlap(contact)
                self.contacts.renew(contact)
                self._mark(contact, self.queue.time)
                self.events.begin(contact)
                if not self._together(a, b):
                    passed.append(contact.index)
        ended: list[int] = []
        for index in passed:
            self.events.end(self.tables.contacts[index], ended)
            self.contacts.release(self.tables.contacts[index])
        self.events.separate(ended)

    def _mark(self, contact: ContactRow, time: float) -> None:
        """Gives the contact its normal and points, as they were at a fraction of the tick."""
        a, b = contact.body_a, contact.body_b
        if time == 1 and a.round and b.round:
            self.manifold.join_circles(
                b.end_x - a.end_x, b.end_y - a.end_y, contact.a.radius, contact.b.radius
            )
        else:
            self.sweeps.place(contact.a, contact.b, time)
            self.sweeps.gap.measure()
            self.manifold.build(self.sweeps.gap)
        copy_points(contact, self.manifold, a.end_x, a.end_y)
        if self.bumps and (contact.a.index, contact.b.index) in self.bumps:
            contact.normal_x, contact.normal_y = self.bumps[contact.a.index, contact.b.index]


def _is_part(world: Any, child: int, body: int) -> bool:
    return body_of_limb(world._store.entities, child) == body
