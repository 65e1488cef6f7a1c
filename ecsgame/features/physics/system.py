"""Pushes bodies apart, and reports contacts."""

from collections.abc import Callable, Iterable
from typing import Any

from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.physics import saving
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.driving import Driving
from ecsgame.features.physics.listeners import Listeners
from ecsgame.features.physics.space import Space

# Joints are known by entity. For those that the engine adds, each body has this many negative numbers.
KEYS_EACH = 64


class CollisionSystem(System):
    """Moves every Body before obstacles move, and reports the pairs that do not push after they have."""

    stage = "physics"

    def attach(self, world: Simulation) -> None:
        world.require(Body, Position, Velocity, Rotation)
        world.require(Collider, Position)
        self.listeners = Listeners()
        self.driving = Driving(world)
        self.space = Space(world, self.listeners)

    def process(self, dt: float) -> None:
        try:
            self.space.solve(dt, self.driving.rewind())
        finally:
            if self.driving.rewound:
                self.driving.advance()

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [
            ("bounds", lambda dt: self.driving.finish() if self.driving.rewound else None),
            ("contacts", lambda dt: self.space.report(dt)),
            ("removal", lambda dt: self.space.remove_despawned()),
        ]

    def save_state(self) -> Any:
        return saving.save(self.space)

    def load_state(self, state: Any) -> None:
        self.driving = Driving(self.world)
        self.space = Space(self.world, self.listeners)
        if state is not None:
            saving.load(self.space, state)


def physics_of(world: Simulation) -> CollisionSystem | None:
    return world._schedule.first(CollisionSystem)


def driving_of(world: Simulation) -> Driving | None:
    """None if the world has nothing that an obstacle could carry or strike."""
    physics = physics_of(world)
    return physics.driving if physics and physics.driving.matters() else None
