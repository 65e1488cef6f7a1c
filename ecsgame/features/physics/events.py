# cython: infer_types=True
"""Tells listeners of the life of a contact: one begin, the solves, and exactly one separate."""

from typing import Any

import cython

from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.contact import Contact
from ecsgame.features.physics.contacts import Contacts
from ecsgame.features.physics.listeners import is_veto
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.features.physics.contact import contact_of
    from ecsgame.features.physics.limits import MOST_CONTACTS, too_crowded
    from ecsgame.features.physics.rows import ContactRow, ShapeRow


class Events:
    """`told` has the listeners that have heard each contact's begin, by its row.

    Two bodies with several shapes have one begin and one separate, however many contacts join them meanwhile.
    An exception waits in `failure` until the stage has finished, so that no contact is left half begun.
    """

    def __init__(self, world: Any, listeners: Any, contacts: Contacts, broad_phase: BroadPhase) -> None:
        self.world = world
        self.listeners = listeners
        self.contacts = contacts
        self.tables: Tables = contacts.tables
        self.broad_phase = broad_phase
        self.told: dict[int, Any] = {}
        self.audiences: Any = None
        self.failure: Any = None
        self.version = 0
        self.heard = self.called = False
        self.follow_listeners()

    def follow_listeners(self) -> None:
        """Call it as a stage starts. A listener that is added later waits for the next one."""
        audiences = self.listeners.sorted or self.listeners.audiences
        if audiences is not self.audiences:
            self.audiences, self.heard = audiences, len(audiences.in_order) > 0
            self.version += 1
        self.called = False

    def asked(self, a: ShapeRow, b: ShapeRow) -> bool:
        """Whether the masks or a listener ask for the pair to be reported."""
        return a.contact & b.contact != 0 or len(self._audience(a, b)) > 0

    def both_alive(self, a: ShapeRow, b: ShapeRow) -> bool:
        return not self.called or bool(self.world.alive(a.body.entity) and self.world.alive(b.body.entity))

    def have_room(self, a: ShapeRow, b: ShapeRow) -> bool:
        """Whether the two may have a contact. If not, the stage will end in an error."""
        if min(a.body.contact_count, b.body.contact_count) < MOST_CONTACTS:
            return True
        self.fail(too_crowded(a.body.entity, b.body.entity))
        return False

    def fail(self, error: Any) -> None:
        if self.failure is None:
            self.failure = error

    def concerns_anyone(self, contact: ContactRow) -> bool:
        """Whether a listener has heard of the contact or is due to."""
        if contact.version == self.version or contact.heard:
            return contact.heard
        if self.heard and self._audience(contact.a, contact.b):
            return True
        contact.version = self.version
        return False

    def begin(self, contact: ContactRow) -> None:
        """Tells the begin to listeners that have not heard it, and the separate to any that lost it."""
        index: cython.int
        if contact.version == self.version or not self.both_alive(contact.a, contact.b):
            return
        twin = self.contacts.twin_of(contact)
        before = self.told.get(twin or contact.index, ())
        contact.ignored |= twin != 0 and self.tables.contacts[twin].vetoed
        newcomers = audience = self._audience(contact.a, contact.b)
        if before:
            self._tell(contact, [it for it in before if it not in audience], "separate")
            newcomers = [it for it in audience if it not in before]
        vetoed: cython.bint = len(newcomers) > 0 and self._tell(contact, newcomers, "begin")
        self._note(contact, audience, vetoed)
        if twin:
            vetoed |= self.tables.contacts[twin].vetoed
            for index in self.contacts.of_body(contact.body_a):
                if self.tables.contacts[index].body_b is contact.body_b:
                    self._note(self.tables.contacts[index], audience, vetoed)

    def pre_solve(self, contact: ContactRow) -> None:
        if contact.heard and not contact.ignored:
            contact.skipped = self._tell(contact, self.told[contact.index], "pre_solve")

    def due_post_solve(self) -> list[int]:
        heard = []
        for i in range(self.contacts.solid.count if self.told else 0):
            contact = self.tables.contacts[self.contacts.solid.items[i]]
            if contact.heard and not (contact.ignored or contact.skipped):
                heard.append(contact.index)
        return self.contacts.sort(heard)

    def post_solve(self, indices: list[Any]) -> None:
        index: cython.int
        for index in indices:
            self._tell(self.tables.contacts[index], self.told[index], "post_solve")

    def end(self, contact: ContactRow, ended: list[Any]) -> None:
        """Ends a contact, and lists it in `ended` if `separate` has anyone to tell."""
        twin = self.contacts.twin_of(contact) if contact.heard else 0
        self.contacts.end(contact)
        if twin:
            del self.told[contact.index]
        elif contact.heard:
            ended.append(contact.index)

    def separate(self, ended: list[Any]) -> None:
        """No contact may have been added since they ended, as their rows may be free."""
        index: cython.int
        for index in self.contacts.sort(ended):
            self.tables.contacts[index].total_impulse = 0.0
            self._tell(self.tables.contacts[index], self.told.pop(index), "separate")

    def _note(self, contact: ContactRow, audience: Any, vetoed: bool) -> None:
        contact.version, contact.heard = self.version, len(audience) > 0
        contact.vetoed |= vetoed
        contact.ignored |= vetoed
        if contact.heard:
            self.told[contact.index] = audience
        else:
            self.told.pop(contact.index, None)

    def _audience(self, a: ShapeRow, b: ShapeRow) -> Any:
        if not (self.heard and a.group and b.group):
            return ()
        masks_match = a.contact & b.contact != 0
        return self.audiences.of(self.broad_phase.tags_of(a), self.broad_phase.tags_of(b), masks_match)

    def _tell(self, row: ContactRow, audience: Any, moment: str) -> bool:
        """Calls each listener, and says whether any returned False."""
        contact: Contact
        vetoed: cython.bint = False
        for listener, flipped in audience:
            callback = getattr(listener, moment)
            if callback is not None and not listener.cancelled:
                self.called, contact = True, contact_of(row, flipped)
                try:
                    answer = callback(contact)
                    vetoed |= answer is not None and is_veto(answer)
                except Exception as error:
                    error.add_note(
                        f"in a {moment} listener, for entities {row.body_a.entity} and {row.body_b.entity}"
                    )
                    self.fail(error)
                row.friction, row.restitution = contact._friction, contact._restitution
        return vetoed
