"""Bounces, clamps, wraps and despawns entities at the edges of the world."""

from collections.abc import Callable, Iterable
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Acceleration, Position
from ecsgame.core.schedule import DRIVING, System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.errors import require_choice
from ecsgame.features.bounds.components import MODES, Bounds
from ecsgame.features.bounds.ledges import SLOP, Ledges
from ecsgame.features.bounds.wrapping import sweep_wrap
from ecsgame.features.physics.components import Body, Collider
from ecsgame.geometry.shapes import Shape

if not cython.compiled:
    from ecsgame.core.columns import BODY, COLLIDER, POSITION, VELOCITY, Columns


class BoundsSystem(System):
    """Applies each entity's Bounds, and emits "edge" about it with the `side` that it met."""

    stage = "bounds"

    def attach(self, world: Simulation) -> None:
        self.bounded = world.table((Bounds, Position), unlisted=(Position,))
        self.shaped = world.table((Position, Bounds, Collider))
        self.ledges = Ledges(world)
        self.edges = Edges(world)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [(DRIVING, self._hold)]

    def process(self, dt: float) -> None:
        keep_in_bounds(self.bounded, self.shaped, self.edges, self.ledges)

    def _hold(self, dt: float) -> None:
        if self.ledges.held or self.ledges.arrived:
            self.ledges.hold()

    def save_state(self) -> Any:
        return self.ledges.save()

    def load_state(self, state: Any) -> None:
        self.ledges = Ledges(self.world, state)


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
    # Seconds since it came back in, if it has wrapped. Otherwise -1.
    wrapped: float

    @cython.cfunc
    def overshoot(self, outward: float) -> float:
        return (self.place - (self.high - self.above if outward > 0 else self.low + self.below)) * outward

    @cython.cfunc
    def meet(self, mode: Any, outward: float) -> cython.bint:
        """Applies `mode` at the low edge (`outward` -1) or the high one (1), and says whether it acted."""
        touching: float = self.high - self.above if outward > 0 else self.low + self.below
        clear: float = self.high + self.below if outward > 0 else self.low - self.above
        leaving: cython.bint = self.speed * outward > 0
        if mode == "bounce" or mode == "clamp":
            beyond: float = self.overshoot(outward)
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
            if leaving:
                self.wrapped = (self.place - (start if outward > 0 else start + period)) / self.speed
        elif mode != "despawn":
            require_choice("Bounds mode", mode, MODES)
        return True


@cython.cfunc
@cython.cdivision(False)
def _modulo(value: float, period: float) -> float:
    return value % period


@cython.cfunc
def keep_in_bounds(table: Table, shaped: Table, edges: "Edges", ledges: Any) -> Any:
    """`shaped` lists those of `table` that have a Collider."""
    i: cython.Py_ssize_t
    slot: cython.Py_ssize_t
    row: cython.Py_ssize_t = 0
    table.index_slots()
    if not table:
        return
    world = edges.world
    edges.width, edges.height = world._size
    shapes: dict[int, Shape] = _shapes_near_edges(shaped, edges)
    for entity in ledges.held:
        whole = world.alive(entity) and world.has(entity, Position) and world.has(entity, Collider)
        if whole and world.has(entity, Bounds):
            shapes[world._store.slot_of(entity)] = world.get(entity, Collider).shape
    slots: list[int] = [*shapes]
    if len(table) > len(shaped):
        _find_points_at_edges(table, edges, slots)
    if not slots:
        return
    edges.ids, edges.ledges, edges.dt, edges.announcing = table.ids, ledges, world.dt, world.heard("edge")
    edges.any_pull = any(world.gravity) or len(edges.accelerated) > 0
    # Each is a row and a slot in one number, so that sorting puts them in order of id.
    found: list[Any] = [(cython.cast(cython.longlong, table.rows[slot]) << 32) + slot for slot in slots]
    found.sort()
    # Fetched in one go, so that the waits for memory overlap.
    column: list[Any] = table.columns[0]
    both: cython.longlong
    bounds: list[Any] = [column[both >> 32] for both in found]
    try:
        for i in range(len(slots)):
            both = found[i]
            row, slot = both >> 32, both & 0x7FFFFFFF
            edges.handle(row, slot, bounds[i], shapes.get(slot) if shapes else None)
    except BAD_DATA as error:
        raise fault(table.ids[row], "it cannot be kept in Bounds", error) from None


@cython.cfunc
def _shapes_near_edges(shaped: Table, edges: "Edges") -> dict[int, Shape]:
    """By slot."""
    row: cython.Py_ssize_t
    shapes = {}
    shaped.settle()
    colliders: list[Any] = shaped.columns[2]
    for row in range(len(colliders)):
        slot: cython.Py_ssize_t = shaped.slots[row]
        if slot >= 0:
            collider: Collider = colliders[row]
            if not isinstance(collider.shape, Shape):
                raise fault(shaped.ids[row], "it cannot be kept in Bounds", "its Collider has no shape")
            reach: float = collider.shape.reach
            x: float = edges.columns.x[slot]
            y: float = edges.columns.y[slot]
            if not (reach < x < edges.width - reach and reach < y < edges.height - reach):
                shapes[slot] = collider.shape
    return shapes


@cython.cfunc
def _find_points_at_edges(table: Table, edges: "Edges", slots: list[int]) -> cython.int:
    """Adds those with no Collider that are on an edge or past it."""
    columns: Columns = edges.columns
    count: cython.Py_ssize_t = min(len(table.rows), columns.size)
    slot: cython.Py_ssize_t = _next_outside(columns, 0, count, edges.width, edges.height)
    while slot < count:
        if table.rows[slot] >= 0 and not columns.has[slot] & COLLIDER:
            slots.append(slot)
        slot = _next_outside(columns, slot + 1, count, edges.width, edges.height)
    return 0


def _next_outside(columns: Columns, slot: Any, end: Any, width: float, height: float) -> Any:
    """The first slot from `slot` on that is not inside the world, or `end`."""
    while slot + 32 <= end and _all_inside(columns, slot, 32, width, height):
        slot += 32
    while slot < end and _all_inside(columns, slot, 1, width, height):
        slot += 1
    return slot


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _all_inside(
    columns: Columns, start: cython.Py_ssize_t, count: cython.Py_ssize_t, width: float, height: float
) -> cython.bint:
    slot: cython.Py_ssize_t
    inside: float = 1.0  # a double, with no branch, so that the loop is vectorised
    for slot in range(start, start + count):
        x: float = columns.x[slot]
        y: float = columns.y[slot]
        inside = inside if (x > 0.0) & (x < width) & (y > 0.0) & (y < height) else 0.0
    return inside != 0.0


@cython.final
@cython.cclass
class Edges:
    """The slow path, for an entity that is near an edge or beyond it."""

    world: Any
    ledges: Any
    is_body: cython.bint
    # The bodies with an Acceleration, and whether that or gravity could press any against an edge.
    accelerated: Table
    any_pull: cython.bint
    columns: Columns
    ids: list[int]
    announcing: cython.bint
    dt: float
    width: float
    height: float
    x: Axis
    y: Axis

    def __init__(self, world: Any) -> None:
        """`keep_in_bounds` sets the rest on each tick."""
        self.world = world
        self.columns = world._store.columns
        self.accelerated = world.table((Body, Acceleration))
        self.x = Axis()
        self.y = Axis()

    @cython.cfunc
    def handle(
        self, row: cython.Py_ssize_t, slot: cython.Py_ssize_t, bounds: Bounds, shape: Shape | None
    ) -> None:
        columns: Columns = self.columns
        x: Axis = self.x
        y: Axis = self.y
        x.place, y.place = columns.x[slot], columns.y[slot]
        x.speed, y.speed = columns.velocity_x[slot], columns.velocity_y[slot]
        if (x.place - x.place) + (y.place - y.place) + (bounds.margin - bounds.margin) != 0.0:
            raise ValueError(f"{Position(x.place, y.place)} and its margin must be finite")
        x.low = y.low = 0.0 - bounds.margin
        x.high, y.high = self.width + bounds.margin, self.height + bounds.margin
        self.measure(shape, 0.0 if shape is None else columns.angle[slot])
        x.grace, y.grace = abs(x.speed) * self.dt, abs(y.speed) * self.dt
        if shape is None or x.grace + y.grace <= min(x.below + x.above, y.below + y.above) / 2:
            x.grace = y.grace = 0.0
        x.wrapped = y.wrapped = -1.0
        self.is_body = shape is not None and columns.has[slot] & BODY != 0
        self.meet(row, x, bounds.left or bounds.mode, -1.0, "left")
        self.meet(row, x, bounds.right or bounds.mode, 1.0, "right")
        self.meet(row, y, bounds.top or bounds.mode, -1.0, "top")
        self.meet(row, y, bounds.bottom or bounds.mode, 1.0, "bottom")
        if x.grace + y.grace > 0 and max(x.wrapped, y.wrapped) >= 0 and self.world.alive(self.ids[row]):
            since: float = min(x.wrapped if x.wrapped >= 0 else y.wrapped, self.dt)
            since = min(since, y.wrapped) if y.wrapped >= 0 else since
            x.place, y.place = sweep_wrap(self.world, self.ids[row], (x.place, y.place), since)
        if columns.x[slot] != x.place or columns.y[slot] != y.place:
            columns.put(slot, POSITION, x.place, y.place)
        if columns.velocity_x[slot] != x.speed or columns.velocity_y[slot] != y.speed:
            columns.put(slot, VELOCITY, x.speed, y.speed)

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
        holds: cython.bint = self.is_body and (mode == "clamp" or (self.any_pull and mode == "bounce"))
        ledge = self.ledges.held.get(self.ids[row]) if holds else None
        if ledge is not None and axis.overshoot(outward) <= SLOP and side in ledge.pressed_sides():
            if self.announcing:
                self.world.emit("edge", self.ids[row], side=side)
        elif axis.meet(mode, outward):
            if holds:
                self.ledges.arrived.add(self.ids[row])
            if self.announcing:
                self.world.emit("edge", self.ids[row], side=side)
            if mode == "despawn":
                self.world.despawn(self.ids[row])
