# cython: infer_types=True
"""The physics stage: everything that happens to bodies in one tick, in order."""

from typing import Any

import cython

from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.contacts import Contacts
from ecsgame.features.physics.continuous import Continuous
from ecsgame.features.physics.events import Events
from ecsgame.features.physics.impacts import Impacts
from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.islands import Islands
from ecsgame.features.physics.motion import Motion
from ecsgame.features.physics.narrow_phase import NarrowPhase
from ecsgame.features.physics.solver import Solver
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.features.physics.cache import fetch_bodies, fetch_contacts_and_shapes


class PhysicsStep:
    def __init__(self, motion: Motion, events: Events, islands: Islands) -> None:
        self.motion = motion
        self.events = events
        self.islands = islands
        self.tables: Tables = motion.tables
        self.bodies: Bodies = motion.bodies
        self.contacts: Contacts = events.contacts
        self.narrow_phase = NarrowPhase(self.tables)
        self.impacts = Impacts(motion, events, islands)
        self.solver = Solver(self.contacts)
        self.continuous = Continuous(motion.broad_phase, self.contacts)
        # What would wake a sleeper if it changed, besides its components.
        self.conditions: Any = None
        self.greeted_version = 0

    def run(self, dt: float, gravity: Any, may_sleep: bool) -> None:
        """The tables must have been synced with the world."""
        self._set_conditions(dt, gravity, may_sleep)
        self._start_bodies()
        self._update_contacts(dt)
        try:
            self.impacts.queue_new_pairs()
            self.impacts.resolve()
        finally:
            self.islands.activate_woken()
        self.solver.solve(dt, self.events.failure is not None)
        self._finish_bodies(dt)
        solved = self.events.due_post_solve()
        if may_sleep:
            self.islands.put_to_sleep()
        self.events.post_solve(solved)
        self._begin_sleeping_contacts()

    def sync(self) -> None:
        """Brings the tables up to date with the world and its listeners. Each stage starts with this."""
        self.bodies.follow_entities()
        self.end_contacts_of_removed()
        self.follow_listeners()
        self.bodies.read_changes()
        while self.bodies.departed:
            self.end_contacts_of_removed()
            self.bodies.read_changes()

    def follow_listeners(self) -> None:
        self.events.follow_listeners()
        tag_pairs = self.events.audiences.tag_pairs
        if tag_pairs is not self.bodies.broad_phase.tag_pairs:
            if tag_pairs == self.bodies.broad_phase.tag_pairs:
                self.bodies.broad_phase.tag_pairs = tag_pairs
            else:
                self.bodies.watch(tag_pairs)

    def end_contacts_of_removed(self) -> None:
        """Also ends their joints, wakes what they held up, and frees their rows."""
        index: cython.int
        while self.bodies.departed:
            departed, self.bodies.departed = self.bodies.departed, []
            if self.islands.asleep:
                self.islands.wake_around(departed)
                self.islands.activate_woken()
            ended: list[int] = []
            for index in departed:
                body = self.tables.bodies[index]
                self.contacts.joints.remove_all_of(body)
                while body.first_edge:
                    contact = self.tables.contacts[body.first_edge >> 1]
                    self.events.end(contact, ended)
                    if not contact.solid:
                        self.contacts.release(contact)
            self.events.separate(ended)
            for index in departed:
                self.bodies.release(self.tables.bodies[index])
            self.bodies.follow_entities()

    def _set_conditions(self, dt: float, gravity: Any, may_sleep: bool) -> None:
        motion: Motion = self.motion
        motion.dt, motion.may_sleep, motion.heard = dt, may_sleep, self.events.heard
        motion.gravity_x, motion.gravity_y = gravity
        motion.any_asleep = len(self.islands.asleep) > 0
        if (gravity, may_sleep) != self.conditions:
            self.conditions = (gravity, may_sleep)
            self.islands.activate_sleepers()

    def _start_bodies(self) -> None:
        """Sets each body on its path. Sleepers that have been disturbed wake first."""
        index: cython.int
        self.motion.alarms = self.contacts.joints.take_changed()
        self.motion.start_all()
        if self.motion.driven:
            self.motion.drive_all()
        if self.motion.alarms:
            self.islands.wake_around(self.motion.alarms)
            woken = self.islands.woken
            self.islands.activate_woken()
            for index in woken:
                self.motion.start(self.tables.bodies[index])
            if woken:
                self.motion.cover_all()

    def _update_contacts(self, dt: float) -> None:
        """Ends the contacts that have come apart, and gives the others this tick's points."""
        solid: Indices = self.contacts.solid
        ended: list[int] = []
        kept: cython.int = 0
        for i in range(solid.count):
            fetch_contacts_and_shapes(self.tables, solid, i)
            contact = self.tables.contacts[solid.items[i]]
            if contact.ended:
                self.contacts.release(contact)
                continue
            if not self.narrow_phase.update(contact, dt):
                self.events.end(contact, ended)
                self.contacts.release(contact)
                continue
            self.contacts.renew(contact)
            if contact.moves_a or contact.moves_b:
                solid.items[kept] = contact.index
                kept += 1
            else:
                # The contacts stage ends it if nobody asks for it to be reported.
                self.contacts.make_overlap(contact)
                contact.version = -1
        solid.count = kept
        self.events.separate(ended)

    def _finish_bodies(self, dt: float) -> None:
        """Writes where each dynamic body ends the tick to its components."""
        # Backward, since the last to have been started are still in the cache.
        for i in range(self.motion.awake.count - 1, -1, -1):
            fetch_bodies(self.tables, self.motion.awake, i, -1, 3)
            body = self.tables.bodies[self.motion.awake.items[i]]
            if body.solver_index:
                self.solver.bodies.store(body)
            else:
                self.motion.coast(body)
            if body.solid_count:
                self.continuous.clamp(body, dt)
            self.motion.finish(body)

    def _begin_sleeping_contacts(self) -> None:
        """Tells new listeners of the contacts that sleep, without waking them."""
        index: cython.int
        if self.greeted_version != self.events.version or self.bodies.regrouped_sleepers:
            self.greeted_version, self.bodies.regrouped_sleepers = self.events.version, False
            sleeping = self.islands.sleeping_contacts()
            due = [it for it in sleeping if self.events.concerns_anyone(self.tables.contacts[it])]
            for index in self.contacts.sort(due):
                self.events.begin(self.tables.contacts[index])
