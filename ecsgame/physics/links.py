"""The life of a contact: one begin, the solves, and exactly one separate."""

from operator import attrgetter
from typing import Any

import cython

from ecsgame.physics.contact import Contact
from ecsgame.physics.link import Link
from ecsgame.physics.listeners import Listeners
from ecsgame.physics.proxy import ABSENT, Proxy

BY_ENTITIES = attrgetter("entities")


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
        self.spare_links: list[Link] = []
        self.spare_lists: list[list[Link]] = []
        self.failure: Exception | None = None
        self.calls = 0
        self.follow_listeners()

    def follow_listeners(self) -> cython.int:
        """Call it as a stage starts."""
        self.version = self.listeners.version
        self.heard = bool(self.listeners.in_order)
        self.calls = 0
        return 0

    def find(self, a: Proxy, b: Proxy) -> Link | None:
        link: Link
        if a.links is None or b.links is None:
            return None
        shorter: list[Link] = a.links if len(a.links) <= len(b.links) else b.links
        for link in shorter:
            if (link.a is a and link.b is b) or (link.a is b and link.b is a):
                return link
        return None

    def join(self, a: Proxy, b: Proxy) -> Link:
        link: Link = self.spare_links.pop() if self.spare_links else Link()
        link.reset(a, b)
        if a.links is None:
            a.links = self.spare_lists.pop() if self.spare_lists else []
        if b.links is None:
            b.links = self.spare_lists.pop() if self.spare_lists else []
        link.slot_a, link.slot_b = len(a.links), len(b.links)
        a.links.append(link)
        b.links.append(link)
        return link

    def asked(self, a: Proxy, b: Proxy) -> cython.bint:
        """Whether the masks or a listener ask for the pair to be reported."""
        return a.contact & b.contact != 0 or len(self._audience(a, b)) > 0

    def both_alive(self, a: Proxy, b: Proxy) -> cython.bint:
        return self.calls == 0 or bool(self.world.alive(a.entity) and self.world.alive(b.entity))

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
                self._unlist(link.a, link.slot_a)
                self._unlist(link.b, link.slot_b)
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
        self.spare_links += links
        return 0

    def _audience(self, a: Proxy, b: Proxy) -> tuple[Any, ...]:
        if not self.heard:
            return ()
        return self.listeners.audience(a.tags, b.tags, a.contact & b.contact != 0)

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
                    vetoed |= callback(contact) is False
                except Exception as error:
                    error.add_note(
                        f"in a {moment} listener, for entities {link.a.entity} and {link.b.entity}"
                    )
                    self.failure = self.failure or error
                contact._link = None
        return vetoed

    def _unlist(self, proxy: Proxy, slot: cython.Py_ssize_t) -> cython.int:
        assert proxy.links is not None
        last: Link = proxy.links.pop()
        if not proxy.links:
            self.spare_lists.append(proxy.links)
            proxy.links = None
        elif slot < len(proxy.links):
            proxy.links[slot] = last
            if last.a is proxy:
                last.slot_a = slot
            else:
                last.slot_b = slot
        return 0
