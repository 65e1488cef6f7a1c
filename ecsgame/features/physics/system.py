"""Pushes bodies apart, and reports contacts."""

from collections.abc import Callable, Iterable
from typing import Any

from ecsgame.core.motion import Position, Rotation, Velocity
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.physics import saving
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.driving import STILL, Move, with_children
from ecsgame.features.physics.listeners import Listeners
from ecsgame.features.physics.space import Space


class CollisionSystem(System):
    """Moves every Body before obstacles move, and reports the pairs that do not push after they have."""

    stage = "physics"

    def attach(self, world: Simulation) -> None:
        world.require(Body, Position, Velocity, Rotation)
        world.require(Collider, Position)
        self.listeners = Listeners()
        self._bodies = world.table((Body,))
        self._foreseen: dict[int, Move] = {}
        self.space = Space(world, self.listeners)

    def process(self, dt: float) -> None:
        moves, self._foreseen = self._foreseen, {}
        self.space.solve(dt, with_children(self.world, moves) if len(self._bodies) else {})

    def foresee(self, entity: int, x: float, y: float, degrees: float) -> None:
        """Says how far the engine will move an entity later in this tick, so that it carries and strikes."""
        before = self._foreseen.get(entity, STILL)
        self._foreseen[entity] = (before[0] + x, before[1] + y, before[2] + degrees)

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
