"""Moves balls that touch nothing straight from their components, without their proxies."""

from array import array
from math import inf
from typing import Any

import cython

from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.grid import Grid
from ecsgame.features.physics.group import Group
from ecsgame.features.physics.pairs import Pairs
from ecsgame.features.physics.proxy import Proxy

if cython.compiled:
    from cython import cast
else:
    from math import fabs
    from typing import cast  # type: ignore[assignment]

    from ecsgame.core.motion import Position, Rotation, Velocity
    from ecsgame.core.prefetch import prefetch_point_at
    from ecsgame.features.physics.area import PADDING
    from ecsgame.features.physics.bodies import FASTEST_REST
    from ecsgame.features.physics.proxy import RADIANS

# The radius of a slot that is not flying. No test of distance can rule such a one out.
LANDED = cython.declare(cython.double, inf)
# Pixels. Balls that pass with this much to spare do not touch, however the exact test rounds.
CLEARANCE = cython.declare(cython.double, 0.001)
# Pixels, degrees, and the same a second. Within this, CLEARANCE covers any rounding.
MOST_FLOWN = cython.declare(cython.double, 1e9)


class Flights:
    """The fliers among a grid's proxies, by slot.

    For each, `courses` has x and y as the tick began and then the move along both, `speeds` the same
    moment's velocity, angle and spin, and `pulls` the acceleration.

    A flier's proxy is out of date. `land` leaves it exactly as `Bodies` would have, within a tick or between
    two, so whether a ball flies changes only its cost.
    """

    def __init__(self, bodies: Bodies, group: Group, grid: Grid) -> None:
        self.bodies = bodies
        self.group = group
        self.grid = grid
        self.count = self.now = self.reports = 0
        self.dt = 0.0
        self.under_way = self.steady = False
        self.positions: list[Any] = []
        self.velocities: list[Any] = []
        self.rotations: list[Any] = []
        self.courses = self.speeds = self.pulls = self.radii = array("d", [LANDED])

    def take_off(self, proxy: Proxy) -> cython.int:
        """For a ball that has just finished a tick."""
        slot: cython.Py_ssize_t = proxy.slot
        if not self.count:
            self.make_room()
        # Most have flown before, and are still listed.
        if not proxy.listed:
            self.positions[slot], self.velocities[slot] = proxy.position, proxy.velocity
            self.rotations[slot], proxy.listed = proxy.rotation, True
            self.pulls[2 * slot] = proxy.motion.acceleration_x
            self.pulls[2 * slot + 1] = proxy.motion.acceleration_y
        at: cython.Py_ssize_t = 4 * slot
        self.courses[at], self.courses[at + 1], self.speeds[at + 2] = proxy.x, proxy.y, proxy.angle
        self.courses[at + 2] = self.courses[at + 3] = self.speeds[at + 3] = 0.0
        self.radii[slot], proxy.flying = proxy.right, True
        self.count += 1
        return 0

    def land(self, proxy: Proxy) -> cython.int:
        at: cython.Py_ssize_t = 4 * proxy.slot
        self.radii[proxy.slot], proxy.flying = LANDED, False
        self.count -= 1
        if proxy.lively_at >= self.now:
            return 0  # it has not flown since it took off
        proxy.disturbed_at = proxy.lively_at = self.now
        proxy.moved_at = self.reports
        x, y = self.speeds[at], self.speeds[at + 1]
        proxy.x = proxy.start_x = self.courses[at]
        proxy.y = proxy.start_y = self.courses[at + 1]
        proxy.angle, proxy.stride = self.speeds[at + 2], (x * x + y * y) * (self.dt * self.dt)
        if proxy.path is not None:
            proxy.path = None
        if self.under_way:
            return self.bodies.resume(proxy, x, y, self.speeds[at + 3])
        x, y = self.courses[at + 2], self.courses[at + 3]
        proxy.x, proxy.y, proxy.angle = proxy.x + x, proxy.y + y, self._last_angle(at)
        proxy.stride = max(proxy.stride, x * x + y * y)
        return 0

    def land_all(self) -> cython.int:
        slot: cython.Py_ssize_t
        for slot in range(len(self.positions) if self.count else 0):
            if self.radii[slot] < LANDED:
                self.land(self.grid.proxies[slot])
        return 0

    def land_moved(self) -> cython.int:
        """Between ticks, lands those whose components no longer say what their flight left there."""
        slot: cython.Py_ssize_t
        positions, rotations = self.positions, self.rotations
        for slot in range(len(positions) if self.count else 0):
            prefetch_point_at(positions, slot + 32)
            prefetch_point_at(rotations, slot + 32)
            if self.radii[slot] < LANDED and (
                cast(Position, positions[slot]).x != self.courses[4 * slot] + self.courses[4 * slot + 2]
                or cast(Position, positions[slot]).y
                != self.courses[4 * slot + 1] + self.courses[4 * slot + 3]
                or cast(Rotation, rotations[slot]).angle != self._last_angle(4 * slot)
            ):
                self.land(self.grid.proxies[slot])
        return 0

    def renumber(self, proxy: Proxy, slot: cython.int) -> cython.int:
        """Gives a proxy a lower slot that is free."""
        part: cython.Py_ssize_t
        old: cython.Py_ssize_t = proxy.slot
        proxy.slot = slot
        if slot == old:
            return 0
        proxy.listed = proxy.flying
        if proxy.flying:
            for column in (self.positions, self.velocities, self.rotations):
                column[slot] = column[old]
            for part in range(4):
                self.courses[4 * slot + part] = self.courses[4 * old + part]
                self.speeds[4 * slot + part] = self.speeds[4 * old + part]
            self.pulls[2 * slot], self.pulls[2 * slot + 1] = self.pulls[2 * old], self.pulls[2 * old + 1]
            self.radii[slot], self.radii[old] = self.radii[old], LANDED
        return 0

    def start(self, dt: float, now: cython.longlong, reports: cython.longlong) -> list[Any]:
        """Reads the components and fills in the grid. It returns the proxies that had to land instead."""
        slot: cython.Py_ssize_t
        refused = []
        positions, velocities, rotations = self.positions, self.velocities, self.rotations
        self.steady = True
        for slot in range(len(positions) if self.count else 0):
            prefetch_point_at(positions, slot + 32)
            prefetch_point_at(velocities, slot + 32)
            prefetch_point_at(rotations, slot + 32)
            if self.radii[slot] < LANDED and not self._set_out(
                slot,
                cast(Position, positions[slot]).x,
                cast(Position, positions[slot]).y,
                cast(Velocity, velocities[slot]).x,
                cast(Velocity, velocities[slot]).y,
                cast(Rotation, rotations[slot]).angle,
                cast(Rotation, rotations[slot]).spin,
                dt,
            ):
                refused.append(self.grid.proxies[slot])
                self.land(self.grid.proxies[slot])
        self.dt, self.now, self.reports, self.under_way = dt, now, reports, True
        return refused

    def cover(self, slot: cython.Py_ssize_t) -> None:
        """Puts in the grid the same rectangle as `Area.ahead_of` gives."""
        at: cython.Py_ssize_t = 4 * slot
        x, y = self.courses[at], self.courses[at + 1]
        across, down = self.courses[at + 2], self.courses[at + 3]
        reach = self.radii[slot] + PADDING
        self.grid.boxes[at] = x - reach + (across - fabs(across)) / 2
        self.grid.boxes[at + 1] = y - reach + (down - fabs(down)) / 2
        self.grid.boxes[at + 2] = x + reach + (across + fabs(across)) / 2
        self.grid.boxes[at + 3] = y + reach + (down + fabs(down)) / 2
        self.grid.count += 1

    def sift(self, pairs: Pairs) -> None:
        """Drops the pairs of fliers that pass each other by."""
        i: cython.Py_ssize_t
        a: cython.Py_ssize_t
        b: cython.Py_ssize_t
        for i in range(pairs.count):
            a, b = pairs.slots[2 * i], pairs.slots[2 * i + 1]
            near: cython.int = _may_come_within(
                self.courses[4 * b] - self.courses[4 * a],
                self.courses[4 * b + 1] - self.courses[4 * a + 1],
                self.courses[4 * b + 2] - self.courses[4 * a + 2],
                self.courses[4 * b + 3] - self.courses[4 * a + 3],
                self.radii[a] + self.radii[b],
            )
            pairs.slots[2 * i] = a | (near - 1)
        pairs.drop_marked(0, pairs.count)

    def sift_found(self, found: cython.int, a: Proxy, b: Proxy, members: cython.bint) -> cython.int:
        """Drops from a search the fliers that miss two balls, and the balls if they are its `members`."""
        i: cython.Py_ssize_t
        slot: cython.int
        others: cython.int = 0
        kept: cython.int = 0
        slot_a: cython.int = a.slot if members and not a.still else -1
        slot_b: cython.int = b.slot if members and not b.still else -1
        for i in range(found):
            self.grid.found[others] = slot = self.grid.found[i]
            others += (slot != slot_a) & (slot != slot_b)
        for i in range(others):
            slot = self.grid.found[i]
            near: cython.int = self._may_meet(slot, a) | self._may_meet(slot, b)
            self.grid.found[kept] = slot
            kept += near
        return kept

    def finish(self, heard: cython.bint) -> cython.int:
        """Writes the end of the tick to the components. If it was `heard`, listeners may have as well."""
        slot: cython.Py_ssize_t
        positions = self.positions
        for slot in range(len(positions) if self.count else 0):
            prefetch_point_at(positions, slot + 32)
            if not self.radii[slot] < LANDED:
                continue
            if heard and self._written(slot):
                self.land(self.grid.proxies[slot])
                continue
            x = self.courses[4 * slot] + self.courses[4 * slot + 2]
            y = self.courses[4 * slot + 1] + self.courses[4 * slot + 3]
            cast(Position, positions[slot]).x, cast(Position, positions[slot]).y = x, y
            if heard or not self.steady:
                self._speed_up_and_turn(slot)
        self.under_way = False
        return 0

    def _may_meet(self, slot: cython.Py_ssize_t, ball: Proxy) -> cython.bint:
        """False if the slot's flier misses a round proxy on the rest of that one's course."""
        gone = ball.motion.clock / self.dt
        across, down = self.courses[4 * slot + 2], self.courses[4 * slot + 3]
        return _may_come_within(
            self.courses[4 * slot] - ball.x + (across * gone - ball.motion.bend_x),
            self.courses[4 * slot + 1] - ball.y + (down * gone - ball.motion.bend_y),
            (across - ball.motion.travel_x * self.dt) * (1 - gone),
            (down - ball.motion.travel_y * self.dt) * (1 - gone),
            self.radii[slot] + ball.right,
        )

    def _set_out(
        self,
        slot: cython.Py_ssize_t,
        x: float,
        y: float,
        speed_x: float,
        speed_y: float,
        angle: float,
        spin: float,
        dt: float,
    ) -> cython.bint:
        """False for a ball that may be coming to rest, or whose numbers are wild."""
        at: cython.Py_ssize_t = 4 * slot
        gain_x, gain_y = self.pulls[2 * slot] * dt, self.pulls[2 * slot + 1] * dt
        speed = fabs(speed_x + gain_x) + fabs(speed_y + gain_y)
        if not (speed >= FASTEST_REST and fabs(x) + fabs(y) + fabs(angle) + fabs(spin) + speed <= MOST_FLOWN):
            return False
        if fabs(gain_x) + fabs(gain_y) + fabs(spin) > 0:
            self.steady = False
        self.speeds[at], self.speeds[at + 1] = speed_x, speed_y
        self.speeds[at + 2], self.speeds[at + 3] = angle, spin
        self.courses[at], self.courses[at + 1] = x, y
        # Adding zero turns -0.0 into 0.0, as `Motion.coast` does.
        self.courses[at + 2] = 0.0 + (speed_x + gain_x / 2) * dt
        self.courses[at + 3] = 0.0 + (speed_y + gain_y / 2) * dt
        self.cover(slot)
        return True

    def _speed_up_and_turn(self, slot: cython.Py_ssize_t) -> None:
        prefetch_point_at(self.velocities, slot + 32)
        prefetch_point_at(self.rotations, slot + 32)
        gain_x, gain_y = self.pulls[2 * slot] * self.dt, self.pulls[2 * slot + 1] * self.dt
        x, y = self.speeds[4 * slot], self.speeds[4 * slot + 1]
        if gain_x != 0 or gain_y != 0:
            x, y = x + gain_x, y + gain_y
        cast(Velocity, self.velocities[slot]).x, cast(Velocity, self.velocities[slot]).y = x, y
        if self.speeds[4 * slot + 3] != 0:
            cast(Rotation, self.rotations[slot]).angle = self._last_angle(4 * slot)

    def _written(self, slot: cython.Py_ssize_t) -> cython.bint:
        return (
            cast(Position, self.positions[slot]).x != self.courses[4 * slot]
            or cast(Position, self.positions[slot]).y != self.courses[4 * slot + 1]
            or cast(Velocity, self.velocities[slot]).x != self.speeds[4 * slot]
            or cast(Velocity, self.velocities[slot]).y != self.speeds[4 * slot + 1]
            or cast(Rotation, self.rotations[slot]).angle != self.speeds[4 * slot + 2]
            or cast(Rotation, self.rotations[slot]).spin != self.speeds[4 * slot + 3]
        )

    def _last_angle(self, at: cython.Py_ssize_t) -> float:
        turn = self.speeds[at + 3] * RADIANS * self.dt
        return self.speeds[at + 2] if turn == 0 else self.speeds[at + 2] + turn / RADIANS

    def make_room(self) -> cython.int:
        """While any is flying, the arrays must have a place for every slot."""
        if len(self.positions) >= len(self.grid.proxies):
            return 0
        more = len(self.grid.proxies) * 9 // 8 + 1 - len(self.positions)
        for column in (self.positions, self.velocities, self.rotations):
            column += [None] * more
        self.courses, self.speeds = _longer(self.courses, 4 * more), _longer(self.speeds, 4 * more)
        self.pulls, self.radii = _longer(self.pulls, 2 * more), _longer(self.radii, more)
        return 0


def _longer(numbers: Any, more: Any) -> Any:
    return array("d", bytes(numbers)) + array("d", [LANDED]) * more


def _may_come_within(x: float, y: float, move_x: float, move_y: float, reach: float) -> cython.bint:
    """False only if the moving point (x, y) stays beyond `reach` of the origin. It has no branch."""
    length_squared = move_x * move_x + move_y * move_y + 1e-30  # never zero
    along = x * move_x + y * move_y
    nearest = min((fabs(along) - along) / 2, length_squared) / length_squared
    x, y = x + move_x * nearest, y + move_y * nearest
    return not x * x + y * y > (reach + CLEARANCE) * (reach + CLEARANCE)
