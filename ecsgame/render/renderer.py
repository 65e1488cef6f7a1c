"""Turning a game's visible scenes into one batch. Needs no OpenGL."""

from collections.abc import Sequence
from typing import Any, Protocol

from ecsgame.core.kinds import Color, Point
from ecsgame.core.simulation import Simulation
from ecsgame.render.atlas import PAGE_SIZE
from ecsgame.render.batch import Batch, faded, packed
from ecsgame.render.lines import forget_fonts
from ecsgame.render.world_renderer import WorldRenderer

# Pixels. Text that keeps changing size leaves old glyphs behind; past this, the atlas starts again.
MOST_GLYPH_AREA = 3 * PAGE_SIZE**2


class Scene(Protocol):
    @property
    def world(self) -> Simulation: ...
    @property
    def background(self) -> Color | None: ...


class Game(Protocol):
    """What is drawn of one. Of its `settings`, only `pixel_art` is read."""

    @property
    def size(self) -> Point: ...
    @property
    def fade(self) -> float: ...
    @property
    def settings(self) -> Any: ...
    def visible_scenes(self) -> Sequence[Scene]: ...


class Renderer:
    """Keeps images and the last tick's poses from frame to frame. It holds only the worlds last drawn."""

    def __init__(self) -> None:
        self.batch = Batch()
        self._worlds: dict[Simulation, WorldRenderer] = {}

    def remember(self, game: Game) -> None:
        """Call it before a tick, to draw between that tick's start and end."""
        for scene in game.visible_scenes():
            self._world_renderer(scene.world).remember()

    def render(self, game: Game, scale: float = 1.0, blend: float = 1.0) -> Batch:
        """The frame at `scale` screen pixels to a game pixel, `blend` of the way through the last tick.

        The batch is left looking at the screen in game pixels, ready for an overlay.
        """
        if self.batch.typesetter.area > MOST_GLYPH_AREA:
            self.batch = Batch()
            self.forget_worlds()
        scenes = game.visible_scenes()
        self._worlds = {scene.world: self._world_renderer(scene.world) for scene in scenes}
        width, height = (max(1, round(side * scale)) for side in game.size)
        # Hard pixels that are smaller than the screen's would only sparkle.
        pixel_art = game.settings.pixel_art and scale >= 1
        backdrop = packed(scenes[0].background or "black")
        self.batch.begin(width, height, backdrop, pixel_art=pixel_art)
        for scene in scenes:
            if scene.background and scene is not scenes[0]:
                self.batch.cover(packed(scene.background))
            self._worlds[scene.world].paint(scale, blend, backdrop if scene is scenes[0] else 0)
        self.batch.cover(faded(packed("black"), game.fade))
        self.batch.look(0, 0, scale)
        return self.batch

    def forget_worlds(self) -> None:
        """Drops the remembered poses, as after a restore."""
        self._worlds = {}

    def forget_images(self) -> None:
        """Drops every image and font, so that each is asked of the game's assets again."""
        self.batch = Batch()
        self.forget_worlds()
        forget_fonts()

    def _world_renderer(self, world: Simulation) -> WorldRenderer:
        if world not in self._worlds:
            self._worlds[world] = WorldRenderer(world, self.batch)
        return self._worlds[world]
