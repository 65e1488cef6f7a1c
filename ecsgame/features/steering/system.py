"""Drives entities from the keyboard or a gamepad."""

from math import sqrt

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Velocity
from ecsgame.core.players import input_of
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.characters.components import Character
from ecsgame.features.steering.components import Steering


class SteeringSystem(System):
    """Sets the Velocity of each entity with Steering, adding one if it is missing."""

    stage = "input"
    _awaits = (Steering,)

    def attach(self, world: Simulation) -> None:
        world.require(Steering, Velocity)
        self._steered = world.query(Steering, Velocity)

    def process(self, dt: float) -> None:
        for entity, (steering, velocity) in self._steered:
            try:
                self._steer(entity, steering, velocity, dt)
            except BAD_DATA as error:
                raise fault(entity, "Steering", error) from None

    def _steer(self, entity: int, steering: Steering, velocity: Velocity, dt: float) -> None:
        wanted_x, wanted_y = self._wanted(entity, steering, velocity)
        gap_x, gap_y = wanted_x - velocity.x, wanted_y - velocity.y
        gap = sqrt(gap_x * gap_x + gap_y * gap_y)
        if steering.acceleration is None or gap <= steering.acceleration * dt:
            velocity.x, velocity.y = wanted_x, wanted_y
        else:
            velocity.x += gap_x / gap * steering.acceleration * dt
            velocity.y += gap_y / gap * steering.acceleration * dt

    def _falls(self, entity: int) -> bool:
        character = self.world.try_get(entity, Character)
        return character is not None and self.world.gravity[1] != 0 and character.gravity_scale != 0

    def _wanted(self, entity: int, steering: Steering, velocity: Velocity) -> tuple[float, float]:
        controls = input_of(self.world, entity)
        if steering.axes == "x" or (steering.axes == "both" and self._falls(entity)):
            return controls.axis(steering.left, steering.right) * steering.speed, velocity.y
        if steering.axes == "y":
            return velocity.x, controls.axis(steering.up, steering.down) * steering.speed
        x, y = controls.direction(steering.left, steering.right, steering.up, steering.down)
        return x * steering.speed, y * steering.speed
