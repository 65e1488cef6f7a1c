# cython: infer_types=True
"""What every kind of joint does in a batch. Angles are in radians, and impulses are those of one sub-step."""

from typing import Any

import cython

from ecsgame.features.joints.axes import Axes
from ecsgame.features.joints.constraints import Constraint
from ecsgame.features.physics.joint_solver import JointBatch
from ecsgame.features.physics.joints import Joint
from ecsgame.features.physics.solver_bodies import SolverBodies

if not cython.compiled:
    from math import fabs, sqrt

    from ecsgame.features.joints.constraints import FAR
    from ecsgame.features.physics.contact_batch import LANES, lanes
    from ecsgame.features.physics.limits import RADIANS
    from ecsgame.features.physics.rows import BodyRow
    from ecsgame.maths import cos, sin

# A rigid constraint forgets this share of its impulse in each sub-step, spread over the passes. Otherwise
# joints that contradict each other would build up forces without end. Below about 0.35 of the STIFFNESS, the
# force in a bridge lags so far behind its error that it shakes for ever.
SOFTNESS = 0.08
# Radians. Up to this, a few terms of each series give the cosine and sine of a turn.
SMALL_TURN = 0.25


class Arms:
    """For one body of each joint, the way (x, y) from its centre of mass to the anchor.

    `at` is where its numbers are in the solver's arrays. `start`, `centre`, `cosine` and `sine` are as the
    tick began, and `moved` and `turned` are since then.
    """

    def __init__(self) -> None:
        self.count = 0
        if not cython.compiled:
            self.at = [0] * LANES
            self.x, self.y, self.inverse_mass, self.inverse_inertia = lanes(4)
            self.velocity_x, self.velocity_y, self.spin, self.moved_x, self.moved_y, self.turned = lanes(6)
            self.start_x, self.start_y, self.centre_x, self.centre_y = lanes(4)
            self.cosine, self.sine, self.turn_cosine, self.turn_sine = lanes(4)

    def add(self, body: BodyRow, x: float, y: float, bodies: SolverBodies) -> None:
        """(x, y) is the anchor, in the body's own frame."""
        i, cosine, sine = self.count, body.cosine, body.sine
        self.count += 1
        if body.round or not body.index:
            cosine, sine = cos(body.angle * RADIANS), sin(body.angle * RADIANS)
        self.cosine[i], self.sine[i] = cosine, sine
        self.start_x[i], self.start_y[i] = (
            cosine * x - sine * y - body.arm_x,
            sine * x + cosine * y - body.arm_y,
        )
        self.centre_x[i], self.centre_y[i] = body.x + body.arm_x, body.y + body.arm_y
        self.at[i] = at = 3 * body.solver_index
        self.inverse_mass[i], self.inverse_inertia[i] = (
            bodies.inverse_masses[at],
            bodies.inverse_masses[at + 2],
        )

    def follow(self, bodies: SolverBodies) -> None:
        for i in range(self.count):
            at: cython.Py_ssize_t = self.at[i]
            self.moved_x[i], self.moved_y[i], self.turned[i] = (
                bodies.moves[at],
                bodies.moves[at + 1],
                bodies.moves[at + 2],
            )
        for i in range(self.count):
            square = self.turned[i] * self.turned[i]
            self.turn_cosine[i] = 1 - square * (0.5 - square * (1.0 / 24 - square * (1.0 / 720)))
            self.turn_sine[i] = self.turned[i] * (1 - square * (1.0 / 6 - square * (1.0 / 120)))
        for i in range(self.count):
            if not fabs(self.turned[i]) < SMALL_TURN:
                self.turn_cosine[i], self.turn_sine[i] = cos(self.turned[i]), sin(self.turned[i])
        for i in range(self.count):
            self.x[i] = self.turn_cosine[i] * self.start_x[i] - self.turn_sine[i] * self.start_y[i]
            self.y[i] = self.turn_sine[i] * self.start_x[i] + self.turn_cosine[i] * self.start_y[i]

    def gather(self, bodies: SolverBodies) -> None:
        for i in range(self.count):
            at: cython.Py_ssize_t = self.at[i]
            self.velocity_x[i], self.velocity_y[i], self.spin[i] = (
                bodies.velocities[at],
                bodies.velocities[at + 1],
                bodies.velocities[at + 2],
            )

    def scatter(self, bodies: SolverBodies) -> None:
        for i in range(self.count):
            at: cython.Py_ssize_t = self.at[i]
            bodies.velocities[at], bodies.velocities[at + 1], bodies.velocities[at + 2] = (
                self.velocity_x[i],
                self.velocity_y[i],
                self.spin[i],
            )

    def push(self, i: cython.Py_ssize_t, x: float, y: float, twist: float) -> None:
        self.velocity_x[i] += x * self.inverse_mass[i]
        self.velocity_y[i] += y * self.inverse_mass[i]
        self.spin[i] += twist * self.inverse_inertia[i]


class ConstraintBatch(JointBatch):
    """`gap` runs from the first anchor to the second, and `angle` is how far the second body has turned.

    `push` is a joint's whole impulse on the second body, with a `twist` on each. `sum` adds that up over the
    tick, and the joint breaks past `most`.
    """

    def __init__(self) -> None:
        JointBatch.__init__(self)
        self.constraints: list[Any] = []
        self.a, self.b = Arms(), Arms()
        self.along, self.across, self.turning = Axes(), Axes(), Axes()
        self.breakable, self.softness = False, 0.0
        if not cython.compiled:
            self.gap_x, self.gap_y, self.angle, self.start_angle, self.point_x, self.point_y = lanes(6)
            self.push_x, self.push_y, self.twist_a, self.twist_b, self.torque = lanes(5)
            self.sum_x, self.sum_y, self.sum_torque, self.most_push, self.most_torque = lanes(5)

    def add(self, joint: Joint, bodies: SolverBodies) -> None:
        constraint: Constraint = cython.cast(Constraint, joint)
        i: cython.Py_ssize_t = self.count
        self.count += 1
        self.constraints.append(constraint)
        a, b = bodies.tables.bodies[joint.row_a], bodies.tables.bodies[joint.row_b]
        if not joint.entity_b:
            a, b = b, a
        self.a.add(a, constraint.first_x, constraint.first_y, bodies)
        self.b.add(b, constraint.second_x, constraint.second_y, bodies)
        self.start_angle[i] = (b.angle - a.angle - constraint.reference) * RADIANS
        self.point_x[i], self.point_y[i] = constraint.point_x, constraint.point_y
        self.sum_x[i] = self.sum_y[i] = self.sum_torque[i] = 0.0
        self.most_push[i] = constraint.most_force * constraint.dt
        self.most_torque[i] = constraint.most_torque * constraint.dt
        self.breakable |= min(self.most_push[i], self.most_torque[i]) < FAR
        self.add_axes(constraint)

    def prepare(self, bodies: SolverBodies) -> None:
        self.softness = SOFTNESS / self.passes
        self.measure(bodies)
        self._add_up()
        if self.along.any_motor or self.turning.any_motor:
            for i in range(self.count):
                if self.along.is_driven(i) or self.turning.is_driven(i):
                    _keep_awake(bodies, self.a.at[i] // 3)
                    _keep_awake(bodies, self.b.at[i] // 3)

    def warm_start(self, bodies: SolverBodies) -> None:
        self._gather(bodies)
        self._repeat()
        self._scatter(bodies)

    def solve(self, bodies: SolverBodies, use_bias: bool) -> None:
        self._gather(bodies)
        self.solve_axes(bodies.step, use_bias)
        self._scatter(bodies)

    def measure(self, bodies: SolverBodies) -> None:
        self.a.follow(bodies)
        self.b.follow(bodies)
        self._find_gaps()
        self.aim_axes()

    def end_sub_step(self, bodies: SolverBodies) -> None:
        self._add_up()
        for i in range(self.count):
            self.sum_x[i] += self.push_x[i]
            self.sum_y[i] += self.push_y[i]
            self.sum_torque[i] += self.torque[i]
        if self.breakable:
            for i in range(self.count):
                excess = self._excess(i)
                if excess > 0:
                    self._break(i, excess, bodies)

    def store(self) -> None:
        constraint: Constraint
        for i in range(self.count):
            constraint = self.constraints[i]
            constraint.point_x, constraint.point_y = self.point_x[i], self.point_y[i]
            constraint.sum_x, constraint.sum_y = self.sum_x[i], self.sum_y[i]
            constraint.sum_torque = self.sum_torque[i]
            if self.along.used:
                self.along.store(i, constraint.along)
            if self.across.used:
                self.across.store(i, constraint.across)
            if self.turning.used:
                self.turning.store(i, constraint.turning)
        self.constraints, self.breakable = [], False
        self.count = self.a.count = self.b.count = 0
        self.along.clear()
        self.across.clear()
        self.turning.clear()

    def add_axes(self, constraint: Constraint) -> None:
        """Each kind takes those that it uses."""

    def aim_axes(self) -> None:
        """Each kind works out its axes from the arms, the gap and the angle."""

    def solve_axes(self, step: float, use_bias: bool) -> None:
        """Each kind solves its own."""

    def weigh(self, axes: Axes) -> None:
        for i in range(self.count):
            give = (self.a.inverse_mass[i] + self.b.inverse_mass[i]) * (
                axes.x[i] * axes.x[i] + axes.y[i] * axes.y[i]
            )
            give += self.a.inverse_inertia[i] * axes.lever_a[i] * axes.lever_a[i]
            give += self.b.inverse_inertia[i] * axes.lever_b[i] * axes.lever_b[i]
            axes.inverse_mass[i], axes.mass[i] = give, 1 / give if give > 0 else 0.0

    def solve_along(self, axes: Axes, step: float, use_bias: bool) -> None:
        a, b = self.a, self.b
        if axes.used:
            for i in range(self.count):
                speed = axes.x[i] * (b.velocity_x[i] - a.velocity_x[i])
                speed += axes.y[i] * (b.velocity_y[i] - a.velocity_y[i])
                axes.speed[i] = speed + (axes.lever_b[i] * b.spin[i] - axes.lever_a[i] * a.spin[i])
            axes.solve(step, use_bias, self.softness)
            for i in range(self.count):
                a.push(
                    i,
                    -axes.x[i] * axes.change[i],
                    -axes.y[i] * axes.change[i],
                    -axes.lever_a[i] * axes.change[i],
                )
            for i in range(self.count):
                b.push(
                    i,
                    axes.x[i] * axes.change[i],
                    axes.y[i] * axes.change[i],
                    axes.lever_b[i] * axes.change[i],
                )

    def push_anchors(self) -> None:
        """Applies `push` at the anchors, and adds it to `point`."""
        a, b = self.a, self.b
        for i in range(self.count):
            a.push(i, -self.push_x[i], -self.push_y[i], a.y[i] * self.push_x[i] - a.x[i] * self.push_y[i])
        for i in range(self.count):
            b.push(i, self.push_x[i], self.push_y[i], b.x[i] * self.push_y[i] - b.y[i] * self.push_x[i])
            self.point_x[i] += self.push_x[i]
            self.point_y[i] += self.push_y[i]

    def _gather(self, bodies: SolverBodies) -> None:
        self.a.gather(bodies)
        self.b.gather(bodies)

    def _scatter(self, bodies: SolverBodies) -> None:
        self.a.scatter(bodies)
        self.b.scatter(bodies)

    def _repeat(self) -> None:
        a, b = self.a, self.b
        for i in range(self.count):
            a.push(i, -self.push_x[i], -self.push_y[i], -self.twist_a[i])
        for i in range(self.count):
            b.push(i, self.push_x[i], self.push_y[i], self.twist_b[i])

    def _find_gaps(self) -> None:
        a, b = self.a, self.b
        for i in range(self.count):
            self.gap_x[i] = b.centre_x[i] - a.centre_x[i] + (b.moved_x[i] - a.moved_x[i]) + (b.x[i] - a.x[i])
            self.gap_y[i] = b.centre_y[i] - a.centre_y[i] + (b.moved_y[i] - a.moved_y[i]) + (b.y[i] - a.y[i])
            self.angle[i] = self.start_angle[i] + (b.turned[i] - a.turned[i])

    def _add_up(self) -> None:
        for i in range(self.count):
            x, y = self.point_x[i], self.point_y[i]
            self.push_x[i], self.push_y[i], self.torque[i] = x, y, 0.0
            self.twist_a[i] = self.a.x[i] * y - self.a.y[i] * x
            self.twist_b[i] = self.b.x[i] * y - self.b.y[i] * x
        self._add(self.along, 0.0)
        self._add(self.across, 0.0)
        self._add(self.turning, 1.0)

    def _add(self, axes: Axes, torque: float) -> None:
        if axes.used:
            for i in range(self.count):
                impulse = axes.spring[i] + axes.motor[i] + axes.low[i] + axes.high[i]
                self.push_x[i] += axes.x[i] * impulse
                self.push_y[i] += axes.y[i] * impulse
                self.twist_a[i] += axes.lever_a[i] * impulse
                self.twist_b[i] += axes.lever_b[i] * impulse
                self.torque[i] += torque * impulse

    def _excess(self, i: cython.Py_ssize_t) -> float:
        """The share of the last sub-step's impulse that was past the breaking load."""
        borne = sqrt(self.sum_x[i] * self.sum_x[i] + self.sum_y[i] * self.sum_y[i])
        last = sqrt(self.push_x[i] * self.push_x[i] + self.push_y[i] * self.push_y[i])
        twisted = _share(fabs(self.sum_torque[i]) - self.most_torque[i], fabs(self.torque[i]))
        return max(_share(borne - self.most_push[i], last), twisted)

    def _break(self, i: cython.Py_ssize_t, excess: float, bodies: SolverBodies) -> None:
        """It gives back the excess, so that what smashes it carries on, and then moves nothing."""
        constraint: Constraint = self.constraints[i]
        x, y = excess * self.push_x[i], excess * self.push_y[i]
        bodies.apply_impulse(self.a.at[i] // 3, x, y, excess * self.twist_a[i])
        bodies.apply_impulse(self.b.at[i] // 3, -x, -y, -excess * self.twist_b[i])
        self.a.inverse_mass[i] = self.a.inverse_inertia[i] = 0.0
        self.b.inverse_mass[i] = self.b.inverse_inertia[i] = 0.0
        self.most_push[i] = self.most_torque[i] = FAR
        constraint.broken.append(constraint)


def _keep_awake(bodies: SolverBodies, index: cython.int) -> None:
    """However slowly a motor drives it."""
    if index:
        bodies.tables.bodies[bodies.rows.items[index]].rest = 0.0


def _share(part: float, whole: float) -> float:
    if not part > 0:
        return 0.0
    return part / whole if part < whole else 1.0
