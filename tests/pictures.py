"""Drawing a bare World, for tests of what is drawn."""

from ecsgame.hosts.offscreen.context import offscreen_gpu
from ecsgame.render.batch import Batch, packed
from ecsgame.render.world_renderer import WorldRenderer


def batch_of(world, *, scale=1, pixel_art=False, background="black"):
    """The frame before it reaches OpenGL: `count` quads, in one draw call for each of its `runs`."""
    batch = Batch()
    batch.begin(
        round(world.view.width * scale),
        round(world.view.height * scale),
        packed(background),
        pixel_art=pixel_art,
    )
    WorldRenderer(world, batch).paint(scale, 1.0)
    return batch


def picture_from(batch):
    with offscreen_gpu() as gpu:
        return gpu.picture(batch)


def picture_of(world, **options):
    return picture_from(batch_of(world, **options))


RED, LIME, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)


def colors_in(picture):
    return {color for _, color in picture.getcolors(1 << 24)}


def color_at(world, x, y):
    return picture_of(world).convert("RGB").getpixel((x, y))


def pixels_at(picture, *points):
    return [picture.getpixel(point) for point in points]


def lit_area(picture):
    """The area in pixels of what is white on black, counting partly covered pixels in part."""
    return sum(level * count for level, count in enumerate(picture.getchannel("R").histogram())) / 255
