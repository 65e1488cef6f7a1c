# cython: infer_types=True
"""Contacts that share no body, stored field by field so that the compiler can solve several at once."""

import cython

from ecsgame.features.physics.solver_bodies import SolverBodies
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from ecsgame.features.physics.rows import ContactRow

# The length of the arrays in the .pxd file of each kind of batch.
LANES = 16
# Pixels a second. Bodies that overlap are eased apart, not shot apart.
FASTEST_PUSH_OUT = 150.0
# Two points that act more alike than this cannot be told apart, and are solved one after the other.
WORST_CONDITION = 1e-4


class ContactBatch:
    """Each array has a lane for each contact. Those with two rows have one for each point, or else one for
    rigid solving and one for soft.

    `at_a` and `at_b` are where the two bodies are in the solver's arrays, and `a_x` to `b_spin` hold their
    velocities while they are worked on. `own` is the speed that a unit impulse gives its own point, and
    `shared` the other. `paired` is 0 where there is no second point, which then has no mass and never pushes.
    """

    def __init__(self) -> None:
        self.count = 0
        if not cython.compiled:
            self.contacts, self.at_a, self.at_b = [0] * LANES, [0] * LANES, [0] * LANES
            self.inverse_mass_a, self.inverse_inertia_a, self.inverse_mass_b, self.inverse_inertia_b = lanes(
                4
            )
            self.normal_x, self.normal_y, self.tangent_lever_a, self.tangent_lever_b = lanes(4)
            self.tangent_mass, self.friction, self.surface_speed, self.tangent_impulse = lanes(4)
            self.stiffness, self.softness, self.paired, self.shared, self.total = lanes(5)
            self.a_x, self.a_y, self.a_spin, self.b_x, self.b_y, self.b_spin = lanes(6)
            self.base, self.lever_a, self.lever_b, self.own, self.normal_impulse, self.separation = _tables(6)
            self.first_mass, self.second_mass = _tables(2)
            self.from_first, self.from_second, self.from_before = _tables(3)

    def add(self, contact: ContactRow, bodies: SolverBodies, stiffness: float, softness: float) -> None:
        lane, a, b = self.count, 3 * contact.body_a.solver_index, 3 * contact.body_b.solver_index
        self.count += 1
        self.contacts[lane], self.at_a[lane], self.at_b[lane] = contact.index, a, b
        self.inverse_mass_a[lane] = bodies.inverse_masses[a] * contact.moves_a
        self.inverse_mass_b[lane] = bodies.inverse_masses[b] * contact.moves_b
        self.inverse_inertia_a[lane] = bodies.inverse_masses[a + 2] * contact.moves_a
        self.inverse_inertia_b[lane] = bodies.inverse_masses[b + 2] * contact.moves_b
        self.normal_x[lane], self.normal_y[lane] = contact.normal_x, contact.normal_y
        self.stiffness[lane], self.softness[lane], self.paired[lane] = (
            stiffness,
            softness,
            contact.count - 1.0,
        )
        self.tangent_lever_a[lane], self.tangent_lever_b[lane] = (
            contact.tangent_lever_a,
            contact.tangent_lever_b,
        )
        self.friction[lane], self.surface_speed[lane] = contact.friction, contact.surface_speed
        self.tangent_impulse[lane] = contact.tangent_impulse
        for point in range(2):
            real = min(point, contact.count - 1)
            self.lever_a[point][lane], self.lever_b[point][lane] = (
                contact.lever_a[real],
                contact.lever_b[real],
            )
            self.base[point][lane] = contact.separation[real]
            self.normal_impulse[point][lane] = contact.normal_impulse[point]

    def prepare(self, bodies: SolverBodies) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            mass, inverse_inertia_a, inverse_inertia_b = (
                self.inverse_mass_a[lane] + self.inverse_mass_b[lane],
                self.inverse_inertia_a[lane],
                self.inverse_inertia_b[lane],
            )
            first_a, second_a = self.lever_a[0][lane], self.lever_a[1][lane]
            first_b, second_b = self.lever_b[0][lane], self.lever_b[1][lane]
            tangent_lever_a, tangent_lever_b = self.tangent_lever_a[lane], self.tangent_lever_b[lane]
            self.own[0][lane] = (
                mass + inverse_inertia_a * first_a * first_a + inverse_inertia_b * first_b * first_b
            )
            self.own[1][lane] = (
                mass + inverse_inertia_a * second_a * second_a + inverse_inertia_b * second_b * second_b
            )
            self.shared[lane] = (
                mass + inverse_inertia_a * first_a * second_a + inverse_inertia_b * first_b * second_b
            )
            self.tangent_mass[lane] = 1 / (
                mass
                + inverse_inertia_a * tangent_lever_a * tangent_lever_a
                + inverse_inertia_b * tangent_lever_b * tangent_lever_b
            )
            self.total[lane] = 0.0
        self._invert(0)
        self._invert(1)
        self._measure(bodies)

    def warm_start(self, bodies: SolverBodies) -> None:
        """Repeats the last sub-step's impulses, which a resting stack needs again almost unchanged."""
        lane: cython.Py_ssize_t
        self._gather(bodies)
        for lane in range(self.count):
            first, second, tangent = (
                self.normal_impulse[0][lane],
                self.normal_impulse[1][lane],
                self.tangent_impulse[lane],
            )
            self._apply(
                lane,
                (first + second) * self.normal_x[lane] - tangent * self.normal_y[lane],
                (first + second) * self.normal_y[lane] + tangent * self.normal_x[lane],
                first * self.lever_a[0][lane]
                + second * self.lever_a[1][lane]
                + tangent * self.tangent_lever_a[lane],
                first * self.lever_b[0][lane]
                + second * self.lever_b[1][lane]
                + tangent * self.tangent_lever_b[lane],
            )
        self._scatter(bodies)

    def solve(self, bodies: SolverBodies, rate: float) -> None:
        """Pushes overlaps apart as a damped spring would. `rate` is sub-steps a second."""
        self._gather(bodies)
        self._solve_normal(1, rate)
        self._solve_friction()
        self._scatter(bodies)

    def relax(self, bodies: SolverBodies, rate: float) -> None:
        """Takes back the speed that the springs gave, so that an overlap adds no energy."""
        lane: cython.Py_ssize_t
        self._measure(bodies)
        self._gather(bodies)
        self._solve_normal(0, rate)
        self._solve_friction()
        self._scatter(bodies)
        for lane in range(self.count):
            self.total[lane] += self.normal_impulse[0][lane] + self.normal_impulse[1][lane]

    def store(self, tables: Tables) -> None:
        """Leaves the impulses in the contacts, and the batch empty."""
        for lane in range(self.count):
            contact = tables.contacts[self.contacts[lane]]
            contact.normal_impulse[0] = self.normal_impulse[0][lane]
            contact.normal_impulse[1] = self.normal_impulse[1][lane]
            contact.tangent_impulse = self.tangent_impulse[lane]
            contact.total_impulse += self.total[lane]
        self.count = 0

    def _invert(self, soft: cython.int) -> None:
        """Works out what turns the two points' shortfalls of speed into impulses."""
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

    def _measure(self, bodies: SolverBodies) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            a: cython.Py_ssize_t = self.at_a[lane]
            b: cython.Py_ssize_t = self.at_b[lane]
            apart = (bodies.moves[b] - bodies.moves[a]) * self.normal_x[lane]
            apart += (bodies.moves[b + 1] - bodies.moves[a + 1]) * self.normal_y[lane]
            turn_a, turn_b = bodies.moves[a + 2], bodies.moves[b + 2]
            first = turn_b * self.lever_b[0][lane] - turn_a * self.lever_a[0][lane]
            second = turn_b * self.lever_b[1][lane] - turn_a * self.lever_a[1][lane]
            self.separation[0][lane] = self.base[0][lane] + apart + first
            self.separation[1][lane] = self.base[1][lane] + apart + second

    def _gather(self, bodies: SolverBodies) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            a: cython.Py_ssize_t = self.at_a[lane]
            b: cython.Py_ssize_t = self.at_b[lane]
            self.a_x[lane], self.a_y[lane], self.a_spin[lane] = (
                bodies.velocities[a],
                bodies.velocities[a + 1],
                bodies.velocities[a + 2],
            )
            self.b_x[lane], self.b_y[lane], self.b_spin[lane] = (
                bodies.velocities[b],
                bodies.velocities[b + 1],
                bodies.velocities[b + 2],
            )

    def _scatter(self, bodies: SolverBodies) -> None:
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            a: cython.Py_ssize_t = self.at_a[lane]
            b: cython.Py_ssize_t = self.at_b[lane]
            bodies.velocities[a], bodies.velocities[a + 1], bodies.velocities[a + 2] = (
                self.a_x[lane],
                self.a_y[lane],
                self.a_spin[lane],
            )
            bodies.velocities[b], bodies.velocities[b + 1], bodies.velocities[b + 2] = (
                self.b_x[lane],
                self.b_y[lane],
                self.b_spin[lane],
            )

    def _solve_normal(self, soft: cython.int, rate: float) -> None:
        """Solves both points at once, neither ever pulling. One at a time would leave the bodies turning."""
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            was_first, was_second, shared = (
                self.normal_impulse[0][lane],
                self.normal_impulse[1][lane],
                self.shared[lane],
            )
            need_first = (
                self._shortfall(lane, 0, soft, rate) + self.own[0][lane] * was_first + shared * was_second
            )
            need_second = (
                self._shortfall(lane, 1, soft, rate) + self.own[1][lane] * was_second + shared * was_first
            )
            # The first impulse as if both points pressed. Two corrections make it exact when one does not.
            first = self.from_first[soft][lane] * need_first - self.from_second[soft][lane] * need_second
            first = max(first + self.from_before[soft][lane] * was_first, 0.0)
            second = max((need_second - shared * first) * self.second_mass[soft][lane], 0.0)
            first = max((need_first - shared * second) * self.first_mass[soft][lane], 0.0)
            self.normal_impulse[0][lane], self.normal_impulse[1][lane] = first, second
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

    def _solve_friction(self) -> None:
        """Both points of a contact slide alike, so one friction impulse serves them."""
        lane: cython.Py_ssize_t
        for lane in range(self.count):
            normal_x, normal_y, before = self.normal_x[lane], self.normal_y[lane], self.tangent_impulse[lane]
            sliding = (self.b_y[lane] - self.a_y[lane]) * normal_x - (
                self.b_x[lane] - self.a_x[lane]
            ) * normal_y
            sliding += (
                self.b_spin[lane] * self.tangent_lever_b[lane]
                - self.a_spin[lane] * self.tangent_lever_a[lane]
            )
            sliding -= self.surface_speed[lane]
            most = self.friction[lane] * (self.normal_impulse[0][lane] + self.normal_impulse[1][lane])
            self.tangent_impulse[lane] = after = min(
                max(before - self.tangent_mass[lane] * sliding, -most), most
            )
            tangent = after - before
            self._apply(
                lane,
                -tangent * normal_y,
                tangent * normal_x,
                tangent * self.tangent_lever_a[lane],
                tangent * self.tangent_lever_b[lane],
            )

    def _apply(self, lane: cython.Py_ssize_t, x: float, y: float, twist_a: float, twist_b: float) -> None:
        self.a_x[lane] -= x * self.inverse_mass_a[lane]
        self.a_y[lane] -= y * self.inverse_mass_a[lane]
        self.a_spin[lane] -= twist_a * self.inverse_inertia_a[lane]
        self.b_x[lane] += x * self.inverse_mass_b[lane]
        self.b_y[lane] += y * self.inverse_mass_b[lane]
        self.b_spin[lane] += twist_b * self.inverse_inertia_b[lane]


def lanes(count: int) -> list[list[float]]:
    """What stands for that many arrays of a batch, uncompiled."""
    return [[0.0] * LANES for _ in range(count)]


def _tables(count: int) -> list[list[list[float]]]:
    return [lanes(2) for _ in range(count)]
