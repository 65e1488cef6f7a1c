"""Drawing the lights of a view into a light map, and multiplying the view by it."""

from array import array
from functools import cache
from importlib.resources import files
from math import radians, tau
from typing import Any

import cython
from PIL import Image

from ecsgame.core.colors import rgba
from ecsgame.features.lighting.components import Ambient, Light
from ecsgame.render.atlas import Page
from ecsgame.render.batch import packed
from ecsgame.render.frame import Effect, blend_number

if not cython.compiled:
    from math import cos, fabs, sin

    from ecsgame.features.lighting.shadows import RAYS, Shadows, rays_for
    from ecsgame.render.batch import Batch
    from ecsgame.render.painter import Painter
    from ecsgame.render.quads import EXTRA, GRADIENTS

# What the light map holds for white light. That leaves room to make things twice as bright as they are drawn.
WHITE = 127
# Light is smooth, so its map has one pixel for this many each way.
COARSENESS = 2
# The rows of one texture of shadow maps.
MOST_ROWS = 1024

_LIGHT_MAP = Effect(
    "the light map",
    f"vec4 effect(vec4 color) {{ return vec4(color.rgb * {127.5 / WHITE}, 1.0); }}",
    doubles=True,
)


class Shine:
    """A light in sight, in the camera's world pixels. Its angles are radians. A `mask` of 0 is no shadows."""

    def __init__(self, light: Any, x: float, y: float, angle: float) -> None:
        self.x, self.y, self.radius = x, y, light.radius
        self.angle, self.spread = radians(angle + light.angle), radians(light.spread)
        self.softness, self.intensity = min(max(light.softness, 0.0), 1.0), light.intensity
        self.color = packed(light.color)
        self.mask = light.mask if light.shadows else 0


class AmbientPainter(Painter):
    """Darkens a world that has no Light. In one that has, the LightPainter does it all."""

    def __init__(self, world: Any, batch: Batch) -> None:
        Painter.__init__(self, world, batch, Ambient)

    def paint(self, entity: Any, drawing: Any, companion: Any, x: float, y: float, angle: float) -> Any:
        packed(drawing.color)  # a wrong colour is reported here, with its entity

    def overlay(self) -> None:
        if not self.world.query(Light):
            _darken(self.batch, _ambient(self.world))


class LightPainter(Painter):
    """`paint` only notes each light, at its place on screen, as they are all drawn at the end of the view."""

    def __init__(self, world: Any, batch: Batch) -> None:
        Painter.__init__(self, world, batch, Light)
        self.shines: list[Any] = []
        self.shadows: Shadows | None = None

    def underlay(self) -> None:
        self.shines = []

    def paint(self, entity: Any, drawing: Any, companion: Any, x: float, y: float, angle: float) -> Any:
        across: float
        down: float
        batch: Batch = self.batch
        if not fabs(angle + drawing.angle) < 1e12:
            return
        across, down = drawing.offset
        turn: float = radians(angle)
        x += cos(turn) * across - sin(turn) * down
        y += sin(turn) * across + cos(turn) * down
        if drawing.radius > 1e-3 and drawing.intensity > 0.0 and batch.sees(x, y, drawing.radius):
            x, y = x * batch.scale + batch.origin_x, y * batch.scale + batch.origin_y
            self.shines.append(Shine(drawing, x, y, angle))

    def overlay(self) -> None:
        shine: Shine
        batch: Batch = self.batch
        ambient = _ambient(self.world)
        if not self.shines:
            if self.world.query(Light):
                _darken(batch, ambient)
            return
        for shine in self.shines:
            shine.x = (shine.x - batch.origin_x) / batch.scale
            shine.y = (shine.y - batch.origin_y) / batch.scale
        _, area, target, _, angle = batch.passes[len(batch.passes) - 1]
        left, top, scale = -batch.origin_x / batch.scale, -batch.origin_y / batch.scale, batch.scale
        width, height = [(side + COARSENESS - 1) // COARSENESS for side in area[2:]]
        light_map = batch.transients.target(width, height)
        clear = packed(tuple([round(channel * WHITE / 255.0) for channel in ambient]))
        batch.begin_pass(target=light_map.page, clear=clear, angle=angle)
        batch.look(left, top, scale / COARSENESS)
        batch.origin_x, batch.origin_y = -left * batch.scale, -top * batch.scale  # even in pixel art
        self._draw_lights()
        batch.begin_pass(area, target)
        batch.pixel_art = False
        batch.use_effect(_LIGHT_MAP)
        width, height = width * COARSENESS, height * COARSENESS
        batch.image(light_map, width / 2.0, height / 2.0, width, height)
        batch.use_effect(None)
        batch.reset_paint()

    def _draw_lights(self) -> None:
        shine: Shine
        self.batch.blend = blend_number("add")
        self.batch.use_effect(Effect("lights", _source()))
        blocked: list[Any] = []
        for shine in self.shines:
            if shine.mask:
                blocked.append(shine)
            else:
                self._add(shine, -1.0)
        if blocked:
            shadows: Shadows = self.shadows or Shadows(self.world, self.poses)
            self.shadows = shadows
            left, top, right, bottom = _bounds(blocked)
            shadows.gather(left, top, right, bottom)
            for start in range(0, len(blocked), MOST_ROWS):
                self._draw_with_shadows(shadows, blocked[start : start + MOST_ROWS])
        self.batch.reset_paint()

    def _draw_with_shadows(self, shadows: Shadows, shines: list[Any]) -> cython.int:
        row: cython.Py_ssize_t
        shine: Shine
        page, rows = Page(RAYS, len(shines)), array("I", [0]) * (RAYS * len(shines))
        self.batch.use_effect(Effect("lights", _source(), {"shadows": page}))
        texels = rows
        for row, shine in enumerate(shines):
            shadows.trace(shine.x, shine.y, shine.radius, shine.mask, texels, RAYS * row)
            self._add(shine, row)
        # In this mode its bytes reach the texture as they are.
        page.place(Image.frombytes("RGBa", (RAYS, len(shines)), memoryview(rows)))
        return 0

    def _add(self, shine: Shine, row: float) -> cython.int:
        """Adds the quad that light.glsl draws."""
        batch: Batch = self.batch
        at: cython.Py_ssize_t = batch.add_shape(GRADIENTS, 0.0, shine.color, 0)
        batch.set_size(at, shine.angle % tau, rays_for(shine.radius), 0.5001 * shine.spread, shine.softness)
        batch.numbers[at + EXTRA] = row
        batch.numbers[at + EXTRA + 1] = min(shine.intensity, 1e6) * WHITE / 255.0
        x: float = shine.x * batch.scale + batch.origin_x
        y: float = shine.y * batch.scale + batch.origin_y
        batch.set_rectangle(
            at, x, y, 1.0, 0.0, shine.radius * batch.scale, shine.radius * batch.scale, 1.0, 1.0
        )
        return 0


def _bounds(shines: list[Any]) -> Any:
    shine: Shine
    left, top, right, bottom = 1e300, 1e300, -1e300, -1e300
    for shine in shines:
        left, right = min(left, shine.x - shine.radius), max(right, shine.x + shine.radius)
        top, bottom = min(top, shine.y - shine.radius), max(bottom, shine.y + shine.radius)
    return left, top, right, bottom


def _ambient(world: Any) -> Any:
    """Red, green and blue. A see-through colour darkens less."""
    color = "white"
    for _, (ambient,) in world.query(Ambient):
        color = ambient.color
    red, green, blue, alpha = rgba(color)
    return tuple([round(255 - (255 - channel) * alpha / 255.0) for channel in (red, green, blue)])


def _darken(batch: Batch, ambient: Any) -> None:
    if ambient != (255, 255, 255):
        batch.blend = blend_number("multiply")
        batch.cover(packed(ambient))
        batch.reset_paint()


@cache
def _source() -> str:
    return files("ecsgame.features.lighting").joinpath("light.glsl").read_text(encoding="utf-8")
