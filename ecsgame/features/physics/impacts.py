# cython: infer_types=True
"""Goes through a tick in order of time of impact, beginning contacts and bouncing bodies as they meet."""

from typing import Any

import cython

from ecsgame.errors import EcsGameError
from ecsgame.features.physics.aabb import Aabb
from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.contacts import Contacts
from ecsgame.features.physics.events import Events
from ecsgame.features.physics.impact_queue import ImpactQueue
from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.islands import Island, Islands
from ecsgame.features.physics.motion import Motion
from ecsgame.features.physics.narrow_phase import NarrowPhase
from ecsgame.features.physics.pairs import Pairs
from ecsgame.features.physics.restitution import Restitution
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.features.physics.cache import fetch_contacts, fetch_shape
    from ecsgame.features.physics.limits import MOST_CONTACTS
    from ecsgame.features.physics.narrow_phase import closing_speed, separation_at
    from ecsgame.features.physics.restitution import slowest_impact
    from ecsgame.features.physics.rows import BodyRow, ContactRow, ShapeRow

# For one pair in one tick. After that it is the solver's, which stops them without a bounce.
MOST_IMPACTS = 32
# In one tick. Each impact queues its bodies' neighbours again, so a heap's grow as the cube of its size.
MOST_MEETINGS = 1_000_000


class Impacts:
    """Whatever is left approaching after this is pressing or resting, and is the solver's to hold apart."""

    def __init__(self, motion: Motion, events: Events, islands: Islands) -> None:
        self.motion = motion
        self.events = events
        self.islands = islands
        self.tables: Tables = motion.tables
        self.broad_phase: BroadPhase = motion.broad_phase
        self.contacts: Contacts = events.contacts
        self.narrow_phase = NarrowPhase(self.tables)
        self.restitution = Restitution(motion)
        self.queue = ImpactQueue(self.tables)
        self.box = Aabb()
        self.time = 0.0

    def queue_new_pairs(self) -> None:
        """Asks the broad phase which shapes may meet, and queues those that do."""
        pairs: Pairs = self.broad_phase.find_solid()
        self.time = 0.0
        self.queue.clear()
        self.narrow_phase.sift_pairs(pairs, self.motion.dt)
        may_be_heaped: cython.bint = 2 * pairs.count > MOST_CONTACTS * MOST_CONTACTS
        for i in range(pairs.count):
            if i + 8 < pairs.count:
                fetch_shape(self.tables.shapes[pairs.items[2 * i + 16]])
                fetch_shape(self.tables.shapes[pairs.items[2 * i + 17]])
            a, b = self.tables.shapes[pairs.items[2 * i]], self.tables.shapes[pairs.items[2 * i + 1]]
            if not may_be_heaped:
                self._queue_meeting(a, b)
            elif min(a.crowd, b.crowd) <= MOST_CONTACTS and self._queue_meeting(a, b) == 0:
                a.crowd += 1
                b.crowd += 1
        if may_be_heaped:
            self.events.fail(self.queue.drop_heaps(MOST_CONTACTS))

    def resolve(self) -> None:
        solid: Indices = self.contacts.solid
        if self.events.heard or self.events.told:
            self._announce_all(solid.to_list())
        for i in range(solid.count):
            fetch_contacts(self.tables, solid, i, 4)
            self._queue_impact(self.tables.contacts[solid.items[i]])
        while self.queue.advance():
            a, b = self.tables.shapes[self.queue.a], self.tables.shapes[self.queue.b]
            if self.queue.added > MOST_MEETINGS:
                self.events.fail(_too_many_meetings(a.body.entity))
                break
            if self.queue.size:
                fetch_shape(self.tables.shapes[self.queue.meetings[3 * self.queue.heap[0]]])
                fetch_shape(self.tables.shapes[self.queue.meetings[3 * self.queue.heap[0] + 1]])
            self.time = self.queue.time
            index = self.contacts.find(a, b)
            if index and self.tables.contacts[index].solid:
                self._bounce(self.tables.contacts[index])
            else:
                self._begin(a, b, index)

    def _queue_meeting(self, a: ShapeRow, b: ShapeRow) -> float:
        """Queues two shapes that have no solid contact, if they will. Returns when, or else -1."""
        if a.body is b.body or not (a.body.lively or b.body.lively):
            return -1
        if a.body.entity > b.body.entity:
            a, b = b, a
        if a.body.solid_count and b.body.solid_count and self.tables.contacts[self.contacts.find(a, b)].solid:
            return -1
        # Joined bodies overlap on every tick.
        if a.body.joint_count and b.body.joint_count and self.contacts.joints.keep_apart(a.body, b.body):
            return -1
        time = self.narrow_phase.time_of_impact(a, b, self.time, self.motion.dt)
        if not (time <= self.motion.dt and self.contacts.either_pushed(a, b)):
            return -1
        self.queue.add(a, b, time)
        return time

    def _queue_impact(self, contact: ContactRow) -> None:
        """Queues the next impact of a pair that is already in contact."""
        if contact.solid and contact.impacts < MOST_IMPACTS and not (contact.ignored or contact.skipped):
            dt = self.motion.dt
            slowest = slowest_impact(contact, dt)
            if contact.restitution == 0 and contact.moves_a and contact.moves_b:
                # Blows would ripple through a heap, so the solver stops these unless they would sink deep.
                slowest = max(slowest, (contact.a.thickness + contact.b.thickness) / (2 * dt))
            for point in range(contact.count):
                closing = closing_speed(contact, point)
                if closing > slowest:
                    time = self.time + max(separation_at(contact, point, self.time), 0.0) / closing
                    if time <= dt:
                        self.queue.add(contact.a, contact.b, time)

    def _begin(self, a: ShapeRow, b: ShapeRow, index: cython.int) -> None:
        """`index` is the row of a contact that has only been reported so far, or 0."""
        dt = self.motion.dt
        if not (self.events.both_alive(a, b) and (index or self.events.have_room(a, b))):
            return
        if a.body.island:
            self._wake(a.body)
        if b.body.island:
            self._wake(b.body)
        if not self.narrow_phase.near(a, b, self.time):
            # The meeting was foreseen without the spin, which has turned them clear for now.
            time = self.narrow_phase.time_of_impact(a, b, self.time, dt)
            if self.time < time <= dt:
                self.queue.add(a, b, time)
            return
        contact = self.tables.contacts[index] if index else self.contacts.add(a, b)
        self.contacts.make_solid(contact)
        self.contacts.solid.append(contact.index)
        self.contacts.renew(contact)
        self.narrow_phase.collide(contact, self.time, dt)
        contact.ignored = contact.vetoed or self.narrow_phase.passes_one_way(contact)
        if self.events.concerns_anyone(contact):
            self._announce(contact)
        if not self._bounce(contact):
            self._queue_impact(contact)

    def _announce_all(self, indices: list[Any]) -> None:
        index: cython.int
        heard = [index for index in indices if self.events.concerns_anyone(self.tables.contacts[index])]
        for index in self.contacts.sort(heard):
            self._announce(self.tables.contacts[index])

    def _announce(self, contact: ContactRow) -> None:
        """Runs `begin` and `pre_solve`, and follows what they do to the two velocities."""
        a, b = contact.body_a, contact.body_b
        follows_a, follows_b = self._show(a), self._show(b)
        self.events.begin(contact)
        self.events.pre_solve(contact)
        if follows_a and self.motion.adopt(a, self.time):
            self._look_again(a)
        if follows_b and self.motion.adopt(b, self.time):
            self._look_again(b)

    def _show(self, body: BodyRow) -> bool:
        """Lets listeners see its velocity. False if another contact's listener has written it already.

        Taking that up here would make the result depend on whether anyone listens to this contact.
        """
        if not (self.motion.heard and body.awake) or self.motion.written(body):
            return False
        if body.deflections:
            self.motion.show(body)
        return True

    def _wake(self, body: BodyRow) -> None:
        index: cython.int
        island: Island = self.islands.wake(body.island)
        for index in island.bodies:
            # It leaves the static set after the solve, so that searches find the same whichever set it is in.
            self.motion.start(self.tables.bodies[index])
        for index in island.contacts:
            contact = self.tables.contacts[index]
            self.contacts.renew(contact)
            self.narrow_phase.near(contact.a, contact.b, 0.0)
            self.narrow_phase.collide(contact, 0.0, self.motion.dt)
        self._announce_all(island.contacts)

    def _bounce(self, contact: ContactRow) -> bool:
        if contact.ignored or contact.skipped or not self.restitution.apply(contact, self.time):
            return False
        if contact.moves_a:
            self._look_again(contact.body_a)
        if contact.moves_b:
            self._look_again(contact.body_b)
        return True

    def _look_again(self, body: BodyRow) -> None:
        """Queues what a body will meet on its new course."""
        found: Indices
        edge = body.first_edge
        while edge:
            contact = self.tables.contacts[edge >> 1]
            self._queue_impact(contact)
            edge = contact.next[edge & 1]
        part = body.first_shape
        while part:
            shape = self.tables.shapes[part]
            self.box.ahead_of(shape, self.motion.dt)
            found = self.broad_phase.search_solid(shape, self.box)
            self.narrow_phase.sift_found(shape, found, self.time, self.motion.dt)
            for i in range(found.count):
                self._queue_meeting(shape, self.tables.shapes[found.items[i]])
            part = shape.next


def _too_many_meetings(entity: cython.longlong) -> Any:
    return EcsGameError(
        f"the bodies around entity {entity} are past the limit of {MOST_MEETINGS:,} possible "
        "impacts in a tick. Spread them out, or look for something that spawns without end."
    )
