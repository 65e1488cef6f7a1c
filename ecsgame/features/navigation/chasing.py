"""Sends entities after their targets."""

from array import array
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.characters.components import Character
from ecsgame.features.health.components import Knockback
from ecsgame.features.navigation.components import Chase
from ecsgame.features.navigation.crowds import Crowd
from ecsgame.features.navigation.flow import Flow
from ecsgame.features.navigation.targets import TargetCache, Targets
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.sprites.components import Sprite
from ecsgame.geometry.shapes import Shape
from ecsgame.render.layers import Hud

if not cython.compiled:
    from math import ceil, sqrt

    from ecsgame.features.navigation.driving import ACROSS, DOWN, axes_of, bearing, drive, turn_toward
    from ecsgame.maths import cos, sin

RADIANS = cython.declare(cython.double, 0.017453292519943295)
# Pixels a second, each second. A blow of 600 pixels a second throws a chaser about 85 pixels.
RECOVERY = cython.declare(cython.double, 2000.0)
# Pixels. The radius that paths allow for a chaser with no Collider.
BARE_RADIUS = cython.declare(cython.double, 4.0)
ALL_BITS = cython.declare(cython.longlong, 0xFFFFFFFF)
OPTIONAL = (Sprite, Hud, Knockback, Collider, Body, Character)


class ChaseSystem(System):
    """Sets the Velocity of each entity with Chase."""

    _awaits = (Chase,)

    def attach(self, world: Simulation) -> None:
        world.require(Chase, Velocity)
        self._chasers = Chasers(world)

    def process(self, dt: float) -> None:
        self._chasers.steer(self.world.table((Chase, Position, Velocity), OPTIONAL), dt)


class Chasers:
    """Each step reads and changes `x` and `y`, the velocity that one chaser wants."""

    def __init__(self, world: Any) -> None:
        self.world = world
        self.columns = world._store.columns
        self.crowd = Crowd()
        self.x = self.y = 0.0
        # The flow that was last asked for, and what for. Most chasers want the same as the one before.
        self.paths: Any = None
        self.flow: Any = None
        self.targets: Any = None
        self.radius, self.mask = 0.0, 0
        # By row, the flow and the target of each that finds paths.
        self.flows: list[Any] = []
        self.followed = array("q", [0])

    def steer(self, table: Table, dt: float) -> None:
        table.settle()
        pull_x, pull_y = self.world.gravity
        self.dt, self.recovery = dt, RECOVERY + sqrt(pull_x * pull_x + pull_y * pull_y)
        self.paths = self.flow = None
        self.crowd.begin(len(table.ids), dt)
        self.flows, self.followed = [None] * len(table.ids), array("q", [0]) * (len(table.ids) + 1)
        try:
            self._seek_all(table)
            self.crowd.find_overlaps()
            self._drive_all(table)
        except BAD_DATA as error:
            raise fault(table.ids[self.row], "Chase", error) from None

    def _seek_all(self, table: Table) -> cython.int:
        row: cython.Py_ssize_t
        chases: list[Any] = table.columns[0]
        huds: list[Any] = table.columns[4]
        colliders: list[Any] = table.columns[6]
        cache: TargetCache = TargetCache(self.world)
        columns = self.columns
        for row in range(len(chases)):
            slot: cython.Py_ssize_t = table.slots[row]
            if slot < 0:
                continue
            self.row = row
            chase: Chase = chases[row]
            x, y = columns.x[slot], columns.y[slot]
            targets: Targets = cache.of(chase.target, "nearest", huds[row] is not None)
            targets.find(columns.entity[slot], x, y, chase.range)
            if chase.pathfind:
                flow: Flow = self._flow(targets, chase.target, colliders[row])
                flow.lead(targets, x, y, table.ids[row] in self.tagged)
                self._seek(chase, slot, flow.across, flow.down, flow.arriving)
                self.flows[row], self.followed[row] = flow, flow.disc.ignored
            else:
                self._seek(chase, slot, targets.across, targets.down, True)
            self.crowd.add(row, x, y, self.x, self.y, chase.separation)
        return 0

    def _drive_all(self, table: Table) -> cython.int:
        row: cython.Py_ssize_t
        flow: Flow
        chases: list[Any] = table.columns[0]
        sprites: list[Any] = table.columns[3]
        blows: list[Any] = table.columns[5]
        bodies: list[Any] = table.columns[7]
        characters: list[Any] = table.columns[8]
        columns, crowd, dt = self.columns, self.crowd, self.dt
        for row in range(len(chases)):
            slot: cython.Py_ssize_t = table.slots[row]
            if slot < 0:
                continue
            self.row = row
            chase: Chase = chases[row]
            axes: cython.int = ACROSS | DOWN
            if blows[row] is None:
                axes = axes_of(chase.axes)
                crowd.give_way(row, chase.speed)
                self.x, self.y = crowd.wanted_x[row], crowd.wanted_y[row]
                self._accelerate(chase, slot, axes)
            else:
                self.x, self.y = columns.velocity_x[slot], columns.velocity_y[slot]
            if chase.pathfind and bodies[row] is None and characters[row] is None:
                flow, target = self.flows[row], self.followed[row]
                if flow.slide(columns.x[slot], columns.y[slot], self.x * dt, self.y * dt, target):
                    self.x, self.y = flow.across / dt, flow.down / dt
            flips: cython.bint = chase.flip and blows[row] is None
            drive(columns, slot, axes, self.x, self.y, sprites[row] if flips else None)
        return 0

    def _flow(self, targets: Targets, tag: Any, collider: Collider | None) -> Flow:
        """Radii are rounded up to half a pixel, so that more chasers share a flow."""
        radius: float = BARE_RADIUS
        mask: cython.uint = ALL_BITS
        if collider is not None and collider.shape is not None:
            shape: Shape = collider.shape
            radius = ceil(2.0 * max(-shape.left, shape.right, -shape.top, shape.bottom)) / 2.0
            mask = collider.collision & mask
        if self.paths is None:
            self.paths = self.world._paths
            self.paths.begin_tick()
        if self.flow is None or targets is not self.targets or radius != self.radius or mask != self.mask:
            self.flow = self.paths.flow(tag, radius, mask)
            self.targets, self.radius, self.mask = targets, radius, mask
            self.tagged = self.world._store.by_tag.get(tag, ())
        return cython.cast(Flow, self.flow)

    def _seek(self, chase: Chase, slot: cython.Py_ssize_t, x: float, y: float, arriving: bool) -> cython.int:
        """(x, y) leads to the target if it is `arriving`, and else to a point on the way."""
        columns = self.columns
        axes: cython.int = axes_of(chase.axes)
        x, y = x if axes & ACROSS else 0.0, y if axes & DOWN else 0.0
        gap: float = sqrt(x * x + y * y)
        speed: float = chase.speed
        if chase.turn_rate is not None:
            own_x: float = columns.velocity_x[slot] if axes & ACROSS else 0.0
            own_y: float = columns.velocity_y[slot] if axes & DOWN else 0.0
            if own_x or own_y:
                heading: float = bearing(own_x, own_y)
                if gap:
                    heading += turn_toward(heading, bearing(x, y), chase.turn_rate, self.dt)
                self.x, self.y = speed * sin(heading * RADIANS), -speed * cos(heading * RADIANS)
                return 0
        else:
            left: float = max(0.0, gap - chase.distance) if arriving else gap
            speed = max(0.0, min(speed, left / self.dt))
            if arriving and chase.acceleration is not None:
                rate: float = chase.acceleration
                # The speed from which it can stop in what is left, braking once a tick.
                half: float = rate * self.dt / 2.0
                speed = min(speed, sqrt(half * half + 2.0 * max(0.0, rate) * left) - half)
        self.x = x / gap * speed if gap else 0.0
        self.y = y / gap * speed if gap else 0.0
        return 0

    def _accelerate(self, chase: Chase, slot: cython.Py_ssize_t, axes: cython.int) -> cython.int:
        """Without an `acceleration` it changes at once, unless a blow has it faster than it could go."""
        own_x: float = self.columns.velocity_x[slot] if axes & ACROSS else 0.0
        own_y: float = self.columns.velocity_y[slot] if axes & DOWN else 0.0
        most: float = self.recovery * self.dt
        fastest: float = max(chase.speed, chase.last_speed) + most
        chase.last_speed = chase.speed
        if chase.acceleration is not None:
            rate: float = chase.acceleration
            if not rate > 0.0:
                raise ValueError(f"its acceleration must be above zero, not {rate:g}")
            most = rate * self.dt
        elif chase.turn_rate is not None or not own_x * own_x + own_y * own_y > fastest * fastest:
            return 0
        x: float = self.x - own_x if axes & ACROSS else 0.0
        y: float = self.y - own_y if axes & DOWN else 0.0
        change: float = sqrt(x * x + y * y)
        if change > most:
            self.x, self.y = own_x + x / change * most, own_y + y / change * most
        return 0
