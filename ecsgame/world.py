"""The world that games and tests use: the core, with the standard plugins in the order of a tick."""

import logging
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from ecsgame.core.collector import loading_code
from ecsgame.core.exclusive import COMPILED
from ecsgame.core.installing import install
from ecsgame.core.kinds import Color
from ecsgame.core.plugin import Plugin
from ecsgame.core.registry import Registry
from ecsgame.core.schedule import AnySystem
from ecsgame.core.snapshot_interface import SnapshotInterface
from ecsgame.features.layers.system import ZOrderSystem
from ecsgame.features.levels.interface import LevelInterface
from ecsgame.features.navigation.interface import NavigationInterface
from ecsgame.features.physics.interface import PhysicsInterface

if TYPE_CHECKING:
    from PIL.Image import Image

# Within each stage of a tick, the features' systems run in this order, and then a game's own.
# Their painters draw one entity's components in this order too.
FEATURES = (
    # feature        its stages
    "levels",      # input, update, bounds, late
    "health",      # input, update, order
    "players",     # input
    "options",     # input
    "dialogue",    # input
    "translations",
    "ui",          # input, removal
    "steering",    # input
    "motion",      # physics, movement
    "physics",     # physics, contacts, removal
    "joints",      # input, physics, movement, contacts, late, removal
    "characters",  # input, movement
    "navigation",  # input, update
    "lifetime",    # timers
    "timers",      # timers
    "sequences",   # timers
    "pace",        # timers
    "bounds",      # bounds
    "hierarchy",   # input, bounds, removal
    "doors",       # late
    "tweens",      # late
    "lines",       # order
    "particles",   # late
    "sounds",
    "sprites",
    "lighting",
    "shaders",
    "animation",   # late
    "camera",      # late
    "layers",      # order
)  # fmt: skip


@cache
def standard_plugins() -> tuple[Plugin, ...]:
    with loading_code():
        return tuple(import_module(f"ecsgame.features.{name}.plugin").plugin for name in FEATURES)


class World(PhysicsInterface, LevelInterface, NavigationInterface, SnapshotInterface):
    """Entities and the systems that run on them. It needs no window, and several can be alive at once.

    `systems` replaces the standard ones, and `plugins` adds to them. With `sleeping`, bodies at rest cost
    almost nothing.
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
        plugins: Iterable[Plugin | str] = (),
    ) -> None:
        super().__init__(
            size=size, gravity=gravity, tick_rate=tick_rate, seed=seed, max_entities=max_entities
        )
        self.sleeping = sleeping
        # How a screenshot of it alone looks. A game sets them.
        self._background: Color = "black"
        self._pixel_art = False
        if not COMPILED and sys.platform != "emscripten":  # there, `pack` has said so
            _say_slower()
        self.registry = Registry(standard_plugins(), plugins)
        install(self, self.registry.standard if systems is None else ())
        for system in systems or ():
            self.add_system(system)
        self._added_plugins = install(self, self.registry.added)

    def screenshot(self, *, size: tuple[int, int] | None = None) -> "Image":
        """A picture of this world alone, drawn at `size` or else at its view's. It needs no display."""
        from ecsgame.hosts.offscreen.screenshot import world_screenshot

        return world_screenshot(self, size, self._background, self._pixel_art)

    def draw_order(self) -> list[int]:
        """The entities that have a Layer, from back to front."""
        return self.system(ZOrderSystem).order()

    def draw_index(self, entity: int) -> int:
        return self.system(ZOrderSystem).index(entity)

    def set_draw_index(self, entity: int, index: int) -> None:
        """Moves the entity to `index` in the draw order. It takes the z of the one that it displaces."""
        self.system(ZOrderSystem).set_index(entity, index)


@cache
def _say_slower() -> None:
    logging.getLogger("ecsgame").warning(
        "ecsgame is running uncompiled, which is slower. Install a C compiler, then reinstall ecsgame."
    )
