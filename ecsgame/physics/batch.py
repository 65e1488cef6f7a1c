"""Contacts that share no body, laid out in lanes so that the compiler can solve several at once."""

from typing import Any

import cython

from ecsgame.physics.link import Link
from ecsgame.physics.slots import Slots

# The length of the arrays in batch.pxd.
LANES = 16
# Pixels a second. Bodies that overlap are eased apart, not shot apart.
FASTEST_PUSH_OUT = 150.0


class Batch:
    """Each array has a lane for each link, and those of the points have two rows.

    `mass_a` to `inertia_b` are inverses. `a_x` to `b_spin` hold the two bodies' speeds while they are worked
    on. A missing second point has no `mass`, so it never pushes.
    """

    def __init__(self) -> None:
        self.clear()
        if not cython.compiled:
            self.slot_a, self.slot_b = [0] * LANES, [0] * LANES
            self.mass_a, self.inertia_a, self.mass_b, self.inertia_b = _rows(4)
            self.normal_x, self.normal_y, self.stiffness, self.softness, self.total = _rows(5)
            self.rub_a, self.rub_b, self.rub_mass, self.friction, self.grip = _rows(5)
            self.a_x, self.a_y, self.a_spin, self.b_x, self.b_y, self.b_spin = _rows(6)
            self.base, self.separation, self.mass, self.push = _rows(2), _rows(2), _rows(2), _rows(2)
            self.lever_a, self.lever_b = _rows(2), _rows(2)

    def clear(self) -> cython.int:
        self.links: list[Any] = []
        self.count = 0
        self.points = 1
        return 0

    def add(self, link: Link, stiffness: float, softness: float) -> cython.int:
        point: cython.int
        lane: cython.int = self.count
        self.count += 1
        self.points = max(self.points, link.count)
        self.links.append(link)
        self.slot_a[lane], self.slot_b[lane] = 3 * link.a.motion.slot, 3 * link.b.motion.slot
        self.mass_a[lane] = mass_a = link.a.motion.inverse_mass if link.moves_a else 0.0
        self.mass_b[lane] = mass_b = link.b.motion.inverse_mass if link.moves_b else 0.0
        self.inertia_a[lane] = inertia_a = link.a.motion.inverse_inertia if link.moves_a else 0.0
        self.inertia_b[lane] = inertia_b = link.b.motion.inverse_inertia if link.moves_b else 0.0
        self.normal_x[lane], self.normal_y[lane] = link.normal_x, link.normal_y
        self.stiffness[lane], self.softness[lane], self.total[lane] = stiffness, softness, 0.0
        self.rub_a[lane], self.rub_b[lane] = link.rub_a, link.rub_b
        self.friction[lane], self.grip[lane] = link.friction, link.grip
        turning = inertia_a * link.rub_a * link.rub_a + inertia_b * link.rub_b * link.rub_b
        self.rub_mass[lane] = 1 / (mass_a + mass_b + turning)
        for point in range(2):
            real: cython.bint = point < link.count
            self.lever_a[point][lane] = lever_a = link.lever_a[point] if real else 0.0
            self.lever_b[point][lane] = lever_b = link.lever_b[point] if real else 0.0
            self.base[point][lane] = link.separation[point] if real else 0.0
            self.push[point][lane] = link.push[point] if real else 0.0
            turning = inertia_a * lever_a * lever_a + inertia_b * lever_b * lever_b
            self.mass[point][lane] = 1 / (mass_a + mass_b + turning) if real else 0.0
        return 0

    def warm_start(self, slots: Slots) -> None:
        """Repeats the last sub-step's impulses, which a resting stack needs again almost unchanged."""
        lane: cython.Py_ssize_t
        self._gather(slots)
        for lane in range(self.count):
            first, second, grip = self.push[0][lane], self.push[1][lane], self.grip[lane]
            self._apply(
                lane,
                (first + second) * self.normal_x[lane] - grip * self.normal_y[lane],
                (first + second) * self.normal_y[lane] + grip * self.normal_x[lane],
                first * self.lever_a[0][lane] + second * self.lever_a[1][lane] + grip * self.rub_a[lane],
                first * self.lever_b[0][lane] + second * self.lever_b[1][lane] + grip * self.rub_b[lane],
            )
        self._scatter(slots)

    def solve(self, slots: Slots, rate: float) -> None:
        """Pushes overlaps apart as a damped spring would. `rate` is sub-steps a second."""
        self._gather(slots)
        self._hold_apart(0, rate, 1.0)
        if self.points == 2:
            self._hold_apart(1, rate, 1.0)
        self._rub()
        self._scatter(slots)

    def relax(self, slots: Slots, rate: float) -> None:
        """Takes back the speed that the springs gave, so that an overlap adds no energy."""
        lane: cython.Py_ssize_t
        self.measure(slots)
        self._gather(slots)
        self._hold_apart(0, rate, 0.0)
        if self.points == 2:
            self._hold_apart(1, rate, 0.0)
        self._rub()
        self._scatter(slots)
        for lane in range(self.count):
            self.total[lane] += self.push[0][lane] + self.push[1][lane]

    def measure(self, slots: Slots) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            a: cython.Py_ssize_t = self.slot_a[lane]
            b: cython.Py_ssize_t = self.slot_b[lane]
            apart = (slots.moves[b] - slots.moves[a]) * self.normal_x[lane]
            apart += (slots.moves[b + 1] - slots.moves[a + 1]) * self.normal_y[lane]
            turn_a, turn_b = slots.moves[a + 2], slots.moves[b + 2]
            first = turn_b * self.lever_b[0][lane] - turn_a * self.lever_a[0][lane]
            second = turn_b * self.lever_b[1][lane] - turn_a * self.lever_a[1][lane]
            self.separation[0][lane] = self.base[0][lane] + apart + first
            self.separation[1][lane] = self.base[1][lane] + apart + second

    def store(self) -> cython.int:
        lane: cython.Py_ssize_t
        link: Link
        for lane in range(self.count):
            link = self.links[lane]
            link.push[0], link.push[1], link.grip = self.push[0][lane], self.push[1][lane], self.grip[lane]
            link.impulse += self.total[lane]
        return self.clear()

    def _gather(self, slots: Slots) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            a: cython.Py_ssize_t = self.slot_a[lane]
            b: cython.Py_ssize_t = self.slot_b[lane]
            self.a_x[lane], self.a_y[lane], self.a_spin[lane] = (
                slots.speeds[a],
                slots.speeds[a + 1],
                slots.speeds[a + 2],
            )
            self.b_x[lane], self.b_y[lane], self.b_spin[lane] = (
                slots.speeds[b],
                slots.speeds[b + 1],
                slots.speeds[b + 2],
            )

    def _scatter(self, slots: Slots) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            a: cython.Py_ssize_t = self.slot_a[lane]
            b: cython.Py_ssize_t = self.slot_b[lane]
            slots.speeds[a], slots.speeds[a + 1], slots.speeds[a + 2] = (
                self.a_x[lane],
                self.a_y[lane],
                self.a_spin[lane],
            )
            slots.speeds[b], slots.speeds[b + 1], slots.speeds[b + 2] = (
                self.b_x[lane],
                self.b_y[lane],
                self.b_spin[lane],
            )

    def _hold_apart(self, point: cython.int, rate: float, soft: float) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            separation, before = self.separation[point][lane], self.push[point][lane]
            lever_a, lever_b = self.lever_a[point][lane], self.lever_b[point][lane]
            normal_x, normal_y = self.normal_x[lane], self.normal_y[lane]
            parting = (self.b_x[lane] - self.a_x[lane]) * normal_x + (
                self.b_y[lane] - self.a_y[lane]
            ) * normal_y
            parting += self.b_spin[lane] * lever_b - self.a_spin[lane] * lever_a
            # A gap may close within the sub-step, and an overlap is opened by the spring.
            allowed = max(separation, 0.0) * rate
            wanted = soft * min(max(-separation, 0.0) * self.stiffness[lane], FASTEST_PUSH_OUT)
            softness = self.softness[lane] * (0.0 if separation > 0 else soft)
            rigid = before - self.mass[point][lane] * (parting + allowed - wanted)
            self.push[point][lane] = after = max(rigid * (1 - softness), 0.0)
            push = after - before
            self._apply(lane, push * normal_x, push * normal_y, push * lever_a, push * lever_b)

    def _rub(self) -> None:
        """Both points of a contact slide alike, so one friction impulse serves them."""
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            normal_x, normal_y, before = self.normal_x[lane], self.normal_y[lane], self.grip[lane]
            sliding = (self.b_y[lane] - self.a_y[lane]) * normal_x - (
                self.b_x[lane] - self.a_x[lane]
            ) * normal_y
            sliding += self.b_spin[lane] * self.rub_b[lane] - self.a_spin[lane] * self.rub_a[lane]
            most = self.friction[lane] * (self.push[0][lane] + self.push[1][lane])
            self.grip[lane] = after = min(max(before - self.rub_mass[lane] * sliding, -most), most)
            grip = after - before
            self._apply(
                lane, -grip * normal_y, grip * normal_x, grip * self.rub_a[lane], grip * self.rub_b[lane]
            )

    def _apply(self, lane: cython.Py_ssize_t, x: float, y: float, twist_a: float, twist_b: float) -> None:
        self.a_x[lane] -= x * self.mass_a[lane]
        self.a_y[lane] -= y * self.mass_a[lane]
        self.a_spin[lane] -= twist_a * self.inertia_a[lane]
        self.b_x[lane] += x * self.mass_b[lane]
        self.b_y[lane] += y * self.mass_b[lane]
        self.b_spin[lane] += twist_b * self.inertia_b[lane]


def _rows(count: int) -> list[list[float]]:
    return [[0.0] * LANES for _ in range(count)]
