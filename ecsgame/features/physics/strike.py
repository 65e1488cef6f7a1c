"""One impact between two bodies, worked out from their velocities at that instant."""

import cython

from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.link import Link
from ecsgame.features.physics.motion import Motion

# An approach that the bodies' acceleration builds in this many ticks is settling, and does not bounce.
SETTLING_TICKS = 2.5
# Pixels a second.
SLOWEST = 0.001
# Pixels. A second point this near is struck with the first, so that a box which lands flat does not spin.
FLUSH = 0.02


def slowest_impact(pull: float, dt: float, strikes: cython.int) -> float:
    """The slowest approach that is an impact. It rises for a pair that rattles within one tick."""
    return max(pull * dt * SETTLING_TICKS, SLOWEST + strikes * strikes / 4.0)


class Strike:
    """A pairwise impulse conserves momentum, and energy too when restitution is 1. The solver does not."""

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.mass_a = self.mass_b = self.inertia_a = self.inertia_b = self.speed_x = self.speed_y = 0.0
        self.push = [0.0, 0.0]

    def threshold(self, link: Link) -> float:
        return slowest_impact(max(link.a.motion.pull, link.b.motion.pull), self.bodies.dt, link.strikes)

    def apply(self, link: Link, time: float) -> cython.bint:
        """Deflects the bodies if they meet hard enough, and says whether they did."""
        a: Motion = link.a.motion
        b: Motion = link.b.motion
        self.speed_x = a.velocity_x - b.velocity_x + (a.acceleration_x - b.acceleration_x) * time
        self.speed_y = a.velocity_y - b.velocity_y + (a.acceleration_y - b.acceleration_y) * time
        first: cython.bint = True
        second: cython.bint = False
        if link.count == 2:
            gap_first, gap_second = link.separation_at(0, time), link.separation_at(1, time)
            near = max(min(gap_first, gap_second), 0.0) + FLUSH
            first, second = gap_first <= near, gap_second <= near
        approach = max(self._approach(link, 0) if first else 0.0, self._approach(link, 1) if second else 0.0)
        if not approach > self.threshold(link):
            return False
        # Masses and inertias here are inverses, and nothing for a side that is not pushed.
        self.mass_a, self.inertia_a = (a.inverse_mass, a.inverse_inertia) if link.moves_a else (0.0, 0.0)
        self.mass_b, self.inertia_b = (b.inverse_mass, b.inverse_inertia) if link.moves_b else (0.0, 0.0)
        if first and second:
            self._stop_both(link)
        else:
            self.push[0] = approach / self._response(link, 0, 0) if first else 0.0
            self.push[1] = approach / self._response(link, 1, 1) if second else 0.0
        self._deliver(link, time)
        return True

    def _approach(self, link: Link, point: cython.int) -> float:
        turning = link.a.motion.spin * link.lever_a[point] - link.b.motion.spin * link.lever_b[point]
        return self.speed_x * link.normal_x + self.speed_y * link.normal_y + turning

    def _response(self, link: Link, first: cython.int, second: cython.int) -> float:
        """The speed that a unit impulse at one point gives to another."""
        return (
            self.mass_a
            + self.mass_b
            + self.inertia_a * link.lever_a[first] * link.lever_a[second]
            + self.inertia_b * link.lever_b[first] * link.lever_b[second]
        )

    def _stop_both(self, link: Link) -> None:
        """Finds the pushes, neither of them a pull, after which neither point approaches."""
        first, second = self._approach(link, 0), self._approach(link, 1)
        own_first, own_second = self._response(link, 0, 0), self._response(link, 1, 1)
        shared = self._response(link, 0, 1)
        determinant = own_first * own_second - shared * shared
        if determinant > 1e-9 * own_first * own_second:
            self.push[0] = (first * own_second - second * shared) / determinant
            self.push[1] = (second * own_first - first * shared) / determinant
            if self.push[0] >= 0 and self.push[1] >= 0:
                return
        only_first: cython.bint = first > 0 and second * own_first <= first * shared
        self.push[0] = first / own_first if only_first else 0.0
        self.push[1] = 0.0 if only_first else max(second, 0.0) / own_second

    def _deliver(self, link: Link, time: float) -> cython.int:
        first, second = self.push[0] * (1 + link.restitution), self.push[1] * (1 + link.restitution)
        push = first + second
        twist_a = first * link.lever_a[0] + (second * link.lever_a[1] if second else 0.0)
        twist_b = first * link.lever_b[0] + (second * link.lever_b[1] if second else 0.0)
        # Friction then takes away as much of the sliding as the push allows.
        sliding = (
            self.speed_y * link.normal_x
            - self.speed_x * link.normal_y
            + (link.a.motion.spin - self.inertia_a * twist_a) * link.rub_a
            - (link.b.motion.spin + self.inertia_b * twist_b) * link.rub_b
        )
        turning = self.inertia_a * link.rub_a * link.rub_a + self.inertia_b * link.rub_b * link.rub_b
        most = link.friction * push
        grip = min(max(sliding / (self.mass_a + self.mass_b + turning), -most), most)
        x, y = push * link.normal_x - grip * link.normal_y, push * link.normal_y + grip * link.normal_x
        if link.moves_a:
            spin = -self.inertia_a * (twist_a + grip * link.rub_a)
            self.bodies.deflect(link.a, -x * self.mass_a, -y * self.mass_a, spin, time)
        if link.moves_b:
            spin = self.inertia_b * (twist_b + grip * link.rub_b)
            self.bodies.deflect(link.b, x * self.mass_b, y * self.mass_b, spin, time)
        link.impulse += push
        link.strikes += 1
        return 0
