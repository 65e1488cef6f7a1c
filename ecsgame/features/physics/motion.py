# cython: infer_types=True
"""Starts each body on its path as a tick begins, deflects it, and writes where it ends to its components."""

from typing import Any

import cython

from ecsgame.core.columns import Columns
from ecsgame.core.motion import Rotation, Velocity
from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.bodies import Bodies, Source
from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.components import Body
from ecsgame.features.physics.indices import Indices
from ecsgame.features.physics.limits import NO_NUMBER
from ecsgame.features.physics.tables import Tables

if not cython.compiled:
    from math import fabs, sqrt

    from ecsgame.core.columns import POSITION, ROTATION, VELOCITY
    from ecsgame.features.physics.cache import fetch_bodies
    from ecsgame.features.physics.limits import FARTHEST, RADIANS, check_pose, wrong_type
    from ecsgame.features.physics.rows import BodyRow
    from ecsgame.maths import cos, exp, sin

# What has not moved or changed for this many ticks is likely to stay as it is, and joins the static set.
IDLE_TICKS = 3
# A body rests while it is slower than what its acceleration adds in this many seconds, within the limits
# below. So nothing that drifts through empty space is ever put to sleep.
RESTING_SHARE = 0.01
# Pixels a second.
FASTEST_REST = 2.5
SLOWEST_REST = 0.01


class Motion:
    """`alarms` lists the bodies that were disturbed and that sleep, or that a sleeper may be resting on.

    While `heard`, listeners may write to components in the middle of the stage, and what they write stands.
    """

    def __init__(self, bodies: Bodies) -> None:
        self.bodies = bodies
        self.tables: Tables = bodies.tables
        self.columns: Columns = bodies.changes.columns
        self.broad_phase: BroadPhase = bodies.broad_phase
        self.alarms: list[int] = []
        self.awake = Indices()
        # The moves that the engine makes of kinematic bodies in this tick, by entity.
        self.driven: dict[int, Any] = {}
        self.dt = self.gravity_x = self.gravity_y = self.longest_rest = 0.0
        self.may_sleep = self.heard = self.any_asleep = False

    def start_all(self) -> None:
        """One pass over the active bodies, which also gives the broad phase their boxes."""
        i: cython.int = 0
        self.longest_rest, self.awake.count = 0.0, 0
        self.tables.paths.clear()
        self.broad_phase.clear_solid()
        any_push: cython.bint = len(self.broad_phase.solid) > 0
        while i < self.bodies.active.count:
            fetch_bodies(self.tables, self.bodies.active, i, 1, 3)
            body = self.tables.bodies[self.bodies.active.items[i]]
            if body.dynamic and not body.island:
                self.start(body)
            else:
                self._start_unless_still(body)
            if body.idle > IDLE_TICKS:
                self.bodies.make_static(body)
                continue
            if any_push:
                self._cover(body)
            i += 1

    def drive_all(self) -> None:
        """Adds each `driven` move to its body's path, as if it were part of the Velocity and the spin."""
        index: cython.int
        x: float
        y: float
        degrees: float
        for entity, (x, y, degrees) in self.driven.items():
            index = self.bodies.by_entity.get(entity, 0)
            body = self.tables.bodies[index]
            if index and not (body.dynamic or body.is_character) and fabs(x) + fabs(y) + fabs(degrees) > 0:
                self.bodies.activate(body)
                body.velocity_x, body.velocity_y = (
                    body.velocity_x + x / self.dt,
                    body.velocity_y + y / self.dt,
                )
                body.spin, body.moving = body.spin + degrees * RADIANS / self.dt, True
                self._set_out(body)
                self.alarms.append(index)
        self.cover_all()

    def cover_all(self) -> None:
        self.broad_phase.clear_solid()
        for i in range(self.bodies.active.count):
            self._cover(self.tables.bodies[self.bodies.active.items[i]])

    def start(self, body: BodyRow) -> None:
        """For a dynamic body that is awake."""
        slot = body.slot
        self._read_pose(body)
        body.velocity_x, body.velocity_y = self.columns.velocity_x[slot], self.columns.velocity_y[slot]
        body.spin = self.columns.spin[slot] * RADIANS
        if self.heard:
            body.seen_x, body.seen_y = body.velocity_x, body.velocity_y
            body.seen_spin = body.first_spin = self.columns.spin[slot]
        if body.forced:
            try:
                self._apply_forces(body)
            except NO_NUMBER as error:
                raise wrong_type(body.entity, error) from None
        else:
            self.accelerate(body, self.gravity_x * body.gravity_scale, self.gravity_y * body.gravity_scale)
        body.awake = True
        self.awake.append(body.index)
        self._set_out(body)

    def stop(self, body: BodyRow) -> None:
        """Leaves a body that falls asleep where it has ended the tick, with no speed."""
        source: Source = self.bodies.sources[body.index]
        assert source.body is not None
        source.body.asleep, body.awake, body.forced = True, False, True
        self.columns.velocity_x[body.slot] = self.columns.velocity_y[body.slot] = 0.0
        self.columns.spin[body.slot] = 0.0
        self._read_pose(body)
        self.accelerate(body, self._pull_x(body, source), self._pull_y(body, source))
        self._stand(body)

    def take_as_found(self, body: BodyRow) -> None:
        """Notes the body as the last tick would have, had its components been as they are now."""
        source: Source = self.bodies.sources[body.index]
        slot = body.slot
        body.x, body.y, body.angle = self.columns.x[slot], self.columns.y[slot], self.columns.angle[slot]
        body.stepped_settings = body.settings
        self.accelerate(body, self._pull_x(body, source), self._pull_y(body, source))

    def apply_impulse(self, body: BodyRow, x: float, y: float, twist: float, time: float) -> None:
        """Pushes a body `time` seconds into the tick. `twist` is the moment about its centre of mass."""
        self._deflect(body, x * body.inverse_mass, y * body.inverse_mass, twist * body.inverse_inertia, time)

    def show(self, body: BodyRow) -> None:
        """Writes a dynamic body's velocity to its components, unless a listener has."""
        slot = body.slot
        if not (self.heard and self.written(body)):
            self.columns.velocity_x[slot], self.columns.velocity_y[slot] = body.velocity_x, body.velocity_y
            # Degrees do not survive a round trip through radians.
            first = body.first_spin if self.heard else self.columns.spin[slot]
            self.columns.spin[slot] = first if body.spin == first * RADIANS else body.spin / RADIANS
            if self.heard:
                body.seen_x, body.seen_y = body.velocity_x, body.velocity_y
                body.seen_spin = self.columns.spin[slot]

    def written(self, body: BodyRow) -> bool:
        """Whether a listener has written the body's velocity, or taken it away."""
        return not self._whole(body) or (
            self.columns.velocity_x[body.slot] != body.seen_x
            or self.columns.velocity_y[body.slot] != body.seen_y
            or self.columns.spin[body.slot] != body.seen_spin
        )

    def adopt(self, body: BodyRow, time: float) -> bool:
        """Takes up, from `time` on, a velocity that a listener has written, and says whether it could."""
        if not (self.written(body) and self._whole(body)):
            return False
        x, y = self.columns.velocity_x[body.slot], self.columns.velocity_y[body.slot]
        spin = self.columns.spin[body.slot]
        if not fabs(x) + fabs(y) + fabs(spin) <= FARTHEST:
            return False
        body.seen_x, body.seen_y, body.seen_spin, body.first_spin = x, y, spin, spin
        self._deflect(body, x - body.velocity_x, y - body.velocity_y, spin * RADIANS - body.spin, time)
        return True

    def coast(self, body: BodyRow) -> None:
        """Follows the path to the end of the tick, leaving the whole move in `shift` and `turn`."""
        body.shift_x += body.travel_x * self.dt
        body.shift_y += body.travel_y * self.dt
        body.turn += body.spin * self.dt
        body.velocity_x += body.acceleration_x * self.dt
        body.velocity_y += body.acceleration_y * self.dt

    def finish(self, body: BodyRow) -> None:
        """Writes a dynamic body's whole move, and its velocity, to its components."""
        slot = body.slot
        self.show(body)
        stays: cython.bint = not self.heard or (
            self._whole(body) and self.columns.x[slot] == body.x and self.columns.y[slot] == body.y
        )
        slow: cython.bint = fabs(body.velocity_x) + fabs(body.velocity_y) < FASTEST_REST
        if slow or body.resting:
            self._time_rest(body, stays and not (self.heard and self.written(body)))
        if stays:
            if body.turn != 0 and fabs(body.turn) <= FARTHEST and self.columns.angle[slot] == body.angle:
                self.columns.angle[slot] = body.angle + body.turn / RADIANS
                if not body.round and (body.arm_x != 0 or body.arm_y != 0):
                    # The Position swings round the centre of mass.
                    cosine, sine = cos(body.turn), sin(body.turn)
                    body.shift_x += body.arm_x - (cosine * body.arm_x - sine * body.arm_y)
                    body.shift_y += body.arm_y - (sine * body.arm_x + cosine * body.arm_y)
            self.columns.x[slot], self.columns.y[slot] = body.x + body.shift_x, body.y + body.shift_y
            if self.bodies.changes.queries is not None:
                self.bodies.changes.queries.mark(slot, POSITION)

    def _cover(self, body: BodyRow) -> None:
        part = body.first_shape
        while part:
            self.broad_phase.cover_solid(self.tables.shapes[part], self.dt)
            part = self.tables.shapes[part].next

    def _whole(self, body: BodyRow) -> bool:
        """Whether its slot still holds its Position, Velocity and Rotation."""
        needed = POSITION | VELOCITY | ROTATION
        return (
            self.columns.entity[body.slot] == body.entity and self.columns.has[body.slot] & needed == needed
        )

    def _read_pose(self, body: BodyRow) -> None:
        x, y, angle = self.columns.x[body.slot], self.columns.y[body.slot], self.columns.angle[body.slot]
        if not fabs(x) + fabs(y) + fabs(angle) <= FARTHEST:
            check_pose(body.entity, x, y, angle)
        body.x, body.y, body.angle = x, y, angle
        if not body.round and angle != body.turned_to:
            self.bodies.turn_to(body, angle)

    def _start_unless_still(self, body: BodyRow) -> None:
        """For a kinematic body, or one that sleeps."""
        slot = body.slot
        disturbed: cython.bint = (
            self.columns.x[slot] != body.x
            or self.columns.y[slot] != body.y
            or self.columns.angle[slot] != body.angle
        )
        self._read_pose(body)
        self._stand(body)
        body.awake = False
        if not body.is_character:
            body.velocity_x, body.velocity_y = self.columns.velocity_x[slot], self.columns.velocity_y[slot]
        body.spin = self.columns.spin[slot] * RADIANS
        body.idle += 1
        if body.forced or body.dynamic:
            try:
                disturbed |= self._prodded(body)
            except NO_NUMBER as error:
                raise wrong_type(body.entity, error) from None
        body.moving = body.velocity_x != 0 or body.velocity_y != 0 or body.spin != 0
        if body.moving and not body.dynamic:
            self._set_out(body)
        if disturbed or body.moving:
            body.lively, body.idle = True, 0
            if self.any_asleep and (body.island or body.solid_count or body.joint_count):
                self.alarms.append(body.index)

    def _prodded(self, body: BodyRow) -> bool:
        """Whether anything but its pose and speed has changed for a kinematic body or a sleeper."""
        source: Source = self.bodies.sources[body.index]
        own: Body | None = source.body
        edited: cython.bint = body.settings != body.stepped_settings
        body.stepped_settings = body.settings
        # An Acceleration leaves no mark when it is written, so it is read on every tick.
        if source.acceleration is not None:
            body.idle = 0
        if own is None:
            body.forced = source.acceleration is not None
            body.acceleration_x = body.acceleration_y = body.pull = 0.0
            if source.acceleration is not None and not body.is_character:
                # As the movement stage will.
                body.velocity_x += source.acceleration.x * self.dt
                body.velocity_y += source.acceleration.y * self.dt
            return edited
        return (
            edited
            or not (self.may_sleep and own.asleep and source.complete)
            or own.force_x != 0
            or own.force_y != 0
            or own.torque != 0
            or self._pull_x(body, source) != body.acceleration_x
            or self._pull_y(body, source) != body.acceleration_y
        )

    def _apply_forces(self, body: BodyRow) -> None:
        source: Source = self.bodies.sources[body.index]
        own: Body | None = source.body
        if own is None or not source.complete:
            raise InvalidValueError(
                f"entity {body.entity} has a Body, so it needs its Velocity and its Rotation. "
                "Add them back, or remove the Body too."
            )
        # A kinematic body that has been given a Body is in no island with what sleeps on it.
        if body.settings != body.stepped_settings and body.solid_count and self.any_asleep:
            self.alarms.append(body.index)
        body.stepped_settings, body.moving = body.settings, False
        body.forced = source.acceleration is not None
        if own.asleep:
            own.asleep = False
        body.spin += own.torque * body.inverse_inertia * self.dt
        if own.damping != 0 or own.spin_damping != 0:
            kept = exp(-own.damping * self.dt)
            body.velocity_x, body.velocity_y = body.velocity_x * kept, body.velocity_y * kept
            body.spin *= exp(-own.spin_damping * self.dt)
            body.forced = True
        x = self._pull_x(body, source) + own.force_x * body.inverse_mass
        y = self._pull_y(body, source) + own.force_y * body.inverse_mass
        self.accelerate(body, x, y)
        if own.force_x != 0 or own.force_y != 0 or own.torque != 0:
            own.force_x = own.force_y = own.torque = own.rest = body.rest = 0.0

    def _pull_x(self, body: BodyRow, source: Source) -> float:
        own = 0.0 if source.acceleration is None else source.acceleration.x
        return self.gravity_x * body.gravity_scale + own

    def _pull_y(self, body: BodyRow, source: Source) -> float:
        own = 0.0 if source.acceleration is None else source.acceleration.y
        return self.gravity_y * body.gravity_scale + own

    def accelerate(self, body: BodyRow, x: float, y: float) -> None:
        if x != body.acceleration_x or y != body.acceleration_y:
            body.acceleration_x, body.acceleration_y, body.pull = x, y, sqrt(x * x + y * y)

    def _stand(self, body: BodyRow) -> None:
        body.velocity_x = body.velocity_y = body.spin = body.travel_x = body.travel_y = 0.0
        self._forget_path(body)
        body.lively = False

    def _set_out(self, body: BodyRow) -> None:
        speed = fabs(body.velocity_x) + fabs(body.velocity_y) + fabs(body.spin)
        if not speed + fabs(body.acceleration_x) + fabs(body.acceleration_y) <= FARTHEST:
            raise _too_fast(self.bodies.changes.store.entities[body.entity], body.entity)
        body.travel_x = body.velocity_x + body.acceleration_x * self.dt / 2
        body.travel_y = body.velocity_y + body.acceleration_y * self.dt / 2
        self._forget_path(body)
        body.lively, body.idle = True, 0

    def _forget_path(self, body: BodyRow) -> None:
        body.shift_x = body.shift_y = body.turn = body.clock = 0.0
        body.deflections = body.solver_index = 0
        body.squeezed = body.bent = False

    def _deflect(self, body: BodyRow, x: float, y: float, spin: float, time: float) -> None:
        """Adds to the velocity from `time` on, and shifts the path as if it had always gone this way."""
        bend_x, bend_y = body.shift_x + body.travel_x * time, body.shift_y + body.travel_y * time
        body.velocity_x += x
        body.velocity_y += y
        body.spin += spin
        body.travel_x += x
        body.travel_y += y
        body.shift_x -= x * time
        body.shift_y -= y * time
        body.turn -= spin * time
        body.clock = time
        body.deflections += 1
        # A bend close to the start makes no difference to what the path crosses.
        if (
            body.bent
            or body.squeezed
            or 4 * (bend_x * bend_x + bend_y * bend_y) > body.thickness * body.thickness
        ):
            body.bent = True
            bend = (time / self.dt, body.x + bend_x, body.y + bend_y)
            self.tables.paths.setdefault(body.index, []).append(bend)

    def _time_rest(self, body: BodyRow, left_alone: bool) -> None:
        source: Source = self.bodies.sources[body.index]
        assert source.body is not None
        limit = min(max(body.pull * RESTING_SHARE, SLOWEST_REST), FASTEST_REST)
        speed = fabs(body.velocity_x) + fabs(body.velocity_y) + fabs(body.spin) * max(body.reach, 1.0)
        # Being eased out of an overlap moves a body without giving it speed.
        body.resting = (
            left_alone and speed < limit and fabs(body.shift_x) + fabs(body.shift_y) < limit * self.dt
        )
        source.body.rest = body.rest = body.rest + self.dt if body.resting else 0.0
        self.longest_rest = max(self.longest_rest, body.rest)


def _too_fast(components: Any, entity: cython.longlong) -> Any:
    velocity, rotation = components.get(Velocity), components.get(Rotation)
    return InvalidValueError(
        f"entity {entity} cannot be simulated with {velocity} and {rotation}. Keep its "
        f"speed, spin, forces and acceleration finite and within {FARTHEST:g}."
    )
