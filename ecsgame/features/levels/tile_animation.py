"""Runs TileAnimation components."""

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.features.levels.components import TileAnimation
from ecsgame.features.sprites.components import Frame, Sprite


class TileAnimationSystem(System):
    """Keeps animated tile objects in step with the same tiles on tile layers."""

    stage = "late"
    _awaits = (TileAnimation,)

    def attach(self, world: Simulation) -> None:
        self._cutouts: dict[tuple[str, object], tuple[str, Frame]] = {}

    def process(self, dt: float) -> None:
        showing: dict[TileAnimation, tuple[str, Frame]] = {}
        for entity, (animation, sprite) in self.world.query(TileAnimation, Sprite):
            try:
                if animation not in showing:
                    showing[animation] = self._cutout(animation)
            except BAD_DATA as error:
                raise fault(entity, "TileAnimation", error) from None
            sprite.image, sprite.frame = showing[animation]

    def _cutout(self, animation: TileAnimation) -> tuple[str, Frame]:
        from ecsgame.features.levels.pictures import MapPictures
        from ecsgame.formats.tiled.maps import read_map

        world = self.world
        tiled = world.assets.load(animation.file, read_map)
        picture = tiled.tile(animation.tile).picture_at(world.tick * 1000 // world.tick_rate)
        if (animation.file, picture) not in self._cutouts:
            self._cutouts[animation.file, picture] = MapPictures(animation.file, tiled).cutout(picture)
        return self._cutouts[animation.file, picture]
