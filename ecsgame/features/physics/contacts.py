# cython: infer_types=True
"""The table of contacts: which shapes touch, and which of them push which."""

from array import array
from typing import Any

import cython

from ecsgame.features.physics.family import descends
from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.joints import Joints
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from math import sqrt

    from ecsgame.features.physics.rows import BodyRow, ContactRow, ShapeRow

# Spreads the pairs of a heap, whose rows are neighbours, over the buckets.
SPREAD = 40503


class Contacts:
    """`solid` lists the contacts that push and are awake, in the order in which they are solved.

    It may hold ended ones until the next tick goes through it. `overlaps` lists those that are only reported.
    A pair's contact is found through a hash table, whose `buckets` each hold the first of a chain.
    """

    def __init__(self, world: Any, tables: Tables, joints: Joints) -> None:
        self.world = world
        self.tables = tables
        self.joints = joints
        self.solid = Indices()
        self.overlaps = Indices()
        self.buckets = array("i", [0]) * 64
        self.count = 0

    def find(self, a: ShapeRow, b: ShapeRow) -> cython.int:
        """The row of their contact, or 0. `a` has the lower entity id."""
        fewer = a.body if a.body.contact_count < b.body.contact_count else b.body
        if fewer.contact_count < 2:
            contact = self.tables.contacts[fewer.first_edge >> 1]
            return contact.index if contact.a is a and contact.b is b else 0
        index = self.buckets[self._bucket(a, b)]
        while index:
            contact = self.tables.contacts[index]
            if contact.a is a and contact.b is b:
                break
            index = contact.next_in_bucket
        return index

    def add(self, a: ShapeRow, b: ShapeRow) -> ContactRow:
        """A contact that is in neither list yet."""
        if 2 * self.count > len(self.buckets):
            self._rehash()
        contact = self.tables.add_contact()
        contact.a, contact.b, contact.body_a, contact.body_b = a, b, a.body, b.body
        contact.version = contact.overlap_index = -1
        self._hash(contact)
        self._attach(contact, 0, a.body)
        self._attach(contact, 1, b.body)
        self.count += 1
        return contact

    def end(self, contact: ContactRow) -> None:
        """Nothing finds it after this, though its row can be read until `release`."""
        bucket = self._bucket(contact.a, contact.b)
        if self.buckets[bucket] == contact.index:
            self.buckets[bucket] = contact.next_in_bucket
        else:
            before = self.tables.contacts[self.buckets[bucket]]
            while before.next_in_bucket != contact.index:
                before = self.tables.contacts[before.next_in_bucket]
            before.next_in_bucket = contact.next_in_bucket
        self._detach(contact, 0, contact.body_a)
        self._detach(contact, 1, contact.body_b)
        self._unlist_overlap(contact)
        if contact.solid:
            contact.body_a.solid_count -= 1
            contact.body_b.solid_count -= 1
        contact.ended = True
        self.count -= 1

    def release(self, contact: ContactRow) -> None:
        self.tables.contact_pool.remove(contact.index)

    def make_solid(self, contact: ContactRow) -> None:
        """The caller lists it, in `solid` or in an island."""
        self._unlist_overlap(contact)
        contact.solid, contact.count = True, 0
        contact.normal_impulse[0] = contact.normal_impulse[1] = contact.tangent_impulse = 0.0
        contact.body_a.solid_count += 1
        contact.body_b.solid_count += 1

    def make_overlap(self, contact: ContactRow) -> None:
        """The caller takes one that was solid out of that list."""
        if contact.solid:
            contact.solid = False
            contact.body_a.solid_count -= 1
            contact.body_b.solid_count -= 1
        contact.overlap_index = self.overlaps.count
        self.overlaps.append(contact.index)

    def renew(self, contact: ContactRow) -> None:
        """Mixes the two materials afresh, forgetting what listeners decided for the last tick."""
        a, b = contact.a, contact.b
        contact.moves_a, contact.moves_b = self.pushed_by(a, b), self.pushed_by(b, a)
        contact.friction = sqrt(a.friction * b.friction)
        contact.restitution = max(a.restitution, b.restitution)
        contact.surface_speed = a.surface_speed + b.surface_speed
        contact.skipped, contact.total_impulse, contact.impacts = False, 0.0, 0

    def pushed_by(self, shape: ShapeRow, other: ShapeRow) -> bool:
        if not (shape.body.dynamic and shape.collision & other.category) or shape.sensor or other.sensor:
            return False
        if other.body.has_parent or (shape.body.joint_count and other.body.joint_count):
            return not self._related(shape.body, other.body)
        return True

    def either_pushed(self, a: ShapeRow, b: ShapeRow) -> bool:
        return self.pushed_by(a, b) or self.pushed_by(b, a)

    def of_body(self, body: BodyRow) -> list[int]:
        found = []
        edge = body.first_edge
        while edge:
            found.append(edge >> 1)
            edge = self.tables.contacts[edge >> 1].next[edge & 1]
        return found

    def twin_of(self, contact: ContactRow) -> cython.int:
        """The row of another contact between the same two bodies, or 0. There is none for single shapes."""
        a, b = contact.body_a, contact.body_b
        if not (contact.a.part or contact.a.next or contact.b.part or contact.b.next):
            return 0
        edge = a.first_edge if a.contact_count < b.contact_count else b.first_edge
        while edge:
            other = self.tables.contacts[edge >> 1]
            if other is not contact and other.body_a is a and other.body_b is b:
                break
            edge = other.next[edge & 1]
        return edge >> 1

    def sort(self, indices: list[Any]) -> list[int]:
        """By the two entity ids, and then by part."""
        index: cython.int
        keyed = []
        for index in indices:
            contact = self.tables.contacts[index]
            keyed.append(
                (contact.body_a.entity, contact.body_b.entity, contact.a.part, contact.b.part, index)
            )
        keyed.sort()
        return [key[4] for key in keyed]

    def _related(self, body: BodyRow, other: BodyRow) -> bool:
        """Whether `body` carries the other as its descendant, or is joined to it."""
        if other.has_parent and descends(self.world, other.entity, body.entity):
            return True
        return body.joint_count > 0 and other.joint_count > 0 and self.joints.keep_apart(body, other)

    def _bucket(self, a: ShapeRow, b: ShapeRow) -> cython.Py_ssize_t:
        first: cython.longlong = a.index
        return (first * SPREAD + b.index) & (len(self.buckets) - 1)

    def _hash(self, contact: ContactRow) -> None:
        bucket = self._bucket(contact.a, contact.b)
        contact.next_in_bucket, self.buckets[bucket] = self.buckets[bucket], contact.index

    def _rehash(self) -> None:
        before = self.buckets
        self.buckets = array("i", [0]) * (4 * len(before))
        for bucket in range(len(before)):
            index = before[bucket]
            while index:
                contact = self.tables.contacts[index]
                index = contact.next_in_bucket
                self._hash(contact)

    def _attach(self, contact: ContactRow, side: cython.int, body: BodyRow) -> None:
        edge, following = 2 * contact.index + side, body.first_edge
        contact.next[side], body.first_edge = following, edge
        if following:
            self.tables.contacts[following >> 1].previous[following & 1] = edge
        body.contact_count += 1

    def _detach(self, contact: ContactRow, side: cython.int, body: BodyRow) -> None:
        before, following = contact.previous[side], contact.next[side]
        if before:
            self.tables.contacts[before >> 1].next[before & 1] = following
        else:
            body.first_edge = following
        if following:
            self.tables.contacts[following >> 1].previous[following & 1] = before
        body.contact_count -= 1

    def _unlist_overlap(self, contact: ContactRow) -> None:
        if contact.overlap_index >= 0:
            last = self.tables.contacts[self.overlaps.pop()]
            self.overlaps.items[contact.overlap_index], last.overlap_index = last.index, contact.overlap_index
            contact.overlap_index = -1
