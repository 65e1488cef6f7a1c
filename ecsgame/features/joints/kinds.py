# cython: infer_types=True
"""The kinds of constraint that are solved in batches, each with its own axes."""

from typing import Any

import cython

from ecsgame.features.joints.axes import Axes
from ecsgame.features.joints.batch import ConstraintBatch
from ecsgame.features.joints.constraints import Constraint

if not cython.compiled:
    from math import sqrt

    from ecsgame.features.joints.axes import STIFFNESS, drag_of
    from ecsgame.features.physics.contact_batch import lanes


class Pins(ConstraintBatch):
    """Each holds two anchors together: a hinge, or with `turning` locked, a weld.

    A torque on `turning` comes with the force that keeps the anchors together, so the two never fight.
    `mass` is the matrix that turns the anchors' parting speed into the impulse that stops it.
    """

    def __init__(self) -> None:
        ConstraintBatch.__init__(self)
        if not cython.compiled:
            self.mass_xx, self.mass_xy, self.mass_yy = lanes(3)

    def add_axes(self, constraint: Constraint) -> None:
        self.turning.add(constraint.turning)

    def aim_axes(self) -> None:
        a, b, axes = self.a, self.b, self.turning
        for i in range(self.count):
            both, ia, ib = a.inverse_mass[i] + b.inverse_mass[i], a.inverse_inertia[i], b.inverse_inertia[i]
            xx = both + ia * a.y[i] * a.y[i] + ib * b.y[i] * b.y[i]
            yy = both + ia * a.x[i] * a.x[i] + ib * b.x[i] * b.x[i]
            xy = -ia * a.x[i] * a.y[i] - ib * b.x[i] * b.y[i]
            determinant = xx * yy - xy * xy
            scale = 1 / determinant if determinant > 0 else 0.0
            self.mass_xx[i], self.mass_xy[i], self.mass_yy[i] = yy * scale, -xy * scale, xx * scale
        if axes.used:
            for i in range(self.count):
                ia, ib = a.inverse_inertia[i], b.inverse_inertia[i]
                x, y = ia * a.y[i] + ib * b.y[i], -ia * a.x[i] - ib * b.x[i]
                x, y = self.mass_xx[i] * x + self.mass_xy[i] * y, self.mass_xy[i] * x + self.mass_yy[i] * y
                axes.x[i], axes.y[i] = x, y
                axes.lever_a[i], axes.lever_b[i] = 1 + a.x[i] * y - a.y[i] * x, 1 + b.x[i] * y - b.y[i] * x
                axes.value[i] = self.angle[i] + x * self.gap_x[i] + y * self.gap_y[i]
            self.weigh(axes)

    def solve_axes(self, step: float, use_bias: bool) -> None:
        self.solve_along(self.turning, step, use_bias)
        rate, forgotten = (STIFFNESS / step if use_bias else 0.0), (self.softness if use_bias else 0.0)
        for i in range(self.count):
            self._pull(i, 1.0, rate, forgotten, 1 - forgotten)
        self.push_anchors()

    def _pull(self, i: cython.Py_ssize_t, drag: float, rate: float, forgotten: float, share: float) -> None:
        """Sets `push` to what the anchors need."""
        spin_a, spin_b = self.a.spin[i], self.b.spin[i]
        x = self.b.velocity_x[i] - self.a.velocity_x[i] - spin_b * self.b.y[i] + spin_a * self.a.y[i]
        y = self.b.velocity_y[i] - self.a.velocity_y[i] + spin_b * self.b.x[i] - spin_a * self.a.x[i]
        x, y = share * (drag * x + rate * self.gap_x[i]), share * (drag * y + rate * self.gap_y[i])
        self.push_x[i] = -(self.mass_xx[i] * x + self.mass_xy[i] * y) - forgotten * self.point_x[i]
        self.push_y[i] = -(self.mass_xy[i] * x + self.mass_yy[i] * y) - forgotten * self.point_y[i]


class Targets(Pins):
    """Each is a spring to a point in the world. `along` only holds its settings."""

    def add_axes(self, constraint: Constraint) -> None:
        self.along.add(constraint.along)
        self.along.used = False

    def solve_axes(self, step: float, use_bias: bool) -> None:
        if use_bias:
            for i in range(self.count):
                turn = self.along.omega[i] * step
                drag = drag_of(turn, self.along.damping[i], 1.0)
                self._pull(i, drag, turn * self.along.omega[i], 1 / (1 + drag), 1 / (1 + drag))
                x, y = self.point_x[i] + self.push_x[i], self.point_y[i] + self.push_y[i]
                size, most = sqrt(x * x + y * y), self.along.strength[i] * step
                if size > most:
                    self.push_x[i] = x * (most / size) - self.point_x[i]
                    self.push_y[i] = y * (most / size) - self.point_y[i]
            self.push_anchors()


class Distances(ConstraintBatch):
    """`along` runs from one anchor to the other."""

    def add_axes(self, constraint: Constraint) -> None:
        self.along.add(constraint.along)

    def aim_axes(self) -> None:
        a, b, axes = self.a, self.b, self.along
        # A rod that answered more stretch than this share of its length would be so taut that it fluttered.
        most = self.softness / STIFFNESS
        for i in range(self.count):
            x, y = self.gap_x[i], self.gap_y[i]
            length = sqrt(x * x + y * y)
            x, y = (x / length if length > 1e-9 else 0.0), (y / length if length > 1e-9 else 1.0)
            axes.x[i], axes.y[i], axes.value[i] = x, y, min(length, axes.upper[i] + most * length)
            axes.lever_a[i], axes.lever_b[i] = a.x[i] * y - a.y[i] * x, b.x[i] * y - b.y[i] * x
        self.weigh(axes)

    def solve_axes(self, step: float, use_bias: bool) -> None:
        self.solve_along(self.along, step, use_bias)


class Rails(ConstraintBatch):
    """Each keeps its anchor on a line in the first body: a wheel, or with `turning` locked, a slider."""

    def __init__(self) -> None:
        ConstraintBatch.__init__(self)
        if not cython.compiled:
            self.axis_x, self.axis_y = lanes(2)

    def add_axes(self, constraint: Constraint) -> None:
        i, x, y = self.along.count, constraint.axis_x, constraint.axis_y
        cosine, sine = self.a.cosine[i], self.a.sine[i]
        self.axis_x[i], self.axis_y[i] = cosine * x - sine * y, sine * x + cosine * y
        self.along.add(constraint.along)
        self.across.add(constraint.across)
        self.turning.add(constraint.turning)
        if not constraint.turning.limited and self.a.inverse_mass[i] > 0:
            # A wheel's spring bears the chassis.
            self.along.load[i] = 1 / self.a.inverse_mass[i]

    def aim_axes(self) -> None:
        a, turning = self.a, self.turning
        for i in range(self.count):
            x = a.turn_cosine[i] * self.axis_x[i] - a.turn_sine[i] * self.axis_y[i]
            y = a.turn_sine[i] * self.axis_x[i] + a.turn_cosine[i] * self.axis_y[i]
            self._aim(i, self.across, -y, x)
            self._aim(i, self.along, x, y)
            turning.x[i] = turning.y[i] = 0.0
            turning.lever_a[i], turning.lever_b[i], turning.value[i] = 1.0, 1.0, self.angle[i]
        self.weigh(self.across)
        self._decouple(turning, self.across)
        self.weigh(turning)
        self._decouple(self.along, self.across)
        self._decouple(self.along, turning)
        self.weigh(self.along)

    def solve_axes(self, step: float, use_bias: bool) -> None:
        self.solve_along(self.along, step, use_bias)
        self.solve_along(self.turning, step, use_bias)
        self.solve_along(self.across, step, use_bias)

    def _aim(self, i: cython.Py_ssize_t, axes: Axes, x: float, y: float) -> None:
        axes.x[i], axes.y[i], axes.value[i] = x, y, x * self.gap_x[i] + y * self.gap_y[i]
        axes.lever_a[i] = (self.a.x[i] + self.gap_x[i]) * y - (self.a.y[i] + self.gap_y[i]) * x
        axes.lever_b[i] = self.b.x[i] * y - self.b.y[i] * x

    def _decouple(self, axes: Axes, other: Axes) -> None:
        """Makes an impulse along each axis come with the one that holds the other, where that is locked."""
        a, b = self.a, self.b
        for i in range(self.count):
            if other.lock[i]:
                # The speed along one that a unit of impulse along the other adds.
                coupling = (a.inverse_mass[i] + b.inverse_mass[i]) * (
                    axes.x[i] * other.x[i] + axes.y[i] * other.y[i]
                )
                coupling += a.inverse_inertia[i] * axes.lever_a[i] * other.lever_a[i]
                coupling += b.inverse_inertia[i] * axes.lever_b[i] * other.lever_b[i]
                share = coupling * other.mass[i]
                axes.x[i] -= share * other.x[i]
                axes.y[i] -= share * other.y[i]
                axes.lever_a[i] -= share * other.lever_a[i]
                axes.lever_b[i] -= share * other.lever_b[i]
                axes.value[i] -= share * other.value[i]


# By `batch_kind`.
BATCHES: list[Any] = [None, Pins, Targets, Distances, Rails]


class Batched(Constraint):
    def __init__(self, batch: Any, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.batch_kind = BATCHES.index(batch)

    def new_batch(self) -> Any:
        return BATCHES[self.batch_kind]()
