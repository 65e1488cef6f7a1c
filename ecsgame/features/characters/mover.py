"""Sweeps and slides a character, and gets it out of the way of what moves."""

from typing import Any

import cython

from ecsgame.core.motion import Velocity
from ecsgame.features.characters.probe import Probe
from ecsgame.features.physics.shape_index import PlacedShape

if not cython.compiled:
    from math import fabs

    from ecsgame.core.motion import get_x, get_y, set_x, set_y
    from ecsgame.features.characters.probe import CLEAR, EXACT

# A move bends at most this often in a tick. What is left of it after that is not made.
MOST_BENDS = 6
# Each push frees the character from one collider, and may slide it along another.
MOST_PUSHES = 4
# Pixels. Feet that are no deeper than this in a one-way collider are lifted onto it.
FOOTHOLD = 4.0
# Pixels. A one-way collider that feet are this deep in no longer stops them, however it slopes.
ENTRY = 0.05


class Mover:
    """Moves the `probe`, never through anything, and tells the `space` of all that it meets.

    `down` is the sign of gravity, or 0. A surface is a floor if its normal is at least `level` upward.
    `borne` is the speed that the character has from its floor and from what pushes it. `driven` holds what
    tweens, parents and the pointer have moved obstacles by in this tick. `underfoot` holds the bodies that
    bear its weight, which pass through it and so leave it to get out of their way.
    """

    def __init__(self, probe: Probe, space: Any) -> None:
        self.probe = probe
        self.space = space
        self.path: list[Any] = []
        self.bumped: list[Any] = []
        self.bodies: dict[Any, Any] = {}
        self.driven: dict[Any, Any] = {}
        self.underfoot: Any = ()
        self.moved_x = self.moved_y = 0.0
        self.down = self.level = self.slid_x = self.slid_y = self.borne_x = self.borne_y = 0.0

    def start(self, shape: PlacedShape, x: float, y: float) -> cython.int:
        """Takes up a character that is about to move by about (x, y)."""
        self.path, self.bumped = [(shape.x, shape.y)], []
        self.bodies.clear()
        return self.probe.start(shape, x, y)

    def finish(self) -> cython.int:
        """Writes the character's new Position, and tells the contacts stage what it met on the way."""
        probe: Probe = self.probe
        shape: PlacedShape = probe.shape
        set_x(shape.position, probe.x)
        set_y(shape.position, probe.y)
        self.path.append((probe.x, probe.y))
        self.space.record_move(shape.entity, self.path, 0.0, self.bumped)
        return 0

    def is_floor(self, normal_y: float) -> cython.bint:
        return self.down != 0 and -normal_y * self.down >= self.level

    def has_moved(self, other: PlacedShape, dt: float) -> cython.bint:
        """Sets `moved` to how far `other` has travelled in this tick, leaving out any teleport."""
        self.moved_x = self.moved_y = 0.0
        if self.driven and other.entity in self.driven:
            self.moved_x, self.moved_y, _ = self.driven[other.entity]
        if other.velocity is not None:
            velocity: Velocity = other.velocity
            self.moved_x += get_x(velocity) * dt
            self.moved_y += get_y(velocity) * dt
        return self.moved_x != 0 or self.moved_y != 0

    def advance(self, x: float, y: float) -> float:
        """Goes straight until something is in the way, and returns the fraction moved, or CLEAR."""
        fraction = self.probe.sweep(x, y)
        self.go(x, y, fraction)
        return fraction

    def go(self, x: float, y: float, fraction: float) -> cython.int:
        """Makes the move that has just been swept."""
        probe: Probe = self.probe
        probe.x += x * min(fraction, 1.0)
        probe.y += y * min(fraction, 1.0)
        return 0 if fraction == CLEAR else self._touch(probe.hit, probe.normal_x, probe.normal_y)

    def slide(self, x: float, y: float) -> cython.bint:
        """Moves along whatever is met. If anything was, `slid` is the part of the move that it allows."""
        _: cython.int
        along_x, along_y = x, y
        last_x = last_y = 0.0
        left = 1.0
        for _ in range(MOST_BENDS):
            fraction = (
                CLEAR if along_x == 0 and along_y == 0 else self.advance(along_x * left, along_y * left)
            )
            if fraction == CLEAR:
                break
            left *= 1 - fraction
            normal_x, normal_y = self.probe.normal_x, self.probe.normal_y
            # Bending the first direction, and not the last, keeps it from rocking in a blunt corner.
            into = x * normal_x + y * normal_y
            along_x, along_y = x - into * normal_x, y - into * normal_y
            if along_x * last_x + along_y * last_y < -EXACT:
                along_x = along_y = 0.0
            last_x, last_y = normal_x, normal_y
        self.slid_x, self.slid_y = along_x, along_y
        return along_x != x or along_y != y

    def force(self, x: float, y: float) -> cython.int:
        """Slides as it is carried or pushed. Bodies and characters do not stop that: they will give way."""
        other: PlacedShape
        probe: Probe = self.probe
        probe.cover(x, y)
        for other in probe.near:
            yields: cython.bint = probe.may_meet(other) and probe.index.pushed_by(other, probe.shape)
            if yields and probe.sweep_against(other, 0.0, 0.0, x, y) != CLEAR:
                self._touch(other, probe.normal_x, probe.normal_y)
        probe.forcing = True
        self.slide(x, y)
        probe.forcing = False
        return 0

    def give_way(self, dt: float) -> cython.int:
        """Is pushed by the obstacles that have swept into it, however thin and fast."""
        other: PlacedShape
        probe: Probe = self.probe
        for other in probe.near:
            if other.body is not None or (probe.dropping and other.one_way) or not self.has_moved(other, dt):
                continue
            if other in probe.vehicle:
                continue
            x, y = self.moved_x, self.moved_y
            fraction = probe.sweep_against(other, x, y, -x, -y)
            if fraction != CLEAR:
                self._push(other, (x * probe.normal_x + y * probe.normal_y) * (1 - fraction), True)
        return 0

    def enter_one_way(self) -> cython.int:
        """Sinks just far enough into a one-way collider under its feet to be let through from now on."""
        probe: Probe = self.probe
        if probe.sweep(0.0, ENTRY) != CLEAR and probe.hit.one_way:
            probe.dropping = True
            self.advance(0.0, ENTRY)
        probe.dropping = True
        return 0

    def get_free(self, passing: cython.bint) -> Any:
        """Leaves whatever it overlaps by the shortest way. Returns the entity that crushes it, or None.

        While `passing`, it is not lifted onto one-way colliders.
        """
        pushes: cython.int
        other: PlacedShape
        probe: Probe = self.probe
        for pushes in range(MOST_PUSHES + 1):
            deepest: PlacedShape | None = None
            most = EXACT
            probe.cover(0.0, 0.0)
            for other in probe.near:
                depth = self._overlap(other, passing) if probe.may_meet(other) else 0.0
                if depth > most:
                    deepest, most = other, depth
            if deepest is None:
                break
            if pushes == MOST_PUSHES:
                crushed: cython.bint = most > probe.shape.outline.thickness / 2 and not deepest.one_way
                return deepest.entity if crushed else None
            probe.measure(deepest, 0.0, 0.0)
            self._push(deepest, most, False)
        return None

    def shove(
        self, velocity: Velocity, wanted_x: float, wanted_y: float, strength: float, dt: float
    ) -> cython.int:
        """Brings the bodies that were in the way up to the wanted velocity, with a force of `strength`.

        The character's `velocity` keeps pace with them, instead of stopping as at a wall.
        """
        other: PlacedShape
        normal_x: float
        normal_y: float
        for other, (normal_x, normal_y) in self.bodies.items():
            borne = -(self.borne_x * normal_x + self.borne_y * normal_y)
            speed = borne - (wanted_x * normal_x + wanted_y * normal_y)
            # One that the character has been forced into must also get clear.
            speed = max(speed, min(-self.probe.measure(other, 0.0, 0.0) / dt, 2 * borne))
            theirs: Velocity = other.velocity
            yielding: float = -(get_x(theirs) * normal_x + get_y(theirs) * normal_y)
            mass: float = other.body.mass
            if other.body.density is not None:
                mass = other.body.density * other.solid.area
            gain = 0.0
            if speed > max(yielding, 0.0) and mass > 0:
                bounce = 1 + max(other.restitution, self.probe.shape.restitution)
                gain = min((speed - yielding) * bounce, strength * dt / mass)
                set_x(theirs, get_x(theirs) - gain * normal_x)
                set_y(theirs, get_y(theirs) - gain * normal_y)
            pace = min(yielding + gain - borne, -(wanted_x * normal_x + wanted_y * normal_y))
            behind: float = max(pace + (get_x(velocity) * normal_x + get_y(velocity) * normal_y), 0.0)
            set_x(velocity, get_x(velocity) - behind * normal_x)
            set_y(
                velocity,
                get_y(velocity) - (behind * normal_y if self.down == 0 or self.is_floor(-normal_y) else 0.0),
            )
        return 0

    def _overlap(self, other: PlacedShape, passing: cython.bint) -> float:
        """How deep it is in `other`, if getting out is up to it."""
        if self.probe.index.pushed_by(other, self.probe.shape) and other.entity not in self.underfoot:
            return 0.0
        depth = -self.probe.measure(other, 0.0, 0.0)
        if not other.one_way:
            return depth
        shallow: cython.bint = depth <= FOOTHOLD * fabs(self.probe.normal_y)
        return depth if shallow and not passing and self.probe.on_top_of(other) else 0.0

    def _push(self, other: PlacedShape, depth: float, forced: cython.bint) -> cython.int:
        """Moves `depth` along the probe's normal. A floor lifts it straight up if it can, lest it creep."""
        probe: Probe = self.probe
        normal_x, normal_y = probe.normal_x, probe.normal_y
        self._touch(other, normal_x, normal_y)
        probe.ignored = other
        if self.is_floor(normal_y) and probe.sweep(0.0, depth / normal_y) == CLEAR:
            probe.y += depth / normal_y
        elif forced:
            self.force(normal_x * depth, normal_y * depth)
        else:
            self.slide(normal_x * depth, normal_y * depth)
        probe.ignored = None
        return 0

    def _touch(self, other: PlacedShape, normal_x: float, normal_y: float) -> cython.int:
        self.bumped.append((other.entity, other.part, (normal_x, normal_y)))
        self.path.append((self.probe.x, self.probe.y))
        if (
            self.probe.index.pushed_by(other, self.probe.shape)
            and other.velocity is not None
            and not self.is_floor(normal_y)
        ):
            self.bodies[other] = (normal_x, normal_y)
        return 0
