"""Colliders that match sprites."""

from ecsgame.core.opaque import opaque_shape
from ecsgame.core.simulation import Simulation
from ecsgame.features.sprites.components import Sprite
from ecsgame.geometry.compound import Compound
from ecsgame.render.images import load_image


def sprite_shape(world: Simulation, sprite: Sprite) -> Compound:
    """The shape of the pixels that are at least half opaque, where the Sprite draws them, to within one."""
    image = load_image(world.assets, sprite.image)
    if frame := sprite.frame:
        image = image.crop((frame.x, frame.y, frame.x + frame.width, frame.y + frame.height))
    across = sprite.scale * sprite.scale_x * (-1 if sprite.flip_x else 1)
    down = sprite.scale * sprite.scale_y * (-1 if sprite.flip_y else 1)
    (width, height), (x, y) = sprite.size or image.size, sprite.offset or (0, 0)
    scale = (across * width / image.width, down * height / image.height)
    return opaque_shape(image, scale, (x * across, y * down))
