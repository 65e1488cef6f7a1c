"""Sends entities after their targets."""

from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.features.navigation.components import Chase
from ecsgame.features.navigation.crowds import Crowd
from ecsgame.features.navigation.targets import TargetCache, Targets
from ecsgame.features.sprites.components import Sprite
from ecsgame.render.layers import Hud

if not cython.compiled:
    from math import cos, sin, sqrt

    from ecsgame.features.navigation.driving import ACROSS, DOWN, axes_of, bearing, drive, turn_toward

RADIANS = cython.declare(cython.double, 0.017453292519943295)
# Pixels a second, each second. A blow of 600 pixels a second throws a chaser about 85 pixels.
RECOVERY = cython.declare(cython.double, 2000.0)


class ChaseSystem(System):
    """Sets the Velocity of each entity with Chase."""

    _awaits = (Chase,)

    def attach(self, world: Simulation) -> None:
        world.require(Chase, Velocity)
        self._chasers = Chasers(world)

    def process(self, dt: float) -> None:
        self._chasers.steer(self.world.table((Chase, Position, Velocity), (Sprite, Hud)), dt)


class Chasers:
    """Each step reads and changes `x` and `y`, the velocity that one chaser wants."""

    def __init__(self, world: Any) -> None:
        self.world = world
        self.columns = world._store.columns
        self.crowd = Crowd()
        self.x = self.y = 0.0

    def steer(self, table: Table, dt: float) -> None:
        row: cython.Py_ssize_t = 0
        slot: cython.Py_ssize_t
        chase: Chase
        table.settle()
        chases: list[Any] = table.columns[0]
        sprites: list[Any] = table.columns[3]
        huds: list[Any] = table.columns[4]
        cache: TargetCache = TargetCache(self.world)
        crowd, columns = self.crowd, self.columns
        pull_x, pull_y = self.world.gravity
        self.dt, self.recovery = dt, RECOVERY + sqrt(pull_x * pull_x + pull_y * pull_y)
        crowd.begin(len(chases), dt)
        try:
            for row in range(len(chases)):
                slot = table.slots[row]
                if slot >= 0:
                    chase = chases[row]
                    targets: Targets = cache.of(chase.target, "nearest", huds[row] is not None)
                    self._seek(chase, slot, axes_of(chase.axes), targets)
                    crowd.add(row, columns.x[slot], columns.y[slot], self.x, self.y, chase.separation)
            crowd.find_overlaps()
            for row in range(len(chases)):
                slot = table.slots[row]
                if slot >= 0:
                    chase = chases[row]
                    crowd.give_way(row, chase.speed)
                    self.x, self.y = crowd.wanted_x[row], crowd.wanted_y[row]
                    axes: cython.int = axes_of(chase.axes)
                    self._accelerate(chase, slot, axes)
                    drive(columns, slot, axes, self.x, self.y, sprites[row] if chase.flip else None)
        except BAD_DATA as error:
            raise fault(table.ids[row], "Chase", error) from None

    def _seek(self, chase: Chase, slot: cython.Py_ssize_t, axes: cython.int, targets: Targets) -> cython.int:
        columns = self.columns
        targets.find(columns.entity[slot], columns.x[slot], columns.y[slot], chase.range)
        x: float = targets.across if axes & ACROSS else 0.0
        y: float = targets.down if axes & DOWN else 0.0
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
            left: float = max(0.0, gap - chase.distance)
            speed = max(0.0, min(speed, left / self.dt))
            if chase.acceleration is not None:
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
