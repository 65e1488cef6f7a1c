"""Holds bodies against the edges of the world, inside the solver, so that they stack and sleep there."""

from math import isfinite, radians, sqrt
from typing import Any

from ecsgame.core.faults import blaming
from ecsgame.core.motion import Acceleration, Position, Rotation, Velocity
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.bounds.components import SIDES, Bounds
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.joints import Joint
from ecsgame.features.physics.system import KEYS_EACH, physics_of
from ecsgame.geometry.outline import solid_of
from ecsgame.maths import cos, sin

# Pixels. A corner is watched from this far off the edge, besides what its spin could cover in a tick.
MARGIN = 2.0
# Pixels. A body that is held is left to the solver until it is this far past the edge.
SLOP = 0.25
# The share of an overlap that a sub-step undoes. At 0.3, a heap of ragdolls shivers.
STIFFNESS = 0.1
# As against a collider, a body does not bounce if it is slower than gravity builds in this many ticks.
SETTLING_TICKS = 2.5

# The number of a side, and of a corner of the body.
Key = tuple[int, int]
# The way out through the edge, the corner's lever about the centre of mass, and its gap from the edge.
Corner = tuple[int, int, float, float]


class Ledge(Joint):
    """A contact with no friction for each of a body's `corners` that is near an edge."""

    def __init__(self, entity: int, impulses: dict[Key, float]) -> None:
        super().__init__(-entity * KEYS_EACH, entity, 0, True)
        self.impulses = impulses
        self.corners: dict[Key, Corner] = {}
        self.rows: list[tuple[Key, int, int, float, float, float]] = []
        self.step = 0.0
        self.joined = False

    def prepare(self, bodies: Any, step: float) -> None:
        light, _, nimble = bodies.inverse_masses[3 * self.index_a : 3 * self.index_a + 3]
        self.step = step
        self.rows = [
            (key, x, y, lever, gap, 1 / (light + nimble * lever * lever))
            for key, (x, y, lever, gap) in self.corners.items()
        ]

    def warm_start(self, bodies: Any) -> None:
        for key, x, y, lever, _, _ in self.rows:
            impulse = self.impulses[key]
            bodies.apply_impulse(self.index_a, -x * impulse, -y * impulse, -lever * impulse)

    def solve(self, bodies: Any, use_bias: bool) -> None:
        at, moves, velocities = 3 * self.index_a, bodies.moves, bodies.velocities
        for key, x, y, lever, gap, mass in self.rows:
            left = gap - (moves[at] * x + moves[at + 1] * y + moves[at + 2] * lever)
            allowed = (left if left > 0 else use_bias * STIFFNESS * left) / self.step
            leaving = velocities[at] * x + velocities[at + 1] * y + velocities[at + 2] * lever
            impulse = max(mass * (leaving - allowed), -self.impulses[key])
            self.impulses[key] += impulse
            bodies.apply_impulse(self.index_a, -x * impulse, -y * impulse, -lever * impulse)

    def pressed_sides(self) -> list[str]:
        numbers = {side for (side, _), impulse in self.impulses.items() if impulse > 0}
        return [SIDES[it][0] for it in sorted(numbers)]


class Ledges:
    """`held` has the bodies that are at an edge, and `arrived` those that were put back in the last tick."""

    def __init__(self, world: Simulation, state: Any = None) -> None:
        """`state` is what `save` gave, and may come from a file."""
        self.world = world
        self.held: dict[int, Ledge] = {}
        arrived, held = state or ((), ())
        self.arrived: set[int] = set(map(int, arrived))
        for entity, rows in held:
            if not all(isfinite(it) and 0 <= side < len(SIDES) for side, _, it in rows):
                raise InvalidValueError("what holds a body at an edge makes no sense")
            self.held[int(entity)] = Ledge(int(entity), {(int(side), int(at)): it for side, at, it in rows})

    def save(self) -> Any:
        held = [(entity, [(*key, it) for key, it in at.impulses.items()]) for entity, at in self.held.items()]
        return (sorted(self.arrived), held) if held or self.arrived else None

    def hold(self) -> None:
        """Brings the joints up to date. A change in which corners are held wakes the body."""
        entities, self.arrived = sorted(self.held.keys() | self.arrived), set()
        physics = physics_of(self.world) if entities else None
        if physics is None:
            return
        physics.space.sync()
        joints, last, self.held = physics.space.joints, self.held, {}
        for entity in entities:
            ledge = last.get(entity) or Ledge(entity, {})
            with blaming(entity, "Bounds"):
                corners = self._corners(entity)
            same = corners.keys() == ledge.impulses.keys() and not any(
                impulse > 0 and corners[key][3] > SLOP for key, impulse in ledge.impulses.items()
            )
            if ledge.joined and not same:
                joints.remove(ledge)
            if corners:
                if ledge.ended or not ledge.joined:
                    joints.add(ledge, ledge.joined or not same)
                ledge.joined, ledge.corners, self.held[entity] = True, corners, ledge
                ledge.impulses = {key: ledge.impulses.get(key, 0.0) for key in corners}
            elif not ledge.joined and ledge.impulses and self._is_body(entity):
                # Restored, and then let go: that wakes it as it would have the original.
                joints.add(ledge, False)
                joints.remove(ledge)

    def _is_body(self, entity: int) -> bool:
        needed = (Body, Collider, Position, Rotation, Velocity)
        return self.world.alive(entity) and all(self.world.has(entity, it) for it in needed)

    def _settles(self, entity: int, x: int, y: int) -> bool:
        """Whether it heads out along (x, y) too slowly to bounce. Without gravity everything bounces."""
        world = self.world
        scale, velocity = world.get(entity, Body).gravity_scale, world.get(entity, Velocity)
        own = world.try_get(entity, Acceleration) or Acceleration()
        pull_x, pull_y = world.gravity[0] * scale + own.x, world.gravity[1] * scale + own.y
        slowest = sqrt(pull_x * pull_x + pull_y * pull_y) * world.dt * SETTLING_TICKS
        return max(velocity.x * x + velocity.y * y, 0.0) < slowest

    def _corners(self, entity: int) -> dict[Key, Corner]:
        world = self.world
        if not (self._is_body(entity) and (bounds := world.try_get(entity, Bounds))):
            return {}
        shape, rotation = world.get(entity, Collider).shape, world.get(entity, Rotation)
        place, solid = world.get(entity, Position), solid_of(shape)
        cosine, sine = cos(radians(rotation.angle)), sin(radians(rotation.angle))
        centre_x = cosine * solid.centre_x - sine * solid.centre_y
        centre_y = sine * solid.centre_x + cosine * solid.centre_y
        points = [
            (cosine * x - sine * y, sine * x + cosine * y, part.radius)
            for part in shape._convex_parts()
            for x, y in part.corners
        ]
        near = MARGIN + abs(radians(rotation.spin)) * world.dt * 2 * shape.reach
        corners = {}
        for number, (side, x, y) in enumerate(SIDES):
            room = max(x + y, 0) * world.size[abs(y)] + bounds.margin - (place.x * x + place.y * y)
            mode = getattr(bounds, side) or bounds.mode
            if room - shape.reach <= near and (
                mode == "clamp" or (mode == "bounce" and self._settles(entity, x, y))
            ):
                for at, (across, down, radius) in enumerate(points):
                    gap = room - radius - (across * x + down * y)
                    # One that has been put far outside is for the clamp to bring back.
                    if abs(gap) <= near:
                        corners[number, at] = (x, y, (across - centre_x) * y - (down - centre_y) * x, gap)
        return corners
