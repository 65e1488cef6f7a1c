"""Flies rockets by the player's hand."""

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Rotation, Velocity
from ecsgame.core.players import input_of
from ecsgame.core.points import turned
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.steering.components import Thrust


class ThrustSystem(System):
    """Turns and accelerates each entity with Thrust."""

    stage = "input"
    _awaits = (Thrust,)

    def attach(self, world: Simulation) -> None:
        world.require(Thrust, Velocity, Rotation)

    def process(self, dt: float) -> None:
        for entity, (thrust, velocity, rotation) in self.world.query(Thrust, Velocity, Rotation):
            try:
                controls = input_of(self.world, entity)
                rotation.angle += controls.axis(thrust.left, thrust.right) * thrust.turn_rate * dt
                push = controls.strength(thrust.forward)
                if thrust.backward:
                    push -= controls.strength(thrust.backward)
                x, y = turned(0.0, -push * thrust.acceleration * dt, rotation.angle)
                velocity.x, velocity.y = velocity.x + x, velocity.y + y
            except BAD_DATA as error:
                raise fault(entity, "Thrust", error) from None
