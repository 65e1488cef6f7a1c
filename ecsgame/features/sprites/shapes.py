"""Colliders that match sprites."""

from ecsgame.core.opaque import opaque_shape
from ecsgame.core.simulation import Simulation
from ecsgame.features.sprites.components import Frame, Sprite
from ecsgame.geometry.compound import Compound
from ecsgame.render.images import load_image


def sprite_shape(world: Simulation, sprite: Sprite) -> Compound:
    """The shape of the pixels that are at least half opaque, where the Sprite draws them, to within one."""
    image = load_image(world.assets, sprite.image)
    frame = sprite.frame or Frame(0, 0, *image.size)
    stored = (frame.height, frame.width) if frame.rotated else (frame.width, frame.height)
    image = image.crop((frame.x, frame.y, frame.x + stored[0], frame.y + stored[1]))
    whole = frame.size or (frame.width, frame.height)
    (width, height), (x, y) = sprite.size or whole, sprite.offset or (0, 0)
    across = sprite.scale * sprite.scale_x * (-1 if sprite.flip_x else 1)
    down = sprite.scale * sprite.scale_y * (-1 if sprite.flip_y else 1)
    scale = (across * width / whole[0], down * height / whole[1])
    offset = (
        x * across + (frame.offset[0] + (frame.width - whole[0]) / 2) * scale[0],
        y * down + (frame.offset[1] + (frame.height - whole[1]) / 2) * scale[1],
    )
    return opaque_shape(image, scale, offset, rotated=frame.rotated)
