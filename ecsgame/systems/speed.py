"""Applies thrust, drag and speed limits."""

from math import exp, sqrt

from ecsgame.components.motion import Rotation, Velocity
from ecsgame.components.speed import Drag, SpeedLimit, Thrust
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.systems.faults import BAD_DATA, fault
from ecsgame.systems.spawning import turned


class ThrustSystem(System):
    """Turns and accelerates each entity with Thrust."""

    stage = "input"

    def attach(self, world: Simulation) -> None:
        world.require(Thrust, Velocity, Rotation)

    def process(self, dt: float) -> None:
        controls = self.world.input
        for entity, (thrust, velocity, rotation) in self.world.query(Thrust, Velocity, Rotation):
            try:
                rotation.angle += controls.axis(thrust.left, thrust.right) * thrust.turn_rate * dt
                push = controls.strength(thrust.forward)
                if thrust.backward:
                    push -= controls.strength(thrust.backward)
                x, y = turned(0.0, -push * thrust.acceleration * dt, rotation.angle)
                velocity.x, velocity.y = velocity.x + x, velocity.y + y
            except BAD_DATA as error:
                raise fault(entity, "Thrust", error) from None


class SpeedSystem(System):
    """Applies Drag and then SpeedLimit, after the game's systems and before anything moves."""

    stage = "physics"

    def process(self, dt: float) -> None:
        entity = 0
        try:
            for entity, (drag, velocity) in self.world.query(Drag, Velocity):  # noqa: B007
                kept = exp(-drag.rate * dt)
                velocity.x, velocity.y = velocity.x * kept, velocity.y * kept
            for entity, (limit, velocity) in self.world.query(SpeedLimit, Velocity):  # noqa: B007
                speed = sqrt(velocity.x * velocity.x + velocity.y * velocity.y)
                wanted = max(speed, limit.minimum)
                if limit.maximum is not None:
                    wanted = min(wanted, limit.maximum)
                if speed and wanted != speed:
                    velocity.x, velocity.y = velocity.x / speed * wanted, velocity.y / speed * wanted
        except BAD_DATA as error:
            raise fault(entity, "its Drag, SpeedLimit and Velocity must hold numbers", error) from None
