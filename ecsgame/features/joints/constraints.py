# cython: infer_types=True
"""What the solver does for each joint. Angles are in radians, and impulses are those of one sub-step."""

from math import inf, pi
from typing import Any

import cython

from ecsgame.features.physics.joints import Joint, Joints
from ecsgame.features.physics.solver_bodies import SolverBodies

if not cython.compiled:
    from math import fabs, sqrt

    from ecsgame.features.physics.rows import BodyRow
    from ecsgame.maths import cos, sin

RADIANS = pi / 180
UNLIMITED = inf
# A rigid constraint undoes this share of its error in each sub-step, and forgets this share of its impulse.
# Without forgetting, joints that contradict each other would build up forces without end. At a stiffness of
# 0.5, a loaded bridge shakes.
STIFFNESS = 0.35
SOFTNESS = 0.04
# How many numbers `save` gives. It is part of the format of snapshot files.
SAVED = 17


class Axis:
    """One way in which two bodies can move against each other, with its spring, motor and limits.

    Its speed is (x, y) . (velocity b - velocity a) + lever_b * spin b - lever_a * spin a, and `value` is how
    far it has gone. The spring is slack from `rest_low` to `rest_high`. Equal limits lock it.
    """

    def __init__(self) -> None:
        self.x = self.y = self.lever_a = self.lever_b = self.value = self.mass = self.inverse_mass = 0.0
        self.spring = self.motor = self.low = self.high = 0.0
        self.set_up(None, None, None, None, 0.0, 1.0)

    def set_up(
        self, limits: Any, speed: Any, strength: Any, frequency: Any, damping: float, unit: float
    ) -> None:
        """`unit` is what the limits and the speed are multiplied by."""
        self.limited = limits is not None
        self.lower: float = limits[0] * unit if self.limited else -UNLIMITED
        self.upper: float = limits[1] * unit if self.limited else UNLIMITED
        self.speed: float = 0.0 if speed is None else speed * unit
        self.strength: float = 0.0 if speed is None else UNLIMITED if strength is None else strength
        self.omega: float = 0.0 if frequency is None else 2 * pi * frequency
        self.damping = damping
        # The mass that the spring is tuned for, or 0 for the axis's own.
        self.load = self.rest_low = self.rest_high = 0.0
        self.used = self.limited or self.strength > 0 or self.omega > 0
        if not self.limited:
            self.low = self.high = 0.0
        if self.strength == 0:
            self.motor = 0.0
        if self.omega == 0:
            self.spring = 0.0

    def impulse(self) -> float:
        return self.spring + self.motor + self.low + self.high

    def solve(self, speed: float, step: float, use_bias: bool) -> float:
        """The impulse to add, given its speed now."""
        start = self.impulse()
        if self.omega > 0 and use_bias:
            speed += self._solve_spring(speed, step) * self.inverse_mass
        if self.strength > 0:
            speed += self._solve_motor(speed, step) * self.inverse_mass
        if self.limited:
            self._solve_limits(speed, step, use_bias)
        return self.impulse() - start

    def _solve_spring(self, speed: float, step: float) -> float:
        before = self.spring
        stretch = self.value - min(max(self.value, self.rest_low), self.rest_high)
        if stretch == 0 and self.rest_low < self.rest_high:
            self.spring = 0.0
            return -before
        load = self.load if self.load > 0 else self.mass
        turn = self.omega * step
        drag = load * _drag(turn, self.damping, load * self.inverse_mass)
        self.spring -= (before + load * turn * self.omega * stretch + drag * speed) / (
            1 + drag * self.inverse_mass
        )
        if self.rest_low < self.rest_high and self.spring * stretch > 0:
            self.spring = 0.0
        return self.spring - before

    def _solve_motor(self, speed: float, step: float) -> float:
        # It stops at a limit, which a strong motor would otherwise overpower.
        wanted = self.speed
        if wanted > 0:
            wanted = min(wanted, max(self.upper - self.value, 0.0) / step)
        elif wanted < 0:
            wanted = max(wanted, min(self.lower - self.value, 0.0) / step)
        before, most = self.motor, self.strength * step
        self.motor = min(max(before + self.mass * (wanted - speed), -most), most)
        return self.motor - before

    def _solve_limits(self, speed: float, step: float, use_bias: bool) -> None:
        if self.lower == self.upper:
            self.low += self.high
            self.low, self.high = self._hold(self.low, self.value - self.lower, speed, step, use_bias), 0.0
        else:
            before = self.low
            self.low = self._stop(before, self.value - self.lower, speed, step, use_bias)
            speed += (self.low - before) * self.inverse_mass
            self.high = -self._stop(-self.high, self.upper - self.value, -speed, step, use_bias)

    def _stop(self, impulse: float, room: float, speed: float, step: float, use_bias: bool) -> float:
        """A limit only pushes, and lets the `room` that is left be used up within the sub-step."""
        if room <= 0:
            return max(self._hold(impulse, room, speed, step, use_bias), 0.0)
        if impulse == 0 and room + speed * step >= 0:
            return 0.0
        return max(impulse - self.mass * (speed + room / step), 0.0)

    def _hold(self, impulse: float, error: float, speed: float, step: float, use_bias: bool) -> float:
        if use_bias:
            return (1 - SOFTNESS) * (impulse - self.mass * (speed + STIFFNESS * error / step))
        return impulse - self.mass * speed


class Arm:
    """From a body's centre of mass to its anchor. `centre` is where the former began the tick."""

    def __init__(self) -> None:
        self.local_x = self.local_y = self.start_x = self.start_y = self.x = self.y = 0.0
        self.centre_x = self.centre_y = self.inverse_mass = self.inverse_inertia = 0.0
        self.cosine = self.sine = self.turn_cosine = self.turn_sine = 0.0
        # Where its numbers start in the solver's arrays.
        self.at = 0

    def prepare(self, body: BodyRow, index: cython.int, bodies: SolverBodies) -> None:
        self.cosine, self.sine = body.cosine, body.sine
        if body.round or not body.index:
            self.cosine, self.sine = cos(body.angle * RADIANS), sin(body.angle * RADIANS)
        self.start_x = self.cosine * self.local_x - self.sine * self.local_y - body.arm_x
        self.start_y = self.sine * self.local_x + self.cosine * self.local_y - body.arm_y
        self.centre_x, self.centre_y = body.x + body.arm_x, body.y + body.arm_y
        self.at = 3 * index
        self.inverse_mass = bodies.inverse_masses[self.at]
        self.inverse_inertia = bodies.inverse_masses[self.at + 2]

    def turn_by(self, angle: float) -> None:
        if fabs(angle) < 0.25:
            # A few terms of each series are enough for the turn of one tick.
            square = angle * angle
            cosine = 1 - square * (0.5 - square * (1.0 / 24 - square * (1.0 / 720)))
            sine = angle * (1 - square * (1.0 / 6 - square * (1.0 / 120)))
        else:
            cosine, sine = cos(angle), sin(angle)
        self.turn_cosine, self.turn_sine = cosine, sine
        self.x = cosine * self.start_x - sine * self.start_y
        self.y = sine * self.start_x + cosine * self.start_y


class Constraint(Joint):
    """A joint whose `first` body is the ground if `entity_b` is 0. It follows a component, whose fields it
    last saw as `seen`.

    `push` is its whole impulse on the second body, with a `twist` on each. `sum` adds that up over the tick.
    """

    def __init__(self, key: Any, component: Any, joints: Joints, broken: list[Any]) -> None:
        first, second = component.bodies
        Joint.__init__(self, key, first or second, second if first else 0, bool(component.collide))
        self.ended = True
        self.component = component
        self.fields: dict[str, Any] = vars(component)
        self.seen: dict[str, Any] = {}
        self.tables = joints.bodies.tables
        self.broken = broken
        self.first, self.second = Arm(), Arm()
        self.along, self.across, self.turning = Axis(), Axis(), Axis()
        self.first.local_x, self.first.local_y, self.second.local_x, self.second.local_y = component.frame[:4]
        self.axis_x, self.axis_y, self.reference = component.frame[4:]
        self.most_force = self.most_torque = UNLIMITED
        self.point_x = self.point_y = self.push_x = self.push_y = self.twist_a = self.twist_b = 0.0
        self.sum_x = self.sum_y = self.sum_torque = self.gap_x = self.gap_y = self.angle = 0.0
        self.start_angle = self.step = self.dt = 0.0
        self.given_way = False

    def save(self) -> list[float]:
        axis: Axis
        numbers = [self.point_x, self.point_y, self.sum_x, self.sum_y, self.sum_torque]
        for axis in (self.along, self.across, self.turning):
            numbers += [axis.spring, axis.motor, axis.low, axis.high]
        return numbers

    def load(self, numbers: Any) -> None:
        axis: Axis
        self.point_x, self.point_y, self.sum_x, self.sum_y, self.sum_torque, *rest = numbers
        for axis in (self.along, self.across, self.turning):
            axis.spring, axis.motor, axis.low, axis.high, *rest = rest

    def prepare(self, bodies: SolverBodies, step: float) -> None:
        a, b = self.tables.bodies[self.row_a], self.tables.bodies[self.row_b]
        index_a, index_b = self.index_a, self.index_b
        if not self.entity_b:
            a, b, index_a, index_b = b, a, index_b, index_a
        self.first.prepare(a, index_a, bodies)
        self.second.prepare(b, index_b, bodies)
        self.start_angle = (b.angle - a.angle - self.reference) * RADIANS
        self.step, self.sum_x, self.sum_y, self.sum_torque = step, 0.0, 0.0, 0.0
        self._locate(bodies)
        self._add_up()
        if _driven(self.along) or _driven(self.turning):
            # However slowly it goes, it must not fall asleep.
            if a.awake:
                a.rest = 0.0
            if b.awake:
                b.rest = 0.0

    def warm_start(self, bodies: SolverBodies) -> None:
        if not self.given_way:
            self._apply(bodies, self.push_x, self.push_y, self.twist_a, self.twist_b)

    def solve(self, bodies: SolverBodies, use_bias: bool) -> None:
        if self.given_way:
            return
        # The bodies move only between the pass with bias and the one without.
        if use_bias:
            self._solve(bodies, True)
        else:
            self._locate(bodies)
            self._solve(bodies, False)
            self._add_up()
            self._bear(bodies)

    def _measure(self) -> None:
        """Works out its axes from the arms, the gap and the angle."""

    def _solve(self, bodies: SolverBodies, use_bias: bool) -> None:
        """Each kind solves its own axes."""

    def _locate(self, bodies: SolverBodies) -> None:
        a, b = self.first, self.second
        a.turn_by(bodies.moves[a.at + 2])
        b.turn_by(bodies.moves[b.at + 2])
        self.gap_x = b.centre_x - a.centre_x + (bodies.moves[b.at] - bodies.moves[a.at]) + (b.x - a.x)
        self.gap_y = b.centre_y - a.centre_y + (bodies.moves[b.at + 1] - bodies.moves[a.at + 1]) + (b.y - a.y)
        self.angle = self.start_angle + (bodies.moves[b.at + 2] - bodies.moves[a.at + 2])
        self._measure()

    def _add_up(self) -> None:
        x, y = self.point_x, self.point_y
        self.push_x, self.push_y = x, y
        self.twist_a = self.first.x * y - self.first.y * x
        self.twist_b = self.second.x * y - self.second.y * x
        if self.along.used:
            self._add(self.along)
        if self.across.used:
            self._add(self.across)
        if self.turning.used:
            self._add(self.turning)

    def _add(self, axis: Axis) -> None:
        impulse = axis.impulse()
        self.push_x += axis.x * impulse
        self.push_y += axis.y * impulse
        self.twist_a += axis.lever_a * impulse
        self.twist_b += axis.lever_b * impulse

    def _bear(self, bodies: SolverBodies) -> None:
        """Past its breaking load it gives back the excess, so that what smashes it carries on."""
        torque = self.turning.impulse()
        self.sum_x += self.push_x
        self.sum_y += self.push_y
        self.sum_torque += torque
        excess = 0.0
        square, most = self.sum_x * self.sum_x + self.sum_y * self.sum_y, self.most_force * self.dt
        if square > most * most:
            excess = _share(sqrt(square) - most, sqrt(self.push_x * self.push_x + self.push_y * self.push_y))
        if fabs(self.sum_torque) > self.most_torque * self.dt:
            excess = max(excess, _share(fabs(self.sum_torque) - self.most_torque * self.dt, fabs(torque)))
        if excess > 0:
            x, y = -excess * self.push_x, -excess * self.push_y
            self._apply(bodies, x, y, -excess * self.twist_a, -excess * self.twist_b)
            self.given_way = True
            self.broken.append(self)

    def _apply(self, bodies: SolverBodies, x: float, y: float, twist_a: float, twist_b: float) -> None:
        a, b = self.first, self.second
        bodies.velocities[a.at] -= x * a.inverse_mass
        bodies.velocities[a.at + 1] -= y * a.inverse_mass
        bodies.velocities[a.at + 2] -= twist_a * a.inverse_inertia
        bodies.velocities[b.at] += x * b.inverse_mass
        bodies.velocities[b.at + 1] += y * b.inverse_mass
        bodies.velocities[b.at + 2] += twist_b * b.inverse_inertia

    def _solve_axis(self, bodies: SolverBodies, axis: Axis, use_bias: bool) -> None:
        if axis.used and axis.mass > 0:
            a, b = self.first.at, self.second.at
            speed = axis.x * (bodies.velocities[b] - bodies.velocities[a])
            speed += axis.y * (bodies.velocities[b + 1] - bodies.velocities[a + 1])
            speed += axis.lever_b * bodies.velocities[b + 2] - axis.lever_a * bodies.velocities[a + 2]
            push = axis.solve(speed, self.step, use_bias)
            self._apply(bodies, axis.x * push, axis.y * push, axis.lever_a * push, axis.lever_b * push)

    def _coupling(self, one: Axis, other: Axis) -> float:
        """The speed along one that a unit of impulse along the other adds."""
        a, b = self.first, self.second
        return (
            (a.inverse_mass + b.inverse_mass) * (one.x * other.x + one.y * other.y)
            + a.inverse_inertia * one.lever_a * other.lever_a
            + b.inverse_inertia * one.lever_b * other.lever_b
        )

    def _weigh(self, axis: Axis) -> None:
        axis.inverse_mass = self._coupling(axis, axis)
        axis.mass = 1 / axis.inverse_mass if axis.inverse_mass > 0 else 0.0


class Pin(Constraint):
    """Holds two anchors together: a hinge, or with `turning` locked, a weld.

    A torque on `turning` comes with the force that keeps the anchors together, so the two never fight.
    """

    # The inverse of the matrix that turns an impulse at the anchors into their parting speed.
    mass_xx: float
    mass_xy: float
    mass_yy: float

    def _measure(self) -> None:
        a, b, axis = self.first, self.second, self.turning
        both, ia, ib = a.inverse_mass + b.inverse_mass, a.inverse_inertia, b.inverse_inertia
        xx = both + ia * a.y * a.y + ib * b.y * b.y
        yy = both + ia * a.x * a.x + ib * b.x * b.x
        xy = -ia * a.x * a.y - ib * b.x * b.y
        determinant = xx * yy - xy * xy
        scale = 1 / determinant if determinant > 0 else 0.0
        self.mass_xx, self.mass_xy, self.mass_yy = yy * scale, -xy * scale, xx * scale
        if axis.used:
            x, y = ia * a.y + ib * b.y, -ia * a.x - ib * b.x
            axis.x, axis.y = self.mass_xx * x + self.mass_xy * y, self.mass_xy * x + self.mass_yy * y
            axis.lever_a, axis.lever_b = 1 + a.x * axis.y - a.y * axis.x, 1 + b.x * axis.y - b.y * axis.x
            axis.value = self.angle + axis.x * self.gap_x + axis.y * self.gap_y
            self._weigh(axis)

    def _solve(self, bodies: SolverBodies, use_bias: bool) -> None:
        self._solve_axis(bodies, self.turning, use_bias)
        if use_bias:
            self._pull(bodies, 1.0, STIFFNESS / self.step, SOFTNESS, 1 - SOFTNESS)
        else:
            self._pull(bodies, 1.0, 0.0, 0.0, 1.0)

    def _pull(self, bodies: SolverBodies, drag: float, rate: float, forgotten: float, share: float) -> None:
        a, b = self.first, self.second
        spin_a, spin_b = bodies.velocities[a.at + 2], bodies.velocities[b.at + 2]
        x = bodies.velocities[b.at] - bodies.velocities[a.at] - spin_b * b.y + spin_a * a.y
        y = bodies.velocities[b.at + 1] - bodies.velocities[a.at + 1] + spin_b * b.x - spin_a * a.x
        x, y = share * (drag * x + rate * self.gap_x), share * (drag * y + rate * self.gap_y)
        push_x = -(self.mass_xx * x + self.mass_xy * y) - forgotten * self.point_x
        push_y = -(self.mass_xy * x + self.mass_yy * y) - forgotten * self.point_y
        self._push(bodies, push_x, push_y)

    def _push(self, bodies: SolverBodies, x: float, y: float) -> None:
        self.point_x += x
        self.point_y += y
        a, b = self.first, self.second
        self._apply(bodies, x, y, a.x * y - a.y * x, b.x * y - b.y * x)


class Target(Pin):
    """A spring to a point in the world. `along` only holds its settings."""

    def _solve(self, bodies: SolverBodies, use_bias: bool) -> None:
        if use_bias:
            turn = self.along.omega * self.step
            drag = _drag(turn, self.along.damping, 1.0)
            self._pull(bodies, drag, turn * self.along.omega, 1 / (1 + drag), 1 / (1 + drag))
            size = sqrt(self.point_x * self.point_x + self.point_y * self.point_y)
            if size > self.along.strength * self.step:
                excess = 1 - self.along.strength * self.step / size
                self._push(bodies, -excess * self.point_x, -excess * self.point_y)


class Distance(Constraint):
    """`along` runs from one anchor to the other."""

    def _measure(self) -> None:
        a, b, axis = self.first, self.second, self.along
        axis.value = sqrt(self.gap_x * self.gap_x + self.gap_y * self.gap_y)
        axis.x, axis.y = 0.0, 1.0
        if axis.value > 1e-9:
            axis.x, axis.y = self.gap_x / axis.value, self.gap_y / axis.value
        axis.lever_a, axis.lever_b = a.x * axis.y - a.y * axis.x, b.x * axis.y - b.y * axis.x
        self._weigh(axis)

    def _solve(self, bodies: SolverBodies, use_bias: bool) -> None:
        self._solve_axis(bodies, self.along, use_bias)


class Rail(Constraint):
    """Keeps the second anchor on a line in the first body: a wheel, or with `turning` locked, a slider."""

    def _measure(self) -> None:
        a, turning = self.first, self.turning
        x, y = a.cosine * self.axis_x - a.sine * self.axis_y, a.sine * self.axis_x + a.cosine * self.axis_y
        x, y = a.turn_cosine * x - a.turn_sine * y, a.turn_sine * x + a.turn_cosine * y
        self._aim(self.across, -y, x)
        self._weigh(self.across)
        turning.x, turning.y, turning.lever_a, turning.lever_b, turning.value = 0.0, 0.0, 1.0, 1.0, self.angle
        self._decouple(turning, self.across)
        self._aim(self.along, x, y)
        self._decouple(self.along, self.across)
        if turning.limited:
            self._decouple(self.along, turning)
        else:
            self.along.load = 1 / a.inverse_mass if a.inverse_mass > 0 else 0.0

    def _solve(self, bodies: SolverBodies, use_bias: bool) -> None:
        self._solve_axis(bodies, self.along, use_bias)
        self._solve_axis(bodies, self.turning, use_bias)
        self._solve_axis(bodies, self.across, use_bias)

    def _aim(self, axis: Axis, x: float, y: float) -> None:
        a, b = self.first, self.second
        axis.x, axis.y, axis.value = x, y, x * self.gap_x + y * self.gap_y
        axis.lever_a, axis.lever_b = (a.x + self.gap_x) * y - (a.y + self.gap_y) * x, b.x * y - b.y * x

    def _decouple(self, axis: Axis, locked: Axis) -> None:
        """Makes an impulse along the axis come with the one that keeps another locked."""
        share = self._coupling(axis, locked) * locked.mass
        axis.x -= share * locked.x
        axis.y -= share * locked.y
        axis.lever_a -= share * locked.lever_a
        axis.lever_b -= share * locked.lever_b
        axis.value -= share * locked.value
        self._weigh(axis)


def _drag(turn: float, damping: float, ratio: float) -> float:
    """The impulse against each unit of speed, for a unit of mass on a spring that swings `turn` a sub-step.

    A gentle spring is stepped explicitly, to keep its energy, and a stiff one implicitly, to be stable.
    `ratio` is how many times lighter the bodies are than the mass that it is tuned for.
    """
    return turn * (2 * damping + turn * min(4 * turn * turn * ratio, 1.0))


def _driven(axis: Axis) -> bool:
    """Whether its motor has somewhere left to go."""
    room = axis.upper - axis.value if axis.speed > 0 else axis.value - axis.lower
    return axis.strength > 0 and axis.speed != 0 and room > 1e-3


def _share(part: float, whole: float) -> float:
    return part / whole if part < whole else 1.0


def has_rows(joints: Joints, constraint: Constraint) -> bool:
    """Whether physics knows of both its bodies yet."""
    rows = joints.bodies.by_entity
    return constraint.entity_a in rows and (not constraint.entity_b or constraint.entity_b in rows)


def to_wake(joints: Joints) -> list[int]:
    """The list of the entities that the next tick wakes."""
    return joints.to_wake


def joining(constraints: dict[Any, Any], entities: dict[Any, Any]) -> list[Any]:
    """Those with a body among the entities."""
    constraint: Constraint
    found = []
    for constraint in constraints.values():
        if constraint.entity_a in entities or constraint.entity_b in entities:
            found.append(constraint)
    return found


def unsolved(constraints: dict[Any, Any]) -> list[Any]:
    constraint: Constraint
    found = []
    for constraint in constraints.values():
        if constraint.ended:
            found.append(constraint)
    return found
