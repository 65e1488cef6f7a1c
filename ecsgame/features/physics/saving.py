# cython: infer_types=True
"""Copies the tables to flat arrays and back, so that a restored world goes on exactly as the first did.

Whatever can be read again from the components is left out. Taking a copy changes nothing.
"""

from array import array
from typing import Any

import cython

from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.features.physics.bodies import Source
from ecsgame.features.physics.islands import Island
from ecsgame.features.physics.space import Space
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.features.physics.rows import BodyRow, ContactRow, ShapeRow

# The numbers in a row of each array. They are part of the format of snapshot files.
#   bodies: entity, parts, island, as found, x, y, angle, acceleration x and y, settings
#   contacts: entity, parts and part of a and of b; island, solid, ignored, vetoed, friction, restitution,
#     normal x and y, tangent impulse, total impulse, points; x, y, feature and normal impulse of two points;
#     recyclable, found settings, tangent levers; twice the found x, y, angle and separation, and the levers
#   told: the contact's row in its array, the listener's place in the order of calling, flipped
BODY_WIDTH = 10
CONTACT_WIDTH = 41
TOLD_WIDTH = 3
LARGEST_ID = 2.0**53
MOST_PARTS = 65536.0


def save(space: Space) -> Any:
    """Bodies that are not awake are listed while any sleeps, to tell afterwards which have been disturbed."""
    if not (space.contacts.count or space.islands.asleep):
        return None
    writer: Writer = Writer(space)
    return {"bodies": writer.write_bodies(), "contacts": writer.write_contacts(), "told": writer.told}


def load(space: Space, state: Any) -> None:
    """Fills a new space, whose world already has its entities. The state may come from a file."""
    bodies, contacts, told = state["bodies"], state["contacts"], state["told"]
    for numbers in (bodies, contacts, told):
        _require(type(numbers) is array and numbers.typecode == "d")
    _require(not (len(bodies) % BODY_WIDTH or len(contacts) % CONTACT_WIDTH or len(told) % TOLD_WIDTH))
    reader: Reader = Reader(space)
    reader.read_components()
    reader.read_bodies(bodies)
    reader.read_contacts(contacts)
    reader.read_told(told)


class Writer:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.tables: Tables = space.tables
        self.told: Any = array("d")
        self.numbers = array("d", [0.0])
        self.at: cython.Py_ssize_t = 0

    def write_bodies(self) -> Any:
        index: cython.int
        if not self.space.islands.asleep:
            return array("d")
        rows = [*self.space.bodies.by_entity.values(), *self.space.bodies.departed]
        written = self._start(BODY_WIDTH * len(rows))
        for index in rows:
            body = self.tables.bodies[index]
            if not body.awake:
                self._put_identity(body)
                self._put_pair(body.island, 0)
                self._put_pair(body.x, body.y)
                self._put_pair(body.angle, body.acceleration_x)
                self._put_pair(body.acceleration_y, body.stepped_settings)
        return self._finish(written)

    def write_contacts(self) -> Any:
        index: cython.int
        written = self._start(CONTACT_WIDTH * self.space.contacts.count)
        for i in range(self.space.contacts.solid.count):
            self._put_contact(self.tables.contacts[self.space.contacts.solid.items[i]])
        for index in self.space.islands.sleeping_contacts() + self.space.contacts.overlaps.to_list():
            self._put_contact(self.tables.contacts[index])
        return self._finish(written)

    def _start(self, size: cython.Py_ssize_t) -> Any:
        written = array("d", [0.0]) * (size + 1)
        self.numbers, self.at = written, 0
        return written

    def _finish(self, written: Any) -> Any:
        self.numbers = array("d", [0.0])  # an array cannot shrink while there is a view of it
        del written[self.at :]
        return written

    def _put(self, number: float) -> None:
        self.numbers[self.at] = number
        self.at += 1

    def _put_pair(self, first: float, second: float) -> None:
        self._put(first)
        self._put(second)

    def _put_identity(self, body: BodyRow) -> None:
        source: Source = self.space.bodies.sources[body.index]
        self._put_pair(body.entity, source.parts)

    def _put_contact(self, contact: ContactRow) -> None:
        if not contact.ended:
            if contact.heard:
                self._put_told(contact)
            self._put_identity(contact.body_a)
            self._put(contact.a.part)
            self._put_identity(contact.body_b)
            self._put(contact.b.part)
            self._put_pair(max(contact.body_a.island, contact.body_b.island) * contact.solid, contact.solid)
            self._put_pair(contact.ignored, contact.vetoed)
            self._put_pair(contact.friction, contact.restitution)
            self._put_pair(contact.normal_x, contact.normal_y)
            self._put_pair(contact.tangent_impulse, contact.total_impulse)
            self._put(contact.count)
            for point in range(2):
                self._put_pair(contact.point_x[point], contact.point_y[point])
                self._put_pair(contact.feature[point], contact.normal_impulse[point])
            self._put_pair(contact.recyclable, contact.found_settings)
            self._put_pair(contact.tangent_lever_a, contact.tangent_lever_b)
            for side in range(2):
                self._put_pair(contact.found_x[side], contact.found_y[side])
                self._put_pair(contact.found_angle[side], contact.found_separation[side])
                self._put_pair(contact.lever_a[side], contact.lever_b[side])

    def _put_told(self, contact: ContactRow) -> None:
        places = self.space.listeners.audiences.places
        for listener, flipped in self.space.events.told[contact.index]:
            if listener in places:
                self.told.extend((self.at // CONTACT_WIDTH, places[listener], flipped))


class Reader:
    """`departed` has a row for each entity that went, or gained or lost a part, just before the copy."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.tables: Tables = space.tables
        self.numbers = array("d", [0.0])
        self.at: cython.Py_ssize_t = 0
        self.departed: dict[int, int] = {}
        self.islands: dict[float, Island] = {}
        self.contacts: list[int] = []

    def read_components(self) -> None:
        """A wrong value is left for the next tick to name, as it would have been."""
        refused = []
        self.space.step.follow_listeners()
        self.space.bodies.follow_entities()
        inbox = self.space.changes.simulation
        while inbox.slots.count:
            try:
                self.space.bodies.read_changes()
            except EcsGameError:
                refused.append((inbox.last_slot(), inbox.marks.items[inbox.last_slot()]))
                inbox.drop_last_slot()
        for slot, bits in refused:
            inbox.mark(slot, bits)

    def read_bodies(self, numbers: Any) -> None:
        island: Island
        self.space.motion.gravity_x, self.space.motion.gravity_y = self.space.world.gravity
        self.numbers, self.at = numbers or array("d", [0.0]), 0
        seen = set()
        while self.at < len(numbers):
            body = self._take_body()
            number, as_found = self._take(), self._take()
            body.x, body.y, body.angle = self._take(), self._take(), self._take()
            x, y = self._take(), self._take()
            self.space.motion.accelerate(body, x, y)
            body.stepped_settings = self._take()
            if as_found and not body.gone:
                self.space.motion.take_as_found(body)
            if number:
                _require(body.index not in seen)
                seen.add(body.index)
                island = self.islands.setdefault(number, Island())
                island.bodies.append(body.index)
        for island in self.islands.values():
            self.space.islands.add(island)

    def read_contacts(self, numbers: Any) -> None:
        self.numbers, self.at = numbers or array("d", [0.0]), 0
        size: cython.Py_ssize_t = len(numbers)
        while self.at < size:
            a = self._take_shape()
            b = self._take_shape()
            _require(a.body.entity < b.body.entity and not self.space.contacts.find(a, b))
            contact = self.space.contacts.add(a, b)
            self._list(contact)
            contact.ignored = self._take() != 0
            contact.vetoed = self._take() != 0
            contact.friction = self._take()
            contact.restitution = self._take()
            contact.normal_x = self._take()
            contact.normal_y = self._take()
            contact.tangent_impulse = self._take()
            contact.total_impulse = self._take()
            contact.count = self._take_whole(3)
            for point in range(2):
                contact.point_x[point] = self._take()
                contact.point_y[point] = self._take()
                contact.feature[point] = self._take_whole(65536)
                contact.normal_impulse[point] = self._take()
            self._read_for_recycling(contact)
            self.contacts.append(contact.index)

    def read_told(self, numbers: Any) -> None:
        listeners, told = self.space.listeners.in_order, self.space.events.told
        self.numbers, self.at = numbers or array("d", [0.0]), 0
        while self.at < len(numbers):
            index: cython.int = self.contacts[self._take_whole(len(self.contacts))]
            contact = self.tables.contacts[index]
            place = self._take_whole(LARGEST_ID)
            flipped = self._take() != 0
            if place < len(listeners):
                told[contact.index] = (*told.get(contact.index, ()), (listeners[place], flipped))
                contact.heard = True

    def _read_for_recycling(self, contact: ContactRow) -> None:
        contact.recyclable = self._take() != 0 and contact.count > 0
        contact.found_settings = self._take()
        contact.tangent_lever_a = self._take()
        contact.tangent_lever_b = self._take()
        for side in range(2):
            contact.found_x[side] = self._take()
            contact.found_y[side] = self._take()
            contact.found_angle[side] = self._take()
            contact.found_separation[side] = self._take()
            contact.lever_a[side] = self._take()
            contact.lever_b[side] = self._take()

    def _list(self, contact: ContactRow) -> None:
        island: Island
        number = self._take()
        if not self._take():
            self.space.contacts.make_overlap(contact)
            return
        self.space.contacts.make_solid(contact)
        a, b = contact.body_a.island, contact.body_b.island
        if number:
            island = self.islands[number]
            _require(max(a, b) == island.bodies[0] and (a == b or not min(a, b)))
            island.contacts.append(contact.index)
        else:
            _require(not (a or b))
            self.space.contacts.solid.append(contact.index)

    def _take(self) -> float:
        self.at += 1
        return self.numbers[self.at - 1]

    def _take_whole(self, limit: float) -> cython.longlong:
        number = self._take()
        _require(0 <= number < limit)
        return cython.cast(cython.longlong, number)

    def _take_body(self) -> BodyRow:
        source: Source
        entity: Any = self._take_whole(LARGEST_ID)
        parts = self._take_whole(MOST_PARTS)
        index: cython.int = self.space.bodies.by_entity.get(entity, 0)
        source = self.space.bodies.sources[index]
        if not index or (parts and parts != source.parts):
            if entity not in self.departed:
                self.departed[entity] = self.space.bodies.add_departed(entity, parts).index
            index = self.departed[entity]
        return self.tables.bodies[index]

    def _take_shape(self) -> ShapeRow:
        body = self._take_body()
        shape = self.space.bodies.part_of(body, self._take_whole(MOST_PARTS))
        _require(shape.index != 0)
        return shape


def _require(condition: bool) -> None:
    if not condition:
        raise InvalidValueError("its contacts make no sense")
