"""Contacts that share no body, laid out in lanes so that the compiler can solve several at once."""

from typing import Any

import cython

from ecsgame.features.physics.link import Link
from ecsgame.features.physics.slots import Slots

# The length of the arrays in batch.pxd.
LANES = 16
# Pixels a second. Bodies that overlap are eased apart, not shot apart.
FASTEST_PUSH_OUT = 150.0
# Two points that act more alike than this cannot be told apart, and are solved one after the other.
WORST_CONDITION = 1e-4


class Batch:
    """Each array has a lane for each link. Those with two rows have one for each point, or else one for
    rigid solving and one for soft.

    `mass_a` to `inertia_b` are inverses. `a_x` to `b_spin` hold the two bodies' speeds while they are worked
    on. `own` is the speed that a unit push gives its own point, and `shared` the other point. `paired` is 0
    where there is no second point, which then has no mass and never pushes.
    """

    def __init__(self) -> None:
        self.clear()
        if not cython.compiled:
            self.slot_a, self.slot_b = [0] * LANES, [0] * LANES
            self.mass_a, self.inertia_a, self.mass_b, self.inertia_b, self.normal_x, self.normal_y = _rows(6)
            self.rub_a, self.rub_b, self.rub_mass, self.friction, self.grip = _rows(5)
            self.stiffness, self.softness, self.paired, self.shared, self.total = _rows(5)
            self.a_x, self.a_y, self.a_spin, self.b_x, self.b_y, self.b_spin = _rows(6)
            self.base, self.lever_a, self.lever_b, self.own, self.push, self.separation = _tables(6)
            self.first_mass, self.second_mass = _tables(2)
            self.from_first, self.from_second, self.from_before = _tables(3)

    def clear(self) -> cython.int:
        self.links: list[Any] = []
        self.count = 0
        return 0

    def add(self, link: Link, stiffness: float, softness: float) -> cython.int:
        point: cython.int
        lane: cython.int = self.count
        self.count += 1
        self.links.append(link)
        self.slot_a[lane], self.slot_b[lane] = 3 * link.a.motion.slot, 3 * link.b.motion.slot
        self.mass_a[lane] = link.a.motion.inverse_mass if link.moves_a else 0.0
        self.mass_b[lane] = link.b.motion.inverse_mass if link.moves_b else 0.0
        self.inertia_a[lane] = link.a.motion.inverse_inertia if link.moves_a else 0.0
        self.inertia_b[lane] = link.b.motion.inverse_inertia if link.moves_b else 0.0
        self.normal_x[lane], self.normal_y[lane] = link.normal_x, link.normal_y
        self.stiffness[lane], self.softness[lane], self.paired[lane] = stiffness, softness, link.count - 1.0
        self.rub_a[lane], self.rub_b[lane] = link.rub_a, link.rub_b
        self.friction[lane], self.grip[lane] = link.friction, link.grip
        for point in range(2):
            real: cython.int = min(point, link.count - 1)
            self.lever_a[point][lane], self.lever_b[point][lane] = link.lever_a[real], link.lever_b[real]
            self.base[point][lane], self.push[point][lane] = link.separation[real], link.push[point]
        return 0

    def prepare(self, slots: Slots) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            mass, inertia_a, inertia_b = (
                self.mass_a[lane] + self.mass_b[lane],
                self.inertia_a[lane],
                self.inertia_b[lane],
            )
            first_a, second_a = self.lever_a[0][lane], self.lever_a[1][lane]
            first_b, second_b = self.lever_b[0][lane], self.lever_b[1][lane]
            rub_a, rub_b = self.rub_a[lane], self.rub_b[lane]
            self.own[0][lane] = mass + inertia_a * first_a * first_a + inertia_b * first_b * first_b
            self.own[1][lane] = mass + inertia_a * second_a * second_a + inertia_b * second_b * second_b
            self.shared[lane] = mass + inertia_a * first_a * second_a + inertia_b * first_b * second_b
            self.rub_mass[lane] = 1 / (mass + inertia_a * rub_a * rub_a + inertia_b * rub_b * rub_b)
            self.total[lane] = 0.0
        self._invert(0)
        self._invert(1)
        self._measure(slots)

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
        self._hold_apart(1, rate)
        self._rub()
        self._scatter(slots)

    def relax(self, slots: Slots, rate: float) -> None:
        """Takes back the speed that the springs gave, so that an overlap adds no energy."""
        lane: cython.Py_ssize_t
        self._measure(slots)
        self._gather(slots)
        self._hold_apart(0, rate)
        self._rub()
        self._scatter(slots)
        for lane in range(self.count):
            self.total[lane] += self.push[0][lane] + self.push[1][lane]

    def store(self) -> cython.int:
        lane: cython.Py_ssize_t
        link: Link
        for lane in range(self.count):
            link = self.links[lane]
            link.push[0], link.push[1], link.grip = self.push[0][lane], self.push[1][lane], self.grip[lane]
            link.impulse += self.total[lane]
        return self.clear()

    def _invert(self, soft: cython.int) -> None:
        """Works out what turns the two points' shortfalls of speed into pushes."""
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            give = 1 + soft * self.softness[lane]
            first, second, shared = self.own[0][lane] * give, self.own[1][lane] * give, self.shared[lane]
            determinant = (first * second - shared * shared) * self.paired[lane]
            together = 1.0 if determinant > WORST_CONDITION * first * second else 0.0
            inverse = together / (determinant + (1 - together))
            self.first_mass[soft][lane], self.second_mass[soft][lane] = 1 / first, self.paired[lane] / second
            self.from_first[soft][lane], self.from_second[soft][lane] = second * inverse, shared * inverse
            self.from_before[soft][lane] = 1 - together

    def _measure(self, slots: Slots) -> None:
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

    def _hold_apart(self, soft: cython.int, rate: float) -> None:
        """Solves both points at once, neither ever pulling. One at a time would leave the bodies turning."""
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            was_first, was_second, shared = self.push[0][lane], self.push[1][lane], self.shared[lane]
            need_first = (
                self._shortfall(lane, 0, soft, rate) + self.own[0][lane] * was_first + shared * was_second
            )
            need_second = (
                self._shortfall(lane, 1, soft, rate) + self.own[1][lane] * was_second + shared * was_first
            )
            # The first push as if both points pressed; two corrections then make it exact when one does not.
            first = self.from_first[soft][lane] * need_first - self.from_second[soft][lane] * need_second
            first = max(first + self.from_before[soft][lane] * was_first, 0.0)
            second = max((need_second - shared * first) * self.second_mass[soft][lane], 0.0)
            first = max((need_first - shared * second) * self.first_mass[soft][lane], 0.0)
            self.push[0][lane], self.push[1][lane] = first, second
            first, second = first - was_first, second - was_second
            self._apply(
                lane,
                (first + second) * self.normal_x[lane],
                (first + second) * self.normal_y[lane],
                first * self.lever_a[0][lane] + second * self.lever_a[1][lane],
                first * self.lever_b[0][lane] + second * self.lever_b[1][lane],
            )

    def _shortfall(self, lane: cython.Py_ssize_t, point: cython.int, soft: cython.int, rate: float) -> float:
        """How much faster a point must part. A gap may close within the sub-step; an overlap must open."""
        separation = self.separation[point][lane]
        parting = (self.b_x[lane] - self.a_x[lane]) * self.normal_x[lane]
        parting += (self.b_y[lane] - self.a_y[lane]) * self.normal_y[lane]
        parting += (
            self.b_spin[lane] * self.lever_b[point][lane] - self.a_spin[lane] * self.lever_a[point][lane]
        )
        wanted = min(max(-separation, 0.0) * self.stiffness[lane], FASTEST_PUSH_OUT) if soft else 0.0
        return wanted - max(separation, 0.0) * rate - parting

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


def _tables(count: int) -> list[list[list[float]]]:
    return [_rows(2) for _ in range(count)]
