"""Drawing a bare World, for tests of what is drawn."""

from ecsgame.hosts.offscreen.context import offscreen_gpu
from ecsgame.render.canvas import Canvas, packed
from ecsgame.render.painters import PAINTERS
from ecsgame.render.world_renderer import WorldRenderer


def canvas_of(world, *, scale=1, pixel_art=False, background="black"):
    """The frame before it reaches OpenGL: `count` quads, in one draw call for each of its `runs`."""
    canvas = Canvas(pixel_art)
    canvas.begin(round(world.view.width * scale), round(world.view.height * scale), packed(background))
    WorldRenderer(world, canvas, PAINTERS).paint(scale, 1.0)
    return canvas


def picture_from(canvas):
    with offscreen_gpu() as gpu:
        return gpu.picture(canvas)


def picture_of(world, **options):
    return picture_from(canvas_of(world, **options))


RED, LIME, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)


def colors_in(picture):
    return {color for _, color in picture.getcolors(1 << 24)}


def pixels_at(picture, *points):
    return [picture.getpixel(point) for point in points]


def lit_area(picture):
    """The area in pixels of what is white on black, counting partly covered pixels in part."""
    return sum(level * count for level, count in enumerate(picture.getchannel("R").histogram())) / 255
