"""Bounces, clamps, wraps and despawns entities at the edges of the world."""

from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.errors import require_choice
from ecsgame.features.bounds.components import MODES, Bounds
from ecsgame.features.bounds.strays import Strays
from ecsgame.features.physics.components import Collider
from ecsgame.geometry.shapes import Shape

if cython.compiled:
    from cython import cast
else:
    from typing import cast  # type: ignore[assignment]  # several times quicker than Cython's stand-in

    from ecsgame.core.prefetch import prefetch_item, prefetch_point_at
    from ecsgame.core.watched import notice


class BoundsSystem(System):
    """Applies each entity's Bounds, and emits "edge" about it with the `side` that it met."""

    stage = "bounds"

    def attach(self, world: Simulation) -> None:
        self.bounded = world.table((Position, Bounds), optional=(Collider, Velocity, Rotation))
        self._strays = Strays(world, self.bounded)

    def process(self, dt: float) -> None:
        # A subclass, or a system that calls this one, may have moved things since movement saw them.
        rows = self._strays.rows() if type(self) is BoundsSystem and self.world._running is self else None
        keep_in_bounds(self.bounded, rows, self.world)


@cython.final
@cython.cclass
class Axis:
    """One entity's place and speed along x or y, and what its edges did to them."""

    place: float
    speed: float
    # How far the entity reaches from its centre toward the low edge and the high edge.
    below: float
    above: float
    # A fast collider is culled this much later, so that its last move is still swept for contacts.
    grace: float
    # Where the world ends.
    low: float
    high: float

    @cython.cfunc
    def meet(self, mode: Any, outward: float) -> cython.bint:
        """Applies `mode` at the low edge (`outward` -1) or the high one (1), and says whether it acted."""
        touching: float = self.high - self.above if outward > 0 else self.low + self.below
        clear: float = self.high + self.below if outward > 0 else self.low - self.above
        leaving: cython.bint = self.speed * outward > 0
        if mode == "bounce" or mode == "clamp":
            beyond: float = (self.place - touching) * outward
            if beyond < 0 or (beyond == 0 and not leaving):
                return False
            self.place = touching
            if leaving:
                self.speed = -self.speed if mode == "bounce" else 0.0
            return True
        if mode == "despawn":
            clear += self.grace * outward
        if mode == "open" or (self.place - clear) * outward <= 0 or self.speed * outward < 0:
            return False
        if mode == "wrap":
            start: float = self.low - self.above
            period: float = self.high + self.below - start
            self.place = start + _modulo(self.place - start, period)
        elif mode != "despawn":
            require_choice("Bounds mode", mode, MODES)
        return True


@cython.cfunc
@cython.cdivision(False)
def _modulo(value: float, period: float) -> float:
    return value % period


def keep_in_bounds(table: Table, rows: list[int] | None, world: Any) -> None:
    """Looks at the given `rows`, or else at all."""
    i: cython.Py_ssize_t
    row: cython.Py_ssize_t = 0
    width: float = world.size[0]
    height: float = world.size[1]
    table.settle()
    edges: Edges = Edges(world, table.ids)
    columns: list[Any] = table.columns
    positions: list[Any] = columns[0]
    bounds: list[Any] = columns[1]
    colliders: list[Any] = columns[2]
    velocities: list[Any] = columns[3]
    if cython.compiled and rows is not None:
        for row in rows:
            prefetch_point_at(positions, row)
            prefetch_item(bounds, row, 128)
            prefetch_item(colliders, row, 64)
            prefetch_point_at(velocities, row)
    try:
        for i in range(len(positions) if rows is None else len(rows)):
            if rows is None:
                row = i
                if cython.compiled:
                    prefetch_point_at(positions, row + 48)
            else:
                row = rows[i]
            if positions[row] is None:
                continue
            # Casts count no references, which keeps the usual path from writing to memory.
            x: float = cast(Position, positions[row]).x
            y: float = cast(Position, positions[row]).y
            reach: float = 0.0
            if colliders[row] is not None:
                if cast(Collider, colliders[row]).shape is None:
                    raise TypeError("its Collider has no shape")
                reach = cast(Collider, colliders[row]).shape.reach
            if not (reach < x < width - reach and reach < y < height - reach):
                rotation = None if colliders[row] is None else columns[4][row]
                edges.handle(row, positions[row], bounds[row], colliders[row], velocities[row], rotation)
    except BAD_DATA as error:
        raise fault(table.ids[row], "it cannot be kept in Bounds", error) from None


@cython.final
@cython.cclass
class Edges:
    """The slow path, for an entity that is near an edge or beyond it."""

    world: Any
    ids: list[int]
    announcing: cython.bint
    dt: float
    width: float
    height: float
    x: Axis
    y: Axis

    def __init__(self, world: Any, ids: list[int]) -> None:
        self.world = world
        self.ids = ids
        self.announcing = world.heard("edge")
        self.dt = world.dt
        self.width, self.height = world.size
        self.x = Axis()
        self.y = Axis()

    @cython.cfunc
    def handle(
        self,
        row: cython.Py_ssize_t,
        position: Position,
        bounds: Bounds,
        collider: Collider | None,
        velocity: Velocity | None,
        rotation: Rotation | None,
    ) -> None:
        x: Axis = self.x
        y: Axis = self.y
        x.place, y.place = position.x, position.y
        x.speed = 0.0 if velocity is None else velocity.x
        y.speed = 0.0 if velocity is None else velocity.y
        if (x.place - x.place) + (y.place - y.place) + (bounds.margin - bounds.margin) != 0.0:
            raise ValueError(f"{position} and its margin must be finite")
        x.low = y.low = 0.0 - bounds.margin
        x.high, y.high = self.width + bounds.margin, self.height + bounds.margin
        self.measure(
            None if collider is None else collider.shape, 0.0 if rotation is None else rotation.angle
        )
        x.grace, y.grace = abs(x.speed) * self.dt, abs(y.speed) * self.dt
        if collider is None or x.grace + y.grace <= min(x.below + x.above, y.below + y.above) / 2:
            x.grace = y.grace = 0.0
        self.meet(row, x, bounds.left or bounds.mode, -1.0, "left")
        self.meet(row, x, bounds.right or bounds.mode, 1.0, "right")
        self.meet(row, y, bounds.top or bounds.mode, -1.0, "top")
        self.meet(row, y, bounds.bottom or bounds.mode, 1.0, "bottom")
        if position.x != x.place or position.y != y.place:
            notice(position)
        position.x, position.y = x.place, y.place
        if velocity is not None:
            velocity.x, velocity.y = x.speed, y.speed

    @cython.cfunc
    def measure(self, shape: Shape | None, angle: float) -> None:
        x: Axis = self.x
        y: Axis = self.y
        if shape is None:
            x.below = x.above = y.below = y.above = 0.0
        elif angle == 0.0 or shape.reach == shape.radius:
            x.below, x.above, y.below, y.above = -shape.left, shape.right, -shape.top, shape.bottom
        else:
            x.below, x.above = shape.extent(angle, -1.0, 0.0), shape.extent(angle, 1.0, 0.0)
            y.below, y.above = shape.extent(angle, 0.0, -1.0), shape.extent(angle, 0.0, 1.0)

    @cython.cfunc
    def meet(self, row: cython.Py_ssize_t, axis: Axis, mode: Any, outward: float, side: str) -> None:
        if axis.meet(mode, outward):
            if self.announcing:
                self.world.emit("edge", self.ids[row], side=side)
            if mode == "despawn":
                self.world.despawn(self.ids[row])
