"""Bounces two lone balls off each other, without the link that a lasting or a heard contact needs."""

from array import array
from typing import Any

import cython

from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.link import Link
from ecsgame.features.physics.proxy import Proxy

if not cython.compiled:
    from math import sqrt

    from ecsgame.features.physics.proxy import HAIRLINE
    from ecsgame.features.physics.strike import slowest_impact

# For one ball in one tick. One that rattles more than this needs links, and then the solver.
MOST_DEFLECTIONS = cython.declare(cython.int, 8)
# What is noted of each: the normal, the point, and the impulse.
FACTS = cython.declare(cython.Py_ssize_t, 5)


class Rebounds:
    """This tick's, which count as contacts until the next. `entities` and `facts` hold `count` of them."""

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.count = 0
        self.entities = array("q", [0]) * 2
        self.facts = array("d", [0.0]) * FACTS

    def suit(self, a: Proxy, b: Proxy) -> cython.bint:
        """Whether both are balls that touch nothing else, and are bouncy and push each other."""
        return (
            _is_lone_ball(a)
            and _is_lone_ball(b)
            and a.restitution + b.restitution > 0
            and a.pushed_by(b)
            and b.pushed_by(a)
        )

    def apply(self, a: Proxy, b: Proxy, time: float) -> cython.bint:
        """Deflects the two if they meet hard enough, as `Strike` would, and says whether they did."""
        x = b.x - a.x + (b.motion.shift_x - a.motion.shift_x) + (b.motion.travel_x - a.motion.travel_x) * time
        y = b.y - a.y + (b.motion.shift_y - a.motion.shift_y) + (b.motion.travel_y - a.motion.travel_y) * time
        apart = sqrt(x * x + y * y)
        if not apart > a.right + b.right - HAIRLINE:
            return False
        normal_x, normal_y = x / apart, y / apart
        pull_x = a.motion.acceleration_x - b.motion.acceleration_x
        pull_y = a.motion.acceleration_y - b.motion.acceleration_y
        x = a.motion.velocity_x - b.motion.velocity_x + pull_x * time
        y = a.motion.velocity_y - b.motion.velocity_y + pull_y * time
        approach = x * normal_x + y * normal_y
        if not approach > slowest_impact(max(a.motion.pull, b.motion.pull), self.bodies.dt, 0):
            return False
        restitution = max(a.restitution, b.restitution)
        if restitution * approach <= (pull_x * normal_x + pull_y * normal_y) * self.bodies.dt:
            return False  # they may be back together within the tick, and need holding apart
        yielding = a.motion.inverse_mass + b.motion.inverse_mass
        push = approach / yielding * (1 + restitution)
        # Friction then takes away as much of the sliding as the push allows.
        turn_a, turn_b = a.motion.inverse_inertia * a.right, b.motion.inverse_inertia * b.right
        grip = 0.0
        if a.friction * b.friction > 0:
            sliding = y * normal_x - x * normal_y + a.motion.spin * a.right + b.motion.spin * b.right
            most = sqrt(a.friction * b.friction) * push
            grip = min(max(sliding / (yielding + turn_a * a.right + turn_b * b.right), -most), most)
        x, y = push * normal_x - grip * normal_y, push * normal_y + grip * normal_x
        self.bodies.deflect(a, -x * a.motion.inverse_mass, -y * a.motion.inverse_mass, -turn_a * grip, time)
        self.bodies.deflect(b, x * b.motion.inverse_mass, y * b.motion.inverse_mass, -turn_b * grip, time)
        a.motion.leaving, b.motion.leaving = b.id, a.id
        x, y = a.x + a.motion.bend_x + normal_x * a.right, a.y + a.motion.bend_y + normal_y * a.right
        self.note(a.id, b.id, normal_x, normal_y, x, y, push)
        return True

    def note(
        self,
        a: cython.longlong,
        b: cython.longlong,
        normal_x: float,
        normal_y: float,
        x: float,
        y: float,
        impulse: float,
    ) -> cython.int:
        if 2 * self.count == len(self.entities):
            self.entities = array("q", bytes(self.entities) * 2)
            self.facts = array("d", bytes(self.facts) * 2)
        at: cython.Py_ssize_t = FACTS * self.count
        self.entities[2 * self.count], self.entities[2 * self.count + 1] = a, b
        self.facts[at], self.facts[at + 1] = normal_x, normal_y
        self.facts[at + 2], self.facts[at + 3], self.facts[at + 4] = x, y, impulse
        self.count += 1
        return 0

    def noted(self, entity: Any = None) -> list[Any]:
        """The arguments of each `note`, or of those about one entity."""
        i: cython.Py_ssize_t
        everyone: cython.bint = entity is None
        wanted: cython.longlong = 0 if everyone else entity
        noted = []
        for i in range(self.count):
            if everyone or self.entities[2 * i] == wanted or self.entities[2 * i + 1] == wanted:
                facts = [self.facts[FACTS * i + fact] for fact in range(FACTS)]
                noted.append([self.entities[2 * i], self.entities[2 * i + 1], *facts])
        return noted

    def links(self, proxies: dict[Any, Any], entity: Any) -> list[Link]:
        """The same as links that are in no chain, for those who ask what is touching."""
        link: Link
        links = []
        for a, b, normal_x, normal_y, x, y, impulse in self.noted(entity):
            if a in proxies and b in proxies:
                link = Link()
                link.reset(proxies[a], proxies[b])
                link.renew()
                link.pushes, link.count, link.impulse = True, 1, impulse
                link.normal_x, link.normal_y, link.point_x[0], link.point_y[0] = normal_x, normal_y, x, y
                links.append(link)
        return links


def _is_lone_ball(proxy: Proxy) -> cython.bint:
    return (
        proxy.round
        and proxy.right >= HAIRLINE
        and proxy.link is None
        and proxy.island is None
        and proxy.descends_from is None
        and not proxy.one_way
        and proxy.motion.deflections < MOST_DEFLECTIONS
    )
