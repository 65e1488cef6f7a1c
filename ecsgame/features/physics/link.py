"""Two proxies that touch, from the contact's begin to its separate."""

from __future__ import annotations

from typing import Any

import cython

from ecsgame.features.physics.motion import Motion
from ecsgame.features.physics.proxy import Proxy
from ecsgame.geometry.manifold import Manifold

if not cython.compiled:
    from math import sqrt


class Link:
    """`a` has the lower id, and the normal points from it to `b`.

    Within a tick each point's separation is linear in the two motions: `separation` is its value before
    any motion, and a `lever` is how much a radian of turn adds to it. `rub` is the same along the surface.
    `push` and `grip` are the impulses of the last sub-step, from which the next tick starts.

    `ignored` lasts until the pair separates and `skipped` for a tick. `audience` has heard the begin.

    Each party's links form a chain, through the `older` and `newer` of that party's side.
    """

    def __init__(self) -> None:
        self.feature = [0, 0]
        self.point_x = [0.0, 0.0]
        self.point_y = [0.0, 0.0]
        self.separation = [0.0, 0.0]
        self.lever_a = [0.0, 0.0]
        self.lever_b = [0.0, 0.0]
        self.push = [0.0, 0.0]
        self.older_a: Link | None = None
        self.older_b: Link | None = None
        self.newer_a: Link | None = None
        self.newer_b: Link | None = None

    def reset(self, a: Proxy, b: Proxy) -> cython.int:
        self.a, self.b = a, b
        self.pushes = self.ignored = self.ended = self.skipped = self.moves_a = self.moves_b = False
        self.count = self.strikes = 0
        self.normal_x = self.normal_y = self.rub_a = self.rub_b = self.grip = self.impulse = 0.0
        self.friction = self.restitution = self.push[0] = self.push[1] = 0.0
        self.audience: tuple[Any, ...] = ()
        self.version = self.seen_at = -1
        return 0

    @property
    def entities(self) -> tuple[int, int]:
        return (self.a.entity, self.b.entity)

    def older(self, party: Proxy) -> Link | None:
        return self.older_a if party is self.a else self.older_b

    def attach(self, party: Proxy) -> cython.int:
        self._chain(party, self, party.link)
        party.link = self
        party.link_count += 1
        return 0

    def detach(self, party: Proxy) -> cython.int:
        if party is self.a:
            self._chain(party, self.newer_a, self.older_a)
            self.newer_a = self.older_a = None
        else:
            self._chain(party, self.newer_b, self.older_b)
            self.newer_b = self.older_b = None
        party.link_count -= 1
        return 0

    def _chain(self, party: Proxy, newer: Link | None, older: Link | None) -> cython.int:
        if newer is None:
            party.link = older
        elif newer.a is party:
            newer.older_a = older
        else:
            newer.older_b = older
        if older is not None and older.a is party:
            older.newer_a = newer
        elif older is not None:
            older.newer_b = newer
        return 0

    def mark(self, manifold: Manifold, x: float, y: float) -> None:
        """Takes the normal and the points of a manifold whose origin is (x, y)."""
        i: cython.int
        self.count, self.normal_x, self.normal_y = manifold.count, manifold.normal_x, manifold.normal_y
        for i in range(manifold.count):
            self.point_x[i] = x + manifold.x[i]
            self.point_y[i] = y + manifold.y[i]

    def fit(self, manifold: Manifold, time: float) -> None:
        """Takes a manifold made `time` into the tick, keeping the impulses of points that are known."""
        i: cython.int
        a: Motion = self.a.motion
        b: Motion = self.b.motion
        known: cython.int = self.count
        first, first_push, second, second_push = self.feature[0], self.push[0], self.feature[1], self.push[1]
        self.mark(manifold, self.a.x, self.a.y)
        a_x, a_y = a.arm_x + a.shift_x + a.travel_x * time, a.arm_y + a.shift_y + a.travel_y * time
        b_x = self.b.x - self.a.x + b.arm_x + b.shift_x + b.travel_x * time
        b_y = self.b.y - self.a.y + b.arm_y + b.shift_y + b.travel_y * time
        self.push[1] = self.rub_a = self.rub_b = 0.0
        for i in range(manifold.count):
            x, y, feature = manifold.x[i], manifold.y[i], manifold.feature[i]
            # A ball is pushed through its centre, where rounding would leave it a trace of spin.
            self.lever_a[i] = 0.0 if self.a.round else (x - a_x) * self.normal_y - (y - a_y) * self.normal_x
            self.lever_b[i] = 0.0 if self.b.round else (x - b_x) * self.normal_y - (y - b_y) * self.normal_x
            self.rub_a += ((x - a_x) * self.normal_x + (y - a_y) * self.normal_y) / manifold.count
            self.rub_b += ((x - b_x) * self.normal_x + (y - b_y) * self.normal_y) / manifold.count
            self.separation[i] = 0.0
            self.separation[i] = manifold.separation[i] - self.separation_at(i, time)
            self.feature[i] = feature
            if known == 2 and feature == second:
                self.push[i] = second_push
            else:
                self.push[i] = (
                    first_push if known and (feature == first or known == manifold.count == 1) else 0.0
                )

    def renew(self) -> cython.int:
        """Forgets what listeners decided for the last tick."""
        self.moves_a, self.moves_b = self.a.pushed_by(self.b), self.b.pushed_by(self.a)
        self.friction = sqrt(self.a.friction * self.b.friction)
        self.restitution = max(self.a.restitution, self.b.restitution)
        self.skipped = False
        self.impulse = 0.0
        self.strikes = 0
        return 0

    def solid(self) -> cython.bint:
        return self.pushes and not (self.ignored or self.skipped or self.ended)

    def separation_at(self, point: cython.int, time: float) -> float:
        return (
            self.separation[point]
            + (self.b.motion.shift_x - self.a.motion.shift_x) * self.normal_x
            + (self.b.motion.shift_y - self.a.motion.shift_y) * self.normal_y
            + (self.b.motion.turn * self.lever_b[point] - self.a.motion.turn * self.lever_a[point])
            - self.closing(point) * time
        )

    def closing(self, point: cython.int) -> float:
        """Pixels a second by which the separation shrinks, averaged over the tick."""
        return (
            (self.a.motion.travel_x - self.b.motion.travel_x) * self.normal_x
            + (self.a.motion.travel_y - self.b.motion.travel_y) * self.normal_y
            + (self.a.motion.spin * self.lever_a[point] - self.b.motion.spin * self.lever_b[point])
        )

    def save(self) -> list[Any]:
        """What cannot be worked out again from the components."""
        points = [
            [self.point_x[i], self.point_y[i], self.feature[i], self.push[i]] for i in range(self.count)
        ]
        return [
            bool(self.pushes),
            bool(self.ignored),
            self.normal_x,
            self.normal_y,
            self.grip,
            self.impulse,
            points,
        ]

    def load(self, state: Any) -> None:
        i: cython.int
        self.pushes, self.ignored, self.normal_x, self.normal_y, self.grip, self.impulse, points = state
        self.count = min(len(points), 2)
        for i in range(self.count):
            self.point_x[i], self.point_y[i], self.feature[i], self.push[i] = points[i]


def links_of(proxy: Proxy) -> list[Link]:
    links = []
    link: Link | None = proxy.link
    while link is not None:
        links.append(link)
        link = link.older(proxy)
    return links
