# cython: infer_types=True
"""One impact between two bodies, worked out from their velocities at that instant."""

import cython

from ecsgame.features.physics.motion import Motion

if not cython.compiled:
    from ecsgame.features.physics.narrow_phase import separation_at
    from ecsgame.features.physics.rows import ContactRow

# An approach that the bodies' acceleration builds in this many ticks is settling, and does not bounce.
SETTLING_TICKS = 2.5
# Pixels a second.
SLOWEST = 0.001
# Pixels. A second point this near is struck with the first, so that a box which lands flat does not spin.
FLUSH = 0.02


def slowest_impact(contact: ContactRow, dt: float) -> float:
    """The slowest approach that is an impact. It rises for a pair that rattles within one tick."""
    pull = max(contact.body_a.pull, contact.body_b.pull)
    return max(pull * dt * SETTLING_TICKS, SLOWEST + contact.impacts * contact.impacts / 4.0)


class Restitution:
    """A pairwise impulse conserves momentum, and energy too when restitution is 1. The solver does not.

    The inverse mass and inertia of a side that is not pushed are 0.
    """

    def __init__(self, motion: Motion) -> None:
        self.motion = motion
        self.inverse_mass = self.inverse_inertia_a = self.inverse_inertia_b = 0.0
        # How fast a nears b, and the normal impulses at the two points.
        self.speed_x = self.speed_y = self.first = self.second = 0.0

    def apply(self, contact: ContactRow, time: float) -> bool:
        """Deflects the bodies if they meet hard enough, and says whether they did."""
        a, b = contact.body_a, contact.body_b
        self.speed_x = a.velocity_x - b.velocity_x + (a.acceleration_x - b.acceleration_x) * time
        self.speed_y = a.velocity_y - b.velocity_y + (a.acceleration_y - b.acceleration_y) * time
        first: cython.bint = True
        second: cython.bint = False
        if contact.count == 2:
            gap_first, gap_second = separation_at(contact, 0, time), separation_at(contact, 1, time)
            near = max(min(gap_first, gap_second), 0.0) + FLUSH
            first, second = gap_first <= near, gap_second <= near
        approach = max(
            self._approach(contact, 0) if first else 0.0, self._approach(contact, 1) if second else 0.0
        )
        if not approach > slowest_impact(contact, self.motion.dt):
            return False
        self.inverse_mass = a.inverse_mass * contact.moves_a + b.inverse_mass * contact.moves_b
        self.inverse_inertia_a = a.inverse_inertia * contact.moves_a
        self.inverse_inertia_b = b.inverse_inertia * contact.moves_b
        if first and second:
            self._stop_both(contact)
        else:
            self.first = approach / self._response(contact, 0, 0) if first else 0.0
            self.second = approach / self._response(contact, 1, 1) if second else 0.0
        self._deliver(contact, time)
        return True

    def _approach(self, contact: ContactRow, point: cython.int) -> float:
        turning = contact.body_a.spin * contact.lever_a[point] - contact.body_b.spin * contact.lever_b[point]
        return self.speed_x * contact.normal_x + self.speed_y * contact.normal_y + turning

    def _response(self, contact: ContactRow, first: cython.int, second: cython.int) -> float:
        """The speed that a unit impulse at one point gives to another."""
        return (
            self.inverse_mass
            + self.inverse_inertia_a * contact.lever_a[first] * contact.lever_a[second]
            + self.inverse_inertia_b * contact.lever_b[first] * contact.lever_b[second]
        )

    def _stop_both(self, contact: ContactRow) -> None:
        """Finds the impulses, neither of them a pull, after which neither point approaches."""
        first, second = self._approach(contact, 0), self._approach(contact, 1)
        own_first, own_second = self._response(contact, 0, 0), self._response(contact, 1, 1)
        shared = self._response(contact, 0, 1)
        determinant = own_first * own_second - shared * shared
        self.first = self.second = -1.0
        if determinant > 1e-9 * own_first * own_second:
            self.first = (first * own_second - second * shared) / determinant
            self.second = (second * own_first - first * shared) / determinant
        if not (self.first >= 0 and self.second >= 0):
            only_first: cython.bint = first > 0 and second * own_first <= first * shared
            self.first = first / own_first if only_first else 0.0
            self.second = 0.0 if only_first else max(second, 0.0) / own_second

    def _deliver(self, contact: ContactRow, time: float) -> None:
        a, b, normal_x, normal_y = contact.body_a, contact.body_b, contact.normal_x, contact.normal_y
        first, second = self.first * (1 + contact.restitution), self.second * (1 + contact.restitution)
        normal = first + second
        twist_a = first * contact.lever_a[0] + (second * contact.lever_a[1] if second else 0.0)
        twist_b = first * contact.lever_b[0] + (second * contact.lever_b[1] if second else 0.0)
        # Friction then takes away as much of the sliding as the normal impulse allows.
        lever_a, lever_b = contact.tangent_lever_a, contact.tangent_lever_b
        sliding = (
            self.speed_y * normal_x
            - self.speed_x * normal_y
            + (a.spin - self.inverse_inertia_a * twist_a) * lever_a
            - (b.spin + self.inverse_inertia_b * twist_b) * lever_b
            + contact.surface_speed
        )
        turning = self.inverse_inertia_a * lever_a * lever_a + self.inverse_inertia_b * lever_b * lever_b
        most = contact.friction * normal
        tangent = min(max(sliding / (self.inverse_mass + turning), -most), most)
        x, y = normal * normal_x - tangent * normal_y, normal * normal_y + tangent * normal_x
        if contact.moves_a:
            self.motion.apply_impulse(a, -x, -y, -(twist_a + tangent * lever_a), time)
        if contact.moves_b:
            self.motion.apply_impulse(b, x, y, twist_b + tangent * lever_b, time)
        contact.total_impulse += normal
        contact.impacts += 1
