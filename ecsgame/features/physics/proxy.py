"""What collision remembers of one entity, so that it can tell when the components have been written to."""

from __future__ import annotations

from math import nan, pi
from operator import attrgetter
from typing import Any

import cython

from ecsgame.core.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.core.tags import Tags
from ecsgame.errors import EcsGameError, InvalidValueError
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.group import Group
from ecsgame.features.physics.motion import Motion
from ecsgame.geometry.hull import Hull
from ecsgame.geometry.outline import outline_of
from ecsgame.geometry.shapes import Circle, Shape

if not cython.compiled:
    from math import cos, fabs, sin


# Pixels, or pixels a second. Beyond this a double no longer resolves a pixel.
FARTHEST = 1e15
# Friction and restitution. Far above any use, and low enough that no product overflows.
MOST_MATERIAL = 1e3
RADIANS = pi / 180.0
BITS = 0xFFFFFFFF
# Pixels. Two lines or points get a skin this thick, or resting on one would put them on its far side.
HAIRLINE = 0.1

# What reading a field as a number can raise.
NO_NUMBER = (TypeError, ValueError, OverflowError)

BY_ENTITY = attrgetter("entity")

# What a poll can find.
MOVED = 1
REFILTERED = 2

# Shared by every obstacle that stands still, and never written to.
STILL = Motion()
POINT = outline_of(Circle(0))
# None, for fields that are read in loops too hot to prove each time that they are present.
ABSENT: Any = None


class Proxy:
    """An entity with a Collider, a Body or both.

    `left`, `top`, `right` and `bottom` bound the turned shape, from the Position. It began the tick at
    `start`, with a Velocity that explains a move whose square is `stride`; `path` lists the bends on the
    way as (fraction of the tick, x, y). The fields that end in `_at` count the stages of the Roster,
    but `watched_at` and `cleared_at` count writes. `link` is its newest Link, which leads to the others.
    It has never been linked to an id above `highest_partner`.

    While it is `flying`, its place and motion are out of date. It is `listed` once Flights holds its parts.
    """

    def __init__(self, entity: Any, position: Position) -> None:
        self.entity = self.id = entity
        self.position = position
        self.collider: Collider = ABSENT
        self.rotation: Rotation = ABSENT
        self.velocity: Velocity = ABSENT
        self.acceleration: Acceleration = ABSENT
        self.body: Body = ABSENT
        self.tags: Tags | None = None
        self.shape: Shape | None = None
        self.group: Group = ABSENT
        self.outline = POINT
        self.motion = STILL
        self.x = self.y = self.angle = self.start_x = self.start_y = nan
        self.cosine, self.sine = 1.0, 0.0
        self.left = self.top = self.right = self.bottom = self.stride = self.skin = 0.0
        self.friction = self.restitution = self.thickness = 0.0
        self.category = self.collision = self.contact = 0
        self.sensor = self.one_way = self.still = self.fast = self.gone = self.walks = False
        self.flying = self.listed = False
        self.round = True
        self.disturbed_at = self.moved_at = self.lively_at = self.slot = -1
        self.watched_at = self.cleared_at = -1
        self.path: list[Any] | None = None
        self.link: Any = None
        self.link_count = self.highest_partner = 0
        self.island: Any = None
        # A function of an entity, for one that has a Parent.
        self.descends_from: Any = None

    def untouched(self) -> cython.bint:
        """Whether it has stood still since `watch`, so that there is nothing to poll."""
        return self.watched_at == 0

    def watch(self) -> cython.int:
        """For a still proxy that has just been polled. Whatever stirs it must reset `watched_at`."""
        return 0

    def clear_to_fly(self) -> cython.int:
        """For a body that has just been polled. If it is a plain ball, its Body and Collider are watched."""
        return 0

    def may_fly(self) -> cython.bint:
        """For a body that has just finished a tick."""
        return self.cleared_at == 0 and self.link is None

    def poll(self) -> cython.int:
        """Follows whatever was written to the components, and says what kind of change it was."""
        change: cython.int = 0
        angle = 0.0 if self.rotation is None else self.rotation.angle
        if self.position.x != self.x or self.position.y != self.y or angle != self.angle:
            self.put(self.position.x, self.position.y, angle)
            change = MOVED
        if self.collider is not None and (
            self.collider.shape is not self.shape
            or self.shape is None
            or self.collider.category & BITS != self.category
            or self.collider.collision & BITS != self.collision
            or self.collider.contact & BITS != self.contact
            or self.collider.sensor != self.sensor
            or self.collider.one_way != self.one_way
            or self.collider.friction != self.friction
            or self.collider.restitution != self.restitution
        ):
            self._read_collider()
            change = REFILTERED
        return change

    def has_speed(self) -> cython.bint:
        if self.velocity is not None and (self.velocity.x != 0 or self.velocity.y != 0):
            return True
        if self.rotation is not None and self.rotation.spin != 0:
            return True
        return self.body is None and self.acceleration is not None and self.velocity is not None

    def set_out(self, dt: float) -> cython.int:
        """Notes where the tick starts, and how far the Velocity can take the entity from there."""
        self.start_x, self.start_y, self.stride = self.position.x, self.position.y, 0.0
        if self.path is not None:
            self.path = None
        if self.velocity is not None:
            self.stride = (self.velocity.x * self.velocity.x + self.velocity.y * self.velocity.y) * (dt * dt)
        return 0

    def fault(self, error: Exception) -> EcsGameError:
        if isinstance(error, EcsGameError):
            return error
        return InvalidValueError(f"entity {self.entity} has a field of the wrong type: {error}.")

    def put(self, x: float, y: float, angle: float) -> cython.int:
        if not (fabs(x) <= FARTHEST and fabs(y) <= FARTHEST and fabs(angle) <= FARTHEST):
            raise InvalidValueError(
                f"entity {self.entity} is at ({x:g}, {y:g}) with an angle of {angle:g}, where it cannot "
                f"collide. Keep its Position and Rotation finite and within {FARTHEST:g}."
            )
        self.x, self.y = float(x), float(y)
        if angle != self.angle:
            self.angle = float(angle)
            if not self.round:
                self._measure()
        return 0

    def carries(self, other: Proxy) -> cython.bint:
        return other.descends_from is not None and self._is_ancestor_of(other)

    def pushed_by(self, other: Proxy) -> cython.bint:
        if self.body is None or self.sensor or other.sensor:
            return False
        return self.collision & other.category != 0 and not self.carries(other)

    def pushes_with(self, other: Proxy) -> cython.bint:
        return self.pushed_by(other) or other.pushed_by(self)

    def place(self, hull: Hull, origin: Proxy, time: float) -> None:
        """Puts the hull where it is `time` seconds into the tick, measured from `origin` for precision."""
        x = self.x - origin.x + (self.motion.shift_x + self.motion.travel_x * time)
        y = self.y - origin.y + (self.motion.shift_y + self.motion.travel_y * time)
        turn = self.motion.turn + self.motion.spin * time
        if self.round or turn == 0 or not fabs(turn) <= FARTHEST:
            hull.place(self.outline, x, y, self.cosine, self.sine)
            return
        cosine, sine = cos(turn), sin(turn)
        x += self.motion.arm_x - (cosine * self.motion.arm_x - sine * self.motion.arm_y)
        y += self.motion.arm_y - (sine * self.motion.arm_x + cosine * self.motion.arm_y)
        hull.place(
            self.outline,
            x,
            y,
            self.cosine * cosine - self.sine * sine,
            self.sine * cosine + self.cosine * sine,
        )

    def _is_ancestor_of(self, other: Proxy) -> cython.bint:
        """Apart from `carries`, so that the usual answer is inlined without the cost of a Python call."""
        return bool(other.descends_from(self.entity))

    def _read_collider(self) -> cython.int:
        collider: Collider = self.collider
        if not isinstance(collider.shape, Shape):
            raise InvalidValueError(
                f"entity {self.entity} has a Collider whose shape is {collider.shape!r}. "
                "Give it a Circle, Box, Segment or Polygon."
            )
        if not (0 <= collider.friction <= MOST_MATERIAL and 0 <= collider.restitution <= MOST_MATERIAL):
            raise InvalidValueError(
                f"entity {self.entity} has a Collider with friction {collider.friction:g} and restitution "
                f"{collider.restitution:g}. Keep each from 0 to {MOST_MATERIAL:g}."
            )
        lowest: cython.longlong = min(collider.category, collider.collision, collider.contact)
        if lowest < -BITS - 1 or max(collider.category, collider.collision, collider.contact) > BITS:
            raise InvalidValueError(f"entity {self.entity} has a mask of more than 32 bits in {collider}.")
        self.category = collider.category & BITS
        self.collision = collider.collision & BITS
        self.contact = collider.contact & BITS
        self.sensor, self.one_way = collider.sensor, collider.one_way
        self.friction, self.restitution = float(collider.friction), float(collider.restitution)
        if collider.shape is not self.shape:
            self.shape = collider.shape
            self.outline = outline_of(collider.shape)
            self.round, self.thickness = self.outline.round, self.outline.thickness
            self._measure()
        return 0

    def _measure(self) -> None:
        i: cython.int
        self.cosine, self.sine = 1.0, 0.0
        if not self.round and self.angle != 0:
            self.cosine, self.sine = cos(self.angle * RADIANS), sin(self.angle * RADIANS)
        left = top = 1e300
        right = bottom = -1e300
        for i in range(self.outline.count):
            x = self.cosine * self.outline.corners[4 * i] - self.sine * self.outline.corners[4 * i + 1]
            y = self.sine * self.outline.corners[4 * i] + self.cosine * self.outline.corners[4 * i + 1]
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        self.left, self.top = left - self.outline.radius, top - self.outline.radius
        self.right, self.bottom = right + self.outline.radius, bottom + self.outline.radius
