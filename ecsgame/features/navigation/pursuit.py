"""Aims entities at their targets, and sends them after them."""

from math import atan2, degrees, inf, isfinite, sqrt

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.navigation.components import Aim, Chase
from ecsgame.features.sprites.components import Sprite
from ecsgame.features.timers.spawning import turned
from ecsgame.render.layers import Hud


class Targets:
    """Where everything with a tag is, looked up once for all the entities that seek it on a tick."""

    def __init__(self, world: Simulation) -> None:
        self.world = world
        self.places: dict[str, list[tuple[int, float, float]]] = {}

    def gap(self, seeker: int, position: Position, tag: str | None, reach: float | None) -> Point | None:
        """From the seeker to the nearest target within `reach`. Of equals, the oldest is taken."""
        nearest, least = None, inf
        x, y = position.x, position.y
        for other, other_x, other_y in self._pointer(seeker) if tag is None else self._tagged(tag):
            across, down = other_x - x, other_y - y
            square = across * across + down * down
            if square < least and other != seeker:
                nearest, least = (across, down), square
        return nearest if reach is None or least <= reach * reach else None

    def _pointer(self, seeker: int) -> list[tuple[int, float, float]]:
        pointer = self.world.input.pointer if self.world.has(seeker, Hud) else self.world.pointer
        return [(0, *pointer)] if pointer else []

    def _tagged(self, tag: str) -> list[tuple[int, float, float]]:
        if tag not in self.places:
            found = ((entity, self.world.try_get(entity, Position)) for entity in self.world.tagged(tag))
            self.places[tag] = [(entity, place.x, place.y) for entity, place in found if place]
        return self.places[tag]


class AimSystem(System):
    """Turns each entity with Aim, before spawners fire."""

    stage = "input"
    _awaits = (Aim,)

    def attach(self, world: Simulation) -> None:
        world.require(Aim, Rotation)

    def process(self, dt: float) -> None:
        targets = Targets(self.world)
        for entity, (aim, position, rotation) in self.world.query(Aim, Position, Rotation):
            try:
                x, y = targets.gap(entity, position, aim.target, aim.range) or (0.0, 0.0)
                length = sqrt(x * x + y * y)
                aim.direction = (x / length, y / length) if length else (0.0, 0.0)
                if length:
                    rotation.angle += _turn(rotation.angle + aim.front, _bearing(x, y), aim.turn_rate, dt)
            except BAD_DATA as error:
                raise fault(entity, "Aim", error) from None


class ChaseSystem(System):
    """Sets the Velocity of each entity with Chase."""

    _awaits = (Chase,)

    def attach(self, world: Simulation) -> None:
        world.require(Chase, Velocity)

    def process(self, dt: float) -> None:
        targets = Targets(self.world)
        for entity, (chase, position, velocity) in self.world.query(Chase, Position, Velocity):
            try:
                x, y = targets.gap(entity, position, chase.target, chase.range) or (0.0, 0.0)
                x, y = _chasing(chase, velocity, *along(chase.axes, x, y), dt)
                drive(self.world, entity, velocity, chase.axes, chase.flip, x, y)
            except BAD_DATA as error:
                raise fault(entity, "Chase", error) from None


def along(axes: str, x: float, y: float) -> Point:
    return 0.0 if axes == "y" else x, 0.0 if axes == "x" else y


def drive(
    world: Simulation, entity: int, velocity: Velocity, axes: str, flip: bool, x: float, y: float
) -> None:
    """Sets the Velocity along `axes`, and with `flip` faces the Sprite that way."""
    if not isfinite(x + y):
        raise ValueError(f"its speed, ({x}, {y}), is not finite")
    if axes != "y":
        velocity.x = x
    if axes != "x":
        velocity.y = y
    # Rounding leaves a trace of sideways speed on an upright path.
    if flip and abs(x) > 1e-6 and (sprite := world.try_get(entity, Sprite)):
        sprite.flip_x = x < 0


def _chasing(chase: Chase, velocity: Velocity, x: float, y: float, dt: float) -> Point:
    gap = sqrt(x * x + y * y)
    own_x, own_y = along(chase.axes, velocity.x, velocity.y)
    if chase.turn_rate is not None and (own_x or own_y):
        heading = _bearing(own_x, own_y)
        if gap:
            heading += _turn(heading, _bearing(x, y), chase.turn_rate, dt)
        return turned(0.0, -chase.speed, heading)
    if not gap:
        return 0.0, 0.0
    speed = chase.speed
    if chase.turn_rate is None:
        speed = max(0.0, min(speed, (gap - chase.distance) / dt))
    return x / gap * speed, y / gap * speed


def _bearing(x: float, y: float) -> float:
    """Degrees clockwise from up the screen."""
    return degrees(atan2(x, -y))


def _turn(heading: float, wanted: float, rate: float | None, dt: float) -> float:
    """The turn to make on this tick, the short way round."""
    turn = (wanted - heading + 180) % 360 - 180
    return turn if rate is None else max(-rate * dt, min(turn, rate * dt))
