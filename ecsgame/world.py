"""The world that games and tests use: the core, with the standard systems in the order of a tick."""

import logging
from collections.abc import Iterable
from functools import cache

from ecsgame import systems as standard
from ecsgame.core.exclusive import COMPILED
from ecsgame.core.schedule import AnySystem
from ecsgame.features.physics.interface import PhysicsInterface


def standard_systems() -> list[AnySystem]:
    """One tick, in order. The comments are the stages."""
    return [
        # input
        standard.TilemapSystem(),
        standard.HealthSystem(),
        standard.MenuSystem(),
        standard.FollowPointerSystem(),
        standard.SteeringSystem(),
        standard.JumpingSystem(),
        standard.ThrustSystem(),
        standard.AimSystem(),
        # timers
        standard.LifetimeSystem(),
        standard.TimerSystem(),
        standard.SpawnSystem(),
        # update: these, then a game's own systems
        standard.PatrolSystem(),
        standard.ChaseSystem(),
        # physics
        standard.SpeedSystem(),
        standard.CollisionSystem(),
        # movement
        standard.MovementSystem(),
        standard.CharacterSystem(),
        # bounds
        standard.BoundsSystem(),
        standard.HierarchySystem(),
        # contacts: CollisionSystem again
        # late
        standard.TweenSystem(),
        standard.BoostSystem(),
        standard.ParticleSystem(),
        standard.AnimationSystem(),
        standard.TileAnimationSystem(),
        standard.CameraSystem(),
        standard.ShakeSystem(),
        # removal
        # order
        standard.ZOrderSystem(),
    ]


class World(PhysicsInterface):
    """Entities and the systems that run on them. It needs no window, and several can be alive at once.

    `systems` replaces the standard ones. With `sleeping`, bodies at rest cost almost nothing.
    """

    def __init__(
        self,
        *,
        size: tuple[float, float] = (800, 600),
        gravity: tuple[float, float] = (0, 0),
        tick_rate: int = 60,
        seed: int = 0,
        sleeping: bool = True,
        systems: Iterable[AnySystem] | None = None,
        max_entities: int = 2**20,
    ) -> None:
        super().__init__(
            size=size, gravity=gravity, tick_rate=tick_rate, seed=seed, max_entities=max_entities
        )
        self.sleeping = sleeping
        if not COMPILED:
            _say_slower()
        for system in standard_systems() if systems is None else systems:
            self.add_system(system)

    def draw_order(self) -> list[int]:
        """The entities that have a Layer, from back to front."""
        return self.system(standard.ZOrderSystem).order()

    def draw_index(self, entity: int) -> int:
        return self.system(standard.ZOrderSystem).index(entity)

    def set_draw_index(self, entity: int, index: int) -> None:
        """Moves the entity to `index` in the draw order. It takes the z of the one that it displaces."""
        self.system(standard.ZOrderSystem).set_index(entity, index)


@cache
def _say_slower() -> None:
    logging.getLogger("ecsgame").warning(
        "ecsgame is running uncompiled, which is slower. Install a C compiler, then reinstall ecsgame."
    )
