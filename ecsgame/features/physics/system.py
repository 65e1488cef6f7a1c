"""Pushes bodies apart, and reports contacts."""

from collections.abc import Callable, Iterable
from typing import Any

from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.physics import saving
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.listeners import Listeners
from ecsgame.features.physics.space import Space


class CollisionSystem(System):
    """Moves every Body before obstacles move, and reports the pairs that do not push after they have."""

    stage = "physics"

    def attach(self, world: Simulation) -> None:
        world.require(Body, Position, Velocity, Rotation)
        world.require(Collider, Position)
        self.listeners = Listeners()
        self.space = Space(world, self.listeners)

    def process(self, dt: float) -> None:
        self.space.solve(dt)

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [
            ("contacts", lambda dt: self.space.report(dt)),
            ("removal", lambda dt: self.space.remove_despawned()),
        ]

    def save_state(self) -> Any:
        return saving.save(self.space)

    def load_state(self, state: Any) -> None:
        self.space = Space(self.world, self.listeners)
        if state is not None:
            saving.load(self.space, state)
