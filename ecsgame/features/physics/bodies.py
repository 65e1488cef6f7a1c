"""Turns components into motions as a tick starts, and motions back into components as it ends."""

from typing import Any

import cython

from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.components import Body
from ecsgame.features.physics.motion import Motion
from ecsgame.features.physics.proxy import Proxy

if not cython.compiled:
    from math import cos, exp, fabs, sin, sqrt

    from ecsgame.features.physics.proxy import FARTHEST, RADIANS, STILL

LIGHTEST = 1e-12
# A body rests while it is slower than what its acceleration adds in this many seconds, within the limits
# below. So nothing that drifts through empty space is ever put to sleep.
RESTING_SHARE = 0.01
# Pixels a second.
FASTEST_REST = 2.5
SLOWEST_REST = 0.01


class Bodies:
    def __init__(self) -> None:
        self.awake: list[Proxy] = []
        self.count = 0
        self.dt = self.gravity_x = self.gravity_y = self.longest_rest = 0.0

    def open(self) -> None:
        self.count, self.longest_rest = 0, 0.0

    def close(self) -> cython.int:
        """Leaves in `awake` just the bodies that were started in this tick."""
        del self.awake[self.count :]
        return 0

    def start(self, proxy: Proxy) -> cython.int:
        """Adds a body to those that move in this tick."""
        if proxy.motion is STILL:
            proxy.motion = Motion()
        motion: Motion = proxy.motion
        body: Body = proxy.body
        self._weigh(proxy, body, motion)
        motion.seen_x = x = float(proxy.velocity.x)
        motion.seen_y = y = float(proxy.velocity.y)
        motion.seen_spin = float(proxy.rotation.spin)
        spin = motion.seen_spin * RADIANS + body.torque * motion.inverse_inertia * self.dt
        if body.damping != 0 or body.spin_damping != 0:
            x, y = x * exp(-body.damping * self.dt), y * exp(-body.damping * self.dt)
            spin *= exp(-body.spin_damping * self.dt)
        pull_x = self._pull_x(proxy, body) + body.force_x * motion.inverse_mass
        pull_y = self._pull_y(proxy, body) + body.force_y * motion.inverse_mass
        if body.force_x != 0 or body.force_y != 0 or body.torque != 0:
            body.force_x = body.force_y = body.torque = body.rest = 0.0
        if not fabs(x) + fabs(y) + fabs(spin) + fabs(pull_x) + fabs(pull_y) <= FARTHEST:
            raise _too_fast(proxy)
        if pull_x != motion.acceleration_x or pull_y != motion.acceleration_y:
            motion.acceleration_x, motion.acceleration_y = pull_x, pull_y
            motion.pull = sqrt(pull_x * pull_x + pull_y * pull_y)
        motion.start(x, y, spin, self.dt)
        body.asleep = False
        return self.enlist(proxy)

    def resume(self, proxy: Proxy, x: float, y: float, spin: float) -> cython.int:
        """The same for one that has been flying, whose Body is known to be as it was."""
        proxy.motion.seen_x, proxy.motion.seen_y, proxy.motion.seen_spin = x, y, spin
        proxy.motion.start(x, y, spin * RADIANS + 0.0, self.dt)
        return self.enlist(proxy)

    def enlist(self, proxy: Proxy) -> cython.int:
        # Mostly it is there from the last tick, and a new list would touch every proxy twice more.
        if self.count == len(self.awake):
            self.awake.append(proxy)
        elif self.awake[self.count] is not proxy:
            self.awake[self.count] = proxy
        self.count += 1
        return 0

    def start_obstacle(self, proxy: Proxy) -> cython.int:
        """Foresees the move that the movement stage will make."""
        x = y = 0.0
        spin = 0.0 if proxy.rotation is None else proxy.rotation.spin * RADIANS
        if proxy.velocity is not None:
            x, y = float(proxy.velocity.x), float(proxy.velocity.y)
            if proxy.acceleration is not None:
                x, y = x + proxy.acceleration.x * self.dt, y + proxy.acceleration.y * self.dt
        if not fabs(x) + fabs(y) + fabs(spin) <= FARTHEST:
            raise _too_fast(proxy)
        if x == 0 and y == 0 and spin == 0:
            proxy.motion = STILL
            return 0
        if proxy.motion is STILL:
            proxy.motion = Motion()
        proxy.motion.start(x, y, spin, self.dt)
        return 0

    def prodded(self, proxy: Proxy) -> cython.bint:
        """Whether a sleeping body has been given a reason to move."""
        body: Body = proxy.body
        return (
            body is None
            or proxy.has_speed()
            or body.force_x != 0
            or body.force_y != 0
            or body.torque != 0
            or self._pull_x(proxy, body) != proxy.motion.acceleration_x
            or self._pull_y(proxy, body) != proxy.motion.acceleration_y
        )

    def lull(self, proxy: Proxy) -> cython.int:
        """Stops a body's motion, and notes the pull under which it sleeps."""
        proxy.motion = Motion()
        if proxy.body is not None:
            proxy.motion.acceleration_x = self._pull_x(proxy, proxy.body)
            proxy.motion.acceleration_y = self._pull_y(proxy, proxy.body)
            proxy.motion.pull = sqrt(
                proxy.motion.acceleration_x * proxy.motion.acceleration_x
                + proxy.motion.acceleration_y * proxy.motion.acceleration_y
            )
        return 0

    def show(self, proxy: Proxy) -> cython.int:
        """Writes the velocity to the components, unless a listener has."""
        if proxy.body is not None and not self._written(proxy):
            proxy.velocity.x = proxy.motion.seen_x = proxy.motion.velocity_x
            proxy.velocity.y = proxy.motion.seen_y = proxy.motion.velocity_y
            # Degrees do not survive a round trip through radians.
            if proxy.motion.spin != proxy.motion.seen_spin * RADIANS:
                proxy.rotation.spin = proxy.motion.seen_spin = proxy.motion.spin / RADIANS
        return 0

    def adopt(self, proxy: Proxy, time: float) -> cython.bint:
        """Takes up a velocity that a listener has written, from `time` on."""
        if proxy.body is None or not self._written(proxy):
            return False
        motion: Motion = proxy.motion
        x, y, spin = float(proxy.velocity.x), float(proxy.velocity.y), float(proxy.rotation.spin)
        if not fabs(x) + fabs(y) + fabs(spin) <= FARTHEST:
            return False
        motion.seen_x, motion.seen_y, motion.seen_spin = x, y, spin
        self.deflect(proxy, x - motion.velocity_x, y - motion.velocity_y, spin * RADIANS - motion.spin, time)
        return True

    def deflect(self, proxy: Proxy, x: float, y: float, spin: float, time: float) -> cython.int:
        proxy.motion.deflect(x, y, spin, time)
        if proxy.group is None:
            return 0
        x, y = proxy.motion.bend_x, proxy.motion.bend_y
        # A bend close to the start makes no difference to what the path crosses.
        if (
            proxy.path is not None
            or proxy.motion.squeezed
            or 4 * (x * x + y * y) > proxy.thickness * proxy.thickness
        ):
            if proxy.path is None:
                proxy.path = []
            proxy.path.append((time / self.dt, proxy.x + x, proxy.y + y))
        return 0

    def finish(self, proxy: Proxy) -> cython.int:
        """Writes the end of the tick to the components. What a listener has written there stands."""
        motion: Motion = proxy.motion
        self.show(proxy)
        self._time_rest(proxy, motion)
        if proxy.position.x == proxy.x and proxy.position.y == proxy.y:
            self._move(proxy, motion)
        return 0

    def _move(self, proxy: Proxy, motion: Motion) -> cython.int:
        x, y = motion.shift_x, motion.shift_y
        if motion.turn != 0 and fabs(motion.turn) <= FARTHEST and proxy.rotation.angle == proxy.angle:
            proxy.rotation.angle = proxy.angle + motion.turn / RADIANS
            if motion.arm_x != 0 or motion.arm_y != 0:
                cosine, sine = cos(motion.turn), sin(motion.turn)
                x += motion.arm_x - (cosine * motion.arm_x - sine * motion.arm_y)
                y += motion.arm_y - (sine * motion.arm_x + cosine * motion.arm_y)
        proxy.stride = max(proxy.stride, x * x + y * y)
        proxy.position.x = x = proxy.x + x
        proxy.position.y = y = proxy.y + y
        # Beyond this the next poll refuses it, by name.
        if fabs(x) + fabs(y) + fabs(proxy.rotation.angle) <= FARTHEST:
            proxy.put(x, y, proxy.rotation.angle)
        return 0

    def _time_rest(self, proxy: Proxy, motion: Motion) -> cython.int:
        limit = min(max(motion.pull * RESTING_SHARE, SLOWEST_REST), FASTEST_REST)
        speed = (
            fabs(motion.velocity_x)
            + fabs(motion.velocity_y)
            + fabs(motion.spin) * max(proxy.outline.reach, 1.0)
        )
        # Being eased out of an overlap moves a body without giving it speed.
        if (
            speed < limit
            and fabs(motion.shift_x) + fabs(motion.shift_y) < limit * self.dt
            and not self._written(proxy)
        ):
            proxy.body.rest += self.dt
            self.longest_rest = max(self.longest_rest, proxy.body.rest)
            proxy.cleared_at = -1
        elif not proxy.listed:  # a flier's is 0 already, and out of the cache
            proxy.body.rest = 0.0
        return 0

    def _written(self, proxy: Proxy) -> cython.bint:
        return (
            proxy.velocity.x != proxy.motion.seen_x
            or proxy.velocity.y != proxy.motion.seen_y
            or proxy.rotation.spin != proxy.motion.seen_spin
        )

    def _weigh(self, proxy: Proxy, body: Body, motion: Motion) -> cython.int:
        mass: float = body.mass if body.density is None else body.density * proxy.outline.area
        inertia: float = mass * proxy.outline.gyration if body.inertia is None else body.inertia
        if not (
            LIGHTEST <= mass <= FARTHEST and inertia >= 0 and body.damping >= 0 and body.spin_damping >= 0
        ):
            raise InvalidValueError(
                f"entity {proxy.entity} cannot be simulated with {body}. Its mass, or its density times its "
                f"Collider's area, must be from {LIGHTEST:g} to {FARTHEST:g}, and nothing may be negative."
            )
        motion.inverse_mass = 1 / mass
        motion.inverse_inertia = 0.0 if body.fixed_rotation or inertia < LIGHTEST else 1 / inertia
        motion.arm_x = proxy.cosine * proxy.outline.centre_x - proxy.sine * proxy.outline.centre_y
        motion.arm_y = proxy.sine * proxy.outline.centre_x + proxy.cosine * proxy.outline.centre_y
        return 0

    def _pull_x(self, proxy: Proxy, body: Body) -> float:
        return self.gravity_x * body.gravity_scale + (
            0.0 if proxy.acceleration is None else proxy.acceleration.x
        )

    def _pull_y(self, proxy: Proxy, body: Body) -> float:
        return self.gravity_y * body.gravity_scale + (
            0.0 if proxy.acceleration is None else proxy.acceleration.y
        )


def _too_fast(proxy: Proxy) -> Any:
    return InvalidValueError(
        f"entity {proxy.entity} cannot be simulated with {proxy.velocity} and {proxy.rotation}. Keep its "
        f"speed, spin, forces and acceleration finite and within {FARTHEST:g}."
    )
