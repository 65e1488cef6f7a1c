"""The life of a contact: one begin, the solves, and exactly one separate."""

from operator import attrgetter
from typing import Any

import cython

from ecsgame.errors import EcsGameError
from ecsgame.features.physics.contact import Contact
from ecsgame.features.physics.link import Link
from ecsgame.features.physics.listeners import Listeners, is_veto
from ecsgame.features.physics.proxy import ABSENT, Proxy

BY_ENTITIES = attrgetter("entities")
# For each of two proxies. Finding their link walks the shorter chain, so a heap of them stalls the game.
MOST_CONTACTS = 500
LONG_CHAIN = cython.declare(cython.int, 8)


class Links:
    """`pushing` holds the links that are solved and awake, and `reported` those that are only reported.

    Both may hold ended links until their stage next goes through them. A listener's exception waits in
    `failure` until the stage has finished, so that no contact is left half begun.
    """

    def __init__(self, world: Any, listeners: Listeners) -> None:
        self.world = world
        self.listeners = listeners
        self.pushing: list[Link] = []
        self.reported: list[Link] = []
        # Reused, since making hundreds a tick would keep setting off the garbage collector.
        self.spare: list[Link] = []
        self.failure: Exception | None = None
        self.calls = 0
        self.follow_listeners()

    def follow_listeners(self) -> cython.int:
        """Call it as a stage starts. A listener that is added later waits for the next one."""
        self.version, self.audiences = self.listeners.version, self.listeners.audiences
        self.heard = bool(self.listeners.in_order)
        self.calls = 0
        return 0

    def find(self, a: Proxy, b: Proxy) -> Link | None:
        if a.link_count > b.link_count:
            a, b = b, a
        # A new heap is joined in order of id, so this spares it from walking ever longer chains.
        if a.link_count > LONG_CHAIN and b.id > a.highest_partner:
            return None
        link: Link | None = a.link
        while link is not None and link.a is not b and link.b is not b:
            link = link.older_a if link.a is a else link.older_b
        return link

    def have_room(self, a: Proxy, b: Proxy) -> cython.bint:
        """Whether the two may be joined. If not, the stage will end in an error."""
        if min(a.link_count, b.link_count) < MOST_CONTACTS:
            return True
        self.failure = self.failure or EcsGameError(
            f"entities {a.entity} and {b.entity} are past the limit of {MOST_CONTACTS} colliders in one "
            "place. Spread them out, or look for something that spawns without end."
        )
        return False

    def worth_solving(self) -> list[Any]:
        """The links that push, but for a heap that is being refused. Solving that would take gigabytes."""
        link: Link
        if self.failure is None:
            return self.pushing
        kept = []
        for link in self.pushing:
            if min(link.a.link_count, link.b.link_count) < MOST_CONTACTS:
                kept.append(link)
        return kept

    def join(self, a: Proxy, b: Proxy) -> Link:
        link: Link = self.spare.pop() if self.spare else Link()
        link.reset(a, b)
        link.attach(a)
        link.attach(b)
        a.highest_partner, b.highest_partner = max(a.highest_partner, b.id), max(b.highest_partner, a.id)
        return link

    def asked(self, a: Proxy, b: Proxy) -> cython.bint:
        """Whether the masks or a listener ask for the pair to be reported."""
        return a.contact & b.contact != 0 or len(self._audience(a, b)) > 0

    def unheard(self, a: Proxy, b: Proxy) -> cython.bint:
        """Whether the two are alive, and could touch without any listener being told."""
        return not self.heard or (self.both_alive(a, b) and len(self._audience(a, b)) == 0)

    def both_alive(self, a: Proxy, b: Proxy) -> cython.bint:
        return self.calls == 0 or bool(self.world.alive(a.entity) and self.world.alive(b.entity))

    def needs_announcing(self, link: Link) -> cython.bint:
        """Whether a listener has heard of the link or is due to.

        Being out of date is not enough. Every restored link is, and announcing one also takes up what other
        listeners have written to its bodies.
        """
        if link.version == self.version:
            return len(link.audience) > 0
        for listener, _ in link.audience:
            if not listener.cancelled:
                return True
        if self._audience(link.a, link.b):
            return True
        link.audience, link.version = (), self.version
        return False

    def greet(self, link: Link) -> cython.int:
        """Tells the begin to listeners that have not heard it, and the separate to any that lost it."""
        if link.version == self.version or not self.both_alive(link.a, link.b):
            return 0
        before, link.version = link.audience, self.version
        link.audience = newcomers = self._audience(link.a, link.b)
        if before:
            self._tell(link, tuple([it for it in before if it not in link.audience]), "separate")
            newcomers = tuple([it for it in link.audience if it not in before])
        if newcomers and self._tell(link, newcomers, "begin"):
            link.ignored = True
        return 0

    def before_solving(self, link: Link) -> cython.int:
        self.greet(link)
        if link.audience and not link.ignored:
            link.skipped = self._tell(link, link.audience, "pre_solve")
        return 0

    def after_solving(self, link: Link) -> cython.int:
        if link.solid():
            self._tell(link, link.audience, "post_solve")
        return 0

    def close(self, links: list[Any]) -> cython.int:
        link: Link
        told = []
        for link in links:
            if not link.ended:
                link.ended = True
                link.detach(link.a)
                link.detach(link.b)
                if link.audience and self.listeners.hear_separate:
                    told.append(link)
        told.sort(key=BY_ENTITIES)
        for link in told:
            link.impulse = 0.0
            self._tell(link, link.audience, "separate")
        return 0

    def discard(self, links: list[Any]) -> cython.int:
        """Closes links that no stage lists any longer, and keeps them for other pairs."""
        link: Link
        self.close(links)
        for link in links:
            link.reset(ABSENT, ABSENT)
        self.spare += links
        return 0

    def _audience(self, a: Proxy, b: Proxy) -> tuple[Any, ...]:
        if not self.heard or a.group is None or b.group is None:
            return ()
        return self.audiences.of(a.group.tags, b.group.tags, a.contact & b.contact != 0)

    def _tell(self, link: Link, audience: tuple[Any, ...], moment: str) -> cython.bint:
        """Calls each listener, and says whether any returned False."""
        vetoed: cython.bint = False
        for listener, flipped in audience:
            callback = getattr(listener, moment)
            if callback is not None and not listener.cancelled:
                self.calls += 1
                contact: Contact = Contact(link, flipped)
                contact._link = link
                try:
                    answer = callback(contact)
                    vetoed |= answer is not None and is_veto(answer)
                except Exception as error:
                    error.add_note(
                        f"in a {moment} listener, for entities {link.a.entity} and {link.b.entity}"
                    )
                    self.failure = self.failure or error
                contact._link = None
        return vetoed
